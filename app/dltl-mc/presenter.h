// Prints a session's replies in the chosen format. Diagnostics always go to standard error.
#pragma once

#include "arguments.h"
#include "console/suggestions_text.h"

#include <QJsonValue>
#include <cstdio>

namespace dltl::console {

class Presenter {
public:
    /// A person at a terminal is told more than a script, which expects `_WRITE` to be silent.
    /// With `hasTable`, named rules then show in a table, once `endRules` is called.
    Presenter(Format format, bool isAtTerminal, bool hasRuleColumn, bool hasTable);

    bool hasFailedToWrite() const { return std::ferror(results_) != 0; }

    /// The results from here on belong to the named rule.
    void beginRule(const std::string& name);
    void endRules();

    void start(const core::LogSummary& summary, std::optional<double> loadingSeconds);
    void prompt(std::string_view text) const;

    /// From here on, no text quotes the name of one of its people.
    void hideNamesOf(std::shared_ptr<const core::EventLog> log) { masked_ = std::move(log); }

    void show(const core::Reply& reply);
    void show(const core::Grid& grid);
    void show(const std::vector<core::Suggestion>& suggestions, const core::Analysis& analysis,
              const core::RuleSettings& inForce, const std::string& proposedSettings);

private:
    void put(std::FILE* stream, std::string text) const;
    QJsonValue withoutNames(const QJsonValue& value) const;
    /// Where text that is no result goes.
    std::FILE* asides() const { return format_ == Format::Text ? stdout : stderr; }

    std::FILE* results_;
    Format format_;
    bool isAtTerminal_;
    bool hasRuleColumn_;
    bool hasTable_;
    std::shared_ptr<const core::EventLog> masked_;
    std::optional<std::string> rule_;
    std::vector<core::CheckedRule> table_;
};

void print(std::FILE* stream, std::string_view text);

} // namespace dltl::console

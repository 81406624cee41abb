#include "presenter.h"

#include "base/csv_cell.h"
#include "base/json.h"
#include "base/text.h"
#include "console/reply_json.h"
#include "console/reply_text.h"
#include "insight/counts_text.h"
#include "log/pseudonyms.h"

#include <fcntl.h>
#include <unistd.h>

namespace dltl::console {
namespace {

using core::concat;
using core::json;

/// A stream to standard output that only we can write to. What Python's code prints, or the
/// programs that it starts, then goes to standard error.
std::FILE* reserveStandardOutput() {
#ifdef _WIN32
    std::FILE* reserved = fdopen(dup(fileno(stdout)), "wb");
#else
    std::FILE* reserved = fdopen(fcntl(fileno(stdout), F_DUPFD_CLOEXEC, 3), "w");
#endif
    if (reserved == nullptr || dup2(fileno(stderr), fileno(stdout)) < 0)
        throw core::Failure("cannot write to standard output");
    return reserved;
}

} // namespace

void print(std::FILE* stream, std::string_view text) {
    // Flushed at once, for a program that waits for each answer and to keep both streams in order.
    std::fwrite(text.data(), 1, text.size(), stream);
    std::fflush(stream);
}

Presenter::Presenter(Format format, bool isAtTerminal, bool hasRuleColumn, bool hasTable)
    : results_(format == Format::Text ? stdout : reserveStandardOutput()), format_(format),
      isAtTerminal_(isAtTerminal), hasRuleColumn_(hasRuleColumn), hasTable_(hasTable) {}

void Presenter::put(std::FILE* stream, std::string text) const {
    print(stream, masked_ ? core::withoutNames(std::move(text), *masked_) : text);
}

QJsonValue Presenter::withoutNames(const QJsonValue& value) const {
    if (!masked_)
        return value;
    QJsonObject object = value.toObject();
    QJsonArray array = value.toArray();
    for (QJsonValueRef member : object)
        member = withoutNames(member);
    for (QJsonValueRef item : array)
        item = withoutNames(item);
    return value.isObject()   ? object
           : value.isArray()  ? array
           : value.isString() ? json(core::withoutNames(value.toString().toStdString(), *masked_))
                              : value;
}

void Presenter::show(const core::Grid& grid) {
    if (format_ != Format::Json)
        return print(asides(), core::textOf(grid));
    std::vector<std::string> headings = {"list"};
    headings.insert(headings.end(), grid.headings.begin(), grid.headings.end());
    const std::vector<std::string> keys = core::jsonKeysOf(headings);
    std::string lines;
    for (core::GridRow row : grid.rows) {
        row.insert(row.begin(), core::GridCell::ofText(grid.title));
        core::appendJson(lines, keys, row);
    }
    print(results_, lines);
}

void Presenter::show(const std::vector<core::Suggestion>& suggestions,
                     const core::Analysis& analysis, const core::RuleSettings& inForce,
                     const std::string& proposedSettings) {
    if (format_ == Format::Text)
        return put(results_,
                   core::suggestedRulesFile(suggestions, analysis, inForce, proposedSettings));
    put(asides(), proposedSettings);
    for (const core::Suggestion& suggestion : suggestions)
        print(results_, core::lineOf(withoutNames(core::jsonOf(suggestion)).toObject()));
}

void Presenter::start(const core::LogSummary& summary, std::optional<double> loadingSeconds) {
    if (format_ == Format::Json)
        return;
    if (hasTable_)
        return put(results_, core::plainWordsOf(summary));
    if (loadingSeconds)
        put(asides(),
            QString::asprintf("Loading time: %.4f seconds\n", *loadingSeconds).toStdString());
    show(summary);
    if (format_ == Format::Csv)
        put(results_,
            concat(hasRuleColumn_ ? "rule," : "", "formula,satisfied,violated,percent,seconds,",
                   core::outcomeHeadings(), '\n'));
}

void Presenter::beginRule(const std::string& name) {
    rule_ = masked_ ? core::withoutAnyNames(name, *masked_) : name;
    if (format_ == Format::Text && !hasTable_)
        put(results_, core::withoutControls(*rule_) + ":\n");
}

void Presenter::endRules() {
    rule_.reset();
    if (!table_.empty())
        put(results_, core::tableOf(std::exchange(table_, {})));
}

void Presenter::prompt(std::string_view text) const {
    if (format_ == Format::Text)
        print(results_, text);
}

void Presenter::show(const core::Reply& reply) {
    const auto* checked = std::get_if<core::CheckedRule>(&reply);
    const bool hasCounts = checked != nullptr && checked->result->outcomes;
    if (std::holds_alternative<core::Diagnostic>(reply)) {
        put(stderr, core::textOf(reply));
    } else if (const auto* files = std::get_if<core::FilesWritten>(&reply)) {
        if (isAtTerminal_)
            put(stderr,
                concat("Saved ", core::withoutControls(core::join(files->paths, ", ")), '\n'));
    } else if (checked != nullptr && hasTable_ && rule_ && !checked->result->analysis->model) {
        table_.push_back({{.name = *rule_}, core::shared(checked->result->compacted())});
    } else if (format_ == Format::Json) {
        QJsonObject object = core::jsonOf(reply);
        if (hasCounts && rule_)
            object["rule"] = json(*rule_);
        if (!object.isEmpty())
            print(results_, core::lineOf(withoutNames(object).toObject()));
    } else if (format_ == Format::Csv && hasCounts) {
        const auto cell = [](const std::string& text) {
            return core::spreadsheetCell(core::withoutControls(text, core::LineBreaks::Keep)) + ',';
        };
        put(results_, concat(hasRuleColumn_ ? cell(rule_.value_or("")) : "",
                             cell(checked->result->text), core::trimmed(core::textOf(reply)), ',',
                             core::outcomeCells(checked->result->tally()), '\n'));
    } else {
        put(asides(), core::textOf(reply));
        if (hasCounts && checked->result->parts && isAtTerminal_)
            put(stderr, core::tallyText(checked->result->tally()) + '\n');
    }
}

} // namespace dltl::console

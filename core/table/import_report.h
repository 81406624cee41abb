// What reading a file has to say.
#pragma once

#include "base/diagnostic.h"

#include <algorithm>
#include <optional>

namespace dltl::core {

/// Everything that loading decided, changed or left out.
struct ImportReport {
    enum class Topic {
        Columns,
        DateFormat,
        NumberFormat,
        Ties,
        ReorderedCases,
        EmptyTraces,
        RenamedTraces,
        DroppedEvents,
        MissingValues,
        UnreadableValues,
        SkippedRows, ///< Titles and repeated headers.
        Layout,
    };

    struct Finding {
        Topic topic;
        std::size_t count; ///< Of the cases, events or values concerned; 0 for a decision.
        Diagnostic message;
        /// The message with no cell of the log in it, other than case ids, for those who may not
        /// see the data. As for the message, a .mod log's line is in `message.place`.
        std::string summary = message.withoutCells();

        /// Whether something was dropped, skipped or unreadable.
        bool isLoss() const;
    };

    std::vector<Finding> findings;

    std::size_t warningCount() const {
        return std::ranges::count_if(findings, [](const Finding& finding) {
            return finding.message.severity != Severity::Note;
        });
    }

    /// The message is text, or a result of `compose`. It must quote cells with `cellText`.
    void add(Severity severity, Topic topic, const auto& message, std::size_t count = 0) {
        findings.push_back({topic, count, compose(message)});
        findings.back().message.severity = severity;
    }
    void note(Topic topic, const auto& message, std::size_t count = 0) {
        add(Severity::Note, topic, message, count);
    }
    void warn(Topic topic, const auto& message, std::size_t count = 0) {
        add(Severity::Warning, topic, message, count);
    }
};

/// "line 3", or among several files "line 3 of may.csv".
std::string lineIn(std::size_t line, std::string_view source);

/// How often something happened in a file, and where it first did.
class Occurrences {
public:
    /// Call this in file order. `text` is quoted after the line number, and `source` is the file if
    /// there are several.
    void add(std::size_t line, std::optional<std::string_view> text = std::nullopt,
             std::string_view source = {});
    /// Adds those of a later part of the file, whose lines were counted from after `linesBefore`.
    void append(const Occurrences& later, std::size_t linesBefore = 0);

    std::size_t count() const { return count_; }
    /// "line 3 'x', line 9 'y' and 5 more", with the texts marked as cells.
    Diagnostic places() const;

private:
    struct Occurrence {
        std::size_t line;
        std::string text;
        std::string source;
    };

    std::size_t count_ = 0;
    std::vector<Occurrence> first_;
};

} // namespace dltl::core

// What a session answers, as data. `reply_text.h` and `reply_json.h` put it into words.
#pragma once

#include "discovery/causes.h"
#include "insight/comparison.h"
#include "insight/explanation.h"
#include "insight/ranking.h"
#include "insight/similar_rules.h"
#include "insight/vacuity.h"
#include "model/map/probability.h"
#include "model/search/equivalence.h"

#include <functional>
#include <variant>

namespace dltl::core {

/// From `_INFO`.
struct LogSummary {
    std::shared_ptr<const EventLog> log;

    /// Each a type letter and a name.
    std::vector<std::string> columns() const;
};

/// From `_WHO` and `_WHO_NOT`.
struct TraceList {
    bool areSatisfying = false;
    std::string formula;
    std::vector<std::string_view> ids; ///< They point into the log.
};

/// From `_WHY`, `_VACUITY`, `_CONTRAST` and `_SIMILAR`.
template <typename Answer>
struct About {
    ResultPtr result;
    Answer answer;
};

/// From `_DIFF`.
struct Difference {
    ResultPtr first;
    ResultPtr second;
    Comparison comparison;
    Equivalence equivalence;
};

/// From `_PROB`.
struct MapAnswer {
    std::string formula;
    SatisfyingStates states;
    std::vector<std::string> names; ///< Of those: the start, and then the others sorted.
};

/// From `_TEMPLATES`.
struct TemplateSamples {
    std::vector<Constraint> constraints;
};

struct HelpText {
    std::string text;
};

struct FilesWritten {
    std::vector<std::string> paths;
};

/// From an `@` line.
struct ShellOutput {
    std::string command;
    std::string output; ///< Empty unless it was captured.
    int exitCode = 0;
};

/// A result's fault and warnings come before it, as diagnostics that know their place in the input.
using Reply =
    std::variant<Diagnostic, CheckedRule, LogSummary, TraceList, About<Explanation>,
                 About<IdleParts>, About<Causes>, About<SimilarRules>, Difference, MapAnswer,
                 Ranking, TemplateSamples, HelpText, FilesWritten, ShellOutput>;
using ReplySink = std::function<void(const Reply&)>;

} // namespace dltl::core

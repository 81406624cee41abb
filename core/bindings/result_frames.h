// Results as tables. docs/python-module.md lists their columns.
#pragma once

#include "discovery/suggestion.h"
#include "findings/register.h"
#include "table/arrow/arrow_writer.h"

namespace dltl::core {

/// A type of its own, which Python does not take for a list.
struct SharedFrame {
    std::shared_ptr<const Frame> columns;

    SharedFrame(Frame made = {}) // NOLINT(google-explicit-constructor): it only wraps.
        : columns(std::make_shared<const Frame>(std::move(made))) {}
};

/// Each has a name that no other has, and outcomes.
struct NamedResult {
    std::string name;
    ResultPtr result;
};

using NamedResults = std::span<const NamedResult>;

Frame summaryFrame(NamedResults rules);
Frame casesFrame(NamedResults rules, const EventLog& log);
/// For each row of that, the row of the source at which its case starts.
std::vector<EventIndex> firstRowsOfCases(const EventLog& log);
Frame findingsFrame(const Register& all);
Frame truthFrame(NamedResults rules, const EventLog& log, Evaluator& evaluator, Job& job);
Frame whyFrame(NamedResults rules, std::size_t trace, Evaluator& evaluator, Job& job);
Frame causesFrame(NamedResults rules, const std::string& amountColumn, Evaluator& evaluator,
                  Job& job);
Frame suggestionsFrame(const std::vector<Suggestion>& suggestions);
/// With the names of XES for the standard columns.
Frame failedEventsFrame(NamedResults rules, const EventLog& log, const Job& job);

} // namespace dltl::core

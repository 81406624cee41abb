// Formulas in plain words, as far as their shape allows.
#pragma once

#include "insight/data_words.h"

namespace dltl::core {

class Phrases {
public:
    /// A brief phrase leaves out the conditions on an event that has a name.
    Phrases(const DataWords& data, bool isBrief) : data_(data), isBrief_(isBrief) {}

    /// An event at which the formula holds: "Pay with Amount above 50".
    std::string event(const FormulaPtr& formula) const;
    /// What follows "requires": "Pay next", "no earlier Pay".
    std::string need(const FormulaPtr& whole) const;
    /// Whole sentences.
    std::string rule(const FormulaPtr& whole) const;
    /// What follows "traces that": "end with Pay".
    std::string filter(const FormulaPtr& whole) const;

private:
    /// As `event`, with an article if it has no name.
    std::string anEvent(const FormulaPtr& formula) const;
    std::string needOfStep(const Formula& step) const;
    std::string needOfAlways(const Formula& always, std::string_view which) const;
    std::string needOfNot(const FormulaPtr& operand) const;

    const DataWords& data_;
    bool isBrief_;
};

/// What follows "traces that". Throws a Failure if the formula is malformed.
std::string scopeInWords(std::string_view scope, const EventLog& log);

} // namespace dltl::core

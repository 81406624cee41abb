// Steady stand-ins for the names of people. Rules are checked on the real names, and only what is
// shown changes.
#pragma once

#include "log/import/import.h"

#include <unordered_map>

class QRegularExpression;

namespace dltl::core {

class Pseudonyms {
public:
    /// Without the secret, nobody can find a name by trying a list of staff. `columns` are the
    /// words
    /// by which a rule may name the columns of people.
    Pseudonyms(std::string secret, const std::vector<std::string>& columns);

    /// One that is also a case id or an activity is not `isDistinct`, and is replaced only as a
    /// value.
    void add(std::string_view name, bool isDistinct);

    /// The same for every spelling of the name; empty for an empty one.
    std::string of(std::string_view name) const;
    /// For text that may hold a rule: replaces what it compares people with, and names in quotes.
    std::string inRule(std::string_view rule) const;
    /// For a comment or a title: the same, and any name that stands as whole words.
    std::string inFreeText(std::string_view text) const;

    /// For "?p = Ann, ?n = 2": replaces the values that the rule compares people with.
    std::string inLabel(std::string_view label, std::string_view rule) const;

private:
    std::string inComparisons(std::string_view text) const;

    std::string secret_;
    std::shared_ptr<const QRegularExpression> comparison_;
    std::unordered_map<std::string, std::string> known_;    ///< By the name.
    std::unordered_map<std::string, std::string> distinct_; ///< By its `spellingKey`.
};

/// Gives the log's columns of people `pseudonyms`, and takes the cells out of the report's
/// messages. Throws a Failure if it has no such column, or if its case ids or activities would give
/// the names away.
void applyPseudonyms(LoadedLog& loaded, std::string secret);

bool isPseudonym(std::string_view name);

/// Null if it has none.
const Pseudonyms* pseudonymsOf(const EventLog& log);
// These leave the text as it is if the log has none.
std::string withoutNames(std::string rule, const EventLog& log);
std::string withoutAnyNames(std::string freeText, const EventLog& log);
std::string shownPerson(std::string name, const EventLog& log);

/// For an export: the pseudonyms are the values of their columns.
std::shared_ptr<const EventLog> withNamesReplaced(const EventLog& log);

} // namespace dltl::core

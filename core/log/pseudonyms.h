// Steady stand-ins for the names of people. Rules are checked on the real names, and only what is
// shown changes.
#pragma once

#include "log/event_log.h"

#include <unordered_map>

namespace dltl::core {

class Pseudonyms {
public:
    /// Without the secret, nobody can find a name by trying a list of staff.
    explicit Pseudonyms(std::string secret) : secret_(std::move(secret)) {}

    /// Makes it one of the names that `inQuotes` knows.
    void add(std::string_view name, bool isQuoted);

    /// The same for every spelling of the name; empty for an empty one.
    std::string of(std::string_view name) const;
    /// With those of the log's people in place of the names that it quotes, as a rule does.
    std::string inQuotes(std::string_view text) const;

private:
    std::string secret_;
    std::unordered_map<std::string, std::string> known_;  ///< By the name.
    std::unordered_map<std::string, std::string> quoted_; ///< By its `spellingKey`.
};

/// The same log, whose columns of people have `pseudonyms`. Throws a Failure if it has no such
/// column, or if its case ids or activities would give the names away.
std::shared_ptr<const EventLog> withPseudonyms(const EventLog& log, std::string secret);

bool isPseudonym(std::string_view name);

/// Null if it has none.
const Pseudonyms* pseudonymsOf(const EventLog& log);
/// `Pseudonyms::inQuotes`, if the log has them.
std::string withoutNames(std::string text, const EventLog& log);

/// For an export: the pseudonyms are the values of their columns.
std::shared_ptr<const EventLog> withNamesReplaced(const EventLog& log);

} // namespace dltl::core

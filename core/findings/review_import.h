// Takes back what people filled in, in a findings file.
#pragma once

#include "findings/findings_reader.h"
#include "findings/rows.h"
#include "findings/store.h"

namespace dltl::core {

struct ReviewImport {
    std::size_t taken = 0;
    std::size_t absent = 0; ///< Of those, the ones whose finding is not in this run.
    std::vector<Diagnostic> conflicts;
};

/// Stores the rows that were edited; all or, after a fault, none. If the review that a row was
/// written with has been replaced meanwhile, the stored one stays in force, and the row's is only
/// kept in the history. `reviewer` stands in where a row names nobody new.
ReviewImport importReviews(const std::string& path, const Register& all, ReviewStore& store,
                           const std::string& reviewer);

/// Gives each finding this status, and this comment or else the one that it has. Throws a Failure
/// if one is not in this run.
void reviewFindings(const std::vector<FindingId>& ids, ReviewStatus status,
                    const std::optional<std::string>& comment, const std::string& reviewer,
                    const Register& all, ReviewStore& store);

/// With an earlier findings file, whose reviews hold for the findings that have no other.
void compareWithBaseline(Register& all, const std::string& path);

/// Throws a Failure if there is a findings file at `path` with reviews that neither the store nor
/// `list` has.
void refuseToLoseReviews(const std::string& path, const FindingList& list);

} // namespace dltl::core

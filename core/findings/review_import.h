// Takes back what people filled in, in a findings file.
#pragma once

#include "findings/findings_reader.h"
#include "findings/store.h"

namespace dltl::core {

struct ReviewImport {
    std::size_t taken = 0;
    std::vector<Diagnostic> conflicts;

    /// "took in 3 reviews, with 1 conflict"
    std::string summary() const;
};

/// Stores the rows that were edited; all or, after a fault, none. If the review that a row was
/// written with has been replaced meanwhile, the stored one stays in force, and the row's is only
/// kept in the history. `reviewer` stands in where a row names nobody new.
ReviewImport importReviews(const std::string& path, const Register& all, ReviewStore& store,
                           const std::string& reviewer);

/// A row without facts gets the present ones, unless it has another amount.
void completeFacts(std::vector<FindingsRow>& rows, const Register& all);

/// The row's review, with the stored comment in place of what the row showed for it.
Review reviewIn(const FindingsRow& row, const ReviewHistories& histories);

} // namespace dltl::core

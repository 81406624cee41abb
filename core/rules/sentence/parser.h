// From the text of a sentence to its tree.
#pragma once

#include "rules/sentence/word_reader.h"

namespace dltl::core {

struct SentenceAttempt {
    std::optional<Sentence> sentence;
    Diagnostic fault;                  ///< If there is none.
    Word furthest;                     ///< The last word at which anything was tried.
    std::vector<Expectation> expected; ///< What would have fitted there.
};

/// The text has no name before it. With a log, which may be null, activities need no quotes.
SentenceAttempt attemptSentence(std::string_view text, const EventLog* log);

} // namespace dltl::core

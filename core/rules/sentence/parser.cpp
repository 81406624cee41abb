#include "rules/sentence/parser.h"

#include "rules/sentence/sentence_reader.h"

namespace dltl::core {

SentenceAttempt attemptSentence(std::string_view text, const EventLog* log) {
    SentenceAttempt attempt;
    std::optional<SentenceReader> reader;
    try {
        attempt.sentence = reader.emplace(text, log).read();
    } catch (const Failure& failure) {
        attempt.fault = failure.diagnostic();
    }
    if (reader) {
        attempt.furthest = reader->furthest();
        attempt.expected = reader->expected();
    }
    return attempt;
}

} // namespace dltl::core

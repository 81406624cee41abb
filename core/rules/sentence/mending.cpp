#include "rules/sentence/mending.h"

#include "base/suggestions.h"
#include "base/text.h"
#include "rules/sentence/guessing.h"
#include "rules/sentence/parser.h"
#include "rules/sentence/printer.h"

namespace dltl::core {
namespace {

/// The texts that one small change at the faulty word makes, the likeliest first.
std::vector<std::string> editsOf(std::string_view text, const SentenceAttempt& attempt,
                                 const EventLog* log) {
    if (!attempt.fault.mended.empty())
        return {attempt.fault.mended};
    const Word& word = attempt.furthest;
    if (attempt.fault.span != word.span)
        return {};
    std::vector<std::string> edits;
    const auto replace = [&](std::size_t end, std::string_view by) {
        edits.push_back(concat(text.substr(0, word.span.begin), ' ', by, ' ',
                               text.substr(std::min(end, text.size()))));
    };
    const bool isPlain = word.kind == Word::Kind::Plain;
    for (const auto& [kind, phrase] : attempt.expected) {
        const std::string first(splitFirstWord(phrase).first);
        if (kind == Expectation::Kind::Words && isPlain &&
            !nearNames(word.text, {first}, Nearness::Slip).empty())
            replace(word.span.end, first);
        // The name of an activity, misspelt and without its quotes.
        for (std::size_t end = word.span.end, count = 0;
             kind == Expectation::Kind::Activity && isPlain && log != nullptr && count < 5;
             end = wordEnd(text, std::min(end + 1, text.size())), ++count)
            for (const std::string& name :
                 nearNames(text.substr(word.span.begin, end - word.span.begin), log->atoms(),
                           Nearness::Slip, 1))
                replace(end, quotedInSentence(name));
        if (kind == Expectation::Kind::Attribute && word.kind == Word::Kind::Quoted)
            replace(word.span.end, attributeInSentence(word.text));
        if (kind == Expectation::Kind::Value && isPlain && word.text.find('.') == std::string::npos)
            replace(word.span.end, quotedInSentence(word.text));
    }
    if (std::ranges::count(attempt.expected, Expectation{Expectation::Kind::Words, "days"}) > 0 &&
        word.kind == Word::Kind::End)
        replace(word.span.end, "days");
    // A comparison of totals that stands alone.
    if (std::ranges::count(attempt.expected, Expectation{Expectation::Kind::Words, "every"}) > 0 &&
        WordReader(text.substr(word.span.begin), log)
                .sees("the total|total|the number of|number of|the sum of|sum of") > 0)
        replace(word.span.begin, "every case has");
    // Where only one thing fits, as `by` does after `followed`, it was left out or said otherwise.
    if (attempt.expected.size() == 1 && attempt.expected[0].kind == Expectation::Kind::Words) {
        replace(word.span.begin, attempt.expected[0].text);
        if (isPlain && word.text.size() <= 4 && !equalsIgnoringCase(word.text, "not"))
            replace(word.span.end, attempt.expected[0].text);
    }
    return edits;
}

std::optional<Sentence> mendedByEdits(std::string_view text, const SentenceAttempt& attempt,
                                      const EventLog* log, int& triesLeft, int depth) {
    constexpr int mostEdits = 4;
    for (const std::string& edit :
         depth < mostEdits ? editsOf(text, attempt, log) : std::vector<std::string>()) {
        if (--triesLeft < 0)
            break;
        SentenceAttempt next = attemptSentence(edit, log);
        if (std::optional<Sentence> found =
                next.sentence ? std::move(next.sentence)
                              : mendedByEdits(edit, next, log, triesLeft, depth + 1))
            return found;
    }
    return std::nullopt;
}

} // namespace

Sentence parseSentence(std::string_view text, const EventLog* log) {
    constexpr std::size_t longestMended = 2'000;
    SentenceAttempt attempt = attemptSentence(text, log);
    if (attempt.sentence)
        return std::move(*attempt.sentence);
    int triesLeft = text.size() > longestMended ? 0 : 60;
    std::optional<Sentence> mended = mendedByEdits(text, attempt, log, triesLeft, 0);
    if (!mended && text.size() <= longestMended && attempt.fault.span == attempt.furthest.span)
        mended = attemptSentence(guessSentence(text, log), log).sentence;
    attempt.fault.mended = mended ? printSentence(*mended) : "";
    throw Failure(std::move(attempt.fault));
}

} // namespace dltl::core

#include "rules/sentence/word_reader.h"

#include "base/text.h"

namespace dltl::core {
namespace {

std::string expectationText(const Expectation& expected) {
    constexpr auto kinds = std::to_array<std::string_view>(
        {"", "an activity in double quotes", "an attribute", "a value", "a number",
         "a span such as 5 days", "a time of day such as 08:00", "the end of the sentence"});
    return expected.kind == Expectation::Kind::Words
               ? cited(expected.text)
               : std::string(kinds[static_cast<std::size_t>(expected.kind)]);
}

} // namespace

/// Drops from `phrase` the words that match, and counts them.
std::size_t WordReader::matchingWords(std::string_view& phrase, std::size_t ahead) const {
    for (std::size_t count = 0;; ++count) {
        const std::string_view wanted = phrase.substr(0, phrase.find(' '));
        const Word& word = peek(ahead + count);
        if (phrase.empty() || (word.kind != Word::Kind::Plain && word.kind != Word::Kind::Symbol) ||
            word.text.size() != wanted.size() || !equalsIgnoringCase(word.text, wanted))
            return count;
        phrase.remove_prefix(std::min(wanted.size() + 1, phrase.size()));
    }
}

std::size_t WordReader::sees(std::string_view phrases, std::size_t ahead) const {
    std::size_t longest = 0;
    while (!phrases.empty()) {
        std::string_view phrase = phrases.substr(0, phrases.find('|'));
        phrases.remove_prefix(std::min(phrase.size() + 1, phrases.size()));
        const std::size_t count = matchingWords(phrase, ahead);
        longest = phrase.empty() ? std::max(longest, count) : longest;
    }
    return longest;
}

bool WordReader::skip(std::string_view phrases) {
    const std::size_t count = sees(phrases);
    at_ += count;
    return count > 0;
}

bool WordReader::take(std::string_view phrases) {
    if (skip(phrases))
        return true;
    std::string_view rest = phrases.substr(0, phrases.find('|'));
    const std::size_t count = matchingWords(rest, 0);
    expect(Expectation::Kind::Words, std::string(rest), count);
    return false;
}

void WordReader::require(std::string_view phrases) {
    if (!take(phrases))
        fail();
}

void WordReader::expect(Expectation::Kind kind, std::string text, std::size_t ahead) {
    if (at_ + ahead < furthest_)
        return;
    if (std::exchange(furthest_, at_ + ahead) < at_ + ahead)
        expected_.clear();
    if (Expectation made{kind, std::move(text)}; std::ranges::count(expected_, made) == 0)
        expected_.push_back(std::move(made));
}

std::size_t WordReader::bareActivityAt(std::size_t ahead) const {
    constexpr std::size_t mostWords = 10;
    std::size_t longest = 0;
    for (std::size_t count = 1; log_ != nullptr && isAt(Word::Kind::Plain, ahead) &&
                                count <= mostWords && !isAt(Word::Kind::End, ahead + count - 1);
         ++count)
        if (log_->findAtom(textOf({peek(ahead).span.begin, peek(ahead + count - 1).span.end})))
            longest = count;
    return longest;
}

void WordReader::fail() const {
    const Word& found = furthest();
    if (found.kind == Word::Kind::Symbol && found.text.size() > 1 && found.text[0] == '?')
        refuse(concat("the macro ", found.text, " is not defined; see _SET, _RE and _RANGE"),
               found.span);
    std::string list;
    for (std::size_t i = 0; i < expected_.size(); ++i)
        list += concat(i == 0                      ? ""
                       : i + 1 == expected_.size() ? " or "
                                                   : ", ",
                       expectationText(expected_[i]));
    refuse(concat(found.kind == Word::Kind::End
                      ? "the sentence ends too soon"
                      : concat(cited(textOf(found.span)), " does not fit here"),
                  "; expected ", list),
           found.span);
}

void WordReader::refuse(std::string message, Span span,
                        const std::optional<std::string>& replacement) const {
    throw sentenceFault(std::move(message), text_, span, replacement, Severity::SyntaxError);
}

} // namespace dltl::core

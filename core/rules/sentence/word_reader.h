// Reads the words of a sentence, and notes what would have fitted where it got furthest. Errors and
// completion both come from that.
#pragma once

#include "log/event_log.h"
#include "rules/sentence/sentence.h"
#include "rules/sentence/words.h"

namespace dltl::core {

struct Expectation {
    enum class Kind : std::uint8_t { Words, Activity, Attribute, Value, Number, Span, Clock, End };

    Kind kind = Kind::Words;
    std::string text; ///< The words; or the attribute whose value may come, if it is known.

    bool operator==(const Expectation&) const = default;
};

/// In *phrases*, bars part the ways to say one thing. The first is the one that is offered.
class WordReader {
public:
    /// With a log, which may be null, the name of an activity needs no quotes.
    WordReader(std::string_view text, const EventLog* log)
        : text_(text), log_(log), words_(wordsOfSentence(text)) {}

    const Word& peek(std::size_t ahead = 0) const {
        return words_[std::min(at_ + ahead, words_.size() - 1)];
    }
    const Word& next() { return words_[at_ + 1 < words_.size() ? at_++ : at_]; }
    bool isAt(Word::Kind kind, std::size_t ahead = 0) const { return peek(ahead).kind == kind; }
    /// How many words the longest of the phrases that stands there has; 0 if none does.
    std::size_t sees(std::string_view phrases, std::size_t ahead = 0) const;
    /// Passes over one of the phrases if it comes next.
    bool skip(std::string_view phrases);
    /// The same, and otherwise it notes that the first would have fitted.
    bool take(std::string_view phrases);
    void require(std::string_view phrases);
    void expect(Expectation::Kind kind, std::string text = {}, std::size_t ahead = 0);

    /// From the start of an earlier word to the end of the last that was read.
    Span since(std::size_t begin) const {
        return {begin, at_ == 0 ? begin : std::max(begin, words_[at_ - 1].span.end)};
    }
    std::string_view textOf(Span span) const {
        return text_.substr(span.begin, span.end - span.begin);
    }
    const EventLog* log() const { return log_; }
    /// How many words there name an activity without quotes.
    std::size_t bareActivityAt(std::size_t ahead) const;

    /// Says what would have fitted.
    [[noreturn]] void fail() const;
    [[noreturn]] void refuse(std::string message, Span span,
                             const std::optional<std::string>& replacement = std::nullopt) const;
    const Word& furthest() const { return words_[std::min(furthest_, words_.size() - 1)]; }
    const std::vector<Expectation>& expected() const { return expected_; }

private:
    std::size_t matchingWords(std::string_view& phrase, std::size_t ahead) const;

    std::string_view text_;
    const EventLog* log_;
    std::vector<Word> words_;
    std::size_t at_ = 0;
    std::size_t furthest_ = 0;
    std::vector<Expectation> expected_;
};

} // namespace dltl::core

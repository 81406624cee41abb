// Cuts a sentence into its words, and writes names so that each is one word again.
#pragma once

#include "base/diagnostic.h"

#include <optional>
#include <vector>

namespace dltl::core {

struct Word {
    enum class Kind : std::uint8_t { Plain, Quoted, Bracketed, Number, Date, Clock, Symbol, End };

    Kind kind = Kind::End;
    std::string text; ///< Without quotes, brackets and escapes.
    Span span;
    bool hasWildcard = false; ///< It has a `*` that is no escape.
};

/// The last is of kind End. Throws a Failure for an open quote, and for a number or a date that
/// could be read in two ways.
std::vector<Word> wordsOfSentence(std::string_view text);

/// If a quote or a bracket opens at `offset`: the offset after its end, or npos if it has none.
/// Otherwise `offset`.
std::size_t enclosedEnd(std::string_view text, std::size_t offset);

/// The same for a blank such as ‹activity›, which an editor has yet to fill.
std::size_t blankEnd(std::string_view text, std::size_t offset);

/// As it is written between double quotes.
std::string escapedInSentence(std::string_view text, bool keepsWildcards = true);
std::string quotedInSentence(std::string_view text, bool keepsWildcards = true);
/// In square brackets if it must be, or if `mustBracket`.
std::string attributeInSentence(std::string_view name, bool mustBracket = false);
/// In any letter case. Spaces part the `words`.
bool isAmongWords(std::string_view word, std::string_view words);
/// Whether it is one of the words of the grammar that cannot name an attribute.
bool isReservedWord(std::string_view word);

/// An error at `span`. With a replacement for that, it offers the mended sentence.
Failure sentenceFault(std::string message, std::string_view sentence, Span span,
                      const std::optional<std::string>& replacement = std::nullopt,
                      Severity severity = Severity::Error);

} // namespace dltl::core

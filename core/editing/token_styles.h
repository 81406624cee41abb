// Which tokens of a line get which style, by core's own lexers.
#pragma once

#include <string_view>
#include <vector>

namespace dltl::core {

enum class CodeLanguage { Dltl, Python, Sparql };

enum class TokenStyle { Plain, Keyword, Symbol, Name, Text, Macro, Comment };

struct StyledLine {
    /// It counts UTF-16 units, as an editor does, and may start before the line.
    struct Run {
        int start = 0;
        int length = 0;
        TokenStyle style = TokenStyle::Plain;
    };

    std::vector<Run> runs; ///< A later one covers an earlier.
    char openQuote = 0;    ///< The one that is still open at its end; tripled, in Python.
};

/// `openQuote` is that of the line before. In a sentence, quotes hold names and not expressions.
StyledLine styleLine(std::string_view line, CodeLanguage language, char openQuote, bool isSentence);

} // namespace dltl::core

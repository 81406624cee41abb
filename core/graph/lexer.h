// The tokens that SPARQL, Turtle and TriG share. It refuses nothing: what is malformed comes out as
// single symbols, for a parser to complain of.
#pragma once

#include <string_view>

namespace dltl::core {

struct RdfToken {
    enum class Kind {
        End,
        Comment,
        Word,         ///< A keyword, or a name.
        PrefixedName, ///< With or without a part after the colon.
        Iri,
        Variable,
        Blank,
        String,
        Language,
        Number, ///< Without a sign.
        Symbol,
    };

    Kind kind = Kind::End;
    std::string_view text; ///< It points into the source.
    std::size_t line = 1;

    /// Whether it is this symbol, or this keyword in any letter case.
    bool is(std::string_view spelling) const;
    bool touches(const RdfToken& next) const {
        return text.data() + text.size() == next.text.data();
    }
};

class RdfLexer {
public:
    explicit RdfLexer(std::string_view source) : rest_(source) {}

    RdfToken next();

private:
    RdfToken take(RdfToken::Kind kind, std::size_t length);
    RdfToken takeName();

    std::string_view rest_;
    std::size_t line_ = 1;
};

} // namespace dltl::core

// Turtle and TriG as Raptor can read them.
#include "base/text.h"
#include "graph/lexer.h"
#include "graph/read/raptor.h"
#include "graph/read/raptor_input.h"

#include <array>

namespace dltl::core {
namespace {

/// Raptor takes any IRI before a `{` for the name of a graph, and nothing else.
std::string withPlainGraphNames(const std::string& text) {
    std::string result;
    std::size_t copied = 0;
    const auto replace = [&](const RdfToken& token, std::string_view words) {
        const auto at = static_cast<std::size_t>(token.text.data() - text.data());
        result.append(text, copied, at - copied).append(words);
        copied = at + token.text.size();
    };
    std::array<RdfToken, 3> last; // The latest first.
    RdfLexer lexer(text);
    for (RdfToken token = lexer.next(); token.kind != RdfToken::Kind::End; token = lexer.next()) {
        if (token.is("{") && (last[2].is("PREFIX") || last[1].is("BASE")) &&
            last[0].kind == RdfToken::Kind::Iri) {
            replace(token, concat('<', blankGraphMark, "> {"));
        } else if (token.is("{") && last[0].kind == RdfToken::Kind::Blank) {
            replace(last[0], concat('<', blankGraphMark, last[0].text.substr(2), '>'));
        } else if (token.is("{") && last[1].is("[") && last[0].is("]")) {
            replace(last[1], "");
            replace(last[0], concat('<', blankGraphMark, "#g", copied, '>'));
        }
        last = {token, last[0], last[1]};
    }
    return result.append(text, copied);
}

} // namespace

std::string turtleForRaptor(std::string text, RdfFormat format) {
    text += '\n';
    if (text.starts_with(byteOrderMark))
        text.erase(0, byteOrderMark.size());
    std::size_t line = 0;
    if (!isText(text))
        for (const std::string_view some : split(text, '\n'))
            if (++line; !isText(some))
                throw Failure(std::string(notTextMessage), Place{.line = line});

    // Raptor cannot read a comment after a graph's name, nor TriG's keyword GRAPH.
    RdfLexer lexer(text);
    for (RdfToken token = lexer.next(); token.kind != RdfToken::Kind::End; token = lexer.next()) {
        if (token.kind == RdfToken::Kind::Comment ||
            (format == RdfFormat::TriG && token.is("GRAPH")))
            std::fill_n(text.begin() + (token.text.data() - text.data()), token.text.size(), ' ');
        else if (findEscapedNul(token.text) != std::string_view::npos)
            throw Failure(std::string(escapedNulMessage), Place{.line = token.line});
    }
    return format == RdfFormat::TriG ? withPlainGraphNames(text) : text;
}

} // namespace dltl::core

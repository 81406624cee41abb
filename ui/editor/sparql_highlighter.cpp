#include "editor/highlighter.h"

#include "graph/lexer.h"
#include "widgets/text.h"

namespace dltl::ui {
namespace {

class SparqlHighlighter : public LexerHighlighter {
public:
    using LexerHighlighter::LexerHighlighter;

protected:
    void highlightBlock(const QString& line) override {
        const std::string text = line.toStdString();
        core::RdfLexer lexer(text);
        bool namesProposition = false;
        int position = 0;
        const char* counted = text.data();
        for (core::RdfToken token = lexer.next(); token.kind != Kind::End; token = lexer.next()) {
            position += static_cast<int>(
                qt({std::exchange(counted, token.text.data()), token.text.data()}).size());
            if (!std::exchange(namesProposition, token.is("DEFINE") || token.is("AS")))
                setFormat(position, static_cast<int>(qt(token.text).size()), formatOf(token.kind));
        }
    }

private:
    using Kind = core::RdfToken::Kind;

    QTextCharFormat formatOf(Kind kind) const {
        switch (kind) {
        case Kind::Word:
            return coloured(Hue::Keyword, true);
        case Kind::Variable:
            return coloured(Hue::Name);
        case Kind::String:
        case Kind::Number:
            return coloured(Hue::Text);
        case Kind::Comment:
            return coloured(Hue::Comment);
        default:
            return {};
        }
    }
};

} // namespace

QSyntaxHighlighter* makeSparqlHighlighter(QTextDocument& document, const QPalette& palette) {
    return new SparqlHighlighter(document, palette);
}

} // namespace dltl::ui

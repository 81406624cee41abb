#include "editor/highlighter.h"

#include "editor/syntax_colours.h"
#include "graph/lexer.h"
#include "widgets/text.h"

#include <QSyntaxHighlighter>

namespace dltl::ui {
namespace {

class SparqlHighlighter : public QSyntaxHighlighter {
public:
    SparqlHighlighter(QTextDocument& document, SyntaxColours colours)
        : QSyntaxHighlighter(&document), colours_(colours) {}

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
            return colouredFormat(colours_.keyword, true);
        case Kind::Variable:
            return colouredFormat(colours_.name, false);
        case Kind::String:
        case Kind::Number:
            return colouredFormat(colours_.text, false);
        case Kind::Comment:
            return colouredFormat(colours_.comment, false);
        default:
            return {};
        }
    }

    SyntaxColours colours_;
};

} // namespace

QSyntaxHighlighter* makeSparqlHighlighter(QTextDocument& document, const QPalette& palette) {
    return new SparqlHighlighter(document, syntaxColours(palette));
}

} // namespace dltl::ui

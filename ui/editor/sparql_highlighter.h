// Colours SPARQL by core's lexer, since KSyntaxHighlighting has no definition of it.
#pragma once

class QPalette;
class QSyntaxHighlighter;
class QTextDocument;

namespace dltl::ui {

/// It belongs to the document. Another palette takes another highlighter.
QSyntaxHighlighter* makeSparqlHighlighter(QTextDocument& document, const QPalette& palette);

} // namespace dltl::ui

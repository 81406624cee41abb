// Colours a formula or a Python file. The build picks one of two ways to do it.
#pragma once

class QPalette;
class QSyntaxHighlighter;
class QTextDocument;

namespace dltl::ui {

enum class Language { Dltl, Python };

/// It belongs to the document. Another palette takes another highlighter.
QSyntaxHighlighter* makeHighlighter(QTextDocument& document, const QPalette& palette,
                                    Language language = Language::Dltl);

/// The same for SPARQL, by core's lexer, since KSyntaxHighlighting has no definition of it.
QSyntaxHighlighter* makeSparqlHighlighter(QTextDocument& document, const QPalette& palette);

/// For the About box and the tests.
const char* highlighterName();

} // namespace dltl::ui

// Colours a formula. The build picks one of two ways to do it.
#pragma once

class QPalette;
class QSyntaxHighlighter;
class QTextDocument;

namespace dltl::ui {

/// It belongs to the document. Another palette takes another highlighter.
QSyntaxHighlighter* makeHighlighter(QTextDocument& document, const QPalette& palette);

/// For the About box and the tests.
const char* highlighterName();

} // namespace dltl::ui

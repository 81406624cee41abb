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

/// For the About box and the tests.
const char* highlighterName();

} // namespace dltl::ui

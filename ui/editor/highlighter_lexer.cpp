// For systems without KSyntaxHighlighting.
#include "editor/highlighter.h"

namespace dltl::ui {

QSyntaxHighlighter* makeHighlighter(QTextDocument& document, const QPalette& palette,
                                    Language language) {
    return new TokenHighlighter(document, palette, language);
}

const char* highlighterName() {
    return "the built-in lexer";
}

} // namespace dltl::ui

#include "editor/highlighter.h"

#include "rules/sentence/recognition.h"

#include <QTextDocument>

namespace dltl::ui {

/// A line's state is the quote that is still open at its end.
void TokenHighlighter::highlightBlock(const QString& line) {
    const bool isSentence = language_ == Language::Dltl &&
                            core::looksLikeSentence(document()->firstBlock().text().toStdString());
    const auto [runs, openQuote] =
        core::styleLine(line.toStdString(), language_,
                        static_cast<char>(std::max(previousBlockState(), 0)), isSentence);
    // In the order of `TokenStyle`.
    const QTextCharFormat formats[] = {QTextCharFormat(),      coloured(Hue::Keyword, true),
                                       coloured(Hue::Keyword), coloured(Hue::Name),
                                       coloured(Hue::Text),    coloured(Hue::Text, true),
                                       coloured(Hue::Comment)};
    for (const auto& [start, length, style] : runs)
        setFormat(start, length, formats[static_cast<int>(style)]);
    setCurrentBlockState(openQuote);
}

} // namespace dltl::ui

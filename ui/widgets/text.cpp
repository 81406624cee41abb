#include "widgets/text.h"

#include "base/text.h"
#include "table/database/database_url.h"

#include <QDir>
#include <QFileInfo>
#include <QLabel>

namespace dltl::ui {

QString number(std::size_t count) {
    return qt(core::grouped(count));
}

QString counted(std::size_t count, std::string_view noun) {
    return qt(core::counted(count, noun));
}

QString inOneLine(const QString& text) {
    constexpr qsizetype longest = 400;
    QString line = text.size() > longest ? text.first(longest) + "…" : text;
    for (QChar& c : line)
        if (c == '\n' || c == QChar::LineSeparator || c == QChar::ParagraphSeparator)
            c = u'↵';
        else if (c.category() == QChar::Other_Control)
            c = c == '\t' ? u' ' : u'\uFFFD';
    return line;
}

QString plainTip(const QString& text) {
    constexpr qsizetype longest = 2000;
    constexpr qsizetype longestUnwrapped = 70;
    if (text.isEmpty())
        return {};
    return QStringLiteral("<p style='white-space:%1'>%2</p>")
        .arg(text.size() > longestUnwrapped ? "pre-wrap" : "pre",
             text.left(longest).toHtmlEscaped());
}

QString withoutMnemonics(QString text) {
    return text.replace('&', "&&");
}

QLabel* plainLabel(const QString& text) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    return label;
}

QString sentenceOf(const core::Diagnostic& diagnostic) {
    const QString message = qt(diagnostic.message);
    const QString end = message.endsWith('?') || message.endsWith('.') ? "" : ".";
    const core::Place& place = diagnostic.place;
    if (!place.file.empty())
        return fileNameOf(place.file) + (place.line > 0 ? ", line " + number(place.line) : "") +
               ": " + message + end;
    // A message may start with a name, whose letter case matters.
    const bool startsWithWord =
        message.section(' ', 0, 0) == message.section(' ', 0, 0).toLower() &&
        message.section(' ', 0, 0).size() > 1;
    return (startsWithWord ? message.left(1).toUpper() + message.mid(1) : message) + end;
}

QString fileNameOf(std::string_view path) {
    return core::isDatabaseUrl(path) ? qt(core::databaseNameOf(std::string(path)))
                                     : QFileInfo(qt(path)).fileName();
}

QString nativePathOf(const QString& path) {
    return core::isDatabaseUrl(path.toStdString()) ? path : QDir::toNativeSeparators(path);
}

} // namespace dltl::ui

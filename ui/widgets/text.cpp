#include "widgets/text.h"

#include "base/text.h"
#include "editing/import_fields.h"
#include "report/messages.h"
#include "table/database/database_url.h"

#include <QDir>
#include <QFontMetricsF>
#include <QLabel>
#include <QTextLayout>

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

QStringList inTwoLines(const QString& text, const QFont& font, double width,
                       Qt::TextElideMode cut) {
    QTextLayout layout(text, font);
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    layout.beginLayout();
    QTextLine first = layout.createLine();
    if (first.isValid())
        first.setLineWidth(width);
    layout.endLayout();
    if (!first.isValid() || first.textLength() >= text.size())
        return {text};
    return {text.left(first.textLength()).trimmed(),
            QFontMetricsF(font).elidedText(text.mid(first.textLength()), cut, width)};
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
    return qt(core::asSentence(diagnostic));
}

QString withFieldNames(const core::Diagnostic& diagnostic) {
    return qt(core::inWordsOfFields(diagnostic));
}

QString fileNameOf(std::string_view path) {
    return qt(core::shownNameOf(path));
}

QString nativePathOf(const QString& path) {
    return core::isDatabaseUrl(path.toStdString()) ? path : QDir::toNativeSeparators(path);
}

} // namespace dltl::ui

#include "traces/short_name.h"

#include "widgets/text.h"

#include <QCache>
#include <QFontMetrics>
#include <QRegularExpression>

namespace dltl::ui {
namespace {

QString shorten(const QString& name, const QFontMetrics& metrics, int width) {
    constexpr qsizetype mostWords = 4;
    constexpr qsizetype fewestLetters = 3;
    static const QRegularExpression between("[ _]+");
    const QStringList words = name.split(between, Qt::SkipEmptyParts);
    if (words.size() < 2 || words.size() > mostWords || metrics.horizontalAdvance(name) <= width)
        return metrics.elidedText(name, Qt::ElideRight, width);

    QString shortened;
    for (qsizetype letters = 12; letters >= fewestLetters; --letters) {
        shortened.clear();
        for (const QString& word : words)
            shortened += word.size() > letters + 1 && !word[letters].isLowSurrogate()
                             ? word.first(letters) + '.'
                             : word + ' ';
        if (metrics.horizontalAdvance(shortened.trimmed()) <= width)
            return shortened.trimmed();
    }
    return metrics.elidedText(shortened.trimmed(), Qt::ElideRight, width);
}

} // namespace

QString shortName(std::string_view name, const QFontMetrics& metrics, int width) {
    constexpr std::size_t mostBytes = 200;
    static QCache<QString, QString> known(4000);
    const QString whole = inOneLine(qt(name.substr(0, mostBytes)));
    const QString key = QString::number(metrics.height() * 100'000 + width) + ' ' + whole;
    if (!known.contains(key))
        known.insert(key, new QString(shorten(whole, metrics, width)));
    return *known[key];
}

} // namespace dltl::ui

// Gives each activity a short code and a hue, for strips.
#include "base/qt_text.h"
#include "base/text.h"
#include "report/log_profile.h"

#include <QRegularExpression>
#include <QSet>

namespace dltl::core {
namespace {

/// The most telling first.
QStringList codesFor(const QString& name) {
    static const QRegularExpression between(
        R"([^\p{L}\p{N}]+|[^\x{0}-\x{FFFF}]|(?<=\p{Ll})(?=\p{Lu}))");
    static const QRegularExpression filler("^(a|an|and|of|the|to|for|in|on)$");
    static const QRegularExpression numbered(R"(^\p{L}?\d[\d\p{L}]{0,2}$)");
    QStringList words = name.left(200).split(between, Qt::SkipEmptyParts);
    if (words.size() > 2)
        words.removeIf([](const QString& it) { return filler.match(it).hasMatch(); });
    if (words.isEmpty())
        return {"?"};

    QStringList codes;
    if (numbered.match(words[0]).hasMatch())
        codes.append(words[0]);
    QString initials;
    for (const QString& word : words)
        initials += word.left(1).toUpper();
    codes.append(words.size() == 1 ? words[0].left(3) : initials.left(3));
    if (words.size() > 1)
        codes.append({initials.left(2) + initials.right(1), initials.left(1) + initials.right(2)});
    const QString stem =
        words.size() == 1 ? words[0].left(2) : initials.left(1) + initials.right(1);
    // An ending such as the 2 of `Check 2` or the number of a long code tells most.
    if (words.last().back().isDigit())
        codes.append(stem.left(1) + words.last().right(2));
    for (const QChar letter : words.last().mid(words.size() == 1 ? 2 : 1, 8))
        codes.insert(words.size() == 2 && codes.size() == 3 ? 1 : codes.size(),
                     stem + letter.toLower());
    return codes;
}

} // namespace

void profileActivities(const Column& column, LogProfile& profile) {
    constexpr std::size_t mostNamed = 2'000; // The rest are only numbered.
    std::vector<ActivityProfile>& all = profile.activities;
    for (const Value value : column.values)
        all.push_back({textOf(value)});
    for (const std::uint32_t code : column.codes)
        ++all[code].count;
    for (std::uint32_t code = 0; code < all.size(); ++code)
        if (all[code].count > 0)
            profile.commonestActivities.push_back(code);
    std::ranges::sort(profile.commonestActivities, [&](std::uint32_t a, std::uint32_t b) {
        return std::tie(all[b].count, all[a].name) < std::tie(all[a].count, all[b].name);
    });

    QSet<QString> taken;
    std::set<std::uint32_t> hues;
    std::size_t number = 0;
    for (const std::uint32_t place : profile.commonestActivities) {
        ActivityProfile& activity = all[place];
        const QStringList codes =
            taken.size() < qsizetype{mostNamed} ? codesFor(qt(activity.name)) : QStringList();
        const auto free = std::ranges::find_if(
            codes, [&](const QString& it) { return !taken.contains(it.toLower()); });
        const QString code = free != codes.end() ? *free : '#' + QString::number(++number);
        taken.insert(code.toLower());
        activity.code = code.toStdString();

        activity.hue = qChecksum(activity.name) % activityHues;
        while (hues.size() < activityHues && !hues.insert(activity.hue).second)
            activity.hue = (activity.hue + 7) % activityHues;
    }
}

} // namespace dltl::core

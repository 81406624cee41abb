#include "rules/settings.h"

#include "base/limits.h"
#include "base/number_text.h"
#include "base/qt_text.h"
#include "base/text.h"
#include "formula/lexer.h"
#include "formula/spelling.h"
#include "rules/holidays_file.h"
#include "rules/sentence/recognition.h"
#include "rules/sentence/words.h"
#include "table/dates/dates.h"

#include <QDir>
#include <QRegularExpression>

namespace dltl::core {
namespace {

enum class SettingName {
    TimeZone,
    AsOf,
    WorkingHours,
    HolidaysFile,
    Holidays,
    Closing,
    Activities
};

struct SettingLine {
    SettingName name;
    std::string value;
};

std::optional<SettingLine> settingIn(std::string_view line) {
    static const QRegularExpression setting(
        R"(\A(?:(time\s*zone)|(as\s+of)|((?:working|business|office)\s+(?:hours|days))|(holidays\s*:?\s+from(?!\s+\d{4}-\d\d-\d\d\s+to\s))|(holidays?)|)"
        R"(((?:a\s+case\s+is|cases\s+are)\s+closed\s+(?:after|by))|(activities|activity))(?:\s*[:=]\s*|\s+)(?:(?:is|are)\s+)?(.*?)\.?\z)",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    const QRegularExpressionMatch match =
        setting.match(qt(trimmed(line.substr(0, limits::sentenceBytes))));
    constexpr int valueGroup = 8;
    const std::string value = match.captured(valueGroup).toStdString();
    // `holidays & x` is a formula, and `Holidays: no ...` and `Activity check: F a` have names.
    const std::string_view name = splitName(line).name;
    static const QRegularExpression plainWords(R"(\A[\p{L} ]+: \s*[^\d\s])");
    const bool isLongerName = !name.empty() && plainWords.match(qt(value)).hasMatch();
    if (!match.hasMatch() || value.starts_with('?') ||
        findOperator(nextToken(value, 0).text) != nullptr ||
        (!name.empty() && looksLikeSentence(line)) || isLongerName)
        return std::nullopt;
    int group = 1;
    while (!match.hasCaptured(group))
        ++group;
    return SettingLine{static_cast<SettingName>(group - 1), value};
}

void addNames(std::string_view list, std::vector<std::string>& names) {
    const std::vector<Word> words = wordsOfSentence(list);
    const auto isJoiner = [](const Word& it) {
        return it.text == "," || equalsIgnoringCase(it.text, "or");
    };
    for (const Word& word : std::span(words).first(std::max<std::size_t>(words.size() - 1, 1))) {
        if (word.kind == Word::Kind::Quoted)
            names.push_back(word.text);
        else if (!isJoiner(word))
            throw Failure("the activities stand in double quotes, parted by commas or by 'or'");
    }
}

void setOnce(std::string& setting, std::string_view value, std::string_view name) {
    if (value.empty() || (!setting.empty() && setting != value))
        throw Failure(concat(name, value.empty() ? " needs a value" : " is set twice"));
    setting = value;
}

} // namespace

bool isSetting(std::string_view line) {
    return settingIn(line).has_value();
}

void readSetting(std::string_view line, const std::string& folder, RuleSettings& settings,
                 Job& job) {
    const auto [name, value] = settingIn(line).value();
    switch (name) {
    case SettingName::TimeZone:
        setOnce(settings.timeZone, unquoted(value), "the time zone");
        TimeZone::named(settings.timeZone);
        return;
    case SettingName::AsOf:
        setOnce(settings.asOf, unquoted(value), "the as-of time");
        if (!readDate(settings.asOf).certain && !parseFloat(settings.asOf))
            throw Failure(
                concat("the as-of time is written as 2024-03-31 or 2024-03-31 18:00, and ",
                       cited(value), " is not"));
        return;
    case SettingName::WorkingHours:
        settings.calendar.workingHours.push_back(value);
        return void(calendarOf({{value}}));
    case SettingName::HolidaysFile:
        try {
            std::ranges::move(
                readHolidays(QDir(qt(folder)).filePath(qt(unquoted(value))).toStdString(), job),
                std::back_inserter(settings.calendar.holidays));
        } catch (const Failure& failure) {
            throw Failure("the holidays cannot be read: " + failure.diagnostic().withPlace());
        }
        return;
    case SettingName::Holidays:
        settings.calendar.holidays.push_back(
            equalsIgnoringCase(value.substr(0, 5), "from ") ? value.substr(5) : value);
        return void(calendarOf({{}, {settings.calendar.holidays.back()}}));
    default:
        addNames(value, name == SettingName::Closing ? settings.closing : settings.activities);
    }
}

} // namespace dltl::core

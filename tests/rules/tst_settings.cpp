// Rules files, working hours and holidays, as people write them.
#include "base/text.h"
#include "rules/holidays_file.h"
#include "rules/rules_file.h"
#include "support/fixtures.h"

using namespace dltl::core;
using namespace dltl::test;

class SettingsTest : public QObject {
    Q_OBJECT

private slots:
    void workingHours();
    void hoursAloneKeepTheDays();
    void aFileOfHolidaysLosesNoDate();
    void eachLineIsReadAsWhatItIs();
};

namespace {

using Examples = std::vector<std::pair<std::string, std::string>>;

/// How many hours each day has, from Monday; or the message.
std::string hoursOf(const CalendarSettings& settings) {
    constexpr double monday = 4 * secondsPerDay;
    std::string hours;
    const Diagnostic fault = failureOf([&] {
        const WorkCalendar calendar = calendarOf(settings);
        for (int day = 0; day < 7; ++day) {
            int count = 0;
            for (int hour = 0; hour < 24; ++hour)
                count += calendar.isWorkingTime(monday + 3'600.0 * (24 * day + hour)) ? 1 : 0;
            hours += concat(count, ' ');
        }
    });
    return hours + fault.message;
}

RulesFile rulesIn(const std::string& text) {
    Job job;
    return readRulesFile(Folder().write("team.rules", text), job);
}

} // namespace

void SettingsTest::workingHours() {
    for (const auto& [lines, expected] :
         Examples{{"Mon-Fri 9am-5pm", "8 8 8 8 8 0 0"},
                  {"9am-5pm Mon-Thu, 9am-1pm Fri", "8 8 8 8 4 0 0"},
                  {"Sunday to Thursday|08:00 to 12:00 and 13:00 to 16:00", "7 7 7 7 0 0 7"},
                  {"Monday to Friday|Monday to Friday 08:00 to 15:00", "7 7 7 7 7 0 0"},
                  {"Friday 22:00 to 6:00", "0 0 0 0 2 6 0"},
                  {"Monday 9am to 5am", "15 5 0 0 0 0 0"},
                  {"Mon-Fri 9:00 to 5:00", "afternoon"},
                  {"Mon-Fri 09:00 to 05:00", "afternoon"},
                  {"9:00 to 12:00 and 1:00 to 5:00", "afternoon"},
                  {"Mon-Fri 9-5", "does not fit"},
                  {"Monday to Friday 08:00 to 17:00, Friday 08:00 to 12:00", "overlap"}}) {
        const std::vector<std::string_view> each = split(lines, '|');
        VERIFY_CONTAINS(hoursOf({{each.begin(), each.end()}}), expected);
    }
}

void SettingsTest::hoursAloneKeepTheDays() {
    CalendarSettings settings{{"Sunday to Thursday", "08:00 to 17:00"}};
    settings.overrideWith({{"08:00 to 12:00"}});
    VERIFY_CONTAINS(hoursOf(settings), "4 4 4 4 0 0 4");
    settings.overrideWith({{"Monday 08:00 to 10:00"}});
    VERIFY_CONTAINS(hoursOf(settings), "2 0 0 0 0 0 0");
}

void SettingsTest::aFileOfHolidaysLosesNoDate() {
    std::string everyDay = "Date,IsHoliday\n";
    for (int day = 1; day <= 31; ++day)
        everyDay += concat("2024-03-", day < 10 ? "0" : "", day, ",0\n");
    for (const auto& [text, expected] :
         Examples{{"2024-03-04\n2024-03-05\n", "2024-03-04,2024-03-05"},
                  {"2024 holidays\n2024-03-04\n", "2024-03-04"},
                  {"Name;Day\r\nA;04/03/2024\r\nB;25/12/2024\r\n", "2024-03-04,2024-12-25"},
                  {"Day\n04/03/2024\n", "not clear"},
                  {"Name,From,To\nA,2024-03-04,\nB,2024-03-05,2024-03-07\n", "one column of dates"},
                  {"Name,Day\nA,4 Mar\nB,2024-03-05\n", "'4 Mar' is no date"},
                  {everyDay, "lists every day"}}) {
        std::string dates;
        const Diagnostic fault = failureOf([&dates, content = text] {
            Job job;
            dates = join(readHolidays(Folder().write("days.csv", content), job), ",");
        });
        VERIFY_CONTAINS(dates + fault.message, expected);
    }
}

void SettingsTest::eachLineIsReadAsWhatItIs() {
    const RulesFile file = rulesIn(
        "Activity check: G a\nHoliday rule: Init[a]\r\nHolidays: no \"a\" has V > 1\n"
        "for each V: no \"a\" is preceded by \"a\"\nholidays From 2024-01-01 to 2024-01-02\n"
        "working hours Monday to Friday: 08:00 to 17:00\n_SET ?v Open, C# # only these\n");
    std::vector<std::string> rules;
    for (const Rule& rule : file.rules)
        rules.push_back(concat(ruleKindNames[static_cast<std::size_t>(rule.kind)], ' ', rule.name));
    COMPARE_TEXT(join(rules, "|"),
                 "formula Activity check|constraint Holiday rule|sentence Holidays|"
                 "sentence for each V, no \"a\" is preceded by \"a\"");
    QCOMPARE(file.settings.calendar.holidays.size(), 1U);
    QCOMPARE(file.settings.calendar.workingHours.size(), 1U);
    COMPARE_TEXT(file.macros.at(0).text, "Open, C#");
}

TEST_SUITE(SettingsTest)
#include "tst_settings.moc"

#include "editing/import_fields.h"

#include "base/qt_text.h"
#include "base/ranges.h"
#include "base/text.h"
#include "report/messages.h"

namespace dltl::core {
namespace {

constexpr ImportField allImportFields[] = {
    {"sheet", "Sheet", false, true},
    {"table", "Table"},
    {"object-type", "Case"},
    {"case", "Case"},
    {"activity", "Activity"},
    {"timestamp", "Time"},
    {"resource", "Person"},
    {"date-format", "Date format", true},
    {"classifier", "Classifier", true},
    {"lifecycle", "Lifecycle", true, true},
    {"time-zone", "Time zone", true},
    {secondCaseField, "Case, second part", false, true},
    {"separator", "Separator", true, true},
    {"decimal", "Decimal mark", false, true},
    {"encoding", "Encoding", true, true},
    {"as-of", "As of", true, true},
    {"time-of-day", "Time of day", false, true},
    {"start", "Start", false, true},
    {"lifecycle-column", "Lifecycle column", false, true},
    {"order-by", "Order by", false, true},
    {"order", "Order", false, true},
    {"type", "Column type", false, true},
    {"exact-names", "Exact names", false, true},
    {"drop-duplicates", "Drop duplicates", false, true},
    {"merge-overlap", "Merge overlapping files", false, true},
    {"skip-bad-rows", "Skip bad rows", false, true},
    {"case-table", "Case table", false, true},
    {"atom", "Names for formulas", false, true}};

struct FixedChoice {
    std::string_view option;
    std::string_view value;
    const char* label;
};

constexpr FixedChoice fixedChoices[] = {{"date-format", "dmy", "Day, month, year"},
                                        {"date-format", "mdy", "Month, day, year"},
                                        {"date-format", "ymd", "Year, month, day"},
                                        {"date-format", "unix", "Seconds since 1970"},
                                        {"date-format", "unix-ms", "Milliseconds since 1970"},
                                        {"date-format", "excel", "Excel's day numbers"},
                                        {"date-format", "julian", "Julian days"},
                                        {"date-format", "yy/MM/dd HH:mm", "yy/MM/dd HH:mm"},
                                        {"separator", "comma", "Comma"},
                                        {"separator", "semicolon", "Semicolon"},
                                        {"separator", "tab", "Tab"},
                                        {"order", "time", "By time"},
                                        {"order", "file", "As in the file"},
                                        {"decimal", "point", "Point, as in 1.5"},
                                        {"decimal", "comma", "Comma, as in 1,5"}};

std::string fieldLabel(std::string_view option) {
    const auto fields = importFields();
    const ImportField* field = findBy(fields, &ImportField::option, option);
    return std::string(field != nullptr ? field->label : option == "query" ? "Query" : option);
}

std::string fixedLabel(std::string_view option, std::string_view value) {
    for (const FixedChoice& choice : fixedChoices)
        if (choice.option == option && choice.value == value)
            return choice.label;
    return std::string(value);
}

} // namespace

std::span<const ImportField> importFields() {
    return allImportFields;
}

std::vector<FieldChoice> fixedChoicesFor(std::string_view option) {
    std::vector<FieldChoice> choices;
    for (const FixedChoice& choice : fixedChoices)
        if (choice.option == option)
            choices.push_back({choice.label, std::string(choice.value)});
    return choices;
}

std::string inWordsOfFields(Diagnostic diagnostic) {
    diagnostic.message = diagnostic.worded([](std::string_view option, std::string_view value) {
        return concat("“", value.empty() ? fieldLabel(option) : fixedLabel(option, value), "”");
    });
    return qt(asSentence(diagnostic)).replace("” “", ": ").toStdString();
}

} // namespace dltl::core

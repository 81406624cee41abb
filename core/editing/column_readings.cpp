#include "editing/column_readings.h"

#include "base/text.h"
#include "log/display.h"

namespace dltl::core {
namespace {

struct ReadingColumn {
    enum : std::uint8_t { Name, Role, Type, Filled };
};

struct RoleReading {
    Role role;
    const char* label;
    std::string_view option;
};

constexpr RoleReading roleReadings[] = {
    {Role::Case, "Case", "case"},           {Role::Activity, "Activity", "activity"},
    {Role::Time, "Time", "timestamp"},      {Role::Start, "Start", "start"},
    {Role::Resource, "Person", "resource"}, {Role::Lifecycle, "Lifecycle", "lifecycle-column"}};

/// Null if it has no role.
const char* roleLabelOf(const Column* attribute, const EventLog& log) {
    for (const RoleReading& reading : roleReadings)
        if (log.column(reading.role) == attribute)
            return reading.label;
    return nullptr;
}

TextCell readingCell(std::string_view text, const EventLog& log) {
    return log.origin().format == LogFormat::Table ? TextCell{concat(text, " ▾"), TextCell::Link}
                                                   : TextCell{std::string(text)};
}

} // namespace

CellTable tableOfReadings(const EventLog& log, const LogProfile& profile) {
    CellTable table{{{"Column"},
                     {"Role"},
                     {"Type"},
                     {"Filled", TextCell::Number, "The share of the events that have a value"},
                     {"Values"}},
                    profile.attributes.size()};
    table.cellAt = [&log, &profile](int row, int column) -> TextCell {
        const auto& [attribute, presentCount, range] = profile.attributes[row];
        const char* role = roleLabelOf(attribute, log);
        switch (column) {
        case ReadingColumn::Name:
            return {attribute->name, role != nullptr ? TextCell::Bold : TextCell::Plain};
        case ReadingColumn::Role:
            return readingCell(role != nullptr ? role : "–", log);
        case ReadingColumn::Type:
            return readingCell(typeText(*attribute), log);
        case ReadingColumn::Filled:
            return cellOfShare(presentCount, log.eventCount());
        default:
            return {range, TextCell::Muted};
        }
    };
    return table;
}

std::vector<ColumnReading> readingsFor(const Column& attribute, int column, const EventLog& log,
                                       const ImportOptions& options) {
    std::vector<ColumnReading> readings;
    if (log.origin().format != LogFormat::Table)
        return readings;
    if (column == ReadingColumn::Role)
        for (const auto& [role, label, option] : roleReadings)
            readings.push_back({label, log.column(role) == &attribute, option, {attribute.name}});
    if (column == ReadingColumn::Type)
        for (const char* type : {"text", "number", "date", "boolean"})
            readings.push_back({type, typeText(attribute) == type, "type",
                                typesWith(options.types, concat(attribute.name, '=', type))});
    return readings;
}

} // namespace dltl::core

#include "log/display.h"

#include "base/decimals.h"
#include "base/diagnostic.h"
#include "base/number_text.h"
#include "base/ranges.h"
#include "base/suggestions.h"
#include "base/text.h"
#include "log/pseudonyms.h"
#include "table/dates/dates.h"
#include "table/name_hints.h"
#include <QDateTime>
#include <QLocale>
#include <QTimeZone>
#include <cmath>

namespace dltl::core {

std::string dateText(Moment moment) {
    std::optional<std::string> text = formatDate(moment);
    if (!text)
        return numberText(moment.instant);
    text->at(text->find('T')) = ' ';
    return text->substr(0, text->find_first_of("+-", text->find(' ')));
}

std::string shortDateText(Moment moment) {
    const std::string text = dateText(moment);
    return text.ends_with(" 00:00:00") ? text.substr(0, text.find(' ')) : text;
}

std::string dayText(double clock) {
    const double day = Moment{clock}.date();
    const std::optional<std::string> text = formatDate(Moment{day});
    return text ? text->substr(0, text->find('T')) : numberText(day);
}

std::string timeText(const Column& time, double instant) {
    return time.holdsDates() ? shortDateText(time.momentNear(std::floor(instant)))
                             : numberText(instant);
}

std::string numberText(double number) {
    std::string text = formatFloat(number);
    text.resize(text.size() - (text.ends_with(".0") ? 2 : 0));
    return text;
}

std::string readableNumber(double number) {
    if (!(std::abs(number) < 1e15) || number == 0)
        return numberText(number + 0.0);
    const int decimals =
        std::abs(number) >= 1 ? 2 : 2 - static_cast<int>(std::floor(std::log10(std::abs(number))));
    return QLocale(QLocale::English)
        .toString(roundToDecimals(number, decimals), 'f', QLocale::FloatingPointShortest)
        .toStdString();
}

std::string readableValueAt(const Column& column, EventIndex event) {
    constexpr std::size_t longestExact = 9;
    const Value value = column.at(event);
    if (const std::optional<Moment> day =
            column.holdsOnlyDays ? column.momentAt(event) : std::nullopt)
        return dayText(day->clock());
    std::string exact = valueTextAt(column, event);
    if (!value.isNumber() || value.is(Value::Kind::Bool) || column.momentAt(event) ||
        column.pseudonyms)
        return exact;
    if (std::isfinite(value.real()) && NameHints(column.name).isAmount)
        return QLocale(QLocale::English)
            .toString(roundHalfAwayFromZero(value.real(), 2), 'f',
                      value.is(Value::Kind::Int) ? 0 : 2)
            .toStdString();
    // A whole number may be an id or a year.
    return value.real() == std::floor(value.real()) || exact.size() <= longestExact
               ? exact
               : readableNumber(value.real());
}

std::string readableDate(Moment moment, bool withTime) {
    return QLocale::c()
        .toString(QDateTime::fromSecsSinceEpoch(static_cast<qint64>(std::floor(moment.clock())),
                                                QTimeZone::utc()),
                  withTime ? u"d MMM yyyy HH:mm" : u"d MMM yyyy")
        .toStdString();
}

std::string readableDay(const Column& time, Moment moment) {
    return time.holdsDates() ? readableDate(moment, false) : readableNumber(moment.instant);
}

std::string percentText(std::size_t part, std::size_t whole) {
    if (whole == 0)
        return {};
    const double percent =
        roundToDecimals(100 * static_cast<double>(part) / static_cast<double>(whole), 1);
    if (percent == 100 && part < whole)
        return ">99.9%";
    return percent == 0 && part > 0 ? "<0.1%" : numberText(percent) + '%';
}

std::string shareText(std::size_t part, std::size_t whole) {
    return concat(grouped(part), " (", percentText(part, whole), ')');
}

std::string durationText(double seconds, int mostUnits) {
    constexpr auto units = std::to_array<std::pair<double, const char*>>(
        {{86'400, " d"}, {3'600, " h"}, {60, " min"}});
    std::vector<std::string> parts;
    double rest = std::abs(seconds);
    for (const auto& [length, name] : units) {
        if (rest >= length && std::isfinite(rest) && mostUnits > 0) {
            parts.push_back(numberText(std::floor(rest / length)) + name);
            rest = std::fmod(rest, length);
        }
        mostUnits -= parts.empty() ? 0 : 1;
    }
    if (parts.empty() || (mostUnits > 0 && rest > 0))
        parts.push_back(numberText(roundToDecimals(rest, 6)) + " s");
    return join(parts, " ");
}

std::string valueTextAt(const Column& column, EventIndex event) {
    const std::optional<Moment> date = column.holdsDates() ? column.momentAt(event) : std::nullopt;
    return date ? dateText(*date) : valueText(column, column.at(event));
}

std::string valueText(const Column& column, Value value) {
    if (column.holdsDates() && value.isNumber()) {
        const std::optional<Moment> own = value.moment();
        return dateText(own ? *own : column.momentNear(value.real()));
    }
    std::string text = value.is(Value::Kind::Float) ? numberText(value.real()) : textOf(value);
    return column.pseudonyms ? column.pseudonyms->of(text) : std::move(text);
}

std::string_view typeText(const Column& column) {
    constexpr auto words = std::to_array<std::string_view>(
        {"number", "integer", "date", "atom", "text", "yes/no", "set", "dictionary", "mixed"});
    return column.holdsDates() ? "date" : words[static_cast<std::size_t>(column.type)];
}

bool repeatsAnAttribute(const Column& column, const EventLog& log) {
    return column.type == ColumnType::Atom && log.origin().format != LogFormat::Mod &&
           log.attributeNamed(column.name) != nullptr;
}

const Column& columnCalled(const std::string& name, std::string_view purpose, const EventLog& log) {
    const Column* column = log.attributeNamed(name);
    column = column != nullptr ? column : findBy(log.columns(), &Column::name, name);
    if (column == nullptr)
        throw Failure(
            concat(purpose, " the column ", cited(name), ", which the log lacks",
                   didYouMean(nearNames(name, transformed(log.columns(), &Column::name)))));
    return *column;
}

const Column* activityColumn(const EventLog& log) {
    return findBy(log.columns(), &Column::type, ColumnType::Atom);
}

std::vector<std::string> activitiesOf(const EventLog& log) {
    std::vector<std::string> names;
    for (AtomId atom = 0; atom < log.atoms().size(); ++atom)
        if (std::ranges::count(log.sourcesOf(atom), activityColumn(log), &AtomSource::column) > 0)
            names.push_back(log.atoms()[atom]);
    return names;
}

std::string_view eventName(const EventLog& log, EventIndex event) {
    const Column* column = activityColumn(log);
    const Value name = column == nullptr ? Value() : column->at(event);
    return name.is(Value::Kind::Str) ? name.text() : std::string_view();
}

} // namespace dltl::core

#include "log/plain_values.h"

#include "base/diagnostic.h"
#include "base/number_text.h"
#include "base/text.h"
#include "calendar/seen_offsets.h"
#include "calendar/time_zone.h"
#include "log/event_log.h"
#include "table/dates/dates.h"
#include "table/types/amounts.h"

#include <charconv>

namespace dltl::core {
namespace {

Value integerIfWhole(double number) {
    return std::abs(number) < 0x1p53 && number == std::trunc(number)
               ? Value::ofInt(static_cast<std::int64_t>(number))
               : Value::ofFloat(number);
}

std::string_view withoutSign(std::string_view text) {
    return text.substr(text.starts_with('-') || text.starts_with('+') ? 1 : 0);
}

/// One text cell, before the column has shown what it holds.
struct CellReading {
    PlainValues::Kind kind = PlainValues::Kind::Text;
    Value value; ///< None if it is of the kind but has no sure value, as `$5` and `01/02/2024`.
    Value withComma;
    bool isCode = false;
};

CellReading readCell(std::string_view text) {
    using enum PlainValues::Kind;
    if (const std::optional<bool> truth = truthIn(text))
        return {Truths, Value::ofBool(*truth)};
    if (std::ranges::none_of(text.substr(0, 12), isAsciiDigit))
        return {};
    const std::optional<Value> plain = numberIn(text);
    if (plain && text.find('.') == std::string_view::npos)
        return {Numbers, *plain, *plain, !quantityIn(text)};
    if (const NumberReadings number = readNumber(text); number.withPoint || number.withComma) {
        const auto valueOf = [](std::optional<double> it) {
            return it ? integerIfWhole(*it) : Value();
        };
        return {Numbers, valueOf(number.withPoint), valueOf(number.withComma), number.isCode};
    }
    if (const std::optional<Value> seconds = durationIn(text))
        return {Numbers, *seconds, *seconds, true};
    if (readAmount(text))
        return {Numbers};
    const DateReadings date = readDate(text);
    if (date.certain)
        return {Dates, Value::ofDate(*date.moment(date.certain))};
    if (!date.dayFirst && !date.monthFirst)
        return {};
    const double instant = date.dayFirst.value_or(date.monthFirst.value_or(0));
    return {Dates, date.hasShortYear || instant != date.monthFirst.value_or(instant)
                       ? Value()
                       : Value::ofDate(*date.moment(instant))};
}

/// What the readings of a column's texts have in common.
struct Census {
    std::array<std::size_t, 4> ofKind{};
    std::array<bool, 2> hasTruth{};
    bool needsPoint = false;
    bool needsComma = false;

    void add(const CellReading& cell) {
        ++ofKind[static_cast<std::size_t>(cell.kind)];
        if (cell.kind == PlainValues::Kind::Truths)
            hasTruth[cell.value.isTruthy() ? 1 : 0] = true;
        if (cell.kind == PlainValues::Kind::Numbers &&
            cell.value.isNumber() != cell.withComma.isNumber())
            (cell.value.isNumber() ? needsPoint : needsComma) = true;
    }

    /// Words among a tenth as many numbers are taken for stray cells, since an unknown is less harm
    /// than an alphabetical order of amounts.
    PlainValues::Kind kind() const {
        using enum PlainValues::Kind;
        const auto [texts, numbers, truths, dates] = ofKind;
        const std::size_t all = texts + numbers + truths + dates;
        if (truths > 0 && truths >= numbers &&
            (2 * truths >= all || (hasTruth[0] && hasTruth[1] && 10 * truths >= all)))
            return Truths;
        if (dates > numbers && 10 * dates >= all)
            return Dates;
        return numbers > 0 && 10 * numbers >= all ? Numbers : Text;
    }

    /// None for `1,234`, unless other cells show what the comma is.
    Value numberOf(const CellReading& cell, std::string_view text) const {
        if (needsPoint != needsComma)
            return needsComma ? cell.withComma : cell.value;
        const bool differ = cell.value.isNumber() && cell.withComma.isNumber() &&
                            cell.value.real() != cell.withComma.real();
        if (differ && (needsComma || text.find(',') != std::string_view::npos))
            return {};
        return cell.value.isNumber() ? cell.value : cell.withComma;
    }
};

} // namespace

std::optional<Value> numberIn(std::string_view text) {
    text = trimmed(text);
    const std::string_view digits = withoutSign(text);
    if (digits.empty() || (!isAsciiDigit(digits[0]) && digits[0] != '.'))
        return std::nullopt;
    std::int64_t whole = 0;
    if (const auto [end, fault] =
            std::from_chars(digits.data(), digits.data() + digits.size(), whole);
        fault == std::errc() && end == digits.data() + digits.size())
        return Value::ofInt(text[0] == '-' ? -whole : whole);
    const std::optional<double> number =
        text.find('_') == std::string_view::npos ? parseFloat(text) : std::nullopt;
    return number && std::isfinite(*number) ? std::optional(integerIfWhole(*number)) : std::nullopt;
}

std::optional<Value> quantityIn(std::string_view text) {
    constexpr std::size_t mostDigits = 15;
    text = trimmed(text);
    const std::string_view digits = withoutSign(text);
    const std::size_t leading = leadingDigits(digits);
    const bool hasPoint = digits.substr(leading).starts_with('.');
    // `12E3` and `+4930123` are an id and a phone number.
    const bool isCode = (leading > 1 && digits[0] == '0') || leading > mostDigits ||
                        (!hasPoint && (leading < digits.size() || text.starts_with('+')));
    return isCode ? std::nullopt : numberIn(text);
}

std::optional<Value> durationIn(std::string_view text) {
    text = trimmed(text);
    const std::vector<std::string_view> parts = split(withoutSign(text), ':');
    if (parts.size() < 2 || parts.size() > 3)
        return std::nullopt;
    double seconds = 0;
    double unit = 3'600;
    for (std::size_t i = 0; i < parts.size(); ++i, unit /= 60) {
        const std::size_t digits = leadingDigits(parts[i]);
        const std::optional<double> count = digits > 0 ? parseFloat(parts[i]) : std::nullopt;
        if (!count || (i < 2 && digits < parts[i].size()) ||
            (i > 0 && (digits != 2 || *count >= 60)))
            return std::nullopt;
        seconds += *count * unit;
    }
    return integerIfWhole(text.starts_with('-') ? -seconds : seconds);
}

std::optional<bool> truthIn(std::string_view text) {
    text = trimmed(text);
    if (text.size() > std::string_view("false").size())
        return std::nullopt;
    if (equalsIgnoringCase(text, "yes") || equalsIgnoringCase(text, "y"))
        return true;
    return equalsIgnoringCase(text, "no") || equalsIgnoringCase(text, "n") ? std::optional(false)
                                                                           : parseBool(text);
}

PlainValues::PlainValues(const Column& column, const Column* time) {
    if (column.isCoded())
        readTexts(column, time);
    if (column.type == ColumnType::Number)
        decimals.include(column.numbers);
    for (const Value value : asOperand.empty() ? column.values : asOperand)
        if (value.is(Value::Kind::Float))
            decimals.include(value.real());
}

void PlainValues::readTexts(const Column& column, const Column* time) {
    Census census;
    std::vector<std::pair<std::size_t, CellReading>> read;
    for (std::size_t code = 0; code < column.values.size(); ++code) {
        const Value value = column.values[code];
        hasCollections = hasCollections || value.hasItems();
        if (value.isNumber()) {
            ++scalars;
            census.add({value.is(Value::Kind::Bool) ? Kind::Truths : Kind::Numbers, value, value});
        } else if (value.is(Value::Kind::Str)) {
            ++words;
            const CellReading cell = readCell(trimmed(value.text()));
            census.add(cell);
            if (cell.kind != Kind::Text)
                read.emplace_back(code, cell);
        }
    }
    kind = census.kind();
    hasDecimalComma = census.needsComma;
    if (read.empty() && (kind == Kind::Text || words == 0))
        return;

    fault_ = concat("ValueError: this ", cited(column.name), " cannot be read as ",
                    kind == Kind::Truths  ? "true or false"
                    : kind == Kind::Dates ? "a date"
                                          : "a number");
    const Value fault = Value::ofError(fault_);
    asOperand = besideScalar = besideText = column.values;
    if (kind != Kind::Text)
        std::ranges::replace_if(
            asOperand, [](Value value) { return value.is(Value::Kind::Str); }, fault);
    std::vector<Moment> times;
    for (EventIndex event = 0;
         kind == Kind::Dates && time != nullptr && event < column.codes.size(); ++event)
        times.push_back(time->momentAt(event).value_or(Moment()));
    const SeenOffsets seen(std::move(times));
    for (auto& [code, cell] : read) {
        if (const std::optional<Moment> date = cell.value.moment())
            cell.value = Value::ofDate(column.zone ? column.zone->place(*date) : seen.place(*date));
        if (cell.kind != Kind::Numbers && cell.kind != kind)
            continue;
        const std::string_view text = column.values[code].text();
        const Value value = cell.kind == Kind::Numbers ? census.numberOf(cell, text) : cell.value;
        asOperand[code] = besideScalar[code] = value.isNumber() ? value : fault;
        besideText[code] = quantityIn(text).value_or(besideText[code]);
        isUniform = isUniform && value.isNumber() && !cell.isCode;
        --words;
        ++scalars;
    }
}

const PlainValues& EventLog::plainValuesOf(const Column& attribute) const {
    const std::lock_guard lock(mutex_);
    std::shared_ptr<const PlainValues>& known = plainValues_[&attribute];
    if (!known)
        known = std::make_shared<const PlainValues>(attribute, column(Role::Time));
    return *known;
}

} // namespace dltl::core

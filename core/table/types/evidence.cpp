#include "table/types/evidence.h"

#include "base/csv_cell.h"
#include "base/number_text.h"
#include "base/text.h"
#include "table/dates/dates.h"
#include "table/types/number_readings.h"

#include <utility>

namespace dltl::core {
namespace {

using Properties = std::uint32_t;

constexpr Properties when(bool condition, Evidence::Property property) {
    return condition ? Properties{1} << property : 0;
}

Properties asNumber(std::string_view cell, const NumberReadings& number) {
    const bool differ =
        number.withPoint && number.withComma && number.withPoint != number.withComma;
    const bool hasPoint = cell.find('.') != std::string_view::npos;
    return when(true, Evidence::Number) | when(true, Evidence::NotDate) |
           when(number.isCode, Evidence::Code) |
           when(number.isCode && isZeroDate(cell), Evidence::ZeroDate) |
           when(!std::all_of(cell.begin() + 1, cell.end(), isAsciiDigit) || cell[0] == '.' ||
                    cell[0] == ',',
                Evidence::Fraction) |
           when(!number.withComma, Evidence::PointOnly) |
           when(!number.withPoint, Evidence::CommaOnly) |
           when(differ && hasPoint, Evidence::EitherPoint) |
           when(differ && !hasPoint, Evidence::EitherComma);
}

Properties asDate(const DateReadings& date) {
    return when(true, Evidence::NotNumber) |
           when(true, date.certain ? Evidence::CertainDate : Evidence::OrderedDate) |
           when(date.dayFirst && !date.monthFirst, Evidence::DayFirstOnly) |
           when(date.monthFirst && !date.dayFirst, Evidence::MonthFirstOnly) |
           when(date.dayFirst && date.monthFirst && date.dayFirst != date.monthFirst,
                Evidence::EitherOrder) |
           when(date.hasShortYear, Evidence::ShortYear) | when(!date.hasTime, Evidence::BareDay) |
           when(!date.zoneChoices.empty(), Evidence::UnclearZone);
}

struct CellFindings {
    Properties properties = 0;
    UsualReading reading = UsualReading::None;
    double number = 0;
    Offset offset = noOffset;
    Evidence::Seen seen;
};

/// For a date whose month is a number and whose year may be last.
CellFindings asOrderedDate(std::string_view cell, const DateReadings& date) {
    const bool isDotted = cell.substr(0, 3).find('.') != std::string_view::npos;
    const bool mayEndInYear = date.dayFirst || date.monthFirst;
    CellFindings found{
        when(true, Evidence::Filled) | asDate(date) | when(isDotted, Evidence::Dotted) |
        when(!isDotted && date.dayFirst && !date.monthFirst, Evidence::UndottedDayFirst) |
        when(!isDotted && date.dayFirst && date.monthFirst && date.dayFirst != date.monthFirst,
             Evidence::UndottedEither) |
        when(date.yearFirst && mayEndInYear, Evidence::MayStartWithYear) |
        when(!mayEndInYear, Evidence::OnlyYearFirst) |
        when(date.hasShortYear && !date.yearFirst, Evidence::NotYearFirst)};
    if (date.yearFirst && mayEndInYear) {
        const auto bitOfPair = [&](std::size_t at) {
            return std::uint32_t{1} << ((10 * (cell[at] - '0') + cell[at + 1] - '0') & 31);
        };
        found.seen.firstParts = bitOfPair(0);
        found.seen.lastParts = bitOfPair(cell.find(cell[2], 3) + 1);
    }
    return found;
}

CellFindings asAmount(std::string_view cell, const Amount& amount) {
    return {.properties = when(true, Evidence::Filled) | asNumber(cell, amount.number) |
                          when(true, Evidence::Fraction) |
                          when(amount.unit != 0, Evidence::WithUnit),
            .seen = {amount.unit}};
}

CellFindings examineId(std::string_view cell) {
    return {when(cell.find("E+") != std::string_view::npos && parseFloat(cell), Evidence::Rounded)};
}

CellFindings examineCell(std::string_view cell) {
    if (isMissingMarker(cell))
        return {when(true, Evidence::Marker)};
    const Properties filled = when(true, Evidence::Filled);
    if (const NumberReadings number = readNumber(cell); number.withPoint || number.withComma)
        return {filled | asNumber(cell, number),
                number.withPoint ? UsualReading::NumberWithPoint : UsualReading::None,
                number.withPoint.value_or(0)};
    if (const DateReadings date = readDateInAnyZone(cell); date.certain)
        return {filled | asDate(date),
                date.zoneChoices.empty() ? UsualReading::CertainDate : UsualReading::None,
                *date.certain, date.offset};
    else if (date.isDate())
        return asOrderedDate(cell, date);
    if (const std::optional<Amount> amount = readAmount(cell))
        return asAmount(cell, *amount);
    return {filled | when(true, Evidence::NotNumber) | when(true, Evidence::NotDate) |
            when(parseBool(cell).has_value(), Evidence::Boolean) |
            when(isZeroDate(cell), Evidence::ZeroDate)};
}

/// Once a cell has proved to be plain text, similar ones are not parsed as numbers and dates: words
/// alone, or the same words before another number, as in `Vendor 17`.
class CellExaminer {
public:
    explicit CellExaminer(bool holdsNames) : holdsNames_(holdsNames) {}

    CellFindings examine(std::string_view cell) {
        CellFindings found = holdsNames_ ? examineId(cell) : examineTrimmed(trimmed(cell));
        found.properties |=
            when(cell[0] == '\'' && withoutSpreadsheetGuard(cell) != cell, Evidence::Guarded);
        return found;
    }

private:
    CellFindings examineTrimmed(std::string_view cell) {
        const std::string_view words = {
            cell.begin(), std::ranges::find_if(cell, [](char c) { return isAsciiDigit(c); })};
        const std::string_view rest = cell.substr(words.size());
        const bool startsWithLetter =
            !cell.empty() && (cell[0] | 0x20) >= 'a' && (cell[0] | 0x20) <= 'z';
        if (!startsWithLetter || leadingDigits(rest) < rest.size() || cell.ends_with('-') ||
            cell.size() <= std::string_view("false").size())
            return examineCell(cell);
        if (plainTextFindings_ && (rest.empty() || words == wordsBeforeNumber_))
            return *plainTextFindings_;
        const CellFindings found = examineCell(cell);
        if (found.properties == (when(true, Evidence::Filled) | when(true, Evidence::NotNumber) |
                                 when(true, Evidence::NotDate))) {
            plainTextFindings_ = found;
            wordsBeforeNumber_ = rest.empty() ? wordsBeforeNumber_ : words;
        }
        return found;
    }

    bool holdsNames_;
    std::optional<CellFindings> plainTextFindings_;
    std::string_view wordsBeforeNumber_;
};

/// `first` gives the line and the text of the first of these cells.
void addCells(Evidence& evidence, Properties properties, std::size_t count, const auto& first) {
    for (; properties != 0; properties &= properties - 1) {
        CellCount& tally = evidence.tallies[std::countr_zero(properties)];
        if (!tally)
            std::tie(tally.line, tally.text) = first();
        tally.count += count;
    }
}

void keepReading(CellPart& cells, StringPool::Code code, const CellFindings& found) {
    if (code == 1 && found.reading != UsualReading::None) {
        cells.reading = found.reading;
        cells.numbers.resize(cells.texts.size());
    }
    if (found.reading != cells.reading)
        cells.reading = UsualReading::None;
    if (cells.reading != UsualReading::None)
        cells.numbers[code] = found.number;
    if (cells.reading == UsualReading::CertainDate)
        cells.offsets.set(code, found.offset, cells.texts.size());
}

} // namespace

Diagnostic CellCount::example() const {
    return compose(lineIn(line, source), cellText(", " + cited(text)));
}

bool isMissingMarker(std::string_view cell) {
    if (cell.size() > 4 || (!cell.empty() && isAsciiDigit(cell[0])))
        return false;
    for (const std::string_view marker :
         {"", "NA", "N/A", "#N/A", "NaN", "NaT", "null", "None", "-", "?", "\\N"})
        if (equalsIgnoringCase(cell, marker))
            return true;
    return false;
}

Evidence Evidence::of(const RawTablePart& part, CellPart& cells, bool holdsNames) {
    std::vector<std::uint32_t> uses(cells.texts.size());
    if (uses.size() <= 4) // Increments of so few counters would wait for one another.
        for (StringPool::Code code = 1; code < uses.size(); ++code)
            uses[code] = static_cast<std::uint32_t>(std::ranges::count(cells.codes, code));
    else
        for (const StringPool::Code code : cells.codes)
            ++uses[code];
    // Neighbouring texts are nearly always alike, so a run of them is counted at once.
    Evidence evidence;
    Properties ofRun = 0;
    std::size_t runLength = 0;
    const auto countRun = [&](StringPool::Code first) {
        addCells(evidence, ofRun, runLength, [&] {
            return std::pair(
                part.lineOf(cells, std::ranges::find(cells.codes, first) - cells.codes.begin()),
                cells.texts[first]);
        });
    };
    StringPool::Code runStart = 1;
    CellExaminer examiner(holdsNames);
    for (StringPool::Code code = 1; code < uses.size(); ++code) {
        const CellFindings found = examiner.examine(cells.texts[code]);
        keepReading(cells, code, found);
        evidence.seen |= found.seen;
        if (found.properties != ofRun) {
            countRun(std::exchange(runStart, code));
            ofRun = found.properties;
            runLength = 0;
        }
        runLength += uses[code];
    }
    countRun(runStart);
    return evidence;
}

Evidence SharedEvidence::of(const RawTablePart& part, std::span<const StringPool::Code> codes,
                            const StringPool& texts, bool holdsNames) {
    Evidence evidence;
    CellExaminer examiner(holdsNames);
    while (properties_.size() < texts.size()) {
        const CellFindings found = examiner.examine(texts[properties_.size()]);
        evidence.seen |= found.seen;
        properties_.push_back(found.properties);
        anyProperties_ |= found.properties;
    }
    for (std::size_t row = 0, end = 0; row < codes.size() && anyProperties_ != 0; row = end) {
        const Properties ofRun = properties_[codes[row]];
        while (end < codes.size() && properties_[codes[end]] == ofRun)
            ++end;
        addCells(evidence, ofRun, end - row, [&] {
            return std::pair(part.linesBefore + part.rowLines[row], texts[codes[row]]);
        });
    }
    return evidence;
}

void Evidence::append(const Evidence& later, std::size_t linesBefore, const std::string& source) {
    seen |= later.seen;
    for (std::size_t i = 0; i < tallies.size(); ++i) {
        if (!tallies[i] && later.tallies[i])
            tallies[i] = {0, linesBefore + later.tallies[i].line, later.tallies[i].text, source};
        tallies[i].count += later.tallies[i].count;
    }
}

} // namespace dltl::core

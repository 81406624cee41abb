#include "table/arrow/arrow_column.h"

#include "base/diagnostic.h"
#include "base/number_text.h"
#include "base/text.h"
#include "table/raw_table.h"

#include <array>
#include <charconv>
#include <cstring>
#include <utility>

namespace dltl::core {
namespace {

template <typename T>
T arrowValue(const ArrowArray& array, std::int64_t at, std::size_t buffer = 1) {
    T value;
    std::memcpy(&value, static_cast<const char*>(array.buffers[buffer]) + at * sizeof(T),
                sizeof(T));
    return value;
}

bool arrowBit(const ArrowArray& array, std::int64_t at, std::size_t buffer) {
    return (arrowValue<std::uint8_t>(array, at / 8, buffer) >> at % 8 & 1) != 0;
}

std::string_view arrowBytes(const ArrowArray& array, std::size_t buffer, std::int64_t begin,
                            std::int64_t size) {
    return {static_cast<const char*>(array.buffers[buffer]) + begin,
            static_cast<std::size_t>(size)};
}

template <typename Place>
std::string_view arrowText(const ArrowArray& array, std::int64_t at) {
    const auto begin = arrowValue<Place>(array, at);
    return arrowBytes(array, 2, begin, arrowValue<Place>(array, at + 1) - begin);
}

constexpr std::int32_t mostInline = 12;

std::string_view arrowTextView(const ArrowArray& array, std::int64_t at) {
    const auto part = [&](int place) { return arrowValue<std::int32_t>(array, 4 * at + place); };
    // Short and long texts alternate in no order that the processor could guess.
    const std::int64_t isLong = part(0) > mostInline ? 1 : 0;
    return arrowBytes(array, static_cast<std::size_t>(1 + isLong * (1 + std::int64_t{part(2)})),
                      isLong * part(3) + (1 - isLong) * (16 * at + 4), part(0));
}

std::int64_t roomInViews(const ArrowArray& array, std::int64_t at) {
    return 16 * (array.offset + array.length - at) - 4;
}

/// Of an array with long texts, whose last buffer has the sizes of those that hold them.
std::int64_t roomOfTextView(const ArrowArray& array, std::int64_t at) {
    const auto part = [&](int place) { return arrowValue<std::int32_t>(array, 4 * at + place); };
    const std::int64_t isLong = part(0) > mostInline ? 1 : 0;
    const auto size = arrowValue<std::int64_t>(array, isLong * part(2), array.bufferCount - 1);
    return isLong * (size - part(3)) + (1 - isLong) * roomInViews(array, at);
}

std::int64_t stepsPerSecond(char unit) {
    return unit == 's' ? 1 : unit == 'm' ? 1'000 : unit == 'u' ? 1'000'000 : 1'000'000'000;
}

int integerIn(std::string_view text) {
    return static_cast<int>(parseFloat(text).value_or(0));
}

/// Two's complement, of any width, with its point.
std::string decimalText(std::string bytes, int scale) {
    const bool isNegative = static_cast<signed char>(bytes.back()) < 0;
    unsigned carry = 1;
    for (char& byte : bytes) {
        if (isNegative) {
            carry += static_cast<unsigned char>(~byte);
            byte = static_cast<char>(carry);
            carry >>= 8;
        }
    }
    std::string digits(static_cast<std::size_t>(std::max(-scale, 0)), '0');
    while (std::ssize(digits) <= scale || bytes.find_first_not_of('\0') != std::string::npos ||
           digits.empty()) {
        unsigned rest = 0;
        for (std::size_t i = bytes.size(); i-- > 0; rest %= 10)
            bytes[i] =
                static_cast<char>((rest = rest << 8 | static_cast<unsigned char>(bytes[i])) / 10);
        digits.insert(digits.begin(), static_cast<char>('0' + rest));
    }
    if (scale > 0)
        digits.insert(digits.size() - static_cast<std::size_t>(scale), ".");
    return isNegative ? '-' + digits : digits;
}

} // namespace

ArrowColumn::ArrowColumn(const ArrowSchema& schema) {
    if (schema.dictionary == nullptr) {
        readFormat(schema.format);
    } else if (schema.dictionary->dictionary == nullptr) {
        readFormat(schema.dictionary->format);
        indices_ = std::make_shared<const ArrowColumn>(ArrowSchema{.format = schema.format});
    }
}

void ArrowColumn::readFormat(std::string_view format) {
    const auto become = [this](Kind kind, std::size_t width) {
        std::tie(kind_, width_) = std::pair(kind, width);
    };
    if (const std::size_t place = std::string_view("cCsSiIlL").find(format);
        format.size() == 1 && place < 8) {
        become(place % 2 == 0 ? Kind::Signed : Kind::Unsigned, std::size_t{1} << place / 2);
    } else if (format == "f" || format == "g") {
        become(Kind::Float, format == "f" ? 4 : 8);
    } else if (format == "u" || format == "U") {
        become(Kind::Text, format == "u" ? 4 : 8);
    } else if (format == "vu" || format == "n" || format == "b") {
        become(format == "vu" ? Kind::TextView : format == "n" ? Kind::Null : Kind::Truth, 0);
    } else if (format.starts_with("w:")) {
        become(Kind::Bytes, static_cast<std::size_t>(integerIn(format.substr(2))));
    } else if (const std::vector<std::string_view> parts = split(format, ',');
               format.starts_with("d:") && parts.size() > 1) {
        become(Kind::Decimal,
               parts.size() > 2 ? static_cast<std::size_t>(integerIn(parts[2])) / 8 : 16);
        scale_ = integerIn(parts[1]);
    } else if (format == "tdD" || format == "tdm") {
        become(Kind::Day, format == "tdD" ? 4 : 8);
        perUnit_ = format == "tdD" ? 1 : 1'000;
    } else if (format.size() >= 3 &&
               (format.starts_with("tt") || format.starts_with("tD") || format.starts_with("ts"))) {
        perUnit_ = stepsPerSecond(format[2]);
        become(format[1] == 't'   ? Kind::Clock
               : format[1] == 'D' ? Kind::Duration
                                  : Kind::Instant,
               format[1] == 't' && perUnit_ <= 1'000 ? 4 : 8);
        if (const std::string zone(format.substr(std::min<std::size_t>(format.size(), 4)));
            !zone.empty())
            zone_ = TimeZone::named(zoneName_ = zone[0] == '+' || zone[0] == '-' ? "UTC" + zone
                                                : zone == "utc"                  ? "UTC"
                                                                                 : zone);
    }
}

bool ArrowColumn::isNull(const ArrowArray& array, std::int64_t at) const {
    // Polars gives a column of nulls one buffer, and others give it none.
    return kind_ == Kind::Null ||
           (array.nullCount != 0 && array.buffers[0] != nullptr && !arrowBit(array, at, 0));
}

std::int64_t ArrowColumn::integerAt(const ArrowArray& array, std::int64_t at) const {
    const bool hasSign = kind_ != Kind::Unsigned;
    switch (width_) {
    case 1:
        return hasSign ? std::int64_t{arrowValue<std::int8_t>(array, at)}
                       : arrowValue<std::uint8_t>(array, at);
    case 2:
        return hasSign ? std::int64_t{arrowValue<std::int16_t>(array, at)}
                       : arrowValue<std::uint16_t>(array, at);
    case 4:
        return hasSign ? std::int64_t{arrowValue<std::int32_t>(array, at)}
                       : arrowValue<std::uint32_t>(array, at);
    default:
        return arrowValue<std::int64_t>(array, at);
    }
}

double ArrowColumn::numberAt(const ArrowArray& array, std::int64_t at) const {
    constexpr int mostExactDecimals = 15;
    if (kind_ == Kind::Float && width_ == 8)
        return arrowValue<double>(array, at);
    if (kind_ == Kind::Unsigned)
        return static_cast<double>(static_cast<std::uint64_t>(integerAt(array, at)));
    if (kind_ != Kind::Float && kind_ != Kind::Decimal)
        return static_cast<double>(integerAt(array, at)) / static_cast<double>(perUnit_);
    if (kind_ == Kind::Decimal && width_ == 16 && scale_ >= 0 && scale_ <= mostExactDecimals)
        if (const auto low = arrowValue<std::int64_t>(array, 2 * at);
            arrowValue<std::int64_t>(array, 2 * at + 1) == (low < 0 ? -1 : 0) &&
            std::abs(static_cast<double>(low)) < 1e15)
            return static_cast<double>(low) / std::pow(10.0, scale_);
    std::string scratch; // By its digits, so that a float's 0.1 is 0.1.
    return parseFloat(textAt(array, at, scratch)).value_or(NAN);
}

double ArrowColumn::instantAt(const ArrowArray& array, std::int64_t at) const {
    constexpr std::int64_t finest = 1'000'000;
    const std::int64_t steps = integerAt(array, at);
    // Cut to the microsecond and divided once, as a date in a file is.
    const std::int64_t whole = perUnit_ > finest ? steps / 1'000 : steps;
    return kind_ == Kind::Day && width_ == 4
               ? static_cast<double>(steps * secondsPerDay)
               : static_cast<double>(whole) / static_cast<double>(std::min(perUnit_, finest));
}

std::string_view ArrowColumn::textAt(const ArrowArray& array, std::int64_t at,
                                     std::string& scratch) const {
    const auto shortest = [&](auto number) -> std::string_view {
        scratch.resize(400);
        scratch.resize(std::to_chars(scratch.data(), scratch.data() + scratch.size(), number).ptr -
                       scratch.data());
        return scratch == "nan" || scratch == "-nan" ? std::string_view() : scratch;
    };
    const auto width = static_cast<std::int64_t>(width_);
    switch (kind_) {
    case Kind::Text:
        return width_ == 4 ? arrowText<std::int32_t>(array, at)
                           : arrowText<std::int64_t>(array, at);
    case Kind::TextView:
        return arrowTextView(array, at);
    case Kind::Truth:
        return arrowBit(array, at, 1) ? "true" : "false";
    case Kind::Bytes:
        scratch.clear();
        for (const char byte : arrowBytes(array, 1, width * at, width))
            scratch += hexText(static_cast<unsigned char>(byte), 2);
        return scratch;
    case Kind::Clock:
        return scratch = dateCellText({numberAt(array, at)}, true).substr(11);
    case Kind::Signed:
        return scratch = std::to_string(integerAt(array, at));
    case Kind::Unsigned:
        return scratch = std::to_string(static_cast<std::uint64_t>(integerAt(array, at)));
    case Kind::Decimal:
        return scratch = decimalText(std::string(arrowBytes(array, 1, width * at, width)), scale_);
    case Kind::Day:
    case Kind::Instant: {
        const double instant = instantAt(array, at);
        return scratch = dateCellText(zone_ ? zone_->at(instant) : Moment{instant},
                                      kind_ == Kind::Instant);
    }
    default:
        return kind_ == Kind::Float && width_ == 4 ? shortest(arrowValue<float>(array, at))
                                                   : scratch = numberCellText(numberAt(array, at));
    }
}

bool ArrowColumn::pack(const ArrowArray& array, std::int64_t first, std::int64_t end,
                       PackedCells& cells) const {
    if (kind_ < Kind::Signed || indices_)
        return false;
    std::vector<double> values(static_cast<std::size_t>(end - first));
    const auto fill = [&](const auto& valueAt) {
        for (std::int64_t at = array.offset + first; double& value : values) {
            value = isNull(array, at) ? NAN : valueAt(at);
            ++at;
        }
    };
    if (!holdsNumbers()) {
        fill([&](std::int64_t at) { return instantAt(array, at); });
        return cells.setDates(std::move(values), kind_ == Kind::Instant, zone_.get());
    }
    if (kind_ == Kind::Float && width_ == 8)
        fill([&](std::int64_t at) { return arrowValue<double>(array, at); });
    else
        fill([&](std::int64_t at) { return numberAt(array, at); });
    return cells.setNumbers(std::move(values));
}

void ArrowColumn::forEachText(const ArrowArray& array, std::int64_t first, std::int64_t end,
                              const auto& visit) const {
    const bool mayHaveNulls = array.nullCount != 0 && array.buffers[0] != nullptr;
    const auto visitAll = [&, from = array.offset + first,
                           to = array.offset + end](const auto& read, const auto& roomOf) {
        for (std::int64_t at = from; at < to; ++at) {
            if (mayHaveNulls && !arrowBit(array, at, 0)) {
                visit(std::string_view(), 0);
            } else {
                const std::string_view text = read(at);
                visit(text, static_cast<std::size_t>(roomOf(at, text)));
            }
        }
    };
    const auto visitWithOffsets = [&]<typename Place>(Place) {
        const char* const last = static_cast<const char*>(array.buffers[2]) +
                                 arrowValue<Place>(array, array.offset + array.length);
        visitAll([&](std::int64_t at) { return arrowText<Place>(array, at); },
                 [&](std::int64_t, std::string_view text) { return last - text.data(); });
    };
    constexpr std::int64_t buffersWithoutLongTexts = 3;
    if (kind_ == Kind::TextView && array.bufferCount <= buffersWithoutLongTexts)
        visitAll(
            [&](std::int64_t at) {
                return arrowBytes(array, 1, 16 * at + 4, arrowValue<std::int32_t>(array, 4 * at));
            },
            [&](std::int64_t at, std::string_view) { return roomInViews(array, at); });
    else if (kind_ == Kind::TextView)
        visitAll([&](std::int64_t at) { return arrowTextView(array, at); },
                 [&](std::int64_t at, std::string_view) { return roomOfTextView(array, at); });
    else if (width_ == 4)
        visitWithOffsets(std::int32_t{});
    else
        visitWithOffsets(std::int64_t{});
}

std::int64_t ArrowColumn::categoryAt(const ArrowArray& array, std::int64_t at) const {
    const std::int64_t index = indices_->integerAt(array, at);
    if (index < 0 || index >= array.dictionary->length)
        throw Failure("a category is not among those of its column");
    return index;
}

void ArrowColumn::forEachCell(const ArrowArray& array, std::int64_t first, std::int64_t end,
                              const auto& visit) const {
    if (!indices_)
        return forEachText(array, first, end, visit);
    for (std::int64_t at = array.offset + first; at < array.offset + end; ++at) {
        if (isNull(array, at)) {
            visit(std::string_view(), 0);
        } else {
            const std::int64_t place = categoryAt(array, at);
            forEachText(*array.dictionary, place, place + 1, visit);
        }
    }
}

[[gnu::flatten]] void ArrowColumn::internInto(StringPool& texts, TextCache& cache,
                                              const ArrowArray& array, std::int64_t first,
                                              std::int64_t end, StringPool::Code* codes) const {
    constexpr std::int64_t atOnce = 1'024; // Their hashes stay in the nearest cache.
    std::vector<HashedText> hashed(atOnce);
    for (std::int64_t from = first, to = 0; from < end; from = to) {
        to = std::min(from + atOnce, end);
        HashedText* next = hashed.data();
        if (texts.size() <= TextCache::mostTexts) {
            forEachCell(array, from, to, [&](std::string_view text, std::size_t room) {
                *codes++ = cache.codeOf(text, room, texts);
            });
        } else {
            forEachCell(array, from, to,
                        [&](std::string_view text, std::size_t) { *next++ = HashedText(text); });
            texts.internAll({hashed.data(), next}, codes);
            codes += to - from;
        }
    }
}

CellPart ArrowColumn::copyAsTexts(const ArrowArray& array, std::int64_t first,
                                  std::int64_t end) const {
    constexpr StringPool::Code unseen = ~StringPool::Code{0};
    CellPart cells;
    cells.codes.reserve(static_cast<std::size_t>(end - first));
    std::string scratch;
    const auto codeAt = [&](const ArrowArray& values, std::int64_t at) {
        return isNull(values, at) ? 0 : cells.codeOf(textAt(values, at, scratch));
    };
    // Of a long dictionary, few entries would come twice among these rows.
    std::vector<StringPool::Code> known(
        indices_ && array.dictionary->length <= end - first ? array.dictionary->length : 0, unseen);
    if (holdsPlainTexts())
        forEachText(array, std::exchange(first, end), end, [&](std::string_view text, std::size_t) {
            cells.codes.push_back(cells.codeOf(text));
        });
    for (std::int64_t at = array.offset + first; at < array.offset + end; ++at) {
        if (!indices_ || isNull(array, at)) {
            cells.codes.push_back(codeAt(array, at));
            continue;
        }
        const std::int64_t index = categoryAt(array, at);
        StringPool::Code once = unseen;
        StringPool::Code& code = known.empty() ? once : known[static_cast<std::size_t>(index)];
        code = code != unseen ? code : codeAt(*array.dictionary, array.dictionary->offset + index);
        cells.codes.push_back(code);
    }
    for (std::size_t code = 1; code < cells.texts.size(); ++code)
        requireUtf8Cell(cells.texts[code]);
    return cells;
}

} // namespace dltl::core

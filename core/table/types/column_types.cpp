#include "table/types/column_types.h"

#include "base/csv_cell.h"
#include "base/number_text.h"
#include "base/text.h"
#include "table/dates/date_format.h"
#include "table/dates/dates.h"
#include "table/types/number_readings.h"

namespace dltl::core {
namespace {

using Topic = ImportReport::Topic;
using enum Evidence::Property;

/// A few strays among numbers or dates are mistakes. More than that, and the column is text.
bool nearlyAll(std::size_t count, const Evidence& evidence) {
    return count > 0 && 10 * count >= 9 * evidence[Filled].count;
}

bool most(std::size_t count, const Evidence& evidence) {
    return 2 * count > evidence[Filled].count;
}

std::size_t dateCount(const Evidence& evidence) {
    return evidence[CertainDate].count + evidence[OrderedDate].count;
}

Diagnostic chooseDecimalMark() {
    return compose("choose ", optionWithValue("decimal", "point"), " or ",
                   optionWithValue("decimal", "comma"));
}

Diagnostic chooseDateOrder() {
    return compose("choose ", optionFlag("date-format"), ' ',
                   optionValues("date-format", {"dmy", "mdy"}, " or "));
}

/// For a type whose values `read` gives.
template <typename Read>
ColumnRule ruleFor(ColumnType type, const Read& read, UsualReading sameAs = UsualReading::None) {
    return {.type = type,
            .decode = [type, read](std::string_view cell, Arena&) -> std::optional<Value> {
                cell = trimmed(cell);
                if (isMissingMarker(cell))
                    return Value();
                const auto found = read(cell);
                if (!found)
                    return std::nullopt;
                if constexpr (std::is_same_v<decltype(*found), const Moment&>)
                    return Value::ofDate(*found);
                else
                    return type == ColumnType::Boolean ? Value::ofBool(*found != 0)
                                                       : Value::ofFloat(*found);
            },
            .sameAs = sameAs};
}

class TypeChooser {
public:
    TypeChooser(const ColumnsSeen& seen, const ImportOptions& options, ImportReport& report)
        : seen_(seen), evidence_(seen.evidence), options_(options), report_(report) {
        if (!options.dateFormat.empty())
            format_.emplace(options.dateFormat);
        if (!options.decimalMark.empty() && options.decimalMark != "point" &&
            options.decimalMark != "comma")
            throw Failure(compose(optionFlag("decimal"), " takes ",
                                  optionValues("decimal", {"point", "comma"}, " or "), ", not ",
                                  cited(options.decimalMark)));
    }

    ColumnRule choose(std::size_t column) {
        const Evidence& evidence = evidence_[column];
        name_ = cited(seen_.names[column]);
        const bool isTime = seen_.expected[column] == Expected::Times;
        std::optional<ColumnRule> rule;
        if (seen_.expected[column] != Expected::Names)
            rule = isTime ? timeRule(evidence) : attributeRule(evidence);
        if (rule && isTime)
            rule->adviceIfMostFail =
                compose("give the ", optionFlag("date-format"), " that fits them");
        if (rule && evidence[Marker])
            report_.note(Topic::MissingValues,
                         compose("read ", counted(evidence[Marker].count, "cell"), " of ", name_,
                                 " as missing, such as ", evidence[Marker].example()),
                         evidence[Marker].count);
        if (evidence[Rounded])
            report_.warn(Topic::UnreadableValues,
                         compose("a spreadsheet seems to have rounded the ids in ", name_,
                                 ", which can merge different ones: ", evidence[Rounded].example()),
                         evidence[Rounded].count);
        if (!rule && evidence[Guarded])
            report_.note(
                Topic::Layout,
                compose(
                    "in ", name_,
                    ", dropped the apostrophe that keeps a spreadsheet from running text, as at ",
                    evidence[Guarded].example()),
                evidence[Guarded].count);
        return rule.value_or(ColumnRule{ColumnType::Text, [](std::string_view cell, Arena&) {
                                            return Value::ofStr(withoutSpreadsheetGuard(cell));
                                        }});
    }

private:
    std::optional<ColumnRule> timeRule(const Evidence& evidence) {
        if (format_) {
            report_.note(Topic::DateFormat, compose("the dates of ", name_, " are read as ",
                                                    cited(options_.dateFormat)));
            return ruleFor(ColumnType::Date, [format = *format_](std::string_view cell) {
                return format.read(cell);
            });
        }
        if (most(evidence[Number].count, evidence)) {
            refuseEncodedDates(evidence[Number]);
            report_.warn(Topic::DateFormat,
                         compose("the time column ", name_,
                                 " holds plain numbers, which are used as they are; if they are "
                                 "dates, give ",
                                 optionFlag("date-format"), ' ',
                                 optionValues("date-format", {"unix", "unix-ms", "excel"}),
                                 " or a pattern"));
            return numberRule(evidence);
        }
        if (evidence[Filled] && !most(dateCount(evidence), evidence))
            throw Failure(compose("the time column ", name_, " holds ",
                                  cellText(cited(evidence[NotDate].text), "a value"),
                                  ", which is no date that is known here (months are numbers or "
                                  "English, and zones are offsets); give its ",
                                  optionFlag("date-format"), ", choose another ",
                                  optionFlag("timestamp"), " column, or use ",
                                  optionWithValue("timestamp", "none")),
                          evidence[NotDate].place());
        return dateRule(evidence);
    }

    /// Taken for seconds, a spreadsheet's days or milliseconds would pass or fail every time limit.
    void refuseEncodedDates(const CellCount& numbers) const {
        const NumberReadings readings = readNumber(trimmed(numbers.text));
        const double first = readings.withPoint.value_or(readings.withComma.value_or(0));
        if ((first > 20'000 && first < 80'000) || (first > 19e6 && first < 22e6) || first > 1e11)
            throw Failure(compose("the time column ", name_, " holds ",
                                  cellText(cited(numbers.text), "a number"),
                                  ", which may not be seconds; choose ",
                                  optionWithValue("date-format", "excel"), " (days), ",
                                  optionValues("date-format", {"unix-ms", "unix"}),
                                  " (seconds), or a pattern such as yyyyMMdd"),
                          numbers.place());
    }

    std::optional<ColumnRule> attributeRule(const Evidence& evidence) {
        if (nearlyAll(evidence[Boolean].count, evidence))
            return ruleFor(ColumnType::Boolean, parseBool);
        if (nearlyAll(evidence[Number].count, evidence) && !evidence[Code])
            return numberRule(evidence);
        if (nearlyAll(dateCount(evidence), evidence)) {
            try {
                return dateRule(evidence);
            } catch (const Failure& ambiguity) {
                // Formulas may never read this column, so it does not stop the load.
                report_.warn(Topic::DateFormat,
                             compose(ambiguity.diagnostic(), "; until then the column is text"));
                return std::nullopt;
            }
        }
        if (most(evidence[Number].count + evidence[WithUnit].count, evidence) ||
            most(dateCount(evidence), evidence)) {
            const CellCount& cause = most(dateCount(evidence), evidence) ? evidence[NotDate]
                                     : evidence[Code]                    ? evidence[Code]
                                                                         : evidence[NotNumber];
            report_.add(&cause == &evidence[Code] ? Severity::Note : Severity::Warning,
                        Topic::NumberFormat,
                        compose(name_, " is kept as text, because of ", cause.example()));
        }
        return std::nullopt;
    }

    /// Which of two conventions the columns that `qualifies` follow, if they show it and agree.
    template <typename Qualifies>
    std::optional<bool> conventionOfFile(Evidence::Property yes, Evidence::Property no,
                                         Qualifies qualifies) const {
        const auto shows = [&](Evidence::Property property) {
            return std::any_of(evidence_.begin(), evidence_.end(),
                               [&](const Evidence& it) { return it[property] && qualifies(it); });
        };
        return shows(yes) != shows(no) ? std::optional(shows(yes)) : std::nullopt;
    }

    bool usesDecimalComma(const Evidence& evidence) const {
        if (!options_.decimalMark.empty())
            return options_.decimalMark == "comma";
        if (evidence[PointOnly] && evidence[CommaOnly])
            throw Failure(compose(name_, " has both a decimal point (",
                                  evidence[PointOnly].example(), ") and a decimal comma (",
                                  evidence[CommaOnly].example(), "); ", chooseDecimalMark()));
        if (evidence[PointOnly] || evidence[CommaOnly])
            return evidence[CommaOnly].count > 0;
        // Where commas split the fields, 1.234 is not a thousand.
        if (!evidence[EitherComma] && (!evidence[EitherPoint] || seen_.commasSplitFields))
            return false;
        const std::optional<bool> convention =
            conventionOfFile(CommaOnly, PointOnly, [](const Evidence& it) {
                return nearlyAll(it[Number].count, it) && !it[Code];
            });
        const CellCount& unclear =
            evidence[EitherComma] ? evidence[EitherComma] : evidence[EitherPoint];
        if (!convention)
            throw Failure(compose(cellText(cited(unclear.text), "a number"), " in ", name_,
                                  " may have decimals or thousands; ", chooseDecimalMark()),
                          unclear.place());
        return *convention;
    }

    ColumnRule numberRule(const Evidence& evidence) {
        const bool hasComma = usesDecimalComma(evidence);
        if (evidence[EitherComma] || (evidence[EitherPoint] && !seen_.commasSplitFields) ||
            (hasComma && evidence[Fraction]))
            report_.note(Topic::NumberFormat, compose("the numbers of ", name_, " have a decimal ",
                                                      hasComma ? "comma" : "point"));
        return ruleFor(
            evidence[Fraction] || evidence[Code] ? ColumnType::Number : ColumnType::Integer,
            [hasComma](std::string_view cell) {
                return hasComma ? readNumber(cell).withComma : readNumber(cell).withPoint;
            },
            hasComma ? UsualReading::None : UsualReading::NumberWithPoint);
    }

    bool hasDayFirst(const Evidence& evidence) const {
        if (evidence[DayFirstOnly] && evidence[MonthFirstOnly])
            throw Failure(compose(name_, " has the day first (", evidence[DayFirstOnly].example(),
                                  ") and the month first (", evidence[MonthFirstOnly].example(),
                                  "); ", chooseDateOrder()));
        if (evidence[DayFirstOnly] || evidence[MonthFirstOnly] || !evidence[EitherOrder])
            return !evidence[MonthFirstOnly];
        std::optional<bool> convention = format_ ? format_->isDayFirst() : std::nullopt;
        if (!convention)
            convention = conventionOfFile(DayFirstOnly, MonthFirstOnly, [](const Evidence& it) {
                return most(dateCount(it), it);
            });
        if (!convention)
            throw Failure(compose("day and month cannot be told apart in ", name_, " (",
                                  evidence[EitherOrder].example(), "); ", chooseDateOrder()));
        return *convention;
    }

    ColumnRule dateRule(const Evidence& evidence) {
        const bool isOrdered = evidence[OrderedDate].count > evidence[CertainDate].count;
        const bool isDayFirst = isOrdered && hasDayFirst(evidence);
        if (evidence[Filled])
            report_.note(
                Topic::DateFormat,
                compose(name_, " holds dates",
                        cellText(" such as " +
                                 cited(evidence[isOrdered ? OrderedDate : CertainDate].text)),
                        !isOrdered   ? ""
                        : isDayFirst ? ", read as day, month, year"
                                     : ", read as month, day, year",
                        evidence[ShortYear] ? "; short years are 1969 to 2068" : ""));
        if (isDayFirst && evidence[ShortYear])
            report_.warn(Topic::DateFormat,
                         compose("the last part of each date in ", name_,
                                 " is taken for the year; if it is the "
                                 "first, give a ",
                                 optionFlag("date-format"), " such as 'yy/MM/dd HH:mm'"));
        return ruleFor(
            ColumnType::Date,
            [isOrdered, isDayFirst](std::string_view cell) {
                const DateReadings date = readDate(cell);
                return date.moment(!isOrdered   ? date.certain
                                   : isDayFirst ? date.dayFirst
                                                : date.monthFirst);
            },
            isOrdered ? UsualReading::None : UsualReading::CertainDate);
    }

    const ColumnsSeen& seen_;
    const std::vector<Evidence>& evidence_;
    const ImportOptions& options_;
    ImportReport& report_;
    std::optional<DateFormat> format_;
    std::string name_; ///< Of the column at hand, for messages.
};

} // namespace

std::vector<ColumnRule> chooseColumnRules(const ColumnsSeen& seen, const ImportOptions& options,
                                          ImportReport& report) {
    TypeChooser chooser(seen, options, report);
    std::vector<ColumnRule> rules;
    for (std::size_t column = 0; column < seen.names.size(); ++column)
        rules.push_back(chooser.choose(column));

    std::vector<std::string> numbers;
    for (std::size_t column = 0; column < rules.size(); ++column)
        if (rules[column].type == ColumnType::Number || rules[column].type == ColumnType::Integer)
            numbers.push_back(seen.names[column]);
    if (!numbers.empty())
        report.note(Topic::NumberFormat, "read as numbers: " + citedList(numbers));
    return rules;
}

} // namespace dltl::core

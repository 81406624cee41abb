#include "table/types/column_types.h"

#include "base/csv_cell.h"
#include "base/number_text.h"
#include "base/text.h"
#include "table/types/chosen_types.h"
#include "table/types/date_rules.h"

#include <bit>

namespace dltl::core {
namespace {

using Topic = ImportReport::Topic;
using enum Evidence::Property;

Diagnostic chooseDecimalMark() {
    return compose("choose ", optionWithValue("decimal", "point"), " or ",
                   optionWithValue("decimal", "comma"));
}

/// For numbers or truth values that `read` gives.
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
                return type == ColumnType::Boolean ? Value::ofBool(*found != 0)
                                                   : Value::ofFloat(*found);
            },
            .sameAs = sameAs};
}

/// In a column that the user says holds truth values.
std::optional<bool> readAnyTruth(std::string_view cell) {
    const auto isOneOf = [&](std::string_view words) {
        return std::ranges::any_of(
            split(words, ' '), [&](std::string_view it) { return equalsIgnoringCase(it, cell); });
    };
    if (isOneOf("true 1 x t y yes j ja wahr oui vrai si sí sì sim verdadero vero waar"))
        return true;
    return isOneOf("false 0 f n no nein falsch non faux falso nee onwaar não")
               ? std::optional(false)
               : std::nullopt;
}

bool holdsNumbers(const Evidence& evidence) {
    return evidence.nearlyAll(evidence[Number].count) && !evidence[Code];
}

/// Among percentages, a plain 5 could be 5% or 500%.
bool hasMixedUnits(const Evidence& evidence) {
    return std::popcount(evidence.seen.units) > 1 ||
           (evidence.seen.units == percentUnit &&
            evidence[WithUnit].count < evidence[Number].count);
}

class TypeChooser {
public:
    TypeChooser(const ColumnsSeen& seen, const ImportOptions& options, ImportReport& report)
        : seen_(seen), options_(options), report_(report), dates_(seen, options, report),
          chosen_(chosenTypes(seen.names, options)) {
        if (!options.decimalMark.empty() && options.decimalMark != "point" &&
            options.decimalMark != "comma")
            throw Failure(compose(optionFlag("decimal"), " takes ",
                                  optionValues("decimal", {"point", "comma"}, " or "), ", not ",
                                  cited(options.decimalMark)));
        for (std::size_t column = 0; column < seen.names.size(); ++column) {
            const Evidence& evidence = seen.evidence[column];
            const bool fits = dates_.fitsGivenFormat(column);
            isFormatUsed_ = isFormatUsed_ || fits;
            hasTimes_ = hasTimes_ || (seen.expected[column] == Expected::Times &&
                                      (fits || evidence.most(evidence.dateCount())));
            showsComma_ = showsComma_ || (holdsNumbers(evidence) && evidence[CommaOnly]);
            showsPoint_ = showsPoint_ || (holdsNumbers(evidence) && evidence[PointOnly] &&
                                          !seen.typed.contains(column));
        }
    }

    ColumnRule choose(std::size_t column) {
        const Evidence& evidence = seen_.evidence[column];
        name_ = cited(seen_.names[column]);
        isTyped_ = seen_.typed.contains(column);
        const std::optional<ColumnRule> rule = chosen_[column] ? chosenRule(column)
                                               : seen_.expected[column] == Expected::Names
                                                   ? std::nullopt
                                                   : likeliestRule(column);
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
    /// Here and below, nothing means text.
    std::optional<ColumnRule> chosenRule(std::size_t column) {
        const Evidence& evidence = seen_.evidence[column];
        if (chosen_[column] == ColumnType::Text)
            return std::nullopt;
        if (seen_.expected[column] == Expected::Names)
            throw Failure(
                compose(name_, " holds names, so its ", optionFlag("type"), " can only be text"));
        if (chosen_[column] == ColumnType::Date) {
            if (dates_.hasGivenFormat() &&
                (dates_.fitsGivenFormat(column) || evidence.dateCount() == 0))
                return dates_.inGivenFormat(column);
            ColumnRule rule = dates_.asWritten(column);
            if (evidence.dateCount() > 0) // Most cases may say `no` under Cancelled.
                rule.adviceIfMostFail.reset();
            return rule;
        }
        if (chosen_[column] == ColumnType::Number && hasMixedUnits(evidence))
            throw Failure(compose(mixedUnits(evidence), ", so its ", optionFlag("type"),
                                  " cannot be number"));
        ColumnRule rule = chosen_[column] == ColumnType::Number
                              ? numberRule(evidence)
                              : ruleFor(ColumnType::Boolean, readAnyTruth);
        rule.adviceIfMostFail = compose("choose another ", optionFlag("type"));
        return rule;
    }

    std::optional<ColumnRule> likeliestRule(std::size_t column) {
        const Evidence& evidence = seen_.evidence[column];
        const bool isNamedAsTime = seen_.expected[column] == Expected::Times;
        const bool mayBeTime = isNamedAsTime || (seen_.expected[column] != Expected::Anything &&
                                                 !hasTimes_ && options_.timeColumn.empty());
        // A format that fits nothing must fail, and not be passed over.
        if ((dates_.fitsGivenFormat(column) &&
             (mayBeTime || !evidence.most(evidence.dateCount()))) ||
            (isNamedAsTime && dates_.hasGivenFormat() && !isFormatUsed_))
            return dates_.inGivenFormat(column);
        if ((mayBeTime && evidence.most(evidence.dateCount())) ||
            (isNamedAsTime && !evidence[Filled]))
            return dates_.asWritten(column);
        if (evidence.nearlyAll(evidence[Boolean].count))
            return ruleFor(ColumnType::Boolean, parseBool);
        if (evidence.nearlyAll(evidence.dateCount())) {
            try {
                return dates_.asWritten(column);
            } catch (const Failure& ambiguity) {
                // Formulas may never read this column, so it does not stop the load.
                report_.warn(Topic::DateFormat,
                             compose(ambiguity.diagnostic(), "; until then the column is text"));
                return std::nullopt;
            }
        }
        if (!holdsNumbers(evidence) &&
            !(isNamedAsTime && evidence.most(evidence[Number].count) && !evidence[Code]))
            return std::nullopt;
        if (seen_.expected[column] == Expected::PerhapsNames &&
            (evidence[NotNumber] || evidence[Marker] || evidence[Fraction]))
            return std::nullopt;
        if (!hasMixedUnits(evidence))
            return numberRule(evidence);
        report_.warn(
            Topic::NumberFormat,
            compose(mixedUnits(evidence), ", so adding or ordering those amounts is unknown"));
        return std::nullopt;
    }

    Diagnostic mixedUnits(const Evidence& evidence) const {
        return compose(name_, " mixes ",
                       evidence.seen.units == percentUnit
                           ? "percentages and plain numbers"
                           : citedList(namesOfUnits(evidence.seen.units)));
    }

    bool usesDecimalComma(const Evidence& evidence) const {
        if (isTyped_)
            return false;
        if (!options_.decimalMark.empty())
            return options_.decimalMark == "comma";
        if (evidence[PointOnly] && evidence[CommaOnly])
            throw Failure(compose(name_, " has both a decimal point (",
                                  evidence[PointOnly].example(), ") and a decimal comma (",
                                  evidence[CommaOnly].example(), "); ", chooseDecimalMark()));
        if (evidence[PointOnly] || evidence[CommaOnly])
            return evidence[CommaOnly].count > 0;
        // Where commas split the fields, 1.234 is not a thousand, though 1.234 € may be.
        if (!evidence[EitherComma] &&
            (!evidence[EitherPoint] ||
             (seen_.commasSplitFields && evidence.seen.units <= percentUnit)))
            return false;
        const CellCount& unclear =
            evidence[EitherComma] ? evidence[EitherComma] : evidence[EitherPoint];
        if (showsComma_ == showsPoint_)
            throw Failure(compose(cellText(cited(unclear.text), "a number"), " in ", name_,
                                  " may have decimals or thousands; ", chooseDecimalMark()),
                          unclear.place());
        return showsComma_;
    }

    ColumnRule numberRule(const Evidence& evidence) {
        const bool hasComma = usesDecimalComma(evidence);
        if (evidence[EitherComma] || (evidence[EitherPoint] && !seen_.commasSplitFields) ||
            (hasComma && evidence[Fraction]))
            report_.note(Topic::NumberFormat, compose("the numbers of ", name_, " have a decimal ",
                                                      hasComma ? "comma" : "point"));
        ColumnRule rule = ruleFor(
            evidence[Fraction] || evidence[Code] ? ColumnType::Number : ColumnType::Integer,
            [hasComma](std::string_view cell) {
                NumberReadings number = readNumber(cell);
                if (!number.withPoint && !number.withComma)
                    number = readAmount(cell).value_or(Amount()).number;
                return hasComma ? number.withComma : number.withPoint;
            },
            hasComma ? UsualReading::None : UsualReading::NumberWithPoint);
        if (evidence[WithUnit]) {
            rule.unit = namesOfUnits(evidence.seen.units).at(0);
            report_.note(Topic::NumberFormat,
                         rule.unit == "%"
                             ? concat(name_, " holds percentages, so 5% is 0.05")
                             : concat("the amounts of ", name_, " are in ", rule.unit));
        }
        return rule;
    }

    const ColumnsSeen& seen_;
    const ImportOptions& options_;
    ImportReport& report_;
    DateRules dates_;
    std::vector<std::optional<ColumnType>> chosen_;
    // What some column of the source shows.
    bool isFormatUsed_ = false;
    bool hasTimes_ = false;
    bool showsComma_ = false;
    bool showsPoint_ = false;
    std::string name_; ///< Of the column at hand, for messages.
    bool isTyped_ = false;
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

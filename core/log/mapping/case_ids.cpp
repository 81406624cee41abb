#include "log/mapping/case_ids.h"

#include "base/ranges.h"
#include "log/import/assembly.h"
#include "log/mapping/usual_names.h"
#include "table/name_hints.h"

namespace dltl::core {
namespace {

std::size_t distinctCount(const Column& column) {
    if (column.isCoded())
        return column.values.size() - 1;
    std::vector<double> numbers = column.numbers;
    std::ranges::sort(numbers);
    return std::unique(numbers.begin(), numbers.end()) - numbers.begin();
}

std::size_t likeliestCase(const Mapping& mapping) {
    const std::size_t rowCount = mapping.table.rowCount;
    std::vector<std::size_t> places = mapping.where([&](std::size_t it) {
        const NameHints& hints = mapping.hints[it];
        const Column& column = mapping[it];
        // Among other numbers, a cell that could not be read is missing by now.
        const bool isWhole =
            column.type == ColumnType::Integer && (hints.isId || !column.hasMissing());
        return (column.type == ColumnType::Text || isWhole) && !mapping.playsRole(it) &&
               !mapping.table.header[it].empty() && !hints.isQuantity && !hints.isDate &&
               !hints.isClock && !hints.isCurrency && !namesSorting(column.name) &&
               !namesPerson(column.name) && 2 * mapping.filledCount(it) > rowCount;
    });
    std::map<std::size_t, std::size_t> counts;
    for (const std::size_t place : places)
        counts[place] = distinctCount(mapping[place]);
    // Events share their case; in a table of milestones, each row is one.
    const bool hasEvents = mapping.roles.contains(Role::Activity);
    const auto fits = [&](std::size_t it) {
        return (counts.at(it) < mapping.filledCount(it)) == hasEvents;
    };
    if (!hasEvents &&
        std::ranges::count(mapping.table.columns, ColumnType::Date, &Column::type) < 2)
        places.clear();
    if (std::ranges::any_of(places, fits))
        std::erase_if(places, std::not_fn(fits));
    else if (hasEvents && places.size() == 1 && !mapping.hints[places[0]].isOfProcess &&
             rowCount > 1)
        places.clear();
    std::vector<std::size_t> ids = places;
    std::erase_if(ids, [&](std::size_t it) {
        return !mapping.hints[it].isId || mapping.hints[it].isOfParty;
    });
    if (places.size() == 1 && !mapping.hints[places[0]].isOfParty)
        return places[0];
    // A column named Process may hold the kind of process, which has far fewer values than cases.
    const auto yields = [&](std::size_t it) {
        return counts.at(it) <= counts.at(ids[0]) ||
               (mapping.hints[ids[0]].isOfProcess && !mapping.hints[it].isId &&
                counts.at(ids[0]) > 1 && counts.at(it) <= 20 * counts.at(ids[0]));
    };
    if (ids.size() == 1 && std::ranges::all_of(places, yields))
        return ids[0];
    throw Failure(compose("no column has a usual name for the case id; name one of ",
                          places.size() > 1 ? mapping.listed(places) : citedList(mapping.names),
                          " with ", optionFlag("case")));
}

/// As `4711/10`. A slash within a part is escaped, so that different parts give different ids.
Column joinedIds(const Mapping& mapping, const std::vector<std::size_t>& parts) {
    Column ids{join(transformed(parts, [&](std::size_t it) { return mapping.names[it]; }), "/"),
               ColumnType::Text};
    ids.codes.reserve(mapping.table.rowCount);
    StringPool texts;
    texts.intern({});
    std::string id;
    const Occurrences partial = mapping.table.lines.where([&](std::size_t row) {
        std::size_t filled = 0;
        id.clear();
        for (const std::size_t part : parts) {
            const std::string_view text = mapping[part].at(static_cast<EventIndex>(row)).text();
            filled += text.empty() ? 0 : 1;
            id.append(withEscapes(text, "/\\", "\\")) += '/';
        }
        id.pop_back();
        ids.codes.push_back(filled == 0 ? 0 : texts.intern(id));
        return filled > 0 && filled < parts.size();
    });
    setTextValues(ids, texts);
    if (partial.count() > 0)
        mapping.report.warn(
            ImportReport::Topic::MissingValues,
            compose(counted(partial.count(), "row"),
                    " with only a part of the case id, and so in a case apart: ", partial.places()),
            partial.count());
    return ids;
}

bool isRoundedId(Value id) {
    const std::string_view text = id.is(Value::Kind::Str) ? id.text() : "";
    // One digit, any decimals, and an exponent of two digits that asks for more of them.
    if (text.size() < 5 || text[text.size() - 3] != '+' || (text[text.size() - 4] | 0x20) != 'e' ||
        leadingDigits(text) != 1)
        return false;
    const std::string_view decimals = text.substr(1, text.size() - 5);
    const std::string_view exponent = text.substr(text.size() - 2);
    return leadingDigits(exponent) == 2 &&
           (decimals.empty() || ((decimals[0] == '.' || decimals[0] == ',') &&
                                 leadingDigits(decimals.substr(1)) == decimals.size() - 1)) &&
           std::ssize(decimals) <= 10 * (exponent[0] - '0') + exponent[1] - '0';
}

} // namespace

std::string_view asPlainNumber(std::string_view id) {
    std::string_view digits = id.substr(0, leadingDigits(id));
    if (digits.empty() || (digits != id && id.substr(digits.size()) != ".0"))
        return id;
    return digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1));
}

void spellOutNumbers(Column& column) {
    if (column.isCoded())
        return;
    StringPool texts;
    texts.intern({});
    Column ids{column.name, ColumnType::Text};
    for (EventIndex row = 0; row < column.numbers.size(); ++row)
        ids.codes.push_back(texts.intern(textOf(column.at(row))));
    setTextValues(ids, texts);
    column = std::move(ids);
}

void findCase(Mapping& mapping) {
    std::vector<std::size_t> parts =
        transformed(mapping.options.caseColumns, [&](const std::string& name) {
            return chosenColumn(mapping.names, name, "case");
        });
    if (parts.empty())
        parts = {mapping.roles.contains(Role::Case) ? mapping.roles.at(Role::Case)
                                                    : likeliestCase(mapping)};
    for (const std::size_t part : parts) {
        spellOutNumbers(mapping[part]);
        refuseRoundedIds(mapping, part);
    }
    mapping.roles[Role::Case] =
        parts.size() == 1 ? parts[0] : mapping.append(joinedIds(mapping, parts));
}

void refuseRoundedIds(const Mapping& mapping, std::size_t column) {
    const Column& ids = mapping[column];
    const auto rounded = std::ranges::find_if(ids.values, isRoundedId);
    if (rounded == ids.values.end() || mapping.givenTypes[column])
        return;
    const Occurrences rows = mapping.table.lines.where(
        [&](std::size_t row) { return ids.codes[row] == rounded - ids.values.begin(); });
    throw Failure(compose("a spreadsheet has rounded the ids in ", cited(ids.name),
                          cellText(", as to " + cited(rounded->text())),
                          ", which merges different ones; export them again as text, or keep them "
                          "as they are with ",
                          optionFlag("type"), ' ', cited(ids.name + "=text")),
                  rows.firstPlace());
}

} // namespace dltl::core

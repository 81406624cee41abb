#include "log/mapping/spellings.h"

#include "log/import/assembly.h"
#include "log/import/missing_markers.h"
#include "table/folding.h"
#include "table/name_hints.h"

#include <ranges>
#include <unordered_set>

namespace dltl::core {
namespace {

struct Spelling {
    std::string_view text;
    std::size_t uses = 0;
};

/// The columns share one set of names.
void mergeAmong(const std::vector<Column*>& columns, std::string_view noun, ImportReport& report) {
    const bool arePeople = noun == "person";
    StringPool keys;
    std::vector<std::vector<Spelling>> ofKey;
    std::vector<std::vector<StringPool::Code>> keysOfCodes(columns.size());
    const auto spellingOf = [&](StringPool::Code key, std::string_view text) {
        return std::ranges::find(ofKey[key], text, &Spelling::text);
    };
    bool differ = false;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        for (const Value value : columns[i]->values) {
            const std::string_view text = value.is(Value::Kind::Str) ? value.text() : "";
            // The name Na must not merge with the marker NA. No spelling key starts with a tab.
            const bool isApart =
                text.empty() || (arePeople && isNobody(trimmed(text), columns[i]->name));
            const StringPool::Code key =
                keys.intern(isApart ? concat('\t', text) : spellingKey(text));
            keysOfCodes[i].push_back(key);
            ofKey.resize(keys.size());
            if (spellingOf(key, text) == ofKey[key].end())
                ofKey[key].push_back({text});
            differ = differ || ofKey[key].size() > 1;
        }
    }
    if (!differ)
        return;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        std::vector<std::size_t> uses(columns[i]->values.size());
        for (const std::uint32_t code : columns[i]->codes)
            ++uses[code];
        for (std::size_t code = 1; code < uses.size(); ++code)
            spellingOf(keysOfCodes[i][code], columns[i]->values[code].text())->uses += uses[code];
    }

    auto others = std::make_shared<Spellings>();
    std::vector<std::string> examples;
    std::size_t count = 0;
    for (std::vector<Spelling>& spellings : ofKey) {
        if (spellings.size() < 2)
            continue;
        std::ranges::stable_sort(spellings, std::greater(), [](const Spelling& it) {
            return std::pair(it.uses, evenlySpaced(it.text) == it.text);
        });
        for (const Spelling& spelling : spellings)
            for (std::string text : {std::string(spelling.text), evenlySpaced(spelling.text)})
                if (text != spellings[0].text)
                    others->emplace(std::move(text), spellings[0].text);
        count += spellings.size() - 1;
        if (examples.size() < 3)
            examples.push_back(concat(cited(spellings[1].text), " as ", cited(spellings[0].text)));
    }
    for (const Column* column : columns) { // From before a case table was joined.
        for (const auto& [text, shown] : column->spellings ? *column->spellings : Spellings()) {
            const std::string now = others->contains(shown) ? others->at(shown) : shown;
            if (text != now)
                others->emplace(text, now);
        }
    }
    std::vector<StringPool> names(columns.size());
    for (std::size_t i = 0; i < columns.size(); ++i) {
        std::vector<StringPool::Code> codes;
        for (const StringPool::Code key : keysOfCodes[i])
            codes.push_back(names[i].intern(ofKey[key][0].text));
        for (std::uint32_t& code : columns[i]->codes)
            code = codes[code];
    }
    for (std::size_t i = 0; i < columns.size(); ++i) { // Only now can the old texts go.
        setTextValues(*columns[i], names[i]);
        columns[i]->spellings = others;
    }
    report.note(ImportReport::Topic::Columns,
                compose("read ", counted(count, "other spelling"), " as the same ", noun,
                        cellText(", such as " + join(examples, ", ")), "; to keep them apart, use ",
                        optionFlag("exact-names")),
                count);
}

/// Whether a fair share of the column's first values are among these.
bool sharesNames(const Column& column, const std::unordered_set<std::string>& keys) {
    constexpr std::size_t mostTried = 200;
    const auto tried = std::span(column.values).first(std::min(column.values.size(), mostTried));
    const std::size_t shared = std::ranges::count_if(tried, [&](Value value) {
        return !value.text().empty() && keys.contains(spellingKey(value.text()));
    });
    return shared > 0 && 5 * shared >= std::min(tried.size(), keys.size());
}

} // namespace

std::vector<Column*> columnsOfPeople(std::vector<Column>& columns,
                                     const std::map<Role, std::string>& roles) {
    std::vector<Column*> people;
    std::vector<Column*> others;
    for (Column& column : columns)
        if (column.type == ColumnType::Text && !columnHasRole(column.name, Role::Case, roles) &&
            !columnHasRole(column.name, Role::Activity, roles) &&
            !columnHasRole(column.name, Role::Lifecycle, roles))
            (columnHasRole(column.name, Role::Resource, roles) || namesPerson(column.name) ? people
                                                                                           : others)
                .push_back(&column);
    std::unordered_set<std::string> keys;
    for (const Column* column : people)
        for (const Value value : column->values)
            if (!others.empty() && !value.text().empty() &&
                !isNobody(trimmed(value.text()), column->name))
                keys.insert(spellingKey(value.text()));
    std::ranges::copy_if(others, std::back_inserter(people),
                         [&](const Column* it) { return sharesNames(*it, keys); });
    return people;
}

void mergePeople(std::vector<Column>& columns, const std::map<Role, std::string>& roles,
                 ImportReport& report) {
    const std::vector<Column*> people = columnsOfPeople(columns, roles);
    mergeAmong(people, "person", report);
    for (Column& column : columns)
        if (column.type == ColumnType::Text && NameHints(column.name).isPartnerName &&
            std::ranges::count(people, &column) == 0 &&
            std::ranges::count(roles | std::views::values, column.name) == 0)
            mergeAmong({&column}, cited(column.name), report);
}

void mergeSpellings(const Mapping& mapping) {
    if (mapping.options.keepsExactNames)
        return;
    mergePeople(mapping.table.columns, mapping.namesOfRoles(), mapping.report);
    if (Column* activities = mapping.find(Role::Activity);
        activities != nullptr && activities != mapping.find(Role::Case))
        mergeAmong({activities}, "activity", mapping.report);
}

} // namespace dltl::core

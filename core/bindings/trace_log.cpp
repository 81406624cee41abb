#include "bindings/trace_log.h"

#include "base/text.h"

#include <algorithm>

namespace dltl::core {
namespace {

void append(Column& column, Value value) {
    const auto isSame = [&](Value known) {
        return known.kind() == value.kind() &&
               (value.is(Value::Kind::None) || known.text() == value.text());
    };
    // An atom has one code in its column.
    const auto known = column.type == ColumnType::Atom ? std::ranges::find_if(column.values, isSame)
                                                       : column.values.end();
    column.codes.push_back(static_cast<std::uint32_t>(known - column.values.begin()));
    if (known == column.values.end())
        column.values.push_back(value);
}

void markMissing(Column& column) {
    column.missing = BitVector(column.codes.size());
    for (EventIndex event = 0; event < column.codes.size(); ++event)
        if (column.at(event).is(Value::Kind::None))
            column.missing.set(event);
}

/// An event's tuple has only the instant of a date.
void readAsDates(Column& column, const Column& like) {
    Column dates{.name = column.name,
                 .type = ColumnType::Date,
                 .missing = column.missing,
                 .zone = like.zone};
    for (EventIndex event = 0; event < column.codes.size(); ++event) {
        const Value value = column.at(event);
        if (!value.isNumber() && !value.is(Value::Kind::None))
            throw py::type_error(concat(cited(column.name),
                                        " holds dates, as seconds since 1970, and ", repr(value),
                                        " is none"));
        dates.numbers.push_back(value.real());
        if (value.isNumber())
            dates.offsets.set(event, like.momentNear(value.real()).offset, column.codes.size());
    }
    column = std::move(dates);
}

/// Item by item, since only a plain tuple of plain values converts as a whole.
std::optional<Value> tupleOf(const py::sequence& event, Context& context) {
    std::vector<Value> items;
    for (const auto& item : event) {
        const py::object object = item;
        const std::optional<Value> value =
            valueOf(PyFrozenSet_Check(object.ptr()) ? py::set(object) : object, context);
        if (!value)
            return std::nullopt;
        items.push_back(*value);
    }
    return context.makeItems(Value::Kind::Tuple, items);
}

} // namespace

std::shared_ptr<const EventLog> logOfTrace(const py::sequence& events,
                                           const std::vector<std::string>& columnNames,
                                           const std::shared_ptr<const EventLog>& like) {
    const EventLog noLog({}, {.starts = {0}}, {});
    const Job job;
    Context context(noLog, job);
    const auto storage = std::make_shared<Arena>();
    std::vector<Value> tuples;
    std::size_t mostAtoms = 0;
    for (const auto& event : events) {
        const std::optional<Value> value = tupleOf(event, context);
        if (!value || value->items().size() != EventLog::firstAttributeIndex + columnNames.size() ||
            !value->items()[EventLog::atomsIndex].is(Value::Kind::Set))
            throw py::type_error(concat("event ", tuples.size() + 1,
                                        " is not a position, a set of atoms and ",
                                        counted(columnNames.size(), "plain value")));
        tuples.push_back(deepCopy(*value, *storage));
        mostAtoms = std::max(mostAtoms, value->items()[EventLog::atomsIndex].items().size());
    }

    std::vector<Column> columns(mostAtoms, {.type = ColumnType::Atom, .storage = storage});
    for (const std::string& name : columnNames)
        columns.push_back({.name = name, .type = ColumnType::Mixed, .storage = storage});
    for (const Value tuple : tuples) {
        const std::span<const Value> atoms = tuple.items()[EventLog::atomsIndex].items();
        for (std::size_t i = 0; i < mostAtoms; ++i) {
            if (i < atoms.size() && !atoms[i].is(Value::Kind::Str))
                throw py::type_error("atoms are strings, and " + repr(atoms[i]) + " is not one");
            append(columns[i], i < atoms.size() ? atoms[i] : Value());
        }
        for (std::size_t i = 0; i < columnNames.size(); ++i)
            append(columns[mostAtoms + i], tuple.items()[EventLog::firstAttributeIndex + i]);
    }
    std::ranges::for_each(columns, markMissing);
    Origin origin;
    if (like && !like->isClassic()) {
        origin = {.format = like->origin().format, .roles = like->origin().roles};
        for (Column& column : columns)
            if (const Column* own =
                    column.type != ColumnType::Atom ? like->attributeNamed(column.name) : nullptr;
                own != nullptr && own->holdsDates())
                readAsDates(column, *own);
    }
    return std::make_shared<const EventLog>(
        std::move(origin), Traces{{"trace"}, {0, static_cast<EventIndex>(tuples.size())}, {0}},
        std::move(columns));
}

} // namespace dltl::core

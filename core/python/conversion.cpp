#include "python/conversion.h"

#include "base/hashed_text.h"
#include "expr/collections.h"
#include "log/plain_values.h"

#include <cmath>
#include <utility>

namespace dltl::core {
namespace {

using Kind = Value::Kind;

std::optional<Value> valueOf(py::handle object, Context& context, int depth);

std::optional<Value> containerOf(Kind kind, py::handle object, Context& context, int depth) {
    constexpr int deepest = 32; // A list may contain itself.
    if (depth == deepest)
        return std::nullopt;
    std::vector<Value> items;
    const auto add = [&](py::handle item) {
        const std::optional<Value> value = valueOf(item, context, depth + 1);
        items.push_back(value.value_or(Value()));
        // In a container, Python lets a NaN equal the very same object.
        return value && !(value->is(Kind::Float) && std::isnan(value->real()));
    };
    for (const py::handle item : object)
        if (!add(item) || (kind == Kind::Dict && !add(object[item])))
            return std::nullopt;
    return kind == Kind::Set ? makeSet(items, context) : context.makeItems(kind, items);
}

/// Only the exact types count, since a subclass may give any operator another meaning.
std::optional<Value> valueOf(py::handle object, Context& context, int depth) {
    PyObject* const raw = object.ptr();
    if (raw == Py_True || raw == Py_False)
        return Value::ofBool(raw == Py_True);
    if (raw == Py_None)
        return Value();
    if (PyFloat_CheckExact(raw))
        return Value::ofFloat(PyFloat_AsDouble(raw));
    if (PyLong_CheckExact(raw)) {
        int overflow = 0;
        const long long number = PyLong_AsLongLongAndOverflow(raw, &overflow);
        return overflow == 0 ? std::optional(Value::ofInt(number)) : std::nullopt;
    }
    if (PyUnicode_CheckExact(raw)) {
        Py_ssize_t size = 0;
        if (const char* text = PyUnicode_AsUTF8AndSize(raw, &size))
            return context.makeStr({text, static_cast<std::size_t>(size)});
        PyErr_Clear(); // It holds a lone surrogate.
        return std::nullopt;
    }
    for (const auto& [type, kind] : {std::pair{&PyTuple_Type, Kind::Tuple},
                                     {&PyList_Type, Kind::List},
                                     {&PySet_Type, Kind::Set},
                                     {&PyDict_Type, Kind::Dict}})
        if (Py_TYPE(raw) == type)
            return containerOf(kind, object, context, depth);
    return std::nullopt;
}

thread_local NonesRead* nonesRead = nullptr;

/// Returns false, with Python's error set, if it cannot tell what the code does.
bool noteNone(PyObject* event, PyObject* index) {
    try {
        auto* const frame = reinterpret_cast<PyObject*>(PyEval_GetFrame());
        const auto at = py::handle(index).cast<Py_ssize_t>();
        if (frame == nullptr || !runtimeModule("events")
                                     .attr("tests_for_none")(py::handle(frame).attr("f_code"))
                                     .cast<bool>())
            nonesRead->all.emplace_back(event, at < 0 ? at + PyTuple_GET_SIZE(event) : at);
        return true;
    } catch (py::error_already_set& error) {
        error.restore();
        return false;
    }
}

PyObject* itemOfEvent(PyObject* event, PyObject* key) {
    const auto index =
        PyUnicode_Check(key)
            ? py::reinterpret_steal<py::object>(PyObject_CallMethod(event, "_index_of", "O", key))
            : py::reinterpret_borrow<py::object>(key);
    auto item = py::reinterpret_steal<py::object>(
        index ? PyTuple_Type.tp_as_mapping->mp_subscript(event, index.ptr()) : nullptr);
    if (item.is_none() && nonesRead != nullptr && PyLong_Check(index.ptr()) &&
        !noteNone(event, index.ptr()))
        return nullptr;
    return item.release().ptr();
}

/// A tuple that takes names as keys. In Python, each `event[i]` would cost a call.
py::object makeEventBase() {
    std::array slots = {PyType_Slot{Py_mp_subscript, reinterpret_cast<void*>(itemOfEvent)},
                        PyType_Slot{}};
    PyType_Spec spec{"dltl.EventBase", 0, 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE,
                     slots.data()};
    PyObject* const type =
        PyType_FromSpecWithBases(&spec, reinterpret_cast<PyObject*>(&PyTuple_Type));
    if (type == nullptr)
        throw py::error_already_set();
    return py::reinterpret_steal<py::object>(type);
}

constexpr std::size_t recentStringCount = 4096;

} // namespace

NonesRead::NonesRead() : outer_(std::exchange(nonesRead, this)) {}

NonesRead::~NonesRead() {
    nonesRead = outer_;
}

ToPython::ToPython(const EventLog& log)
    : log_(log), recentStrings_(keep(py::list(py::make_tuple("") * py::int_(recentStringCount)))) {
    py::dict indices;
    const auto add = [&](std::string_view name) {
        if (const std::optional<std::size_t> index = log.tupleIndexOf(name))
            indices[py::str(name.data(), name.size())] = *index;
    };
    for (const Column* column : log.attributes())
        add(column->name);
    for (const RoleNames& role : roleNames)
        add(role.alias);
    eventType_ = keep(runtimeModule("events").attr("event_type")(makeEventBase(), indices));
    numberText_ = keep(runtimeModule("events").attr("NumberText"));
}

py::object ToPython::string(std::string_view text) const {
    constexpr std::size_t longestKept = 100;
    if (text.empty() || text.size() > longestKept)
        return py::str(text.empty() ? "" : text.data(), text.size());
    const auto slot = static_cast<Py_ssize_t>(HashedText(text).hash() % recentStringCount);
    Py_ssize_t size = 0;
    const char* const kept =
        PyUnicode_AsUTF8AndSize(PyList_GET_ITEM(recentStrings_.get(), slot), &size);
    if (text != std::string_view(kept, size))
        PyList_SetItem(recentStrings_.get(), slot,
                       py::str(text.data(), text.size()).release().ptr());
    return py::reinterpret_borrow<py::object>(PyList_GET_ITEM(recentStrings_.get(), slot));
}

py::object ToPython::asEvent(const py::tuple& items) const {
    return py::handle(eventType_.get())(items);
}

py::tuple ToPython::tuple(std::span<const Value> items, Arena& scratch) const {
    py::tuple made(items.size());
    for (std::size_t i = 0; i < items.size(); ++i)
        made[i] = value(items[i], scratch);
    return made;
}

py::object ToPython::event(EventIndex event, Arena& scratch) const {
    py::tuple items(log_.tupleSize());
    for (std::size_t i = 0; i < log_.tupleSize(); ++i)
        items[i] = value(log_.tupleItem(event, i, scratch), scratch);
    return asEvent(items);
}

py::object ToPython::plainEvent(EventIndex event, Arena& scratch) const {
    py::tuple items(log_.tupleSize());
    for (std::size_t i = 0; i < log_.tupleSize(); ++i) {
        const Value cell = log_.tupleItem(event, i, scratch);
        py::object item = value(cell, scratch);
        if (cell.is(Kind::Str) && !log_.isClassic()) {
            const Column& column = *log_.attributes()[i - EventLog::firstAttributeIndex];
            const PlainValues& plain = log_.plainValuesOf(column);
            if (plain.kind == PlainValues::Kind::Numbers &&
                plain.asOperand[column.codes[event]].isNumber())
                item = py::handle(numberText_.get())(
                    item, value(plain.asOperand[column.codes[event]], scratch));
        }
        items[i] = item;
    }
    return asEvent(items);
}

py::object ToPython::value(Value value, Arena& scratch) const {
    switch (value.kind()) {
    case Kind::Bool:
        return py::bool_(value.isTruthy());
    case Kind::Int:
        return py::int_(value.integer());
    case Kind::Float:
        return py::float_(value.real());
    case Kind::Str:
        return string(value.text());
    case Kind::Tuple:
        return value.isEventTuple() ? asEvent(tuple(value.items(), scratch))
                                    : tuple(value.items(), scratch);
    case Kind::List:
        return py::list(tuple(value.items(), scratch));
    case Kind::Set: {
        py::set made;
        for (const Value item : value.items())
            made.add(this->value(item, scratch));
        return made;
    }
    case Kind::Dict: {
        py::dict made;
        for (std::size_t i = 0; i < value.items().size(); i += 2)
            made[this->value(value.items()[i], scratch)] =
                this->value(value.items()[i + 1], scratch);
        return made;
    }
    case Kind::Event:
        return plainEvent(static_cast<EventIndex>(value.integer()), scratch);
    default:
        return py::none();
    }
}

std::optional<Value> valueOf(py::handle object, Context& context) {
    return valueOf(object, context, 0);
}

} // namespace dltl::core

// Between the log's values and Python's objects. All of it needs Python's lock.
#pragma once

#include "python/handle.h"

#include "expr/context.h"

namespace dltl::core {

/// Every container is made anew, so that code which changes one cannot affect the next call.
class ToPython {
public:
    explicit ToPython(const EventLog& log);

    py::object value(Value value, Arena& scratch) const;
    /// A tuple that the names of columns index too.
    py::object event(EventIndex event, Arena& scratch) const;
    /// The same for a proposition. Text that holds a number orders and computes as that number.
    py::object plainEvent(EventIndex event, Arena& scratch) const;

private:
    py::object string(std::string_view text) const;
    py::object asEvent(const py::tuple& items) const;
    py::tuple tuple(std::span<const Value> items, Arena& scratch) const;

    const EventLog& log_;
    Handle eventType_;
    Handle numberText_;
    Handle recentStrings_; ///< A list, by hash: the same few make up most events.
};

/// While it lives, notes each None that code on this thread takes from an event, unless that code
/// tests for None.
class NonesRead {
public:
    NonesRead();
    NonesRead(const NonesRead&) = delete;
    NonesRead& operator=(const NonesRead&) = delete;
    ~NonesRead();

    /// Each is an event's object, and an index in it.
    std::vector<std::pair<const PyObject*, std::size_t>> all;

private:
    NonesRead* outer_;
};

/// The value, if one stands for the object exactly. It points into the context's arena.
std::optional<Value> valueOf(py::handle object, Context& context);

} // namespace dltl::core

#include "expr/collections.h"

#include "base/text.h"
#include "expr/comparison.h"

#include <algorithm>

namespace dltl::core {
namespace {

using ValueKind = Value::Kind;

bool setHas(Value set, Value item) {
    const auto found = std::lower_bound(set.items().begin(), set.items().end(), item, sortsBefore);
    return found != set.items().end() && equal(*found, item);
}

/// A string or sequence whose items can be picked by their index.
class Indexed {
public:
    Indexed(Value sequence, Context& context)
        : isBytes_(sequence.is(ValueKind::Str) && isAscii(sequence.text())),
          source_(isBytes_ ? sequence : iterate(sequence, context)) {}

    std::int64_t size() const {
        return static_cast<std::int64_t>(isBytes_ ? source_.text().size() : source_.items().size());
    }

    Value operator[](std::int64_t index) const {
        return isBytes_ ? Value::ofStr(source_.text().substr(index, 1)) : source_.items()[index];
    }

private:
    bool isBytes_;
    Value source_;
};

Value dictItem(Value dict, Value key, Context& context) {
    if (const Value* found = findInDict(dict, key))
        return *found;
    const Value fault = checkHashable(key, context);
    return fault.isError() ? fault : context.raise(concat("KeyError: ", repr(key)));
}

Value namedItem(Value event, Value name, Context& context) {
    const std::optional<std::size_t> index = context.log.tupleIndexOf(name.text());
    return index ? event.items()[*index]
                 : context.raise(concat("KeyError: the log has no attribute ", repr(name)));
}

} // namespace

Value checkHashable(Value value, Context& context) {
    if (!value.hasItems())
        return {};
    if (!value.is(ValueKind::Tuple))
        return context.raise(
            concat("TypeError: a ", typeName(value), " cannot be a key or a member of a set"));
    for (const Value item : value.items())
        if (const Value fault = checkHashable(item, context); fault.isError())
            return fault;
    return {};
}

Value makeSet(std::span<const Value> items, Context& context) {
    if (const Value fault = checkHashable(Value::ofItems(ValueKind::Tuple, items), context);
        fault.isError())
        return fault;
    const std::span<Value> members = copyInto(context.arena(), items);
    std::stable_sort(members.begin(), members.end(), sortsBefore);
    return Value::ofItems(ValueKind::Set,
                          {members.begin(), std::unique(members.begin(), members.end(), equal)});
}

Value makeDict(std::span<const Value> keysAndValues, Context& context) {
    const std::span<Value> items = copyInto(context.arena(), keysAndValues);
    std::size_t size = 0;
    for (std::size_t i = 0; i < keysAndValues.size(); i += 2) {
        const Value key = keysAndValues[i];
        if (const Value fault = checkHashable(key, context); fault.isError())
            return fault;
        std::size_t at = 0;
        while (at < size && !equal(items[at], key))
            at += 2;
        if (at == size) {
            items[at] = key;
            size += 2;
        }
        items[at + 1] = keysAndValues[i + 1];
    }
    return Value::ofItems(ValueKind::Dict, items.first(size));
}

Value iterate(Value value, Context& context) {
    std::vector<Value> items;
    if (value.is(ValueKind::Str)) {
        for (std::size_t at = 0; at < value.text().size(); at += items.back().text().size())
            items.push_back(
                Value::ofStr(value.text().substr(at, characterAt(value.text(), at).bytes)));
    } else if (value.is(ValueKind::Dict)) {
        for (std::size_t i = 0; i < value.items().size(); i += 2)
            items.push_back(value.items()[i]);
    } else if (value.hasItems()) {
        return Value::ofItems(ValueKind::List, value.items());
    } else {
        return context.raise(concat("TypeError: ", typeName(value), " has no items"));
    }
    return context.makeItems(ValueKind::List, items);
}

const Value* findInDict(Value dict, Value key) {
    for (std::size_t i = 0; i < dict.items().size(); i += 2)
        if (equal(dict.items()[i], key))
            return &dict.items()[i + 1];
    return nullptr;
}

bool isSubset(Value a, Value b) {
    return std::ranges::all_of(a.items(), [&](Value item) { return setHas(b, item); });
}

Value combineSets(Operator op, Value a, Value b, Context& context) {
    // Of 1 and 1.0, Python's intersection keeps the one from the smaller set.
    if (op == Operator::BitAnd && b.items().size() <= a.items().size())
        std::swap(a, b);
    std::vector<Value> members;
    for (const Value item : a.items())
        if (op == Operator::BitOr || setHas(b, item) == (op == Operator::BitAnd))
            members.push_back(item);
    if (op == Operator::BitOr || op == Operator::BitXor)
        for (const Value item : b.items())
            if (!setHas(a, item))
                members.push_back(item);
    return makeSet(members, context);
}

Value contains(Value container, Value item, Context& context) {
    if (container.is(ValueKind::Str)) {
        if (!item.is(ValueKind::Str))
            return context.raise(
                concat("TypeError: cannot look for ", typeName(item), " in a str"));
        return Value::ofBool(container.text().find(item.text()) != std::string_view::npos);
    }
    if (!container.hasItems())
        return iterate(container, context);
    if (container.isSequence())
        return Value::ofBool(std::ranges::any_of(
            container.items(), [&](Value member) { return equal(member, item); }));
    // Python looks a set up in a set as if it were frozen, and no set here holds frozen ones.
    if (container.is(ValueKind::Set) && item.is(ValueKind::Set))
        return Value::ofBool(false);
    if (const Value fault = checkHashable(item, context); fault.isError())
        return fault;
    return Value::ofBool(container.is(ValueKind::Set) ? setHas(container, item)
                                                      : findInDict(container, item) != nullptr);
}

Value itemAt(Value container, Value index, Context& context) {
    if (container.is(ValueKind::Dict))
        return dictItem(container, index, context);
    if (container.isEventTuple() && index.is(ValueKind::Str))
        return namedItem(container, index, context);
    if (!container.isSequence() || !index.isIntegral())
        return context.raise(
            concat("TypeError: cannot index ", typeName(container), " with ", typeName(index)));
    const Indexed items(container, context);
    const std::int64_t at = index.integer() + (index.integer() < 0 ? items.size() : 0);
    if (at < 0 || at >= items.size())
        return context.raise(concat("IndexError: index ", index.integer(), " is outside a ",
                                    typeName(container), " of length ", items.size()));
    return items[at];
}

Value slice(Value sequence, Value start, Value stop, Value step, Context& context) {
    if (!sequence.isSequence())
        return context.raise(concat("TypeError: cannot slice ", typeName(sequence)));
    if (step.isIntegral() && step.integer() == 0)
        return context.raise("ValueError: the step of a slice cannot be zero");
    for (const Value bound : {start, stop, step})
        if (!bound.is(ValueKind::None) && !bound.isIntegral())
            return context.raise(concat("TypeError: cannot slice with ", typeName(bound)));

    const Indexed items(sequence, context);
    const std::int64_t size = items.size();
    const std::int64_t stride =
        step.is(ValueKind::None) ? 1 : std::clamp(step.integer(), -size - 1, size + 1);
    const std::int64_t lowest = stride > 0 ? 0 : -1;
    const std::int64_t highest = lowest + size;
    const auto resolve = [&](Value bound, bool defaultsToLowest) {
        if (bound.is(ValueKind::None))
            return defaultsToLowest ? lowest : highest;
        return std::clamp(bound.integer() + (bound.integer() < 0 ? size : 0), lowest, highest);
    };

    std::vector<Value> picked;
    const std::int64_t end = resolve(stop, stride < 0);
    for (std::int64_t at = resolve(start, stride > 0); stride > 0 ? at < end : at > end;
         at += stride)
        picked.push_back(items[at]);
    if (!sequence.is(ValueKind::Str))
        return context.makeItems(sequence.kind(), picked);
    std::string text;
    for (const Value character : picked)
        text += character.text();
    return context.makeStr(text);
}

} // namespace dltl::core

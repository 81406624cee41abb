#include "log/event_log.h"

#include "base/allocator.h"
#include "base/input_file.h"
#include "base/text.h"

#include <algorithm>
#include <map>
#include <numeric>

namespace dltl::core {
namespace {

/// With `_` for each character that a word cannot hold or, if `collapses`, for each run of them
/// between two others.
std::string underscored(std::string_view name, bool collapses) {
    std::u32string word;
    for (const char32_t c : toCodePoints(name))
        if (isWordCharacter(c) && c != U'_')
            word += c;
        else if (!collapses || (!word.empty() && word.back() != U'_'))
            word += U'_';
    if (collapses && word.ends_with(U'_'))
        word.pop_back();
    return toUtf8(word);
}

} // namespace

EventLog::EventLog(Origin origin, Traces traces, std::vector<Column> columns)
    : origin_(std::move(origin)), traces_(std::move(traces)), firstEvents_(traces_.starts.back()),
      lastEvents_(traces_.starts.back()), columns_(std::move(columns)) {
    resizeLarge(traceOfEvent_, traces_.starts.back(), 1);
    for (std::uint32_t trace = 0; trace < traceCount(); ++trace) {
        const EventRange events = eventsOf(trace);
        traceOfEvent_[events.begin] = trace > 0 ? 1 : 0;
        firstEvents_.set(events.begin);
        lastEvents_.set(events.end - 1);
    }
    // A prefix sum, since a loop over each trace would mispredict its end.
    std::partial_sum(traceOfEvent_.begin(), traceOfEvent_.end(), traceOfEvent_.begin());
    for (const Column& column : columns_)
        (column.type == ColumnType::Atom ? atomColumns_ : attributes_).push_back(&column);
    indexAtoms();
    for (const std::string& file : files())
        stamps_[file] = stampOf(file);
}

const std::vector<EventIndex>& EventLog::placesInFile() const {
    if (!traces_.placesInFile.empty())
        return traces_.placesInFile;
    if (!traces_.sourceRows.empty())
        return traces_.sourceRows;
    return remembered(&traces_, [&] {
        std::vector<EventIndex> places(eventCount());
        EventIndex next = 0;
        for (const std::uint32_t trace : traces_.fileOrder)
            for (EventIndex event = eventsOf(trace).begin; event < eventsOf(trace).end; ++event)
                places[event] = next++;
        return places;
    });
}

std::vector<std::string> EventLog::files() const {
    std::vector<std::string> all = origin_.otherFiles;
    all.insert(all.begin(), origin_.path);
    return all;
}

bool EventLog::hasChanged(const std::string& file) const {
    return stampOf(file) != stamps_.at(file);
}

bool EventLog::hasFileChanged() const {
    return std::ranges::any_of(files(), [&](const std::string& file) { return hasChanged(file); });
}

void EventLog::indexAtoms() {
    std::map<std::string_view, std::vector<AtomSource>> sources;
    for (const Column* column : atomColumns_)
        for (std::uint32_t code = 0; code < column->values.size(); ++code)
            if (column->values[code].is(Value::Kind::Str))
                sources[column->values[code].text()].push_back({column, code});
    for (auto& [name, places] : sources) {
        atoms_.emplace_back(name);
        atomSources_.push_back(std::move(places));
    }
}

std::optional<std::size_t> EventLog::tupleIndexOf(std::string_view attribute) const {
    for (std::size_t i = 0; i < attributes_.size(); ++i)
        if (attributes_[i]->name == attribute)
            return firstAttributeIndex + i;
    for (const auto& [role, name] : origin_.roles)
        if (role != Role::Case && roleNames[static_cast<std::size_t>(role)].alias == attribute)
            return tupleIndexOf(name);
    return std::nullopt;
}

const Column* EventLog::attributeNamed(std::string_view attribute) const {
    const std::optional<std::size_t> index = tupleIndexOf(attribute);
    return index ? attributes_[*index - firstAttributeIndex] : nullptr;
}

const Column* EventLog::column(Role role) const {
    return origin_.roles.contains(role) ? attributeNamed(origin_.roles.at(role)) : nullptr;
}

std::vector<AtomId> EventLog::atomsFitting(std::string_view name) const {
    if (const std::optional<AtomId> exact = findAtom(name))
        return {*exact};
    const Column* activity = column(Role::Activity);
    if (const auto shown =
            activity != nullptr ? findAtom(activity->shownSpelling(name)) : std::nullopt)
        return {*shown};
    // A .mod log keeps SemanticDLTL's meaning, in which an unknown atom is false.
    if (isClassic() || wordEnd(name, 0) != name.size())
        return {};
    const std::string wanted = underscored(name, true);
    std::vector<AtomId> fitting;
    std::vector<AtomId> closest;
    for (AtomId atom = 0; atom < atoms_.size(); ++atom) {
        if (wordEnd(atoms_[atom], 0) == atoms_[atom].size() ||
            underscored(atoms_[atom], true) != wanted)
            continue;
        fitting.push_back(atom);
        if (underscored(atoms_[atom], false) == name)
            closest.push_back(atom);
    }
    if (fitting.empty() && activity != nullptr && activity->spellings &&
        name.find('_') != std::string_view::npos)
        for (const auto& [other, shown] : *activity->spellings)
            if (const auto atom = findAtom(shown); atom && underscored(other, true) == wanted &&
                                                   std::ranges::count(fitting, *atom) == 0)
                fitting.push_back(*atom);
    // With no underscore typed, `Approve` must not come to mean 'Approve?'.
    return closest.size() == 1 || name.find('_') == std::string_view::npos ? closest : fitting;
}

std::optional<AtomId> EventLog::findAtom(std::string_view name) const {
    const auto found = std::lower_bound(atoms_.begin(), atoms_.end(), name);
    if (found == atoms_.end() || *found != name)
        return std::nullopt;
    return static_cast<AtomId>(found - atoms_.begin());
}

bool EventLog::hasAtom(EventIndex event, AtomId atom) const {
    return std::ranges::any_of(sourcesOf(atom), [&](AtomSource source) {
        return source.column->codes[event] == source.code;
    });
}

Value EventLog::tupleItem(EventIndex event, std::size_t index, Arena& arena) const {
    if (index == positionIndex)
        return Value::ofSize(positionOf(event));
    if (index == atomsIndex)
        return atomSet(event, arena);
    return attributes_[index - firstAttributeIndex]->at(event);
}

Value EventLog::atomSet(EventIndex event, Arena& arena) const {
    std::pmr::vector<Value> names(&arena);
    names.reserve(atomColumns_.size());
    for (const Column* column : atomColumns_)
        if (const Value name = column->at(event); name.is(Value::Kind::Str))
            names.push_back(name);
    return stringSet(names, arena);
}

} // namespace dltl::core

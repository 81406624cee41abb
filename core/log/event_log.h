// The immutable log: columns of events, stored trace after trace in the order of the trace ids.
#pragma once

#include "base/bit_vector.h"
#include "log/origin.h"
#include "table/column.h"

#include <mutex>
#include <optional>
#include <typeindex>

namespace dltl::core {

using AtomId = std::uint32_t;

struct PlainValues;

/// A half-open range of events.
struct EventRange {
    EventIndex begin = 0;
    EventIndex end = 0;

    std::size_t size() const { return end - begin; }
    bool empty() const { return begin >= end; }
};

/// Whether it describes the case, and so is the same at each of its events.
inline bool isOfCase(const Column& attribute) {
    return attribute.name.starts_with(casePrefix) && !attribute.isOfEvents;
}

/// Where an atom occurs: a column, and the atom's code there.
struct AtomSource {
    const Column* column = nullptr;
    std::uint32_t code = 0;
};

struct Traces {
    std::vector<std::string_view> ids; ///< Sorted.
    std::vector<EventIndex> starts;    ///< Of each trace, then the end of the last. None is empty.
    std::vector<std::uint32_t> fileOrder; ///< The traces as they first appear in the file.
    std::shared_ptr<const Arena> storage; ///< What `ids` point into.
    /// For each event, a number that follows the file. Empty if `sourceRows` serve, or the file
    /// lists trace after trace.
    std::vector<EventIndex> placesInFile;
    /// For each event of a table, if it was asked for: its row there, from 0.
    std::vector<EventIndex> sourceRows;
    std::size_t sourceRowCount = 0;
};

class EventLog {
public:
    /// An event's tuple in a data expression is (position, atoms, attributes...).
    static constexpr std::size_t positionIndex = 0;
    static constexpr std::size_t atomsIndex = 1;
    static constexpr std::size_t firstAttributeIndex = 2;

    EventLog(Origin origin, Traces traces, std::vector<Column> columns);
    EventLog(const EventLog&) = delete;
    EventLog& operator=(const EventLog&) = delete;

    /// The same events with other columns.
    std::shared_ptr<const EventLog> withColumns(std::vector<Column> columns) const {
        auto other = std::make_shared<EventLog>(origin_, traces_, std::move(columns));
        other->stamps_ = stamps_;
        return other;
    }

    const Origin& origin() const { return origin_; }
    const std::string& path() const { return origin_.path; }

    /// All that it was read from, `path` first.
    std::vector<std::string> files() const;
    /// Whether that one of its files differs from when it was loaded.
    bool hasChanged(const std::string& file) const;
    /// Whether any does.
    bool hasFileChanged() const;
    /// A .mod log. Its formulas keep SemanticDLTL's meaning, in which nothing is unknown.
    bool isClassic() const { return origin_.format == LogFormat::Mod; }

    std::size_t eventCount() const { return traceOfEvent_.size(); }
    std::size_t traceCount() const { return traces_.ids.size(); }
    std::string_view traceId(std::size_t trace) const { return traces_.ids[trace]; }
    std::optional<std::size_t> findTrace(std::string_view id) const {
        const auto same = std::ranges::equal_range(traces_.ids, id);
        return same.empty() ? std::nullopt
                            : std::optional<std::size_t>(same.begin() - traces_.ids.begin());
    }
    EventRange eventsOf(std::size_t trace) const {
        return {traces_.starts[trace], traces_.starts[trace + 1]};
    }
    const std::vector<std::uint32_t>& tracesInFileOrder() const { return traces_.fileOrder; }
    /// For each event, a number that orders those of different traces as the file does.
    const std::vector<EventIndex>& placesInFile() const;
    /// Empty unless `LoadOptions::keepsRows` asked for them, of a table.
    std::span<const EventIndex> sourceRows() const { return traces_.sourceRows; }
    std::size_t sourceRowCount() const { return traces_.sourceRowCount; }
    std::size_t traceOf(EventIndex event) const { return traceOfEvent_[event]; }
    /// From 1, within the event's trace.
    std::size_t positionOf(EventIndex event) const {
        return event - traces_.starts[traceOf(event)] + 1;
    }
    const BitVector& firstEvents() const { return firstEvents_; }
    const BitVector& lastEvents() const { return lastEvents_; }

    /// All columns, in the order of the file.
    const std::vector<Column>& columns() const { return columns_; }
    /// The columns that hold no atoms.
    const std::vector<const Column*>& attributes() const { return attributes_; }
    /// The attribute that plays the role, or null.
    const Column* column(Role role) const;
    /// The index in an event's tuple of the attribute with this name or, failing that, this alias.
    std::optional<std::size_t> tupleIndexOf(std::string_view attribute) const;
    const Column* attributeNamed(std::string_view attribute) const;

    /// With any events that `--as-of` left out, since they too show which attributes and
    /// transitions an activity has. Its columns have the same codes.
    const EventLog& uncut() const { return origin_.uncut ? *origin_.uncut : *this; }
    /// The events that lack the attribute, though it belongs to their activity. It must lack some.
    const BitVector& gapsIn(const Column& attribute) const;
    /// For each code of the activities: whether the attribute belongs to that one.
    const std::vector<bool>& activitiesWith(const Column& attribute) const;
    const PlainValues& plainValuesOf(const Column& attribute) const;
    /// The instant up to which the log tells what happened; nothing if it has no times.
    std::optional<double> asOf() const;

    /// A part of each of an attribute's dates, as a column that lives as long as the log.
    const Column& datePart(const Column& dates, DatePart part) const;

    /// What `make` gives, worked out once for each such function and key. It lives as long as the
    /// log.
    template <typename Make>
    const auto& remembered(const void* key, const Make& make) const {
        using Made = decltype(make());
        const std::pair place(std::type_index(typeid(Make)), key);
        std::unique_lock lock(mutex_);
        if (!remembered_.contains(place)) {
            lock.unlock(); // `make` may ask the log for more.
            auto made = std::make_shared<const Made>(make());
            lock.lock();
            remembered_.emplace(place, std::move(made));
        }
        return *static_cast<const Made*>(remembered_.at(place).get());
    }

    /// Sorted; an atom's id is its place here.
    const std::vector<std::string>& atoms() const { return atoms_; }
    std::optional<AtomId> findAtom(std::string_view name) const;
    /// The atom of that name or spelling or else, in an XES or CSV log, those that match it once
    /// their spaces and punctuation are written as `_`.
    std::vector<AtomId> atomsFitting(std::string_view name) const;
    const std::vector<AtomSource>& sourcesOf(AtomId atom) const { return atomSources_[atom]; }
    bool hasAtom(EventIndex event, AtomId atom) const;

    /// Item `index` of the event's tuple.
    Value tupleItem(EventIndex event, std::size_t index, Arena& arena) const;
    std::size_t tupleSize() const { return firstAttributeIndex + attributes_.size(); }

private:
    void indexAtoms();
    Value atomSet(EventIndex event, Arena& arena) const;

    Origin origin_;
    std::map<std::string, std::string>
        stamps_; ///< `stampOf` each file at loading, to detect changes.
    Traces traces_;
    std::vector<std::uint32_t> traceOfEvent_;
    BitVector firstEvents_;
    BitVector lastEvents_;
    std::vector<Column> columns_;
    std::vector<const Column*> attributes_;
    std::vector<const Column*> atomColumns_;
    std::vector<std::string> atoms_;
    std::vector<std::vector<AtomSource>> atomSources_;

    // Worked out when first asked for.
    mutable std::mutex mutex_;
    mutable std::map<std::pair<std::type_index, const void*>, std::shared_ptr<const void>>
        remembered_;
    mutable std::map<const Column*, std::shared_ptr<const PlainValues>> plainValues_;
    mutable std::map<std::pair<const Column*, DatePart>, Column> dateParts_;
};

} // namespace dltl::core

#include "engine/key_groups.h"

#include "expr/comparison.h"
#include "expr/evaluate.h"

#include <numeric>

namespace dltl::core {
namespace {

using Entry = KeyGroups::Entry;
using LookupKind = KeyGroups::Lookup::Kind;

/// The hash of a value that equals nothing. The others have 32 bits.
constexpr std::int64_t unequalled = -1;
constexpr KeyGroups::Group raisingHash = 0x5BD1E995;

std::int64_t hashOf(Value value, std::string& key) {
    key.clear();
    return appendEqualityKey(value, key) ? HashedText(key).hash() : unequalled;
}

using Buckets = std::array<std::uint32_t, 256>;

/// A stable counting sort by one byte. Returns where each bucket ends.
Buckets distribute(std::span<const Entry> from, Entry* to, int shift) {
    Buckets places{};
    for (const Entry entry : from)
        ++places[entry >> shift & 0xFF];
    std::exclusive_scan(places.begin(), places.end(), places.begin(), 0U);
    for (const Entry entry : from)
        to[places[entry >> shift & 0xFF]++] = entry;
    return places;
}

/// A radix sort, so ordinals that ascend go on doing so. The top byte goes first, which leaves
/// buckets that fit the cache.
void sortByGroup(std::vector<Entry>& entries) {
    std::vector<Entry> other(entries.size());
    std::uint32_t begin = 0;
    for (const std::uint32_t end : distribute(entries, other.data(), 56)) {
        const std::span<Entry> here(entries.data() + begin, end - begin);
        const std::span<Entry> there(other.data() + begin, end - begin);
        if (!here.empty()) {
            distribute(there, here.data(), 32);
            distribute(here, there.data(), 40);
            distribute(there, here.data(), 48);
        }
        begin = end;
    }
}

} // namespace

KeyGroups::KeyGroups(std::vector<Relation> equalities, const BitVector& candidates, Anchors anchors,
                     Direction direction, const Sequences& sequences, Context& context)
    : equalities_(std::move(equalities)), direction_(direction), sequences_(&sequences) {
    for (const Relation& equality : equalities_) {
        for (const Expression* part : {equality.candidateParts()[0], equality.anchorParts()[0]})
            if (part->readAs == nullptr)
                hashCodes(part->column, candidates.count());
    }
    entries_ = sortedEntries(Side::Candidate, candidates, context);
    lookUpAhead(anchors, context);
}

KeyGroups::Lookup KeyGroups::computeKey(Side side, std::size_t trace, Context& context,
                                        std::string& key) const {
    if (!isKeyed()) // Numbered in search order, so that the entries need no sorting.
        return {LookupKind::Found, ordinalOf(static_cast<EventIndex>(trace), direction_)};
    Lookup found{LookupKind::Found};
    for (const Relation& equality : equalities_) {
        const Expression& part =
            *(side == Side::Anchor ? equality.anchorParts() : equality.candidateParts())[0];
        std::int64_t hash = 0;
        if (const auto known = hashOfCode_.find(part.column);
            known != hashOfCode_.end() && part.readAs == nullptr) {
            hash = known->second[part.column->codes[context.bindings[part.variable]]];
        } else {
            const Value value = evaluateAt(equality.test().span, part, context);
            if (value.isError())
                return {LookupKind::Raises, raisingHash + static_cast<Group>(trace)};
            hash = hashOf(value, key);
        }
        found.kind = hash == unequalled ? LookupKind::EqualsNothing : found.kind;
        found.group = found.group * 0x9E3779B1 + static_cast<Group>(hash);
    }
    found.group += static_cast<Group>(trace);
    return found;
}

void KeyGroups::hashCodes(const Column* column, std::size_t candidateCount) {
    if (column == nullptr || !column->isCoded() || column->hasMissing() ||
        column->values.size() > 4 * candidateCount || hashOfCode_.contains(column))
        return;
    std::vector<std::int64_t>& hashes = hashOfCode_[column];
    hashes.reserve(column->values.size());
    std::string key;
    for (const Value value : column->values)
        hashes.push_back(hashOf(value, key));
}

std::vector<Entry> KeyGroups::sortedEntries(Side side, const BitVector& events, Context& context) {
    EventIndex& binding =
        context.bindings[side == Side::Anchor ? anchorVariable_ : presentVariable];
    std::string key;
    std::vector<Entry> entries;
    entries.reserve(events.count());
    events.forEachSet(0, events.size(), [&](std::size_t event) {
        context.job.throwIfCancelled();
        const auto place = static_cast<EventIndex>(event);
        binding = sequences_->eventAt(place);
        if (const EventIndex coming = place + 16; coming < events.size())
            for (const auto& [column, hashes] : hashOfCode_)
                __builtin_prefetch(&hashes[column->codes[sequences_->eventAt(coming)]]);
        const Lookup found = computeKey(side, sequences_->numberAt(place), context, key);
        const bool isRaisingCandidate = found.kind == LookupKind::Raises && side == Side::Candidate;
        anyRaises_ = anyRaises_ || isRaisingCandidate;
        if (found.kind == LookupKind::Found || isRaisingCandidate)
            entries.push_back(entryOf(found.group, ordinalOf(place, direction_)));
    });
    if (direction_ == Direction::Past)
        std::reverse(entries.begin(), entries.end());
    if (isKeyed())
        sortByGroup(entries);
    return entries;
}

void KeyGroups::lookUpAhead(Anchors anchors, Context& context) {
    constexpr std::size_t sparsest = 16;
    VariableSet variables = 0;
    for (const Relation& equality : equalities_)
        variables |= equality.anchorParts()[0]->variables;
    if (!std::has_single_bit(variables) || (variables & anchors.variables) == 0 ||
        entries_.empty() || anchors.events.count() * sparsest < context.log.eventCount())
        return;

    anchorVariable_ = std::countr_zero(variables);
    lookupOfAnchor_.resize(context.log.eventCount());
    std::uint32_t index = 0;
    for (const Entry anchor : sortedEntries(Side::Anchor, anchors.events, context)) {
        while (index < entries_.size() && entries_[index] < anchor)
            ++index;
        lookupOfAnchor_[sequences_->eventAt(ordinalOf(static_cast<Ordinal>(anchor), direction_))] =
            {LookupKind::Found, groupOf(anchor), index};
    }
}

KeyGroups::Lookup KeyGroups::lookUp(EventIndex event, Context& context, std::string& key) const {
    if (!lookupOfAnchor_.empty())
        if (const Lookup& known = lookupOfAnchor_[context.bindings[anchorVariable_]];
            known.kind != LookupKind::Unknown)
            return known;
    return computeKey(Side::Anchor, sequences_->numberAt(event), context, key);
}

std::size_t KeyGroups::comingHint(const Context& context) const {
    const std::size_t coming = context.bindings[anchorVariable_] + 16;
    return coming < lookupOfAnchor_.size() ? lookupOfAnchor_[coming].hint : 0;
}

std::optional<KeyGroups::Group> KeyGroups::raisingGroup(std::size_t trace) const {
    return anyRaises_ ? std::optional(raisingHash + static_cast<Group>(trace)) : std::nullopt;
}

std::size_t KeyGroups::lowerBound(Entry entry, std::size_t hint) const {
    if (hint > 0 && entries_[hint - 1] >= entry)
        return std::lower_bound(entries_.data(), entries_.data() + hint, entry) - entries_.data();
    // Gallops, so that the cost is the logarithm of the distance from the hint.
    std::size_t end = hint;
    for (std::size_t step = 1; end < entries_.size() && entries_[end] < entry; step *= 2) {
        hint = end + 1;
        end = std::min(end + step, entries_.size());
    }
    return std::lower_bound(entries_.data() + hint, entries_.data() + end, entry) - entries_.data();
}

} // namespace dltl::core

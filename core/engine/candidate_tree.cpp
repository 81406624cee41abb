#include "engine/candidate_tree.h"

#include "engine/binding.h"
#include "expr/comparison.h"

#include <numeric>

namespace dltl::core {
namespace {

// The groups that come before those of the keys.
constexpr std::uint32_t raisingGroup = 0;   ///< Computing the key raises an exception.
constexpr std::uint32_t unmatchedGroup = 1; ///< The key equals nothing. Never searched.
constexpr std::uint32_t firstKeyGroup = 2;

} // namespace

CandidateTree::CandidateTree(const std::vector<Condition>& conditions, BitVector candidates,
                             Direction direction, const Run& run) {
    for (const auto& [open, wanted] : conditions) {
        if (open->term->isClosed() || open->search) {
            const BitVector& may = open->search ? open->bounds.may : open->bounds.must;
            wanted ? candidates &= may : candidates -= open->bounds.must;
        } else if (open->term->kind == PlanNode::Kind::Test) {
            addTest(*open, wanted);
        }
    }

    std::vector<EventIndex> events;
    events.reserve(candidates.count());
    candidates.forEachSet(0, candidates.size(), [&](std::size_t event) {
        events.push_back(static_cast<EventIndex>(event));
    });
    if (direction == Direction::Past)
        std::reverse(events.begin(), events.end());
    Context context(run.log, run.job);
    arrange(events, direction, context);

    levelStarts_ = {0, order_.size()};
    for (std::size_t width = order_.size(); width > 1;) {
        width = (width + 1) / 2;
        levelStarts_.push_back(levelStarts_.back() + width);
    }
    for (Comparison& comparison : comparisons_)
        buildTrees(comparison, direction, context);
}

void CandidateTree::addTest(const OpenNode& open, bool wanted) {
    const PlanNode& test = *open.term.node;
    const Outcomes passing = outcomeOf(test.expected);
    const Literal literal{&test,
                          wanted != open.term.isNegated ? passing : Outcomes(anyOutcome ^ passing)};
    if ((test.test->variables & presentBit) == 0) {
        guards_.push_back(literal);
    } else if (std::optional<Relation> relation = Relation::of(test)) {
        const Outcomes ifUnequal = outcomeOf(test.test->op == Operator::NotEqual);
        const bool needsEqual = relation->isByKey() && (literal.accepted & ifUnequal) == 0;
        (needsEqual ? equalities_ : comparisons_).push_back({literal, std::move(*relation)});
    }
}

/// Sorts the events by group, keeping their order within each.
void CandidateTree::arrange(const std::vector<EventIndex>& events, Direction direction,
                            Context& context) {
    std::vector<std::uint32_t> groups(events.size(), firstKeyGroup);
    std::string key;
    for (std::size_t i = 0; i < events.size() && !equalities_.empty(); ++i) {
        context.job.throwIfCancelled();
        context.bindings[presentVariable] = events[i];
        groups[i] = groupOf(context, key);
    }

    groupStarts_.assign(firstKeyGroup + std::max<std::size_t>(groupKeys_.size(), 1) + 1, 0);
    for (const std::uint32_t group : groups)
        ++groupStarts_[group];
    std::partial_sum(groupStarts_.begin(), groupStarts_.end(), groupStarts_.begin());
    order_.resize(events.size());
    for (std::size_t i = events.size(); i-- > 0;)
        order_[--groupStarts_[groups[i]]] = ordinalOf(events[i], direction);
}

std::uint32_t CandidateTree::groupOf(Context& context, std::string& key) {
    key.clear();
    bool canMatch = true;
    for (const Comparison& equality : equalities_) {
        const Value value = evaluateAt(equality.literal.test->span,
                                       *equality.relation.candidateParts()[0], context);
        if (value.isError())
            return raisingGroup;
        canMatch = appendEqualityKey(value, key) && canMatch;
    }
    return canMatch ? firstKeyGroup + groupKeys_.intern(key) : unmatchedGroup;
}

void CandidateTree::buildTrees(Comparison& comparison, Direction direction,
                               Context& context) const {
    std::vector<EventIndex> events(order_.size());
    std::transform(order_.begin(), order_.end(), events.begin(),
                   [&](Ordinal ordinal) { return ordinalOf(ordinal, direction); });
    std::vector<Spread>& trees = comparison.trees;
    const std::size_t partCount = comparison.relation.candidateParts().size();
    trees.reserve(partCount * levelStarts_.back());
    for (std::size_t part = 0; part < partCount; ++part) {
        const std::size_t base = trees.size();
        comparison.relation.appendCandidateSpreads(part, events, context, trees);
        for (std::size_t level = 0; level + 2 < levelStarts_.size(); ++level) {
            const std::size_t end = base + levelStarts_[level + 1];
            for (std::size_t child = base + levelStarts_[level]; child < end; child += 2)
                trees.push_back(trees[child].joined(trees[std::min(child + 1, end - 1)]));
        }
    }
}

bool CandidateTree::guardsPass(Context& context, const Faults& faults) const {
    return std::all_of(guards_.begin(), guards_.end(), [&](const Literal& guard) {
        const Value value = evaluateAt(guard.test->span, *guard.test->test, context);
        const Outcomes outcome = value.isError() ? mayRaise : outcomeOf(value.isTruthy());
        return (outcome & guard.acceptedNow(faults)) != 0;
    });
}

Ordinal CandidateTree::findFirst(Ordinal from, Ordinal limit, Context& context,
                                 const Faults& faults, Scratch& scratch) const {
    if (!guardsPass(context, faults))
        return limit;
    if (equalities_.empty())
        return findInGroup(firstKeyGroup, from, limit, context, faults, scratch);

    scratch.key.clear();
    bool canMatch = true;
    bool acceptsRaising = false;
    for (const Comparison& equality : equalities_) {
        const bool accepts = (equality.literal.acceptedNow(faults) & mayRaise) != 0;
        const Value value =
            evaluateAt(equality.literal.test->span, *equality.relation.anchorParts()[0], context);
        if (value.isError()) // Then the comparison raises with every candidate.
            return accepts ? from : limit;
        canMatch = appendEqualityKey(value, scratch.key) && canMatch;
        acceptsRaising = acceptsRaising || accepts;
    }
    if (const auto code = canMatch ? groupKeys_.find(scratch.key) : std::nullopt)
        limit = findInGroup(firstKeyGroup + *code, from, limit, context, faults, scratch);
    return acceptsRaising ? findInGroup(raisingGroup, from, limit, context, faults, scratch)
                          : limit;
}

bool CandidateTree::admits(std::size_t node, const Scratch& scratch) const {
    const Spread* anchors = scratch.anchors.data();
    for (std::size_t i = 0; i < comparisons_.size(); ++i) {
        const Comparison& comparison = comparisons_[i];
        if ((comparison.relation.outcomes(&comparison.trees[node], levelStarts_.back(), anchors) &
             scratch.accepted[i]) == 0)
            return false;
        anchors += comparison.relation.anchorParts().size();
    }
    return true;
}

Ordinal CandidateTree::findInGroup(std::uint32_t group, Ordinal from, Ordinal limit,
                                   Context& context, const Faults& faults, Scratch& scratch) const {
    const std::size_t end = groupStarts_[group + 1];
    std::size_t index =
        std::lower_bound(order_.data() + groupStarts_[group], order_.data() + end, from) -
        order_.data();
    const auto isInRange = [&](std::size_t leaf) { return leaf < end && order_[leaf] < limit; };
    if (!isInRange(index))
        return limit;

    scratch.anchors.clear();
    scratch.accepted.clear();
    for (const Comparison& comparison : comparisons_) {
        scratch.accepted.push_back(comparison.literal.acceptedNow(faults));
        for (std::size_t part = 0; part < comparison.relation.anchorParts().size(); ++part)
            scratch.anchors.push_back(comparison.relation.anchorSpread(part, context, scratch.key));
    }

    // Node `index` of a level covers the leaves from `index << level` on. Subtrees that are ruled
    // out are skipped in growing steps, so the cost is the logarithm of the distance.
    for (std::size_t level = 0; isInRange(index << level);) {
        if (admits(levelStarts_[level] + index, scratch)) {
            if (level == 0)
                return order_[index];
            --level;
            index *= 2;
        } else if (++index % 2 == 0) {
            ++level;
            index /= 2;
        }
    }
    return limit;
}

} // namespace dltl::core

#include "engine/partner_index.h"

namespace dltl::core {
namespace {

using Conjunction = std::vector<WantedValue>;

/// Alternatives of which at least one is met wherever `open` has the wanted value.
std::vector<Conjunction> alternativesOf(const OpenNode& open, bool wanted) {
    // Each alternative costs memory for every candidate. Leaving a condition out only skips less.
    constexpr std::size_t mostAlternatives = 8;
    constexpr std::size_t largestProduct = 4;
    if (open.term->isClosed() || open.term->kind != PlanNode::Kind::And)
        return {{{&open, wanted}}};

    const bool needsAll = wanted != open.term.isNegated;
    std::vector<Conjunction> alternatives(needsAll ? 1 : 0);
    for (const OpenNode& operand : open.operands) {
        const std::vector<Conjunction> ways = alternativesOf(operand, needsAll);
        if (!needsAll) {
            alternatives.insert(alternatives.end(), ways.begin(), ways.end());
            if (alternatives.size() > mostAlternatives)
                return {{}};
        } else if (alternatives.size() == 1 || ways.size() == 1 ||
                   alternatives.size() * ways.size() <= largestProduct) {
            std::vector<Conjunction> product;
            for (const Conjunction& known : alternatives) {
                for (const Conjunction& way : ways) {
                    Conjunction& both = product.emplace_back(known);
                    both.insert(both.end(), way.begin(), way.end());
                }
            }
            alternatives = std::move(product);
        }
    }
    return alternatives;
}

BitVector stopsInLongTraces(const Search& search, const CheckState& check) {
    BitVector stops = search.stops;
    for (std::size_t trace = 0; trace < check.sequences.count() && !check.options.alwaysIndex;
         ++trace)
        if (const EventRange events = check.sequences.placesOf(trace);
            events.size() <= PartnerIndex::shortTrace)
            stops.assign(events.begin, events.end, false);
    return stops;
}

} // namespace

PartnerIndex::PartnerIndex(const OpenNode& search, Anchors anchors, const CheckState& check)
    : direction_(search.term->direction) {
    const BitVector stops = stopsInLongTraces(*search.search, check);
    Context context(check.log, check.job, &check.aggregates);
    try {
        // An Until stops where its goal holds or its left side does not; a Run has no goal.
        for (std::size_t side = 0; side < search.operands.size(); ++side)
            for (const Conjunction& conditions : alternativesOf(search.operands[side], side == 1))
                if (CandidateTree tree(conditions, stops, anchors, direction_, check.sequences,
                                       context);
                    !tree.empty())
                    alternatives_.push_back(std::move(tree));
    } catch (const Failure&) {
        // The index computes values that a guard may keep the formula from ever asking for. If one
        // cannot be had, it proposes every stop, and the walker fails only if it gets there.
        alternatives_.clear();
        alternatives_.emplace_back(Conjunction(), stops, anchors, direction_, check.sequences,
                                   context);
    }
    caveats_ = context.caveats;
}

bool PartnerIndex::narrow(EventRange& range, Context& context, const Faults& faults,
                          Scratch& scratch) const {
    const bool looksAhead = direction_ == Direction::Future;
    const Ordinal from = ordinalOf(looksAhead ? range.begin : range.end - 1, direction_);
    const Ordinal limit = from + static_cast<Ordinal>(range.size());
    Ordinal nearest = limit;
    scratch.resize(alternatives_.size());
    try {
        for (std::size_t i = 0; i < alternatives_.size(); ++i)
            nearest = alternatives_[i].findFirst(from, nearest, context, faults, scratch[i]);
    } catch (const Failure&) { // As in the constructor.
        return true;
    }
    if (looksAhead)
        range.begin += nearest - from;
    else
        range.end -= nearest - from;
    return nearest != limit;
}

} // namespace dltl::core

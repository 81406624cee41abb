#include "engine/partner_index.h"

namespace dltl::core {
namespace {

using Conjunction = std::vector<Condition>;

/// Alternatives of which at least one is met wherever `open` has the wanted value.
std::vector<Conjunction> alternativesOf(const OpenNode& open, bool wanted) {
    constexpr std::size_t mostAlternatives = 16;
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
        } else if (alternatives.size() * ways.size() <= mostAlternatives) {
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

BitVector stopsInLongTraces(const Search& search, const Run& run) {
    BitVector stops = search.stops;
    for (std::size_t trace = 0; trace < run.log.traceCount() && !run.options.alwaysIndex; ++trace)
        if (const EventRange events = run.log.eventsOf(trace);
            events.size() <= PartnerIndex::shortTrace)
            stops.assign(events.begin, events.end, false);
    return stops;
}

} // namespace

PartnerIndex::PartnerIndex(const OpenNode& search, const Run& run)
    : direction_(search.term->direction) {
    const BitVector stops = stopsInLongTraces(*search.search, run);
    // An Until stops where its goal holds or its left side does not; a Run has no goal.
    for (std::size_t side = 0; side < search.operands.size(); ++side) {
        for (const Conjunction& conditions : alternativesOf(search.operands[side], side == 1)) {
            CandidateTree tree(conditions, stops, direction_, run);
            if (!tree.empty())
                alternatives_.push_back(std::move(tree));
        }
    }
}

bool PartnerIndex::narrow(EventRange& range, Context& context, const Faults& faults,
                          Scratch& scratch) const {
    const bool looksAhead = direction_ == Direction::Future;
    const Ordinal from = ordinalOf(looksAhead ? range.begin : range.end - 1, direction_);
    const Ordinal limit = from + static_cast<Ordinal>(range.size());
    Ordinal nearest = limit;
    for (const CandidateTree& alternative : alternatives_)
        nearest = alternative.findFirst(from, nearest, context, faults, scratch);
    if (looksAhead)
        range.begin += nearest - from;
    else
        range.end -= nearest - from;
    return nearest != limit;
}

} // namespace dltl::core

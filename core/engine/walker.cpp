#include "engine/walker.h"

namespace dltl::core {
namespace {

using Kind = PlanNode::Kind;

/// Passing over this many events as bits costs about as much as visiting one.
constexpr std::size_t eventsPerStep = 1'024;

template <typename Visit>
void forEachVariable(VariableSet variables, Visit visit) {
    for (; variables != 0; variables &= variables - 1)
        visit(std::countr_zero(variables));
}

/// The value of a search that meets no deciding event.
bool valueIfUndecided(const PlanNode& node) {
    return node.kind == Kind::Run || node.isWeak;
}

} // namespace

Walker::Walker(const CheckState& check, const std::vector<const Search*>& searches, Anchors anchors,
               EventRange chunk, Context& context, Faults& faults)
    : check_(check), anchors_(anchors), faults_(faults), context_(context) {
    // The chunk's share of what building the index would cost.
    for (const Search* search : searches)
        searches_.push_back({static_cast<std::int64_t>(
            chunk.size() / eventsPerStep +
            search->stopCount * chunk.size() / check.sequences.size() + 1)});
}

bool Walker::holdsAtAnchor(const OpenNode& body, EventIndex anchor) {
    if (anchor >= trace_.end)
        trace_ = check_.sequences.placesOf(check_.sequences.numberAt(anchor));
    forEachVariable(anchors_.variables, [&](int variable) {
        context_.bindings[variable] = check_.sequences.eventAt(anchor);
    });
    return holds(body, anchor);
}

std::size_t Walker::searchSteps() const {
    std::size_t steps = eventsVisited_;
    for (const SearchState& state : searches_)
        for (const CandidateTree::Scratch& scratch : state.scratch)
            steps += scratch.nodesTried;
    return steps;
}

bool Walker::holds(const OpenNode& open, EventIndex event) {
    if (open.term->isClosed())
        return open.bounds.must[event];
    if (open.search && open.bounds.must[event] == open.bounds.may[event])
        return open.bounds.must[event];
    return holdsUnnegated(open, event) != open.term.isNegated;
}

bool Walker::holdsUnnegated(const OpenNode& open, EventIndex event) {
    const PlanNode& node = *open.term.node;
    switch (node.kind) {
    case Kind::Test:
        return runTest(node, check_.sequences.eventAt(event), context_, faults_) == TestRun::Passes;
    case Kind::And:
        for (const OpenNode& operand : open.operands)
            if (!holds(operand, event))
                return false;
        return true;
    case Kind::Xor: {
        const bool first = holds(open.operands[0], event);
        return first != holds(open.operands[1], event);
    }
    case Kind::Step:
        if (node.direction == Direction::Future)
            return trace_.end - event > node.count && holds(open.operands[0], event + node.count);
        return event - trace_.begin >= node.count && holds(open.operands[0], event - node.count);
    case Kind::Freeze:
        return holdsBound(open.operands[0], node.binds, event);
    default:
        return searchFrom(open, event);
    }
}

bool Walker::holdsBound(const OpenNode& body, VariableSet variables, EventIndex event) {
    const Bindings outer = context_.bindings;
    forEachVariable(variables, [&](int variable) {
        context_.bindings[variable] = check_.sequences.eventAt(event);
    });
    const bool result = holds(body, event);
    context_.bindings = outer;
    return result;
}

bool Walker::searchFrom(const OpenNode& open, EventIndex event) {
    const PlanNode& node = *open.term.node;
    const bool looksAhead = node.direction == Direction::Future;
    EventRange range =
        looksAhead ? EventRange{event, trace_.end} : EventRange{trace_.begin, event + 1};
    // The bounds have already answered for a run that does not fit in the trace.
    if (node.kind == Kind::Run)
        range = looksAhead ? EventRange{event, event + node.count}
                           : EventRange{event + 1 - node.count, event + 1};
    if (open.search->isRevisited)
        return searchRemembering(open, event, range);
    const std::optional<Decision> decision = decide(open, range);
    return decision ? decision->value : valueIfUndecided(node);
}

bool Walker::searchRemembering(const OpenNode& open, EventIndex event, EventRange range) {
    const PlanNode& node = *open.term.node;
    SearchState& state = searches_[open.search->slot];
    forgetIfRebound(node, state);
    const auto after = state.known.upper_bound(event);
    const auto before = after == state.known.begin() ? state.known.end() : std::prev(after);
    if (before != state.known.end() && event < before->second.end)
        return before->second.value;

    // An Until that is undecided all the way to a known stretch takes that stretch's value.
    const bool isUntil = node.kind == Kind::Until;
    const bool looksAhead = node.direction == Direction::Future;
    bool value = valueIfUndecided(node);
    if (const auto next = looksAhead ? after : before; isUntil && next != state.known.end()) {
        (looksAhead ? range.end : range.begin) = looksAhead ? next->first : next->second.end;
        value = next->second.value;
    }
    if (const std::optional<Decision> decision = decide(open, range)) {
        (looksAhead ? range.end : range.begin) = decision->event + (looksAhead ? 1 : 0);
        value = decision->value;
    }
    if (!isUntil)
        range = {event, event + 1};
    state.known.emplace_hint(after, range.begin, Stretch{range.end, value});
    return value;
}

void Walker::forgetIfRebound(const PlanNode& node, SearchState& state) const {
    forEachVariable(node.freeVariables, [&](int variable) {
        if (state.bindings[variable] != context_.bindings[variable])
            state.known.clear();
        state.bindings[variable] = context_.bindings[variable];
    });
}

std::optional<Walker::Decision> Walker::decide(const OpenNode& open, EventRange range) {
    constexpr std::int64_t stepsPerLookUp = 4;
    const PlanNode& node = *open.term.node;
    if (std::int64_t& credit = searches_[open.search->slot].scanCredit; credit > 0)
        credit += trace_.size() > PartnerIndex::shortTrace ? stepsPerLookUp : 0;

    while (const std::optional<EventIndex> stop = nextStop(open, range)) {
        ++eventsVisited_;
        if (node.kind == Kind::Until && holds(open.operands[1], *stop))
            return Decision{true, *stop};
        if (!holds(open.operands[0], *stop))
            return Decision{false, *stop};
        if (node.direction == Direction::Future)
            range.begin = *stop + 1;
        else
            range.end = *stop;
    }
    return std::nullopt;
}

std::optional<EventIndex> Walker::nextStop(const OpenNode& open, EventRange range) {
    check_.job.throwIfCancelled();
    Search& search = *open.search;
    std::int64_t& credit = searches_[search.slot].scanCredit;
    const bool isLong = trace_.size() > PartnerIndex::shortTrace;
    if (!range.empty() && ((isLong && credit <= 0) || check_.options.alwaysIndex)) {
        SearchState& state = searches_[search.slot];
        if (state.index == nullptr) {
            const std::lock_guard lock(search.indexMutex);
            if (!search.index)
                search.index = std::make_shared<const PartnerIndex>(open, anchors_, check_);
            state.index = search.index.get();
            faults_.add(state.index->caveats());
        }
        if (!state.index->narrow(range, context_, faults_, state.scratch))
            return std::nullopt;
    }

    const bool looksAhead = open.term->direction == Direction::Future;
    const std::size_t stop = looksAhead ? search.stops.findFirst(range.begin, range.end)
                                        : search.stops.findLast(range.begin, range.end);
    if (isLong) {
        const std::size_t skipped = stop == BitVector::npos ? range.size()
                                    : looksAhead            ? stop - range.begin
                                                            : range.end - stop;
        credit -= static_cast<std::int64_t>(1 + skipped / eventsPerStep);
    }
    return stop == BitVector::npos ? std::nullopt : std::optional(static_cast<EventIndex>(stop));
}

} // namespace dltl::core

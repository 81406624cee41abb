#include "engine/closed_evaluator.h"

#include "engine/aggregates.h"
#include "engine/freeze.h"
#include "engine/leaves.h"
#include "engine/projection.h"
#include "log/shared_events.h"

namespace dltl::core {
namespace {

using Kind = PlanNode::Kind;

bool isSameThroughoutCase(const Expression& expression) {
    return expression.readsVariable()
               ? expression.aggregate && expression.aggregate->isSameThroughoutCase()
               : std::ranges::all_of(expression.operands, [](const ExpressionPtr& operand) {
                     return isSameThroughoutCase(*operand);
                 });
}

/// A few word operations are quicker to redo than to keep.
bool isWorthCaching(const PlanNode& node) {
    constexpr std::size_t longChain = 8;
    return node.kind != Kind::True && node.kind != Kind::Xor && node.kind != Kind::Step &&
           (node.kind != Kind::And || node.operands.size() >= longChain);
}

} // namespace

BitVector ClosedEvaluator::evaluate(Term term, const BitVector& care, Faults& faults) {
    check_.job.throwIfCancelled();
    if (term->cost > Cost::Bits && !care.any())
        return care;
    BitVector truth = isWorthCaching(*term.node) ? evaluateCached(*term.node, care, faults)
                                                 : compute(*term.node, care, faults);
    if (term.isNegated)
        truth.flip();
    return truth;
}

BitVector ClosedEvaluator::evaluateCached(const PlanNode& node, const BitVector& care,
                                          Faults& faults) {
    const bool isComputedEverywhere = node.cost == Cost::Bits;
    TruthCache::Entry entry;
    if (const TruthCache::Entry* cached = cache_.find(node)) {
        // Faults are reported only if they happened where this request cares.
        if (isComputedEverywhere || cached->known == care ||
            (cached->faults.empty() && care.isSubsetOf(cached->known))) {
            faults.merge(cached->faults);
            return cached->truth;
        }
        if (cached->faults.empty())
            entry = *cached;
    }

    if (entry.known.size() == 0) {
        entry.truth = compute(node, care, entry.faults);
        entry.known = isComputedEverywhere ? BitVector() : care;
    } else {
        const BitVector missing = care - entry.known;
        entry.truth &= entry.known;
        entry.truth |= compute(node, missing, entry.faults) & missing;
        entry.known = entry.faults.empty() ? entry.known | care : care;
    }
    faults.merge(entry.faults);
    BitVector truth = entry.truth;
    cache_.store(node, std::move(entry));
    return truth;
}

BitVector ClosedEvaluator::reachOf(const PlanNode& temporal, const BitVector& care) const {
    const Kernels back(check_.sequences, opposite(temporal.direction));
    if (temporal.kind == Kind::Step)
        return back.step(care, temporal.count);
    return temporal.kind == Kind::Run ? back.within(care, temporal.count) : back.eventually(care);
}

BitVector ClosedEvaluator::compute(const PlanNode& node, const BitVector& care, Faults& faults) {
    if (ofCases_ != nullptr && node.isOfTheEvent()) {
        const Sequences& groups = check_.sequences;
        const BitVector truth =
            ofCases_->evaluate({&node},
                               node.cost == Cost::Bits ? BitVector(check_.log.eventCount(), true)
                                                       : groups.atEvents(care),
                               faults);
        return groups.atPlaces(truth);
    }
    switch (node.kind) {
    case Kind::True:
        return BitVector(care.size(), true);
    case Kind::Atoms:
        return eventsWithAtoms(node.atoms, check_);
    case Kind::Test:
        return computeTest(node, care, faults);
    case Kind::Per:
        return computePer(node, care, faults);
    case Kind::And:
        return computeAnd(node, care, faults);
    case Kind::Xor: {
        BitVector truth = evaluate(node.operands[0], care, faults);
        truth ^= evaluate(node.operands[1], care, faults);
        return truth;
    }
    case Kind::Until:
        return computeUntil(node, care, faults);
    case Kind::Freeze:
        return evaluateFreeze(node, care, *this, faults);
    case Kind::Step:
    case Kind::Run:
        break;
    }
    const BitVector f = node.cost == Cost::Bits
                            ? evaluate(node.operands[0], care, faults)
                            : evaluate(node.operands[0], reachOf(node, care), faults);
    const Kernels kernels(check_.sequences, node.direction);
    return node.kind == Kind::Step ? kernels.step(f, node.count) : kernels.run(f, node.count);
}

void ClosedEvaluator::prepare(const PlanNode& test, const BitVector* events, Faults& faults) {
    if (test.test->hasAggregate)
        computeAggregates(*test.test, test.span,
                          events != nullptr ? *events : BitVector(check_.log.eventCount(), true),
                          ofCases_ != nullptr ? *ofCases_ : *this, faults);
}

BitVector ClosedEvaluator::computeTest(const PlanNode& node, const BitVector& care,
                                       Faults& faults) {
    const bool isOfCase = node.test->hasAggregate && isSameThroughoutCase(*node.test);
    const BitVector asked = isOfCase ? Kernels(check_.log, Direction::Future).eventually(care) &
                                           check_.log.firstEvents()
                                     : care;
    prepare(node, &asked, faults);
    const BitVector truth = eventsPassing(node, asked, check_, faults);
    return isOfCase ? Kernels(check_.log, Direction::Past).eventually(truth) : truth;
}

BitVector ClosedEvaluator::computePer(const PlanNode& node, const BitVector& care, Faults& faults) {
    if (node.key == nullptr)
        return evaluate(node.operands[0], care, faults);
    Grouping grouping = std::exchange(grouping_, {}); // A Per within this one makes its own.
    const EventCopies& copies = EventCopies::inGroupsOf(*node.key, check_.log);
    const BitVector firsts = copies.firstsOf(care);
    const BitVector needed = firsts | copies.firstsOf(eventsThatMatter(node.operands[0], *this));
    if (grouping.key != node.key || !needed.isSubsetOf(grouping.events))
        grouping = {
            node.key, needed,
            std::make_unique<Sequences>(check_.log, groupsOf(needed, node.key, {}, check_.log,
                                                             check_.options.threads, check_.job))};
    const Sequences& groups = *grouping.sequences;
    if (groups.size() == 0)
        return BitVector(care.size());
    const CheckState along = check_.along(groups);
    TruthCache cache(check_.options.cacheBytes);
    const BitVector asked =
        firsts == grouping.events ? BitVector(groups.size(), true) : groups.atPlaces(firsts);
    const BitVector truth = groups.atEvents(
        ClosedEvaluator(along, cache, this).evaluate(node.operands[0], asked, faults) & asked);
    grouping_ = std::move(grouping);
    return copies.spread(truth, care);
}

BitVector ClosedEvaluator::computeAnd(const PlanNode& node, const BitVector& care, Faults& faults) {
    BitVector truth = node.cost == Cost::Bits ? BitVector(care.size(), true) : care;
    for (const Term operand : node.operands)
        truth &= evaluate(operand, truth, faults);
    return truth;
}

BitVector ClosedEvaluator::computeUntil(const PlanNode& node, const BitVector& care,
                                        Faults& faults) {
    const Term f = node.operands[0];
    const Term g = node.operands[1];
    const Kernels kernels(check_.sequences, node.direction);
    const BitVector reach = node.cost == Cost::Bits ? care : reachOf(node, care);
    if (f->kind == Kind::True && !f.isNegated && !node.isWeak)
        return kernels.eventually(evaluate(g, reach, faults));

    // The cheaper side goes first, and bounds the other: nothing is read past a decision.
    const Kernels back(check_.sequences, opposite(node.direction));
    const auto reachThrough = [&](const BitVector& undecided) {
        return back.until(back.step(undecided, 1), care);
    };
    if (f->cost < g->cost) {
        const BitVector meanwhile = evaluate(f, reach, faults);
        return kernels.until(meanwhile, evaluate(g, reachThrough(meanwhile), faults), node.isWeak);
    }
    const BitVector goal = evaluate(g, reach, faults);
    const BitVector meanwhile = f->cost == Cost::Bits
                                    ? evaluate(f, reach, faults)
                                    : evaluate(f, reachThrough(~goal) - goal, faults);
    return kernels.until(meanwhile, goal, node.isWeak);
}

} // namespace dltl::core

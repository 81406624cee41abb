#include "engine/batch_search.h"

#include "engine/partner_index.h"
#include "engine/time_limits.h"

#include <numeric>
#include <utility>

namespace dltl::core {
namespace {

using Answers = std::array<BatchTruth, batchSize>;

/// Some anchors of a batch, each at a place.
struct Walks {
    std::size_t size = 0;
    std::array<EventIndex, batchSize> places;
    std::array<EventIndex, batchSize> anchors;  ///< As events.
    std::array<std::uint16_t, batchSize> slots; ///< Where the answer for each goes.

    /// Keeps those that `step` moves on. It gets the number of each, and its place to change.
    /// There is no branch, since the processor could not foresee it, and the count stays in a
    /// register.
    template <typename Step>
    void keep(Step step) {
        std::size_t kept = 0;
        for (std::size_t i = 0, count = size; i < count; ++i) {
            EventIndex place = places[i];
            const EventIndex anchor = anchors[i];
            const std::uint16_t slot = slots[i];
            const bool goesOn = step(i, place);
            places[kept] = place;
            anchors[kept] = anchor;
            slots[kept] = slot;
            kept += goesOn ? 1 : 0;
        }
        size = kept;
    }
};

BatchTruth truthFrom(bool value) {
    return static_cast<BatchTruth>(value);
}

/// Whether a test that is false at one event is so at all that lie further in that direction.
bool staysFalse(Term term, Direction direction, const EventLog& log) {
    return term->kind == PlanNode::Kind::Test && !term->isClosed() && suitsBatches(*term->test) &&
           isTimeLimit(*term->test, term->expected != term.isNegated,
                       direction == Direction::Future, log);
}

const OpenNode* limitIn(const OpenNode& goal, Direction direction, const EventLog& log) {
    if (goal.term->kind == PlanNode::Kind::And && !goal.term.isNegated)
        for (const OpenNode& operand : goal.operands)
            if (const OpenNode* limit = limitIn(operand, direction, log))
                return limit;
    return staysFalse(goal.term, direction, log) ? &goal : nullptr;
}

bool isPlainTrue(Term term) {
    return term->kind == PlanNode::Kind::True && !term.isNegated;
}

} // namespace

class BatchSearch::Run {
public:
    Run(const BatchSearch& search, Context& context, Faults& faults)
        : search_(search), sequences_(search.check_->sequences), context_(context),
          faults_(faults) {}

    /// `out` has an answer for each of the walks, in their order.
    void answer(const OpenNode& open, const Walks& walks, BatchTruth* out) {
        if (open.term->isClosed()) {
            for (std::size_t i = 0; i < walks.size; ++i)
                out[i] = truthFrom(open.bounds.must[walks.places[i]]);
            return;
        }
        switch (open.term->kind) {
        case PlanNode::Kind::Test:
            test(*open.term.node, walks, out);
            break;
        case PlanNode::Kind::And:
            allOf(open, walks, out);
            break;
        case PlanNode::Kind::Step:
            step(open, walks, out);
            break;
        default:
            until(open, walks, out);
        }
        for (std::size_t i = 0; i < walks.size && open.term.isNegated; ++i)
            out[i] = out[i] == BatchTruth::Open ? out[i] : truthFrom(out[i] == BatchTruth::False);
    }

    std::size_t visited = 0;

private:
    static Walks numbered(const Walks& walks) {
        Walks copy = walks;
        std::iota(copy.slots.begin(), copy.slots.end(), 0);
        return copy;
    }

    /// Answers for `walks`, and keeps only those for which that is `goesOn`. The others have theirs
    /// in `out`.
    void sift(const OpenNode& open, Walks& walks, BatchTruth goesOn, BatchTruth* out) {
        Answers answers;
        answer(open, walks, answers.data());
        walks.keep([&](std::size_t i, EventIndex&) {
            return (out[walks.slots[i]] = answers[i]) == goesOn;
        });
    }

    void test(const PlanNode& node, const Walks& walks, BatchTruth* out) {
        std::array<EventIndex, batchSize> events;
        for (std::size_t i = 0; i < walks.size && !sequences_.areCases(); ++i)
            events[i] = sequences_.eventAt(walks.places[i]);
        std::array<bool, batchSize> passes;
        runTests(node,
                 {walks.size, sequences_.areCases() ? walks.places.data() : events.data(),
                  walks.anchors.data()},
                 search_.variables_, context_, faults_, passes.data());
        std::transform(passes.begin(), passes.begin() + static_cast<std::ptrdiff_t>(walks.size),
                       out, truthFrom);
    }

    void allOf(const OpenNode& open, const Walks& walks, BatchTruth* out) {
        Walks rest = numbered(walks);
        for (const OpenNode& operand : open.operands)
            sift(operand, rest, BatchTruth::True, out);
    }

    const BitVector& endsOf(const PlanNode& node) const {
        return node.direction == Direction::Future ? sequences_.lasts() : sequences_.firsts();
    }

    static EventIndex strideOf(const PlanNode& node) {
        return node.direction == Direction::Future ? 1 : ~EventIndex{0};
    }

    void step(const OpenNode& open, const Walks& walks, BatchTruth* out) {
        const BitVector& ends = endsOf(*open.term.node);
        const EventIndex stride = strideOf(*open.term.node);
        Walks next = numbered(walks);
        next.keep([&](std::size_t, EventIndex& place) {
            return !ends[std::exchange(place, place + stride)];
        });
        std::fill_n(out, walks.size, BatchTruth::False);
        sift(open.operands[0], next, BatchTruth::Open, out);
    }

    /// Takes each walk to its next stop. One that has none is answered, and one that is far from it
    /// left open.
    static void moveToStops(const OpenNode& open, const BitVector& halts, Walks& walks,
                            BatchTruth* out) {
        constexpr std::size_t bits = BitVector::wordBits;
        const bool looksAhead = open.term->direction == Direction::Future;
        const BatchTruth undecided = truthFrom(open.term->isWeak);
        const BitVector::Word* words = halts.words().data();
        const BitVector& stops = open.search->stops;
        walks.keep([&](std::size_t i, EventIndex& at) {
            const std::size_t place = at;
            const BitVector::Word near = looksAhead ? words[place / bits] >> place % bits
                                                    : words[place / bits] << ~place % bits;
            const std::size_t halt =
                near != 0
                    ? (looksAhead ? place + std::countr_zero(near) : place - std::countl_zero(near))
                : looksAhead ? halts.findFirst(place, std::min(place + 4 * bits, halts.size()))
                             : halts.findLast(place - std::min(place, 4 * bits), place);
            const bool isFar = halt == BitVector::npos;
            out[walks.slots[i]] = isFar ? BatchTruth::Open : undecided;
            at = static_cast<EventIndex>(halt);
            return !isFar && stops[halt];
        });
    }

    /// For a goal that, once true, stays so.
    void testAtEnds(const OpenNode& open, Walks walks, BatchTruth* out) {
        const bool looksAhead = open.term->direction == Direction::Future;
        for (EventIndex& place : std::span(walks.places).first(walks.size)) {
            const EventRange places = sequences_.placesOf(sequences_.numberAt(place));
            place = looksAhead ? places.end - 1 : places.begin;
        }
        visited += walks.size;
        answer(open.operands[1], walks, out);
    }

    void until(const OpenNode& open, const Walks& all, BatchTruth* out) {
        const PlanNode& node = *open.term.node;
        const Plan& plan = search_.searches_.at(&open);
        if (plan.isDecidedAtEnd)
            return testAtEnds(open, all, out);
        const BitVector& ends = endsOf(node);
        const std::size_t patience = plan.limit != nullptr ? PartnerIndex::shortTrace : 2;
        Walks walks = numbered(all);
        for (std::size_t round = 1; walks.size > 0; ++round) {
            moveToStops(open, plan.halts, walks, out);
            visited += walks.size;
            sift(open.operands[1], walks, BatchTruth::False, out);
            if (plan.limit != nullptr)
                sift(*plan.limit, walks, BatchTruth::True, out);
            if (!isPlainTrue(open.operands[0].term))
                sift(open.operands[0], walks, BatchTruth::True, out);
            const bool isLastRound = round == patience;
            walks.keep([&, stride = strideOf(node),
                        atEnd = truthFrom(node.isWeak)](std::size_t i, EventIndex& place) {
                const bool isEnd = ends[place];
                const bool isLeft = isLastRound && !isEnd &&
                                    sequences_.placesOf(sequences_.numberAt(place)).size() >
                                        PartnerIndex::shortTrace;
                out[walks.slots[i]] = isLeft ? BatchTruth::Open : atEnd;
                place += stride;
                return !isLeft && !isEnd;
            });
        }
    }

    const BatchSearch& search_;
    const Sequences& sequences_;
    Context& context_;
    Faults& faults_;
};

std::optional<BatchSearch> BatchSearch::of(const OpenNode& body, VariableSet variables,
                                           const CheckState& check) {
    BatchSearch search(body, variables, check);
    return !check.options.alwaysIndex && search.add(body, 0) ? std::optional(std::move(search))
                                                             : std::nullopt;
}

bool BatchSearch::add(const OpenNode& open, std::size_t depth) {
    using enum PlanNode::Kind;
    constexpr std::size_t deepest = 12; // Each level keeps a batch on the stack.
    const PlanNode& node = *open.term.node;
    if (node.isClosed())
        return true;
    const bool fits = node.kind == Test ? node.cost != Cost::Supplied
                      : node.kind == Until
                          ? !open.search->isRevisited
                          : node.kind == And || (node.kind == Step && node.count == 1);
    if (!fits || depth == deepest)
        return false;
    if (const Sequences& sequences = check_->sequences; node.kind == Until) {
        const bool looksAhead = node.direction == Direction::Future;
        Plan& plan = searches_[&open];
        plan.halts = open.search->stops | (looksAhead ? sequences.lasts() : sequences.firsts());
        if (!node.isWeak && sequences.areInTimeOrder()) {
            plan.limit = limitIn(open.operands[1], node.direction, check_->log);
            plan.isDecidedAtEnd =
                isPlainTrue(node.operands[0]) &&
                staysFalse(node.operands[1], looksAhead ? Direction::Past : Direction::Future,
                           check_->log);
        }
    }
    return std::ranges::all_of(open.operands,
                               [&](const OpenNode& operand) { return add(operand, depth + 1); });
}

std::size_t BatchSearch::run(std::span<const EventIndex> anchors, Context& context, Faults& faults,
                             BatchTruth* out) const {
    Walks walks;
    walks.size = anchors.size();
    std::ranges::copy(anchors, walks.places.begin());
    std::ranges::transform(anchors, walks.anchors.begin(),
                           [&](EventIndex place) { return check_->sequences.eventAt(place); });
    std::iota(walks.slots.begin(), walks.slots.end(), 0);
    Run run(*this, context, faults);
    run.answer(*body_, walks, out);
    return run.visited;
}

} // namespace dltl::core

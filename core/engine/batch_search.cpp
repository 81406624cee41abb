#include "engine/batch_search.h"

#include "engine/partner_index.h"
#include "engine/time_limits.h"

namespace dltl::core {
namespace {

using Answers = std::array<BatchTruth, batchSize>;

/// Some anchors of a batch, each at a place.
struct Walks {
    std::size_t size = 0;
    std::array<EventIndex, batchSize> places;
    std::array<EventIndex, batchSize> anchors;  ///< As events.
    std::array<std::uint16_t, batchSize> slots; ///< Where the answer for each goes.

    /// Without a branch, since the processor could not foresee it.
    void addIf(bool isWanted, EventIndex place, EventIndex anchor, std::size_t slot) {
        places[size] = place;
        anchors[size] = anchor;
        slots[size] = static_cast<std::uint16_t>(slot);
        size += isWanted ? 1 : 0;
    }
};

BatchTruth truthFrom(bool value) {
    return static_cast<BatchTruth>(value);
}

const OpenNode* limitIn(const OpenNode& goal, Direction direction, const EventLog& log) {
    const Term term = goal.term;
    if (term->kind == PlanNode::Kind::And && !term.isNegated)
        for (const OpenNode& operand : goal.operands)
            if (const OpenNode* limit = limitIn(operand, direction, log))
                return limit;
    return term->kind == PlanNode::Kind::Test && !term->isClosed() && suitsBatches(*term->test) &&
                   isTimeLimit(*term->test, term->expected != term.isNegated,
                               direction == Direction::Future, log)
               ? &goal
               : nullptr;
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
        Walks copy;
        for (std::size_t i = 0; i < walks.size; ++i)
            copy.addIf(true, walks.places[i], walks.anchors[i], i);
        return copy;
    }

    /// Answers for `walks`, and keeps only those for which that is `goesOn`. The others have theirs
    /// in `out`.
    void sift(const OpenNode& open, Walks& walks, BatchTruth goesOn, BatchTruth* out) {
        Answers answers;
        answer(open, walks, answers.data());
        for (std::size_t i = 0, count = std::exchange(walks.size, 0); i < count; ++i) {
            out[walks.slots[i]] = answers[i];
            walks.addIf(answers[i] == goesOn, walks.places[i], walks.anchors[i], walks.slots[i]);
        }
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
        Walks next;
        for (std::size_t i = 0; i < walks.size; ++i)
            next.addIf(!ends[walks.places[i]], walks.places[i] + stride, walks.anchors[i], i);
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
        for (std::size_t i = 0, count = std::exchange(walks.size, 0); i < count; ++i) {
            const std::size_t place = walks.places[i];
            const BitVector::Word near = looksAhead ? words[place / bits] >> place % bits
                                                    : words[place / bits] << ~place % bits;
            const std::size_t halt =
                near != 0
                    ? (looksAhead ? place + std::countr_zero(near) : place - std::countl_zero(near))
                : looksAhead ? halts.findFirst(place, std::min(place + 4 * bits, halts.size()))
                             : halts.findLast(place - std::min(place, 4 * bits), place);
            const bool isFar = halt == BitVector::npos;
            out[walks.slots[i]] = isFar ? BatchTruth::Open : undecided;
            walks.addIf(!isFar && open.search->stops[halt], static_cast<EventIndex>(halt),
                        walks.anchors[i], walks.slots[i]);
        }
    }

    void until(const OpenNode& open, const Walks& all, BatchTruth* out) {
        const PlanNode& node = *open.term.node;
        const Plan& plan = search_.searches_.at(&open);
        const BitVector& ends = endsOf(node);
        const std::size_t patience = plan.limit != nullptr ? PartnerIndex::shortTrace : 2;
        Walks walks = numbered(all);
        for (std::size_t round = 1; walks.size > 0; ++round) {
            moveToStops(open, plan.halts, walks, out);
            visited += walks.size;
            sift(open.operands[1], walks, BatchTruth::False, out);
            if (plan.limit != nullptr)
                sift(*plan.limit, walks, BatchTruth::True, out);
            if (open.operands[0].term->kind != PlanNode::Kind::True ||
                open.operands[0].term.isNegated)
                sift(open.operands[0], walks, BatchTruth::True, out);
            for (std::size_t i = 0, count = std::exchange(walks.size, 0); i < count; ++i) {
                const EventIndex place = walks.places[i];
                const bool isLeft = round == patience && !ends[place] &&
                                    sequences_.placesOf(sequences_.numberAt(place)).size() >
                                        PartnerIndex::shortTrace;
                out[walks.slots[i]] = isLeft ? BatchTruth::Open : truthFrom(node.isWeak);
                walks.addIf(!isLeft && !ends[place], place + strideOf(node), walks.anchors[i],
                            walks.slots[i]);
            }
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
    if (const Sequences& sequences = check_->sequences; node.kind == Until)
        searches_[&open] = {
            open.search->stops |
                (node.direction == Direction::Future ? sequences.lasts() : sequences.firsts()),
            !node.isWeak && sequences.areInTimeOrder()
                ? limitIn(open.operands[1], node.direction, check_->log)
                : nullptr};
    return std::ranges::all_of(open.operands,
                               [&](const OpenNode& operand) { return add(operand, depth + 1); });
}

std::size_t BatchSearch::run(std::span<const EventIndex> anchors, Context& context, Faults& faults,
                             BatchTruth* out) const {
    Walks walks;
    for (std::size_t i = 0; i < anchors.size(); ++i)
        walks.addIf(true, anchors[i], check_->sequences.eventAt(anchors[i]), i);
    Run run(*this, context, faults);
    run.answer(*body_, walks, out);
    return run.visited;
}

} // namespace dltl::core

#include "engine/freeze.h"

#include "engine/batch_search.h"
#include "engine/walker.h"

namespace dltl::core {
namespace {

using Kind = PlanNode::Kind;

/// Builds the tree of OpenNodes, and evaluates its closed parts where a walk can read them.
class Preparer {
public:
    Preparer(ClosedEvaluator& closed, Faults& faults) : closed_(closed), faults_(faults) {}

    const std::vector<const Search*>& searches() const { return searches_; }

    /// The bounds are valid at `care`, which holds every event where a walk may ask for `term`.
    Bounds prepare(Term term, const BitVector& care, bool isRevisited, OpenNode& out) {
        closed_.check().job.throwIfCancelled();
        out.term = term;
        if (term->isClosed()) {
            out.bounds.must = closed_.evaluate(term, care, faults_);
            return {out.bounds.must, out.bounds.must};
        }
        out.operands.resize(term->operands.size());
        Bounds bounds = prepareOpen(*term.node, care, isRevisited, out);
        if (term.isNegated) {
            std::swap(bounds.must, bounds.may);
            bounds.must.flip();
            bounds.may.flip();
        }
        if (out.search)
            out.bounds = bounds;
        return bounds;
    }

private:
    Bounds prepareOpen(const PlanNode& node, const BitVector& care, bool isRevisited,
                       OpenNode& out) {
        const Kernels kernels(closed_.check().sequences, node.direction);
        const auto operand = [&](std::size_t i, const BitVector& where, bool revisited) {
            return prepare(node.operands[i], where, revisited, out.operands[i]);
        };
        switch (node.kind) {
        case Kind::And: {
            Bounds all{care, care};
            for (std::size_t i = 0; i < node.operands.size(); ++i) {
                const Bounds next = operand(i, all.may, isRevisited);
                all.must &= next.must;
                all.may &= next.may;
            }
            return all;
        }
        case Kind::Xor: {
            const Bounds a = operand(0, care, isRevisited);
            const Bounds b = operand(1, care, isRevisited);
            return {(a.must - b.may) | (b.must - a.may), (a.may - b.must) | (b.may - a.must)};
        }
        case Kind::Freeze:
            return operand(0, care, false);
        case Kind::Step: {
            const Bounds f = operand(0, closed_.reachOf(node, care), isRevisited);
            return {kernels.step(f.must, node.count), kernels.step(f.may, node.count)};
        }
        case Kind::Run: {
            const BitVector reach = closed_.reachOf(node, care);
            const Bounds f = operand(0, reach, true);
            addSearch(reach - f.must, isRevisited, out);
            return {kernels.run(f.must, node.count), kernels.run(f.may, node.count)};
        }
        case Kind::Until: {
            const BitVector reach = closed_.reachOf(node, care);
            Bounds g = operand(1, reach, true);
            const Bounds f = operand(0, reach - g.must, true);
            addSearch((~f.must | g.may) & reach, isRevisited, out);
            return {kernels.until(f.must, std::move(g.must), node.isWeak),
                    kernels.until(f.may, std::move(g.may), node.isWeak)};
        }
        default:
            if (care.any())
                closed_.prepare(node, nullptr, faults_);
            return {BitVector(care.size()), care};
        }
    }

    void addSearch(BitVector stops, bool isRevisited, OpenNode& out) {
        out.search = std::make_unique<Search>();
        out.search->stops = std::move(stops);
        out.search->stopCount = out.search->stops.count();
        out.search->slot = searches_.size();
        searches_.push_back(out.search.get());
        out.search->isRevisited = isRevisited;
    }

    ClosedEvaluator& closed_;
    Faults& faults_;
    std::vector<const Search*> searches_;
};

} // namespace

BitVector evaluateFreeze(const PlanNode& freeze, const BitVector& care, ClosedEvaluator& closed,
                         Faults& faults) {
    Preparer preparer(closed, faults);
    OpenNode body;
    Bounds bounds = preparer.prepare(freeze.operands[0], care, false, body);
    const BitVector anchors = (std::move(bounds.may) & care) - bounds.must;

    // Waking a thread takes as long as many anchors that need no search.
    const std::size_t worthThreads = preparer.searches().empty() ? 4'096 : 256;
    BitVector truth = std::move(bounds.must);
    const CheckState& check = closed.check();
    const std::optional<BatchSearch> batches = BatchSearch::of(body, freeze.binds, check);
    forEachChunk(
        check, anchors, batches ? 8 * worthThreads : worthThreads, faults,
        [&](EventRange chunk, Context& context, Faults& found) {
            Walker walker(check, preparer.searches(), {anchors, freeze.binds}, chunk, context,
                          found);
            std::size_t steps = 0;
            forEachBatch(anchors, chunk, check.job, [&](std::span<const EventIndex> places) {
                std::array<BatchTruth, batchSize> truths;
                std::array<bool, batchSize> holds;
                truths.fill(BatchTruth::Open);
                if (batches)
                    steps += batches->run(places, context, found, truths.data());
                for (std::size_t i = 0; i < places.size(); ++i)
                    holds[i] = truths[i] == BatchTruth::Open ? walker.holdsAtAnchor(body, places[i])
                                                             : truths[i] == BatchTruth::True;
                setWhere(places, holds.data(), truth);
            });
            check.searchSteps += steps + walker.searchSteps();
        });
    return truth;
}

} // namespace dltl::core

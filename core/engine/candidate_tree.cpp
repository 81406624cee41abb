#include "engine/candidate_tree.h"

#include "expr/evaluate.h"

namespace dltl::core {
namespace {

/// A tree's lowest nodes cover this many candidates each. Single ones are evaluated when needed,
/// which is quicker than filling the memory to keep them.
constexpr std::size_t blockSize = 8;

} // namespace

CandidateTree::CandidateTree(const std::vector<WantedValue>& conditions, BitVector candidates,
                             Anchors anchors, Direction direction, const Sequences& sequences,
                             Context& context)
    : direction_(direction), sequences_(&sequences) {
    std::vector<Relation> equalities;
    for (const auto& [open, wanted] : conditions) {
        if (open->term->isClosed() || open->search) {
            const BitVector& may = open->search ? open->bounds.may : open->bounds.must;
            wanted ? candidates &= may : candidates -= open->bounds.must;
        } else if (open->term->kind == PlanNode::Kind::Test && open->term->cost != Cost::Supplied) {
            addTest(*open, wanted, equalities);
        } else if (open->term->kind == PlanNode::Kind::Freeze && wanted != open->term.isNegated) {
            addTestsBeyond(open->operands[0], open->term->binds, nullptr, context);
        }
    }
    groups_.emplace(std::move(equalities), candidates, anchors, direction, sequences, context);
    buildTrees(context);
    buildWindow(context);
}

void CandidateTree::addTest(const OpenNode& open, bool wanted, std::vector<Relation>& equalities) {
    const PlanNode& test = *open.term.node;
    const Possibilities passing = outcomeOf(test.expected);
    const Literal literal{
        &test, wanted != open.term.isNegated ? passing : Possibilities(anyPossibility ^ passing)};
    if ((test.test->variables & presentBit) == 0) {
        guards_.push_back(literal);
        return;
    }
    std::optional<Relation> relation = Relation::of(test);
    const Possibilities ifUnequal = outcomeOf(test.test->op == Operator::NotEqual);
    if (relation && relation->isByKey() && (literal.accepted & ifUnequal) == 0) {
        equalities_.push_back(literal);
        equalities.push_back(std::move(*relation));
    } else if (relation) {
        comparisons_.push_back({literal, std::move(*relation)});
    }
}

void CandidateTree::addTestsBeyond(const OpenNode& open, VariableSet candidate,
                                   const Search* search, Context& context) {
    using enum PlanNode::Kind;
    const PlanNode& node = *open.term.node;
    if (node.isClosed() || open.term.isNegated)
        return;
    if (node.kind == And || (node.kind == Step && search == nullptr))
        for (const OpenNode& operand : open.operands)
            addTestsBeyond(operand, candidate, search, context);
    if (node.kind == Until && !node.isWeak && search == nullptr)
        addTestsBeyond(open.operands[1], candidate, open.search.get(), context);
    if (node.kind != Test || node.cost == Cost::Supplied || search == nullptr)
        return;
    const auto spreadOver = [&](const Expression& part, std::uint8_t variable) {
        Spread all;
        search->stops.forEachSet(0, search->stops.size(), [&](std::size_t place) {
            context.job.throwIfCancelled();
            context.bindings[variable] = sequences_->eventAt(static_cast<EventIndex>(place));
            all = all.joined(Spread::of(evaluateAt(node.span, part, context)));
        });
        return all;
    };
    if (std::optional<Relation> relation = Relation::beyond(node, candidate, spreadOver))
        comparisons_.push_back({{&node, outcomeOf(node.expected)}, std::move(*relation)});
}

void CandidateTree::buildTrees(Context& context) {
    const std::vector<KeyGroups::Entry>& entries = groups_->entries();
    levelStarts_ = {entries.size()};
    for (std::size_t width = (entries.size() + blockSize - 1) / blockSize; width > 0;
         width = width > 1 ? (width + 1) / 2 : 0)
        levelStarts_.push_back(levelStarts_.back() + width);

    for (Comparison& comparison : comparisons_) {
        Relation& relation = comparison.relation;
        for (std::size_t part = 0; part < relation.candidateParts().size(); ++part) {
            // Keys and ranks are a relation's own numbers, so only plain values can be shared.
            std::string name =
                relation.numbersItsValues() ? std::to_string(trees_.size()) + ':' : ":";
            appendFingerprint(*relation.candidateParts()[part], name);
            const auto [tree, isNew] = trees_.try_emplace(name);
            Nodes& nodes = tree->second;
            if (isNew) {
                nodes.reserve(levelStarts_.back());
                addLeaves(relation, part, nodes, context);
                completeTree(nodes);
            }
            comparison.parts.push_back(nodes.data());
        }
    }
}

void CandidateTree::addLeaves(Relation& relation, std::size_t part, Nodes& nodes,
                              Context& context) const {
    constexpr std::size_t lookAhead = 24;
    const std::vector<KeyGroups::Entry>& entries = groups_->entries();
    const auto eventAt = [&](std::size_t i) {
        return sequences_->eventAt(ordinalOf(static_cast<Ordinal>(entries[i]), direction_));
    };
    const Column* column = onlyColumnRead(*relation.candidateParts()[part]);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        context.job.throwIfCancelled();
        if (column != nullptr && !column->isCoded() && i + lookAhead < entries.size())
            __builtin_prefetch(&column->numbers[eventAt(i + lookAhead)]);
        context.bindings[presentVariable] = eventAt(i);
        nodes.push_back(relation.candidateSpread(part, context));
    }
    relation.rankTexts(nodes);
}

void CandidateTree::completeTree(Nodes& nodes) const {
    std::size_t begin = 0;
    for (std::size_t level = 0; level + 1 < levelStarts_.size(); ++level) {
        const std::size_t end = levelStarts_[level];
        const std::size_t fanOut = level == 0 ? blockSize : 2;
        for (std::size_t child = begin; child < end; child += fanOut) {
            Spread joined;
            for (std::size_t i = child; i < std::min(child + fanOut, end); ++i)
                joined = joined.joined(nodes[i]);
            nodes.push_back(joined);
        }
        begin = end;
    }
    const std::vector<KeyGroups::Entry>& entries = groups_->entries();
    for (std::size_t i = entries.size(); i-- > 1;)
        if (KeyGroups::groupOf(entries[i - 1]) == KeyGroups::groupOf(entries[i]))
            nodes[i - 1] = nodes[i - 1].joined(nodes[i]);
}

void CandidateTree::buildWindow(Context& context) {
    const auto columnOf = [](const Comparison& it) {
        const Relation& relation = it.relation;
        const Column* column = relation.candidateParts().size() == 1 && !relation.isByKey() &&
                                       !relation.anchorParts().empty()
                                   ? onlyColumnRead(*relation.candidateParts()[0])
                                   : nullptr;
        return column != nullptr && !column->source().holdsDates() ? column : nullptr;
    };
    const auto bounded = std::ranges::find_if(comparisons_, [&](const Comparison& it) {
        return columnOf(it) != nullptr &&
               (it.relation.mayBeWindow() ||
                std::ranges::count(comparisons_, columnOf(it), columnOf) > 1);
    });
    if (bounded == comparisons_.end())
        return;
    std::vector<const Relation*> bounds;
    for (Comparison& comparison : comparisons_) {
        comparison.boundsWindow = columnOf(comparison) == columnOf(*bounded);
        if (comparison.boundsWindow)
            bounds.push_back(&comparison.relation);
    }
    const std::vector<KeyGroups::Entry>& entries = groups_->entries();
    std::vector<Spread> spreads;
    std::array<std::size_t, 2> fallsAndRises{};
    std::string key;
    for (std::size_t i = 0; i < entries.size(); ++i) {
        context.job.throwIfCancelled();
        context.bindings[presentVariable] =
            sequences_->eventAt(ordinalOf(static_cast<Ordinal>(entries[i]), direction_));
        for (const Relation* bound : bounds)
            spreads.push_back(bound->spreadOf(*bound->candidateParts()[0], context, key));
        if (i > 0 && KeyGroups::groupOf(entries[i - 1]) == KeyGroups::groupOf(entries[i]))
            if (const double step =
                    spreads[i * bounds.size()].low - spreads[(i - 1) * bounds.size()].low;
                step != 0)
                ++fallsAndRises[step > 0 ? 1 : 0];
    }
    // Values that nearly always rise, or fall, are served well by the tree.
    if (8 * std::ranges::min(fallsAndRises) > entries.size())
        window_.emplace(spreads, bounds.size(), context.job);
}

ValueWindow::Aim CandidateTree::aimWindow(Scratch& scratch) const {
    return window_->aim([&](const Spread* parts) {
        ++scratch.nodesTried;
        const Spread* anchors = scratch.anchors.data();
        for (std::size_t i = 0; i < comparisons_.size(); ++i) {
            const Relation& relation = comparisons_[i].relation;
            if (comparisons_[i].boundsWindow &&
                (relation.outcomes(parts++, anchors, scratch.steps) & scratch.accepted[i]) == 0)
                return false;
            anchors += relation.anchorParts().size();
        }
        return true;
    });
}

bool CandidateTree::guardsPass(Context& context, const Faults& faults) const {
    return std::all_of(guards_.begin(), guards_.end(), [&](const Literal& guard) {
        const Value value = evaluateCondition(guard.test->span, *guard.test->test, context);
        const Possibilities outcome = value.isError() ? mayRaise : outcomeOf(value.isTruthy());
        return (outcome & guard.acceptedNow(faults)) != 0;
    });
}

Ordinal CandidateTree::findFirst(Ordinal from, Ordinal limit, Context& context,
                                 const Faults& faults, Scratch& scratch) const {
    using Kind = KeyGroups::Lookup::Kind;
    if (!guardsPass(context, faults))
        return limit;
    const std::size_t coming = groups_->comingHint(context);
    __builtin_prefetch(groups_->entries().data() + coming);
    for (const auto& [name, nodes] : trees_)
        __builtin_prefetch(nodes.data() + coming);

    const auto acceptsRaising = [&] {
        return std::any_of(equalities_.begin(), equalities_.end(), [&](const Literal& equality) {
            return (equality.acceptedNow(faults) & mayRaise) != 0;
        });
    };
    const auto search = [&](KeyGroups::Group group, std::size_t hint) {
        scratch.lastStart = groups_->lowerBound(KeyGroups::entryOf(group, from), hint);
        limit =
            findFrom(scratch.lastStart, KeyGroups::entryOf(group, limit), context, faults, scratch);
    };
    const EventIndex event = ordinalOf(from, direction_);
    const KeyGroups::Lookup lookup = groups_->lookUp(event, context, scratch.key);
    if (lookup.kind == Kind::Raises) // Then it does with every candidate.
        return acceptsRaising() ? from : limit;
    if (lookup.kind == Kind::Found)
        search(lookup.group, groups_->isKeyed() ? lookup.hint : scratch.lastStart);
    if (const auto raising = groups_->raisingGroup(sequences_->numberAt(event));
        raising && acceptsRaising())
        search(*raising, 0);
    return limit;
}

template <typename SpreadOfPart>
bool CandidateTree::admits(Scratch& scratch, const SpreadOfPart& spreadOf) const {
    ++scratch.nodesTried;
    const Spread* anchors = scratch.anchors.data();
    for (std::size_t i = 0; i < comparisons_.size(); ++i) {
        const Comparison& comparison = comparisons_[i];
        scratch.candidates.clear();
        for (std::size_t part = 0; part < comparison.parts.size(); ++part)
            scratch.candidates.push_back(spreadOf(comparison, part));
        if ((comparison.relation.outcomes(scratch.candidates.data(), anchors, scratch.steps) &
             scratch.accepted[i]) == 0)
            return false;
        anchors += comparison.relation.anchorParts().size();
    }
    return true;
}

Ordinal CandidateTree::findFrom(std::size_t index, KeyGroups::Entry end, Context& context,
                                const Faults& faults, Scratch& scratch) const {
    const std::vector<KeyGroups::Entry>& entries = groups_->entries();
    const auto limit = static_cast<Ordinal>(end);
    const auto isInRange = [&](std::size_t leaf) {
        return leaf < entries.size() && entries[leaf] < end;
    };
    if (!isInRange(index))
        return limit;

    scratch.anchors.clear();
    scratch.accepted.clear();
    for (const Comparison& comparison : comparisons_) {
        scratch.accepted.push_back(comparison.literal.acceptedNow(faults));
        for (const Expression* part : comparison.relation.anchorParts())
            scratch.anchors.push_back(comparison.relation.spreadOf(*part, context, scratch.key));
    }
    const auto admitsNode = [&](std::size_t node) {
        return admits(scratch,
                      [&](const Comparison& comparison, std::size_t part) -> const Spread& {
                          return comparison.parts[part][node];
                      });
    };
    const auto admitsCandidate = [&](std::size_t leaf) {
        context.bindings[presentVariable] =
            sequences_->eventAt(ordinalOf(static_cast<Ordinal>(entries[leaf]), direction_));
        return admits(scratch, [&](const Comparison& comparison, std::size_t part) {
            return comparison.relation.spreadOf(*comparison.relation.candidateParts()[part],
                                                context, scratch.key);
        });
    };

    // Each round goes through the rest of one block, and then skips the subtrees that are ruled out
    // in growing steps. So the cost is the logarithm of the distance.
    std::optional<ValueWindow::Aim> aim;
    for (int round = 0; isInRange(index) && admitsNode(index); ++round) {
        if (window_ && round > 0) {
            aim = aim ? aim : aimWindow(scratch);
            if (!isInRange(index = window_->next(*aim, index)))
                break;
        }
        do {
            if (admitsCandidate(index))
                return static_cast<Ordinal>(entries[index]);
        } while (++index % blockSize != 0 && isInRange(index));

        // Node `block` of a level covers the blocks from `block << level` on.
        std::size_t block = (index + blockSize - 1) / blockSize;
        for (std::size_t level = 0; isInRange(index = blockSize * (block << level));) {
            if (admitsNode(levelStarts_[level] + block)) {
                if (level == 0)
                    break;
                --level;
                block *= 2;
            } else if (!admitsNode(index)) {
                return limit;
            } else if (++block % 2 == 0) {
                ++level;
                block /= 2;
            }
        }
    }
    return limit;
}

} // namespace dltl::core

#include "engine/plan.h"

#include "base/ranges.h"
#include "expr/rule_functions.h"

#include <set>

namespace dltl::core {
namespace {

using Kind = PlanNode::Kind;

std::size_t codeOf(Term term) {
    return 2 * term->id + (term.isNegated ? 1 : 0);
}

std::string keyOf(const PlanNode& node) {
    std::vector<std::size_t> fields = {static_cast<std::size_t>(node.kind),
                                       static_cast<std::size_t>(node.direction),
                                       node.count,
                                       node.isWeak ? 1U : 0U,
                                       node.expected ? 1U : 0U,
                                       node.binds,
                                       node.guards,
                                       reinterpret_cast<std::uintptr_t>(node.key)};
    fields.insert(fields.end(), node.atoms.begin(), node.atoms.end());
    std::transform(node.operands.begin(), node.operands.end(), std::back_inserter(fields), codeOf);
    std::string key(reinterpret_cast<const char*>(fields.data()), fields.size() * sizeof fields[0]);
    if (node.test)
        appendFingerprint(*node.test, key);
    return key;
}

void derive(PlanNode& node) {
    if (node.test) {
        node.freeVariables = (node.test->variables | node.guards) & ~presentBit;
        node.cost = node.test->isCostly       ? Cost::Supplied
                    : node.test->hasAggregate ? Cost::Search
                                              : Cost::Column;
    }
    if (node.kind == Kind::Freeze || node.key != nullptr)
        node.cost = Cost::Search;
    for (const Term operand : node.operands) {
        node.freeVariables |= operand->freeVariables & ~node.binds;
        node.cost = std::max(node.cost, operand->cost);
    }
}

} // namespace

Term Plan::intern(PlanNode node) {
    std::string key = keyOf(node);
    if (const auto known = nodeOfKey_.find(key); known != nodeOfKey_.end()) {
        known->second->span = node.span;
        return {known->second};
    }
    node.id = nodes_.size();
    derive(node);
    PlanNode& added = nodes_.emplace_back(std::move(node));
    nodeOfKey_.emplace(std::move(key), &added);
    return {&added};
}

Term Plan::constant(bool value) {
    return {intern({Kind::True}).node, !value};
}

Term Plan::atom(AtomId atom) {
    return intern({.kind = Kind::Atoms, .atoms = {atom}});
}

Term Plan::test(ExpressionPtr expression, bool expected, VariableSet guards, Span span) {
    if (expression->kind == Expression::Kind::HasAtom && expression->variables == presentBit)
        return {intern({.kind = Kind::Atoms, .atoms = expression->atoms}).node, !expected};
    if (expression->function == &isToCome)
        return constant(!expected);
    return intern({.kind = Kind::Test,
                   .expected = expected,
                   .guards = guards,
                   .test = std::move(expression),
                   .span = span});
}

Term Plan::allOf(const std::vector<Term>& terms) {
    std::vector<Term> closed;
    std::vector<Term> open;
    std::set<std::size_t> seen;
    for (const Term& term : terms) {
        const bool isNested = term->kind == Kind::And && !term.isNegated;
        for (const Term part : isNested ? std::span(term->operands) : std::span(&term, 1)) {
            if (part->kind == Kind::True && part.isNegated)
                return part;
            if (part->kind != Kind::True && seen.insert(codeOf(part)).second)
                (part->isClosed() ? closed : open).push_back(part);
        }
    }
    mergeAtoms(closed);
    // Stable, so that a guard still runs before the expression that it guards.
    std::stable_sort(closed.begin(), closed.end(),
                     [](Term a, Term b) { return a->cost < b->cost; });
    std::stable_partition(open.begin(), open.end(),
                          [](Term t) { return t->cost != Cost::Supplied; });
    if (!closed.empty())
        open.insert(open.begin(), conjunction(std::move(closed)));
    return conjunction(std::move(open));
}

/// A long `a | b | c | ...` takes one pass over the log, not one per atom.
void Plan::mergeAtoms(std::vector<Term>& conjuncts) {
    constexpr std::ptrdiff_t fewest = 8;
    const auto isExcludedAtom = [](Term t) { return t.isNegated && t->kind == Kind::Atoms; };
    if (std::count_if(conjuncts.begin(), conjuncts.end(), isExcludedAtom) < fewest)
        return;
    PlanNode merged{Kind::Atoms};
    for (const Term term : conjuncts)
        if (isExcludedAtom(term))
            merged.atoms.insert(merged.atoms.end(), term->atoms.begin(), term->atoms.end());
    std::erase_if(conjuncts, isExcludedAtom);
    conjuncts.push_back(!intern(std::move(merged)));
}

Term Plan::conjunction(std::vector<Term> terms) {
    if (terms.size() <= 1)
        return terms.empty() ? constant(true) : terms[0];
    return intern({Kind::And, std::move(terms)});
}

Term Plan::anyOf(std::vector<Term> terms) {
    for (Term& term : terms)
        term = !term;
    return !allOf(terms);
}

Term Plan::differ(Term a, Term b) {
    return intern({Kind::Xor, {a, b}});
}

Term Plan::step(Direction direction, std::uint32_t count, Term f) {
    return intern({Kind::Step, {f}, direction, count});
}

Term Plan::run(Direction direction, std::uint32_t count, Term f) {
    return count == 1 ? f : intern({Kind::Run, {f}, direction, count});
}

Term Plan::until(Direction direction, Term f, Term g, bool isWeak) {
    if (g->kind == Kind::True && (!g.isNegated || !isWeak))
        return g;
    // `F X f` is `X F f`, where the search sees the conditions of f.
    const bool isEventually = f->kind == Kind::True && !f.isNegated && !isWeak;
    if (isEventually && g->kind == Kind::Step && !g.isNegated && g->direction == direction)
        return step(direction, g->count, until(direction, f, g->operands[0]));
    return intern(
        {.kind = Kind::Until, .operands = {f, g}, .direction = direction, .isWeak = isWeak});
}

Term Plan::freeze(VariableSet variables, Term body) {
    variables &= body->freeVariables;
    if (variables == 0)
        return body;
    const Term bound =
        intern({.kind = Kind::Freeze, .operands = {{body.node}}, .binds = variables});
    return {bound.node, body.isNegated};
}

/// It sinks to the temporal operators, which can then be cached and bounded one by one.
Term Plan::per(const Column* key, Term body) {
    if (body->kind == Kind::True || body->isOfTheEvent())
        return body;
    const auto within = [&](Term operand) { return per(key, operand); };
    const Term made = body->kind == Kind::And
                          ? allOf(transformed(body->operands, within))
                          : intern({.kind = Kind::Per, .operands = {{body.node}}, .key = key});
    return body.isNegated ? !made : made;
}

} // namespace dltl::core

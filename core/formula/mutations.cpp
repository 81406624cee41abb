#include "formula/mutations.h"

#include "base/limits.h"
#include "base/text.h"
#include "formula/printer.h"
#include "formula/shapes.h"

#include <algorithm>
#include <set>
#include <unordered_set>

namespace dltl::core {
namespace {

bool isConstant(const FormulaPtr& formula) {
    return formula->op == Op::True || formula->op == Op::False;
}

FormulaPtr negation(const FormulaPtr& formula) {
    if (isConstant(formula))
        return constantFormula(formula->op == Op::False);
    return formula->op == Op::Not ? formula->operands[0] : applied(Op::Not, {formula});
}

FormulaPtr foldedJunction(Op op, std::vector<FormulaPtr> operands) {
    const Op deciding = op == Op::And ? Op::False : Op::True;
    if (std::ranges::count(operands, deciding, &Formula::op) > 0)
        return applied(deciding);
    std::set<std::string> atoms;
    std::erase_if(operands, [&](const FormulaPtr& operand) {
        return operand->op == Op::Atom && !atoms.insert(operand->text).second;
    });
    return junction(op, operands);
}

/// The node with these operands instead, and with constants folded.
FormulaPtr folded(const Formula& node, std::vector<FormulaPtr> operands) {
    const FormulaPtr first = operands.front();
    FormulaPtr last = operands.back();
    switch (node.op) {
    case Op::Not:
        return negation(first);
    case Op::And:
    case Op::Or:
        return foldedJunction(node.op, std::move(operands));
    case Op::Freeze:
        return frozen(node.variables[0], first);
    case Op::Implies:
        if (isConstant(first) || isConstant(last))
            return foldedJunction(Op::Or, {negation(first), last});
        break;
    case Op::Per:
        break;
    case Op::Iff:
        for (const auto& [one, other] : {std::pair(first, last), {last, first}})
            if (isConstant(one))
                return one->op == Op::True ? other : negation(other);
        break;
    case Op::Eventually:
    case Op::Once:
    case Op::Always:
    case Op::Historically:
    case Op::Until:
    case Op::Since:
    case Op::Release:
        if (isConstant(last))
            return last;
        break;
    case Op::WeakUntil:
    case Op::WeakNext:
    case Op::WeakPrevious:
        if (last->op == Op::True)
            return last;
        break;
    default:
        if (last->op == Op::False)
            return last;
    }
    return withOperands(node, std::move(operands));
}

FormulaPtr changed(const Formula& node, Op op, std::uint32_t count) {
    return makeFormula({.op = op, .operands = node.operands, .count = count});
}

std::vector<FormulaPtr> rewritesOf(const Formula& node) {
    if (node.op == Op::Until || node.op == Op::Release)
        return {changed(node, Op::WeakUntil, 1)};
    if ((node.op == Op::Next || node.op == Op::Previous) && node.count == 1)
        return {changed(node, node.op == Op::Next ? Op::WeakNext : Op::WeakPrevious, 1)};
    return {};
}

/// What may take the node's place, but for the removal of one operand of many.
std::vector<FormulaPtr> replacementsOf(const Formula& node, unsigned kinds) {
    std::vector<FormulaPtr> all;
    const auto add = [&](MutationKind kind, const std::vector<FormulaPtr>& some) {
        if ((kinds & kind) != 0)
            all.insert(all.end(), some.begin(), some.end());
    };
    if (node.op == Op::Atom || node.op == Op::Data)
        add(AtomToConstant, {constantFormula(true), constantFormula(false)});
    if (node.op != Op::And && node.op != Op::Or)
        add(RemoveOperator, node.operands);
    add(RewriteOperator, rewritesOf(node));
    if (node.count > 1)
        add(SimplifyBound, {changed(node, node.op, node.count - 1), changed(node, node.op, 1)});
    if (node.op == Op::Iff) {
        const FormulaPtr& a = node.operands[0];
        const FormulaPtr& b = node.operands[1];
        add(SplitOperator,
            {applied(Op::Implies, {a, b}), applied(Op::Implies, {b, a}), junction(Op::And, {a, b}),
             junction(Op::And, {negation(a), negation(b)})});
    }
    return all;
}

class Mutator {
public:
    Mutator(unsigned kinds, const std::function<bool(const Mutant&)>& visit)
        : kinds_(kinds), visit_(visit) {}

    bool mutate(const FormulaPtr& node) {
        for (const FormulaPtr& other : replacementsOf(*node, kinds_))
            if (!offer(node, other))
                return false;
        const bool losesOperands =
            (kinds_ & RemoveOperand) != 0 && (node->op == Op::And || node->op == Op::Or);
        for (std::size_t i = 0; i < node->operands.size(); ++i) {
            path_.emplace_back(node.get(), i);
            const bool goesOn = (!losesOperands ||
                                 offer(node->operands[i], constantFormula(node->op == Op::And))) &&
                                mutate(node->operands[i]);
            path_.pop_back();
            if (!goesOn)
                return false;
        }
        return true;
    }

private:
    bool offer(const FormulaPtr& before, const FormulaPtr& after) const {
        FormulaPtr whole = after;
        for (auto step = path_.rbegin(); step != path_.rend(); ++step) {
            std::vector<FormulaPtr> operands = step->first->operands;
            operands[step->second] = std::move(whole);
            whole = folded(*step->first, std::move(operands));
        }
        return whole->freeVariables != 0 || visit_({whole, before, after});
    }

    unsigned kinds_;
    const std::function<bool(const Mutant&)>& visit_;
    std::vector<std::pair<const Formula*, std::size_t>> path_;
};

void forEachWithoutAnAtom(const FormulaPtr& formula,
                          const std::function<bool(const Mutant&)>& visit) {
    std::set<std::string> names;
    forEachSubformula(*formula, [&](const Formula& node) {
        if (node.op == Op::Atom)
            names.insert(node.text);
    });
    for (const std::string& name : names) {
        const auto isIt = [&](const Formula& it) { return it.op == Op::Atom && it.text == name; };
        for (const std::string& other : names)
            if (const FormulaPtr atom = atomFormula(other);
                other != name && !visit({replaced(formula, isIt, atom), atomFormula(name), atom}))
                return;
    }
}

struct Line {
    FormulaPtr formula;
    std::string text;
};

std::vector<Line> nextGeneration(const std::vector<Line>& parents, unsigned kinds,
                                 std::size_t wanted, const std::string& original,
                                 std::size_t& work) {
    constexpr std::size_t costOfAMutant = 64;
    std::vector<Line> lines;
    std::unordered_set<std::string> seen = {original};
    for (const Line& parent : parents) {
        forEachMutant(parent.formula, kinds, [&](const Mutant& mutant) {
            if (lines.size() >= wanted)
                return false;
            std::string text = printFormula(*mutant.formula);
            work += costOfAMutant + std::max(text.size(), parent.text.size());
            if (work > limits::mutantBytes)
                throw Failure(concat("the mutants would pass the limit of ",
                                     limits::mutantBytes >> 20,
                                     " MB; ask for fewer mutations, kinds or lines"));
            if (text != parent.text && seen.insert(text).second)
                lines.push_back({mutant.formula, std::move(text)});
            return true;
        });
    }
    return lines;
}

} // namespace

FormulaPtr replaced(const FormulaPtr& formula, const std::function<bool(const Formula&)>& isMeant,
                    const FormulaPtr& replacement) {
    if (isMeant(*formula))
        return replacement;
    std::vector<FormulaPtr> operands = formula->operands;
    for (FormulaPtr& operand : operands)
        operand = replaced(operand, isMeant, replacement);
    return operands == formula->operands ? formula : folded(*formula, std::move(operands));
}

void forEachMutant(const FormulaPtr& formula, unsigned kinds,
                   const std::function<bool(const Mutant&)>& visit) {
    if (Mutator(kinds, visit).mutate(formula) && (kinds & RemoveAtom) != 0)
        forEachWithoutAnAtom(formula, visit);
}

std::vector<std::string> grind(const FormulaPtr& formula, const GrindOptions& options) {
    const std::string original = printFormula(*formula);
    std::vector<Line> lines = {{formula, original}};
    std::size_t work = 0;
    for (std::size_t done = 1; done <= options.mutations && !lines.empty(); ++done) {
        const bool mayStopEarly = done == options.mutations && !options.sortsBySize;
        lines = nextGeneration(lines, options.kinds, mayStopEarly ? options.mostLines : SIZE_MAX,
                               original, work);
    }
    std::vector<std::pair<std::size_t, std::size_t>> order;
    for (const Line& line : lines)
        order.emplace_back(options.sortsBySize ? sizeOf(*line.formula) : 0, order.size());
    std::ranges::sort(order);
    order.resize(std::min(order.size(), options.mostLines));
    std::vector<std::string> texts;
    for (const auto& [size, index] : order)
        texts.push_back(std::move(lines[index].text));
    return texts;
}

} // namespace dltl::core

#include "model/search/monitor.h"

#include "base/limits.h"

namespace dltl::core {

Monitor::Monitor(const BoundFormula& formula, const Job& job) : functions_(job) {
    root_ = translate(*formula.formula, formula);
}

Monitor::PartIndex Monitor::add(Part part) {
    if (part.kind == Kind::Not && parts_[part.left].kind == Kind::Not)
        return parts_[part.left].left;
    const auto [entry, isNew] = partIndices_.try_emplace(part, parts_.size());
    if (!isNew)
        return entry->second;
    if (parts_.size() == limits::monitorParts)
        throw AutomatonTooLarge();
    parts_.push_back(part);
    if (part.kind == Kind::Previous || part.kind == Kind::Since)
        recalled_.push_back(part.kind == Kind::Previous ? part.left : entry->second);
    return entry->second;
}

Monitor::PartIndex Monitor::translate(const Formula& formula, const BoundFormula& whole) {
    const PartIndex always = add({Kind::True});
    const auto negated = [&](PartIndex part) { return add({Kind::Not, part}); };
    const auto both = [&](PartIndex one, PartIndex other) { return add({Kind::And, one, other}); };
    const Kind step = looksBack(formula.op) ? Kind::Previous : Kind::Next;
    const Kind search = looksBack(formula.op) ? Kind::Since : Kind::Until;
    std::vector<PartIndex> operands;
    for (const FormulaPtr& operand : formula.operands)
        operands.push_back(translate(*operand, whole));
    const PartIndex left = operands.empty() ? always : operands.front();
    const PartIndex right = operands.empty() ? always : operands.back();
    PartIndex result = left;

    switch (formula.op) {
    case Op::True:
    case Op::Freeze:
        return left;
    case Op::False:
    case Op::Not:
        return negated(left);
    case Op::Atom:
        return whole.atoms.contains(&formula) ? add({Kind::Atom, whole.atoms.at(&formula)})
                                              : negated(always);
    case Op::LastEvent:
    case Op::FirstEvent:
        return negated(add({step, always}));
    case Op::And:
        for (const PartIndex operand : std::span(operands).subspan(1))
            result = both(result, operand);
        return result;
    case Op::Or:
        for (const PartIndex operand : std::span(operands).subspan(1))
            result = negated(add({Kind::And, negated(result), negated(operand)}));
        return result;
    case Op::Implies:
        return negated(both(left, negated(right)));
    case Op::Iff:
        return add({Kind::Iff, left, right});
    case Op::Next:
    case Op::Previous:
        for (std::uint32_t i = 0; i < formula.count; ++i)
            result = add({step, result});
        return result;
    case Op::WeakNext:
    case Op::WeakPrevious:
        return negated(add({step, negated(left)}));
    case Op::Eventually:
    case Op::Once:
        return add({search, always, left});
    case Op::Always:
    case Op::Historically:
        return negated(add({search, always, negated(left)}));
    case Op::NextRun:
    case Op::PreviousRun:
        for (std::uint32_t i = 1; i < formula.count; ++i)
            result = both(left, add({step, result}));
        return result;
    case Op::Until:
    case Op::Since:
        return add({search, left, right});
    case Op::WeakUntil:
        return negated(
            add({Kind::Until, negated(right), add({Kind::And, negated(left), negated(right)})}));
    case Op::Release:
        return negated(add({Kind::Until, negated(left), negated(right)}));
    case Op::Data:
    case Op::Per:
        break;
    }
    throw Failure("a data expression needs a log", formula.span);
}

Monitor::Letter Monitor::letterOf(const std::vector<AtomId>& atoms) {
    std::vector<AtomId> named;
    for (const AtomId atom : atoms)
        if (partIndices_.contains({Kind::Atom, atom}))
            named.push_back(atom);
    const auto [entry, isNew] = letters_.try_emplace(named, letters_.size());
    if (isNew)
        atomsOfLetter_.push_back(&entry->first);
    return entry->second;
}

std::vector<Monitor::Function> Monitor::advance(State state, Letter letter) {
    std::vector<Function> values;
    values.reserve(parts_.size());
    DecisionDiagrams::Substituted known;
    std::size_t recalledSoFar = 0;
    const auto recall = [&] {
        return state == start
                   ? DecisionDiagrams::no
                   : functions_.substitute((*contents_[state])[recalledSoFar++], values, known);
    };
    const auto valueOf = [&](const Part& part) {
        switch (part.kind) {
        case Kind::True:
            return DecisionDiagrams::yes;
        case Kind::Atom:
            return std::ranges::count(*atomsOfLetter_[letter], part.left) > 0
                       ? DecisionDiagrams::yes
                       : DecisionDiagrams::no;
        case Kind::Not:
            return functions_.negation(values[part.left]);
        case Kind::And:
            return functions_.both(values[part.left], values[part.right]);
        case Kind::Iff:
            return functions_.ifThenElse(values[part.left], values[part.right],
                                         functions_.negation(values[part.right]));
        case Kind::Next:
            return functions_.variable(part.left);
        case Kind::Previous:
            return recall();
        case Kind::Until:
        case Kind::Since:
            break;
        }
        const Function beyond =
            part.kind == Kind::Until ? functions_.variable(values.size()) : recall();
        return functions_.either(values[part.right], functions_.both(values[part.left], beyond));
    };
    for (const Part& part : parts_)
        values.push_back(valueOf(part));

    const Function verdict = state == start ? values[root_] : recall();
    std::vector<Function> content;
    for (const PartIndex part : recalled_) // Once the verdict is settled, the past is of no use.
        content.push_back(verdict == DecisionDiagrams::yes ? DecisionDiagrams::no : values[part]);
    content.push_back(verdict);
    return content;
}

Monitor::State Monitor::stateFor(std::vector<Function> content) {
    constexpr std::size_t overhead = 32;
    const Function verdict = content.back();
    if (verdict == DecisionDiagrams::no)
        return rejecting;
    const auto [entry, isNew] = states_.try_emplace(std::move(content), contents_.size());
    if (isNew) {
        cells_ += entry->first.size() + overhead;
        contents_.push_back(&entry->first);
        accepting_.push_back(functions_.holdsIfAllAreFalse(verdict));
        moves_.emplace_back();
    }
    return entry->second;
}

Monitor::State Monitor::addMove(State state, Letter letter) {
    constexpr std::size_t mostCells = 32'000'000;
    if (state == rejecting)
        return rejecting;
    const State target = stateFor(advance(state, letter));
    std::vector<State>& row = moves_[state];
    cells_ += letters_.size() - row.size();
    if (cells_ > mostCells)
        throw AutomatonTooLarge();
    row.resize(letters_.size(), start);
    return row[letter] = target;
}

} // namespace dltl::core

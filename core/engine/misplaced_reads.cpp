#include "engine/misplaced_reads.h"

#include "base/text.h"
#include "formula/shapes.h"
#include "log/display.h"

namespace dltl::core {
namespace {

/// Whether some event of the activity has the attribute, or should have.
bool isRecordedAt(const AtomSource& activity, const Column& attribute, const EventLog& log) {
    if (!attribute.hasMissing() || log.activitiesWith(attribute.source())[activity.code])
        return true;
    bool occurs = false;
    for (EventIndex event = 0; event < log.eventCount(); ++event) {
        if (activity.column->codes[event] != activity.code)
            continue;
        if (!attribute.missing[event])
            return true;
        occurs = true;
    }
    return !occurs;
}

/// False if it reads anything else of its event, or tests for None.
bool findAttributes(const Expression& expression, std::vector<const Column*>& found) {
    if (expression.readsVariable()) {
        found.push_back(expression.column);
        return expression.column != nullptr && !expression.expectsMissing && !expression.isRequired;
    }
    return std::ranges::all_of(expression.operands, [&](const ExpressionPtr& operand) {
        return findAttributes(*operand, found);
    });
}

void checkFreeze(const Formula& freeze, const BoundFormula& bound, const EventLog& log) {
    const FormulaPtr& body = freeze.operands[0];
    std::vector<FormulaPtr> parts = conjunctsOf(body->op == Op::Implies ? body->operands[0] : body);
    const auto atom = std::ranges::find(parts, Op::Atom, &Formula::op);
    const std::vector<AtomId> fitting =
        atom == parts.end() ? std::vector<AtomId>() : log.atomsFitting((*atom)->text);
    if (fitting.size() != 1 || log.sourcesOf(fitting[0])[0].column != activityColumn(log))
        return;
    if (body->op == Op::Implies)
        std::ranges::move(conjunctsOf(body->operands[1]), std::back_inserter(parts));
    const auto isThere = [&](const Column* attribute) {
        return isRecordedAt(log.sourcesOf(fitting[0])[0], *attribute, log);
    };
    for (const FormulaPtr& part : parts) {
        std::vector<const Column*> read;
        if (part->op == Op::Data &&
            bound.expressions.at(part.get())->variables == variableBit(freeze.variables[0]) &&
            findAttributes(*bound.expressions.at(part.get()), read) &&
            std::ranges::none_of(read, isThere))
            throw Failure(
                concat("no ", cited(log.atoms()[fitting[0]]), " event has ", cited(read[0]->name),
                       "; read it at an activity that has it, or pick cases by it with a scope"),
                part->span);
    }
}

} // namespace

void refuseMisplacedReads(const BoundFormula& bound, const EventLog& log) {
    forEachSubformula(*bound.formula, [&](const Formula& part) {
        if (part.op == Op::Freeze)
            checkFreeze(part, bound, log);
    });
}

} // namespace dltl::core

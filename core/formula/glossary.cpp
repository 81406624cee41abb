#include "formula/glossary.h"

#include "base/ranges.h"
#include "base/text.h"
#include "formula/lexer.h"
#include "formula/printer.h"
#include "formula/spelling.h"

#include <algorithm>
#include <array>

namespace dltl::core {
namespace {

constexpr auto entries = std::to_array<GlossaryEntry>({
    {Op::Always, "G f", "always", "f holds now and at every later event"},
    {Op::Eventually, "F f", "eventually", "f holds now or at some later event"},
    {Op::Once, "O f", "at some time before", "f holds now or at some earlier event"},
    {Op::Historically, "H f", "always so far", "f holds now and at every earlier event"},
    {Op::Implies, "f -> g", "if, then", "if f holds, so does g"},
    {Op::And, "f & g", "and", "both hold"},
    {Op::Or, "f | g", "or", "at least one holds"},
    {Op::Not, "!f", "not", "f does not hold"},
    {Op::Freeze, "x.(f)", "name this event", "f holds, with x standing for this event"},
    {Op::Data, "\"(x,y)y[#] - x[#] <= 5\"", "compare data",
     "a Python expression on the attributes of the events x and y; x[#] is the position of x"},
    {Op::Next, "X f", "next", "there is a next event, and f holds there; X3 f is three events on"},
    {Op::Previous, "Y f", "previous",
     "there is a previous event, and f holds there; Y3 f is three events back"},
    {Op::Until, "f U g", "until", "g holds now or later, and f at each event before that"},
    {Op::Since, "f S g", "since", "g holds now or earlier, and f at each event after that"},
    {Op::WeakUntil, "f W g", "unless", "f holds until g does, or else to the end"},
    {Op::Release, "f R g", "releases", "g holds up to and including the first f, or to the end"},
    {Op::Iff, "f <-> g", "exactly when", "both hold, or neither does"},
    {Op::WeakNext, "WX f", "next, if any", "f holds at the next event, or there is none"},
    {Op::WeakPrevious, "WY f", "previous, if any",
     "f holds at the previous event, or there is none"},
    {Op::NextRun, "F3 f", "in a row from here", "f holds at three events in a row, starting here"},
    {Op::PreviousRun, "O3 f", "in a row up to here",
     "f holds at three events in a row, ending here"},
    {Op::Per, "PER[Vendor] f", "across cases",
     "f holds here, on the trace of all events of the log that have this event's Vendor"},
    {Op::LastEvent, "X false", "last event", "this is the last event of its trace"},
    {Op::FirstEvent, "Y false", "first event", "this is the first event of its trace"},
    {Op::True, "true", "at any event", "holds at every event"},
    {Op::False, "false", "at no event", "holds at no event"},
});

} // namespace

std::span<const GlossaryEntry> glossary() {
    return entries;
}

const GlossaryEntry* glossaryEntry(Op op) {
    return findBy(entries, &GlossaryEntry::op, op);
}

const GlossaryEntry* glossaryEntryAt(std::string_view formula, std::size_t cursor) {
    for (Token token = nextToken(formula, 0);
         token.kind != TokenKind::End && token.span.begin <= cursor;
         token = nextToken(formula, token.span.end)) {
        if (token.span.end < cursor)
            continue;
        if (token.kind == TokenKind::Freeze || token.kind == TokenKind::Per)
            return glossaryEntry(token.kind == TokenKind::Per ? Op::Per : Op::Freeze);
        if (const OperatorSpelling* spelling = findOperator(token.text))
            return glossaryEntry(spelling->op);
        if (const std::optional<Op> op = countedOperator(token.text))
            return glossaryEntry(*op);
    }
    return nullptr;
}

bool lacksAlways(const Formula& formula) {
    if (formula.op == Op::Freeze)
        return lacksAlways(formula.operand());
    if (formula.op == Op::And)
        return std::ranges::any_of(formula.operands,
                                   [](const FormulaPtr& operand) { return lacksAlways(*operand); });
    if (hasScope(formula))
        return lacksAlways(formula.operand(1));
    if (formula.op != Op::Implies)
        return false;
    constexpr std::array ofOneEvent = {Op::Atom, Op::Data, Op::Not, Op::And, Op::Or, Op::Freeze};
    bool isOfOneEvent = true;
    forEachSubformula(formula.operand(0), [&](const Formula& part) {
        isOfOneEvent = isOfOneEvent && std::ranges::count(ofOneEvent, part.op) > 0;
    });
    return isOfOneEvent;
}

std::string headOf(const Formula& formula) {
    if (formula.op == Op::Atom || formula.op == Op::Data)
        return std::string(formula.op == Op::Data ? trimmed(formula.text) : formula.text);
    if (formula.operands.empty())
        return printFormula(formula);
    if (formula.op == Op::Freeze)
        return formula.variables + '.';
    if (formula.op == Op::Per)
        return concat(groupWord, '[', atomText(formula.text), ']');
    const bool isCounted =
        formula.count > 1 || formula.op == Op::NextRun || formula.op == Op::PreviousRun;
    return concat(spellingOf(formula.op)->text, isCounted ? std::to_string(formula.count) : "");
}

} // namespace dltl::core

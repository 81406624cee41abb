#include "engine/projection.h"

namespace dltl::core {
namespace {

/// Where the term may be true, as far as its atoms tell.
BitVector whereItMayHold(Term term, ClosedEvaluator& ofCases) {
    using enum PlanNode::Kind;
    BitVector may(ofCases.check().log.eventCount(), true);
    Faults none;
    if (term->kind == True || term->kind == Atoms)
        return ofCases.evaluate(term, may, none);
    if (term->kind == Freeze)
        return whereItMayHold(term.isNegated ? !term->operands[0] : term->operands[0], ofCases);
    if (term->kind != And)
        return may;
    if (term.isNegated)
        may.flip();
    for (const Term operand : term->operands)
        term.isNegated ? may |= whereItMayHold(!operand, ofCases)
                       : may &= whereItMayHold(operand, ofCases);
    return may;
}

} // namespace

BitVector eventsThatMatter(Term term, ClosedEvaluator& ofCases) {
    using enum PlanNode::Kind;
    const std::size_t count = ofCases.check().log.eventCount();
    if (term->kind == Run || term->kind == Step) {
        // A step to a search only says that the present event does not count.
        const Term next = term->operands[0];
        const bool startsSearch = term->kind == Step && term->count == 1 && next->kind == Until &&
                                  !next.isNegated && !next->isWeak &&
                                  next->direction == term->direction;
        return startsSearch ? eventsThatMatter(next, ofCases) : BitVector(count, true);
    }
    BitVector matter = term->kind == Until ? whereItMayHold(!term->operands[0], ofCases) |
                                                 whereItMayHold(term->operands[1], ofCases)
                                           : BitVector(count);
    for (const Term operand : term->kind == Per ? std::vector<Term>() : term->operands)
        matter |= eventsThatMatter(operand, ofCases);
    return matter;
}

} // namespace dltl::core

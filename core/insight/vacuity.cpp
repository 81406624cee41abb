#include "insight/vacuity.h"

#include "base/text.h"
#include "formula/mutations.h"
#include "formula/shapes.h"
#include "rules/expansion.h"

namespace dltl::core {
namespace {

constexpr std::size_t mostParts = 200;

enum class Polarity { Positive, Negative, Both };

class IdleFinder {
public:
    IdleFinder(const Result& result, Checker& checker, Job& job)
        : outcomes_(*result.outcomes), formula_(result.formula()), checker_(checker), job_(job),
          starts_(outcomes_.starts()), satisfied_(starts_ - outcomes_.violatedStarts()),
          lenient_(result.readingThatFails(Outcome::Failed)) {}

    IdleParts find() && {
        const BitVector events = outcomes_.eventsInScope();
        for (const Obligation& obligation : obligationsOf(formula_))
            if (!(checker_.truthOf(obligation.trigger, {}, events, job_, {.unknownHolds = true}) &
                  events)
                     .any())
                note({obligation.triggerAsWritten->span});
        visitOperands(*formula_, Polarity::Positive);
        return {std::move(parts_), tried_ > mostParts};
    }

private:
    void note(const IdlePart& part) {
        if (std::ranges::count(parts_, part.span, &IdlePart::span) == 0)
            parts_.push_back(part);
    }

    bool changesNothing(const Formula& part, bool constant) {
        const FormulaPtr mutant = replaced(
            formula_, [&](const Formula& node) { return &node == &part; },
            constantFormula(constant));
        if ((checker_.truthOf(mutant, {}, starts_, job_) & starts_) != satisfied_)
            return false;
        const Tally& tally = outcomes_.tally();
        return tally.violated() == tally.of(Outcome::Failed) ||
               checker_.where(mutant, false, {}, starts_, job_, lenient_) ==
                   outcomes_.startsWith(Outcome::Failed);
    }

    std::optional<IdlePart> asIdle(const Formula& part, Polarity polarity) {
        const bool weaker = polarity != Polarity::Negative;
        const bool asWeaker = changesNothing(part, weaker);
        const bool asStronger = changesNothing(part, !weaker);
        if (asWeaker && asStronger)
            return IdlePart{part.span, true, true};
        if (polarity != Polarity::Both && asStronger && outcomes_.tally().satisfied() > 0)
            return IdlePart{part.span, !weaker, weaker};
        if (polarity != Polarity::Both && asWeaker && outcomes_.tally().violated() > 0)
            return IdlePart{part.span, weaker, !weaker};
        return std::nullopt;
    }

    void visitOperands(const Formula& formula, Polarity polarity) {
        for (const FormulaPtr& operand : formula.operands) {
            const bool flips = formula.op == Op::Not ||
                               (formula.op == Op::Implies && operand == formula.operands[0]);
            const Polarity own = formula.op == Op::Iff || polarity == Polarity::Both
                                     ? Polarity::Both
                                 : flips == (polarity == Polarity::Positive) ? Polarity::Negative
                                                                             : Polarity::Positive;
            // `X2 false` is one piece of text, though it is two nodes.
            if (operand->op <= Op::False || operand->span == formula.span || ++tried_ > mostParts)
                continue;
            if (const std::optional<IdlePart> idle = asIdle(*operand, own))
                note(*idle);
            else
                visitOperands(*operand, own);
        }
    }

    const Outcomes& outcomes_;
    FormulaPtr formula_;
    Checker& checker_;
    Job& job_;
    BitVector starts_;
    BitVector satisfied_;
    Reading lenient_;
    std::size_t tried_ = 0;
    std::vector<IdlePart> parts_;
};

} // namespace

IdleParts findIdleParts(const Result& result, Checker& checker, Job& job) {
    return IdleFinder(result, checker, job).find();
}

std::vector<Diagnostic> notesOn(const IdleParts& idle, std::string_view formula) {
    std::vector<Diagnostic> notes;
    for (const auto& [span, mayBeTrue, mayBeFalse] : idle.parts) {
        const char* constants = !mayBeFalse ? "true" : mayBeTrue ? "true or false" : "false";
        notes.push_back(
            {Severity::Note,
             concat("“", formula.substr(span.begin, span.end - span.begin), "” ",
                    mayBeTrue || mayBeFalse ? concat("makes no difference: with ", constants,
                                                     " in its place, every verdict is the same")
                                            : "never occurs, so it triggers nothing"),
             span});
    }
    if (idle.isCutShort)
        notes.push_back({Severity::Note,
                         concat("only the first ", mostParts, " parts of the formula were tried")});
    return notes;
}

std::vector<Diagnostic> idleNotesIn(std::string_view shown, const Result& result, Checker& checker,
                                    Job& job) {
    std::vector<Diagnostic> notes = notesOn(findIdleParts(result, checker, job), result.text);
    std::erase_if(notes, [](const Diagnostic& note) { return note.span == Span(); });
    const std::string typed = onOneLine(shown);
    for (Diagnostic& note : notes)
        note.span = spanInTyped(note.span, result.text, typed);
    return notes;
}

} // namespace dltl::core

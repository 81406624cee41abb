#include "insight/vacuity.h"

#include "base/text.h"
#include "formula/mutations.h"
#include "formula/shapes.h"

namespace dltl::core {
namespace {

constexpr std::size_t mostParts = 200;

enum class Polarity { Positive, Negative, Both };

class IdleFinder {
public:
    IdleFinder(const CheckResult& result, Checker& checker, Job& job)
        : result_(result), checker_(checker), job_(job), starts_(result.verdicts.starts()),
          satisfied_(result.verdicts.truth() & starts_) {}

    std::vector<Diagnostic> find() && {
        const TraceScopePtr& scope = result_.verdicts.scope();
        const BitVector events = scope ? scope->events : BitVector(starts_.size(), true);
        for (const Obligation& obligation : obligationsOf(result_.formula))
            if (!(checker_.truthOf(obligation.trigger, {}, events, job_) & events).any())
                note(*obligation.triggerAsWritten, "never occurs, so it triggers nothing");
        visitOperands(*result_.formula, Polarity::Positive);
        if (tried_ > mostParts)
            notes_.push_back({Severity::Note, concat("only the first ", mostParts,
                                                     " parts of the formula were tried")});
        return std::move(notes_);
    }

private:
    void note(const Formula& part, std::string_view finding) {
        const bool isNoted = std::ranges::count(notes_, part.span, &Diagnostic::span) > 0;
        if (!isNoted)
            notes_.push_back({Severity::Note,
                              concat("“",
                                     std::string_view(result_.text)
                                         .substr(part.span.begin, part.span.end - part.span.begin),
                                     "” ", finding),
                              part.span});
    }

    bool changesNothing(const Formula& part, bool constant) {
        const FormulaPtr mutant = replaced(
            result_.formula, [&](const Formula& node) { return &node == &part; },
            constantFormula(constant));
        return (checker_.truthOf(mutant, {}, starts_, job_) & starts_) == satisfied_;
    }

    /// Which constants may stand for it; empty if it is not idle.
    std::string constantsFor(const Formula& part, Polarity polarity) {
        const bool weaker = polarity != Polarity::Negative;
        const bool asWeaker = changesNothing(part, weaker);
        const bool asStronger = changesNothing(part, !weaker);
        if (asWeaker && asStronger)
            return "true or false";
        if (polarity == Polarity::Both)
            return {};
        if (asStronger && result_.verdicts.satisfiedCount() > 0)
            return weaker ? "false" : "true";
        if (asWeaker && result_.verdicts.violatedCount() > 0)
            return weaker ? "true" : "false";
        return {};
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
            if (const std::string constants = constantsFor(*operand, own); !constants.empty())
                note(*operand, concat("makes no difference: with ", constants,
                                      " in its place, every verdict is the same"));
            else
                visitOperands(*operand, own);
        }
    }

    const CheckResult& result_;
    Checker& checker_;
    Job& job_;
    BitVector starts_;
    BitVector satisfied_;
    std::size_t tried_ = 0;
    std::vector<Diagnostic> notes_;
};

} // namespace

std::vector<Diagnostic> findIdleParts(const CheckResult& result, Checker& checker, Job& job) {
    return IdleFinder(result, checker, job).find();
}

} // namespace dltl::core

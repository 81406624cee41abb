// Every step of a proof must be true by the naive engine, and must follow from what it cites.
#include "analysis/closing.h"
#include "analysis/evaluator.h"
#include "base/text.h"
#include "engine/proof.h"
#include "formula/printer.h"
#include "insight/explanation.h"
#include "support/fixtures.h"
#include "support/random_formulas.h"

using namespace dltl::core;
using namespace dltl::test;

class ProofsTest : public QObject {
    Q_OBJECT

private slots:
    void randomProofsHold();
    void aProofThatLeavesAGapIsCaught();
    void aFarPartnerIsFound();
};

namespace {

using Known = std::optional<bool>;

Known negated(Known value) {
    return value ? Known(!*value) : value;
}

Known both(Known a, Known b) {
    return a == false || b == false ? Known(false) : a && b ? Known(true) : Known();
}

Known either(Known a, Known b) {
    return negated(both(negated(a), negated(b)));
}

/// The value of a step's formula in three-valued logic, knowing only what the step cites.
class Inference {
public:
    Inference(const Proof& step, EventRange trace)
        : step_(step), trace_(trace), here_(step.event) {}

    Known value() const {
        const Formula& formula = *step_.formula;
        const int way = looksBack(formula.op) ? -1 : 1;
        const auto left = [&](long at) { return cited(0, at); };
        const auto right = [&](long at) { return cited(1, at); };
        const auto notLeft = [&](long at) { return negated(left(at)); };
        const auto always = [](long) { return Known(true); };
        Known all = formula.op != Op::Or;
        switch (formula.op) {
        case Op::Freeze:
            return left(here_);
        case Op::Not:
            return notLeft(here_);
        case Op::And:
        case Op::Or:
            for (std::size_t i = 0; i < formula.operands.size(); ++i)
                all = (formula.op == Op::And ? both : either)(all, cited(i, here_));
            return all;
        case Op::Implies:
            return either(notLeft(here_), right(here_));
        case Op::Iff:
            return left(here_) && right(here_) ? Known(left(here_) == right(here_)) : Known();
        case Op::Next:
        case Op::Previous:
            return both(exists(here_ + way * long{formula.count}),
                        left(here_ + way * long{formula.count}));
        case Op::WeakNext:
        case Op::WeakPrevious:
            return either(!exists(here_ + way), left(here_ + way));
        case Op::NextRun:
        case Op::PreviousRun:
            for (long i = 0; i < formula.count && all != false; ++i)
                all = both(all, both(exists(here_ + way * i), left(here_ + way * i)));
            return all;
        case Op::Eventually:
        case Op::Once:
            return until(always, left, way);
        case Op::Always:
        case Op::Historically:
            return negated(until(always, notLeft, way));
        case Op::WeakUntil: // f W g is !(!g U (!f & !g)).
            return negated(until([&](long at) { return negated(right(at)); },
                                 [&](long at) { return both(notLeft(at), negated(right(at))); },
                                 way));
        case Op::Release:
            return negated(until(
                notLeft, [&](long at) { return negated(right(at)); }, way));
        default:
            return until(left, right, way);
        }
    }

private:
    bool exists(long at) const { return at >= trace_.begin && at < trace_.end; }

    Known cited(std::size_t operand, long at) const {
        const FormulaPtr& part = step_.formula->operands[operand];
        for (const Proof& premise : step_.premises)
            if (premise.formula == part && premise.event == at)
                return premise.value;
        for (const Stretch& stretch : step_.stretches)
            if (stretch.formula == part && stretch.events.begin <= at && at < stretch.events.end)
                return stretch.value;
        return std::nullopt;
    }

    Known until(const std::function<Known(long)>& meanwhile, const std::function<Known(long)>& goal,
                int way) const {
        Known rest = false;
        for (long at = way > 0 ? trace_.end - 1 : trace_.begin; at != here_ - way; at -= way)
            rest = either(goal(at), both(meanwhile(at), rest));
        return rest;
    }

    const Proof& step_;
    EventRange trace_;
    long here_;
};

class Verifier {
public:
    explicit Verifier(const std::shared_ptr<const EventLog>& log,
                      const std::vector<std::string>& closing = {})
        : naive_(log, {.engine = EngineKind::Naive}) {
        naive_.setOpenCases(openCases(closing, *log));
    }

    /// Empty if it holds. The bindings are tracked here, not taken from the proof.
    std::string faultIn(const Proof& step, Reading reading = {.unknownHolds = true},
                        Bindings bindings = {}) {
        const EventLog& log = naive_.log();
        const std::string place = concat(printFormula(*step.formula), " at ", step.event);
        if (!hasValue(step.formula, step.value, {step.event, step.event + 1}, bindings, reading))
            return "untrue: " + place;
        for (char letter = 'a'; letter <= 'z'; ++letter)
            if ((step.formula->freeVariables & variableBit(letter)) != 0 &&
                step.bindings[letter - 'a'] != bindings[letter - 'a'])
                return "misbound: " + place;
        if (!step.formula->operands.empty() &&
            Inference(step, log.eventsOf(log.traceOf(step.event))).value() != step.value)
            return "does not follow: " + place;
        if (step.formula->op == Op::Freeze)
            bindings[step.formula->variables[0] - 'a'] = step.event;
        std::string faults;
        // The sides of an equivalence may be cited as they stand so far.
        for (const Proof& side : step.premises)
            if (step.formula->op == Op::Iff &&
                !hasValue(side.formula, side.value, {step.event, step.event + 1}, bindings,
                          reading))
                reading.pendingHolds = false;
        for (const Proof& premise : step.premises) {
            // A demand that is met needs no sure trigger.
            const bool isMetTrigger =
                step.formula->op == Op::Implies && step.value && &premise == step.premises.data();
            faults +=
                faultIn(premise,
                        isMetTrigger && !hasValue(premise.formula, false,
                                                  {step.event, step.event + 1}, bindings, reading)
                            ? Reading()
                            : reading,
                        bindings);
        }
        for (const Stretch& stretch : step.stretches) {
            if (!hasValue(stretch.formula, stretch.value, stretch.events, bindings, reading))
                faults += "untrue stretch: " + place;
            for (const Proof& example : stretch.example)
                faults += faultIn(example, reading, bindings);
        }
        return faults;
    }

private:
    bool hasValue(const FormulaPtr& formula, bool value, EventRange events,
                  const Bindings& bindings, const Reading& reading) {
        std::vector<Pin> pins;
        for (char letter = 'a'; letter <= 'z'; ++letter)
            if ((formula->freeVariables & variableBit(letter)) != 0)
                pins.push_back({variableBit(letter), bindings[letter - 'a']});
        return naive_
                   .where(formula, value, pins, BitVector(naive_.log().eventCount(), true), job_,
                          reading)
                   .count(events.begin, events.end) == events.size();
    }

    Checker naive_;
    Job job_;
};

} // namespace

void ProofsTest::randomProofsHold() {
    std::size_t violations = 0;
    for (unsigned seed = 1; seed <= 12; ++seed) {
        RandomFormulas random(seed);
        const std::vector lengths = {1, 2, 4, 7};
        const auto log = seed % 2 == 0 ? logFrom(random.log(lengths))
                                       : logFrom(random.sparseCsvLog(lengths), "log.csv");
        // With no closing activity, few of these formulas could be pending.
        const std::vector<std::string> closing(seed % 4 == 1 ? 1 : 0, "c");
        const AnalysisPtr analysis =
            snapshotOf({.log = log, .activities = {{"a", "b", "c", "rare"}, closing}});
        Evaluator evaluator;
        Checker& checker = evaluator.checker(*analysis);
        Verifier verifier(log, closing);
        Job job;
        for (int i = 0; i < 60; ++i) {
            const std::string text = i % 3 == 0   ? random.partnerSearch()
                                     : i % 3 == 1 ? random.formula(9, 3)
                                                  : concat("G (", random.formula(3, 1), " -> ",
                                                           random.formula(6, 2), ')');
            const Result result = *evaluator.evaluateFormula(analysis, text, Detail::Breaches, job);
            result.throwIfFailed();

            for (std::size_t trace = 0; trace < log->traceCount(); ++trace) {
                const EventRange events = log->eventsOf(trace);
                const std::optional<EventIndex> focus =
                    i % 2 == 0 ? std::optional(events.end - 1) : std::nullopt;
                const bool satisfies = result.outcomes->satisfies(trace);
                const Reading reading = satisfies
                                            ? Reading{.unknownHolds = true}
                                            : result.readingThatFails(result.outcomes->of(trace));
                const std::string fault =
                    verifier.faultIn(prove(result.tree, events.begin, satisfies,
                                           {&result.breaches, focus, reading}, checker, job),
                                     reading);
                QVERIFY2(fault.empty(), concat("seed ", seed, ", ", text, ": ", fault).c_str());

                const Explanation explanation = explain(result, trace, focus, checker, job);
                QVERIFY2(!explanation.lines.empty(), text.c_str());
                QVERIFY(!(satisfies && explanation.failsOnlyByEnding));
                for (const EventIndex event : explanation.events)
                    QCOMPARE(log->traceOf(event), trace);
                violations += satisfies ? 0 : 1;
            }
        }
    }
    QVERIFY(violations > 500);
}

void ProofsTest::aProofThatLeavesAGapIsCaught() {
    const auto log = logFrom("aE\nt,a\nt,a\nt,a\nt,b\n");
    Checker checker(log);
    Job job;
    Proof proof = prove(checker.check("a U b", job).formula, 0, true, {}, checker, job);
    COMPARE_TEXT(Verifier(log).faultIn(proof), "");
    --proof.stretches.at(0).events.end;
    COMPARE_TEXT(Verifier(log).faultIn(proof), "does not follow: a U b at 0");
}

void ProofsTest::aFarPartnerIsFound() {
    const auto log = logFrom("aE\nt,a\n" + repeated("t,c\n", 5000) + "t,b\nt,b\n");
    Checker checker(log);
    Job job;
    QCOMPARE(
        prove(checker.check("F b", job).formula, 0, true, {}, checker, job).premises.at(0).event,
        5001U);
    QCOMPARE(
        prove(checker.check("O a", job).formula, 5002, true, {}, checker, job).premises.at(0).event,
        0U);
}

TEST_SUITE(ProofsTest)
#include "tst_proofs.moc"

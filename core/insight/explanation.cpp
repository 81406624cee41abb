#include "insight/explanation.h"

#include "base/text.h"
#include "engine/proof.h"
#include "formula/shapes.h"
#include "insight/phrases.h"
#include "insight/sentence_reasons.h"
#include "insight/undecided.h"
#include "log/display.h"
#include <utility>

namespace dltl::core {
namespace {

/// What a proof says of its own event, and the steps of it that look at others.
struct LocalFacts {
    std::vector<Fact> facts;
    std::vector<std::string> lackedAtoms;
    bool isNamed = false; ///< The formula itself asks for the event's name.
    std::vector<const Proof*> further;

    bool startsWithGap() const { return !facts.empty() && facts[0].isGap; }
    std::string joinedFacts(std::string_view separator) const {
        std::vector<std::string> texts;
        for (const Fact& fact : facts)
            texts.push_back(fact.text);
        return join(texts, separator);
    }
};

std::string capitalised(std::string text) {
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text;
}

class Narrator {
public:
    Narrator(const EventLog& log, const DataWords& data, const Job& job, Explanation& out)
        : log_(log), data_(data), brief_(data, true), job_(job), out_(out) {}

    /// One of the rule's own conjuncts, at the first event.
    void tellRule(const Proof& step) {
        const Op op = step.formula->op;
        if (op == Op::Freeze || op == Op::And) {
            noteBinding(step);
            for (const Proof& premise : step.premises)
                tellRule(premise);
            return;
        }
        if (op != Op::Always || insideFreezes(step.formula->operands[0])->op != Op::Implies)
            say(Phrases(data_, false).rule(step.formula));
        tellHere(step);
    }

    std::map<char, std::vector<std::string>> bindings;

private:
    void say(std::string_view text) {
        std::string line = withoutControls(text);
        if (out_.lines.empty() || out_.lines.back() != line)
            out_.lines.push_back(std::move(line));
    }

    void noteBinding(const Proof& step) {
        if (step.formula->op != Op::Freeze)
            return;
        const std::string event = concat("event ", log_.positionOf(step.event));
        std::vector<std::string>& events = bindings[step.formula->variables[0]];
        if (std::ranges::find(events, event) == events.end())
            events.push_back(event);
    }

    void gather(const Proof& step, LocalFacts& local) {
        const Formula& formula = *step.formula;
        noteBinding(step);
        if (formula.op == Op::Data) {
            for (Fact& fact : data_.facts(formula, step.value, step.bindings, step.event, job_))
                if (std::ranges::find(local.facts, fact) == local.facts.end())
                    local.facts.push_back(std::move(fact));
        } else if (formula.op == Op::Atom && !step.value) {
            local.lackedAtoms.push_back(formula.text);
        } else if (formula.op == Op::Atom) {
            const std::vector<AtomId> atoms = log_.atomsFitting(formula.text);
            if (log_.atoms()[atoms.front()] == eventName(log_, step.event))
                local.isNamed = true;
            else
                local.facts.push_back({"it has " + formula.text});
        } else if (formula.op == Op::LastEvent || formula.op == Op::FirstEvent) {
            local.facts.push_back(
                {concat("it is ", step.value ? "" : "not ",
                        formula.op == Op::LastEvent ? "the last event" : "the first event")});
        } else if (formula.op == Op::Per) {
            local.facts.push_back({concat("among the events with its ", formula.text, ", it ",
                                          step.value ? "has " : "lacks ",
                                          Phrases(data_, false).need(formula.operands[0]))});
        } else if (formula.op == Op::Implies ||
                   (formula.op >= Op::Next && formula.op != Op::Freeze)) {
            local.further.push_back(&step);
        } else {
            for (const Proof& premise : step.premises)
                gather(premise, local);
        }
    }

    LocalFacts localOf(const Proof& step) {
        LocalFacts local;
        gather(step, local);
        return local;
    }

    std::string label(EventIndex event, bool withName) {
        out_.events.push_back(event);
        const std::string_view name = withName ? eventName(log_, event) : "";
        return concat("event ", log_.positionOf(event), name.empty() ? "" : ", ", name);
    }

    /// A gap goes on from the event's name; a whole clause is set off.
    static std::string tailOf(const LocalFacts& local) {
        return local.facts.empty()
                   ? "."
                   : concat(local.startsWithGap() ? ", " : ": ", local.joinedFacts("; "), '.');
    }

    void tellFurther(const LocalFacts& local) {
        for (const Proof* step : local.further)
            step->formula->op == Op::Implies ? tellImplication(*step) : tellTemporal(*step);
    }

    /// Of the event that the reader is at already.
    void tellHere(const Proof& step) {
        const LocalFacts local = localOf(step);
        if (!local.facts.empty() && (trigger_ == step.event || local.startsWithGap()))
            say(capitalised(
                concat(local.startsWithGap() ? "it is " : "", local.joinedFacts("; "), '.')));
        else if (!local.facts.empty() || !local.lackedAtoms.empty() || local.isNamed)
            say(concat("Event ", log_.positionOf(step.event), " is ", nameAt(step.event),
                       local.lackedAtoms.empty() ? "" : ", not " + join(local.lackedAtoms, " or "),
                       tailOf(local)));
        tellFurther(local);
    }

    std::string nameAt(EventIndex event) {
        out_.events.push_back(event);
        return std::string(eventName(log_, event).empty() ? "unnamed" : eventName(log_, event));
    }

    /// Takes the reader to another event.
    void arrive(std::string_view lead, const Proof& step, bool needsName = false) {
        const LocalFacts local = localOf(step);
        say(concat(lead, label(step.event, needsName || !local.isNamed), tailOf(local)));
        link(step.event);
        tellFurther(local);
    }

    void link(EventIndex partner) {
        if (trigger_ && trigger_ != partner)
            out_.links.push_back({*trigger_, partner, isMet_});
    }

    void tellImplication(const Proof& step) {
        const LocalFacts condition = localOf(step.premises[0]);
        if (step.premises.size() == 1) {
            say(concat(capitalised(label(step.event, true)), ", is no ",
                       brief_.event(step.formula->operands[0]), ", so nothing is required of it",
                       tailOf(condition)));
            return tellFurther(condition);
        }
        link(step.event);
        std::vector<std::string> gaps;
        if (out_.outcome == Outcome::Unknown)
            addGapsIn(step.premises[0], data_, job_, gaps);
        say(concat(
            capitalised(label(step.event, true)), eventName(log_, step.event).empty() ? "" : ",",
            gaps.empty() ? " requires " : " may require ", brief_.need(step.formula->operands[1]),
            condition.facts.empty() ? "" : ", since ", condition.joinedFacts(" and "), '.'));
        const std::optional<EventIndex> outer = std::exchange(trigger_, step.event);
        const bool wasMet = std::exchange(isMet_, step.value);
        tellHere(step.premises[1]);
        trigger_ = outer;
        isMet_ = wasMet;
    }

    void tellTemporal(const Proof& step) {
        const Op op = step.formula->op;
        const bool isBack = looksBack(op);
        if (op <= Op::WeakPrevious && step.premises.empty())
            return sayEnd(step);
        for (const Stretch& stretch : step.stretches)
            tellStretch(stretch, step);
        if (step.premises.empty())
            return op == Op::NextRun || op == Op::PreviousRun ? tellRun(step) : void();
        const Proof& premise = step.premises[0];
        const Op inside = insideFreezes(premise.formula)->op;
        const bool isBlocker = op >= Op::Until && premise.formula == step.formula->operands[0];
        if (inside == Op::Implies || (op <= Op::WeakPrevious && inside >= Op::Next))
            tellHere(premise);
        else if (op <= Op::WeakPrevious)
            arrive(step.formula->count > 1 ? "That is "
                   : isBack                ? "Directly before it is "
                                           : "Directly after it is ",
                   premise, true);
        else if (isBlocker)
            arrive(op == Op::Release ? "That is released by " : "In the way is ", premise, true);
        else
            premise.value ? arrive("There is one at ", premise, !trigger_)
                          : arrive("That fails at ", premise, true);
    }

    void sayEnd(const Proof& step) {
        const EventRange trace = log_.eventsOf(log_.traceOf(step.event));
        if (looksBack(step.formula->op))
            return say(step.event == trace.begin ? "No event comes before it."
                                                 : "Too few events come before it.");
        say(concat("The trace ends at ", label(trace.end - 1, true), '.'));
    }

    void tellRun(const Proof& step) {
        if (!step.value)
            sayEnd(step);
    }

    void tellStretch(const Stretch& stretch, const Proof& step) {
        const bool isBack = looksBack(step.formula->op);
        const bool isWholeTrace = !trigger_ && !isBack && log_.firstEvents()[step.event];
        if (!stretch.example.empty() && stretch.value)
            return tellHere(stretch.example[0]);
        if (!stretch.example.empty())
            return arrive(concat(isWholeTrace ? "The first "
                                 : isBack     ? "The previous "
                                              : "The next ",
                                 stretch.distinction
                                     ? Phrases(data_, false).event(stretch.distinction) + ' '
                                     : "",
                                 "is "),
                          stretch.example[0]);
        if (!step.premises.empty())
            return;
        const FormulaPtr inside = insideFreezes(stretch.formula);
        const bool isRun = step.formula->op == Op::NextRun || step.formula->op == Op::PreviousRun;
        const bool isAbsence =
            !isRun && (!stretch.value || inside->op == Op::Not || inside->op == Op::Implies);
        if (!isAbsence)
            return say(concat(
                "That holds at ",
                stretch.events.size() == 1
                    ? "event "
                    : concat("each of events ", log_.positionOf(stretch.events.begin), " to "),
                log_.positionOf(stretch.events.end - 1), '.'));
        const std::string absent =
            Phrases(data_, false)
                .event(stretch.value ? inside->operands[0] : conjunctsInside(inside)[0]);
        if (isWholeTrace)
            say(concat("The trace has no ", absent, '.'));
        else if (isBack)
            say(concat("No ", absent, " comes before it."));
        else
            say(concat("No ", absent, " follows; the trace ends at ",
                       label(stretch.events.end - 1, true), '.'));
    }

    const EventLog& log_;
    const DataWords& data_;
    Phrases brief_;
    const Job& job_;
    Explanation& out_;
    std::optional<EventIndex> trigger_;
    bool isMet_ = false; ///< What that trigger requires.
};

std::string shapeOf(const Proof& step, const EventLog& log) {
    std::string shape =
        concat('(', step.formula->span.begin, step.value ? '+' : '-', eventName(log, step.event));
    for (const Proof& premise : step.premises)
        shape += shapeOf(premise, log);
    for (const Stretch& stretch : step.stretches)
        for (const Proof& example : stretch.example)
            shape += shapeOf(example, log);
    return shape + ')';
}

std::string activationsLine(const Triggers* triggers, EventRange events) {
    const std::size_t count =
        triggers != nullptr ? triggers->all.count(events.begin, events.end) : 0;
    if (count < 2)
        return {};
    const std::size_t violating = triggers->violating.count(events.begin, events.end);
    const std::size_t undecided = triggers->undecided.count(events.begin, events.end);
    std::vector<std::string> parts;
    for (const auto& [some, word] : {std::pair(violating, "broken"), {undecided, "undecided"}})
        if (some > 0)
            parts.push_back(some == count ? concat(word, " each time")
                                          : concat(word, " in ", grouped(some), " of them"));
    return concat("The rule is triggered ", grouped(count), " times in this trace, and ",
                  parts.empty() ? "met each time" : join(parts, " and "), '.');
}

void tellProof(const Result& result, std::optional<EventIndex> focus, const DataWords& data,
               Checker& checker, Job& job, Explanation& out) {
    const EventLog& log = checker.log();
    const bool isViolated = !satisfies(out.outcome);
    const Proof proof =
        prove(result.tree, log.eventsOf(out.trace).begin, !isViolated,
              {&result.breaches, focus,
               isViolated ? result.readingThatFails(out.outcome) : Reading{.unknownHolds = true}},
              checker, job);
    out.shape = shapeOf(proof, log);
    Narrator narrator(log, data, job, out);
    narrator.tellRule(proof);
    std::vector<std::string> bindings;
    for (const auto& [variable, events] : narrator.bindings)
        bindings.push_back(concat(variable, " is ", join(events, " and then ")));
    if (!bindings.empty())
        out.bindings = concat("In the formula, ", join(bindings, ", "), '.');
}

} // namespace

std::string Explanation::headline(const EventLog& log) const {
    constexpr auto endings = std::to_array<std::string_view>(
        {" satisfies the rule.", " passes only because it never triggers the rule.",
         " is pending: it still owes an event, and there is time for it.",
         " is unknown: it may pass or fail.", " violates the rule."});
    return concat("Trace ", cited(log.traceId(trace)), endings[static_cast<std::size_t>(outcome)]);
}

std::vector<std::string> Explanation::text(const EventLog& log) const {
    std::vector<std::string> all = {headline(log)};
    all.insert(all.end(), lines.begin(), lines.end());
    if (!bindings.empty())
        all.push_back(bindings);
    return all;
}

Explanation explain(const Result& result, std::size_t trace, std::optional<EventIndex> focus,
                    Checker& checker, Job& job) {
    const EventLog& log = result.outcomes->log();
    Explanation out{trace, result.outcomes->of(trace)};
    const DataWords data(log, checker.supplier().get(), checker.calendar());
    result.parts ? tellReasons(result, focus, checker, job, out)
                 : tellProof(result, focus, data, checker, job, out);
    std::ranges::sort(out.events);
    out.events.erase(std::unique(out.events.begin(), out.events.end()), out.events.end());

    if (std::string line = activationsLine(result.triggers.get(), log.eventsOf(trace));
        !line.empty())
        out.lines.push_back(std::move(line));
    out.failsOnlyByEnding =
        out.outcome == Outcome::Pending ||
        (out.outcome == Outcome::Failed && couldStillBeMet(result, trace, checker, job));
    // A sentence's reasons have told why it is undecided, unless that is for its scope.
    const bool isTold = result.parts && !restsOnScope(result, trace, checker, job);
    if (out.outcome == Outcome::Pending && !isTold)
        out.lines.push_back(whyPending(result, trace, checker, job));
    else if (out.outcome == Outcome::Unknown && !isTold)
        out.lines.push_back(whyUnknown(result, trace, focus, data, checker, job));
    else if (out.outcome == Outcome::Failed && out.failsOnlyByEnding)
        out.lines.emplace_back(
            "It fails only because the trace ended: further events could still meet it.");
    return out;
}

} // namespace dltl::core

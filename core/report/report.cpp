#include "report/report.h"

#include "base/text.h"
#include "findings/provenance.h"
#include "findings/summaries.h"
#include "formula/parser.h"
#include "insight/counts_text.h"
#include "insight/phrases.h"
#include "insight/vacuity.h"

namespace dltl::core {
namespace {

std::vector<Explanation> someViolations(const Result& result, Checker& checker, Job& job) {
    constexpr std::size_t mostShown = 3;
    constexpr std::size_t mostTried = 12;
    const Outcomes& outcomes = *result.outcomes;
    Outcome worst = Outcome::Pending;
    for (const Outcome outcome : {Outcome::Unknown, Outcome::Failed})
        worst = outcomes.tally().of(outcome) > 0 ? outcome : worst;
    std::vector<Explanation> unlike;
    std::vector<Explanation> alike;
    std::set<std::string> kinds;
    for (std::size_t trace = 0; trace < outcomes.log().traceCount() && unlike.size() < mostShown &&
                                unlike.size() + alike.size() < mostTried;
         ++trace) {
        if (!outcomes.covers(trace) || outcomes.of(trace) != worst)
            continue;
        Explanation explanation = explain(result, trace, {}, checker, job);
        (kinds.insert(explanation.shape).second ? unlike : alike).push_back(std::move(explanation));
    }
    std::ranges::move(alike, std::back_inserter(unlike));
    unlike.resize(std::min(unlike.size(), mostShown));
    return unlike;
}

/// The names of the columns that the formula reads, as attributes or as atoms.
void addColumnsRead(const Formula& formula, const std::set<const Column*>& attributes,
                    const EventLog& log, std::set<std::string>& names) {
    for (const Column* column : attributes)
        names.insert(column->name);
    forEachSubformula(formula, [&](const Formula& part) {
        if (part.op == Op::Atom)
            for (const AtomId atom : log.atomsFitting(part.text))
                if (const std::vector<AtomSource>& sources = log.sourcesOf(atom);
                    sources.size() == 1)
                    names.insert(sources[0].column->name);
    });
}

} // namespace

std::string meaningOf(const Translation& rule, const EventLog& log,
                      const PropositionSupplier* supplier) {
    return rule.description.empty()
               ? Phrases(DataWords(log, supplier), false).rule(parseFormula(rule.formula).formula)
               : rule.description;
}

Report::Report(const Register& findings) : findings_(findings), facts_(provenanceOf(findings)) {
    for (const RuleFindings& rule : findings.rules()) {
        findings.job().beginStep(sections_.size(), findings.rules().size());
        sections_.push_back(sectionOf(rule));
    }
}

RuleSection Report::sectionOf(const RuleFindings& rule) const {
    const Result& result = *rule.result;
    RuleSection section{{rule.rule, rule.result}, &rule};
    if (result.fault)
        return section;
    const PropositionSupplier* supplier = result.analysis->supplier.get();
    const std::string& sentence = result.description.empty() && result.label.empty()
                                      ? rule.rule.description
                                      : result.description;
    section.meaning = meaningOf(
        {result.parts ? result.text : rule.meaning, sentence.empty() ? "" : sentence + '.'}, log(),
        supplier);
    if (const TraceScopePtr& scope = result.outcomes->scope()) {
        section.scope = concat(scopeSizeText(*scope), ": those that ",
                               Phrases(DataWords(log(), supplier), false).filter(scope->parsed));
        for (const Diagnostic& found : scope->warnings)
            section.warnings.push_back("in the scope, " + found.message);
    }
    for (const Diagnostic& found : result.warnings)
        section.warnings.push_back(found.message);
    try {
        explain(section);
    } catch (const Failure& failure) {
        section.warnings.push_back(concat("the result could not be explained: ", failure.what()));
    }
    return section;
}

void Report::explain(RuleSection& section) const {
    constexpr std::size_t mostFindings = 5;
    Evaluator& evaluator = findings_.evaluator();
    Job& job = findings_.job();
    constexpr std::size_t mostParts = 3;
    const Result& result = *section.result;
    const Outcomes& outcomes = *result.outcomes;
    Checker& checker = evaluator.checker(*result.analysis);
    section.overTime = chartOfGroups(overTime(outcomes, job), ChartForm::Histogram);
    for (ChartMark& mark : section.overTime.marks)
        mark.traces.reset();
    if (outcomes.tally().violated() == 0) {
        if (result.parts && outcomes.tally().of(Outcome::Passed) > 0)
            return; // The parts of a sentence's formula are not its author's.
        const std::vector<Diagnostic> idle =
            notesOn(findIdleParts(result, checker, job), result.text);
        for (const Diagnostic& note : std::span(idle).first(std::min(idle.size(), mostParts)))
            section.warnings.push_back(note.message);
        if (idle.size() > mostParts)
            section.warnings.push_back(
                concat("the same goes for ", counted(idle.size() - mostParts, "more part")));
        return;
    }
    section.largest = largestFindings(findings_, *section.findings, mostFindings);
    std::set<std::string> shown = {findings_.options().amountColumn};
    for (const Column* column : findings_.shownColumns())
        shown.insert(column->name);
    addColumnsRead(*result.formula(), result.attributesRead, log(), shown);
    if (const TraceScopePtr& scope = outcomes.scope())
        addColumnsRead(*scope->parsed, scope->attributesRead, log(), shown);
    section.causes = findCauses(section.result,
                                {findings_.options().amountColumn,
                                 [&](const Column& column) { return shown.contains(column.name); }},
                                evaluator, job);
    if (!result.parts)
        section.violations = someViolations(evaluator.withBreaches(result, job), checker, job);
}

} // namespace dltl::core

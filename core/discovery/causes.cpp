#include "discovery/causes.h"

#include "base/ranges.h"
#include "base/text.h"
#include "discovery/causes/group_search.h"
#include "discovery/causes/trait_choice.h"
#include "findings/listing.h"
#include "formula/parser.h"
#include "log/display.h"
#include "rules/filters.h"

namespace dltl::core {
namespace {

/// Two thirds of the failed cases and of the passed ones are for finding groups, and the rest for
/// confirming them. Of very many, a sample is enough, since all are counted afterwards.
std::array<std::vector<JudgedCase>, 2> drawnSamples(std::vector<JudgedCase> cases) {
    constexpr std::size_t mostOfOutcome = 12'000;
    std::ranges::sort(cases, {}, [](const JudgedCase& it) { return scrambled(it.trace); });
    std::array<std::vector<JudgedCase>, 2> samples;
    std::array<std::size_t, 2> counts{};
    for (const JudgedCase& it : cases)
        if (const std::size_t number = ++counts[it.hasFailed ? 1 : 0]; number <= mostOfOutcome)
            samples[number % 3 == 0 ? 1 : 0].push_back(it);
    for (std::vector<JudgedCase>& sample : samples)
        std::ranges::sort(sample, {}, &JudgedCase::trace);
    return samples;
}

double phiOf(Proportion inside, Proportion all) {
    const auto real = [](std::size_t count) { return static_cast<double>(count); };
    return (real(inside.part) * real(all.rest()) - real(inside.rest()) * real(all.part)) /
           std::sqrt(real(inside.whole) * real(all.whole - inside.whole) * real(all.part) *
                     real(all.rest()));
}

CauseGroup groupWith(const std::vector<Trait>& traits, const std::vector<JudgedCase>& cases,
                     const CaseIndex& index) {
    CauseGroup group{
        join(transformed(traits, [&](const Trait& it) { return it.words(index.log); }), " and "),
        transformed(traits, [&](const Trait& it) { return it.filter(index.log); }),
        BitVector(index.log.traceCount())};
    if (std::ranges::any_of(traits, [](const Trait& it) {
            return it.attribute != nullptr && it.attribute->column->pseudonyms;
        }))
        group.filters.clear();
    for (const JudgedCase& it : cases) {
        if (std::ranges::all_of(
                traits, [&](const Trait& trait) { return trait.holdsIn(it.trace, index); })) {
            group.traces.set(it.trace);
            group.failing.add(it.hasFailed);
        }
    }
    return group;
}

/// It fails clearly more often than the cases in no group, and is mostly cases of its own.
bool standsOut(const CauseGroup& group, const BitVector& earlier, Proportion all,
               Proportion ungrouped, const Outcomes& outcomes) {
    std::size_t knownFailures = 0;
    (group.traces & earlier).forEachSet(0, earlier.size(), [&](std::size_t trace) {
        knownFailures += outcomes.of(trace) == Outcome::Failed ? 1 : 0;
    });
    const double odds = group.failing.share() * (1 - ungrouped.share());
    return group.failing.part >= Causes::fewestCases && 50 * group.failing.part >= all.part &&
           phiOf(group.failing, all) > (3 * group.failing.whole > 2 * all.whole ? 0.25 : 0) &&
           odds >= 2 * ungrouped.share() * (1 - group.failing.share()) &&
           3 * (group.traces & earlier).count() <= group.failing.whole &&
           5 * knownFailures <= 2 * group.failing.part;
}

Money amountIn(const BitVector& traces, const RuleFindings& rule, const Amounts& amounts) {
    std::vector<EventIndex> sources;
    for (const Finding& finding : rule.findings)
        if (finding.outcome == Outcome::Failed &&
            traces[rule.result->analysis->log->traceOf(finding.event)])
            amounts.addSources(finding, sources);
    return amounts.totalOf(std::move(sources));
}

} // namespace

Causes findCauses(const ResultPtr& result, const CauseOptions& options, Evaluator& evaluator,
                  Job& job) {
    constexpr std::size_t mostGroups = 5;
    constexpr std::size_t mostTries = 8;
    const EventLog& log = *result->analysis->log;
    const Tally tally = result->tally();
    // Vacuous cases would only show that a case must have the trigger to break the rule.
    Causes causes{.vacuous = tally.vacuous(),
                  .leavesOutVacuous = tally.of(Outcome::Passed) >= Causes::fewestCases};
    causes.failing = {tally.of(Outcome::Failed),
                      tally.decided() + (causes.leavesOutVacuous ? 0 : tally.vacuous())};
    if (std::min(causes.failing.part, causes.failing.rest()) < Causes::fewestCases ||
        activityColumn(log) == nullptr)
        return causes;

    const Amounts amounts(options.amountColumn, log);
    RuleFindings rule{{{}, result}};
    listFindings(rule, evaluator, job);
    const RuleTerms terms(*result);
    const std::vector<JudgedCase> cases =
        judgedCases(rule, terms.activities, !causes.leavesOutVacuous, evaluator, job);
    const CaseIndex index(*result->analysis, evaluator, job);
    const auto [toFind, toConfirm] = drawnSamples(cases);
    const std::vector<Trait> traits = traitsToTry(toFind, terms, index, options.filter);
    GroupSearch search(traits, toFind, toConfirm, index, job);

    BitVector grouped(log.traceCount());
    for (std::size_t tries = 0; tries < mostTries && causes.groups.size() < mostGroups; ++tries) {
        GroupSearch::Group places = search.next();
        if (places.empty())
            break;
        std::ranges::sort(places);
        CauseGroup group = groupWith(
            transformed(places, [&](std::size_t it) { return traits[it]; }), cases, index);
        Proportion ungrouped;
        for (const JudgedCase& it : cases)
            if (!grouped[it.trace] && !group.traces[it.trace])
                ungrouped.add(it.hasFailed);
        if (!standsOut(group, grouped, causes.failing, ungrouped, *result->outcomes))
            continue;
        grouped |= group.traces;
        group.strength = phiOf(group.failing, causes.failing);
        if (amounts.column() != nullptr)
            group.amount = amountIn(group.traces, rule, amounts);
        causes.groups.push_back(std::move(group));
    }
    return causes;
}

std::string noteOn(const Causes& causes) {
    const Proportion all = causes.failing;
    const std::size_t fewer = std::min(all.part, all.rest());
    const bool fewFail = fewer == all.part && (fewer == 0 || fewer < all.rest());
    if (fewer == 0)
        return concat("No case ", fewFail ? "fails" : "passes",
                      " the rule, so there is nothing to compare.");
    if (fewer < Causes::fewestCases)
        return concat("With only ", counted(fewer, fewFail ? "failed case" : "passed case"),
                      ", a comparison would mean nothing.");
    return concat(
        causes.groups.empty()
            ? "No group of cases was found that surely fails more often than the rest. "
            : "",
        "Of all ", grouped(all.whole), " cases compared, ", percentText(all.part, all.whole),
        " fail",
        causes.vacuous == 0 || causes.leavesOutVacuous
            ? ""
            : concat(". The ", grouped(causes.vacuous), " that are not applicable count as passed"),
        '.');
}

std::string scopeOf(const CauseGroup& group, const EventLog& log) {
    const Rule scoped{
        "", concat("in cases ", join(group.filters, ", in cases "), ", every case has event"),
        RuleKind::Sentence};
    return std::string(trimmed(splitScope(translate(scoped, log).formula).scope));
}

std::string narrowedScope(const std::string& scope, const CauseGroup& group, const EventLog& log) {
    std::vector<FormulaPtr> filters = filtersOf(scope);
    std::ranges::move(filtersOf(scopeOf(group, log)), std::back_inserter(filters));
    return scopeOf(filters);
}

std::string withException(const Rule& rule, const Result& result, const CauseGroup& group) {
    if (rule.kind == RuleKind::Constraint && result.count > 1)
        throw Failure(
            "a constraint with macros cannot have an exception; write it as a sentence first");
    if (rule.kind != RuleKind::Formula)
        return concat("except in cases ", join(group.filters, " and "), ", ",
                      rule.kind == RuleKind::Sentence ? rule.text : result.description);
    const ScopedText own = splitScope(rule.text);
    return concat(scopeWord, '(', own.scope.empty() ? "" : concat('(', trimmed(own.scope), ") & "),
                  "!(", scopeOf(group, *result.analysis->log), ")) ", trimmed(own.body));
}

} // namespace dltl::core

#include "console/reply_json.h"

#include "base/json.h"
#include "base/number_text.h"
#include "base/text.h"
#include "insight/counts_text.h"
#include "model/search/model_check.h"
#include "rules/constraint_text.h"

#include <QJsonDocument>

namespace dltl::core {
namespace {

QJsonObject withTally(QJsonObject object, const Tally& tally) {
    object["satisfied"] = json(tally.satisfied());
    object["vacuous"] = json(tally.vacuous());
    object["violated"] = json(tally.violated());
    QJsonObject outcomes;
    for (const Outcome outcome : allOutcomes)
        outcomes[qt(keyOf(outcome))] = json(tally.of(outcome));
    object["outcomes"] = outcomes;
    object["pass_rate"] = tally.passRate() ? *tally.passRate() : QJsonValue();
    return object;
}

QJsonObject objectOfModel(const CheckedRule& checked) {
    const ModelVerdict& verdict = *checked.result->onModel;
    QJsonObject object{
        {"formula", json(verdict.text)},
        {"holds", verdict.holds() || verdict.isViolated() ? verdict.holds() : QJsonValue()},
        {"counterexample", verdict.isViolated() ? json(verdict.activities) : QJsonValue()},
        {"state_count", json(verdict.search.states)},
        {"warnings", json(verdict.warnings, &Diagnostic::message)},
        {"seconds", verdict.seconds}};
    if (!checked.rule.name.empty())
        object["rule"] = json(checked.name());
    return object;
}

QJsonObject objectOf(const CheckedRule& checked) {
    const Result& result = *checked.result;
    if (!result.outcomes)
        return result.onModel ? objectOfModel(checked) : QJsonObject();
    const auto& counts = result.triggerCounts;
    QJsonObject object{{"formula", json(result.text)},
                       {"percent", roundToDecimals(result.tally().percent(), 2)},
                       {"seconds", result.seconds},
                       {"activations", counts ? json(counts->all) : QJsonValue()},
                       {"violating_activations", counts ? json(counts->violating) : QJsonValue()}};
    QJsonArray warnings;
    for (const Diagnostic& found : result.warnings)
        warnings.append(
            QJsonObject{{"code", json(nameOf(found.code))}, {"message", json(found.message)}});
    object["warnings"] = warnings;
    if (!result.description.empty())
        object["sentence"] = json(result.description);
    if (result.kind == RuleKind::Sentence && !checked.rule.name.empty())
        object["rule"] = json(checked.rule.name);
    if (result.outcomes->scope())
        object["scope"] = json(result.outcomes->scopeFormula());
    return withTally(object, result.tally());
}

QJsonObject objectOf(const LogSummary& summary) {
    const EventLog& log = *summary.log;
    return {{"command", "_INFO"},
            {"file", json(log.path())},
            {"traces", json(log.traceCount())},
            {"events", json(log.eventCount())},
            {"atoms", json(log.atoms().size())},
            {"columns", json(summary.columns())}};
}

QJsonObject objectOf(const TraceList& list) {
    return {{"command", list.areSatisfying ? "_WHO" : "_WHO_NOT"},
            {"of", json(list.formula)},
            {"ids", json(list.ids)}};
}

QJsonObject objectOf(const About<Explanation>& why) {
    const auto& [result, explanation] = why;
    const EventLog& log = result->outcomes->log();
    return {{"command", "_WHY"},
            {"of", json(result->text)},
            {"trace", json(log.traceId(explanation.trace))},
            {"verdict", explanation.outcome == Outcome::Passed ? "satisfied"
                        : satisfies(explanation.outcome)       ? "vacuous"
                                                               : "violated"},
            {"outcome", json(keyOf(explanation.outcome))},
            {"lines", json(explanation.text(log))},
            {"events", json(explanation.events, [&](EventIndex it) { return log.positionOf(it); })},
            {"only_because_it_ended", explanation.failsOnlyByEnding}};
}

QJsonObject objectOf(const About<IdleParts>& idle) {
    const std::string& text = idle.result->text;
    QJsonArray parts;
    for (const Diagnostic& note : notesOn(idle.answer, text))
        parts.append(QJsonObject{
            {"part", json(text.substr(note.span.begin, note.span.end - note.span.begin))},
            {"finding", json(note.message)}});
    return withTally({{"command", "_VACUITY"}, {"of", json(text)}, {"idle", parts}},
                     idle.result->tally());
}

QJsonObject objectOf(const About<Causes>& about) {
    const Causes& causes = about.answer;
    QJsonArray factors;
    for (const CauseGroup& group : causes.groups) {
        QJsonObject amount;
        for (const auto& [currency, sum] : group.amount)
            amount[qt(currency)] = sum;
        factors.append(QJsonObject{
            {"traces", json(group.label)},
            {"violating", json(group.failing.part)},
            {"satisfying", json(group.failing.rest())},
            {"strength", group.strength},
            {"failure_rate", group.failing.share()},
            {"share_of_failures", Proportion{group.failing.part, causes.failing.part}.share()},
            {"amount", amount},
            {"conditions", json(group.filters)},
            {"scope", group.filters.empty() ? QJsonValue()
                                            : json(scopeOf(group, *about.result->analysis->log))}});
    }
    return {{"command", "_CONTRAST"},
            {"of", json(about.result->text)},
            {"violating", json(causes.failing.part)},
            {"satisfying", json(causes.failing.rest())},
            {"factors", factors},
            {"note", json(noteOn(causes))}};
}

QJsonObject objectOf(const About<SimilarRules>& similar) {
    QJsonArray rules;
    for (const SimilarRule& rule : similar.answer.rules)
        rules.append(withTally({{"formula", json(rule.formula)},
                                {"change", json(rule.change)},
                                {"points", rule.points}},
                               rule.tally));
    return {{"command", "_SIMILAR"},
            {"of", json(similar.result->text)},
            {"rules", rules},
            {"note", json(noteOn(similar.answer))}};
}

QJsonObject objectOf(const Difference& difference) {
    const auto& [first, second, compared, equivalence] = difference;
    const EventLog& log = first->outcomes->log();
    QJsonObject object{{"command", "_DIFF"},
                       {"first", json(first->text)},
                       {"second", json(second->text)},
                       {"both", json(compared.traces(true, true).count())},
                       {"neither", json(compared.traces(false, false).count())},
                       {"equivalent", equivalence.holds ? *equivalence.holds : QJsonValue()},
                       {"unknown_atoms", json(equivalence.unknownAtoms)}};
    const auto idOf = [&](std::uint32_t trace) { return log.traceId(trace); };
    object["only_first"] = json(shortestFirst(compared.traces(true, false), log), idOf);
    object["only_second"] = json(shortestFirst(compared.traces(false, true), log), idOf);
    if (!equivalence.separating.empty())
        object["separating"] =
            QJsonObject{{"events", json(equivalence.separating)},
                        {"passes", equivalence.firstPassesIt ? "first" : "second"}};
    return object;
}

QJsonObject objectOf(const MapAnswer& answer) {
    return {{"command", "_PROB"}, {"of", json(answer.formula)}, {"states", json(answer.names)}};
}

QJsonObject objectOf(const Ranking& ranking) {
    QJsonArray candidates;
    for (const auto& [constraint, formula, tally] : ranking.candidates) {
        QJsonObject object{{"rule", json(sentenceOf(constraint))},
                           {"formula", json(formula)},
                           {"a", json(constraint.first.value_or(""))}};
        if (constraint.second)
            object["b"] = json(*constraint.second);
        candidates.append(withTally(object, tally));
    }
    return {{"command", "_RULE"}, {"candidates", candidates}, {"seconds", ranking.seconds}};
}

QJsonObject objectOf(const TemplateSamples& samples) {
    QJsonArray templates;
    for (const Constraint& sample : samples.constraints)
        templates.append(QJsonObject{{"constraint", json(printConstraint(sample))},
                                     {"sentence", json(sentenceOf(sample))},
                                     {"passes", json(exampleOf(sample, true))},
                                     {"fails", json(exampleOf(sample, false))}});
    return {{"command", "_TEMPLATES"}, {"templates", templates}};
}

QJsonObject objectOf(const HelpText& help) {
    return {{"command", "_HELP"}, {"text", json(help.text)}};
}

QJsonObject objectOf(const ShellOutput& ran) {
    return {{"command", json('@' + ran.command)},
            {"output", json(ran.output)},
            {"exit_code", ran.exitCode}};
}

template <typename Silent>
requires std::is_same_v<Silent, Diagnostic> || std::is_same_v<Silent, FilesWritten>
    QJsonObject objectOf(const Silent& /*reply*/) {
    return {};
}

} // namespace

QJsonObject jsonOf(const Reply& reply) {
    return std::visit([](const auto& it) { return objectOf(it); }, reply);
}

std::string lineOf(const QJsonObject& object) {
    QByteArray line = QJsonDocument(object).toJson(QJsonDocument::Compact);
    // JSON lets these stand, but a terminal may act on them.
    if (line.contains('\x7F') || line.contains('\xC2'))
        for (char32_t control = 0x7F; control < 0xA0; ++control)
            line.replace(toUtf8({&control, 1}), "\\u" + hexText(control, 4));
    return line.toStdString() + '\n';
}

} // namespace dltl::core

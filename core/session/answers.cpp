#include "session/answers.h"

#include "base/json_value.h"
#include "base/text.h"
#include "insight/comparison.h"
#include "insight/counts_text.h"
#include "log/display.h"
#include "session/workspace.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace dltl::core {
namespace {

using Row = std::vector<std::string>;

QJsonObject withTally(QJsonObject object, const Tally& tally) {
    object["satisfied"] = json(tally.satisfied);
    object["vacuous"] = json(tally.vacuous);
    object["violated"] = json(tally.violated);
    return object;
}

Answer answer(const Row& lines, const char* command, QJsonObject object) {
    Answer made;
    for (const std::string& line : lines)
        made.text += line.empty() ? "" : withoutControls(line) + '\n';
    if (command != nullptr)
        object["command"] = command;
    made.json = QJsonDocument(object).toJson(QJsonDocument::Compact).toStdString();
    return made;
}

/// All columns but the last are set flush right.
Row aligned(const std::vector<Row>& rows) {
    Row lines(rows.size());
    for (std::size_t column = 0; column < rows[0].size(); ++column) {
        std::size_t width = 0;
        for (const Row& row : rows)
            width = std::max(width, characterCount(row[column]));
        for (std::size_t i = 0; i < rows.size(); ++i)
            lines[i] += column + 1 == rows[i].size()
                            ? rows[i][column]
                            : concat(std::string(width - characterCount(rows[i][column]), ' '),
                                     rows[i][column], "  ");
    }
    return lines;
}

Row rowOf(std::string first, const Tally& tally, std::string last) {
    return {std::move(first), grouped(tally.of(Verdict::Satisfied)), grouped(tally.vacuous),
            grouped(tally.violated), std::move(last)};
}

} // namespace

Answer answerOf(const CheckResult& result, const Explanation& explanation) {
    const EventLog& log = result.verdicts.log();
    QJsonArray events;
    for (const EventIndex event : explanation.events)
        events.append(json(std::size_t{log.positionOf(event)}));
    return answer(explanation.text(), "_WHY",
                  {{"of", json(result.text)},
                   {"trace", json(log.traceId(explanation.trace))},
                   {"verdict", json(nameOf(explanation.verdict))},
                   {"lines", json(explanation.text())},
                   {"events", events},
                   {"only_because_it_ended", explanation.failsOnlyByEnding}});
}

Answer answerOf(const CheckResult& result, const std::vector<Diagnostic>& idleParts) {
    const std::string activations = activationsText(result.verdicts);
    Row lines = {concat(tallyText(result.verdicts.tally()), "; ",
                        activations.empty() ? "the formula has no trigger" : activations, '.')};
    QJsonArray parts;
    for (const Diagnostic& note : idleParts) {
        lines.push_back(note.message + '.');
        parts.append(QJsonObject{
            {"part", json(result.text.substr(note.span.begin, note.span.end - note.span.begin))},
            {"finding", json(note.message)}});
    }
    if (idleParts.empty())
        lines.emplace_back("No part was found that makes no difference.");
    return answer(lines, "_VACUITY",
                  withTally({{"of", json(result.text)}, {"idle", parts}}, result.verdicts.tally()));
}

Answer answerOf(const CheckResult& result, const Contrast& contrast) {
    std::vector<Row> rows = {{concat("of ", grouped(contrast.violating), " violating"),
                              concat("of ", grouped(contrast.satisfying), " satisfying"),
                              "traces"}};
    QJsonArray factors;
    for (const Factor& factor : contrast.factors) {
        rows.push_back({shareText(factor.violating, contrast.violating),
                        shareText(factor.satisfying, contrast.satisfying), factor.label});
        factors.append(QJsonObject{{"traces", json(factor.label)},
                                   {"violating", json(factor.violating)},
                                   {"satisfying", json(factor.satisfying)},
                                   {"strength", factor.strength}});
    }
    Row lines = factors.isEmpty() ? Row() : aligned(rows);
    lines.push_back(contrast.note);
    return answer(lines, "_CONTRAST",
                  {{"of", json(result.text)},
                   {"violating", json(contrast.violating)},
                   {"satisfying", json(contrast.satisfying)},
                   {"factors", factors},
                   {"note", json(contrast.note)}});
}

Answer answerOf(const CheckResult& result, const SimilarRules& similar) {
    std::vector<Row> rows = {{"points", "satisfied", "vacuous", "violated", "formula"}};
    QJsonArray rules;
    for (const SimilarRule& rule : similar.rules) {
        rows.push_back(rowOf(pointsText(rule.points), rule.tally, rule.formula));
        rules.append(withTally({{"formula", json(rule.formula)},
                                {"change", json(rule.change)},
                                {"points", rule.points}},
                               rule.tally));
    }
    Row lines = rules.isEmpty() ? Row{"There is no simpler formula."} : aligned(rows);
    lines.push_back(similar.note);
    return answer(lines, "_SIMILAR",
                  {{"of", json(result.text)}, {"rules", rules}, {"note", json(similar.note)}});
}

Answer answerOf(const RecordedResult& first, const RecordedResult& second, const EventLog& log,
                const Equivalence& equivalence) {
    constexpr std::size_t mostListed = 10;
    const Comparison compared(log, std::bind_front(&RecordedResult::verdictOf, &first),
                              std::bind_front(&RecordedResult::verdictOf, &second));
    const auto count = [&](bool one, bool other) { return compared.traces(one, other).count(); };
    Row lines = {"First:  " + first.formula(), "Second: " + second.formula()};
    for (const std::string& line :
         aligned({{"", "second passes", "second fails", ""},
                  {"first passes", grouped(count(true, true)), grouped(count(true, false)), ""},
                  {"first fails", grouped(count(false, true)), grouped(count(false, false)), ""}}))
        lines.emplace_back(trimmedRight(line));
    lines.push_back(compared.finding());

    QJsonObject object{{"first", json(first.formula())},
                       {"second", json(second.formula())},
                       {"both", json(count(true, true))},
                       {"neither", json(count(false, false))}};
    for (const bool isFirst : {true, false}) {
        const std::vector<std::uint32_t> traces =
            shortestFirst(compared.traces(isFirst, !isFirst), log);
        QJsonArray ids;
        for (const std::uint32_t trace : traces)
            ids.append(json(log.traceId(trace)));
        object[isFirst ? "only_first" : "only_second"] = ids;
        if (!traces.empty())
            lines.push_back(concat("Only the ", isFirst ? "first" : "second", " passes on:"));
        for (const std::uint32_t trace :
             std::span(traces).first(std::min(traces.size(), mostListed)))
            lines.push_back(concat("  ", log.traceId(trace), ": ", activitiesOf(log, trace)));
        if (traces.size() > mostListed)
            lines.push_back(concat("  and ", grouped(traces.size() - mostListed),
                                   " more, which --format json lists"));
    }
    lines.push_back(equivalence.finding);
    object["equivalent"] = equivalence.holds ? *equivalence.holds : QJsonValue();
    object["unknown_atoms"] = json(equivalence.unknownAtoms);
    QJsonArray events;
    for (const Row& atoms : equivalence.separating)
        events.append(json(atoms));
    if (!events.isEmpty())
        object["separating"] = QJsonObject{
            {"events", events}, {"passes", equivalence.firstPassesIt ? "first" : "second"}};
    return answer(lines, "_DIFF", object);
}

Answer answerOf(const Rule& rule, const ModelVerdict& verdict) {
    Row lines = {std::string(verdict.word())};
    std::vector<Row> events;
    for (const std::string& activity : verdict.activities)
        events.push_back({concat("  ", events.size() + 1), activity});
    if (verdict.isViolated())
        std::ranges::copy(aligned(events), std::back_inserter(lines));
    Row warnings;
    for (const Diagnostic& doubt : verdict.warnings)
        warnings.push_back(doubt.message);
    const bool isUndecided = !verdict.holds() && !verdict.isViolated();
    QJsonObject object{
        {"formula", json(verdict.text)},
        {"holds", isUndecided ? QJsonValue() : verdict.holds()},
        {"counterexample", verdict.isViolated() ? json(verdict.activities) : QJsonValue()},
        {"state_count", json(verdict.search.states)},
        {"warnings", json(warnings)},
        {"seconds", verdict.seconds}};
    if (!rule.name.empty())
        object["rule"] = json(rule.name);
    Answer made = answer(lines, nullptr, object);
    made.isViolation = verdict.isViolated();
    made.isUndecided = isUndecided;
    return made;
}

Answer answerOf(std::string_view formula, const ProcessMap& map, const SatisfyingStates& states) {
    Row names;
    for (std::size_t node = 0; node < map.nodes.size(); ++node)
        if (states.nodes[node])
            names.push_back(map.nodes[node].name);
    std::sort(names.begin() + (states.nodes[ProcessMap::start] ? 1 : 0), names.end());
    Row lines = {summaryOf(states) + (names.empty() ? "." : ":")};
    for (const std::string& name : names)
        lines.push_back("  " + name);
    return answer(lines, "_PROB", {{"of", json(formula)}, {"states", json(names)}});
}

Answer answerOf(const Ranking& ranking) {
    std::vector<Row> rows = {{"share", "satisfied", "vacuous", "violated", "rule"}};
    QJsonArray candidates;
    for (const Candidate& each : ranking.candidates) {
        const std::string sentence = sentenceOf(each.constraint);
        rows.push_back(rowOf(percentText(each.tally.of(Verdict::Satisfied), each.tally.total()),
                             each.tally, sentence));
        QJsonObject object{{"rule", json(sentence)},
                           {"formula", json(each.formula)},
                           {"a", json(each.constraint.first.value_or(""))}};
        if (each.constraint.second)
            object["b"] = json(*each.constraint.second);
        candidates.append(withTally(object, each.tally));
    }
    return answer(aligned(rows), "_RULE",
                  {{"candidates", candidates}, {"seconds", ranking.seconds}});
}

Answer templatesAnswer() {
    Row lines;
    QJsonArray templates;
    for (const RuleTemplate& kind : ruleTemplates()) {
        Constraint sample{
            .kind = &kind, .count = kind.takesCount() ? 2U : 1U, .first = "A", .second = "B"};
        const bool isTimed = kind.needs == RuleTemplate::Needs::TimeLimit;
        if (isTimed)
            sample.time = {0, 3600};
        const std::string written =
            concat(kind.name, kind.takesCount() ? "2" : "", kind.isUnary() ? "[A]" : "[A, B]",
                   isTimed ? " |||0,1,h" : "");
        lines.push_back(concat(written, ": ", sentenceOf(sample), '.'));
        lines.push_back(concat("    passes: ", exampleOf(sample, true),
                               "    fails: ", exampleOf(sample, false)));
        templates.append(QJsonObject{{"constraint", json(written)},
                                     {"sentence", json(sentenceOf(sample))},
                                     {"passes", json(exampleOf(sample, true))},
                                     {"fails", json(exampleOf(sample, false))}});
    }
    return answer(lines, "_TEMPLATES", {{"templates", templates}});
}

} // namespace dltl::core

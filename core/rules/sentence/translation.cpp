#include "rules/sentence/translation.h"

#include "base/ranges.h"
#include "formula/printer.h"
#include "formula/shapes.h"
#include "rules/executions.h"
#include "rules/sentence/claim_writer.h"
#include "rules/sentence/printer.h"

namespace dltl::core {
namespace {

FormulaPtr formulaOf(const CaseFilter& filter, LogNames& names, ClauseWriter& writer) {
    if (!filter.excepted.empty())
        return under(Op::Not, allOf(transformed(filter.excepted, [&](const CaseFilter& it) {
                         return formulaOf(it, names, writer);
                     })));
    Subject subject{.variable = "x"};
    if (!filter.events)
        return writer.someEventMeets(filter.condition, subject, Awaited::Nothing);
    subject.activities = names.activitiesOf(*filter.events);
    const FormulaPtr has =
        under(Op::Eventually, frozen('x', allOf({writer.activities(*filter.events, subject),
                                                 writer.conditionOf(*filter.events, subject)})));
    return filter.lacks ? under(Op::Not, has) : has;
}

} // namespace

Translation translate(Sentence sentence, std::string_view text, const EventLog& log,
                      const RuleContext& context) {
    LogNames names(text, log, context.accepted);
    ClauseWriter writer(names);
    const auto parts = std::make_shared<SentenceParts>(SentenceParts{std::move(sentence)});
    const std::vector<FormulaPtr> filters = transformed(
        parts->sentence.scope, [&](const CaseFilter& it) { return formulaOf(it, names, writer); });
    if (const Column* group =
            parts->sentence.group ? names.columnOf(*parts->sentence.group) : nullptr;
        group != log.column(Role::Case))
        parts->group = group;
    if (parts->group != nullptr)
        names.warnOfSpellings(*parts->group);
    if (const FormulaPtr others = Executions::in(log).otherEvents("e"))
        parts->skipped = frozen('e', others);
    for (const Claim& claim : parts->sentence.claims)
        parts->claims.push_back(ClaimWriter(claim, *parts, context, names, writer).write());
    writer.warnings().merge(names.warnings);
    const std::vector<FormulaPtr> claims = transformed(parts->claims, &ClaimParts::whole);
    const FormulaPtr all = claims.size() == 1 ? claims[0] : applied(Op::And, claims);
    return {
        printFormula(
            *(filters.empty()
                  ? all
                  : makeFormula({Op::Implies, {allOf(filters), all}, {}, std::string(scopeWord)}))),
        printSentence(parts->sentence),
        {writer.warnings().begin(), writer.warnings().end()},
        {names.activitiesNamed.begin(), names.activitiesNamed.end()},
        parts};
}

} // namespace dltl::core

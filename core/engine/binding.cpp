#include "engine/binding.h"

#include "base/suggestions.h"
#include "base/text.h"
#include "engine/group_checks.h"
#include "expr/compile.h"
#include "expr/escapes.h"
#include "expr/names.h"
#include "expr/plain_functions.h"
#include "formula/spelling.h"

#include <set>

namespace dltl::core {
namespace {

/// How to ask for `name` if it is the value of an attribute; empty if it is not.
std::string attributeHint(std::string_view name, const EventLog& log) {
    const auto isName = [&](Value value) {
        return value.is(Value::Kind::Str) && value.text() == name;
    };
    const auto hasName = [&](Value value) {
        return isName(value) || (value.is(Value::Kind::Set) &&
                                 std::any_of(value.items().begin(), value.items().end(), isName));
    };
    for (const Column* column : log.attributes()) {
        const std::string cell = concat("x['", escapedForDataString(column->name), "']");
        const std::string text = concat('\'', escapedForDataString(name), '\'');
        if (column == log.attributeNamed(name))
            return concat("; it is an attribute, which a data expression reads: x.(\"(x)", cell,
                          "\")");
        if (std::any_of(column->values.begin(), column->values.end(), hasName))
            return concat("; it is a value of the attribute ", column->name, ": write x.(\"(x)",
                          column->type == ColumnType::Set ? concat(text, " in ", cell)
                                                          : concat(cell, " == ", text),
                          "\")");
    }
    return {};
}

std::string hintForAtom(std::string_view name, const EventLog& log,
                        Nearness nearness = Nearness::Similar) {
    std::vector<std::string> fitting;
    for (const AtomId atom : log.atomsFitting(name))
        fitting.push_back(atomText(log.atoms()[atom]));
    if (!fitting.empty())
        return "; several names fit it" + didYouMean(fitting);
    if (std::string hint = log.origin().objects.hintForActivity(name); !hint.empty())
        return hint;
    if (std::string hint = attributeHint(name, log); !hint.empty())
        return hint;
    if (equalsIgnoringCase(name, "true") || equalsIgnoringCase(name, "false"))
        return "; the constants are true and false, in lower case";
    std::vector<std::string> near = nearNames(name, log.atoms(), nearness);
    std::transform(near.begin(), near.end(), near.begin(), atomText);
    const bool isGlued = name.find_first_of("FGXYOH") == 0 && log.findAtom(name.substr(1));
    if (isGlued)
        near = {concat(name[0], ' ', atomText(name.substr(1)))};
    return didYouMean(near);
}

ExpressionPtr keyTestOf(const Formula& per, const EventLog& log) {
    const Column* key = log.attributeNamed(per.text);
    if (key == nullptr)
        throw Failure(explainUnknownName(per.text, log), per.span);
    const ExpressionPtr read =
        makeExpression({.kind = Expression::Kind::Attribute,
                        .variable = presentVariable,
                        .column = key,
                        .unknownAt = key->hasMissing() ? &key->missing : nullptr});
    return makeExpression(
        {.kind = Expression::Kind::Function, .operands = {read}, .function = &isRecorded});
}

ExpressionPtr expressionOf(const Formula& data, bool isAcrossCases, const BindingContext& binding,
                           std::vector<Diagnostic>& warnings) {
    const bool needsPython = binding.needPython.contains(data.text);
    if (binding.whole != nullptr && !needsPython)
        if (const auto known = binding.whole->expressions.find(&data);
            known != binding.whole->expressions.end())
            return known->second;
    return compileExpression(data, binding.log, binding.supplier, warnings,
                             {needsPython ? PythonUse::ForAllComputation : PythonUse::WhereNeeded,
                              binding.calendar, isAcrossCases});
}

void pinExpressions(const Formula& formula, Pin pin, BoundFormula& bound, Context& context) {
    pin.variables &= formula.freeVariables; // A freeze of the same letter hides the pinned one.
    if (formula.op == Op::Data)
        bound.expressions[&formula] =
            atEvent(bound.expressions[&formula], pin.variables, pin.event, context);
    for (const FormulaPtr& operand : formula.operands)
        pinExpressions(*operand, pin, bound, context);
}

} // namespace

void refuseSlips(const Formula& formula, const EventLog& log, std::span<const std::string> known,
                 std::string_view owner) {
    std::set<std::string_view> accepted(known.begin(), known.end());
    forEachSubformula(formula, [&](const Formula& node) {
        if (node.op != Op::Atom || !accepted.insert(node.text).second ||
            log.atomsFitting(node.text).size() == 1)
            return;
        if (const std::string hint = hintForAtom(node.text, log, Nearness::Slip); !hint.empty())
            throw Failure(Diagnostic{
                .message = concat("the ", owner, " has no activity ", cited(node.text), hint),
                .span = node.span,
                .code = DiagnosticCode::UnknownAtom,
                .name = node.text});
    });
}

BoundFormula bindPart(FormulaPtr part, std::span<const Pin> pins, const BindingContext& binding,
                      const Job& job) {
    VariableSet pinned = 0;
    for (const Pin pin : pins)
        pinned |= pin.variables;
    for (char letter = 'a'; letter <= 'z'; ++letter)
        if ((part->freeVariables & ~pinned & variableBit(letter)) != 0)
            part = makeFormula({.op = Op::Freeze, .operands = {part}, .variables = {letter}});
    std::vector<Diagnostic> warningsOfTheWhole;
    BoundFormula bound = bindFormula(part, binding, warningsOfTheWhole);
    Context context(binding.log, job);
    for (const Pin pin : pins)
        pinExpressions(*part, pin, bound, context);
    return bound;
}

BoundFormula bindFormula(FormulaPtr formula, const BindingContext& binding,
                         std::vector<Diagnostic>& warnings) {
    constexpr std::size_t mostUnknownAtoms = 20;
    const EventLog& log = binding.log;
    BoundFormula bound{std::move(formula)};
    std::set<std::string_view> unknown;
    const auto warnOfUnknown = [&](const std::string& message, Span span) {
        warnings.push_back(warning(concat("the ", binding.owner, ' ', message), span));
        warnings.back().code = DiagnosticCode::UnknownAtom;
    };
    std::set<const Formula*> acrossCases;
    forEachSubformula(*bound.formula, [&](const Formula& node) {
        if (node.op == Op::Per && node.text != caseWord) {
            bound.expressions[&node] = keyTestOf(node, log);
            forEachSubformula(node, [&](const Formula& part) { acrossCases.insert(&part); });
        }
        if (node.op == Op::Data)
            bound.expressions[&node] =
                expressionOf(node, acrossCases.contains(&node), binding, warnings);
        if (node.op != Op::Atom)
            return;
        if (const std::vector<AtomId> fitting = log.atomsFitting(node.text); fitting.size() == 1)
            bound.atoms[&node] = fitting[0];
        else if (std::ranges::count(binding.knownAtoms, node.text) == 0 &&
                 unknown.insert(node.text).second && unknown.size() <= mostUnknownAtoms)
            warnOfUnknown(
                concat(log.origin().format == LogFormat::Mod ? "has no atom " : "has no activity ",
                       cited(node.text), ", so it is never true", hintForAtom(node.text, log)),
                node.span);
    });
    if (unknown.size() > mostUnknownAtoms)
        warnOfUnknown(concat("lacks ", grouped(unknown.size() - mostUnknownAtoms),
                             " more of the names in this rule"),
                      {});
    refuseAmbiguousGroups(bound, log);
    return bound;
}

} // namespace dltl::core

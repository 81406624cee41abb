// Calls in data expressions: built-ins, methods, the default PROP, and supplied modules.
#include "base/suggestions.h"
#include "base/text.h"
#include "expr/compiler.h"
#include "expr/local_dates.h"
#include "expr/names.h"
#include "expr/plain_functions.h"
#include "expr/rule_functions.h"
#include "log/plain_values.h"

#include <QScopedValueRollback>

namespace dltl::core {
namespace {

using ExpressionKind = Expression::Kind;

std::span<const Syntax> argumentsOf(const Syntax& call) {
    return std::span(call.operands).subspan(1);
}

void requireArity(const NativeFunction* function, const Syntax& call, const std::string& label) {
    const std::size_t count = argumentsOf(call).size();
    if (function == nullptr)
        throw NeedsPython{label, call.operands[0].span};
    if (count < function->fewestArguments || count > function->mostArguments)
        throw NeedsPython{concat(label, " with ", count, count == 1 ? " argument" : " arguments"),
                          call.span};
}

bool isDictView(const Syntax& syntax) {
    return syntax.kind == Syntax::Kind::Call &&
           syntax.operands[0].kind == Syntax::Kind::Attribute &&
           (syntax.operands[0].text == "keys" || syntax.operands[0].text == "values");
}

const DefaultProposition& findDefaultProposition(const Syntax& attribute) {
    std::vector<std::string> names;
    for (const DefaultProposition& proposition : defaultPropositions) {
        if (proposition.name == attribute.text)
            return proposition;
        names.emplace_back(proposition.name);
    }
    const std::vector<std::string> near = nearNames(attribute.text, names);
    throw Failure(
        concat("PROP has no function ", attribute.text,
               near.empty() ? "; load the propositions file that defines it" : didYouMean(near)),
        attribute.span);
}

bool canFail(const ExpressionPtr& argument) {
    return argument->kind == ExpressionKind::Constant ? argument->constant.isError()
                                                      : !argument->readsVariable();
}

} // namespace

bool Compiler::isBound(std::string_view name) const {
    return (name == partnerName && knowsPartner_) ||
           (name.size() == 1 && variables_.find(name) != std::string_view::npos) ||
           constantNamed(name, log_) != nullptr;
}

bool Compiler::isSuppliedModule(const Syntax& syntax) const {
    return syntax.kind == Syntax::Kind::Name && supplier_ != nullptr &&
           supplier_->modules().contains(syntax.text) && !isBound(syntax.text);
}

bool Compiler::isDefaultModule(const Syntax& syntax) const {
    return syntax.kind == Syntax::Kind::Name && syntax.text == defaultModuleName &&
           !isSuppliedModule(syntax);
}

ExpressionPtr Compiler::compileCall(const Syntax& call) {
    const Syntax& callee = call.operands[0];
    if (callee.kind == Syntax::Kind::Name)
        return compileBuiltinCall(call);

    if (callee.kind == Syntax::Kind::Call && callee.operands[0].kind == Syntax::Kind::Attribute) {
        const Syntax& attribute = callee.operands[0];
        if (isDefaultModule(attribute.operands[0]) && attribute.text == curriedProposition &&
            callee.operands.size() == 2 && call.operands.size() == 2)
            return compileDefaultProposition(
                attribute, std::array{callee.operands[1], call.operands[1]}, call.span);
    }
    if (callee.kind != Syntax::Kind::Attribute)
        throw NeedsPython{"calling a computed value", callee.span};

    const Syntax& object = callee.operands[0];
    if (isSuppliedModule(object))
        return compileSuppliedCall(call);
    if (isDefaultModule(object) && callee.text == curriedProposition)
        throw Failure(concat("this is called as PROP.", curriedProposition, "(regex)(text)"),
                      call.span);
    if (isDefaultModule(object))
        return compileDefaultProposition(callee, argumentsOf(call), call.span);
    if (object.kind == Syntax::Kind::Name && !isBound(object.text)) {
        if (isPythonBuiltin(object.text))
            throw NeedsPython{concat(object.text, '.', callee.text, "()"), callee.span};
        throw Failure(concat("no module ", object.text, " is loaded"), object.span);
    }
    if (isDictView(call))
        throw NeedsPython{concat("this use of .", callee.text, "()"), call.span};
    return compileMethodCall(call);
}

ExpressionPtr Compiler::compileIterated(const Syntax& syntax) {
    const bool isView =
        isDictView(syntax) && syntax.operands[0].operands[0].kind != Syntax::Kind::Name;
    return isView ? compileMethodCall(syntax) : compile(syntax);
}

ExpressionPtr Compiler::compileBuiltinCall(const Syntax& call) {
    const Syntax& name = call.operands[0];
    if (expansion_ != nullptr && name.text.starts_with("search"))
        return compileSearch(call);
    // Before the columns, since many logs have one named `date` or `total`.
    if (ExpressionPtr own = compileRuleFunction(call))
        return own;
    if (const std::optional<DatePart> part = datePartNamed(name.text, log_))
        return makeExpression(
            readOfPart(argumentsOf(call).size() == 1 ? *compile(call.operands[1]) : Expression(),
                       *part, log_, call.span));
    if (name.text == isRecorded.name && argumentsOf(call).size() == 1 && !log_.isClassic())
        return build({.kind = ExpressionKind::Function,
                      .operands = compileAll(argumentsOf(call)),
                      .function = &isRecorded});
    if (expansion_ == nullptr && isBound(name.text))
        return errorConstant("TypeError",
                             concat(name.text, " is a column or a variable here, not a function"),
                             name.span);
    if (!isPythonBuiltin(name.text))
        return errorConstant("NameError", concat("there is no function ", name.text), name.span);

    const NativeFunction* function = findFunction(builtinFunctions(), name.text);
    requireArity(function, call, name.text + "()");
    const bool onlyIterates = argumentsOf(call).size() == 1 && name.text != "str";
    return build({.kind = ExpressionKind::Function,
                  .operands = onlyIterates ? Operands{compileIterated(call.operands[1])}
                                           : compileAll(argumentsOf(call)),
                  .function = function});
}

ExpressionPtr Compiler::compileMethodCall(const Syntax& call) {
    const Syntax& callee = call.operands[0];
    Expression node{.kind = ExpressionKind::Function,
                    .function = findFunction(containerMethods(), callee.text)};
    if (node.function == nullptr) {
        node.kind = ExpressionKind::StringMethod;
        node.function = findFunction(stringMethods(), callee.text);
    }
    requireArity(node.function, call, concat("the method .", callee.text, "()"));
    node.operands = compileAll(argumentsOf(call));
    node.operands.insert(node.operands.begin(), compile(callee.operands[0]));
    return build(std::move(node));
}

void Compiler::requireName(const std::string& module, const Syntax& attribute) const {
    const SuppliedModule& known = *supplier_->modules().at(module);
    if (known.fault)
        throw Failure(concat("the module ", module, " did not load: ", known.fault->message),
                      attribute.span);
    if (known.names && std::ranges::count(*known.names, attribute.text) == 0)
        throw Failure(concat(module, " has no function ", attribute.text,
                             didYouMean(nearNames(attribute.text, *known.names))),
                      attribute.span);
}

ExpressionPtr Compiler::compileSuppliedCall(const Syntax& call) {
    const Syntax& callee = call.operands[0];
    const std::string& module = callee.operands[0].text;
    requireName(module, callee);
    Expression node{.kind = ExpressionKind::Supplied, .operands = compileAll(argumentsOf(call))};
    try {
        const auto& native = supplier_->modules().at(module)->native;
        const PropositionPtr called = native.contains(callee.text)
                                          ? native.at(callee.text)
                                          : supplier_->function(module, callee.text);
        node.proposition = called;
        called->adapt(node);
    } catch (const Failure& failure) {
        Diagnostic fault = failure.diagnostic();
        fault.span = callee.span;
        throw Failure(std::move(fault));
    }
    for (const ExpressionPtr& argument : node.operands) {
        const Column* column = argument->column;
        if (column == nullptr || log_.isClassic() || node.proposition->isNative() ||
            !column->isCoded() || column == log_.column(Role::Resource) ||
            column == log_.column(Role::Case))
            continue;
        if (const PlainValues& plain = log_.plainValuesOf(*column);
            plain.kind == PlainValues::Kind::Numbers && !plain.asOperand.empty())
            throw Failure(
                concat(
                    module, '.', callee.text, " would get the numbers of ", cited(column->name),
                    " as text; put float() around the argument, or str() if you mean its spelling"),
                call.span);
    }
    return build(std::move(node));
}

ExpressionPtr Compiler::compileDefaultProposition(const Syntax& attribute,
                                                  std::span<const Syntax> arguments, Span span) {
    const DefaultProposition& proposition = findDefaultProposition(attribute);
    const auto mismatch = [&] {
        return Failure(concat("the arguments do not fit PROP.", proposition.name, "(",
                              proposition.parameters, ")"),
                       span);
    };
    Expansion expansion{.call = span};
    Operands mayFail;
    std::size_t matched = 0;
    for (const std::string_view parameter : split(proposition.parameters, ',')) {
        const std::vector<std::string_view> nameAndDefault = split(parameter, '=');
        const auto given = std::ranges::find_if(arguments, [&](const Syntax& it) {
            return it.kind == Syntax::Kind::Keyword
                       ? it.text == nameAndDefault[0]
                       : &it == arguments.data() +
                                    std::min(expansion.arguments.size(), arguments.size());
        });
        if (given == arguments.end() && nameAndDefault.size() == 1)
            throw mismatch();
        matched += given == arguments.end() ? 0 : 1;
        ExpressionPtr value = given == arguments.end() ? compile(parsePython(nameAndDefault[1]))
                              : given->kind == Syntax::Kind::Keyword ? compile(given->operands[0])
                                                                     : compile(*given);
        if (canFail(value))
            mayFail.push_back(value);
        expansion.arguments[nameAndDefault[0]] = std::move(value);
    }
    if (matched != arguments.size())
        throw mismatch();

    const Syntax body = parsePython(proposition.body);
    {
        const QScopedValueRollback<const Expansion*> expanding(expansion_, &expansion);
        mayFail.push_back(compile(body));
    }
    // A call evaluates every argument, even one that an `and` in the body would skip.
    const bool maySkip = body.kind == Syntax::Kind::And && mayFail.size() > 1;
    return maySkip ? build({.kind = ExpressionKind::Last, .operands = mayFail}) : mayFail.back();
}

ExpressionPtr Compiler::compileSearch(const Syntax& call) {
    Expression node{.kind = ExpressionKind::Search, .operands = compileAll(argumentsOf(call))};
    if (call.operands[0].text == "search_folded")
        node.regexMode = Regex::Mode::SearchIgnoringCase;
    const Expression& pattern = node.operand(1);
    if (pattern.kind == ExpressionKind::Constant && pattern.constant.is(Value::Kind::Str)) {
        try {
            node.regex = std::make_shared<const Regex>(pattern.constant.text(), node.regexMode);
        } catch (const Failure&) {
            throw NeedsPython{"this regular expression", expansion_->call};
        }
        if (pattern.constant.text().find('\b') != std::string_view::npos)
            warnings_.push_back(
                warning(R"(this pattern holds a backspace; a word boundary is written r'\\b')",
                        expansion_->call));
    }
    return build(std::move(node));
}

} // namespace dltl::core

// Turns the syntax of one data expression into an Expression. compile.cpp has names and operators,
// compile_calls.cpp has calls, rule_functions.cpp and compile_aggregates.cpp our own functions, and
// delegation.cpp what goes to Python.
#pragma once

#include "expr/compile.h"
#include "expr/default_propositions.h"
#include "expr/expression.h"
#include "expr/python_parser.h"

#include <map>

namespace dltl::core {

class Compiler {
public:
    /// Spans point into `source`. `variables` are the letters that the expression lists.
    Compiler(std::string_view source, std::string_view variables, const EventLog& log,
             const PropositionSupplier* supplier, std::vector<Diagnostic>& warnings,
             CompileOptions options);

    ExpressionPtr compileSource();

private:
    using Operands = std::vector<ExpressionPtr>;
    enum class Wanted { Value, Truth };

    /// Natively if it can; else through the supplier; else it throws NeedsPython.
    ExpressionPtr compile(const Syntax& syntax);
    ExpressionPtr compileNatively(const Syntax& syntax);
    ExpressionPtr compileForPython(const Syntax& syntax);
    ExpressionPtr delegate(Span span, const NeedsPython& reason, Wanted wanted);
    Operands compileAll(std::span<const Syntax> syntaxes);
    /// For a place that only iterates over its value, where `d.keys()` is as good as `d`.
    ExpressionPtr compileIterated(const Syntax& syntax);

    ExpressionPtr compileName(const Syntax& name);
    ExpressionPtr compileComparison(const Syntax& chain);
    ExpressionPtr compileIndex(const Syntax& index);

    ExpressionPtr compileCall(const Syntax& call);
    ExpressionPtr compileBuiltinCall(const Syntax& call);
    ExpressionPtr compileMethodCall(const Syntax& call);
    ExpressionPtr compileSuppliedCall(const Syntax& call);
    ExpressionPtr compileDefaultProposition(const Syntax& attribute,
                                            std::span<const Syntax> arguments, Span span);
    ExpressionPtr compileSearch(const Syntax& call);

    /// Null unless it calls one of `ruleFunctions`.
    ExpressionPtr compileRuleFunction(const Syntax& call);
    ExpressionPtr compileTimeFunction(const Syntax& call);
    ExpressionPtr compileAggregate(const Syntax& call);
    /// For an aggregate: the operands of its `and`, each ready to evaluate.
    Operands compileConjuncts(const Syntax& condition, const Expression& event);
    TimeSpan compileSpan(const Syntax& count, const Syntax& unit);

    ExpressionPtr finishedCondition(const ExpressionPtr& condition) const;
    /// The node, or its value if its operands are constants.
    ExpressionPtr build(Expression node);
    /// Throws a Failure. On a .mod log, it is a constant that raises, with a warning now.
    ExpressionPtr errorConstant(std::string_view type, const std::string& message, Span span);
    /// Throws a Failure if the module did not load, or lacks the attribute.
    void requireName(const std::string& module, const Syntax& attribute) const;
    bool isBound(std::string_view name) const;
    bool isSuppliedModule(const Syntax& syntax) const;
    bool isDefaultModule(const Syntax& syntax) const;

    std::string_view source_;
    std::string_view variables_;
    const EventLog& log_;
    const PropositionSupplier* supplier_;
    std::vector<Diagnostic>& warnings_;
    CompileOptions options_;
    bool knowsPartner_ = false; ///< Within `own`.
    Job neverCancelled_;
    Context folding_;

    /// While the body of a default proposition is compiled: its arguments, and its call.
    struct Expansion {
        std::map<std::string_view, ExpressionPtr> arguments;
        Span call;
    };
    const Expansion* expansion_ = nullptr;
};

} // namespace dltl::core

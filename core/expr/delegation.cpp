// The parts of a data expression that go to Python.
#include "base/text.h"
#include "expr/compiler.h"
#include "expr/local_dates.h"
#include "expr/names.h"
#include "expr/python_lexer.h"
#include "expr/rule_functions.h"
#include "expr/slips.h"
#include "table/dates/dates.h"

#include <set>

namespace dltl::core {
namespace {

using ExpressionKind = Expression::Kind;
using Tokens = std::vector<PythonToken>;

/// The tuple index that `x[key]` reads, if the tokens from `at` on are just that.
std::optional<std::size_t> itemReadAt(const Tokens& tokens, std::size_t at, const EventLog& log) {
    if (at + 3 >= tokens.size() || tokens[at + 1].text != "[" || tokens[at + 3].text != "]")
        return std::nullopt;
    const PythonToken& key = tokens[at + 2];
    if (key.kind == PythonToken::Kind::Position)
        return EventLog::positionIndex;
    if (key.kind == PythonToken::Kind::String)
        return log.tupleIndexOf(stringValue(key));
    const ExpressionPtr named =
        key.kind == PythonToken::Kind::Name ? constantNamed(key.text, log) : nullptr;
    if (!named || !named->constant.is(Value::Kind::Int) ||
        static_cast<std::size_t>(named->constant.integer()) >= log.tupleSize())
        return std::nullopt;
    return named->constant.integer();
}

/// The token as Python source: `x[#]` becomes `x[0]`, also between the braces of an f-string.
std::string spellingOf(const PythonToken& token) {
    std::string text(token.kind == PythonToken::Kind::Position ? "0" : token.text);
    if (token.kind != PythonToken::Kind::Foreign || text.find_first_of("fF") > text.find('\''))
        return text;
    for (std::size_t at = 0, depth = 0; at < text.size(); ++at) {
        if (depth == 0 && text.compare(at, 2, "{{") == 0)
            ++at;
        else if (text[at] == '{')
            ++depth;
        else if (depth > 0 && text[at] == '}')
            --depth;
        else if (depth > 0 && text.compare(at, 3, "[#]") == 0)
            text[at + 1] = '0';
    }
    return text;
}

/// Source that Python gets as a function. Its parameters are single attributes wherever that is
/// surely the same, so that it runs once per distinct values and not once per event.
class Delegation {
public:
    Delegation(std::string_view source, std::string_view variables, const EventLog& log)
        : tokens_(tokenizePython(source)), variables_(variables), log_(log) {
        findLooseNames();
        std::size_t copied = 0;
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            const PythonToken& token = tokens_[at];
            std::string text = spellingOf(token);
            if (const std::optional<DatePart> part = datePartAt(at)) {
                text = passDatePart(at, *part);
                at += 6;
            } else if (const auto item = passedItemAt(at)) {
                text = concat(" _", token.text, '_', *item, ' ');
                pass(std::string(trimmed(text)), token.text[0], item);
                at += 3;
            } else if (isVariableAt(at)) {
                pass(text, text[0], std::nullopt);
            }
            source_ += concat(source.substr(copied, token.span.begin - copied), text);
            copied = tokens_[at].span.end;
        }
        if (hidesNames_)
            for (const char letter : variables)
                pass({letter}, letter, std::nullopt);
    }

    const std::string& source() const { return source_; }
    std::string parameters() const { return join(parameters_, ","); }
    const std::vector<ExpressionPtr>& arguments() const { return arguments_; }

    /// Each `name.attribute`.
    std::vector<std::pair<std::string, std::string>> attributesRead() const {
        std::vector<std::pair<std::string, std::string>> reads;
        for (std::size_t at = 1; at + 1 < tokens_.size(); ++at)
            if (tokens_[at].text == "." && (at == 1 || tokens_[at - 2].text != "."))
                reads.emplace_back(tokens_[at - 1].text, tokens_[at + 1].text);
        return reads;
    }

private:
    bool isVariableAt(std::size_t at) const {
        const PythonToken& token = tokens_[at];
        return token.kind == PythonToken::Kind::Name && token.text.size() == 1 &&
               variables_.find(token.text) != std::string_view::npos &&
               (at == 0 || tokens_[at - 1].text != ".");
    }

    /// A name that stands anywhere but in `x[key]` may be bound there, as in `for x in`.
    void findLooseNames() {
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            const std::string_view text = tokens_[at].text;
            hidesNames_ = hidesNames_ || tokens_[at].kind == PythonToken::Kind::Foreign ||
                          text == "eval" || text == "locals" || text == "vars";
            if (isVariableAt(at) && itemReadAt(tokens_, at, log_))
                at += 3;
            else
                looseNames_.insert(tokens_[at].text);
        }
    }

    std::optional<std::size_t> passedItemAt(std::size_t at) const {
        if (hidesNames_ || !isVariableAt(at) || looseNames_.contains(tokens_[at].text))
            return std::nullopt;
        const PythonToken& key = tokens_[at + 2];
        const bool mayBeBound = key.kind == PythonToken::Kind::Name &&
                                (looseNames_.contains(key.text) || isVariableAt(at + 2));
        return mayBeBound ? std::nullopt : itemReadAt(tokens_, at, log_);
    }

    std::optional<DatePart> datePartAt(std::size_t at) const {
        const bool isCalled = tokens_[at].kind == PythonToken::Kind::Name &&
                              tokens_[at + 1].text == "(" &&
                              (at == 0 || tokens_[at - 1].text != ".");
        return isCalled ? datePartNamed(tokens_[at].text, log_) : std::nullopt;
    }

    /// Python gets the value of `date(x[key])`, since its own numbers have no offsets. Returns what
    /// stands for that in the source.
    std::string passDatePart(std::size_t at, DatePart part) {
        const std::string_view function = tokens_[at].text;
        const std::optional<std::size_t> item =
            at + 6 < tokens_.size() && tokens_[at + 6].text == ")" ? passedItemAt(at + 2)
                                                                   : std::nullopt;
        if (!item)
            throw Failure(concat("in a part that Python runs, ", function,
                                 "() takes only an attribute, as in ", function,
                                 "(x[time]), and there must be no f-string and no x alone"));
        for (const PythonToken& token : tokens_)
            if (token.kind == PythonToken::Kind::String &&
                (part == DatePart::Weekday
                     ? readWeekday(stringValue(token)).has_value()
                     : part == DatePart::Date && readDate(stringValue(token)).certain))
                throw Failure(concat("in a part that Python runs, ", function,
                                     "() is a number and ", token.text,
                                     " is text; compare them outside that part"));
        const std::string name = concat('_', function, '_', tokens_[at + 2].text, '_', *item);
        pass(name, tokens_[at + 2].text[0], item, part);
        return concat(' ', name, ' ');
    }

    void pass(std::string name, char letter, std::optional<std::size_t> item,
              std::optional<DatePart> part = {}) {
        if (std::find(parameters_.begin(), parameters_.end(), name) != parameters_.end())
            return;
        parameters_.push_back(std::move(name));
        const auto variable = static_cast<std::uint8_t>(letter - 'a');
        Expression argument =
            item ? itemOfEvent(variable, *item, log_)
                 : Expression{.kind = ExpressionKind::EventTuple, .variable = variable};
        if (part)
            argument = readOfPart(std::move(argument), *part, log_, {});
        argument.expectsMissing = looseNames_.contains("None");
        arguments_.push_back(makeExpression(std::move(argument)));
    }

    Tokens tokens_;
    std::string_view variables_;
    const EventLog& log_;
    std::set<std::string_view> looseNames_;
    bool hidesNames_ = false; ///< An f-string or `eval` may read any variable.
    std::string source_;
    std::vector<std::string> parameters_;
    std::vector<ExpressionPtr> arguments_;
};

/// Whether it only compares cells and constants, which never turns out to need Python.
bool onlyCompares(const Expression& expression) {
    const bool isPlain =
        expression.kind <= ExpressionKind::EventTuple ||
        (expression.kind >= ExpressionKind::Compare && expression.kind <= ExpressionKind::Or);
    return isPlain && std::ranges::all_of(expression.operands, [](const ExpressionPtr& part) {
               return onlyCompares(*part);
           });
}

} // namespace

ExpressionPtr Compiler::delegate(Span span, const NeedsPython& reason, Wanted wanted) {
    for (const PythonToken& token :
         tokenizePython(source_.substr(span.begin, span.end - span.begin)))
        if (token.kind == PythonToken::Kind::Name && findRuleFunction(token.text) != nullptr &&
            source_.substr(span.begin + token.span.end).starts_with('(') &&
            !source_.substr(0, span.begin + token.span.begin).ends_with('.'))
            throw Failure(concat(token.text, "() cannot stand in a part that Python runs; ",
                                 reason.feature, " needs Python"),
                          reason.span);
    const Delegation function(source_.substr(span.begin, span.end - span.begin), variables_, log_);
    for (const auto& [module, attribute] : function.attributesRead())
        if (isSuppliedModule({.kind = Syntax::Kind::Name, .text = module}))
            requireName(module, {.span = span, .text = attribute});
    const std::string source = wanted == Wanted::Truth
                                   ? concat("_dltl_truth((", function.source(), "\n))")
                                   : function.source();
    Expression node{.kind = ExpressionKind::Supplied, .operands = function.arguments()};
    if (supplier_ != nullptr)
        node.proposition = supplier_->expression(source, function.parameters());
    if (!node.proposition)
        throw Failure(pythonWanted(reason.feature, reason.span));
    if (!log_.isClassic()) {
        refuseUntypedPython(source_.substr(span.begin, span.end - span.begin), log_);
        node.rounding = Rounding(Decimals::unknown());
    }
    return build(std::move(node));
}

ExpressionPtr Compiler::compileForPython(const Syntax& syntax) {
    if (syntax.kind == Syntax::Kind::Not || syntax.kind == Syntax::Kind::And ||
        syntax.kind == Syntax::Kind::Or) {
        Expression node{syntax.kind == Syntax::Kind::Not   ? ExpressionKind::Not
                        : syntax.kind == Syntax::Kind::And ? ExpressionKind::And
                                                           : ExpressionKind::Or};
        for (const Syntax& operand : syntax.operands)
            node.operands.push_back(compileForPython(operand));
        return build(std::move(node));
    }
    ExpressionPtr usual = compile(syntax);
    return onlyCompares(*usual) ? usual
                                : delegate(syntax.span, {"this", syntax.span}, Wanted::Truth);
}

} // namespace dltl::core

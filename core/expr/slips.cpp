#include "expr/slips.h"

#include "base/qt_text.h"
#include "base/suggestions.h"
#include "base/text.h"
#include "expr/python_lexer.h"
#include "log/plain_values.h"
#include "table/dates/dates.h"

#include <QRegularExpression>

namespace dltl::core {
namespace {

bool isOneOf(std::string_view token, std::string_view spaced) {
    return !token.empty() &&
           concat(' ', spaced, ' ').find(concat(' ', token, ' ')) != std::string::npos;
}

/// What some Python source does, as far as its tokens show.
class PythonSource {
public:
    PythonSource(std::string_view source, const EventLog& log)
        : tokens_(tokenizePython(source)), log_(log) {}

    void check() const {
        for (std::size_t at = 0; at < tokens_.size(); ++at)
            if (const Column* column = columnReadAt(at))
                checkRead(*column, at);
    }

private:
    std::string_view textAt(std::size_t at) const {
        return at < tokens_.size() ? tokens_[at].text : "";
    }

    bool has(std::string_view spaced) const {
        return std::ranges::any_of(
            tokens_, [&](const PythonToken& token) { return isOneOf(token.text, spaced); });
    }

    /// Each `for` has an `in` that tests nothing.
    bool testsEquality() const {
        return has("== !=") || std::ranges::count(tokens_, "in", &PythonToken::text) >
                                   std::ranges::count(tokens_, "for", &PythonToken::text);
    }

    /// Of `x[key]`, if that starts here.
    const Column* columnReadAt(std::size_t at) const {
        if (textAt(at).size() != 1 || tokens_[at].kind != PythonToken::Kind::Name ||
            textAt(at + 1) != "[" || textAt(at + 3) != "]")
            return nullptr;
        const PythonToken& key = tokens_[at + 2];
        return log_.attributeNamed(key.kind == PythonToken::Kind::String ? stringValue(key)
                                                                         : std::string(key.text));
    }

    bool quotesScalar() const {
        for (std::size_t at = 0; at < tokens_.size(); ++at) {
            const bool isKey = at >= 2 && columnReadAt(at - 2) != nullptr;
            const std::string text = tokens_[at].kind == PythonToken::Kind::String && !isKey
                                         ? stringValue(tokens_[at])
                                         : "";
            if (numberIn(text) || truthIn(text) || readDate(text).certain)
                return true;
        }
        return false;
    }

    void checkRead(const Column& column, std::size_t at) const {
        const std::string read = concat(textAt(at), '[', textAt(at + 2), ']');
        const std::string_view wrapper =
            at >= 2 && textAt(at - 1) == "(" && textAt(at + 4) == ")" ? textAt(at - 2) : "";
        if (isOneOf(wrapper, "str len int") || isOneOf(textAt(at + 4), ". [") ||
            (textAt(at + 4) == "is" && !has("True False")))
            return;
        const auto refusal = [](const auto&... parts) {
            return Failure(concat("this part needs Python, which ", parts...));
        };
        const bool orders = has("< <= > >= min max sorted");
        const PlainValues& plain = log_.plainValuesOf(column);
        const bool isStoredAsText =
            !plain.asOperand.empty() && plain.kind != PlainValues::Kind::Text;
        const bool isName = &column == log_.column(Role::Resource) ||
                            &column == log_.column(Role::Case) ||
                            &column == log_.column(Role::Activity);
        if (isStoredAsText && wrapper != "float" &&
            (isName ? orders
                    : plain.kind == PlainValues::Kind::Truths || orders || testsEquality() ||
                          has("+ * any all if not")))
            throw refusal(
                "would take ", cited(column.name), " as text; write ",
                plain.kind == PlainValues::Kind::Numbers ? concat("float(", read, "), or ") : "",
                "str(", read, ") if you mean its spelling");
        if ((!column.isCoded() || column.type == ColumnType::Boolean) && testsEquality() &&
            quotesScalar())
            throw refusal("finds no quoted value equal to ", cited(column.name),
                          "; leave the quotes out, or write str(", read, ')');
        const bool computes = has("+ - * / // sum") && (orders || testsEquality());
        if (computes && !column.holdsDates() && plain.decimals.isExact &&
            !plain.decimals.areWhole() && !has("round"))
            throw refusal("does not compute ", cited(column.name),
                          " to the cent; put round(..., 2) around each result that it compares");
    }

    std::vector<PythonToken> tokens_;
    const EventLog& log_;
};

} // namespace

void refuseSyntaxSlips(const Syntax& syntax, std::string_view source) {
    static const QRegularExpression bareDate(
        R"(\A((19|20)\d\d([-/])\d\d?\3\d\d?|\d\d?([-/])\d\d?\4(19|20)\d\d)\z)");
    constexpr std::size_t longestDate = 20;
    const std::string_view text =
        source.substr(syntax.span.begin, syntax.span.end - syntax.span.begin);
    if (syntax.kind == Syntax::Kind::Binary && text.size() <= longestDate &&
        qt(text).remove(' ').contains(bareDate))
        throw Failure(concat(text, " is arithmetic; a date takes quotes, as in '2024-01-31'"),
                      syntax.span);
    if (syntax.kind != Syntax::Kind::Comparison ||
        syntax.operands.back().kind != Syntax::Kind::String ||
        (syntax.operators.back() != Operator::In && syntax.operators.back() != Operator::NotIn))
        return;
    const Span last = syntax.operands.back().span;
    if (source[last.begin] == '(' || trimmed(source.substr(0, last.begin)).ends_with('('))
        throw Failure("without a comma this is one text, and any part of it would match; a list of "
                      "one is written as ['u']",
                      last);
}

void refuseOtherSpellings(const Column& column, const std::vector<std::string_view>& texts) {
    constexpr std::size_t mostTexts = 100; // A longer list was not typed.
    for (const std::string_view wanted :
         std::span(texts).first(texts.size() > mostTexts ? 0 : texts.size())) {
        std::vector<std::string> near;
        for (const Value value : column.values)
            if (value.is(Value::Kind::Str) && equalsIgnoringCase(trimmed(value.text()), wanted))
                near.emplace_back(value.text());
        if (!near.empty() && column.shownSpelling(wanted) == wanted && !numberIn(wanted) &&
            !truthIn(wanted) && std::ranges::find_first_of(near, texts) == near.end())
            throw Failure(concat("no event has ", cited(wanted), " as its ", cited(column.name),
                                 column.pseudonyms ? "; letter case counts" : didYouMean(near)));
    }
}

void refuseOtherSpellings(const Expression& comparison) {
    const std::size_t side = comparison.operand(0).column != nullptr ? 0 : 1;
    const Column* column = comparison.operand(side).column;
    const Value other = comparison.operand(1 - side).constant;
    const bool isList = side == 0 && other.hasItems() &&
                        (comparison.op == Operator::In || comparison.op == Operator::NotIn);
    if (column == nullptr || !(isList || isEquality(comparison.op)))
        return;
    std::vector<std::string_view> texts;
    for (const Value each : isList ? other.items() : std::span(&other, 1))
        if (each.is(Value::Kind::Str))
            texts.push_back(each.text());
    refuseOtherSpellings(*column, texts);
}

void refuseUntypedPython(std::string_view source, const EventLog& log) {
    PythonSource(source, log).check();
}

} // namespace dltl::core

#include "rules/condition_parser.h"

#include "base/number_text.h"
#include "base/qt_text.h"
#include "base/text.h"
#include "log/display.h"

#include <QRegularExpression>

#include <cmath>

namespace dltl::core {
namespace {

using Kind = Condition::Kind;

constexpr std::array unitSeconds = {1.0, 60.0, 3'600.0, 86'400.0};

QRegularExpression pattern(const char* text) {
    return QRegularExpression(text, QRegularExpression::CaseInsensitiveOption |
                                        QRegularExpression::UseUnicodePropertiesOption);
}

/// Values have no quotes, so `and` ends one only if a condition follows.
class ConditionParser {
public:
    explicit ConditionParser(std::string_view text) : text_(qt(text)) {}

    Condition parse() {
        Condition condition = parseJunction(Kind::Any, 0);
        if (!rest().isEmpty())
            fail("expected 'and' or 'or'");
        return condition;
    }

private:
    QString rest() const { return text_.sliced(at_).trimmed(); }

    [[noreturn]] void fail(std::string_view what) const {
        throw Failure(
            concat("in the condition ", cited(text_.trimmed().toStdString()), ", ", what,
                   rest().isEmpty() ? " at the end" : " at " + cited(rest().toStdString())));
    }

    QRegularExpressionMatch sees(const QRegularExpression& wanted) const {
        return wanted.match(text_, at_, QRegularExpression::NormalMatch,
                            QRegularExpression::AnchorAtOffsetMatchOption);
    }

    bool accept(const QRegularExpression& wanted) {
        last_ = sees(wanted);
        at_ = last_.hasMatch() ? last_.capturedEnd() : at_;
        return last_.hasMatch();
    }

    Condition parseJunction(Kind kind, int depth) {
        static const QRegularExpression either = pattern(R"(\s*\bor\b)");
        static const QRegularExpression both = pattern(R"(\s*\band\b)");
        Condition all{kind};
        do
            all.parts.push_back(kind == Kind::Any ? parseJunction(Kind::All, depth)
                                                  : parseOne(depth));
        while (accept(kind == Kind::Any ? either : both));
        return all.parts.size() == 1 ? std::move(all.parts[0]) : std::move(all);
    }

    Condition parseOne(int depth) {
        constexpr int deepest = 50;
        static const QRegularExpression open = pattern(R"(\s*\()");
        static const QRegularExpression close = pattern(R"(\s*\))");
        static const QRegularExpression sameness = pattern(R"(\s*(same|different)\s+)");
        static const QRegularExpression comparison = pattern(
            R"(\s*([ABT])\.(.+?)(?:\s+((?:is\s+)?(?:not\s+)?in(?=\s*\()|is\s+not|is|not\s+in|in)(?=[\s(])|\s*(==|!=|<>|<=|>=|=|<|>)))");
        if (accept(open)) {
            if (depth == deepest)
                fail(concat("parentheses nest deeper than the limit of ", deepest));
            Condition inner = parseJunction(Kind::Any, depth + 1);
            if (!accept(close))
                fail("expected ')'");
            return inner;
        }
        if (accept(sameness)) {
            const bool isSame = last_.captured(1).toLower() == "same";
            return sameValue(takeValue().toStdString(), isSame);
        }
        if (!accept(comparison))
            fail("expected a comparison such as A.amount > 50, T.group is B or same group");
        const EventAttribute left = attributeIn(last_);
        const QString symbol = (last_.captured(3) + last_.captured(4)).simplified().toLower();
        if (symbol == "is not" || symbol == "<>")
            return comparisonWith(left, "!=");
        return comparisonWith(left, symbol.startsWith("is ") ? symbol.sliced(3) : symbol);
    }

    static EventAttribute attributeIn(const QRegularExpressionMatch& match) {
        return {match.captured(2).trimmed().toStdString(), match.captured(1).toUpper() != "A"};
    }

    Condition comparisonWith(const EventAttribute& left, const QString& symbol) {
        static const QRegularExpression attribute(R"(^([ABT])\.([^.].*[^.]|[^.])$)");
        Condition made{.kind = Kind::Values, .left = left};
        for (const Operator op :
             {Operator::NotEqual, Operator::Less, Operator::LessEqual, Operator::Greater,
              Operator::GreaterEqual, Operator::In, Operator::NotIn})
            if (symbolOf(op) == symbol.toStdString())
                made.op = op;
        static const QRegularExpression secondSymbol = pattern(R"(\s*(?:[<>=]|!=))");
        if (sees(secondSymbol).hasMatch())
            fail("expected one comparison sign, and quotes around a value that starts with "
                 "another,");
        const QString value = takeValue();
        if (!isRelational(made.op)) {
            if (!value.startsWith('(') || !value.endsWith(')'))
                fail("expected values in parentheses, as in (u, v),");
            for (const QString& each : value.sliced(1).chopped(1).split(','))
                made.values.push_back(each.trimmed().toStdString());
        } else if (const QRegularExpressionMatch other = attribute.match(value); other.hasMatch()) {
            static const QRegularExpression arithmetic(R"(\s[-+*/]\s*[\d.]+$)");
            if (value.contains(arithmetic))
                fail("a condition cannot do arithmetic, though a formula can,");
            made.kind = Kind::Attributes;
            made.right = attributeIn(other);
        } else {
            made.values = {value.toStdString()};
        }
        return made;
    }

    QString takeValue() {
        static const QRegularExpression next =
            pattern(R"((?:\s+|(?<=\)))(?:and|or)\b\s*(?:\(|[ABT]\.|same\s|different\s|$))");
        static const QRegularExpression hidden =
            pattern(R"(\s(?:and|or)\s.*(?:[<>=]|\s(?:is|in)\s)|&&|\s&\s+[ABT]\.)");
        const qsizetype start = at_;
        for (int depth = 0; at_ < text_.size() && (depth > 0 || !sees(next).hasMatch()); ++at_) {
            depth += text_[at_] == '(' ? 1 : text_[at_] == ')' ? -1 : 0;
            if (depth < 0)
                break;
        }
        QString value = text_.sliced(start, at_ - start).trimmed();
        static const QRegularExpression comment(R"(^(?:[^"']|"[^"]*"|'[^']*')*\s#)");
        if (value.contains(comment))
            fail("a comment needs a line of its own, and a value with # needs quotes,");
        if (value.isEmpty() || value.contains(hidden)) {
            at_ = start;
            fail(value.isEmpty() ? "expected a value"
                                 : "expected a value, then 'and' or 'or', and then A. or T.,");
        }
        return value;
    }

    QString text_;
    qsizetype at_ = 0;
    QRegularExpressionMatch last_;
};

} // namespace

Condition parseCondition(std::string_view text) {
    return trimmed(text).empty() || parseBool(trimmed(text)) == true
               ? Condition()
               : ConditionParser(text).parse();
}

std::optional<TimeWindow> parseTimeWindow(std::string_view text) {
    text = trimmed(text);
    if (leadingDigits(text) == 0)
        return std::nullopt;
    const std::vector<std::string_view> fields = split(text, ',');
    const std::string_view unit = trimmed(fields.back());
    if (unit == "M")
        throw Failure(
            concat("in the time condition ", cited(text),
                   ", M could be minutes or months; write m for minutes, or give days with d"));
    const std::size_t index =
        unit.size() == 1 ? std::string_view("smhdSMHD").find(unit) : std::string_view::npos;
    const auto number = [&](std::size_t field) {
        return fields.size() == 3 ? parseFloat(trimmed(fields[field])).value_or(NAN) : NAN;
    };
    if (index == std::string_view::npos || !std::isfinite(number(0) + number(1)))
        throw Failure(concat("the time condition ", cited(text),
                             " must be min,max,unit with the unit s, m, h or d, as in 0,30,d"));
    if (number(0) > number(1))
        throw Failure(concat("in the time condition ", cited(text), ", min is above max"));
    const double seconds = unitSeconds[index % unitSeconds.size()];
    // 1.1 h must not fall a hair beside 66 min.
    return TimeWindow{roundToDecimals(number(0) * seconds, 6),
                      roundToDecimals(number(1) * seconds, 6)};
}

std::string printTimeWindow(TimeWindow window) {
    std::size_t unit = unitSeconds.size() - 1;
    while (unit > 0 &&
           std::fmod(window.least, unitSeconds[unit]) + std::fmod(window.most, unitSeconds[unit]) !=
               0)
        --unit;
    return concat(numberText(window.least / unitSeconds[unit]), ',',
                  numberText(window.most / unitSeconds[unit]), ',', "smhd"[unit]);
}

} // namespace dltl::core

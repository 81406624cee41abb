#include "rules/constraint_text.h"

#include "base/qt_text.h"
#include "base/suggestions.h"
#include "base/text.h"
#include "rules/condition_parser.h"

#include <QRegularExpression>

#include <charconv>
#include <functional>

namespace dltl::core {
namespace {

constexpr std::size_t npos = std::string_view::npos;

void readName(std::string_view name, Constraint& constraint) {
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    constraint.kind = findTemplate(name.substr(0, digits));
    if (constraint.kind != nullptr && digits == name.size())
        return;
    if (constraint.kind != nullptr && constraint.kind->takesCount()) {
        constraint.count = 0; // Which is refused later, as is one too large to read.
        std::from_chars(name.data() + digits, name.data() + name.size(), constraint.count);
        return;
    }
    std::vector<std::string> names;
    for (const RuleTemplate& each : ruleTemplates())
        names.emplace_back(each.name);
    throw Failure(concat("unknown template ", cited(name),
                         didYouMean(nearNames(name.substr(0, digits), names))));
}

void readActivities(std::string_view list, const std::function<bool(std::string_view)>& isKnown,
                    Constraint& constraint) {
    const std::string_view name = constraint.kind->name;
    if (constraint.kind->isUnary()) {
        if (list.empty() || (list.find(", ") != npos && !isKnown(list)))
            throw Failure(concat(name, " takes one activity"));
        constraint.first = list;
        return;
    }
    const std::string_view comma = list.find(", ") != npos ? ", " : ",";
    std::vector<std::pair<std::string_view, std::string_view>> ways;
    for (std::size_t at = list.find(comma); at != npos; at = list.find(comma, at + 1))
        ways.emplace_back(trimmed(list.substr(0, at)), trimmed(list.substr(at + 1)));
    if (ways.size() > 1)
        std::erase_if(ways,
                      [&](const auto& way) { return !isKnown(way.first) || !isKnown(way.second); });
    if (ways.size() != 1 || ways[0].first.empty() || ways[0].second.empty())
        throw Failure(concat(name, " takes two activities, as in ", name, "[Order, Pay]"));
    constraint.first = ways[0].first;
    constraint.second = ways[0].second;
}

/// Files leave bars out, so a time condition is known by its look and not by its place.
void readConditions(std::string_view text, Constraint& constraint) {
    const std::vector<std::string_view> fields = split(text, '|');
    for (std::size_t i = 1; i < fields.size(); ++i) {
        if (trimmed(fields[i]).empty())
            continue;
        const std::optional<TimeWindow> time = parseTimeWindow(fields[i]);
        if (constraint.time || (!time && i > 2))
            throw Failure(concat("one condition too many: ", cited(trimmed(fields[i])),
                                 "; they are activation, correlation and time, in that order"));
        if (time)
            constraint.time = time;
        else
            (i == 1 ? constraint.activation : constraint.correlation) = parseCondition(fields[i]);
    }
    if (constraint.kind->trigger == RuleTemplate::Trigger::None &&
        (!constraint.correlation.empty() || constraint.activation.readsPartner()))
        throw Failure(concat(constraint.kind->name, " has no other event, so it takes only a first "
                                                    "condition, on A., and a time condition"));
    if (constraint.activation.readsPartner())
        throw Failure("the first condition may speak only of the trigger, A.; put what speaks of "
                      "T. after the second bar");
}

/// While a line is parsed, a marker stands for each text in double quotes, so that no bar, comma or
/// word in that text is taken for syntax. Inside the quotes, a quote is doubled.
class QuotedTexts {
public:
    std::string hide(std::string_view line) {
        static const QRegularExpression quoted(
            R"re((?<=[\s\[(,.=<>])"(?:[^"]++|"")*+"(?=[\s\]),|=<>!]|$))re");
        const QString whole = qt(line);
        QString hidden;
        qsizetype from = 0;
        for (const QRegularExpressionMatch& match : quoted.globalMatch(whole)) {
            hidden += whole.sliced(from, match.capturedStart() - from) + markerOf(texts_.size());
            texts_.append(match.captured());
            from = match.capturedEnd();
        }
        return (hidden + whole.sliced(from)).toStdString();
    }

    std::string asTyped(std::string_view hidden) const {
        QString text = qt(hidden);
        for (qsizetype i = 0; i < texts_.size(); ++i)
            text.replace(markerOf(i), texts_[i]);
        return text.toStdString();
    }

    /// What is between the quotes, if the whole of `hidden` was in them.
    std::optional<std::string> inside(std::string_view hidden) const {
        for (qsizetype i = 0; i < texts_.size(); ++i)
            if (markerOf(i) == qt(hidden))
                return texts_[i].sliced(1).chopped(1).replace("\"\"", "\"").toStdString();
        return std::nullopt;
    }

    void restore(Condition& condition) const {
        for (Condition& part : condition.parts)
            restore(part);
        for (std::string* name : {&condition.left.name, &condition.right.name})
            *name = inside(*name).value_or(asTyped(*name));
        for (std::string& value : condition.values)
            value = inside(value) ? concat('"', *inside(value), '"') : asTyped(value);
    }

private:
    static QString markerOf(qsizetype index) { return QString("\uE000%1\uE001").arg(index); }

    QStringList texts_;
};

Constraint parseHidden(std::string_view line, const QuotedTexts& quoted, const EventLog& log) {
    const std::size_t open = line.find('[');
    const std::size_t close = closingBracket(line);
    if (open == npos || close == npos || close < open)
        throw Failure(concat(cited(line),
                             " is no constraint; one is written as Response[Order, Pay], "
                             "with any conditions after bars"));
    const auto isKnown = [&](std::string_view name) {
        return log.findAtom(quoted.asTyped(name)).has_value();
    };
    Constraint constraint;
    readName(trimmed(line.substr(0, open)), constraint);
    readActivities(trimmed(line.substr(open + 1, close - open - 1)), isKnown, constraint);
    // A name may stand in quotes, unless the log has it with them.
    for (std::optional<std::string>* name : {&constraint.first, &constraint.second})
        if (*name)
            *name = isKnown(**name)
                        ? quoted.asTyped(**name)
                        : quoted.inside(**name).value_or(quoted.asTyped(unquoted(**name)));
    readConditions(line.substr(close + 1), constraint);
    quoted.restore(constraint.activation);
    quoted.restore(constraint.correlation);
    return constraint;
}

std::string quotedIfOdd(std::string_view text) {
    static const QRegularExpression plain(
        R"(\A(?![ABT]\.|.*\b(and|or|is|in|not|same|different)\b)-?\w([\w .:+/-]*\w)?\z)",
        QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption);
    return qt(text).contains(plain) ? std::string(text)
                                    : '"' + qt(text).replace('"', "\"\"").toStdString() + '"';
}

std::string printCondition(const Condition& condition) {
    const auto attribute = [](const EventAttribute& it) {
        return (it.isOfPartner ? "T." : "A.") + quotedIfOdd(it.name);
    };
    const auto& [kind, parts, left, op, values, right] = condition;
    std::vector<std::string> texts;
    for (const std::string& value : values)
        texts.push_back(quotedIfOdd(value));
    for (const Condition& part : parts)
        texts.push_back(part.parts.empty() ? printCondition(part)
                                           : concat('(', printCondition(part), ')'));
    if (kind == Condition::Kind::All || kind == Condition::Kind::Any)
        return join(texts, kind == Condition::Kind::All ? " and " : " or ");
    if (kind == Condition::Kind::Attributes && left.name == right.name && left.isOfPartner &&
        !right.isOfPartner && isEquality(op))
        return (op == Operator::Equal ? "same " : "different ") + quotedIfOdd(left.name);
    return concat(attribute(left), ' ', op == Operator::Equal ? "=" : symbolOf(op), ' ',
                  kind == Condition::Kind::Attributes ? attribute(right)
                  : isRelational(op)                  ? texts.front()
                                                      : concat('(', join(texts, ", "), ')'));
}

} // namespace

bool looksLikeConstraint(std::string_view text) {
    // A formula has square brackets only within quotes, and after PER.
    const std::size_t bracket = text.find('[');
    return bracket < text.find_first_of("'\"") &&
           !trimmedRight(text.substr(0, bracket)).ends_with("PER");
}

std::size_t closingBracket(std::string_view line) {
    std::size_t at = line.find(']');
    while (at != npos && !trimmedLeft(line.substr(at + 1)).empty() &&
           !trimmedLeft(line.substr(at + 1)).starts_with('|'))
        at = line.find(']', at + 1);
    return at;
}

Constraint parseConstraint(std::string_view line, const EventLog& log) {
    QuotedTexts quoted;
    try {
        return parseHidden(quoted.hide(trimmed(line)), quoted, log);
    } catch (const Failure& failure) {
        throw Failure(withoutControls(quoted.asTyped(failure.what())));
    }
}

Constraint parseOpenConstraint(std::string_view line, const EventLog& log) {
    Constraint constraint = parseConstraint(line, log);
    for (std::optional<std::string>* activity : {&constraint.first, &constraint.second})
        if (const std::string name = activity->value_or("");
            (name == "*" || name == "any") && !log.findAtom(name))
            activity->reset();
    return constraint;
}

std::string printConstraint(const Constraint& constraint) {
    const auto spaced = [](const Condition& it) {
        return it.empty() ? "" : printCondition(it) + ' ';
    };
    const std::string line =
        concat(constraint.kind->name, constraint.count == 1 ? "" : concat(constraint.count), '[',
               quotedIfOdd(*constraint.first),
               constraint.kind->isUnary() ? "" : ", " + quotedIfOdd(*constraint.second), "] |",
               spaced(constraint.activation), '|', spaced(constraint.correlation), '|',
               constraint.time ? printTimeWindow(*constraint.time) : "");
    return line.substr(0, line.find_last_not_of("| ") + 1);
}

} // namespace dltl::core

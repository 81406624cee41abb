#include "rules/declare_file.h"

#include "base/input_file.h"
#include "base/limits.h"
#include "base/qt_text.h"
#include "base/suggestions.h"
#include "base/text.h"
#include "rules/condition_parser.h"

#include <QRegularExpression>

#include <charconv>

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

void readActivities(std::string_view list, const EventLog& log, Constraint& constraint) {
    const auto isKnown = [&](std::string_view name) { return log.findAtom(name).has_value(); };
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

/// The first `]` that only conditions follow, since an activity's name may hold others.
std::size_t closingBracket(std::string_view line) {
    std::size_t at = line.find(']');
    while (at != npos && !trimmedLeft(line.substr(at + 1)).empty() &&
           !trimmedLeft(line.substr(at + 1)).starts_with('|'))
        at = line.find(']', at + 1);
    return at;
}

/// A name may stand in quotes, unless the log has it with them.
void dropQuotes(std::optional<std::string>& activity, const EventLog& log) {
    if (activity && !log.findAtom(*activity))
        activity = std::string(unquoted(*activity));
}

Constraint parseLine(std::string_view line, const EventLog& log) {
    const std::size_t open = line.find('[');
    const std::size_t close = closingBracket(line);
    if (open == npos || close == npos || close < open)
        throw Failure(concat(cited(line),
                             " is no constraint; one is written as Response[Order, Pay], "
                             "with any conditions after bars"));
    Constraint constraint;
    readName(trimmed(line.substr(0, open)), constraint);
    readActivities(trimmed(line.substr(open + 1, close - open - 1)), log, constraint);
    dropQuotes(constraint.first, log);
    dropQuotes(constraint.second, log);
    readConditions(line.substr(close + 1), constraint);
    return constraint;
}

/// A comment, an activity, a binding, or an attribute's domain.
bool isDeclaration(std::string_view line, const EventLog& log) {
    const std::string_view word = splitFirstWord(line).first;
    if (line.empty() || line[0] == '#' || equalsIgnoringCase(word, "activity") ||
        equalsIgnoringCase(word, "bind"))
        return true;
    const std::string_view head = line.substr(0, line.find(':'));
    const std::string_view name = head.substr(0, head.find_first_of("[(0123456789"));
    const auto opens = [&](char open, char close) {
        return std::ranges::count(head, open) > std::ranges::count(head, close);
    };
    // `Response: a, b` is a slip, and `response: yes, no` a domain.
    const bool namesActivity =
        head != line &&
        std::ranges::any_of(split(line.substr(head.size() + 1), ','), [&](std::string_view value) {
            return log.findAtom(trimmed(value)).has_value();
        });
    const bool isConstraint = head.find('|') != npos || opens('[', ']') || opens('(', ')') ||
                              (findTemplate(name) != nullptr && (name != head || namesActivity)) ||
                              (head.find('[') != npos && closingBracket(line) != npos);
    return head != line && !isConstraint;
}

} // namespace

Constraint parseConstraint(std::string_view text, const EventLog& log) {
    Constraint constraint = parseLine(trimmed(text), log);
    for (std::optional<std::string>* activity : {&constraint.first, &constraint.second})
        if (const std::string name = activity->value_or("");
            (name == "*" || name == "any") && !log.findAtom(name))
            activity->reset();
    return constraint;
}

std::vector<DeclaredConstraint> readDeclareFile(const std::string& path, const EventLog& log) {
    const std::string bytes = readSmallFile(path, limits::workspaceBytes);
    if (!isText(bytes))
        throw Failure(std::string(notTextMessage), Place{path});
    std::vector<DeclaredConstraint> all;
    Place place{path};
    // Qt drops a byte order mark here.
    for (const QString& typed : qt(bytes).split(QRegularExpression("\r\n|\r|\n"))) {
        ++place.line;
        const std::string line = typed.trimmed().toStdString();
        try {
            if (!isDeclaration(line, log))
                all.push_back({parseLine(line, log),
                               line.substr(0, line.find_last_not_of("| \t") + 1), place});
        } catch (const Failure& failure) {
            throw Failure(failure.what(), place);
        }
    }
    if (all.empty())
        throw Failure("this file holds no constraint, such as Response[Order, Pay]", Place{path});
    return all;
}

} // namespace dltl::core

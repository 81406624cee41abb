#include "rules/sentence/log_names.h"

#include "base/qt_text.h"
#include "base/ranges.h"
#include "base/suggestions.h"
#include "base/text.h"
#include "log/display.h"
#include "rules/sentence/words.h"
#include "table/folding.h"

#include <unordered_map>

namespace dltl::core {
namespace {

bool matchesWildcards(std::string_view pattern, std::string_view name) {
    const std::vector<std::string_view> pieces = split(pattern, '*');
    if (!name.starts_with(pieces.front()))
        return false;
    name.remove_prefix(pieces.front().size());
    for (const std::string_view piece : std::span(pieces).subspan(1, pieces.size() - 2)) {
        const std::size_t at = name.find(piece);
        if (at == std::string_view::npos)
            return false;
        name.remove_prefix(at + piece.size());
    }
    return name.ends_with(pieces.back());
}

std::string foldedCase(std::string_view text) {
    return qt(text).toCaseFolded().toStdString();
}

const RoleNames* roleCalled(std::string_view word) {
    for (const RoleNames& each : roleNames)
        if (equalsIgnoringCase(word, each.alias))
            return &each;
    for (const auto& [other, role] : {std::pair("person", Role::Resource),
                                      {"user", Role::Resource},
                                      {"timestamp", Role::Time},
                                      {"cases", Role::Case},
                                      {"resources", Role::Resource},
                                      {"people", Role::Resource},
                                      {"activities", Role::Activity}})
        if (equalsIgnoringCase(word, other))
            return &roleNames[static_cast<std::size_t>(role)];
    return nullptr;
}

} // namespace

bool holdsText(const Column& column, std::string_view text) {
    return std::ranges::any_of(column.values, [&](Value value) {
        return value.is(Value::Kind::Str) && value.text() == text;
    });
}

std::string nameInSentence(const Column& attribute, const EventLog& log) {
    for (const RoleNames& role : roleNames)
        if (log.column(role.role) == &attribute)
            return std::string(role.alias);
    return attributeInSentence(attribute.name,
                               findBy(roleNames, &RoleNames::alias, attribute.name) != nullptr);
}

bool ActivitySet::overlaps(const ActivitySet& that) const {
    return isAny || that.isAny || std::ranges::find_first_of(names, that.names) != names.end();
}

void LogNames::refuse(std::string message, Span span,
                      const std::optional<std::string>& replacement) const {
    throw isStrict() ? sentenceFault(std::move(message), text_, span, replacement)
                     : Failure(std::move(message));
}

std::vector<std::string> LogNames::matchesOf(const ActivityName& name) {
    const std::vector<std::string> all = log_.isClassic() ? log_.atoms() : core::activitiesOf(log_);
    std::set<std::string> found;
    const auto fits = [pattern = foldedCase(name.text)](const std::string& activity) {
        return matchesWildcards(pattern, foldedCase(activity));
    };
    std::ranges::copy_if(all, std::inserter(found, found.end()), fits);
    if (const Column* activity = log_.column(Role::Activity);
        activity != nullptr && activity->spellings)
        for (const auto& [other, shown] : *activity->spellings)
            if (fits(other) && log_.findAtom(shown))
                found.insert(shown);
    for (const std::string& each : accepted_)
        if (found.empty() && fits(each))
            found.insert(each);
    if (found.empty())
        refuse("no activity of the log fits " + cited(name.text), name.span);
    return {found.begin(), found.end()};
}

void LogNames::refuseSlip(const ActivityName& name) const {
    const auto refusal = [&](const std::string& hint,
                             const std::optional<std::string>& replacement) {
        Diagnostic fault = sentenceFault(concat("the log has no activity ", cited(name.text), hint),
                                         text_, name.span, replacement)
                               .diagnostic();
        fault.code = DiagnosticCode::UnknownAtom;
        fault.name = name.text;
        return Failure(std::move(fault));
    };
    if (const std::string hint = log_.origin().objects.hintForActivity(name.text); !hint.empty())
        throw refusal(hint, std::nullopt);
    std::vector<std::string> near =
        transformed(log_.atomsFitting(name.text), [&](AtomId atom) { return log_.atoms()[atom]; });
    if (near.empty())
        near = nearNames(name.text, log_.atoms(), Nearness::Slip);
    if (!near.empty())
        throw refusal(didYouMean(transformed(
                          near, [](const std::string& it) { return quotedInSentence(it); })),
                      quotedInSentence(near[0]));
    for (const Column* column : log_.attributes()) {
        if (column == log_.attributeNamed(name.text))
            throw refusal(
                column->holdsDates()
                    ? concat("; it is an attribute, and a deadline is written as: with time <= ",
                             attributeInSentence(name.text), " of the trigger")
                    : "; it is an attribute",
                std::nullopt);
        if (holdsText(*column, name.text))
            throw refusal("; it is a value of " + cited(column->name),
                          concat("(event with ", attributeInSentence(column->name), " = ",
                                 quotedInSentence(name.text), ')'));
    }
}

ActivitySet LogNames::activitiesOf(const EventPattern& events) {
    ActivitySet found{.isAny = events.activities.empty()};
    for (const ActivityName& name : events.activities) {
        const std::vector<AtomId> fitting = log_.atomsFitting(name.text);
        const bool isPattern = name.hasWildcard && fitting.empty();
        if (!isPattern && fitting.size() != 1 && isStrict() && !isAccepted(name.text))
            refuseSlip(name);
        for (const std::string& each :
             isPattern ? matchesOf(name)
                       : std::vector{fitting.size() == 1 ? log_.atoms()[fitting[0]] : name.text}) {
            if (std::ranges::count(found.names, each) == 0)
                found.names.push_back(each);
            if (!isPattern)
                found.named.push_back(each);
            activitiesNamed.insert(each);
        }
    }
    return found;
}

const Column* LogNames::columnOf(const Clause& attribute, const Clause* comparedWith) const {
    const RoleNames* role = attribute.isBracketed ? nullptr : roleCalled(attribute.text);
    const Column* standard = role != nullptr ? log_.column(role->role) : nullptr;
    const bool isAlias = role != nullptr && attribute.text == role->alias;
    const Column* own = log_.attributeNamed(attribute.text);
    if (const Column* found = standard != nullptr && (isAlias || own == nullptr) ? standard : own;
        found != nullptr || !isStrict())
        return found;

    const Span word{attribute.span.begin,
                    attribute.span.begin +
                        wordsOfSentence(textOf(attribute.span)).front().span.end};
    const std::vector<std::string> names = transformed(log_.attributes(), &Column::name);
    const std::string unknown = concat(cited(attribute.text), " is not an attribute of this log");
    if (role != nullptr)
        refuse(concat("this log has no ", role->alias, " column; its attributes are ",
                      citedList(names)),
               word);
    const Column* other = comparedWith != nullptr && comparedWith->kind == Clause::Kind::Attribute
                              ? log_.attributeNamed(comparedWith->text)
                              : nullptr;
    if (other != nullptr &&
        (holdsText(*other, attribute.text) || other->type == ColumnType::Boolean))
        refuse(unknown + "; a text stands in double quotes", word,
               quotedInSentence(attribute.text));

    std::vector<std::string> candidates = names;
    for (const RoleNames& each : roleNames)
        if (log_.column(each.role) != nullptr)
            candidates.emplace_back(each.alias);
    const std::vector<std::string> near =
        transformed(nearNames(attribute.text, candidates),
                    [](const std::string& it) { return attributeInSentence(it); });
    if (near.empty() && other != nullptr && other->type == ColumnType::Text)
        refuse(unknown + "; a text stands in double quotes", word,
               quotedInSentence(attribute.text));
    refuse(unknown + (near.empty() ? "; its attributes are " + citedList(names) : didYouMean(near)),
           word, near.empty() ? std::nullopt : std::optional(near[0]));
}

const Column& LogNames::columnOf(Role role, std::string_view purpose, Span span) const {
    if (log_.column(role) == nullptr)
        refuse(concat("this log has no ", role == Role::Start ? "start times" : "times", ", so ",
                      purpose, " cannot be checked"),
               span);
    return *log_.column(role);
}

ActivitySet LogNames::activitiesWith(const Column& attribute) const {
    const std::vector<bool>& having = log_.activitiesWith(attribute);
    ActivitySet found{.isAny = true};
    for (std::size_t code = 0; code < having.size(); ++code) {
        const Value name = activityColumn(log_)->values[code];
        found.isAny = found.isAny && (having[code] || !name.is(Value::Kind::Str));
        if (having[code] && name.is(Value::Kind::Str))
            found.names.emplace_back(name.text());
    }
    std::ranges::sort(found.names);
    return found.isAny ? ActivitySet{.isAny = true} : found;
}

void LogNames::warnOfSpellings(const Column& group) {
    constexpr std::size_t mostRead = 20'000;
    std::unordered_map<std::string, std::string_view> seen;
    for (const Value value :
         std::span(group.values).first(std::min(group.values.size(), mostRead))) {
        if (!value.is(Value::Kind::Str))
            continue;
        if (const auto [known, isNew] = seen.emplace(spellingKey(value.text()), value.text());
            !isNew && known->second != value.text()) {
            warnings.insert(concat("'for each' keeps ", cited(known->second), " and ",
                                   cited(value.text()),
                                   " apart, though they differ only in letter case or spacing"));
            return;
        }
    }
}

void LogNames::requireBelonging(const Column& attribute, const ActivitySet& activities, bool toAll,
                                Span span) const {
    if (!isStrict() || &attribute == log_.column(Role::Resource))
        return;
    const ActivitySet having = activitiesWith(attribute);
    if (having.isAny || (activities.isAny && !toAll))
        return;
    // An atom that is no activity may stand at any event, and one that does not occur at none.
    const std::vector<std::string> all = core::activitiesOf(log_);
    const auto lacks = [&](const std::string& name) {
        return std::ranges::binary_search(all, name) &&
               !std::ranges::binary_search(having.names, name);
    };
    const std::vector<std::string>& asked = activities.isAny ? all
                                            : toAll || std::ranges::all_of(activities.names, lacks)
                                                ? activities.names
                                                : activities.named;
    if (const auto lacking = std::ranges::find_if(asked, lacks); lacking != asked.end())
        refuse(concat(cited(attribute.name), " does not belong to ", cited(*lacking),
                      "; it is recorded at ", citedList(having.names),
                      activities.isAny
                          ? ", so name those in place of 'event'"
                          : ". To pick cases by it, start the rule with 'in cases with'"),
               span);
}

} // namespace dltl::core

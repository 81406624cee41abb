#include "discovery/causes/trait_choice.h"

#include "base/qt_text.h"
#include "discovery/chance.h"
#include "expr/quoting.h"
#include "log/display.h"
#include "rules/sentence/translation.h"

#include <QDate>
#include <QRegularExpression>
#include <numeric>

namespace dltl::core {
namespace {

void addJudged(const Clause& clause, const LogNames& names, RuleTerms& terms) {
    if (clause.kind == Clause::Kind::Attribute)
        terms.attributes.insert(names.columnOf(clause));
    else if (clause.kind == Clause::Kind::Same || clause.kind == Clause::Kind::Different)
        terms.compared.insert(names.columnOf(clause.parts[0]));
    else
        for (const Clause& part : clause.parts)
            addJudged(part, names, terms);
}

class TraitChooser {
    using Kind = Trait::Kind;

public:
    TraitChooser(std::span<const JudgedCase> cases, const RuleTerms& terms, const CaseIndex& index)
        : cases_(cases), terms_(terms), index_(index), having_(index.activityCount()),
          repeating_(having_.size()) {
        for (const JudgedCase& it : cases) {
            all_.add(it.hasFailed);
            for (const Presence& presence : index.presencesIn(it.trace)) {
                having_[presence.activity].add(it.hasFailed);
                if (presence.count > 1)
                    repeating_[presence.activity].add(it.hasFailed);
            }
        }
    }

    void addActivities() {
        constexpr std::size_t mostActivities = 60;
        for (const std::uint32_t activity : mostTelling(having_, mostActivities))
            if (!terms_.activities[activity] && !standsForNamed(activity))
                traits.push_back(
                    {having_[activity].share() > all_.share() ? Kind::Has : Kind::Lacks, activity});
        for (const std::uint32_t activity : mostTelling(repeating_, mostActivities))
            if (!terms_.activities[activity] && repeating_[activity].share() > all_.share())
                traits.push_back({Kind::Repeats, activity});
    }

    void addAtoms(const Column& column) {
        std::vector<Proportion> counts(column.values.size());
        std::vector<std::size_t> lastSeen(counts.size(), SIZE_MAX);
        for (const JudgedCase& it : cases_)
            for (EventIndex event = index_.log.eventsOf(it.trace).begin;
                 event < index_.log.eventsOf(it.trace).end; ++event)
                if (std::exchange(lastSeen[column.codes[event]], it.trace) != it.trace)
                    counts[column.codes[event]].add(it.hasFailed);
        for (const std::uint32_t code : mostTelling(counts, mostValues))
            if (const Value name = column.values[code];
                name.is(Value::Kind::Str) && !terms_.atoms.contains(std::string(name.text())))
                traits.push_back(
                    {.kind = counts[code].share() > all_.share() ? Kind::Has : Kind::Lacks,
                     .atom = {&column, code}});
    }

    void addAttribute(const MinedAttribute& attribute) {
        constexpr std::size_t mostActivities = 12;
        if (attribute.isConstantInCases && std::ranges::count(*attribute.owners, false) == 0)
            return addValues(attribute, std::nullopt);
        std::vector<std::uint32_t> owners(having_.size());
        std::iota(owners.begin(), owners.end(), 0);
        // A value at an activity that the rule asks for would stand in for that activity.
        std::erase_if(owners, [&](std::uint32_t it) {
            return !attribute.belongsTo(it) || having_[it].whole < fewestInGroup ||
                   (!isEverywhere(it) && (terms_.activities[it] || standsForNamed(it)));
        });
        // Who did the trigger may be a cause; with who did its partner, it is the rule again.
        if (terms_.compared.contains(attribute.column))
            std::erase_if(owners, [&](std::uint32_t it) {
                return !terms_.triggers.contains(std::string(index_.activities.values[it].text()));
            });
        if (attribute.isConstantInCases && !owners.empty())
            return addValues(attribute, std::nullopt);
        std::ranges::stable_sort(owners, std::greater(), [&](std::uint32_t it) {
            return std::pair(terms_.activities[it], having_[it].part);
        });
        for (const std::uint32_t activity :
             std::span(owners).first(std::min(owners.size(), mostActivities)))
            addValues(attribute, activity);
    }

    /// The first of each month, quarter or year, or else Mondays.
    void addStarts() {
        constexpr int mostDates = 30;
        std::vector<double> dates;
        for (const JudgedCase& it : cases_)
            if (const double date = startDateOf(it.trace, index_); !std::isnan(date))
                dates.push_back(date / secondsPerDay);
        if (dates.empty())
            return;
        std::ranges::sort(dates);
        const QDate epoch(1970, 1, 1);
        const QDate first = epoch.addDays(static_cast<qint64>(dates[dates.size() / 100]));
        const QDate last =
            epoch.addDays(static_cast<qint64>(dates[dates.size() - 1 - dates.size() / 100]));
        const qint64 days = first.daysTo(last);
        const int months = days <= 120              ? 0
                           : days <= 31 * mostDates ? 1
                           : days <= 92 * mostDates ? 3
                                                    : 12;
        const std::size_t before = traits.size();
        for (QDate date = months == 0 ? first.addDays(8 - first.dayOfWeek())
                                      : QDate(first.year(), 1, 1);
             date.isValid() && date <= last && traits.size() - before < 4 * std::size_t{mostDates};
             date = months == 0 ? date.addDays(7) : date.addMonths(months))
            for (const Kind kind : {Kind::StartsFrom, Kind::StartsBefore})
                if (date > first)
                    traits.push_back(
                        {.kind = kind,
                         .threshold = {static_cast<double>(epoch.daysTo(date) * secondsPerDay)}});
    }

    std::vector<Trait> traits;

private:
    static constexpr std::size_t fewestInGroup = 3;
    static constexpr std::size_t mostValues = 12;

    /// The places of those whose failure rate differs most surely from the rest's.
    std::vector<std::uint32_t> mostTelling(const std::vector<Proportion>& counts,
                                           std::size_t most) const {
        std::vector<std::pair<double, std::uint32_t>> rated;
        for (std::uint32_t i = 0; i < counts.size(); ++i)
            if (const Proportion rest = all_ - counts[i];
                std::min(counts[i].whole, rest.whole) >= fewestInGroup)
                rated.emplace_back(
                    -std::max(surpriseOf(counts[i], rest), surpriseOf(rest, counts[i])), i);
        std::ranges::sort(rated);
        std::vector<std::uint32_t> places;
        for (std::size_t i = 0; i < std::min(rated.size(), most); ++i)
            places.push_back(rated[i].second);
        return places;
    }

    bool isEverywhere(std::uint32_t activity) const {
        return 20 * having_[activity].part >= 19 * all_.part &&
               20 * having_[activity].rest() >= 19 * all_.rest();
    }

    /// Whether the same cases have it as have some activity of the rule.
    bool standsForNamed(std::uint32_t activity) const {
        bool stands = false;
        terms_.activities.forEachSet(0, terms_.activities.size(), [&](std::size_t code) {
            const auto named = static_cast<std::uint32_t>(code);
            const std::size_t rarer =
                std::min(having_[named].whole, all_.whole - having_[named].whole);
            const std::size_t gap = std::max(having_[named].whole, having_[activity].whole) -
                                    std::min(having_[named].whole, having_[activity].whole);
            if (stands || rarer == 0 || 20 * gap > rarer)
                return;
            const auto differing =
                static_cast<std::size_t>(std::ranges::count_if(cases_, [&](const JudgedCase& it) {
                    return (index_.find(it.trace, named) == nullptr) !=
                           (index_.find(it.trace, activity) == nullptr);
                }));
            stands = 20 * differing <= rarer;
        });
        return stands;
    }

    void addValues(const MinedAttribute& attribute, std::optional<std::uint32_t> activity) {
        constexpr std::size_t mostThresholds = 60;
        std::vector<double> numbers;
        std::map<std::uint64_t, std::uint32_t> places;
        std::vector<Proportion> counts;
        std::vector<EventIndex> examples;
        for (const JudgedCase& it : cases_) {
            const Presence* presence = activity ? index_.find(it.trace, *activity) : nullptr;
            if (activity && presence == nullptr)
                continue;
            const EventIndex event =
                activity ? presence->first : firstWithValue(attribute, it.trace, index_.log);
            if (attribute.kind == MinedAttribute::Kind::Quantity) {
                numbers.push_back(attribute.numberAt(event));
            } else if (const std::uint64_t key = attribute.keyAt(event); key != noCell) {
                const auto [known, isNew] = places.emplace(key, counts.size());
                counts.resize(places.size());
                examples.resize(places.size(), event);
                counts[known->second].add(it.hasFailed);
            }
        }
        const std::vector<Threshold> thresholds = roundThresholds(std::move(numbers));
        for (const Threshold& threshold :
             std::span(thresholds).last(std::min(thresholds.size(), mostThresholds)))
            for (const Kind kind : {Kind::Above, Kind::Below})
                traits.push_back({kind, activity, &attribute, 0, threshold});
        const std::vector<std::uint32_t> telling = mostTelling(counts, mostValues);
        for (const std::uint32_t place : telling)
            if (!activity ||
                counts[place].whole < having_[*activity].whole) // Or it is just the activity.
                traits.push_back({Kind::Equals, activity, &attribute, examples[place]});
        for (const std::uint32_t place : telling)
            if (!activity && counts.size() > 2 && counts[place].share() < all_.share() &&
                10 * counts[place].whole >= all_.whole)
                traits.push_back({Kind::Differs, activity, &attribute, examples[place]});
    }

    std::span<const JudgedCase> cases_;
    const RuleTerms& terms_;
    const CaseIndex& index_;
    // In each, the part is the cases that failed.
    Proportion all_;
    std::vector<Proportion> having_; ///< By activity.
    std::vector<Proportion> repeating_;
};

} // namespace

RuleTerms::RuleTerms(const Result& result) {
    static const QRegularExpression date(R"(\d{4}-\d\d-\d\d)");
    const EventLog& log = *result.analysis->log;
    forEachSubformula(*result.formula(), [&](const Formula& part) {
        if (part.op == Op::Atom)
            for (const AtomId atom : log.atomsFitting(part.text))
                atoms.insert(log.atoms()[atom]);
    });
    const std::vector<Value>& names = activityColumn(log)->values;
    activities = BitVector(names.size());
    for (std::size_t code = 0; code < names.size(); ++code) // A data expression may name one too.
        if (names[code].is(Value::Kind::Str) &&
            (atoms.contains(std::string(names[code].text())) ||
             result.text.find(literalOf(names[code])) != std::string::npos))
            activities.set(code);
    hasDates = qt(result.text).contains(date);
    if (!result.parts) {
        attributes = result.attributesRead;
        return;
    }
    const std::vector<std::string> accepted = result.analysis->activities.acceptedIn(log);
    LogNames logNames({}, log, accepted);
    for (const Claim& claim : result.parts->sentence.claims) {
        if (claim.trigger)
            std::ranges::copy(logNames.activitiesOf(*claim.trigger).names,
                              std::inserter(triggers, triggers.end()));
        addJudged(claim.condition, logNames, *this);
        if (claim.other && !claim.other->condition.empty())
            addJudged(claim.other->condition[0], logNames, *this);
    }
}

std::vector<Trait> traitsToTry(std::span<const JudgedCase> cases, const RuleTerms& terms,
                               const CaseIndex& index, const ColumnFilter& filter) {
    TraitChooser chooser(cases, terms, index);
    for (const MinedAttribute& it : index.attributes)
        if (it.kind != MinedAttribute::Kind::DueDate && !terms.attributes.contains(it.column) &&
            (!filter || filter(*it.column)))
            chooser.addAttribute(it);
    chooser.addActivities(); // Of two traits that pick the same cases, the earlier is named.
    for (const Column& column : index.log.columns())
        if (column.type == ColumnType::Atom && &column != &index.activities &&
            !repeatsAnAttribute(column, index.log) && (!filter || filter(column)))
            chooser.addAtoms(column);
    if (const Column* time = index.log.column(Role::Time);
        time != nullptr && time->holdsDates() && !time->hasMissing() && !terms.hasDates)
        chooser.addStarts();
    return std::move(chooser.traits);
}

} // namespace dltl::core

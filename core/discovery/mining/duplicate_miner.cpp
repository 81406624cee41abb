// Values that should not come again in another case. Chance seldom repeats a value either, so here
// the evidence lies in the exceptions: they are too many for coincidences.
#include "base/number_text.h"
#include "base/text.h"
#include "discovery/mining/miners.h"

#include <unordered_map>

namespace dltl::core {
namespace {

/// The first trigger of a case.
struct Entry {
    std::uint64_t key = 0;
    double day = 0;
    EventIndex event = 0;

    auto operator<=>(const Entry&) const = default;
};

/// How many ids there could be, if they are a few prefixes with a number after them.
std::optional<double> rangeOfIds(const std::vector<Entry>& entries, const Column& column) {
    constexpr std::size_t mostPrefixes = 20;
    std::set<std::string> prefixes;
    double least = HUGE_VAL;
    double most = 0;
    for (const Entry& entry : entries) {
        const Value value = column.at(entry.event);
        double number = value.isNumber() ? value.real() : 0;
        if (value.is(Value::Kind::Str)) {
            const std::size_t digits = value.text().find_last_not_of("0123456789") + 1;
            prefixes.emplace(value.text().substr(0, digits));
            number = parseFloat(value.text().substr(digits)).value_or(NAN);
        }
        if (number != std::floor(number) || prefixes.size() > mostPrefixes)
            return std::nullopt;
        least = std::min(least, number);
        most = std::max(most, number);
    }
    return (most - least + 1) * static_cast<double>(std::max<std::size_t>(prefixes.size(), 1));
}

class DuplicateMiner {
public:
    DuplicateMiner(const CaseIndex& index, std::uint32_t trigger, Proposals& proposals)
        : index_(index), trigger_(trigger), proposals_(proposals),
          time_(index.log.column(Role::Time)) {
        constexpr std::size_t mostGroupings = 8;
        for (const MinedAttribute& it : index.attributes)
            if (it.belongsTo(trigger) && groupings_.size() < mostGroupings &&
                (it.kind == MinedAttribute::Kind::Category || it.kind == MinedAttribute::Kind::Id))
                addGrouping(it);
    }

    void proposeFor(const MinedAttribute& value) {
        std::vector<Entry> entries;
        for (const Presence* it : index_.presencesOf(trigger_)) {
            const std::optional<Moment> at =
                time_ != nullptr ? time_->momentAt(it->first) : std::nullopt;
            if (const std::uint64_t key = value.keyAt(it->first); key != noCell)
                entries.push_back({key, at ? at->date() / secondsPerDay : 0, it->first});
        }
        if (entries.size() < fewestForHabit)
            return;
        std::ranges::sort(entries);
        // One that stands on every row is judged where most cases show it.
        const bool isTypical = std::ranges::count(*value.owners, false) > 0 ||
                               10 * entries.size() > 9 * index_.caseCount;
        if (value.kind != MinedAttribute::Kind::Quantity && isTypical &&
            proposeUnique(value, entries))
            return;
        for (const Grouping& grouping : groupings_)
            if (grouping.attribute != &value)
                proposeWithin(grouping, value, entries);
    }

private:
    struct Grouping {
        const MinedAttribute* attribute = nullptr;
        std::unordered_map<std::uint64_t, double> shares;
    };

    void addGrouping(const MinedAttribute& attribute) {
        const std::vector<const Presence*>& all = index_.presencesOf(trigger_);
        Grouping grouping{&attribute};
        double largest = 0;
        for (const Presence* it : all)
            if (largest = std::max(largest, grouping.shares[attribute.keyAt(it->first)] +=
                                            1 / static_cast<double>(all.size()));
                2 * grouping.shares.size() > all.size())
                return;
        if (largest < 0.5)
            groupings_.push_back(std::move(grouping));
    }

    std::string sentenceOf(const MinedAttribute& group) const {
        return concat("for each ", group.name, ", no ", index_.nameOf(trigger_), " is preceded by ",
                      index_.nameOf(trigger_));
    }

    /// A number that is handed out once. Returns whether it is one.
    bool proposeUnique(const MinedAttribute& id, const std::vector<Entry>& entries) {
        RuleTrial trial;
        for (std::size_t i = 0; i < entries.size(); ++i)
            trial.add(index_.log.traceOf(entries[i].event),
                      i == 0 || entries[i].key != entries[i - 1].key);
        // With more repeats, it numbers those who may come again, such as patients.
        const std::optional<double> range =
            trial.isHabit() && trial.exceptions != 0 && trial.held.share() >= 0.95
                ? rangeOfIds(entries, *id.column)
                : std::nullopt;
        proposals_.noteTries(SuggestionKind::Duplicate, 1);
        if (!range)
            return false;
        // Drawn at random from that range, ids would repeat either far more often or hardly ever.
        const auto count = static_cast<double>(entries.size());
        const auto repeats = static_cast<double>(trial.held.rest());
        const double expected = std::max(count + *range * std::expm1(-count / *range), 1e-3);
        const double surprise = 3 * repeats < expected
                                    ? surpriseOf(trial.held, 1 - expected / count)
                                : repeats > 3 * expected ? surpriseOfCount(repeats, expected)
                                                         : 0;
        proposals_.add({SuggestionKind::Duplicate, sentenceOf(id), trial, {surprise, 0}});
        return surprise > 0;
    }

    /// Chance gives the events that share a value their groups at random.
    void proposeWithin(const Grouping& grouping, const MinedAttribute& value,
                       const std::vector<Entry>& entries) {
        std::optional<Proposal> best;
        for (const double days : {HUGE_VAL, 30.0, 7.0}) {
            if (std::isfinite(days) && (time_ == nullptr || !time_->holdsDates()))
                break;
            RuleTrial trial;
            double expected = 0;
            std::unordered_map<std::uint64_t, std::size_t>
                latest; // By group, its last entry so far.
            for (std::size_t i = 0, first = 0;
                 i < entries.size() && !trial.isHopeless(entries.size()); ++i) {
                const Entry& entry = entries[i];
                while (entries[first].key != entry.key || entry.day - entries[first].day > days)
                    ++first;
                const bool isAlone =
                    first == i && (i + 1 == entries.size() || entries[i + 1].key != entry.key);
                const std::uint64_t group =
                    isAlone ? noCell : grouping.attribute->keyAt(entry.event);
                const bool repeats = group != noCell && std::exchange(latest[group], i + 1) > first;
                trial.add(index_.log.traceOf(entry.event), !repeats);
                if (group != noCell)
                    expected += 1 - std::pow(1 - grouping.shares.at(group), i - first);
            }
            proposals_.noteTries(SuggestionKind::Duplicate, 1);
            const auto repeats = static_cast<double>(trial.held.rest());
            const double surprise =
                trial.isHabit() && repeats > 3 * expected ? surpriseOfCount(repeats, expected) : 0;
            if (surprise > (best ? 1.1 * best->evidence.surprise : 0))
                best = {SuggestionKind::Duplicate,
                        concat(sentenceOf(*grouping.attribute), " with the same ", value.name,
                               std::isfinite(days) ? " within " + spanText({days, TimeUnit::Days})
                                                   : ""),
                        trial,
                        {surprise, 0},
                        value.kind == MinedAttribute::Kind::Category ? 0.8 : 0.95};
        }
        if (best)
            proposals_.add(std::move(*best));
    }

    const CaseIndex& index_;
    std::uint32_t trigger_;
    Proposals& proposals_;
    const Column* time_;
    std::vector<Grouping> groupings_;
};

/// Whether most of a few of the trigger's cases differ in it.
bool isVaried(const MinedAttribute& attribute, const std::vector<const Presence*>& all) {
    constexpr std::size_t mostRead = 60;
    const std::size_t count = std::min(all.size(), mostRead);
    std::set<std::uint64_t> keys;
    for (std::size_t i = 0; i < count; ++i)
        keys.insert(attribute.keyAt(all[i * all.size() / count]->first));
    return 4 * keys.size() > 3 * count;
}

} // namespace

void mineDuplicates(const CaseIndex& index, std::uint32_t trigger, Proposals& proposals) {
    constexpr std::size_t mostValues = 6;
    std::optional<DuplicateMiner> miner;
    std::size_t tried = 0;
    for (const MinedAttribute& it : index.attributes) {
        if (it.kind == MinedAttribute::Kind::Person || it.kind == MinedAttribute::Kind::DueDate ||
            !it.belongsTo(trigger) || !isVaried(it, index.presencesOf(trigger)) ||
            ++tried > mostValues)
            continue;
        (miner ? *miner : miner.emplace(index, trigger, proposals)).proposeFor(it);
    }
}

} // namespace dltl::core

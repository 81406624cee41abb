// People and values that agree, differ or are bounded between two activities. Chance takes the
// earlier event from another case.
#include "base/text.h"
#include "discovery/mining/miners.h"

namespace dltl::core {
namespace {

class RelationMiner {
public:
    RelationMiner(const CaseIndex& index, const Link& link, Proposals& proposals)
        : index_(index), link_(link), proposals_(proposals) {
        const auto preceded = static_cast<std::size_t>(std::ranges::count_if(
            link.pairs, [](const auto& it) { return it.first->first < it.second->first; }));
        preceded_ = {preceded, index.presencesOf(link.later).size()};
    }

    void proposeFor(const MinedAttribute& it) {
        if (it.isConstantInCases || !it.belongsTo(link_.earlier) || !it.belongsTo(link_.later) ||
            it.kind == MinedAttribute::Kind::DueDate)
            return;
        const auto same = [&](EventIndex earlier, EventIndex later) -> std::optional<bool> {
            const std::uint64_t one = it.keyAt(earlier);
            const std::uint64_t other = it.keyAt(later);
            return one == noCell || other == noCell ? std::nullopt : std::optional(one == other);
        };
        const SuggestionKind kind = it.kind == MinedAttribute::Kind::Person ? SuggestionKind::People
                                                                            : SuggestionKind::Value;
        if (propose(kind, "the same " + it.name, "", same,
                    it.kind == MinedAttribute::Kind::Person ? 0.85 : 1))
            return;
        if (it.kind == MinedAttribute::Kind::Person)
            proposeFourEyes(it, same);
        else if (it.kind == MinedAttribute::Kind::Quantity)
            proposeBounds(it, it);
    }

    /// For two attributes, each of which belongs to just one of the activities.
    void proposeFor(const MinedAttribute& earlier, const MinedAttribute& later) {
        if (!propose(SuggestionKind::Value, comparison(earlier, "=", later),
                     comparison(earlier, "!=", later), comparing(earlier, std::equal_to(), later),
                     0.9))
            proposeBounds(earlier, later);
    }

    void proposeDueDate(const MinedAttribute& due) {
        const Column& time = *index_.log.column(Role::Time);
        const auto isInTime = [&](EventIndex earlier, EventIndex later) -> std::optional<bool> {
            const std::optional<Moment> limit = due.column->momentAt(earlier);
            const std::optional<Moment> done = time.momentAt(later);
            return limit && done ? std::optional(done->date() <= limit->date()) : std::nullopt;
        };
        propose(SuggestionKind::Deadline, due.name + " >= time of the trigger",
                due.name + " < time of the trigger", isInTime, 0.8);
    }

private:
    static std::string comparison(const MinedAttribute& earlier, std::string_view sign,
                                  const MinedAttribute& later) {
        return concat(earlier.name, ' ', sign, ' ', later.name, " of the trigger");
    }

    static std::function<std::optional<bool>(EventIndex, EventIndex)>
    comparing(const MinedAttribute& earlier, auto compare, const MinedAttribute& later) {
        return [&earlier, &later, compare](EventIndex one, EventIndex other) {
            const double a = earlier.numberAt(one);
            const double b = later.numberAt(other);
            return std::isnan(a) || std::isnan(b) ? std::nullopt : std::optional(compare(a, b));
        };
    }

    void proposeBounds(const MinedAttribute& earlier, const MinedAttribute& later) {
        const double appeal = &earlier == &later ? 0.95 : 0.8;
        if (!propose(SuggestionKind::Value, comparison(earlier, ">=", later),
                     comparison(earlier, "<", later),
                     comparing(earlier, std::greater_equal(), later), appeal))
            propose(SuggestionKind::Value, comparison(earlier, "<=", later),
                    comparison(earlier, ">", later), comparing(earlier, std::less_equal(), later),
                    appeal);
    }

    /// Whether each later event is so related to each earlier one, or else to some. With a `shift`,
    /// the earlier ones are those of the case so many places on.
    RuleTrial trialOf(const auto& test, bool needsAll, std::size_t shift = 0) const {
        constexpr std::size_t mostEvents = 8;
        const auto some = [&](const Presence* it) {
            return index_.eventsOf(*it).first(std::min<std::size_t>(it->count, mostEvents));
        };
        RuleTrial trial;
        const std::size_t count = link_.pairs.size();
        for (std::size_t i = 0; i < count && (shift > 0 || !trial.isHopeless(count)); ++i) {
            const auto [earlier, later] = link_.pairs[i];
            const std::span<const EventIndex> own = some(earlier);
            const std::span<const EventIndex> partners =
                some(link_.pairs[(i + shift) % count].first);
            bool isKnown = false;
            bool holds = true;
            for (const EventIndex trigger : some(later)) {
                Proportion related;
                for (std::size_t k = 0;
                     k < std::min(own.size(), partners.size()) && own[k] < trigger; ++k)
                    if (const std::optional<bool> found = test(partners[k], trigger))
                        related.add(*found);
                isKnown = isKnown || related.whole > 0;
                holds = holds &&
                        (related.whole == 0 || (needsAll ? related.rest() == 0 : related.part > 0));
            }
            if (isKnown)
                trial.add(later->trace, holds);
        }
        return trial;
    }

    Proportion byChance(const auto& test, bool needsAll) const {
        constexpr std::size_t enough = 20'000;
        Proportion held;
        for (std::size_t sevenths = 2; sevenths <= 5 && held.whole < enough; ++sevenths)
            held = held + trialOf(test, needsAll, link_.pairs.size() * sevenths / 7).held;
        return held;
    }

    std::string sentenceOf(std::string_view quantifier, const std::string& condition) const {
        return concat(quantifier, index_.nameOf(link_.later), " is preceded by ",
                      index_.nameOf(link_.earlier), " with ", condition);
    }

    /// Where some triggers lack the earlier event, a ban on the opposite keeps those out of the
    /// exceptions; `the same` needs no opposite for that. Returns whether it is a habit, whatever
    /// chance says.
    bool propose(SuggestionKind kind, const std::string& condition, const std::string& opposite,
                 const auto& test, double appeal) {
        proposals_.noteTries(kind, 1);
        const RuleTrial withSome = trialOf(test, false);
        if (!withSome.isHabit())
            return false;
        const RuleTrial withAll = preceded_.rest() > 0 ? trialOf(test, true) : RuleTrial();
        const bool isBan = withAll.isHabit();
        const RuleTrial& trial = isBan ? withAll : withSome;
        const Significance evidence(trial.held, byChance(test, isBan));
        const std::string sentence =
            !isBan             ? sentenceOf("every ", condition)
            : opposite.empty() ? concat("every ", index_.nameOf(link_.later), " has ", condition,
                                        " as each earlier ", index_.nameOf(link_.earlier))
                               : sentenceOf("no ", opposite);
        if ((isBan || preceded_.share() >= 1 - mostExceptions) && evidence.chance <= 0.8)
            proposals_.add(
                {kind, sentence, trial, evidence, appeal * appealOfDistance(link_.distance)});
        return true;
    }

    /// Of the activity's events, the share that its busiest person does.
    double busiestShare(const MinedAttribute& person, bool isLater) const {
        std::map<std::uint64_t, std::size_t> counts;
        std::size_t most = 0;
        for (const auto& [earlier, later] : link_.pairs)
            most = std::max(most, ++counts[person.keyAt((isLater ? later : earlier)->first)]);
        return Proportion{most, link_.pairs.size()}.share();
    }

    void proposeFourEyes(const MinedAttribute& person, const auto& same) {
        const auto differs = [&](EventIndex earlier, EventIndex later) {
            const std::optional<bool> found = same(earlier, later);
            return found ? std::optional(!*found) : found;
        };
        const RuleTrial trial = trialOf(differs, true);
        if (!trial.isHabit())
            return;
        Significance evidence(trial.held, byChance(differs, true));
        const auto differsFromAnyone = [&](EventIndex earlier, EventIndex later) {
            return differs(earlier, static_cast<EventIndex>(scrambled(earlier + later) %
                                                            index_.log.eventCount()));
        };
        // If two teams do the two activities, the people differ by chance too. It is then a rule
        // only if the exceptions are too many for coincidences, or fewer than among random pairs
        // of events.
        if (const double strays =
                std::max((1 - evidence.chance) * static_cast<double>(trial.held.whole), 0.5);
            static_cast<double>(trial.held.rest()) >= 3 * strays && trial.held.share() >= 0.95)
            evidence = {std::max(surpriseOfCount(static_cast<double>(trial.held.rest()), strays),
                                 surpriseOf(trial.held, byChance(differsFromAnyone, true))),
                        0};
        // Where one account does most of either activity, it is a system and no person.
        if (evidence.isMetBy(trial.held) &&
            std::max(busiestShare(person, false), busiestShare(person, true)) < 0.6)
            proposals_.add({SuggestionKind::People, sentenceOf("no ", "the same " + person.name),
                            trial, evidence, appealOfDistance(link_.distance)});
    }

    const CaseIndex& index_;
    const Link& link_;
    Proposals& proposals_;
    Proportion preceded_; ///< Of the later activity's cases.
};

} // namespace

void mineRelations(const CaseIndex& index, const Link& link, Proposals& proposals) {
    constexpr std::size_t mostCrossed = 6;
    RelationMiner miner(index, link, proposals);
    const Column* time = index.log.column(Role::Time);
    std::array<std::vector<const MinedAttribute*>, 2>
        quantities; // Of only the earlier, and the later.
    for (const MinedAttribute& it : index.attributes) {
        miner.proposeFor(it);
        const bool isOfLater = it.belongsTo(link.later);
        if (it.belongsTo(link.earlier) == isOfLater)
            continue;
        if (auto& side = quantities[isOfLater ? 1 : 0];
            it.kind == MinedAttribute::Kind::Quantity && side.size() < mostCrossed)
            side.push_back(&it);
        if (it.kind == MinedAttribute::Kind::DueDate && !isOfLater && time != nullptr &&
            time->holdsDates())
            miner.proposeDueDate(it);
    }
    for (const MinedAttribute* earlier : quantities[0])
        for (const MinedAttribute* later : quantities[1])
            miner.proposeFor(*earlier, *later);
}

} // namespace dltl::core

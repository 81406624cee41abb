// Partners that only some of a trigger's cases have: either its data decides that, or it has one of
// several. The trigger's other cases stand for chance.
#include "base/ranges.h"
#include "base/text.h"
#include "discovery/mining/miners.h"
#include "discovery/thresholds.h"

#include <numeric>

namespace dltl::core {
namespace {

using PartnerSet = std::uint64_t;

/// An activity on one side of the trigger.
struct Partner {
    std::uint32_t activity = 0;
    bool isLater = false;
    std::size_t count = 0;
    double distances = 0;
};

class ChoiceMiner {
public:
    ChoiceMiner(const CaseIndex& index, std::uint32_t trigger, Proposals& proposals)
        : index_(index), trigger_(trigger), proposals_(proposals), sample_(index.sampleOf(trigger)),
          partners_(2 * index.activityCount()) {
        forEachPartner(
            [&](std::size_t /*place*/, std::uint32_t activity, bool isLater, double distance) {
                Partner& it = partners_[2 * activity + (isLater ? 1 : 0)];
                it = {activity, isLater, it.count + 1, it.distances + distance};
            });
        std::erase_if(partners_, [&](const Partner& it) {
            return it.count < fewestForHabit || it.count + fewestForHabit / 2 > sample_.size();
        });
        std::ranges::stable_sort(partners_, std::greater(), &Partner::count);
        partners_.resize(
            std::min<std::size_t>(partners_.size(), std::numeric_limits<PartnerSet>::digits));

        std::vector<PartnerSet> bits(2 * index.activityCount());
        for (std::size_t i = 0; i < partners_.size(); ++i)
            bits[2 * partners_[i].activity + (partners_[i].isLater ? 1 : 0)] = PartnerSet{1} << i;
        sets_.resize(partners_.empty() ? 0 : sample_.size());
        if (!partners_.empty())
            forEachPartner(
                [&](std::size_t place, std::uint32_t activity, bool isLater, double /*distance*/) {
                    sets_[place] |= bits[2 * activity + (isLater ? 1 : 0)];
                });
    }

    /// Partners that rule one another out, and of which nearly every case has one.
    void proposeAlternatives(bool isLater) {
        constexpr std::size_t mostNamed = 3;
        constexpr std::size_t mostStarts = 6;
        const auto isSought = [&](const Partner& it) {
            return it.isLater == isLater && 20 * it.count >= sample_.size() &&
                   10 * it.count < 9 * sample_.size();
        };
        for (std::size_t first = 0, starts = 0; first < partners_.size() && starts < mostStarts;
             ++first) {
            if (!isSought(partners_[first]))
                continue;
            ++starts;
            std::vector<std::size_t> named = {first};
            PartnerSet set = PartnerSet{1} << first;
            for (std::size_t next = first + 1; next < partners_.size() && named.size() < mostNamed;
                 ++next) {
                if (isSought(partners_[next]) &&
                    50 * countWithBoth(set, PartnerSet{1} << next) <= partners_[next].count) {
                    named.push_back(next);
                    set |= PartnerSet{1} << next;
                }
            }
            proposals_.noteTries(SuggestionKind::Order, partners_.size());
            double lacking = 1;
            double distance = 0;
            for (const std::size_t each : named) {
                lacking *= 1 - Proportion{partners_[each].count, sample_.size()}.share();
                distance = std::max(distance, distanceOf(partners_[each]));
            }
            const RuleTrial trial =
                trialOf(set, isLater, [](std::size_t /*place*/) { return true; });
            proposals_.add({SuggestionKind::Order,
                            sentenceOf("", named),
                            trial,
                            {trial.held, 1 - lacking},
                            0.8 * appealOfDistance(distance)});
        }
    }

    void proposeConditions(const MinedAttribute& attribute) {
        if (partners_.empty() || !attribute.belongsTo(trigger_))
            return;
        if (attribute.kind == MinedAttribute::Kind::Quantity)
            proposeThresholds(attribute);
        else if (attribute.kind == MinedAttribute::Kind::Category)
            proposeCategories(attribute);
    }

private:
    static constexpr std::size_t noBand = SIZE_MAX;

    /// A stretch of bands, as a condition.
    struct Split {
        std::size_t first = 0;
        std::size_t end = 0;
        std::string condition;
    };

    static double distanceOf(const Partner& partner) {
        return partner.distances / static_cast<double>(partner.count);
    }

    void forEachPartner(const auto& visit) const {
        for (std::size_t place = 0; place < sample_.size(); ++place) {
            const Presence& own = *sample_[place];
            for (const Presence& other : index_.presencesIn(own.trace)) {
                if (other.first < own.first)
                    visit(place, other.activity, false, own.first - other.first);
                if (other.last > own.last)
                    visit(place, other.activity, true, other.last - own.last);
            }
        }
    }

    std::size_t countWithBoth(PartnerSet some, PartnerSet others) const {
        return std::ranges::count_if(
            sets_, [=](PartnerSet it) { return (it & some) != 0 && (it & others) != 0; });
    }

    RuleTrial trialOf(PartnerSet wanted, bool isLater, const auto& applies) const {
        RuleTrial trial;
        for (std::size_t place = 0; place < sample_.size(); ++place)
            if (applies(place) && (!isLater || index_.isClosed(sample_[place]->trace)))
                trial.add(sample_[place]->trace, (sets_[place] & wanted) != 0);
        return trial;
    }

    std::string sentenceOf(const std::string& condition,
                           const std::vector<std::size_t>& named) const {
        return concat(
            "every ", index_.nameOf(trigger_), condition.empty() ? "" : " with " + condition,
            partners_[named[0]].isLater ? " is followed by " : " is preceded by ",
            join(transformed(named,
                             [&](std::size_t it) { return index_.nameOf(partners_[it].activity); }),
                 " or "));
    }

    void proposeThresholds(const MinedAttribute& attribute) {
        constexpr std::size_t mostSorted = 4'000;
        const std::vector<double> values =
            transformed(sample_, [&](const Presence* it) { return attribute.numberAt(it->first); });
        std::vector<double> some;
        for (std::size_t i = 0; i < values.size(); i += 1 + values.size() / mostSorted)
            some.push_back(values[i]);
        const std::vector<Threshold> thresholds = roundThresholds(std::move(some));
        std::vector<Split> splits;
        for (std::size_t i = 0; i < thresholds.size(); ++i) {
            splits.push_back({i + 1, thresholds.size() + 1,
                              concat(attribute.name, ' ', thresholds[i].text(true))});
            splits.push_back({0, i + 1, concat(attribute.name, ' ', thresholds[i].text(false))});
        }
        proposeBest(transformed(values,
                                [&](double it) {
                                    return std::isnan(it) ? noBand
                                                          : thresholdsPassed(thresholds, it);
                                }),
                    thresholds.size() + 1, splits, false);
    }

    void proposeCategories(const MinedAttribute& attribute) {
        constexpr std::size_t mostValues = 40;
        std::map<std::uint64_t, std::size_t> known;
        std::vector<Split> splits;
        std::vector<std::size_t> bands;
        for (const Presence* own : sample_) {
            const std::uint64_t key = attribute.keyAt(own->first);
            if (key != noCell && known.emplace(key, splits.size()).second)
                splits.push_back({splits.size(), splits.size() + 1,
                                  concat(attribute.name, " = ", attribute.literalAt(own->first))});
            if (splits.size() > mostValues)
                return;
            bands.push_back(key == noCell ? noBand : known[key]);
        }
        proposeBest(bands, splits.size(), splits, true);
    }

    /// For each partner, the split that best tells the cases with it from those without.
    void proposeBest(const std::vector<std::size_t>& bands, std::size_t bandCount,
                     const std::vector<Split>& splits, bool isCategory) {
        // By band, and then summed: the cases with each partner, and in the last two places all
        // cases and the closed ones.
        const std::size_t width = partners_.size() + 2;
        PartnerSet later = 0;
        for (std::size_t i = 0; i < partners_.size(); ++i)
            later |= PartnerSet{partners_[i].isLater} << i;
        std::vector<std::size_t> counts((bandCount + 1) * width);
        for (std::size_t place = 0; place < bands.size(); ++place) {
            if (bands[place] == noBand)
                continue;
            std::size_t* row = &counts[(bands[place] + 1) * width];
            const bool isClosed = index_.isClosed(sample_[place]->trace);
            for (PartnerSet rest = isClosed ? sets_[place] : sets_[place] & ~later; rest != 0;
                 rest &= rest - 1)
                ++row[std::countr_zero(rest)];
            ++row[width - 2];
            row[width - 1] += isClosed ? 1 : 0;
        }
        for (std::size_t i = width; i < counts.size(); ++i)
            counts[i] += counts[i - width];

        proposals_.noteTries(SuggestionKind::Condition, splits.size() * partners_.size());
        for (std::size_t i = 0; i < partners_.size(); ++i) {
            const auto upTo = [&](std::size_t band) {
                return Proportion{counts[band * width + i],
                                  counts[band * width + width - (partners_[i].isLater ? 1 : 2)]};
            };
            const Split* best = nullptr;
            Significance strongest(0, 0);
            for (const Split& split : splits) {
                const Proportion inside = upTo(split.end) - upTo(split.first);
                if (const Significance found(inside, upTo(bandCount) - inside);
                    found.surprise > strongest.surprise)
                    std::tie(best, strongest) = std::pair(&split, found);
            }
            // A partner that most other triggers have too is no matter of this condition. Nor is a
            // value that nearly all have.
            if (best == nullptr || strongest.chance > 0.6 ||
                (isCategory &&
                 10 * (upTo(best->end) - upTo(best->first)).whole > 9 * upTo(bandCount).whole) ||
                !strongest.isMetBy(upTo(best->end) - upTo(best->first)))
                continue;
            const RuleTrial trial =
                trialOf(PartnerSet{1} << i, partners_[i].isLater, [&](std::size_t place) {
                    return bands[place] >= best->first && bands[place] < best->end;
                });
            // Where many activities carry the value, the trigger is the one that most such cases
            // have.
            const double covered =
                Proportion{trial.held.part, index_.presencesOf(partners_[i].activity).size()}
                    .share();
            proposals_.add({SuggestionKind::Condition, sentenceOf(best->condition, {i}), trial,
                            strongest,
                            (isCategory ? 0.9 : 1) * (1 - strongest.chance / 3) *
                                (0.7 + 0.3 * covered) * (partners_[i].isLater ? 0.97 : 1) *
                                appealOfDistance(distanceOf(partners_[i]))});
        }
    }

    const CaseIndex& index_;
    std::uint32_t trigger_;
    Proposals& proposals_;
    std::vector<const Presence*> sample_;
    std::vector<Partner> partners_; ///< The commonest first.
    std::vector<PartnerSet> sets_;  ///< Those that each case of the sample has.
};

} // namespace

void mineChoices(const CaseIndex& index, std::uint32_t trigger, Proposals& proposals) {
    ChoiceMiner miner(index, trigger, proposals);
    miner.proposeAlternatives(false);
    miner.proposeAlternatives(true);
    for (const MinedAttribute& attribute : index.attributes)
        miner.proposeConditions(attribute);
}

} // namespace dltl::core

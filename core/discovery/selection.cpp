#include "discovery/selection.h"

#include "discovery/redundancy.h"
#include "rules/sentence/printer.h"
#include "rules/sentence/translation.h"

namespace dltl::core {
namespace {

struct Contender : RatedSuggestion {
    explicit Contender(RatedSuggestion rated)
        : RatedSuggestion(std::move(rated)), failed(exceptions.count()),
          activities(activitiesNamedIn(tree())), attributes(attributesNamedIn(tree().claims[0])) {}

    const Sentence& tree() const { return result->parts->sentence; }
    const Claim& claim() const { return tree().claims[0]; }
    bool isOnSequence() const { return kind <= SuggestionKind::StartOrEnd; }
    bool sharesActivityWith(const Contender& that) const {
        return std::ranges::find_first_of(activities, that.activities) != activities.end();
    }

    std::size_t failed;
    std::set<std::string> activities;
    std::set<std::string> attributes;
};

/// Whether its exceptions are those of a better rule, or a part of them that tells nothing more.
bool repeatsExceptions(const Contender& it, const Contender& kept) {
    const std::size_t common = (it.exceptions & kept.exceptions).count();
    const std::size_t either = it.failed + kept.failed - common;
    const bool isAkin = it.kind == kept.kind || (it.isOnSequence() && kept.isOnSequence());
    return common > 0 && (10 * common >= (isAkin ? 7 : 9) * either ||
                          (isAkin && 5 * common >= 4 * it.failed && it.sharesActivityWith(kept) &&
                           (!it.isOnSequence() || it.kind == kept.kind)));
}

std::size_t countOf(const std::vector<Contender>& kept, const auto& isSuch) {
    return static_cast<std::size_t>(std::ranges::count_if(kept, isSuch));
}

/// Whether it names an activity that none of those rules does.
bool namesMoreThan(const Contender& it, const std::vector<Contender>& kept, const auto& isSuch) {
    return std::ranges::any_of(it.activities, [&](const std::string& name) {
        return std::ranges::none_of(kept, [&](const Contender& other) {
            return isSuch(other) && other.activities.contains(name);
        });
    });
}

/// A log obeys dozens of rules of these sorts, and its owner wants to see only a few.
bool isOneTooMany(const Contender& it, const std::vector<Contender>& kept) {
    const Claim::Demand demand = it.claim().demand;
    const auto isOfKind = [&](const Contender& other) { return other.kind == it.kind; };
    const auto asksTheSame = [&](const Contender& other) {
        return other.claim().demand == demand && other.claim().forbids == it.claim().forbids;
    };
    const bool isSymmetric = it.kind == SuggestionKind::Order &&
                             (demand == Claim::Demand::AccompaniedBy || it.claim().forbids);
    if (isSymmetric && countOf(kept, [&](const Contender& other) {
                           return isOfKind(other) && asksTheSame(other) &&
                                  it.sharesActivityWith(other);
                       }) > 0)
        return true;
    const auto asksForTheSame = [&](const Contender& other) {
        return isOfKind(other) && other.attributes == it.attributes &&
               printEvents(*other.claim().other) == printEvents(*it.claim().other);
    };
    if ((it.kind == SuggestionKind::Condition ||
         (it.kind == SuggestionKind::Order && it.claim().other->activities.size() > 1)) &&
        countOf(kept, asksForTheSame) > 0)
        return true;
    const auto hasTheSameLimit = [&](const Contender& other) {
        return isOfKind(other) && other.attributes == it.attributes &&
               (!it.attributes.empty() ||
                (other.claim().timing.most == it.claim().timing.most && asksForTheSame(other)));
    };
    if (it.kind == SuggestionKind::Deadline && countOf(kept, hasTheSameLimit) > 0)
        return true;
    if (it.failed == 0) { // It finds nothing today, so it must at least speak of something new.
        const std::size_t most = it.kind == SuggestionKind::Order ? 5 : 2;
        const auto readsTheSame = [&](const Contender& other) {
            return isOfKind(other) &&
                   (it.kind == SuggestionKind::WorkingTime ||
                    (it.kind == SuggestionKind::Deadline && it.sharesActivityWith(other)) ||
                    (!it.attributes.empty() && other.attributes == it.attributes));
        };
        return countOf(kept,
                       [&](const Contender& other) {
                           return other.failed == 0 && isOfKind(other);
                       }) >= most ||
               countOf(kept, readsTheSame) > 0 ||
               (!it.activities.empty() && !namesMoreThan(it, kept, isOfKind));
    }
    const auto isLoose = [&](const Contender& other) {
        return other.exceptionShare > 0.05 && other.isOnSequence() == it.isOnSequence();
    };
    if (isLoose(it) && countOf(kept, isLoose) >= (it.isOnSequence() ? 1 : 3) &&
        !namesMoreThan(it, kept, [](const Contender&) { return true; }))
        return true;
    return it.kind == SuggestionKind::WorkingTime && countOf(kept, asksTheSame) >= 2;
}

/// A start, an end or a value that a case keeps is one rule, in place of many on pairs of
/// activities. But a pair that has all the exceptions of such a value says more.
void dropPairsOfWholes(std::vector<Contender>& all) {
    std::vector<Contender> wholes;
    std::ranges::copy_if(all, std::back_inserter(wholes), [](const Contender& it) {
        return it.kind == SuggestionKind::StartOrEnd ||
               (!it.claim().trigger && !it.attributes.empty());
    });
    for (const Contender& whole : wholes) {
        const auto isPair = [&](const Contender& it) {
            return it.claim().trigger &&
                   (whole.attributes.empty()
                        ? overlapInMeaning(it.tree(), whole.tree())
                        : it.kind == whole.kind && it.attributes == whole.attributes);
        };
        const bool hasOneCulprit =
            !whole.attributes.empty() &&
            countOf(all, [&](const Contender& it) {
                return isPair(it) && whole.failed > 0 &&
                       10 * (it.exceptions & whole.exceptions).count() >= 9 * whole.failed;
            }) > 0;
        std::erase_if(all, [&](const Contender& it) {
            return hasOneCulprit ? it.result == whole.result : isPair(it);
        });
    }
}

/// Where a step is missing, each rare activity that needs it has some of the exceptions of the
/// common one.
void dropFragments(std::vector<Contender>& kept) {
    const std::vector<Contender> all = kept;
    std::erase_if(kept, [&](const Contender& it) {
        return it.kind == SuggestionKind::Order && it.failed > 0 &&
               countOf(all, [&](const Contender& whole) {
                   return whole.claim().other &&
                          printEvents(*whole.claim().other) == printEvents(*it.claim().other) &&
                          whole.claim().demand == it.claim().demand && whole.attributes.empty() &&
                          whole.failed > it.failed &&
                          whole.result->tally().decided() > it.result->tally().decided() &&
                          5 * (it.exceptions & whole.exceptions).count() >= 4 * it.failed;
               }) > 0;
    });
}

/// Several faults together break a broader rule too. The narrower ones say what went wrong.
void dropUnions(std::vector<Contender>& kept) {
    for (std::size_t i = kept.size(); i-- > 0;) {
        const Contender& it = kept[i];
        BitVector explained(it.exceptions.size());
        for (const Contender& other : kept)
            if (other.failed < it.failed &&
                5 * (other.exceptions & it.exceptions).count() >= 4 * other.failed)
                explained |= other.exceptions;
        if (it.failed > 0 && 10 * (explained & it.exceptions).count() >= 9 * it.failed)
            kept.erase(kept.begin() + static_cast<std::ptrdiff_t>(i));
    }
}

/// Each pick lowers the merit of the others of its kind, and of those on its activities.
std::vector<Suggestion> inVariedOrder(std::vector<Contender> rest, std::size_t most) {
    std::vector<Suggestion> listed;
    while (!rest.empty() && listed.size() < most) {
        const auto best = std::ranges::max_element(
            rest, {}, [](const Contender& it) { return std::pair(it.failed > 0, it.merit); });
        Contender picked = std::move(*best);
        rest.erase(best);
        for (Contender& it : rest)
            it.merit *=
                (it.kind == picked.kind ? 0.85 : 1) * (it.sharesActivityWith(picked) ? 0.96 : 1);
        listed.push_back(std::move(picked));
    }
    return listed;
}

} // namespace

std::vector<Suggestion> selectSuggestions(std::vector<RatedSuggestion> rated, std::size_t most) {
    std::vector<Contender> all(std::make_move_iterator(rated.begin()),
                               std::make_move_iterator(rated.end()));
    std::ranges::stable_sort(all, std::greater(), [](const Contender& it) {
        return std::pair(it.failed > 0, it.merit);
    });
    dropPairsOfWholes(all);
    std::vector<Contender> kept;
    for (Contender& it : all) {
        const auto isRepeatedBy = [&](const Contender& other) {
            return overlapInMeaning(it.tree(), other.tree()) || repeatsExceptions(it, other);
        };
        if (std::ranges::none_of(kept, isRepeatedBy) && !isOneTooMany(it, kept))
            kept.push_back(std::move(it));
    }
    dropFragments(kept);
    dropUnions(kept);
    return inVariedOrder(std::move(kept), most);
}

} // namespace dltl::core

#include "views/finding_rows.h"

#include "base/ranges.h"
#include "base/text.h"
#include "report/trace_rows.h"

#include <numeric>
#include <unordered_set>

namespace dltl::core {
namespace {

/// A bit for each view that has it.
unsigned viewsOf(const Finding& finding, const Register& all) {
    const auto bit = [](auto view) { return 1U << static_cast<unsigned>(view); };
    if (!finding.isException())
        return bit(FindingView::All) | bit(FindingView::Pending);
    return bit(FindingView::All) | bit(statusOf(finding, all)) |
           (isListedAsNew(finding, all) ? bit(FindingView::New) : 0) | bit(viewOf(finding.outcome));
}

bool isAskedFor(const RuleFindings& rule, const FindingQuery& query) {
    return query.rule.empty() ||
           (rule.rule.id == query.rule &&
            rule.result->index == query.expansion.value_or(rule.result->index));
}

static_assert(static_cast<int>(FindingView::Resolved) == static_cast<int>(ReviewStatus::Resolved));

std::vector<std::uint32_t> ranksIn(const std::vector<std::uint32_t>& order) {
    std::vector<std::uint32_t> ranks(order.size());
    for (std::uint32_t rank = 0; rank < order.size(); ++rank)
        ranks[order[rank]] = rank;
    return ranks;
}

std::vector<std::uint32_t> ranksOfTexts(const std::vector<std::string>& texts) {
    std::vector<std::uint32_t> order(texts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](std::uint32_t a, std::uint32_t b) {
        return sortsNaturallyBefore(texts[a], texts[b]);
    });
    return ranksIn(order);
}

/// NaN stands for no value, which comes last either way.
std::function<double(FindingRef, const Finding&)>
sortKeyFor(FindingOrder order, const Register& all,
           const std::vector<std::uint32_t>& ranksOfCases) {
    constexpr double none = std::numeric_limits<double>::quiet_NaN();
    const Column* people = all.log().column(Role::Resource);
    if (order == FindingOrder::Case)
        return [&](FindingRef, const Finding& it) {
            return ranksOfCases[all.log().traceOf(it.event)];
        };
    if (order == FindingOrder::Rule)
        return [ranks = ranksOfTexts(transformed(all.rules(), &RuleFindings::title))](
                   FindingRef place, const Finding&) { return ranks[place.rule]; };
    if (order == FindingOrder::Kind)
        return [](FindingRef, const Finding& it) { return static_cast<double>(it.kind); };
    if (order == FindingOrder::Status)
        return
            [&](FindingRef, const Finding& it) { return static_cast<double>(statusOf(it, all)); };
    if (order == FindingOrder::Time)
        return [&](FindingRef, const Finding& it) {
            return all.timeOf(it.event).value_or(Moment{none}).instant;
        };
    if (order == FindingOrder::Amount && all.amounts().column() != nullptr)
        return [&](FindingRef, const Finding& it) { return all.amounts().of(it).value_or(none); };
    if (order == FindingOrder::Resource && people != nullptr)
        return [people, ranks = ranksOfTexts(transformed(people->values, [](Value it) {
                            return textOf(it);
                        }))](FindingRef, const Finding& it) {
            return !it.hasEvent || people->keyAt(it.event) == noCell ? none
                   : people->isCoded() ? ranks[people->codes[it.event]]
                                       : people->numbers[it.event];
        };
    return [](FindingRef, const Finding& it) { return static_cast<double>(it.outcome); };
}

/// The rows of a group keep their order.
void gatherGroups(FindingRows& listed, const Register& all) {
    const Attribution attribution(*listed.group, all.log());
    std::vector<EventIndex> sources;
    for (const FindingRef row : listed.rows)
        ++listed.groupSizes[listed.group->keyAt(
            sources.emplace_back(attribution.sourceOf(row.in(all).event, row.in(all).hasEvent)))];
    std::vector<std::pair<std::size_t, std::uint64_t>> groups;
    for (const auto& [key, size] : listed.groupSizes)
        groups.emplace_back(size, key);
    std::ranges::sort(groups, std::greater());
    std::unordered_map<std::uint64_t, std::size_t> next;
    for (std::size_t start = 0; const auto& [size, key] : groups)
        next[key] = std::exchange(start, start + size);

    const std::vector<FindingRef> rows = listed.rows;
    listed.groupSources.resize(rows.size());
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const std::size_t place = next[listed.group->keyAt(sources[i])]++;
        listed.rows[place] = rows[i];
        listed.groupSources[place] = sources[i];
    }
}

} // namespace

FindingRows selectFindings(const Register& all, const LogProfile& profile,
                           const FindingQuery& query, const Job& job) {
    struct Keyed {
        double key;
        std::uint64_t tie; ///< The case, and then the order of the register.
        FindingRef place;
    };

    const EventLog& log = all.log();
    const BitVector matching = searchTraces(log, query.search, job);
    const std::vector<std::uint32_t> ranksOfCases = ranksIn(profile.naturalOrder);
    const auto keyAt = sortKeyFor(query.order, all, ranksOfCases);
    FindingRows listed;
    std::vector<Keyed> keyed;
    for (std::uint32_t rule = 0; rule < all.rules().size(); ++rule) {
        job.throwIfCancelled();
        if (!isAskedFor(all.rules()[rule], query))
            continue;
        for (FindingRef place{rule, 0}; place.index < all.rules()[rule].findings.size();
             ++place.index) {
            const Finding& finding = place.in(all);
            const std::size_t trace = log.traceOf(finding.event);
            if (!matching[trace] || (query.pick && !query.pick->has(finding)))
                continue;
            const unsigned views = viewsOf(finding, all);
            for (std::size_t view = 0; view < listed.counts.size(); ++view)
                listed.counts[view] += views >> view & 1;
            if ((views >> static_cast<unsigned>(query.view) & 1) == 0)
                continue;
            const double key = keyAt(place, finding);
            keyed.push_back({std::isnan(key)      ? HUGE_VAL
                             : query.isDescending ? -key
                                                  : key,
                             std::uint64_t{ranksOfCases[trace]} << 32 | keyed.size(), place});
        }
    }
    std::ranges::sort(keyed, [](const Keyed& a, const Keyed& b) {
        return a.key != b.key ? a.key < b.key : a.tie < b.tie;
    });
    listed.rows = transformed(keyed, &Keyed::place);
    if ((listed.group = query.groupBy.empty() ? nullptr : log.attributeNamed(query.groupBy)) !=
        nullptr)
        gatherGroups(listed, all);
    return listed;
}

FindingList listOf(const FindingRows& listed, const FindingQuery& query, const Register& all) {
    if (query.view == FindingView::All && query.rule.empty() && !query.pick && query.search.empty())
        return {all};
    std::vector<FindingRef> rows = listed.rows;
    std::ranges::sort(rows, {}, [](FindingRef it) { return std::pair(it.rule, it.index); });
    std::vector<std::vector<Finding>> picked(all.rules().size());
    for (const FindingRef row : rows)
        picked[row.rule].push_back(row.in(all));
    const auto rule = std::ranges::find(all.rules(), query.rule,
                                        [](const RuleFindings& it) { return it.rule.id; });
    return {all, std::move(picked),
            concat("the ",
                   query.view == FindingView::All
                       ? ""
                       : concat(findingViewNames[static_cast<std::size_t>(query.view)], ' '),
                   "findings",
                   query.rule.empty() || rule == all.rules().end()
                       ? ""
                       : " of " + cited(rule->rule.name),
                   query.pick ? ' ' + query.pick->label : "",
                   query.search.empty() ? "" : " whose cases match " + cited(query.search))};
}

std::shared_ptr<const FindingPick> pickAt(std::vector<EventIndex> events, std::string label) {
    std::ranges::sort(events);
    return std::make_shared<const FindingPick>(
        FindingPick{std::move(label), [sorted = std::move(events)](const Finding& it) {
                        return std::ranges::binary_search(sorted, it.event);
                    }});
}

std::shared_ptr<const FindingPick> pickOf(const FindingList& list) {
    std::unordered_set<FindingId> ids;
    for (std::size_t rule = 0; rule < list.all.rules().size(); ++rule)
        for (const Finding& finding : list.of(rule))
            ids.insert(finding.id);
    return std::make_shared<const FindingPick>(
        FindingPick{"in " + list.description, [picked = std::move(ids)](const Finding& it) {
                        return picked.contains(it.id);
                    }});
}

bool isListedAsNew(const Finding& finding, const Register& all) {
    return finding.isException() && all.hasEarlierRun() && all.countsAsNew(finding) &&
           statusOf(finding, all) != ReviewStatus::Accepted;
}

ReviewStatus statusOf(const Finding& finding, const Register& all) {
    return all.statusOf(finding.id);
}

std::string kindsText(const RuleFindings& rule, Outcome outcome) {
    std::map<FindingKind, std::size_t> counts;
    for (const Finding& finding : rule.findings)
        if (finding.outcome == outcome)
            ++counts[finding.kind];
    std::vector<std::pair<FindingKind, std::size_t>> sorted(counts.begin(), counts.end());
    std::ranges::stable_sort(sorted, std::greater(), &decltype(sorted)::value_type::second);
    return join(transformed(sorted,
                            [](const auto& it) {
                                return concat(grouped(it.second), ' ', nameOf(it.first));
                            }),
                ", ");
}

} // namespace dltl::core

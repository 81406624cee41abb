#include "findings/register.h"

#include "analysis/period.h"
#include "base/qt_text.h"
#include "base/ranges.h"
#include "insight/counts_text.h"
#include "log/display.h"
#include "log/pseudonyms.h"

#include <QFileInfo>
#include <ranges>

namespace dltl::core {

Register::Register(LoadedLog loaded, RegisterOptions options, Evaluator& evaluator, Job& job)
    : loaded_(std::move(loaded)), options_(std::move(options)), evaluator_(evaluator), job_(job),
      amounts_(options_.amountColumn, log()),
      shownColumns_(transformed(options_.shownColumns, [&](const std::string& name) {
          return &columnCalled(name, "the findings and the report are to show", log());
      })) {}

void Register::add(const CheckedRule& checked) {
    RuleFindings rule{checked};
    nameRule(rule);
    // Namesakes are told apart by what they check.
    while (placeOfKey_.contains(rule.key)) {
        const RuleFindings& other = rules_[placeOfKey_.at(rule.key)];
        if (other.meaning == rule.meaning && other.result->analysis == rule.result->analysis)
            return;
        rule.key += ' ' + rule.meaning;
    }
    Result kept = checked.result->compacted();
    try {
        if (!kept.fault) {
            listFindings(rule, evaluator_, job_);
            assignIds(rule, job_);
        }
    } catch (const Failure& failure) {
        rule.findings.clear();
        rule.breaches.clear();
        kept.outcomes.reset();
        kept.fault = {.message = concat("its findings could not be listed: ", failure.what())};
    }
    rule.result = shared(std::move(kept));
    rule.title = withoutNames(rule.title, log());
    placeOfKey_[rule.key] = rules_.size();
    rules_.push_back(std::move(rule));
}

std::string Register::logName() const {
    const std::size_t more = options_.import.moreFiles.size();
    return QFileInfo(qt(log().path())).fileName().toStdString() +
           (more == 0 ? "" : " and " + counted(more, "more file"));
}

std::optional<Moment> Register::timeOf(EventIndex event) const {
    const Column* time = log().column(Role::Time);
    return time != nullptr ? TimeWords::momentAt(*time, event) : std::nullopt;
}

std::unordered_map<FindingId, Review> Register::blankReviews(const std::set<FindingId>& ids) const {
    std::unordered_map<FindingId, Review> reviews;
    for (const RuleFindings& rule : rules_) {
        std::optional<Detailer> detailer;
        for (const Finding& finding : rule.findings) {
            if (!ids.contains(finding.id))
                continue;
            if (!detailer)
                detailer.emplace(rule, evaluator_, job_);
            reviews[finding.id] = {.finding = finding.id,
                                   .facts = detailer->of(finding).facts,
                                   .amount = amounts_.of(finding),
                                   .amountColumn = options_.amountColumn};
        }
    }
    return reviews;
}

void Register::setReviews(ReviewHistories histories) {
    histories_ = std::move(histories);
    outOfDate_.clear();
    std::set<FindingId> ids;
    for (const FindingId id : histories_ | std::views::keys)
        ids.insert(id);
    const auto current = blankReviews(ids);
    // The amount may have changed, though this run does not ask for it.
    std::map<std::string, std::optional<Amounts>> ofColumn;
    const auto hasSameAmount = [&](const Review& review, const Finding& finding) {
        const std::string& name = review.amountColumn.empty() && review.amount
                                      ? options_.amountColumn
                                      : review.amountColumn;
        try {
            if (!name.empty() && !ofColumn.contains(name))
                ofColumn[name].emplace(name, log());
        } catch (const Failure&) {
            // The log has lost the column, and so the amount cannot be vouched for.
        }
        const auto inCents = [](std::optional<double> it) { return it ? amountText(*it) : ""; };
        return name.empty() ||
               (ofColumn[name] && inCents(ofColumn[name]->of(finding)) == inCents(review.amount));
    };
    for (const RuleFindings& rule : rules_)
        for (const Finding& finding : rule.findings)
            if (const Review* review = reviewInForce(histories_, finding.id);
                review != nullptr &&
                (review->facts != current.at(finding.id).facts || !hasSameAmount(*review, finding)))
                outOfDate_[finding.id] = review->asOutOfDate();
}

const Review* Register::reviewOf(FindingId id) const {
    const auto stale = outOfDate_.find(id);
    return stale != outOfDate_.end() ? &stale->second : reviewInForce(histories_, id);
}

Absence Register::absenceOf(const KnownFinding& known, const RuleFindings* rule) const {
    const std::optional<std::size_t> found = log().findTrace(known.caseId);
    if (!found)
        return Absence::NotInThisLog;
    const std::size_t trace = *found;
    // By the instant and by the clock, since the zone may have been another.
    const auto isBefore = [](std::optional<Moment> a, std::optional<Moment> b) {
        return a && b && a->instant + 1 <= b->instant && a->clock() + 1 <= b->clock();
    };
    const EventRange events = log().eventsOf(trace);
    if (isBefore(known.time, timeOf(events.begin)) ||
        (isBefore(timeOf(events.end - 1), known.time) && known.time->instant > log().asOf()))
        return Absence::NotInThisLog;
    if (rule == nullptr || rule->result->fault)
        return Absence::NotChecked;
    const Analysis& analysis = *rule->result->analysis;
    const bool isOutOfPeriod = known.time && !isInPeriod(*known.time, analysis.period) &&
                               (rule->hasTriggers || !rule->result->outcomes->covers(trace));
    const bool isOutOfScope = !rule->result->outcomes->covers(trace) &&
                              (!analysis.scope.empty() || !analysis.period.empty());
    return isOutOfPeriod || isOutOfScope ? Absence::NotChecked : Absence::Gone;
}

void Register::compareWith(std::vector<KnownFinding> known) {
    hasEarlierRun_ = true;
    absent_.clear();
    std::ranges::sort(known, {}, &KnownFinding::id);
    std::vector<bool> isPresent(known.size());
    // A findings file has only a rule's title, which may have changed since.
    std::map<std::string, const RuleFindings*> ofTitle;
    for (RuleFindings& rule : rules_) {
        ofTitle.emplace(rule.title, &rule);
        for (Finding& finding : rule.findings) {
            const auto same = std::ranges::equal_range(known, finding.id, {}, &KnownFinding::id);
            finding.isNew = same.empty() || (!same[0].outcome.empty() &&
                                             same[0].outcome != nameOf(finding.outcome));
            std::fill_n(isPresent.begin() + (same.begin() - known.begin()), same.size(), true);
            if (!same.empty() && same[0].ruleKey.empty())
                ofTitle[same[0].rule] = &rule;
        }
    }
    for (std::size_t i = 0; i < known.size(); ++i) {
        if (isPresent[i] || (i > 0 && known[i].id == known[i - 1].id))
            continue;
        const auto place = placeOfKey_.find(known[i].ruleKey);
        const RuleFindings* rule = known[i].ruleKey.empty()     ? ofTitle[known[i].rule]
                                   : place != placeOfKey_.end() ? &rules_[place->second]
                                                                : nullptr;
        absent_.push_back({known[i], absenceOf(known[i], rule)});
        absent_.back().rule = rule != nullptr ? rule->title : withoutNames(known[i].rule, log());
    }
    std::ranges::stable_sort(
        absent_, {}, [](const AbsentFinding& it) { return std::tie(it.why, it.rule, it.caseId); });
}

KnownFinding Register::asKnown(const RuleFindings& rule, const Finding& finding) const {
    return {finding.id,
            rule.key,
            rule.title,
            std::string(log().traceId(log().traceOf(finding.event))),
            std::string(finding.hasEvent ? eventName(log(), finding.event) : ""),
            timeOf(finding.event),
            std::string(nameOf(finding.outcome)),
            std::string(findingKindNames[static_cast<std::size_t>(finding.kind)]),
            amounts_.of(finding)};
}

std::vector<TrendPoint> Register::trendOf(const RuleFindings& rule) const {
    std::vector<TrendPoint> points =
        trends_.contains(rule.key) ? trends_.at(rule.key) : std::vector<TrendPoint>();
    if (rule.result->fault)
        return points;
    const Analysis& analysis = *rule.result->analysis;
    const FindingCounts own = counts(&rule);
    const std::string days = !analysis.period.empty() ? periodText(analysis.period)
                             : log().asOf()
                                 ? "up to " + timeText(*log().column(Role::Time), *log().asOf())
                                 : "all";
    points.push_back({time_, logName(), days + (analysis.scope.empty() ? "" : ", in a scope"),
                      rule.meaning, rule.result->tally(), own.exceptions(),
                      moneyText(own.atStake)});
    return points;
}

FindingCounts Register::counts(const RuleFindings* rule) const {
    FindingCounts counts;
    std::vector<EventIndex> sources;
    for (const RuleFindings& each : rule != nullptr ? std::span(rule, 1) : std::span(rules_)) {
        for (const Finding& finding : each.findings) {
            ++(finding.outcome == Outcome::Failed    ? counts.failed
               : finding.outcome == Outcome::Unknown ? counts.unknown
                                                     : counts.pending);
            if (!finding.isException())
                continue;
            const Review* review = reviewOf(finding.id);
            ++(review != nullptr && review->status == ReviewStatus::Accepted ? counts.accepted
               : finding.isNew                                               ? counts.newOnes
                                                                             : counts.stillOpen);
            counts.outOfDate += outOfDate_.count(finding.id);
            if (const std::optional<EventIndex> source = amounts_.sourceOf(finding))
                sources.push_back(*source);
            else
                ++counts.unpriced;
        }
    }
    counts.atStake = amounts_.totalOf(std::move(sources));
    return counts;
}

} // namespace dltl::core

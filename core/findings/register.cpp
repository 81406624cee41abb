#include "findings/register.h"

#include "analysis/period.h"
#include "base/qt_text.h"
#include "base/ranges.h"
#include "base/text.h"
#include "findings/keys.h"
#include "insight/counts_text.h"
#include "log/display.h"
#include "log/pseudonyms.h"

#include <QFileInfo>

namespace dltl::core {

Register::Register(LoadedLog loaded, RegisterOptions options, Evaluator& evaluator, Job& job)
    : loaded_(std::move(loaded)), options_(std::move(options)), evaluator_(&evaluator), job_(&job),
      amounts_(options_.amountColumn, log()), amountFacts_(amounts_, log()),
      shownColumns_(transformed(options_.shownColumns, [&](const std::string& name) {
          return &columnCalled(name, "the findings and the report are to show", log());
      })) {}

const RuleFindings& Register::add(const CheckedRule& checked, const RuleFindings* listed) {
    RuleFindings rule{checked};
    nameRule(rule);
    // Namesakes are told apart by what they check, whichever comes first.
    const std::string named = rule.key;
    std::size_t alike = 0;
    for (auto [each, end] = namesakes_.equal_range(named); each != end; ++each) {
        RuleFindings& other = rules_[each->second];
        if (other.meaning == rule.meaning && other.result->analysis == rule.result->analysis)
            return other;
        alike += other.meaning == rule.meaning ? 1 : 0;
        if (other.meaning != rule.meaning && other.key == named)
            setKey(other, other.ownKey = concat(named, ' ', other.meaning));
        rule.key = rule.ownKey =
            concat(named, ' ', rule.meaning, alike > 0 ? concat(' ', alike) : "");
    }
    Result kept = checked.result->compacted();
    try {
        if (listed != nullptr && listed->key == rule.key && !listed->result->fault) {
            const auto lists = [](auto& of) {
                return std::tie(of.findings, of.breaches, of.addends, of.hasTriggers,
                                of.passedTriggers, of.probes);
            };
            lists(rule) = lists(*listed);
        } else if (!kept.fault) {
            listFindings(rule, *evaluator_, *job_);
            assignIds(rule, *job_);
        }
    } catch (const Failure& failure) {
        rule.findings.clear();
        rule.breaches.clear();
        kept.outcomes.reset();
        kept.fault = {.message = concat("its findings could not be listed: ", failure.what())};
    }
    if (!options_.keepsProbes)
        rule.probes = nullptr;
    rule.result = shared(std::move(kept));
    rule.title = withoutAnyNames(rule.title, log());
    namesakes_.emplace(named, rules_.size());
    return rules_.emplace_back(std::move(rule));
}

void Register::setKey(RuleFindings& rule, std::string key) {
    if (std::exchange(rule.key, std::move(key)) != rule.key)
        assignIds(rule, *job_);
}

void Register::recognise(const std::vector<KnownRule>& known) {
    std::set<std::string> taken;
    std::vector<RuleFindings*> left;
    for (RuleFindings& rule : rules_)
        rule.rule.id.empty() ? left.push_back(&rule) : void(taken.insert(rule.key));
    for (const auto& [byKey, byMeaning] : {std::pair(true, true), {false, true}, {true, false}})
        std::erase_if(left, [&, needsKey = byKey, needsMeaning = byMeaning](RuleFindings* rule) {
            const auto same = std::ranges::find_if(known, [&](const KnownRule& it) {
                return (!needsKey || it.ownKey == rule->ownKey) &&
                       (!needsMeaning || it.meaning == rule->meaning) &&
                       taken.insert(it.key).second;
            });
            if (same != known.end())
                setKey(*rule, same->key);
            return same != known.end();
        });
    for (RuleFindings* rule : left) // A renamed rule may have kept the key of this one's name.
        while (!taken.insert(rule->key).second)
            setKey(*rule, rule->key + '+');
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

void Register::forEachFinding(
    const std::function<bool(FindingId)>& isWanted,
    const std::function<void(const Finding&, const Review&)>& take) const {
    for (const RuleFindings& rule : rules_) {
        std::optional<Detailer> detailer;
        for (const Finding& finding : rule.findings) {
            if (!isWanted(finding.id))
                continue;
            if (!detailer)
                detailer.emplace(rule, *evaluator_, *job_);
            Review blank{.finding = finding.id, .facts = detailer->of(finding).facts};
            amountFacts_.appendTo(blank.amounts, finding);
            take(finding, blank);
        }
    }
}

void Register::setReviews(ReviewHistories histories) {
    histories_ = std::move(histories);
    outOfDate_.clear();
    forEachFinding([&](FindingId id) { return reviewInForce(histories_, id) != nullptr; },
                   [&](const Finding& finding, const Review& now) {
                       const Review& review = *reviewInForce(histories_, finding.id);
                       if (review.facts != now.facts ||
                           !amountFacts_.areUnchanged(review.amounts, finding))
                           outOfDate_[finding.id] = review.asOutOfDate();
                   });
}

const Review* Register::reviewOf(FindingId id) const {
    const auto stale = outOfDate_.find(id);
    return stale != outOfDate_.end() ? &stale->second : reviewInForce(histories_, id);
}

ReviewStatus Register::statusOf(FindingId id) const {
    const Review* review = reviewOf(id);
    return review != nullptr ? review->status : ReviewStatus::Open;
}

KnownFinding Register::asKnown(const RuleFindings& rule, const Finding& finding) const {
    return {finding.id,
            rule.key,
            rule.title,
            std::string(log().traceId(log().traceOf(finding.event))),
            std::string(finding.hasEvent ? eventName(log(), finding.event) : ""),
            timeOf(finding.event),
            std::string(nameOf(finding.outcome)),
            std::string(nameOf(finding.kind)),
            amounts_.of(finding)};
}

std::string Register::settingsOf(const RuleFindings& rule) const {
    const Analysis& analysis = *rule.result->analysis;
    Digest digest;
    digest.add(analysis.scope)
        .add(options_.import.timeZone)
        .add(join(analysis.activities.closing, "\n"));
    if (rule.result->text.find("working") != std::string::npos)
        digest.add(join(analysis.calendar.workingHours, ","))
            .add(join(analysis.calendar.holidays, ","));
    return idText(digest.take());
}

std::optional<TrendPoint> Register::comparableRunOf(const RuleFindings& rule) const {
    const std::vector<TrendPoint> earlier = earlierRunsOf(rule);
    if (earlier.empty() || rule.result->fault || earlier.back().meaning != rule.meaning ||
        earlier.back().settings != settingsOf(rule))
        return std::nullopt;
    return earlier.back();
}

std::vector<TrendPoint> Register::trendOf(const RuleFindings& rule) const {
    std::vector<TrendPoint> points = earlierRunsOf(rule);
    if (rule.result->fault)
        return points;
    const Analysis& analysis = *rule.result->analysis;
    const FindingCounts own = counts(&rule);
    const std::string days = !analysis.period.empty() ? periodText(analysis.period)
                             : log().asOf()
                                 ? "up to " + timeText(*log().column(Role::Time), *log().asOf())
                                 : "all";
    points.push_back({time_, logName(), days + (analysis.scope.empty() ? "" : ", in a scope"),
                      rule.meaning, rule.result->tally(), own.exceptions(), own.atStake,
                      settingsOf(rule)});
    return points;
}

FindingCounts Register::counts(const RuleFindings* rule) const {
    FindingCounts counts;
    std::vector<EventIndex> sources;
    std::vector<EventIndex> openSources;
    for (const RuleFindings& each : rule != nullptr ? std::span(rule, 1) : std::span(rules_)) {
        for (const Finding& finding : each.findings) {
            ++(finding.outcome == Outcome::Failed    ? counts.failed
               : finding.outcome == Outcome::Unknown ? counts.unknown
                                                     : counts.pending);
            if (!finding.isException())
                continue;
            const ReviewStatus status = statusOf(finding.id);
            ++counts.ofStatus[static_cast<std::size_t>(status)];
            if (status != ReviewStatus::Accepted)
                ++(countsAsNew(finding) ? counts.newOnes : counts.stillOpen);
            counts.outOfDate += outOfDate_.count(finding.id);
            counts.unpriced += amounts_.addSources(finding, sources) ? 0 : 1;
            if (status == ReviewStatus::Open)
                amounts_.addSources(finding, openSources);
        }
    }
    for (const AbsentFinding& absent : absent_)
        if (absent.wasException() && (rule == nullptr || absent.ruleKey == rule->key))
            ++counts.absent[static_cast<std::size_t>(absent.why)];
    const bool areAllOpen = openSources.size() == sources.size();
    counts.atStake = amounts_.totalOf(std::move(sources));
    counts.openAtStake = areAllOpen ? counts.atStake : amounts_.totalOf(std::move(openSources));
    return counts;
}

} // namespace dltl::core

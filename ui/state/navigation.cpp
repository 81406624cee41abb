#include "state/navigation.h"

#include "editing/rule_edits.h"
#include "report/breakdown.h"

namespace dltl::ui {

Navigation::Navigation(Document& document, LiveCheck& live, Browsing& browsing, Findings& findings,
                       FindingBrowsing& findingBrowsing)
    : document_(document), live_(live), browsing_(browsing), findings_(findings),
      findingBrowsing_(findingBrowsing) {
    connect(&browsing, &Browsing::aboutToNarrow, this, [this] {
        remember();
        emit changed();
    });
    connect(&document, &Document::logChanged, this, [this] {
        earlier_.clear();
        turnTo(document_.isShowingRun() ? Page::Logic : page_);
    });
    // What was picked under other rules or filters is no longer what its label says.
    connect(&findings, &Findings::changed, this, [this] {
        if (findings_.isCurrent())
            return;
        const BitsPtr outdated = std::exchange(failedCases_, {}).lock();
        const auto widened = [&](const TraceFilter& filter) {
            return outdated && filter.subset == outdated ? TraceFilter{filter.query, filter.search}
                                                         : filter;
        };
        for (Stop& stop : earlier_) {
            stop.findings.pick = nullptr;
            stop.cases = widened(stop.cases);
        }
        if (outdated && browsing_.filter().subset == outdated)
            browsing_.setFilter(widened(browsing_.filter()));
    });
}

void Navigation::remember() {
    constexpr std::size_t mostKept = 50;
    if (earlier_.size() == mostKept)
        earlier_.erase(earlier_.begin());
    earlier_.push_back({page_, document_.formulaRule(), live_.choice().index, browsing_.filter(),
                        browsing_.selectedEvent(), findingBrowsing_.query()});
}

void Navigation::turnTo(Page page) {
    page_ = page;
    if (page != Page::Logic)
        document_.leaveRun();
    findings_.setWanted(page != Page::Logic);
    emit changed();
}

void Navigation::goBack() {
    if (!canGoBack())
        return;
    Stop stop = std::move(earlier_.back());
    earlier_.pop_back();
    if (const std::optional<std::size_t> rule = document_.findRule(stop.rule);
        rule && (rule != live_.rule() || stop.expansion != live_.choice().index) &&
        !document_.hasDraft())
        live_.loadRule(*rule, stop.expansion);
    browsing_.setFilter(std::move(stop.cases));
    if (stop.event)
        browsing_.selectEvent(*stop.event);
    if (stop.findings != findingBrowsing_.query() &&
        (stop.findings.rule.empty() || document_.findRule(stop.findings.rule)))
        findingBrowsing_.setQuery(std::move(stop.findings));
    turnTo(stop.page);
}

void Navigation::startAt(Page page) {
    earlier_.clear();
    turnTo(page);
}

void Navigation::show(Page page) {
    if (page != page_)
        remember();
    turnTo(page);
}

void Navigation::showRule(Page page, std::size_t rule, std::size_t expansion) {
    remember();
    if (live_.rule() != rule || live_.choice().index != expansion || document_.hasDraft())
        live_.loadRule(rule, expansion);
    turnTo(page);
}

void Navigation::showCases(BitsPtr cases, const QString& label, core::VerdictFilter verdict,
                           core::ResultPtr basis) {
    browsing_.narrowTo(std::move(cases), label, verdict, std::move(basis));
    turnTo(page_ == Page::Logic ? page_ : Page::Cases);
}

void Navigation::showCases(const std::vector<std::uint32_t>& traces, const QString& label,
                           core::ResultPtr basis) {
    showCases(std::make_shared<const core::BitVector>(core::tracesIn(traces, *document_.events())),
              label, core::VerdictFilter::All, std::move(basis));
}

void Navigation::showCasesUnder(const core::Result& result, core::Outcome outcome) {
    showCases(std::make_shared<const core::BitVector>(result.outcomes->tracesWith(outcome)),
              outcome == core::Outcome::Failed ? "that break the suggested rule"
                                               : "that obey the suggested rule");
    live_.load(result.description);
}

void Navigation::showFailedCases() {
    if (!findings_.isCurrent())
        return;
    BitsPtr cases = failedCases_.lock();
    failedCases_ = cases =
        cases ? cases : std::make_shared<const core::BitVector>(findings_.snapshot()->failedCases);
    showCases(cases, "that break a rule");
}

void Navigation::showFindings(core::FindingQuery query) {
    remember();
    findingBrowsing_.setQuery(std::move(query));
    turnTo(Page::Findings);
}

void Navigation::startRule(const std::string& sentence) {
    document_.addRule(core::withSentence({}, sentence, document_.events()));
    showRule(Page::Rules, document_.rules().size() - 1);
    emit ruleStarted();
}

} // namespace dltl::ui

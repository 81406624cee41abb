// Which page is shown, the jumps between pages, and the way back.
#pragma once

#include "state/browsing.h"
#include "state/finding_browsing.h"

namespace dltl::ui {

enum class Page { Overview, Rules, Findings, Cases, Map, Logic, Data };

class Navigation : public QObject {
    Q_OBJECT

public:
    Navigation(Document& document, LiveCheck& live, Browsing& browsing, Findings& findings,
               FindingBrowsing& findingBrowsing);

    Page page() const { return page_; }
    bool canGoBack() const { return !earlier_.empty(); }
    void goBack();
    /// For a file that has just been opened; there is no way back.
    void startAt(Page page);

    // Back undoes each of these.
    void show(Page page);
    void showRule(Page page, std::size_t rule, std::size_t expansion = 0);
    /// Null is for all. `basis` is the result that they depend on, if any. On Logic, they are
    /// listed there.
    void showCases(BitsPtr cases, const QString& label,
                   core::VerdictFilter verdict = core::VerdictFilter::All,
                   core::ResultPtr basis = nullptr);
    void showCases(const std::vector<std::uint32_t>& traces, const QString& label,
                   core::ResultPtr basis = nullptr);
    /// Those with this outcome under a sentence that is no rule yet. It becomes the draft.
    void showCasesUnder(const core::Result& result, core::Outcome outcome);
    /// Under any rule, until the rules change.
    void showFailedCases();
    void showFindings(core::FindingQuery query);
    /// Adds it as a rule, and goes to its first blank.
    void startRule(const std::string& sentence);

signals:
    void changed();
    void ruleStarted();

private:
    struct Stop {
        Page page;
        core::RuleId rule;
        std::size_t expansion;
        TraceFilter cases;
        std::optional<core::EventIndex> event;
        core::FindingQuery findings;
    };

    void remember();
    void turnTo(Page page);

    Document& document_;
    LiveCheck& live_;
    Browsing& browsing_;
    Findings& findings_;
    FindingBrowsing& findingBrowsing_;
    Page page_ = Page::Overview;
    std::vector<Stop> earlier_;
    std::weak_ptr<const core::BitVector> failedCases_;
};

} // namespace dltl::ui

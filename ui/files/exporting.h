// The commands that export findings, rules, cases, results and the report.
#pragma once

#include "report/result_files.h"
#include "state/browsing.h"
#include "state/finding_browsing.h"
#include "state/rule_checks.h"

class QWidget;

namespace dltl::ui {

class Actions;

class Exporting : public QObject {
public:
    Exporting(QWidget& window, Document& document, const LiveCheck& live, RuleChecks& ruleChecks,
              const Browsing& browsing, Findings& findings, const FindingBrowsing& findingBrowsing,
              Lanes& lanes, Notices& notices, Actions& actions);

    bool isBusy() const { return lane_.isBusy() || waiting_ || findings_.isAwaited(); }

private:
    using Use = std::function<void(const std::vector<core::CheckedRule>&)>;

    /// Those of the rules, and of the editor's formula if it is none of them, once all are there.
    void withResults(Use use);
    void serveWaiting();
    void exportFindings();
    void exportRules();
    void exportTraces();
    void exportResults(core::ResultFormat format, const std::vector<core::CheckedRule>& rows);
    void saveReport(bool isPdf, const std::vector<core::CheckedRule>& rows);
    /// Says that the file was saved, with any caveat and a button that opens it.
    std::function<void(const std::string& caveat)> announcing(const QString& path);
    void chooseColumns();
    void enableActions();

    QWidget& window_;
    Document& document_;
    const LiveCheck& live_;
    RuleChecks& ruleChecks_;
    const Browsing& browsing_;
    Findings& findings_;
    const FindingBrowsing& findingBrowsing_;
    Notices& notices_;
    Actions& actions_;
    Use waiting_;
    Lane lane_;
};

} // namespace dltl::ui

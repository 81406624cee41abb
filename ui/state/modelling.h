// The workspace's process model, what it makes of each rule, and the run that is shown of it.
#pragma once

#include "session/model_results.h"
#include "state/live_check.h"
#include "state/notices.h"

#include <QFileSystemWatcher>

namespace dltl::ui {

using ModelOutcomePtr = std::shared_ptr<const core::ModelOutcome>;

class Modelling : public QObject {
    Q_OBJECT

public:
    Modelling(Document& document, LiveCheck& live, Lanes& lanes, Notices& notices);

    /// Null while none is loaded.
    const core::ProcessModelPtr& model() const { return model_; }
    const std::optional<core::Diagnostic>& fault() const { return fault_; }
    /// Of a rule's formula or the editor's; null until it is known.
    ModelOutcomePtr outcomeOf(const std::string& formula) const;
    bool isWorking() const;
    /// Loads the file again, and checks everything anew.
    void reload();

    /// From now on the window shows the counterexample to the editor's formula in place of the
    /// log or, while there is none, some run. It always does if there is no log.
    void showRuns();
    void showLog();

signals:
    void changed();

private:
    void check(Lane& lane, std::vector<std::string> formulas, int delayMilliseconds);
    void checkDraft();
    void checkRules();
    void checkAll();
    void followDraft();

    Document& document_;
    LiveCheck& live_;
    Notices& notices_;
    core::ProcessModelPtr model_;
    std::optional<core::Diagnostic> fault_;
    core::Run example_;
    core::Run shown_;
    std::string shownFor_; ///< The formula that it violates; empty for the example.
    std::string draft_;
    std::map<std::string, ModelOutcomePtr> outcomes_; ///< By formula.
    bool wantsRuns_ = false;
    QFileSystemWatcher watcher_;
    Lane loadingLane_;
    Lane draftLane_;
    Lane rulesLane_;
};

} // namespace dltl::ui

// The workspace's process model, what it makes of each rule, and the run that is shown of it.
#pragma once

#include "model/search/model_check.h"
#include "state/live_check.h"
#include "state/notices.h"

#include <QFileSystemWatcher>

namespace dltl::ui {

/// The result may be null.
inline bool isViolatedOnModel(const core::ResultPtr& result) {
    return result && result->onModel && result->onModel->isViolated();
}

class Modelling : public QObject {
    Q_OBJECT

public:
    Modelling(Document& document, LiveCheck& live, Lanes& lanes, Notices& notices);

    /// Null while none is loaded.
    const core::ProcessModelPtr& model() const { return model_; }
    const std::optional<core::Diagnostic>& fault() const { return fault_; }
    /// Of a rule or the editor's formula; null until it is known.
    core::ResultPtr resultOf(const core::Rule& rule) const;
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
    void check(Lane& lane, std::vector<core::Rule> rules, int delayMilliseconds);
    void checkDraft();
    void checkRules() { check(rulesLane_, document_.rules(), 0); }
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
    core::RuleKey draft_;
    std::map<core::RuleKey, core::ResultPtr> results_;
    bool wantsRuns_ = false;
    QFileSystemWatcher watcher_;
    Lane loadingLane_;
    Lane draftLane_;
    Lane rulesLane_;
};

} // namespace dltl::ui

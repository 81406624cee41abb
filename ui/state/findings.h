// The findings of the document's rules, with their reviews. They are listed only while they are
// wanted.
#pragma once

#include "findings/reviewing.h"
#include "state/notices.h"
#include "state/reviews.h"
#include "state/rule_checks.h"
#include "views/findings_snapshot.h"

namespace dltl::ui {

using core::FindingsPtr;
using core::FindingsSnapshot;

class Findings : public QObject {
    Q_OBJECT

public:
    Findings(Document& document, RuleChecks& ruleChecks, Reviews& reviews, Lanes& lanes,
             Notices& notices);

    /// The latest of the open log, or null.
    const FindingsPtr& snapshot() const { return snapshot_; }
    /// Whether that is of the rules and settings as they now stand.
    bool isCurrent() const { return snapshot_ && state_ == State::Done; }
    /// Why there will be none without the user's doing; empty if nothing is in the way.
    const QString& fault() const { return fault_; }

    void setWanted(bool isWanted);
    /// Tries again, after a fault or a cancelled check.
    void retry();
    /// Calls `use` once they are current, or have a fault. Another workspace drops it.
    void whenSettled(std::function<void()> use);

    bool isAwaited() const { return !waiting_.empty(); }

    /// One step of undo.
    void review(core::ReviewRequest request);
    /// Takes back a findings file that someone has filled in.
    void importReviews(const QString& path);

    /// Of the export that a newer one has replaced. The findings are compared with it from now on.
    void saveRun(FindingsPtr run);

signals:
    void changed();

private:
    enum class State { Outdated, Working, Done };
    class ReviewEdit;

    void follow();
    void list();
    void attach(std::shared_ptr<core::Register> listed);
    /// `change` runs on the lane of the reviews, and returns what to tell the user, if anything.
    void changeReviews(std::function<QString(core::ReviewStore&)> change);
    void settle(FindingsPtr snapshot, QString fault = {});

    Document& document_;
    RuleChecks& ruleChecks_;
    Reviews& reviews_;
    Notices& notices_;
    core::RegisterInputs inputs_;
    State state_ = State::Outdated;
    FindingsPtr snapshot_;
    QString fault_;
    bool isWanted_ = false;
    std::vector<std::function<void()>> waiting_;
    /// Counts the snapshots asked for. Only the last is made.
    std::shared_ptr<std::atomic<int>> request_ = std::make_shared<std::atomic<int>>();
    std::shared_ptr<core::Register> attaching_; ///< Null unless its snapshot is on its way.
    Lane lane_;
};

} // namespace dltl::ui

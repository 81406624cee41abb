// Work off the window's thread. A result comes back on that thread, unless its job was cancelled or
// replaced meanwhile; so no late result can pass for a current one.
#pragma once

#include "analysis/evaluator.h"

#include <QObject>
#include <QPointer>
#include <QThreadPool>
#include <QTimer>

#include <deque>
#include <functional>
#include <memory>

namespace dltl::ui {

class Lane;

/// All lanes of one window.
class Lanes : public QObject {
    Q_OBJECT

public:
    bool isBusy() const;
    /// The first busy lane that the user may cancel, or null.
    const Lane* foremost() const;
    /// Stops those that the user may cancel.
    void cancel();
    /// So that they do not keep a log that was closed.
    void dropEvaluators();

signals:
    void busyChanged();

private:
    friend class Lane;
    QList<QPointer<Lane>> lanes_;
};

/// Runs one job at a time on a thread of its own, so its jobs may share what is not thread-safe.
class Lane : public QObject {
    Q_OBJECT

public:
    /// Runs a function on the window's thread, if the job is still wanted by then.
    using Post = std::function<void(std::function<void()>)>;
    using Work = std::function<void(core::Job&, const Post&)>;
    using OnFailure = std::function<void(const core::Diagnostic&)>;

    /// A lane with a label shows at the foot of the window, and the user may cancel it.
    explicit Lane(Lanes& lanes, QString label = {});
    /// Cancels, and waits.
    ~Lane() override;

    /// Cancels the earlier jobs. The work must own all that it reads.
    void replace(Work work, OnFailure onFailure, int delayMilliseconds = 0);
    /// After the earlier jobs. It starts even if it is cancelled, so that a save is never skipped.
    void append(Work work, OnFailure onFailure);
    void cancel();

    /// Work that hands the value of `make` to `use`, on the window's thread. `make` takes the job
    /// and, if it wants it, this lane's evaluator.
    Work workOf(auto make, auto use) const {
        return [make = std::move(make), use = std::move(use),
                evaluator = evaluator_](core::Job& job, const Post& post) {
            if constexpr (std::is_invocable_v<decltype(make), core::Job&>)
                post([use, value = make(job)]() mutable { use(std::move(value)); });
            else
                post([use, value = make(job, *evaluator)]() mutable { use(std::move(value)); });
        };
    }
    /// `replace`, with such work.
    void compute(auto make, auto use, OnFailure onFailure, int delayMilliseconds = 0) {
        replace(workOf(std::move(make), std::move(use)), std::move(onFailure), delayMilliseconds);
    }
    /// `append`, with such work.
    void computeNext(auto make, auto use, OnFailure onFailure) {
        append(workOf(std::move(make), std::move(use)), std::move(onFailure));
    }

    /// `append`, for work that gives no value. `then` runs on the window's thread.
    void runNext(
        std::function<void()> work, OnFailure onFailure, std::function<void()> then = [] {});

    bool isBusy() const { return !jobs_.empty() || delay_.isActive(); }
    double progress() const { return jobs_.empty() ? 0 : jobs_.front()->progress(); }
    const QString& label() const { return label_; }
    /// For this lane's jobs alone.
    const std::shared_ptr<core::Evaluator>& evaluator() const { return evaluator_; }

signals:
    void cancelledByUser();

private:
    friend class Lanes;

    std::shared_ptr<core::Evaluator> evaluator_ = std::make_shared<core::Evaluator>();
    Lanes& lanes_;
    QString label_;
    std::deque<std::shared_ptr<core::Job>> jobs_;
    QTimer delay_;
    QThreadPool thread_;
};

} // namespace dltl::ui

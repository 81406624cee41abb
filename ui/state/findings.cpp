#include "state/findings.h"

#include "findings/audit.h"
#include "findings/review_import.h"

#include <QUndoCommand>

namespace dltl::ui {
namespace {

constexpr const char* reviewTopic = "reviews";

} // namespace

class Findings::ReviewEdit : public QUndoCommand {
public:
    ReviewEdit(Findings& findings, core::ReviewRequest request)
        : QUndoCommand(request.status ? "Review" : "Comment"), findings_(findings),
          request_(std::move(request)) {}

    void redo() override {
        if (!request_)
            return reverse("The review is back.");
        findings_.changeReviews([changes = changes_, request = *std::exchange(request_, {}),
                                 snapshot = findings_.snapshot_](core::ReviewStore& store) {
            *changes = core::storeReviews(request, snapshot->all, store);
            return QString();
        });
    }

    void undo() override { reverse("The review was undone."); }

private:
    void reverse(const QString& note) {
        emit findings_.notices_.mentioned(note);
        findings_.changeReviews([changes = changes_](core::ReviewStore& store) {
            const std::size_t kept = core::reverseReviews(*changes, store);
            return kept == 0
                       ? ""
                       : "A later review stays in force for " + counted(kept, "finding") + '.';
        });
    }

    Findings& findings_;
    std::optional<core::ReviewRequest> request_; ///< Until it has been made.
    std::shared_ptr<std::vector<core::ReviewChange>> changes_ =
        std::make_shared<std::vector<core::ReviewChange>>();
};

Findings::Findings(Document& document, RuleChecks& ruleChecks, Reviews& reviews, Lanes& lanes,
                   Notices& notices)
    : document_(document), ruleChecks_(ruleChecks), reviews_(reviews), notices_(notices),
      lane_(lanes, "Listing the findings") {
    connect(&ruleChecks, &RuleChecks::changed, this, &Findings::follow);
    connect(&document, &Document::changed, this, &Findings::follow);
    connect(&document, &Document::replaced, this, [this] {
        waiting_.clear();
        inputs_ = {};
    });
    connect(&lane_, &Lane::cancelledByUser, this,
            [this] { settle(nullptr, "Listing the findings was cancelled."); });
}

void Findings::setWanted(bool isWanted) {
    isWanted_ = isWanted;
    follow();
}

void Findings::retry() {
    inputs_ = {};
    ruleChecks_.resume();
}

void Findings::whenSettled(std::function<void()> use) {
    if (isCurrent())
        return use();
    if (!fault_.isEmpty())
        retry();
    waiting_.push_back(std::move(use));
    follow();
}

void Findings::follow() {
    const core::Workspace& workspace = document_.workspace();
    core::RegisterInputs now{document_.isShowingRun() ? nullptr : document_.log(),
                             workspace.rules,
                             {},
                             workspace.amountColumn,
                             workspace.shownColumns};
    for (std::size_t rule = 0; rule < now.rules.size(); ++rule)
        now.results.push_back(ruleChecks_.resultOf(rule));
    if (now != inputs_) {
        lane_.cancel();
        ++*request_;
        attaching_ = nullptr;
        state_ = State::Outdated;
        fault_.clear();
        inputs_ = std::move(now);
        if (snapshot_ && snapshot_->log != inputs_.log)
            snapshot_ = nullptr;
        emit changed();
    }
    if (state_ != State::Outdated || (!isWanted_ && waiting_.empty()) || ruleChecks_.isChecking())
        return;
    if (!inputs_.log)
        return settle(nullptr, "No log is open.");
    std::ranges::count(inputs_.results, nullptr) == 0
        ? list()
        : settle(nullptr, "Checking the rules was cancelled.");
}

void Findings::list() {
    constexpr int typingMilliseconds = 300;
    state_ = State::Working;
    lane_.compute(
        [inputs = inputs_, earlier = snapshot_](core::Job& job, core::Evaluator& evaluator) {
            return std::make_shared<core::Register>(
                core::registerOf(inputs, earlier, evaluator, job));
        },
        [this](std::shared_ptr<core::Register> listed) { attach(std::move(listed)); },
        [this](const core::Diagnostic& fault) { settle(nullptr, sentenceOf(fault)); },
        snapshot_ ? typingMilliseconds : 0);
}

/// Null only reads the reviews again.
void Findings::attach(std::shared_ptr<core::Register> listed) {
    if (listed)
        attaching_ = std::move(listed);
    if (!attaching_ && !isCurrent())
        return;
    const int number = ++*request_;
    reviews_.lane().computeNext(
        [number, request = request_, fresh = attaching_, earlier = snapshot_, log = inputs_.log,
         place = reviews_.place()](core::Job& job, core::Evaluator& evaluator) -> FindingsPtr {
            if (number != *request)
                return nullptr;
            core::Register all = fresh ? *fresh : earlier->all;
            all.workWith(evaluator, job);
            fresh ? core::Audit(all, place->path).applyReviews()
                  : all.setReviews(core::ReviewStore(place->path).histories());
            return std::make_shared<const FindingsSnapshot>(log, std::move(all));
        },
        [=, this](FindingsPtr made) {
            if (number == *request_)
                settle(std::move(made));
        },
        [=, this](const core::Diagnostic& fault) {
            if (number == *request_)
                settle(nullptr, sentenceOf(fault));
        });
}

void Findings::settle(FindingsPtr snapshot, QString fault) {
    state_ = State::Done;
    attaching_ = nullptr;
    snapshot_ = std::move(snapshot);
    fault_ = std::move(fault);
    emit changed();
    for (const std::function<void()>& use : std::exchange(waiting_, {}))
        use();
}

void Findings::review(core::ReviewRequest request) {
    if (!snapshot_ || request.findings.empty())
        return;
    request.addsToComment = request.findings.size() > 1;
    if (request.status)
        emit notices_.mentioned(counted(request.findings.size(), "finding") + " marked " +
                                qt(nameOf(*request.status)) + '.');
    document_.undoStack().push(new ReviewEdit(*this, std::move(request)));
}

void Findings::importReviews(const QString& path) {
    whenSettled([this, path] {
        if (!isCurrent())
            return notices_.fail(reviewTopic, "No review was taken in. " + fault_);
        changeReviews([file = path.toStdString(), snapshot = snapshot_](core::ReviewStore& store) {
            const core::ReviewImport done =
                core::importReviews(file, snapshot->all, store, core::usualReviewer());
            return withCapital(qt(done.summary())) +
                   (done.conflicts.empty() ? "." : ". " + sentenceOf(done.conflicts[0]));
        });
    });
}

void Findings::changeReviews(std::function<QString(core::ReviewStore&)> change) {
    document_.noteUnsavedReviews();
    reviews_.lane().computeNext(
        [run = std::move(change), place = reviews_.place(),
         sources = document_.ownLog()->events->files()](core::Job&) {
            core::ReviewStore store(place->path, sources);
            return run(store);
        },
        [this](const QString& remark) {
            if (!remark.isEmpty())
                notices_.note(reviewTopic, remark);
        },
        [this](const core::Diagnostic& fault) {
            notices_.fail(reviewTopic, "The review was not stored. " + sentenceOf(fault));
        });
    attach(nullptr);
}

void Findings::saveRun(FindingsPtr run) {
    document_.noteUnsavedReviews();
    reviews_.lane().computeNext(
        [place = reviews_.place(), earlier = std::move(run)](core::Job& job,
                                                             core::Evaluator& evaluator) {
            core::Register all = earlier->copyFor(evaluator, job);
            core::Audit(all, place->path).saveRun();
            return true;
        },
        [](bool) {},
        [this](const core::Diagnostic& fault) {
            notices_.fail(reviewTopic, "The findings are not compared with the last export. " +
                                           sentenceOf(fault));
        });
    inputs_ = {};
    follow();
}

} // namespace dltl::ui

#include "state/history.h"

#include "base/text.h"
#include "report/messages.h"
#include "views/result_words.h"
#include "widgets/text.h"

#include <QDateTime>

namespace dltl::ui {

History::History(QString path, const Document& document, LiveCheck& live, Lanes& lanes,
                 Notices& notices)
    : path_(std::move(path)), document_(document), live_(live), notices_(notices), lane_(lanes) {
    entries_ = core::readHistory(path_.toStdString());
    constexpr int dwellMilliseconds = 2500;
    // What is typed counts as checked once its result has stood for a moment.
    dwell_.setSingleShot(true);
    dwell_.setInterval(dwellMilliseconds);
    connect(&dwell_, &QTimer::timeout, this, &History::keepDraft);
    connect(&live, &LiveCheck::changed, this,
            [this] { live_.state() == LiveCheck::State::Done ? dwell_.start() : dwell_.stop(); });
    connect(&live, &LiveCheck::confirmed, this, &History::noteCurrent);
    connect(&live, &LiveCheck::aboutToLoad, this, [this] {
        if (const auto rule = document_.editedRule())
            emit notices_.mentioned(
                "The rule " + qt(core::cited(document_.rules()[*rule].name)) +
                " was not updated. The edited text is in the History panel of Logic.");
        keepDraft();
    });
}

void History::keepDraft() {
    if (document_.hasDraft())
        noteCurrent();
}

void History::noteCurrent() {
    note(qt(core::trimmed(live_.text())), qt(core::briefResultText(live_.currentResult())));
}

QStringList History::questions() const {
    QStringList found;
    for (const core::HistoryEntry& entry : entries_)
        if (const QString text = qt(entry.formula); text.startsWith(questionPrefix))
            found.append(text.mid(questionPrefix.size()));
    return found;
}

void History::note(const QString& formula, const QString& outcome) {
    const core::Workspace& workspace = document_.workspace();
    const core::HistoryEntry entry{formula.toStdString(),
                                   document_.isShowingRun()
                                       ? "one run of " + core::shownNameOf(workspace.model)
                                       : core::shownNameOf(workspace.log.path),
                                   outcome.toStdString(), QDateTime::currentSecsSinceEpoch()};
    apply([entry](core::HistoryEntries& entries) { core::noteInHistory(entries, entry); });
}

void History::apply(const std::function<void(core::HistoryEntries&)>& change) {
    change(entries_);
    lane_.runNext([change, path = path_.toStdString()] { core::changeHistory(path, change); },
                  notices_.onFailure("history"));
    emit changed();
}

} // namespace dltl::ui

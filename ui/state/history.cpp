#include "state/history.h"

#include "base/output_files.h"
#include "base/text.h"
#include "insight/counts_text.h"
#include "log/display.h"
#include "widgets/text.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>

namespace dltl::ui {
namespace {

constexpr qsizetype mostEntries = 500;
constexpr int dwellMilliseconds = 2500;

QString outcomeOf(const LiveCheck& live) {
    if (live.state() != LiveCheck::State::Done)
        return "no result";
    if (live.choice().count > 1)
        return counted(live.choice().count, "formula");
    const core::Outcomes& outcomes = *live.result()->outcomes;
    return qt(core::passRateText(outcomes.tally())) + (outcomes.scope() ? " of a scope" : "");
}

QList<History::Entry> readEntries(const QString& path) {
    QList<History::Entry> entries;
    if (QFile file(path); file.open(QIODevice::ReadOnly)) {
        for (const auto& value : QJsonDocument::fromJson(file.readAll()).array()) {
            const QJsonObject entry = value.toObject();
            entries.append({entry["formula"].toString(), entry["log"].toString(),
                            entry["outcome"].toString(),
                            QDateTime::fromString(entry["time"].toString(), Qt::ISODate)});
        }
    }
    return entries;
}

void writeEntries(const QList<History::Entry>& entries, const QString& path) {
    QJsonArray array;
    for (const auto& [formula, log, outcome, time] : entries)
        array.append(QJsonObject{{"formula", formula},
                                 {"log", log},
                                 {"outcome", outcome},
                                 {"time", time.toString(Qt::ISODate)}});
    core::writeFile(path.toStdString(), QJsonDocument(array).toJson().toStdString(),
                    {.isPrivate = true});
}

} // namespace

History::History(QString path, const Document& document, LiveCheck& live, Lanes& lanes,
                 Notices& notices)
    : path_(std::move(path)), document_(document), live_(live), notices_(notices), lane_(lanes) {
    entries_ = readEntries(path_);
    // What is typed counts as checked once its result has stood for a moment.
    dwell_.setSingleShot(true);
    connect(&dwell_, &QTimer::timeout, this, &History::keepDraft);
    connect(&live, &LiveCheck::changed, this, [this] {
        live_.state() == LiveCheck::State::Done ? dwell_.start(dwellMilliseconds) : dwell_.stop();
    });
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
    note(qt(core::trimmed(live_.text())), outcomeOf(live_));
}

QStringList History::questions() const {
    QStringList found;
    for (const Entry& entry : entries_)
        if (entry.formula.startsWith(questionPrefix))
            found.append(entry.formula.mid(questionPrefix.size()));
    return found;
}

void History::note(const QString& formula, const QString& outcome) {
    const Entry entry{formula,
                      document_.isShowingRun()
                          ? "one run of " + fileNameOf(document_.workspace().model)
                          : fileNameOf(document_.workspace().log.path),
                      outcome, QDateTime::currentDateTimeUtc()};
    apply([entry](QList<Entry>& entries) {
        entries.removeIf([&](const Entry& old) { return old.formula == entry.formula; });
        entries.prepend(entry);
        entries.resize(std::min(entries.size(), mostEntries));
    });
}

/// The file is read afresh, because another window may have added to it.
void History::apply(const std::function<void(QList<Entry>&)>& change) {
    change(entries_);
    lane_.append(
        [change, path = path_](core::Job&, const Lane::Post&) {
            constexpr int patienceMilliseconds = 2000;
            QLockFile lock(path + ".lock");
            lock.tryLock(patienceMilliseconds);
            QList<Entry> entries = readEntries(path);
            change(entries);
            writeEntries(entries, path);
        },
        notices_.onFailure("history"));
    emit changed();
}

} // namespace dltl::ui

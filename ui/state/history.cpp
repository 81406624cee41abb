#include "state/history.h"

#include "base/output_files.h"
#include "base/text.h"
#include "common/text.h"
#include "report/breakdown.h"

#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace dltl::ui {
namespace {

constexpr qsizetype mostEntries = 500;
constexpr int dwellMilliseconds = 2500;

QString outcomeOf(const LiveCheck& live) {
    if (live.state() != LiveCheck::State::Done)
        return "no result";
    if (live.choice().count > 1)
        return counted(live.choice().count, "formula");
    const core::Verdicts& verdicts = live.checked()->result.verdicts;
    return qt(core::percentText(verdicts.satisfiedCount(), verdicts.log().traceCount()));
}

} // namespace

History::History(QString path, const Document& document, LiveCheck& live, Lanes& lanes,
                 Notices& notices)
    : path_(std::move(path)), document_(document), live_(live), notices_(notices), lane_(lanes) {
    if (QFile file(path_); file.open(QIODevice::ReadOnly)) {
        for (const auto& value : QJsonDocument::fromJson(file.readAll()).array()) {
            const QJsonObject entry = value.toObject();
            entries_.append({entry["formula"].toString(), entry["log"].toString(),
                             entry["outcome"].toString(),
                             QDateTime::fromString(entry["time"].toString(), Qt::ISODate)});
        }
    }
    // What is typed counts as checked once its result has stood for a moment.
    dwell_.setSingleShot(true);
    connect(&dwell_, &QTimer::timeout, this, &History::keepDraft);
    connect(&live, &LiveCheck::changed, this, [this] {
        live_.state() == LiveCheck::State::Done ? dwell_.start(dwellMilliseconds) : dwell_.stop();
    });
    connect(&live, &LiveCheck::confirmed, this, &History::noteCurrent);
    connect(&live, &LiveCheck::aboutToLoad, this, &History::keepDraft);
}

void History::keepDraft() {
    const std::vector<core::Rule>& rules = document_.rules();
    if (std::none_of(rules.begin(), rules.end(),
                     [&](const core::Rule& rule) { return rule.formula == live_.text(); }))
        noteCurrent();
}

void History::noteCurrent() {
    if (core::trimmed(live_.text()).empty() || !document_.log())
        return;
    const Entry entry{qt(core::trimmed(live_.text())), fileNameOf(document_.log()->source.path),
                      outcomeOf(live_), QDateTime::currentDateTimeUtc()};
    entries_.removeIf([&](const Entry& old) { return old.formula == entry.formula; });
    entries_.prepend(entry);
    entries_.resize(std::min(entries_.size(), mostEntries));
    save();
}

void History::clear() {
    entries_.clear();
    save();
}

void History::save() {
    lane_.append(
        [entries = entries_, path = path_](core::Job&, const Lane::Post&) {
            QJsonArray array;
            for (const Entry& entry : entries)
                array.append(QJsonObject{{"formula", entry.formula},
                                         {"log", entry.log},
                                         {"outcome", entry.outcome},
                                         {"time", entry.time.toString(Qt::ISODate)}});
            core::OutputFiles file;
            file.open(path.toStdString());
            file.write(QJsonDocument(array).toJson().toStdString());
            file.commit();
        },
        notices_.onFailure("history"));
    emit changed();
}

} // namespace dltl::ui

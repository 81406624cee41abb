#include "workspace/history_file.h"

#include "base/output_files.h"
#include "base/qt_text.h"

#include <QDateTime>
#include <QFile>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLockFile>

namespace dltl::core {

void noteInHistory(HistoryEntries& entries, const HistoryEntry& entry) {
    constexpr std::size_t mostEntries = 500;
    std::erase_if(entries, [&](const HistoryEntry& old) { return old.formula == entry.formula; });
    entries.insert(entries.begin(), entry);
    entries.resize(std::min(entries.size(), mostEntries));
}

HistoryEntries readHistory(const std::string& path) {
    HistoryEntries entries;
    QFile file(qt(path));
    if (!file.open(QIODevice::ReadOnly))
        return entries;
    for (const auto& value : QJsonDocument::fromJson(file.readAll()).array()) {
        const QJsonObject entry = value.toObject();
        const auto text = [&](const char* key) { return entry[key].toString().toStdString(); };
        entries.push_back(
            {text("formula"), text("log"), text("outcome"),
             QDateTime::fromString(entry["time"].toString(), Qt::ISODate).toSecsSinceEpoch()});
    }
    return entries;
}

void changeHistory(const std::string& path, const std::function<void(HistoryEntries&)>& change) {
    constexpr int patienceMilliseconds = 2000;
    QLockFile lock(qt(path + ".lock"));
    lock.tryLock(patienceMilliseconds);
    HistoryEntries entries = readHistory(path);
    change(entries);
    QJsonArray array;
    for (const auto& [formula, log, outcome, time] : entries)
        array.append(QJsonObject{
            {"formula", qt(formula)},
            {"log", qt(log)},
            {"outcome", qt(outcome)},
            {"time", QDateTime::fromSecsSinceEpoch(time).toUTC().toString(Qt::ISODate)}});
    writeFile(path, QJsonDocument(array).toJson().toStdString(), {.isPrivate = true});
}

} // namespace dltl::core

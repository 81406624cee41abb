#include "findings/provenance.h"

#include "analysis/period.h"
#include "base/input_file.h"
#include "log/display.h"
#include "log/import/load.h"
#include "log/pseudonyms.h"
#include "rules/filters.h"
#include "table/database/database_url.h"

#include <QDateTime>
#include <QFile>
#include <QFileInfo>

namespace dltl::core {
namespace {

constexpr const char* noChecksum =
    "not known: the file has changed since it was opened, or cannot be read again";

std::optional<std::string> checksumOf(const std::string& path, const EventLog& log,
                                      const Job& job) {
    QFile file(QString::fromStdString(path));
    QCryptographicHash hash(QCryptographicHash::Sha256);
    if (!QFileInfo(file).isFile() || !file.open(QIODevice::ReadOnly))
        return std::nullopt;
    for (QByteArray block; !(block = file.read(1 << 20)).isEmpty(); job.throwIfCancelled())
        hash.addData(block);
    if (file.error() != QFile::NoError || log.hasChanged(path))
        return std::nullopt;
    return hash.result().toHex().toStdString();
}

std::string nameAndSizeOf(const std::string& path, const EventLog& log) {
    const QFileInfo file(QString::fromStdString(path));
    return file.fileName().toStdString() +
           (file.isFile() && !log.hasChanged(path)
                ? ", " + counted(static_cast<std::size_t>(file.size()), "byte")
                : "");
}

std::string daysOfLog(const EventLog& log) {
    const auto period = periodOf(log);
    return period ? concat(dayText(period->first), " to ", dayText(period->second)) : "";
}

std::string asOfText(const EventLog& log) {
    return !log.isClassic() && log.asOf() ? timeText(*log.column(Role::Time), *log.asOf()) : "";
}

std::string choicesIn(const ImportOptions& options) {
    std::vector<std::string> choices;
    for (const ImportOption& option : importOptionTable())
        for (const std::string& value : option.valuesIn(options))
            if (!option.holdsPaths())
                choices.push_back(concat(option.name, ": ", value));
    return join(choices, "; ");
}

} // namespace

std::vector<std::pair<std::string, std::string>> provenanceOf(const Register& all) {
    const EventLog& log = all.log();
    const ImportOptions& options = all.options().import;
    std::vector<std::pair<std::string, std::string>> facts;
    constexpr std::size_t mostListed = 40;
    std::vector<std::string> files = log.files();
    if (files.size() > mostListed && log.origin().format == LogFormat::Synthea) {
        std::string checksums;
        bool areKnown = true;
        for (const std::string& path : files) {
            if (path == options.caseTable || !isFile(path))
                continue;
            const std::optional<std::string> checksum = checksumOf(path, log, all.job());
            areKnown = areKnown && checksum;
            checksums += checksum.value_or("") + '\n';
        }
        facts = {{"Log", concat(nameAndSizeOf(files[0], log), ", with ",
                                counted(files.size() - 1, "file"))},
                 {"SHA-256 of their SHA-256 lines", areKnown ? digestOf(checksums) : noChecksum}};
        std::erase_if(files, [&](const std::string& path) { return path != options.caseTable; });
    }
    for (const std::string& path : files) {
        facts.emplace_back(facts.empty() || path != options.caseTable ? "Log" : "Case table",
                           isDatabaseUrl(path) ? path : nameAndSizeOf(path, log));
        if (path != frameName && !isDatabaseUrl(path) &&
            !QFileInfo(QString::fromStdString(path)).isDir())
            facts.emplace_back("SHA-256",
                               QFileInfo(QString::fromStdString(writeAheadLogOf(path))).size() > 0
                                   ? "not known: some of the database is in its -wal file"
                                   : checksumOf(path, log, all.job()).value_or(noChecksum));
    }
    const auto add = [&](const char* heading, std::string text) {
        if (const std::pair<std::string, std::string> fact(heading, std::move(text));
            !fact.second.empty() && std::ranges::count(facts, fact) == 0)
            facts.push_back(fact);
    };
    add("Read with", choicesIn(options));
    add("Contents",
        concat(counted(log.traceCount(), "case"), ", ", counted(log.eventCount(), "event")));
    add("Period", daysOfLog(log));
    add("As of", asOfText(log));
    for (const RuleFindings& rule : all.rules()) {
        const Analysis& analysis = *rule.result->analysis;
        add("Period checked", periodText(analysis.period));
        add("Closed after", join(analysis.activities.closing, ", "));
        add("Working hours", join(analysis.calendar.workingHours, "; "));
        add("Holidays", join(analysis.calendar.holidays, "; "));
    }
    add("Amounts from", all.options().amountColumn);
    add("People", pseudonymsOf(log) != nullptr ? "shown by pseudonyms" : "");
    add("Checked on",
        QDateTime::currentDateTimeUtc().toString("yyyy-MM-dd HH:mm 'UTC'").toStdString());
    return facts;
}

std::vector<std::string> lossesOf(const ImportReport& report) {
    std::vector<std::string> losses;
    for (const ImportReport::Finding& it : report.findings)
        if (it.isLoss() || it.message.severity != Severity::Note)
            losses.push_back(concat(
                it.message.place.line > 0 ? concat("line ", it.message.place.line, ": ") : "",
                it.summary));
    return losses;
}

} // namespace dltl::core

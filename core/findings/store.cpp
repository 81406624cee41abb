#include "findings/store.h"

#include "base/input_file.h"
#include "base/output_files.h"
#include "base/qt_text.h"
#include "table/database/database.h"

#include <QFile>
#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRandomGenerator>
#include <QStandardPaths>

namespace dltl::core {
namespace {

constexpr int storeVersion = 1;
constexpr int applicationId = 0x444C544C; // DLTL

constexpr auto schema = std::to_array<const char*>({
    "CREATE TABLE reviews (number INTEGER PRIMARY KEY, finding TEXT NOT NULL, status TEXT NOT NULL,"
    " comment TEXT, reviewer TEXT, time INTEGER, facts TEXT, amounts TEXT, source TEXT,"
    " set_aside INTEGER)",
    "CREATE TABLE rules (key TEXT PRIMARY KEY, own_key TEXT, meaning TEXT)",
    "CREATE TABLE runs (run INTEGER, time INTEGER, log TEXT, covers TEXT, rule_key TEXT,"
    " meaning TEXT, passed INTEGER, not_applicable INTEGER, pending INTEGER, unknown INTEGER,"
    " failed INTEGER, exceptions INTEGER, amount TEXT, settings TEXT)",
    "CREATE TABLE findings (id TEXT PRIMARY KEY, rule_key TEXT, rule TEXT, case_id TEXT,"
    " activity TEXT, time REAL, time_offset INTEGER, outcome TEXT, kind TEXT, amount REAL,"
    " gone_in_run INTEGER) WITHOUT ROWID",
    "CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT)",
});

constexpr const char* reviewFields =
    "finding, status, comment, reviewer, time, facts, amounts, source, set_aside";

/// Returns whether it has its tables.
bool isSetUp(const Database& database, const std::string& path) {
    const int version = database.valueOf("PRAGMA user_version").toInt();
    if (database.valueOf("PRAGMA application_id").toInt() != applicationId &&
        database.valueOf("SELECT count(*) FROM sqlite_master").toInt() > 0)
        throw Failure("this database is not a file of reviews", Place{path});
    if (version > storeVersion)
        throw Failure(concat("these reviews have version ", version,
                             ", from a newer DLTL Workbench; this one reads up to version ",
                             storeVersion),
                      Place{path});
    return version > 0;
}

QVariant orNull(std::optional<double> number) {
    return number ? QVariant(*number) : QVariant();
}

std::optional<double> numberOrNothing(const QVariant& value) {
    return value.isNull() ? std::nullopt : std::optional(value.toDouble());
}

std::string textAt(const QSqlQuery& row, int field) {
    return row.value(field).toString().toStdString();
}

void rememberRules(std::span<const RuleFindings> rules, const Database& database) {
    for (const RuleFindings& rule : rules)
        if (!rule.result->fault)
            database.run("REPLACE INTO rules VALUES (?, ?, ?)",
                         {qt(rule.key), qt(rule.ownKey), qt(rule.meaning)});
}

QString jsonOfMoney(const Money& money) {
    QJsonObject object;
    for (const auto& [currency, amount] : money)
        object[qt(currency)] = amount;
    return QJsonDocument(object).toJson(QJsonDocument::Compact);
}

Money moneyIn(const QVariant& json) {
    const QJsonObject object = QJsonDocument::fromJson(json.toByteArray()).object();
    Money money;
    for (const QString& currency : object.keys())
        money[currency.toStdString()] = object[currency].toDouble();
    return money;
}

ReviewHistories historiesIn(const Database& database) {
    ReviewHistories histories;
    database.forEachRow(QString("SELECT %1 FROM reviews ORDER BY number").arg(reviewFields),
                        [&](const QSqlQuery& row) {
                            const FindingId id = parseFindingId(textAt(row, 0)).value_or(0);
                            histories[id].push_back(
                                {id, reviewStatusNamed(textAt(row, 1)), textAt(row, 2),
                                 textAt(row, 3), row.value(4).toLongLong(),
                                 parseFindingId(textAt(row, 5)).value_or(0), textAt(row, 6),
                                 textAt(row, 7), row.value(8).toBool()});
                        });
    return histories;
}

} // namespace

std::string storeBeside(const std::string& path) {
    return path + ".sqlite";
}

std::string storeOfUser() {
    const std::string folder =
        QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation).toStdString() +
        "/dltl-workbench";
    makePrivateFolder(folder);
    return folder + "/pseudonyms.sqlite";
}

ReviewStore::ReviewStore(std::string path, std::vector<std::string> sources)
    : path_(std::move(path)), sources_(std::move(sources)) {}

ReviewStore::~ReviewStore() = default;

const Database* ReviewStore::reading() {
    if (!database_ && isFile(path_))
        database_ =
            std::make_unique<Database>(sqliteFile(path_, "cannot use the file of reviews", false));
    return database_ && isSetUp(*database_, path_) ? database_.get() : nullptr;
}

void ReviewStore::change(const std::function<void(const Database&)>& work) {
    if (!isFile(path_))
        createEmptyFile(path_, {sources_});
    if (reading(); !database_)
        throw Failure("cannot use the file of reviews: it is not a file", Place{path_});
    database_->inTransaction([&] {
        if (!isSetUp(*database_, path_)) {
            for (const char* statement : schema)
                database_->run(statement);
            database_->run(QString("PRAGMA application_id = %1").arg(applicationId));
            database_->run(QString("PRAGMA user_version = %1").arg(storeVersion));
        }
        work(*database_);
    });
}

std::vector<KnownRule> ReviewStore::knownRules() {
    std::vector<KnownRule> known;
    if (const Database* database = reading())
        database->forEachRow("SELECT own_key, key, meaning FROM rules ORDER BY rowid DESC",
                             [&](const QSqlQuery& row) {
                                 known.push_back({textAt(row, 0), textAt(row, 1), textAt(row, 2)});
                             });
    return known;
}

ReviewHistories ReviewStore::histories() {
    const Database* database = reading();
    return database != nullptr ? historiesIn(*database) : ReviewHistories();
}

void ReviewStore::addReviews(std::span<const RuleFindings> rules,
                             const std::function<std::vector<Review>(ReviewHistories)>& choose) {
    change([&](const Database& database) {
        rememberRules(rules, database);
        QSqlQuery insert =
            database.prepared(QString("INSERT INTO reviews (%1) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")
                                  .arg(reviewFields));
        for (const Review& it : choose(historiesIn(database)))
            database.run(insert, {qt(idText(it.finding)), qt(nameOf(it.status)), qt(it.comment),
                                  qt(it.reviewer), qint64{it.time}, qt(idText(it.facts)),
                                  qt(it.amounts), qt(it.source), it.isSetAside});
    });
}

std::optional<std::vector<KnownFinding>> ReviewStore::knownFindings() {
    const Database* database = reading();
    if (database == nullptr || database->valueOf("SELECT run FROM runs").isNull())
        return std::nullopt;
    std::vector<KnownFinding> known;
    database->forEachRow(
        "SELECT * FROM findings WHERE gone_in_run IS NULL", [&](const QSqlQuery& row) {
            const std::optional<double> time = numberOrNothing(row.value(5));
            known.push_back(
                {parseFindingId(textAt(row, 0)).value_or(0), textAt(row, 1), textAt(row, 2),
                 textAt(row, 3), textAt(row, 4),
                 time ? std::optional(Moment{*time, row.value(6).toInt()}) : std::nullopt,
                 textAt(row, 7), textAt(row, 8), numberOrNothing(row.value(9))});
        });
    return known;
}

Trends ReviewStore::trends() {
    Trends trends;
    if (const Database* database = reading())
        database->forEachRow("SELECT * FROM runs ORDER BY run", [&](const QSqlQuery& row) {
            TrendPoint point{row.value(1).toLongLong(),
                             textAt(row, 2),
                             textAt(row, 3),
                             textAt(row, 5),
                             {},
                             static_cast<std::size_t>(row.value(11).toULongLong()),
                             moneyIn(row.value(12)),
                             textAt(row, 13)};
            for (int field = 6; const Outcome outcome : allOutcomes)
                point.tally.add(outcome, row.value(field++).toULongLong());
            trends[textAt(row, 4)].push_back(std::move(point));
        });
    return trends;
}

void ReviewStore::saveRun(const Register& all) {
    change([&](const Database& database) {
        rememberRules(all.rules(), database);
        const qlonglong run = database.valueOf("SELECT max(run) FROM runs").toLongLong() + 1;
        std::vector<std::tuple<FindingId, const RuleFindings*, const Finding*>> inOrderOfIndex;
        for (const RuleFindings& rule : all.rules()) {
            if (rule.result->fault)
                continue;
            const TrendPoint point = all.trendOf(rule).back();
            QVariantList values = {run,           qint64{point.time},
                                   qt(point.log), qt(point.covers),
                                   qt(rule.key),  qt(point.meaning)};
            for (const Outcome outcome : allOutcomes)
                values.append(static_cast<qint64>(point.tally.of(outcome)));
            values.append({static_cast<qint64>(point.exceptions), jsonOfMoney(point.amount),
                           qt(point.settings)});
            database.run("INSERT INTO runs VALUES (?, ?,  ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                         values);
            for (const Finding& finding : rule.findings)
                inOrderOfIndex.emplace_back(finding.id, &rule, &finding);
        }
        std::ranges::sort(inOrderOfIndex);
        QSqlQuery insert =
            database.prepared("REPLACE INTO findings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL)");
        for (const auto& [id, rule, finding] : inOrderOfIndex) {
            all.job().throwIfCancelled();
            const KnownFinding it = all.asKnown(*rule, *finding);
            database.run(insert,
                         {qt(idText(id)), qt(it.ruleKey), qt(it.rule), qt(it.caseId),
                          qt(it.activity), it.time ? QVariant(it.time->instant) : QVariant(),
                          it.time.value_or(Moment()).offset, qt(it.outcome), qt(it.kind),
                          orNull(it.amount)});
        }
        QSqlQuery close = database.prepared("UPDATE findings SET gone_in_run = ? WHERE id = ?");
        for (const AbsentFinding& absent : all.absent())
            if (absent.why == Absence::Gone)
                database.run(close, {run, qt(idText(absent.id))});
    });
}

std::string ReviewStore::pseudonymSecret() {
    constexpr const char* select = "SELECT value FROM secrets WHERE name = 'pseudonyms'";
    if (reading() == nullptr || database_->valueOf(select).isNull())
        change([](const Database& database) {
            QRandomGenerator& random = *QRandomGenerator::system();
            database.run("INSERT OR IGNORE INTO secrets VALUES ('pseudonyms', ?)",
                         {qt(idText(random.generate64()) + idText(random.generate64()))});
        });
    return database_->valueOf(select).toString().toStdString();
}

void ReviewStore::copyTo(const std::string& path) {
    const QFileInfo target(qt(path));
    if (target.exists() && target == QFileInfo(qt(path_)))
        return;
    QString spare;
    for (int number = 1; spare.isEmpty() || QFile::exists(spare); ++number)
        spare = QString("%1.replaced-%2").arg(target.filePath()).arg(number);
    if (target.exists() && !QFile::rename(target.filePath(), spare))
        throw Failure("cannot set aside the reviews that are there", Place{path});
    if (reading() == nullptr)
        return;
    createEmptyFile(path, {{path_}});
    database_->run("VACUUM INTO ?", {target.absoluteFilePath()});
}

void ReviewPlace::moveBeside(const std::string& workspace) {
    ReviewStore(path).copyTo(storeBeside(workspace));
    dropDraft();
    *this = {storeBeside(workspace)};
}

void ReviewPlace::dropDraft() const {
    if (isDraft)
        QFile::remove(qt(path));
}

} // namespace dltl::core

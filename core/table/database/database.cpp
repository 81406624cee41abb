#include "table/database/database.h"

#include "base/diagnostic.h"
#include "base/qt_text.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QSqlError>
#include <clocale>
#include <mutex>

namespace dltl::core {

namespace {

std::string driverFolder;

struct QtDriver {
    const char* name;
    std::string_view debianPackage;
};

QtDriver qtDriverOf(DatabaseSettings::Driver driver) {
    constexpr auto drivers = std::to_array<QtDriver>({{"QSQLITE", "libqt6sql6-sqlite"},
                                                      {"QPSQL", "libqt6sql6-psql"},
                                                      {"QODBC", "libqt6sql6-odbc"}});
    return drivers[static_cast<std::size_t>(driver)];
}

/// Qt closes the connections in its list at exit, and would wait for one that is still at work.
struct UnlistedConnection : QSqlDatabase {
    explicit UnlistedConnection(const QString& driver) : QSqlDatabase(driver) {}
};

QSqlDatabase connectionFor(const DatabaseSettings& settings) {
    const auto [name, debianPackage] = qtDriverOf(settings.driver);
    prepareDatabaseDrivers();
    if (!QSqlDatabase::isDriverAvailable(name))
        throw Failure(concat(settings.refusal, ": Qt's driver ", name,
                             " is not installed; Debian has it in ", debianPackage),
                      Place{settings.source});
    return UnlistedConnection(name);
}

} // namespace

void prepareDatabaseDrivers() {
    static std::once_flag once;
    std::call_once(once, [] {
        static int count = 1;
        static std::string name = "dltl";
        static char* words = name.data();
        const std::string locale = std::setlocale(LC_ALL, nullptr); // Qt sets the host's.
        if (QCoreApplication::instance() == nullptr)
            new QCoreApplication(count, &words); // For as long as the process.
        std::setlocale(LC_ALL, locale.c_str());
        if (!driverFolder.empty())
            QCoreApplication::addLibraryPath(qt(driverFolder));
    });
}

void addDriverFolder(const std::string& folder) {
    driverFolder = folder;
}

DatabaseSettings sqliteFile(const std::string& path, std::string_view refusal, bool isReadOnly) {
    return {.source = path,
            .refusal = refusal,
            .name = QFileInfo(qt(path)).absoluteFilePath(),
            .options = QString("QSQLITE_BUSY_TIMEOUT=30000") +
                       (isReadOnly ? ";QSQLITE_OPEN_READONLY" : "")};
}

QString quotedSqlName(QString name) {
    return '"' + name.replace('"', R"("")") + '"';
}

Database::Database(DatabaseSettings settings)
    : settings_(std::move(settings)), database_(connectionFor(settings_)) {
    database_.setDatabaseName(settings_.name);
    database_.setConnectOptions(settings_.options);
    database_.setHostName(settings_.host);
    database_.setPort(settings_.port);
    database_.setNumericalPrecisionPolicy(QSql::HighPrecision);
    database_.open(settings_.user,
                   settings_.password); // If this fails, the first statement says why.
}

void Database::require(bool succeeded, const QSqlError& error) const {
    if (succeeded)
        return;
    QString cause = error.databaseText().isEmpty() ? error.text() : error.databaseText();
    // PostgreSQL goes on to quote our statement, which is not as the user wrote it.
    cause = cause.section("\nLINE ", 0, 0).simplified();
    throw Failure(concat(settings_.refusal, ": ",
                         cause.isEmpty() ? "the connection was lost" : cause.toStdString()),
                  Place{settings_.source});
}

QSqlDatabase Database::connection() const {
    require(database_.isOpen(), database_.lastError());
    return database_;
}

QSqlQuery Database::select(const QString& statement) const {
    QSqlQuery query(connection());
    query.setForwardOnly(true);
    const bool isDone = query.exec(statement);
    require(isDone, query.lastError());
    return query;
}

bool Database::next(QSqlQuery& query) const {
    if (query.next())
        return true;
    require(!query.lastError().isValid(), query.lastError());
    return false;
}

QSqlQuery Database::prepared(const QString& statement) const {
    QSqlQuery query(connection());
    query.setForwardOnly(true);
    const bool isPrepared = query.prepare(statement);
    require(isPrepared, query.lastError());
    return query;
}

void Database::run(QSqlQuery& query, const QVariantList& values) const {
    for (int i = 0; i < values.size(); ++i)
        query.bindValue(i, values[i]);
    const bool isDone = query.exec();
    require(isDone, query.lastError());
}

void Database::run(const QString& statement, const QVariantList& values) const {
    QSqlQuery query = prepared(statement);
    run(query, values);
}

void Database::forEachRow(const QString& statement,
                          const std::function<void(const QSqlQuery&)>& take) const {
    for (QSqlQuery query = select(statement); next(query);)
        take(query);
}

QVariant Database::valueOf(const QString& statement) const {
    QSqlQuery query = select(statement);
    return next(query) ? query.value(0) : QVariant();
}

void Database::inTransaction(const std::function<void()>& work) const {
    run("BEGIN IMMEDIATE");
    try {
        work();
        run("COMMIT");
    } catch (...) {
        QSqlQuery(database_).exec("ROLLBACK"); // SQLite may have done so itself.
        throw;
    }
}

} // namespace dltl::core

// A connection through Qt SQL, whose every fault is a Failure that names the database.
#pragma once

#include <QSqlDatabase>
#include <QSqlQuery>
#include <QVariant>
#include <functional>
#include <string>

namespace dltl::core {

struct DatabaseSettings {
    enum class Driver { Sqlite, PostgreSql, Odbc };

    std::string source;       ///< A path, or a URL without its password.
    std::string_view refusal; ///< What each error starts with.
    Driver driver = Driver::Sqlite;
    QString name;
    QString options;
    QString host;
    int port = -1;
    QString user;
    QString password;
};

/// Qt loads its drivers only once there is an application. A host that is no Qt program, such as
/// Python, gets one when it first names a database.
void prepareDatabaseDrivers();
/// Where a wheel has them.
void addDriverFolder(const std::string& folder);

DatabaseSettings sqliteFile(const std::string& path, std::string_view refusal, bool isReadOnly);

/// Only the thread that made it may use it.
class Database {
public:
    explicit Database(DatabaseSettings settings);
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    DatabaseSettings::Driver driver() const { return settings_.driver; }
    /// For what needs no statement. Throws a Failure unless it is open.
    QSqlDatabase connection() const;

    QSqlQuery prepared(const QString& statement) const;
    void run(QSqlQuery& query, const QVariantList& values) const;
    void run(const QString& statement, const QVariantList& values = {}) const;
    /// Runs a statement that has no values to bind. Read its rows with `next`.
    QSqlQuery select(const QString& statement) const;
    /// Unlike Qt's own, it does not take a fault for the end of the rows.
    bool next(QSqlQuery& query) const;
    void forEachRow(const QString& statement,
                    const std::function<void(const QSqlQuery&)>& take) const;
    /// Of the first row; null if there is none.
    QVariant valueOf(const QString& statement) const;

    /// All of it or none, while no other program writes.
    void inTransaction(const std::function<void()>& work) const;

    void require(bool succeeded, const QSqlError& error) const;

private:
    DatabaseSettings settings_;
    QSqlDatabase database_;
};

/// In double quotes, as a name in SQL.
QString quotedSqlName(QString name);

} // namespace dltl::core

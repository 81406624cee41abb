#include "findings/database.h"

#include "base/diagnostic.h"
#include "base/qt_text.h"

#include <QFileInfo>
#include <QSqlError>
#include <QUuid>

namespace dltl::core {

Database::Database(std::string path)
    : path_(std::move(path)),
      database_(QSqlDatabase::addDatabase("QSQLITE", QUuid::createUuid().toString())) {
    database_.setDatabaseName(QFileInfo(qt(path_)).absoluteFilePath());
    database_.setConnectOptions("QSQLITE_BUSY_TIMEOUT=30000");
    database_.open(); // If this fails, the first statement says why.
}

Database::~Database() {
    const QString name = database_.connectionName();
    database_ = {};
    QSqlDatabase::removeDatabase(name);
}

void Database::require(bool succeeded, const QSqlError& error) const {
    if (!succeeded)
        throw Failure("cannot use the file of reviews: " +
                          (error.databaseText().isEmpty() ? error.text() : error.databaseText())
                              .toStdString(),
                      Place{path_});
}

QSqlQuery Database::prepared(const QString& statement) const {
    require(database_.isOpen(), database_.lastError());
    QSqlQuery query(database_);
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
    QSqlQuery query = prepared(statement);
    for (run(query, {}); query.next();)
        take(query);
    require(!query.lastError().isValid(), query.lastError());
}

QVariant Database::valueOf(const QString& statement) const {
    QSqlQuery query = prepared(statement);
    run(query, {});
    return query.next() ? query.value(0) : QVariant();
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

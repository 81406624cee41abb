// A SQLite file, whose every fault is a Failure that names it.
#pragma once

#include <QSqlDatabase>
#include <QSqlQuery>
#include <QVariant>
#include <functional>
#include <string>

namespace dltl::core {

class Database {
public:
    explicit Database(std::string path);
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;
    ~Database();

    QSqlQuery prepared(const QString& statement) const;
    void run(QSqlQuery& query, const QVariantList& values) const;
    void run(const QString& statement, const QVariantList& values = {}) const;
    void forEachRow(const QString& statement,
                    const std::function<void(const QSqlQuery&)>& take) const;
    /// Of the first row; null if there is none.
    QVariant valueOf(const QString& statement) const;

    /// All of it or none, while no other program writes.
    void inTransaction(const std::function<void()>& work) const;

private:
    void require(bool succeeded, const QSqlError& error) const;

    std::string path_;
    QSqlDatabase database_;
};

} // namespace dltl::core

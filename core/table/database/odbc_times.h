// Reads ODBC's timestamps past Qt, which takes them for local time, and so moves those that this
// machine's clocks skipped. It also drops their microseconds.
#pragma once

#include <QSqlQuery>
#include <string>
#include <vector>

namespace dltl::core {

class OdbcTimes {
public:
    /// For a query of another driver, it has no column.
    explicit OdbcTimes(const QSqlQuery& query);

    bool has(std::size_t column) const { return column < isTime_.size() && isTime_[column]; }
    /// Of the current row, before any later column is read. Empty for NULL.
    std::string textOf(std::size_t column) const;

private:
    std::vector<bool> isTime_;
    void* statement_ = nullptr;
};

} // namespace dltl::core

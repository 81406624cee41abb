#include "table/database/odbc_times.h"

#include "base/diagnostic.h"

#include <QCoreApplication>
#include <QDir>
#include <QLibrary>
#include <QSqlDriver>
#include <QSqlField>
#include <QSqlRecord>
#include <QSqlResult>

namespace dltl::core {
namespace {

/// `SQL_TIMESTAMP_STRUCT`
struct OdbcTimestamp {
    std::int16_t year;
    std::uint16_t month, day, hour, minute, second;
    std::uint32_t nanoseconds;
};

using OdbcGetData = std::int16_t (*)(void* statement, std::uint16_t column, std::int16_t type,
                                     void* value, std::intptr_t room, std::intptr_t* length);

/// From the driver manager that Qt's plugin uses, of which a machine may have several.
OdbcGetData findOdbcGetData() {
#ifdef _WIN32
    const QStringList libraries = {"odbc32"};
#else
    QStringList libraries;
    for (const QString& folder : QCoreApplication::libraryPaths())
        for (const QFileInfo& plugin : QDir(folder + "/sqldrivers").entryInfoList({"*qsqlodbc*"}))
            libraries += plugin.filePath();
#endif
    for (const QString& library : libraries)
        if (const QFunctionPointer found = QLibrary::resolve(library, "SQLGetData"))
            return reinterpret_cast<OdbcGetData>(found);
    throw Failure("the library of ODBC is not found, so times cannot be read");
}

} // namespace

OdbcTimes::OdbcTimes(const QSqlQuery& query) {
    if (!query.driver()->inherits("QODBCDriver"))
        return;
    const QSqlRecord record = query.record();
    for (int i = 0; i < record.count(); ++i)
        isTime_.push_back(record.field(i).metaType().id() == QMetaType::QDateTime);
    const QVariant handle = query.result()->handle();
    statement_ = *static_cast<void* const*>(handle.constData());
}

std::string OdbcTimes::textOf(std::size_t column) const {
    constexpr std::int16_t timestampType = 11; // SQL_C_TIMESTAMP, which ODBC 2 knows too.
    constexpr std::intptr_t lengthOfNull = -1;
    static const OdbcGetData getData = findOdbcGetData();
    OdbcTimestamp time{};
    std::intptr_t length = 0;
    if (const int code = getData(statement_, static_cast<std::uint16_t>(column + 1), timestampType,
                                 &time, sizeof time, &length);
        code != 0 && code != 1)
        throw Failure("the ODBC driver could not give a time");
    return length == lengthOfNull
               ? ""
               : QString::asprintf("%04d-%02d-%02d %02d:%02d:%02d.%06u", time.year, time.month,
                                   time.day, time.hour, time.minute, time.second,
                                   time.nanoseconds / 1'000)
                     .toStdString();
}

} // namespace dltl::core

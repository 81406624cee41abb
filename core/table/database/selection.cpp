#include "table/database/selection.h"

#include "base/diagnostic.h"
#include "base/ranges.h"
#include "table/database/query_text.h"
#include "table/table.h"

#include <QRegularExpression>
#include <QSqlDriver>
#include <QSqlRecord>

namespace dltl::core {
namespace {

using SqlDriver = DatabaseSettings::Driver;

DatabaseTable chosenTable(const Database& database, const std::string& wanted) {
    const std::vector<DatabaseTable> all = tablesIn(database);
    const std::vector<std::string> names = transformed(all, &DatabaseTable::name);
    if (wanted.empty() && all.size() == 1)
        return all[0];
    if (const DatabaseTable* table = findBy(all, &DatabaseTable::qualifiedName, wanted))
        return *table;
    if (const std::optional<std::size_t> place = placeOfName(names, wanted))
        return all[*place];
    if (all.empty())
        throw Failure("this database has no table that you may read");
    throw Failure(compose("this database has ",
                          wanted.empty() ? "" : concat("no table ", cited(wanted), ", but "),
                          citedList(names), "; choose one with ", optionFlag("table"),
                          ", or give a ", optionFlag("query")));
}

/// Qt would cut times to the millisecond, and cannot tell those with a zone from those without. So
/// the server gives each column as text.
void selectAsText(const Database& database, const QString& from, DatabaseSelection& selection) {
    database.select("SET LOCAL TIME ZONE DEFAULT; SET LOCAL extra_float_digits = 3; "
                    "SET LOCAL standard_conforming_strings = on");
    const QSqlRecord record = database.select("SELECT * FROM " + from + " AS q LIMIT 0").record();
    QStringList aliases;
    for (int i = 0; i < record.count(); ++i) {
        selection.names.push_back(record.fieldName(i).toStdString());
        aliases.append('c' + QString::number(i));
    }
    const QString renamed = " AS q(" + aliases.join(',') + ')';
    // A domain counts as the type that it narrows.
    QSqlQuery types = database.select(
        "SELECT pg_typeof(COALESCE(" + aliases.join(", NULL))::text, pg_typeof(COALESCE(") +
        ", NULL))::text FROM (SELECT) AS one LEFT JOIN (SELECT * FROM " + from + " AS q LIMIT 0)" +
        renamed + " ON true");
    database.next(types);
    QStringList cells;
    bool hasZone = false;
    for (int i = 0; i < record.count(); ++i) {
        const QString type = types.value(i).toString();
        const bool isDate = type == "date" || type.startsWith("timestamp with");
        cells.append(QString(type == "interval" ? "extract(epoch FROM %1)::float8::text"
                             : type == "money"  ? "%1::numeric::text"
                             : type == "bytea"  ? "%1"
                             : isDate && !type.endsWith("[]")
                                 ? "CASE WHEN isfinite(%1) THEN %1::text END"
                                 : "%1::text")
                         .arg(aliases[i]));
        if (QStringList{"smallint", "integer", "bigint", "numeric", "real", "double precision",
                        "money", "interval"}
                .contains(type))
            selection.numbers.insert(static_cast<std::size_t>(i));
        hasZone = hasZone || type == "timestamp with time zone";
    }
    types.finish();
    if (hasZone)
        selection.zone = database.valueOf("SHOW TimeZone").toString().toStdString();
    selection.statement = "SELECT " + cells.join(", ") + " FROM " + from + renamed;
    selection.likelyRows = QRegularExpression(R"(rows=(\d+))")
                               .match(database.valueOf("EXPLAIN " + selection.statement).toString())
                               .captured(1)
                               .toULongLong();
}

} // namespace

std::vector<DatabaseTable> tablesIn(const Database& database) {
    std::vector<DatabaseTable> tables;
    if (database.driver() == SqlDriver::PostgreSql) {
        database.forEachRow(
            "SELECT CASE WHEN pg_table_is_visible(c.oid) THEN relname::text ELSE nspname || '.' || "
            "relname END, "
            "nspname || '.' || relname, c.oid::regclass::text "
            "FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace "
            "WHERE relkind IN ('r', 'v', 'm', 'p', 'f') AND NOT relispartition AND nspname !~ "
            "'^pg_' "
            "AND nspname <> 'information_schema' AND has_table_privilege(c.oid, 'SELECT')",
            [&](const QSqlQuery& row) {
                tables.push_back({row.value(0).toString().toStdString(),
                                  row.value(1).toString().toStdString(), row.value(2).toString()});
            });
    } else if (database.driver() == SqlDriver::Sqlite) {
        database.forEachRow(
            "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB "
            "'sqlite_*'",
            [&](const QSqlQuery& row) {
                const QString name = row.value(0).toString();
                tables.push_back({name.toStdString(), name.toStdString(), quotedSqlName(name)});
            });
    } else {
        const QSqlDatabase connection = database.connection();
        for (const QString& name : connection.tables(QSql::Tables) + connection.tables(QSql::Views))
            tables.push_back({name.toStdString(), name.toStdString(),
                              connection.driver()->escapeIdentifier(name, QSqlDriver::TableName)});
    }
    std::ranges::sort(tables, {}, &DatabaseTable::name);
    return tables;
}

DatabaseSelection selectionFor(const Database& database, const ImportOptions& options,
                               std::optional<std::size_t> mostRows) {
    if (!options.table.empty() && !options.query.empty())
        throw Failure(compose(optionFlag("table"), " does not go with ", optionFlag("query")));
    DatabaseSelection selection;
    const QString query =
        options.query.empty() ? QString() : singleQuery(options.query, database.driver());
    // As a subquery, the text cannot be any other kind of statement.
    QString from = '(' + query + "\n)";
    if (query.isEmpty()) {
        const DatabaseTable table = chosenTable(database, options.table);
        selection.table = table.name;
        from = table.inSql;
    }
    selection.isOrdered = database.driver() == SqlDriver::Sqlite || ordersItsRows(query);
    // Some of ODBC's databases allow neither WITH nor ORDER BY in an inner query.
    selection.statement =
        database.driver() == SqlDriver::Odbc && !query.isEmpty() ? query : "SELECT * FROM " + from;
    if (database.driver() == SqlDriver::PostgreSql)
        selectAsText(database, from, selection);
    if (database.driver() != SqlDriver::Odbc && mostRows)
        selection.statement += " LIMIT " + QString::number(*mostRows);
    return selection;
}

} // namespace dltl::core

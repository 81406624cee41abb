// OCEL 2.0 as SQLite: a table of events and one of objects, and one more for each of their types.
#include "base/diagnostic.h"
#include "base/qt_text.h"
#include "log/ocel/ocel_readers.h"
#include "table/database/database.h"
#include "table/database/database_reader.h"
#include "table/database/database_thread.h"

#include <QSqlRecord>
#include <unordered_map>

namespace dltl::core {
namespace {

class OcelTables {
public:
    OcelTables(const Database& database, const HandOver& handOver)
        : database_(database), handOver_(handOver) {}

    ObjectLog read() {
        readObjects();
        readEvents();
        forEach("SELECT ocel_event_id, ocel_object_id FROM event_object", [&](const Cells& row) {
            const std::optional<ObjectLog::Code> event = log_.eventIds.find(row[0]);
            if (!event)
                throw Failure(concat("event_object names the event ", cited(row[0]),
                                     ", which the log lacks"));
            log_.addToEvent(*event, row[1]);
        });
        if (database_.connection().tables().contains("object_object"))
            forEach("SELECT ocel_source_id, ocel_target_id FROM object_object",
                    [&](const Cells& row) { log_.relate(log_.objectCalled(row[0]), row[1]); });
        return std::move(log_);
    }

private:
    using Cells = std::vector<std::string>;

    /// A row of a type's own table.
    struct TypedRow {
        std::string id;
        std::string time;
        std::string changedField;
        std::vector<std::pair<std::string, std::string>> attributes;
    };

    /// It sets `columns_` first.
    void forEach(const QString& statement, const std::function<void(const Cells&)>& take) {
        QSqlQuery query = database_.select(statement);
        const QSqlRecord record = query.record();
        columns_.clear();
        for (int i = 0; i < record.count(); ++i)
            columns_.push_back(record.fieldName(i).toStdString());
        for (Cells cells(columns_.size()); database_.next(query); take(cells)) {
            if (++rowCount_ % 4096 == 0)
                handOver_([] {}); // It throws once the user has cancelled.
            for (std::size_t i = 0; i < cells.size(); ++i)
                cells[i] = cellTextOf(query.value(static_cast<int>(i))).value_or("");
        }
    }

    void forEachTyped(const QString& kind, const std::function<void(TypedRow&)>& take) {
        Cells tables;
        forEach("SELECT ocel_type_map FROM " + kind + "_map_type",
                [&](const Cells& row) { tables.push_back(row[0]); });
        for (const std::string& table : tables) {
            forEach("SELECT * FROM " + quotedSqlName(kind + '_' + qt(table)),
                    [&](const Cells& cells) {
                        TypedRow row;
                        for (std::size_t i = 0; i < cells.size(); ++i)
                            (columns_[i] == "ocel_id"     ? row.id
                             : columns_[i] == "ocel_time" ? row.time
                             : columns_[i] == "ocel_changed_field"
                                 ? row.changedField
                                 : row.attributes.emplace_back(columns_[i], "").second) = cells[i];
                        take(row);
                    });
        }
    }

    void readObjects() {
        forEach("SELECT ocel_id, ocel_type FROM object",
                [&](const Cells& row) { log_.addObject(row[0], row[1]); });
        forEachTyped("object", [&](const TypedRow& row) {
            for (const auto& [name, value] : row.attributes)
                if (row.changedField.empty() ? !value.empty() : row.changedField == name)
                    log_.changeAttribute(log_.objectCalled(row.id), name, value, row.time);
        });
    }

    void readEvents() {
        std::unordered_map<std::string, TypedRow> details;
        forEachTyped("event", [&](TypedRow& row) {
            const std::string id = row.id;
            if (!details.emplace(id, std::move(row)).second)
                throw Failure(concat("two events have the id ", cited(id)));
        });
        forEach("SELECT ocel_id, ocel_type FROM event", [&](const Cells& row) {
            const TypedRow& own = details[row[0]];
            const ObjectLog::Code event = log_.addEvent(row[0], row[1], own.time);
            for (const auto& [name, value] : own.attributes)
                log_.setAttribute(event, name, value);
        });
    }

    const Database& database_;
    const HandOver& handOver_;
    std::size_t rowCount_ = 0;
    ObjectLog log_;
    Cells columns_;
};

} // namespace

ObjectLog readOcelSqlite(const std::string& path, Job& job) {
    const auto log = std::make_shared<ObjectLog>();
    readFromDatabase(path, job, [log](const Database& database, const HandOver& handOver) {
        *log = OcelTables(database, handOver).read();
    });
    return std::move(*log);
}

bool areTablesOfOcel(const std::vector<std::string>& tables) {
    return std::ranges::count(tables, "event_map_type") > 0 &&
           std::ranges::count(tables, "object_map_type") > 0;
}

} // namespace dltl::core

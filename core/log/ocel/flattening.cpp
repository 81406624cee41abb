#include "log/ocel/flattening.h"

#include "base/ranges.h"
#include "log/as_of.h"
#include "log/import/case_table.h"
#include "log/mapping/roles.h"
#include "log/mapping/table_log.h"
#include "log/ocel/object_links.h"
#include "log/shared_events.h"
#include "table/table_builder.h"

namespace dltl::core {
namespace {

using OcelCode = ObjectLog::Code;

constexpr const char* ocelActivity = "ocel:activity";
constexpr const char* ocelTime = "ocel:timestamp";

/// Those that some event names, sorted.
std::vector<std::string> typesWithEvents(const ObjectLog& log) {
    std::set<OcelCode> codes;
    for (const ObjectLog::Event& event : log.events)
        for (const OcelCode object : event.objects)
            codes.insert(log.objects[object].type);
    codes.erase(ObjectLog::undeclared);
    std::vector<std::string> types =
        transformed(codes, [&](OcelCode it) { return std::string(log.types[it]); });
    std::ranges::sort(types);
    return types;
}

std::string chosenType(const std::vector<std::string>& types, const std::string& wanted) {
    if (types.empty())
        throw Failure("the log is empty: it has no event with an object");
    if (wanted.empty() && types.size() == 1)
        return types[0];
    if (const std::optional<std::size_t> place = placeOfName(types, wanted))
        return types[*place];
    Diagnostic choices;
    for (const std::string& type : types)
        choices = compose(choices, choices.message.empty() ? "" : ", ",
                          optionValues("object-type", {type}));
    throw Failure(compose(wanted.empty() ? "this log is object-centric"
                                         : "no event has an object of the type " + cited(wanted),
                          "; choose what a case is with ", optionFlag("object-type"), ": ",
                          choices));
}

/// A time without an offset is compared by the clock.
bool hasBegunBy(const ObjectLog::Attribute& change, Moment time) {
    return !change.since || (change.since->offset == noOffset || time.offset == noOffset
                                 ? change.since->clock() <= time.clock()
                                 : change.since->instant <= time.instant);
}

class Flattener {
public:
    Flattener(ObjectLog& log, OcelCode caseType)
        : log_(log), caseType_(caseType), links_(log, caseType), ofTypes_(log.types.size()) {
        for (ObjectLog::Object& object : log.objects)
            std::ranges::stable_sort(object.attributes, {}, [](const ObjectLog::Attribute& it) {
                return std::pair(it.name, it.since ? it.since->instant : -HUGE_VAL);
            });
        nameColumns();
    }

    const std::string& caseColumn() const { return names_[0]; }

    Table table(const LoadOptions& options, Job& job, ImportReport& report) {
        TableGuide guide = guideForLog(options.import);
        guide.expect = [this, usual = guide.expect](const std::vector<std::string>& names) {
            std::vector<Expected> expected = usual(names);
            for (const std::size_t place : idPlaces_)
                expected[place] = Expected::Names;
            return expected;
        };
        TableBuilder builder(options, guide, job, report);
        builder.beginSource("", {{names_}, names_}, ',');
        job.beginStage(log_.events.size());
        for (OcelCode event = 0; event < log_.events.size(); ++event, job.advance(1))
            for (const OcelCode object : links_.ofEvent(event, caseType_))
                builder.addRow(rowOf(event, object), event + 1);
        Table table = builder.finish();
        dropEmptyColumns(table);
        for (const auto& [name, ids] : described_.objectOf)
            table.ofObjects.insert(name);
        return table;
    }

    /// After `table`.
    ObjectColumns columns() const {
        ObjectColumns all = described_;
        std::set<OcelCode> ownActivities;
        Column ownTimes{"", ColumnType::Date};
        Column allTimes = ownTimes;
        for (OcelCode code = 0; code < log_.events.size(); ++code) {
            const ObjectLog::Event& event = log_.events[code];
            const bool isOwn = !links_.ofEvent(code, caseType_).empty();
            allTimes.numbers.push_back(event.moment.instant);
            if (isOwn) {
                ownTimes.numbers.push_back(event.moment.instant);
                ownActivities.insert(event.activity);
                continue;
            }
            const std::string activity(log_.texts[event.activity]);
            for (const OcelCode object : event.objects) {
                const OcelCode type = log_.objects[object].type;
                all.outsideCases[names_[ofTypes_[type].id]].insert(activity);
                all.typesOfOtherActivities[activity].emplace(log_.types[type]);
            }
        }
        for (const OcelCode activity : ownActivities)
            all.typesOfOtherActivities.erase(std::string(log_.texts[activity]));
        const auto endOf = [](const Column& it) {
            return latestButStragglers(it, it.numbers.size()).value();
        };
        all.overrun = std::max(0.0, endOf(allTimes) - endOf(ownTimes));
        return all;
    }

    void reportOn(ImportReport& report) const {
        std::size_t outside = 0;
        std::size_t shared = 0;
        std::vector<bool> hasEvent(log_.objects.size());
        for (OcelCode event = 0; event < log_.events.size(); ++event) {
            const std::span<const OcelCode> cases = links_.ofEvent(event, caseType_);
            outside += cases.empty() ? 1 : 0;
            shared += cases.size() > 1 ? 1 : 0;
            for (const OcelCode object : cases)
                hasEvent[object] = true;
        }
        const std::size_t idle =
            std::ranges::count(log_.objects, caseType_, &ObjectLog::Object::type) -
            std::ranges::count(hasEvent, true);
        const std::string type = cited(log_.types[caseType_]);
        using enum ImportReport::Topic;
        if (outside > 0)
            report.note(DroppedEvents,
                        concat("left out ", counted(outside, "event"), " with no ", type), outside);
        if (idle > 0)
            report.warn(EmptyTraces,
                        concat("left out ", counted(idle, "object"), " of the type ", type,
                               " with no event"),
                        idle);
        if (shared > 0)
            report.note(Layout,
                        concat("cases share ", counted(shared, "event"),
                               "; each case has a copy, and across cases they count as one"),
                        shared);
        if (const std::size_t count = links_.undeclaredCount(); count > 0)
            report.warn(MissingValues,
                        concat("left out ", counted(count, "object"),
                               " that the log names, but does not have"),
                        count);
        if (!described_.withSeveral.empty())
            report.note(MissingValues,
                        concat("where there are several such objects, these have no value: ",
                               citedList(transformed(described_.withSeveral,
                                                     [](const auto& it) { return it.first; }))));
    }

private:
    /// The places of one type's columns.
    struct OfType {
        std::size_t id = 0;
        std::size_t ofCase = 0;
        std::optional<std::size_t> count; ///< Only if some event has several.
        std::map<OcelCode, std::size_t> attributes;
    };

    std::size_t addColumn(std::string name, bool holdsIds = false) {
        while (!taken_.insert(name).second)
            name += '_';
        if (holdsIds)
            idPlaces_.push_back(names_.size());
        names_.push_back(std::move(name));
        checkTableSize(0, names_.size());
        return names_.size() - 1;
    }

    /// Names do not depend on what the case is, so that a rule can be tried on each type.
    void nameColumns() {
        for (const ObjectLog::Event& event : log_.events)
            for (const ObjectLog::Attribute& attribute : event.attributes)
                ofEvents_[attribute.name];
        for (OcelCode event = 0; event < log_.events.size(); ++event)
            for (OcelCode type = 0; type < ofTypes_.size(); ++type)
                if (links_.ofEvent(event, type).size() > 1)
                    ofTypes_[type].count = 0;
        std::vector<std::size_t> owners(log_.names.size());
        for (const ObjectLog::Object& object : log_.objects)
            for (const ObjectLog::Attribute& attribute : object.attributes)
                if (object.type != ObjectLog::undeclared &&
                    ofTypes_[object.type].attributes.emplace(attribute.name, 0).second)
                    ++owners[attribute.name];
        const auto nameOfType = [&](OcelCode type) {
            const std::optional<OcelCode> namesake = log_.names.find(log_.types[type]);
            return concat(namesake && ofEvents_.contains(*namesake) ? "ocel:type:" : "",
                          log_.types[type]);
        };
        addColumn(nameOfType(caseType_), true);
        for (const std::string_view name :
             {std::string_view(ocelActivity), std::string_view(ocelTime), eventIdColumn})
            addColumn(std::string(name), name != ocelTime);
        for (auto& [name, place] : ofEvents_)
            place = addColumn(std::string(log_.names[name]));
        for (OcelCode type = 0; type < ofTypes_.size(); ++type) {
            OfType& places = ofTypes_[type];
            if (type != caseType_) {
                places.id = addColumn(nameOfType(type), true);
                places.ofCase = addColumn(concat(casePrefix, log_.types[type]), true);
            }
            if (places.count)
                places.count = addColumn(concat(log_.types[type], ":count"));
            for (auto& [name, place] : places.attributes) {
                const bool isUnique = owners[name] == 1 && !ofEvents_.contains(name) &&
                                      !log_.types.find(log_.names[name]);
                place = addColumn(isUnique ? std::string(log_.names[name])
                                           : concat(log_.types[type], ':', log_.names[name]));
                described_.objectOf[names_[place]] = names_[places.id];
            }
        }
    }

    std::string_view valueAt(OcelCode object, OcelCode name, Moment time) const {
        const auto changes = std::ranges::equal_range(log_.objects[object].attributes, name, {},
                                                      &ObjectLog::Attribute::name);
        const auto later = std::ranges::partition_point(
            changes, [&](const auto& it) { return hasBegunBy(it, time); });
        return later == changes.begin() ? "" : log_.texts[std::prev(later)->value];
    }

    void setId(std::size_t place, std::span<const OcelCode> objects) {
        if (objects.size() == 1)
            cells_[place] = log_.objectIds[objects[0]];
        else if (objects.size() > 1)
            described_.withSeveral[names_[place]].emplace(cells_[1]);
    }

    std::span<const std::string_view> rowOf(OcelCode code, const OcelCode& object) {
        const ObjectLog::Event& event = log_.events[code];
        cells_ = {log_.objectIds[object], log_.texts[event.activity], log_.texts[event.time],
                  log_.eventIds[code]};
        cells_.resize(names_.size());
        for (const ObjectLog::Attribute& attribute : event.attributes)
            cells_[ofEvents_.at(attribute.name)] = log_.texts[attribute.value];
        for (OcelCode type = 0; type < ofTypes_.size(); ++type) {
            const OfType& places = ofTypes_[type];
            const std::span<const OcelCode> own = type == caseType_
                                                      ? std::span(&object, 1)
                                                      : links_.ofEventInCase(code, object, type);
            if (places.count)
                cells_[*places.count] =
                    counts_[counts_.intern(concat(links_.ofEvent(code, type).size()))];
            if (type != caseType_) {
                setId(places.id, own);
                setId(places.ofCase, links_.ofCase(object, type));
            }
            for (const auto& [name, place] : places.attributes)
                cells_[place] = own.size() == 1 ? valueAt(own[0], name, event.moment) : "";
        }
        return cells_;
    }

    /// Most attributes of other types occur at none of these cases' events.
    static void dropEmptyColumns(Table& table) {
        std::erase_if(table.columns, [&](const Column& column) {
            return column.isCoded() ? column.values.size() < 2
                                    : column.missing.count() == table.rowCount;
        });
        table.header = transformed(table.columns, &Column::name);
    }

    ObjectLog& log_;
    OcelCode caseType_;
    ObjectLinks links_;
    std::vector<std::string> names_;
    std::set<std::string> taken_;
    std::vector<std::size_t> idPlaces_;
    std::map<OcelCode, std::size_t> ofEvents_; ///< The places of their attributes.
    std::vector<OfType> ofTypes_;
    ObjectColumns described_;
    StringPool counts_;
    std::vector<std::string_view> cells_;
};

} // namespace

LoadedLog flatten(ObjectLog log, const std::string& path, LoadOptions options, Job& job,
                  ImportReport report) {
    const std::vector<std::string> types = typesWithEvents(log);
    const std::string type = chosenType(types, options.import.objectType);
    Flattener flattener(log, log.types.find(type).value());
    ImportOptions& import = options.import;
    import.caseColumns = {flattener.caseColumn()};
    import.activityColumn = ocelActivity;
    import.timeColumn = ocelTime;
    import.keepsExactNames = true; // Ids that differ in letter case are different objects.
    // An object's attribute may have a name like these, and says nothing of the event.
    for (std::string* column : {&import.startColumn, &import.orderBy, &import.timeOfDayColumn})
        if (column->empty())
            *column = "none";
    LoadOptions ofEvents = options;
    ofEvents.import = withoutCaseTableTypes(import);
    Table table = flattener.table(ofEvents, job, report);
    flattener.reportOn(report);
    Origin origin{.path = path, .format = LogFormat::Ocel, .objects = flattener.columns()};
    origin.objects.types = types;
    origin.objects.caseType = type;
    options.keepsRows = false; // No row of the file stands for a copy.
    return logOfTable(std::move(origin), std::move(table), options, job, std::move(report));
}

} // namespace dltl::core

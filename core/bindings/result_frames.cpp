#include "bindings/result_frames.h"

#include "base/ranges.h"
#include "base/text.h"
#include "discovery/causes.h"
#include "findings/rows.h"
#include "insight/counts_text.h"
#include "log/display.h"

namespace dltl::core {
namespace {

using CellType = FrameColumn::Type;

/// Times with an offset are shown in the log's zone, or else in UTC.
std::string zoneOfTimes(const Column* dates, const EventLog& log) {
    const std::string& named = log.origin().zoneName;
    const bool hasOffsets = dates != nullptr && dates->holdsDates() &&
                            (dates->type != ColumnType::Date ||
                             dates->anyDate([](Moment it) { return it.offset != noOffset; }));
    return !hasOffsets                                    ? ""
           : named.empty()                                ? "UTC"
           : named.size() > 3 && named.starts_with("UTC") ? named.substr(3)
                                                          : named;
}

FrameColumn columnLike(const Column* column, std::string name, const EventLog& log) {
    const ColumnType type = column != nullptr ? column->type : ColumnType::Text;
    return {std::move(name),
            column != nullptr && column->holdsDates() ? CellType::Time
            : type == ColumnType::Number              ? CellType::Number
            : type == ColumnType::Integer             ? CellType::Integer
            : type == ColumnType::Boolean             ? CellType::Truth
                                                      : CellType::Text,
            zoneOfTimes(column, log)};
}

/// A day is given by its first instant, or as a deadline by its last.
double instantOfDay(Moment day, const Column* dates, bool isDeadline) {
    constexpr double microsecond = 1e-6;
    const double clock = day.date() + (isDeadline ? secondsPerDay : 0);
    return (dates != nullptr && dates->zone ? dates->whenClocksShow(clock).instant
                                            : clock - day.shift()) -
           (isDeadline ? microsecond : 0);
}

void addCell(FrameColumn& column, const GridCell& cell, const Column* dates,
             bool isDeadline = false) {
    std::string text;
    if (cell.type == GridCell::Type::Empty ||
        (cell.type == GridCell::Type::Text && column.type() != CellType::Text))
        column.addNull();
    else if (cell.type == GridCell::Type::Text)
        column.addText(cell.text);
    else if (column.type() == CellType::Text)
        column.addText((appendExact(text, cell), text));
    else
        column.addNumber(cell.type == GridCell::Type::Day
                             ? instantOfDay(cell.moment(), dates, isDeadline)
                             : cell.number);
}

void addRowOf(FrameColumn& column, EventIndex event, const EventLog& log) {
    log.sourceRows().empty() ? column.addNull() : column.addNumber(log.sourceRows()[event]);
}

Frame frameWith(std::initializer_list<std::pair<const char*, CellType>> columns) {
    Frame frame;
    for (const auto& [name, type] : columns)
        frame.emplace_back(name, type);
    return frame;
}

void addTallyColumns(Frame& frame, const std::vector<Tally>& tallies) {
    for (const Outcome outcome : allOutcomes) {
        FrameColumn& counts = frame.emplace_back(keyOf(outcome), CellType::Integer);
        for (const Tally& tally : tallies)
            counts.addNumber(static_cast<double>(tally.of(outcome)));
    }
    FrameColumn& rates = frame.emplace_back("pass_rate", CellType::Number);
    for (const Tally& tally : tallies)
        tally.passRate() ? rates.addNumber(*tally.passRate()) : rates.addNull();
}

} // namespace

Frame summaryFrame(NamedResults rules) {
    Frame frame = frameWith({{"rule", CellType::Text}});
    for (const NamedResult& rule : rules)
        frame[0].addText(rule.name);
    addTallyColumns(frame,
                    transformed(rules, [](const NamedResult& it) { return it.result->tally(); }));
    return frame;
}

Frame casesFrame(NamedResults rules, const EventLog& log) {
    const std::vector<std::string> keys =
        transformed(allOutcomes, [](Outcome it) { return keyOf(it); });
    Frame frame = frameWith({{"case", CellType::Text}});
    for (const std::uint32_t trace : log.tracesInFileOrder())
        frame[0].addText(log.traceId(trace));
    for (const NamedResult& rule : rules) {
        FrameColumn& column = frame.emplace_back(rule.name, CellType::Text);
        const Outcomes& outcomes = *rule.result->outcomes;
        for (const std::uint32_t trace : log.tracesInFileOrder())
            outcomes.covers(trace)
                ? column.addText(keys[static_cast<std::size_t>(outcomes.of(trace))])
                : column.addNull();
    }
    return frame;
}

std::vector<EventIndex> firstRowsOfCases(const EventLog& log) {
    if (log.sourceRows().empty())
        return {};
    return transformed(log.tracesInFileOrder(), [&](std::uint32_t trace) {
        return log.sourceRows()[log.eventsOf(trace).begin];
    });
}

Frame findingsFrame(const Register& all) {
    const EventLog& log = all.log();
    const RowMaker maker(all);
    const Column* time = log.column(Role::Time);
    Frame frame;
    for (const std::string_view heading : findingHeadings) {
        const bool isTime = heading == "time" || heading == "due" || heading == "other_time";
        frame.push_back(isTime && time != nullptr && time->holdsDates()
                            ? columnLike(time, std::string(heading), log)
                            : FrameColumn(std::string(heading),
                                          isTime || heading == "amount" ? CellType::Number
                                          : heading == "reviewed"       ? CellType::Time
                                          : heading == "new"            ? CellType::Truth
                                                                        : CellType::Text,
                                          "UTC"));
    }
    for (const Column* attribute : maker.attributes()) {
        const std::string& heading = maker.headings()[frame.size()];
        frame.push_back(columnLike(attribute, heading == "row" ? "log:row" : heading, log));
    }
    frame.emplace_back(std::string(factsHeading), CellType::Text);
    FrameColumn rows("row", CellType::Integer);
    GridRow cells;
    Detailer::Scratch scratch{{log, all.job()}};
    for (std::size_t i = 0; i < all.rules().size(); ++i) {
        const RuleFindings& rule = all.rules()[i];
        const Detailer detailer(rule, all.evaluator(), all.job());
        all.job().beginStep(i, all.rules().size());
        all.job().beginStage(rule.findings.size());
        for (const Finding& finding : rule.findings) {
            all.job().throwIfCancelled();
            all.job().advance(1);
            maker.fill(cells, rule, finding, detailer.of(finding, scratch));
            for (std::size_t column = 0; column < cells.size(); ++column)
                addCell(frame[column], cells[column], time, frame[column].name() == "due");
            addRowOf(rows, finding.event, log);
        }
    }
    frame.push_back(std::move(rows));
    return frame;
}

Frame truthFrame(NamedResults rules, const EventLog& log, Evaluator& evaluator, Job& job) {
    constexpr EventIndex none = std::numeric_limits<EventIndex>::max();
    const std::span<const EventIndex> rows = log.sourceRows();
    std::vector<EventIndex> events(rows.empty() ? log.eventCount() : log.sourceRowCount(), none);
    for (EventIndex event = 0; event < log.eventCount(); ++event)
        if (std::exchange(events[rows.empty() ? event : rows[event]], event) != none)
            throw Failure("each row of this table holds several events, so a row has no one truth");
    Frame frame;
    if (rows.empty()) {
        frame = frameWith({{"case", CellType::Text}, {"position", CellType::Integer}});
        for (const EventIndex event : events) {
            frame[0].addText(log.traceId(log.traceOf(event)));
            frame[1].addNumber(static_cast<double>(log.positionOf(event)));
        }
    }
    for (const NamedResult& rule : rules) {
        const ResultPtr whole =
            evaluator.evaluateAgain(rule.result->analysis, *rule.result, Detail::Truth, job);
        whole->throwIfFailed();
        const Outcomes& outcomes = *whole->outcomes;
        FrameColumn& column = frame.emplace_back(rule.name, CellType::Truth);
        for (const EventIndex event : events)
            event == none || !outcomes.covers(log.traceOf(event))
                ? column.addNull()
                : column.addNumber(outcomes.truth()[event] ? 1 : 0);
    }
    return frame;
}

Frame whyFrame(NamedResults rules, std::size_t trace, Evaluator& evaluator, Job& job) {
    Frame frame =
        frameWith({{"rule", CellType::Text}, {"outcome", CellType::Text}, {"why", CellType::Text}});
    for (const NamedResult& rule : rules) {
        if (!rule.result->outcomes->covers(trace))
            continue;
        const AnalysisPtr& analysis = rule.result->analysis;
        const ResultPtr whole =
            evaluator.evaluateAgain(analysis, *rule.result, Detail::Breaches, job);
        whole->throwIfFailed();
        const Explanation told = explain(*whole, trace, {}, evaluator.checker(*analysis), job);
        frame[0].addText(rule.name);
        frame[1].addText(keyOf(told.outcome));
        frame[2].addText(join(told.lines, " "));
    }
    return frame;
}

Frame causesFrame(NamedResults rules, const std::string& amountColumn, Evaluator& evaluator,
                  Job& job) {
    Frame frame = frameWith({{"rule", CellType::Text},
                             {"group", CellType::Text},
                             {"cases", CellType::Integer},
                             {"failed", CellType::Integer},
                             {"failure_rate", CellType::Number},
                             {"share_of_failures", CellType::Number},
                             {"amount", CellType::Number},
                             {"scope", CellType::Text}});
    for (const NamedResult& rule : rules) {
        const Causes causes = findCauses(rule.result, {amountColumn}, evaluator, job);
        for (const CauseGroup& group : causes.groups) {
            frame[0].addText(rule.name);
            frame[1].addText(group.label);
            frame[2].addNumber(static_cast<double>(group.failing.whole));
            frame[3].addNumber(static_cast<double>(group.failing.part));
            frame[4].addNumber(group.failing.share());
            frame[5].addNumber(Proportion{group.failing.part, causes.failing.part}.share());
            group.amount.size() == 1 ? frame[6].addNumber(group.amount.begin()->second)
                                     : frame[6].addNull();
            frame[7].addText(scopeOf(group, *rule.result->analysis->log));
        }
    }
    return frame;
}

Frame suggestionsFrame(const std::vector<Suggestion>& suggestions) {
    Frame frame = frameWith({{"sentence", CellType::Text}, {"kind", CellType::Text}});
    for (const Suggestion& it : suggestions) {
        frame[0].addText(it.sentence());
        frame[1].addText(nameOf(it.kind));
    }
    addTallyColumns(
        frame, transformed(suggestions, [](const Suggestion& it) { return it.result->tally(); }));
    return frame;
}

Frame failedEventsFrame(NamedResults rules, const EventLog& log, const Job& job) {
    BitVector traces(log.traceCount());
    for (const NamedResult& rule : rules)
        traces |= rule.result->outcomes->tracesWith(Outcome::Failed);
    std::vector<EventIndex> events;
    traces.forEachSet(0, traces.size(), [&](std::size_t trace) {
        for (EventIndex event = log.eventsOf(trace).begin; event < log.eventsOf(trace).end; ++event)
            events.push_back(event);
    });
    Frame frame = {{standardNameOf(Role::Case), CellType::Text},
                   {standardNameOf(Role::Activity), CellType::Text}};
    FrameColumn rows("row", CellType::Integer);
    for (const EventIndex event : events) {
        frame[0].addText(log.traceId(log.traceOf(event)));
        frame[1].addText(eventName(log, event));
        addRowOf(rows, event, log);
    }
    GridCell cell;
    for (const Column* attribute : log.attributes()) {
        job.throwIfCancelled();
        const auto* role = std::ranges::find_if(
            roleNames, [&](const RoleNames& it) { return log.column(it.role) == attribute; });
        if (role != roleNames.end() && role->role <= Role::Activity)
            continue;
        std::string name =
            role != roleNames.end() ? std::string(role->standardName) : attribute->name;
        while (role == roleNames.end() &&
               (name == "row" || findBy(roleNames, &RoleNames::standardName, name) != nullptr))
            name.insert(0, "log:");
        FrameColumn& column = frame.emplace_back(columnLike(attribute, name, log));
        for (const EventIndex event : events) {
            setToValue(cell, attribute, event);
            addCell(column, cell, attribute);
        }
    }
    frame.push_back(std::move(rows));
    return frame;
}

} // namespace dltl::core

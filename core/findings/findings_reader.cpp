#include "findings/findings_reader.h"

#include "base/json.h"
#include "findings/audit_workbook.h"
#include "log/import/source.h"
#include "log/plain_values.h"
#include "table/dates/dates.h"
#include "table/table_builder.h"

#include <QFile>
#include <QFileInfo>
#include <QJsonDocument>
#include <QLocale>

namespace dltl::core {
namespace {

/// The text under a heading; empty if there is none.
using CellOf = std::function<std::string(std::string_view heading)>;

Failure noFindingsFile(const std::string& why, const std::string& path) {
    return Failure(
        Diagnostic{.message = why, .place = {path}, .code = DiagnosticCode::NoFindingsFile});
}

bool isHeaderOfFindings(const std::vector<std::string>& names) {
    const auto has = [&](std::string_view wanted) {
        return std::ranges::any_of(
            names, [&](const std::string& it) { return equalsIgnoringCase(trimmed(it), wanted); });
    };
    // The sheet of findings that are no longer listed has an id and a status too.
    return has(factsHeading) ||
           (has("id") && (has("status") || has("comment") || has("outcome")) && !has("change"));
}

/// A heading that was renamed would hide what is under it.
void requireHeadings(const std::vector<std::string>& names) {
    const auto has = [&](std::string_view wanted) {
        return std::ranges::any_of(
            names, [&](const std::string& it) { return equalsIgnoringCase(it, wanted); });
    };
    for (const std::string_view wanted : {"id", "status", "comment"})
        if (!has(wanted) && (wanted == "id" ||
                             std::ranges::any_of(names,
                                                 [&](const std::string& it) {
                                                     return qt(it).contains(qt(wanted),
                                                                            Qt::CaseInsensitive);
                                                 }) ||
                             has("reviewer")))
            throw Failure(
                concat("the column ", cited(wanted), " is missing; give it that heading again"));
}

/// A spreadsheet may have saved it with its own marks.
std::optional<double> amountIn(const std::string& text) {
    if (const std::optional<Value> number = numberIn(text))
        return number->real();
    for (const QLocale::Language language : {QLocale::English, QLocale::German, QLocale::French}) {
        bool isRead = false;
        if (const double amount = QLocale(language).toDouble(qt(text), &isRead); isRead)
            return amount;
    }
    return std::nullopt;
}

std::optional<Moment> momentIn(const std::string& text) {
    const DateReadings date = readDate(text);
    const std::optional<Value> number = date.isDate() ? std::nullopt : numberIn(text);
    return number ? std::optional(Moment{number->real()}) : date.moment(date.certain);
}

void takeRow(const CellOf& cell, const Place& place, const std::function<void(FindingsRow)>& take) {
    FindingsRow row{.place = place};
    try {
        const std::string status = cell("status");
        row.review.status = status.empty() ? ReviewStatus::Open : reviewStatusNamed(status);
        row.review.comment = plainComment(cell("comment"));
        const std::string idCell = cell("id");
        const std::optional<FindingId> id = parseFindingId(trimmed(idCell));
        if (!id && idCell.empty() && !row.hasReview())
            return; // A total, say.
        if (!id)
            throw Failure(concat(cited(idCell), " is not the id of a finding"));
        row.finding = {*id,
                       "",
                       cell("rule"),
                       cell("case"),
                       cell("activity"),
                       momentIn(cell("time")),
                       cell("outcome"),
                       cell("kind"),
                       amountIn(cell("amount"))};
    } catch (const Failure& failure) {
        throw Failure(failure.diagnostic(), place);
    }
    const std::string facts = cell(factsHeading);
    const std::vector<std::string_view> parts = split(facts, '-');
    row.review.finding = row.finding.id;
    row.review.reviewer = cell("reviewer");
    row.review.time = static_cast<std::int64_t>(readDate(cell("reviewed")).certain.value_or(0));
    row.review.facts = parseFindingId(parts[0]).value_or(0);
    row.review.amounts = parts.size() > 1 ? parts[1] : "";
    row.shown = parts.size() > 2 ? ShownReview::parse(parts[2]) : ShownReview();
    row.review.source =
        concat(QFileInfo(qt(place.file)).absoluteFilePath().toStdString(), ' ', facts);
    take(std::move(row));
}

void readJsonLines(const std::string& path, Job& job,
                   const std::function<void(FindingsRow)>& take) {
    QFile file(qt(path));
    if (!file.open(QIODevice::ReadOnly))
        throw Failure("cannot read the file: " + file.errorString().toStdString(), Place{path});
    for (std::size_t number = 1; !file.atEnd(); ++number, job.throwIfCancelled()) {
        const QByteArray line = file.readLine().trimmed();
        QJsonParseError error;
        const QJsonObject object = QJsonDocument::fromJson(line, &error).object();
        if (!line.isEmpty() && !object.contains("id"))
            throw number == 1 && !(line + file.peek(1 << 16)).contains("\"status\"")
                ? noFindingsFile("this is no findings file: its first line has no id", path)
                : Failure("each line must be one JSON object with an id" +
                              (error.error == QJsonParseError::NoError
                                   ? ""
                                   : ": " + error.errorString().toStdString()),
                          Place{path, number});
        takeRow(
            [&](std::string_view heading) {
                return object[qt(heading)].toVariant().toString().toStdString();
            },
            {path, number}, take);
    }
}

} // namespace

void readFindings(const std::string& path, Job& job, const std::function<void(FindingsRow)>& take) {
    if (std::string_view name = path; removeSuffix(name, ".jsonl"))
        return readJsonLines(path, job, take);
    const TableGuide guide{isHeaderOfFindings, [](const std::vector<std::string>& names) {
                               return std::vector(names.size(), Expected::Names);
                           }};
    bool hasFindings = false;
    try {
        const Source source(path, "", job);
        const std::vector<std::string> sheets = source.kind() == Workbooks ? source.sheets(job)
                                                : source.isTable() ? std::vector<std::string>(1)
                                                                   : std::vector<std::string>();
        for (const std::string& sheet : sheets) {
            const LoadOptions options{.import = {.sheet = sheet}};
            TablePreview preview;
            try {
                preview = source.preview(options.import, guide, job);
            } catch (const Failure&) {
                if (sheet.empty() || sheet.starts_with(findingsSheet))
                    throw; // Other sheets need be no tables.
            }
            if (!isHeaderOfFindings(preview.columns))
                continue;
            hasFindings = true;
            requireHeadings(preview.columns);
            if (preview.firstRows.empty())
                continue;
            ImportReport unused;
            TableBuilder builder(options, guide, job, unused);
            source.readInto(builder, "", job);
            const Table table = builder.finish();
            std::map<std::string, const Column*, std::less<>> columns;
            for (const Column& column : table.columns)
                columns.emplace(qt(column.name).toLower().toStdString(), &column);
            const std::string name =
                sheets.size() > 1 ? concat(path, ", sheet ", cited(sheet)) : path;
            for (EventIndex row = 0; row < table.rowCount; ++row)
                takeRow(
                    [&](std::string_view heading) {
                        const auto found = columns.find(heading);
                        return found == columns.end() ? "" : textOf(found->second->at(row));
                    },
                    {name, table.lines.lineOf(row)}, take);
        }
    } catch (const Failure& failure) {
        Diagnostic fault = failure.diagnostic();
        fault.place.file = fault.place.file.empty() ? path : fault.place.file;
        if (std::ranges::count(fault.mentions, "encoding", &Mention::option) > 0)
            fault = {.message = std::string(notTextMessage), .place = fault.place};
        throw Failure(fault);
    }
    if (!hasFindings)
        throw noFindingsFile("this is no findings file: it has no columns 'id' and 'status'. To "
                             "make a CSV file of the workbook, save its sheet Findings",
                             path);
}

} // namespace dltl::core

#include "table/table_builder.h"

#include "base/parallel.h"
#include "base/text.h"
#include "table/types/chosen_types.h"

#include <chrono>
#include <map>
#include <utility>

namespace dltl::core {
namespace {

/// Numbers or dates that seldom repeat, for which a dictionary would be wasted.
bool holdsDistinctValues(const CellPart& cells, const Evidence& evidence) {
    using enum Evidence::Property;
    return 2 * cells.texts.size() > cells.codes.size() &&
           2 * (evidence[Number].count + evidence[CertainDate].count +
                evidence[OrderedDate].count) >
               cells.codes.size();
}

} // namespace

TableBuilder::TableBuilder(const LoadOptions& options, TableGuide guide, Job& job,
                           ImportReport& report)
    : options_(options), guide_(std::move(guide)), job_(job), report_(report) {
    seen_.commasSplitFields = true;
}

void TableBuilder::beginSource(std::string name, const SourceStart& start, char separator) {
    endSource();
    std::map<std::string, std::size_t> known;
    for (const std::string& column : seen_.names)
        known.emplace(column, known.size());
    table_.lines.setSource(name);
    Source source{std::move(name), separator};
    for (std::size_t i = 0; i < start.columns.size(); ++i) {
        const auto [found, isNew] = known.emplace(start.columns[i], known.size());
        source.places.push_back(found->second);
        if (isNew) {
            seen_.names.push_back(start.columns[i]);
            header_.push_back(start.header[i]);
        }
    }
    try {
        checkTableSize(table_.rowCount, seen_.names.size());
        const std::vector<Expected> expected = guide_.expect(seen_.names);
        seen_.expected.insert(seen_.expected.end(), expected.begin() + std::ssize(seen_.expected),
                              expected.end());
    } catch (const Failure& failure) {
        throw Failure(failure.diagnostic(), Place{.line = start.headerLine});
    }
    table_.names = seen_.names;
    seen_.evidence.resize(seen_.names.size());
    sourceEvidence_.assign(source.places.size(), {});
    seen_.commasSplitFields = seen_.commasSplitFields && separator == ',';
    marks_.resize(seen_.names.size());
    sharedEvidence_.resize(seen_.names.size());

    shape_ = {start.header, {}, std::vector<std::atomic<bool>>(source.places.size())};
    while (!shape_.header.empty() && shape_.header.back().empty())
        shape_.header.pop_back();
    for (const std::size_t place : source.places)
        shape_.expected.push_back(seen_.expected[place]);
    sources_.push_back(std::move(source));
    if (start.titleRows > 0)
        reportOnSource(Severity::Note, ImportReport::Topic::SkippedRows,
                       compose("the header is at line ", start.headerLine, "; skipped ",
                               counted(start.titleRows, "row"), " above it"),
                       start.titleRows);
}

void TableBuilder::addRow(std::span<const std::string_view> cells, std::size_t line) {
    constexpr std::size_t rowsInBlock = 8192;
    if (!pending_)
        pending_.emplace(shape_);
    pending_->add(cells, line);
    if (pending_->rowCount() == rowsInBlock)
        addPendingRows();
}

void TableBuilder::addPendingRows() {
    if (!pending_)
        return;
    job_.throwIfCancelled();
    pending_->close();
    add(std::move(*pending_));
    pending_.reset();
}

Evidence TableBuilder::addColumn(RowBlock& block, std::size_t column, std::size_t firstRow,
                                 std::size_t linesBefore) {
    const auto likelyRows = static_cast<std::size_t>(1.05 * static_cast<double>(table_.rowCount) /
                                                     std::max(job_.progress(), 0.001));
    const std::size_t place = sources_.back().places[column];
    RawColumn& all = table_.cells[place];
    const StringPool& texts = all.sharedTexts();
    const std::size_t known = texts.size();
    CellPart& cells = block.rows_.columns[column];
    Evidence evidence = std::move(block.evidence_[column]);
    bool hasManyTexts = false;
    CellCoder& coder = block.coders_[column];
    if (const std::vector<HashedText>* views = block.cellViews(column))
        coder = [views](StringPool& pool, StringPool::Code* codes) {
            pool.internAll(*views, codes);
        };
    if (coder) {
        const std::span codes = all.addShared(firstRow, block.rowCount(), coder, likelyRows);
        for (std::size_t code = known; code < texts.size(); ++code)
            requireUtf8Cell(texts[code]);
        evidence = sharedEvidence_[place].of(block.rows_, codes, texts,
                                             shape_.expected[column] == Expected::Names);
        hasManyTexts = true;
    } else if (block.packed_[column]) {
        all.addPacked(firstRow, std::move(*block.packed_[column]), likelyRows);
    } else if (holdsDistinctValues(cells, evidence)) {
        all.addOwn(firstRow, std::move(cells), linesBefore);
    } else {
        all.addShared(firstRow, cells, likelyRows);
        hasManyTexts = 8 * cells.texts.size() > block.rowCount();
    }
    // New texts are examined here, by one thread, which for names is little work.
    shape_.repeatsEarlierTexts[column] =
        hasManyTexts && (shape_.expected[column] == Expected::Names ||
                         2 * (texts.size() - known) < block.rowCount());
    return evidence;
}

void TableBuilder::add(RowBlock block, std::size_t linesBefore, int threads) {
    const std::size_t firstRow = table_.addRows(block.rows_.rowLines, linesBefore);
    parallelFor(threads, sourceEvidence_.size(), [&](std::size_t i) {
        sourceEvidence_[i].append(addColumn(block, i, firstRow, linesBefore), linesBefore,
                                  sources_.back().name);
    });
    repeatedHeaders_.append(block.repeatedHeaders_, linesBefore);
}

void TableBuilder::reportOnSource(Severity severity, ImportReport::Topic topic,
                                  const Diagnostic& message, std::size_t count) {
    const std::string& name = sources_.back().name;
    report_.add(severity, topic, compose(name.empty() ? "" : concat("in ", name, ", "), message),
                count);
}

void TableBuilder::endSource() {
    addPendingRows();
    for (std::size_t i = 0; i < sourceEvidence_.size(); ++i) {
        using enum Evidence::Property;
        const Source& source = sources_.back();
        Evidence& evidence = sourceEvidence_[i];
        // Another file's decimal comma must not make a thousand of this one's 1.234.
        if (!source.name.empty() && source.separator == ',' && !evidence[CommaOnly] &&
            !evidence[PointOnly])
            evidence.tallies[PointOnly] = evidence[EitherPoint];
        DecimalMarks& marks = marks_[source.places[i]];
        if (evidence[PointOnly] || evidence[CommaOnly])
            marks.shown.insert(source.separator);
        else if (evidence[EitherPoint] || evidence[EitherComma])
            marks.unclear.emplace(source.separator,
                                  evidence[evidence[EitherPoint] ? EitherPoint : EitherComma]);
        seen_.evidence[source.places[i]].append(evidence, 0, source.name);
    }
    sourceEvidence_.clear();
    if (const Occurrences rows = std::exchange(repeatedHeaders_, {}); rows.count() > 0)
        reportOnSource(Severity::Note, ImportReport::Topic::SkippedRows,
                       compose("skipped the header where it is repeated: ", rows.places()),
                       rows.count());
}

void TableBuilder::reportLackingColumns(Table& table) {
    for (const Source& source : sources_) {
        std::vector<bool> isPresent(header_.size());
        for (const std::size_t place : source.places)
            isPresent[place] = true;
        std::vector<std::string> lacking;
        for (std::size_t place = 0; place < header_.size(); ++place) {
            if (!isPresent[place] && !header_[place].empty()) {
                lacking.push_back(seen_.names[place]);
                table.sourceLacking.emplace(seen_.names[place], source.name);
            }
        }
        if (!lacking.empty())
            report_.warn(ImportReport::Topic::MissingValues,
                         concat(source.name, " lacks ", citedList(lacking),
                                ", so its rows have no value there"),
                         lacking.size());
    }
}

void TableBuilder::refuseUnsettledDecimalMark(std::size_t column) const {
    const DecimalMarks& marks = marks_[column];
    for (const auto& [separator, cell] : marks.unclear)
        if (!marks.shown.empty() && !marks.shown.contains(separator) &&
            options_.import.decimalMark.empty())
            throw Failure(compose(cellText(cited(cell.text), "a number"), " in ",
                                  cited(seen_.names[column]),
                                  " may have decimals or thousands, and the other files are of "
                                  "another kind; choose ",
                                  optionFlag("decimal"), ' ',
                                  optionValues("decimal", {"point", "comma"}, " or ")),
                          cell.place());
}

/// A spreadsheet that expects the month first makes a date of 03/04/2024, with day and month
/// swapped, and leaves 13/04/2024 as text.
void TableBuilder::refuseHalfConvertedDates(const Column& column, const Evidence& evidence) const {
    using enum Evidence::Property;
    const std::size_t texts = evidence[OrderedDate].count;
    if (sources_.size() > 1 || sources_[0].separator != 0 || texts == 0 ||
        evidence[CertainDate].count < 2 ||
        evidence[DayFirstOnly].count + evidence[MonthFirstOnly].count < texts)
        return;
    std::size_t lateDays = 0;
    column.anyDate([&](Moment date) {
        using namespace std::chrono;
        const sys_days day{days(static_cast<std::int64_t>(date.date() / secondsPerDay))};
        lateDays += static_cast<unsigned>(year_month_day(day).day()) > 12 ? 1 : 0;
        return lateDays > texts;
    });
    if (lateDays == texts)
        throw Failure(compose("a spreadsheet may have swapped day and month in ",
                              cited(column.name), ", where only days after the 12th are text (",
                              evidence[OrderedDate].example(),
                              "); open the original export, or trust the dates with ",
                              optionFlag("type"), ' ', cited(column.name + "=date")));
}

Table TableBuilder::finish() {
    endSource();
    if (table_.rowCount == 0)
        throw Failure("the log is empty: it has a header but no events");
    Table table{
        .rowCount = table_.rowCount, .header = header_, .zones = zones_, .isOrdered = isOrdered_};
    reportLackingColumns(table);
    const std::vector<ColumnRule> rules = chooseColumnRules(seen_, options_.import, report_);
    table.columns = table_.buildColumns(rules, options_.threads, job_, report_);
    const auto chosen = chosenTypes(seen_.names, options_.import);
    for (std::size_t i = 0; i < rules.size(); ++i) {
        if (rules[i].type == ColumnType::Number)
            refuseUnsettledDecimalMark(i);
        if (rules[i].type == ColumnType::Date && !chosen[i])
            refuseHalfConvertedDates(table.columns[i], seen_.evidence[i]);
    }
    table.lines = std::move(table_.lines);
    return table;
}

} // namespace dltl::core

#include "table/xlsx/xlsx_reader.h"

#include "table/xlsx/sheet_layout.h"
#include "table/xlsx/sheet_rows.h"

namespace dltl::core {
namespace {

class XlsxReader {
public:
    XlsxReader(const ZipArchive& archive, TableBuilder& table, Job& job)
        : workbook_(archive, job), table_(table), options_(table.options().import), job_(job) {}

    void read(const std::string& name) {
        workbook_.loadShared(job_);
        layout_ = layoutOfWorkbook(workbook_, options_.sheet, table_.guide(), job_);
        table_.beginSource(name, layout_, 0);
        cells_.resize(layout_.columns.size());
        job_.beginStage(workbook_.archive.find(layout_.sheet->part)->size);
        const SheetNotes notes =
            readSheetRows(workbook_, *layout_.sheet,
                          {layout_.merged, decimalStyles(), !options_.keepsExactNames,
                           [this](const SheetRow& row) {
                               if (row.number > layout_.headerLine)
                                   add(row);
                               return true;
                           }},
                          job_);
        checkFormulas(uncomputed_);
        if (!notes.hasComputedFormula)
            checkFormulas(zeros_);
        reportSheets();
        reportCells(notes);
    }

private:
    std::vector<DecimalStyle> decimalStyles() const {
        const std::vector<Expected> expected = table_.expectedOfSource();
        std::vector<DecimalStyle> styles(layout_.firstColumn);
        for (std::size_t column = 0; column < expected.size(); ++column) {
            const bool isText =
                expected[column] == Expected::Names ||
                std::ranges::any_of(options_.types, [&](const std::string& type) {
                    return equalsIgnoringCase(type, layout_.columns[column] + "=text");
                });
            styles.push_back(isText                            ? DecimalStyle::AsShown
                             : options_.decimalMark == "comma" ? DecimalStyle::Comma
                                                               : DecimalStyle::ClearPoint);
        }
        return styles;
    }

    bool isInTable(std::size_t column) const {
        return column - layout_.firstColumn < cells_.size();
    }

    void add(const SheetRow& row) {
        bool hasContent = false;
        std::ranges::fill(cells_, std::string_view());
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            if (row.cells[column].empty())
                continue;
            if (isInTable(column)) {
                cells_[column - layout_.firstColumn] = row.cells[column];
                hasContent = true;
            } else {
                outside_.add(row.number, row.cells[column]);
            }
        }
        for (const std::size_t column : row.errors)
            if (isInTable(column))
                errors_.add(row.number);
        for (const auto& [columns, first] :
             {std::pair(&row.uncomputed, &uncomputed_), {&row.zeros, &zeros_}})
            for (const std::size_t column : *columns)
                if (isInTable(column) && !*first)
                    *first = CellPlace{column, row.number};
        lastRow_ = row.number;
        if (!hasContent)
            return;
        if (row.isHidden)
            hidden_.add(row.number);
        if (row.hasMergedValue)
            merged_.add(row.number);
        table_.addRow(cells_, row.number);
    }

    /// Those in the last row alone are nearly always totals, and do not stop the load.
    void checkFormulas(std::optional<CellPlace> first) {
        if (!first)
            return;
        const Diagnostic message =
            compose("the formula in ", columnLetters(first->column), first->row,
                    " has no saved value; open the workbook in a spreadsheet, let it recalculate, "
                    "and save it");
        if (first->row != lastRow_ || lastRow_ == layout_.headerLine + 1)
            throw Failure(message, Place{.line = first->row});
        table_.reportOnSource(Severity::Warning, ImportReport::Topic::UnreadableValues, message, 1);
    }

    void reportSheets() {
        std::vector<std::string> others;
        std::vector<std::string> hidden;
        for (const Sheet& sheet : workbook_.sheets)
            if (&sheet != layout_.sheet)
                (sheet.isHidden ? hidden : others).push_back(sheet.name);
        if (workbook_.sheets.size() > 1)
            table_.reportOnSource(
                Severity::Note, ImportReport::Topic::Layout,
                compose("read the ", layout_.sheet->isHidden ? "hidden " : "", "sheet ",
                        cited(layout_.sheet->name),
                        others.empty() ? "" : ", and not " + citedList(others),
                        hidden.empty() ? "" : ", and not the hidden " + citedList(hidden)));
        if (lastRow_ == sheetRows)
            table_.reportOnSource(
                Severity::Warning, ImportReport::Topic::Layout,
                compose(
                    "the sheet is full to its last row, so a longer export may have been cut off"));
    }

    void reportCells(const SheetNotes& notes) {
        using enum ImportReport::Topic;
        const auto report = [&](Severity severity, ImportReport::Topic topic,
                                const Occurrences& found, std::string_view verb,
                                std::string_view noun, std::string_view rest) {
            if (found.count() > 0)
                table_.reportOnSource(
                    severity, topic,
                    compose(verb, ' ', counted(found.count(), noun), rest, ": ", found.places()),
                    found.count());
        };
        report(Severity::Note, Layout, hidden_, "read", "hidden row", " like any other");
        report(Severity::Note, Layout, merged_, "gave", "row", " the value of a merged cell above");
        report(Severity::Warning, UnreadableValues, errors_, "read", "cell",
               " with an error such as #N/A as missing");
        report(Severity::Warning, UnreadableValues, outside_, "left out", "cell",
               " beside the table");
        std::vector<std::string> hidden;
        for (std::size_t column = 0; column < cells_.size(); ++column)
            if (notes.hiddenColumns[layout_.firstColumn + column])
                hidden.push_back(layout_.columns[column]);
        if (!hidden.empty())
            table_.reportOnSource(Severity::Note, Layout,
                                  compose("read ", counted(hidden.size(), "hidden column"),
                                          " like any other: ", citedList(hidden)),
                                  hidden.size());
    }

    Workbook workbook_;
    TableBuilder& table_;
    const ImportOptions& options_;
    Job& job_;
    SheetLayout layout_;
    std::vector<std::string_view> cells_;
    std::size_t lastRow_ = 0;
    Occurrences hidden_;
    Occurrences merged_;
    Occurrences errors_;
    Occurrences outside_;
    // The first formula of each kind whose result the file may not hold.
    std::optional<CellPlace> uncomputed_;
    std::optional<CellPlace> zeros_;
};

} // namespace

void readWorkbook(const ZipArchive& archive, const std::string& name, TableBuilder& table,
                  Job& job) {
    XlsxReader(archive, table, job).read(name);
}

TablePreview previewWorkbook(const ZipArchive& archive, const ImportOptions& options,
                             const TableGuide& guide, Job& job) {
    Workbook workbook(archive, job);
    workbook.loadShared(job);
    SheetLayout layout = layoutOfWorkbook(workbook, options.sheet, guide, job);
    return {std::move(layout.columns), std::move(layout.firstRows)};
}

} // namespace dltl::core

#include "table/xlsx/sheet_rows.h"

#include "base/text.h"
#include "table/xlsx/xml_part.h"

#include <map>

namespace dltl::core {
namespace {

class SheetRowsReader : public XmlPartReader {
public:
    SheetRowsReader(const Workbook& workbook, const SheetReading& reading)
        : workbook_(workbook), reading_(reading), mergedToCome_(reading.merged) {}

    SheetNotes notes;

private:
    struct Cell {
        std::size_t column = 0;
        std::size_t style = 0;
        std::string type;
        std::string text;
        bool hasFormula = false;
        bool hasValue = false;
    };
    struct MergedValue {
        std::size_t lastRow;
        std::string text;
    };

    void start(std::string_view element, Attributes attributes) override {
        if (!isInRows_) {
            isInRows_ = element == "sheetData";
            if (element == "col" && attributes.isTrue("hidden"))
                hideColumns(numberIn(attributes, "min", 1), numberIn(attributes, "max"));
        } else if (element == "c") {
            startCell(attributes);
        } else if (element == "v" || (element == "t" && !isPhonetic_)) {
            if (element == "t" && !isInline_)
                cell_.text.clear(); // Some programs write the text in both ways.
            isInline_ = element == "t";
            cell_.hasValue = true;
            collectText(cell_.text);
        } else if (element == "row") {
            startRow(attributes);
        } else if (element == "f") {
            cell_.hasFormula = true;
        } else if (element == "rPh") {
            isPhonetic_ = true;
        }
    }

    void end(std::string_view element) override {
        if (!isInRows_)
            return;
        if (element == "c")
            endCell();
        else if (element == "row")
            endRow();
        else if (element == "rPh")
            isPhonetic_ = false;
        else if (element == "sheetData")
            isInRows_ = false;
    }

    void hideColumns(std::size_t first, std::size_t last) {
        if (first >= 1 && first <= last && last <= sheetColumns)
            std::fill_n(notes.hiddenColumns.begin() + static_cast<std::ptrdiff_t>(first - 1),
                        last - first + 1, true);
    }

    void startRow(Attributes attributes) {
        const std::size_t number = numberIn(attributes, "r", row_.number + 1);
        if (number <= row_.number)
            throwDamagedWorkbook(concat("its row ", number, " follows row ", row_.number));
        row_.number = number;
        row_.isHidden = attributes.isTrue("hidden");
        nextColumn_ = 0;
    }

    void startCell(Attributes attributes) {
        const std::string_view name = attributes["r"];
        cell_.column = name.empty() ? nextColumn_ : CellPlace::named(name).column;
        nextColumn_ = cell_.column + 1;
        if (nextColumn_ > sheetColumns)
            throwDamagedWorkbook(concat("its row ", row_.number, " has too many cells"));
        cell_.style = numberIn(attributes, "s");
        cell_.type = attributes["t"];
        cell_.text.clear();
        cell_.hasFormula = cell_.hasValue = isInline_ = false;
    }

    /// Turns the cell's value into its text.
    void spellCell() {
        std::string& text = cell_.text;
        const std::string_view type = cell_.type;
        const NumberFormat& format =
            workbook_.formats[cell_.style < workbook_.formats.size() ? cell_.style : 0];
        const DecimalStyle style = cell_.column < reading_.styles.size()
                                       ? reading_.styles[cell_.column]
                                       : DecimalStyle::AsShown;
        if (type == "str" || type == "inlineStr" || isInline_) {
            unescapeCell(text);
        } else if (type == "s") {
            text = workbook_.sharedString(indexInWorkbook(trimmed(text)));
        } else if (type == "b") {
            text = text == "0" || text == "false" ? "FALSE" : "TRUE";
        } else if (type == "d") {
            spellIsoDate(text, format);
        } else if (type == "e" || !spellNumber(text, format, workbook_.countsFrom1904, style)) {
            row_.errors.push_back(cell_.column);
            text.clear();
        }
    }

    void endCell() {
        if (cell_.hasFormula && cell_.text.empty() && !(cell_.hasValue && cell_.type == "str"))
            row_.uncomputed.push_back(cell_.column);
        else if (cell_.hasFormula && cell_.text != "0")
            notes.hasComputedFormula = true;
        else if (cell_.hasFormula && workbook_.wantsRecalculation && !notes.hasComputedFormula)
            row_.zeros.push_back(cell_.column);
        if (cell_.text.empty())
            return;
        spellCell();
        const std::string_view text = trimmed(cell_.text);
        if (!text.empty())
            put(cell_.column, reading_.trims ? text : cell_.text);
    }

    /// One long text can be that of many cells, and so counts each time.
    void put(std::size_t column, std::string_view text) {
        checkUnpackedSize(textBytes_ += text.size(), workbook_.archive.packedBytes());
        if (column >= row_.cells.size())
            row_.cells.resize(column + 1);
        row_.cells[column] = text;
        hasContent_ = true;
    }

    void fillMergedCells() {
        for (; !mergedToCome_.empty() && mergedToCome_.front().top.row <= row_.number;
             mergedToCome_ = mergedToCome_.subspan(1))
            if (const auto [top, lastRow] = mergedToCome_.front();
                top.row == row_.number && top.column < row_.cells.size())
                merged_[top.column] = {lastRow, row_.cells[top.column]};
        std::erase_if(merged_, [&](const auto& it) { return it.second.lastRow < row_.number; });
        for (const auto& [column, value] : merged_) {
            if (column >= row_.cells.size() || row_.cells[column] != value.text) {
                put(column, value.text);
                row_.hasMergedValue = true;
            }
        }
    }

    void endRow() {
        if (!hasContent_ && row_.errors.empty() && row_.uncomputed.empty())
            return;
        fillMergedCells();
        if (!reading_.take(row_))
            stop();
        // The strings keep their memory for the next row.
        for (std::string& cell : row_.cells)
            cell.clear();
        for (std::vector<std::size_t>* columns : {&row_.errors, &row_.uncomputed, &row_.zeros})
            columns->clear();
        hasContent_ = row_.hasMergedValue = false;
    }

    const Workbook& workbook_;
    const SheetReading& reading_;
    std::span<const MergedCells> mergedToCome_;
    std::map<std::size_t, MergedValue> merged_; ///< By column.
    SheetRow row_;
    Cell cell_;
    std::size_t nextColumn_ = 0;
    std::uint64_t textBytes_ = 0;
    bool hasContent_ = false;
    bool isInRows_ = false;
    bool isInline_ = false;
    bool isPhonetic_ = false;
};

} // namespace

SheetNotes readSheetRows(const Workbook& workbook, const Sheet& sheet, const SheetReading& reading,
                         Job& job) {
    SheetRowsReader reader(workbook, reading);
    reader.read(workbook.archive, sheet.part, job);
    return std::move(reader.notes);
}

} // namespace dltl::core

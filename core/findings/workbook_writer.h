// Writes the sheets of an .xlsx file, row after row, in little memory. No cell is a formula.
#pragma once

#include "base/output_files.h"
#include "findings/grid.h"

#include <QTemporaryDir>
#include <map>

#include <span>

struct lxw_format;
struct lxw_workbook;
struct lxw_worksheet;

namespace dltl::core {

class WorkbookWriter {
public:
    enum class Style : std::uint8_t {
        Plain,
        Title,
        Bold,
        Heading,
        FigureHeading,
        Wrapped,
        Aside,
        Editable
    };

    /// Every fault throws a Failure.
    WorkbookWriter();
    WorkbookWriter(const WorkbookWriter&) = delete;
    WorkbookWriter& operator=(const WorkbookWriter&) = delete;
    ~WorkbookWriter();

    /// The name is made fit and unique. A width is in characters, and 0 hides its column.
    void beginSheet(std::string_view name, const std::vector<double>& widths);
    /// Each cell has the style of its column, or else the last one.
    void addRow(const GridRow& row, std::span<const Style> styles);
    void addRow(const GridRow& row, Style style = Style::Plain) { addRow(row, {&style, 1}); }
    /// Text across the columns, with room for all its lines.
    void addParagraph(const std::string& text, Style style);
    /// The row that was added last stays in view, and has filters for `rowCount` more.
    void markAsHeader(std::size_t rowCount, std::size_t frozenColumns);
    /// The next `rowCount` cells of the column offer a list.
    void offer(std::size_t column, std::size_t rowCount, std::span<const std::string_view> choices);

    void finishInto(OutputFiles& files);

private:
    void makeRoom(double lines);
    lxw_format* formatOf(Style style, GridCell::Type type);

    QTemporaryDir folder_; ///< Private, unlike the temporary files of the library.
    QByteArray folderPath_;
    lxw_workbook* book_ = nullptr;
    lxw_worksheet* sheet_ = nullptr;
    std::uint32_t row_ = 0;
    std::vector<double> widths_;
    std::vector<QString> names_;
    std::map<std::pair<Style, GridCell::Type>, lxw_format*> formats_;
};

} // namespace dltl::core

#include "findings/workbook_writer.h"

#include "base/diagnostic.h"
#include "base/qt_text.h"

#include <QFile>
#include <QRegularExpression>
#include <numeric>
#include <xlsxwriter.h>

namespace dltl::core {
namespace {

void requireWritten(lxw_error error) {
    if (error != LXW_NO_ERROR)
        throw Failure(concat("cannot write the workbook: ", lxw_strerror(error)));
}

/// Excel reads `_x0041_` as an escape, which the library does not guard against; and XML cannot
/// hold every character.
std::string fitForCell(const std::string& text) {
    constexpr qsizetype mostCharacters = 32'000;
    static const QRegularExpression escape("_(?=x[0-9A-Fa-f]{4}_)");
    if (text.size() < mostCharacters && text.find("_x") == std::string::npos &&
        std::ranges::none_of(text, [](char c) { return c == '\0' || c == '\xEF'; }))
        return text;
    QString fit = qt(text).replace(escape, "_x005F_");
    for (const char16_t unfit : {u'\0', u'\xFFFE', u'\xFFFF'})
        fit.replace(QChar(unfit), QChar::ReplacementCharacter);
    return (fit.size() > mostCharacters ? fit.first(mostCharacters) + "…" : fit).toStdString();
}

/// Where text wraps at spaces. Not every program fits a row to its text by itself.
double linesOfText(std::string_view text, double width) {
    double lines = 1;
    double used = 0;
    for (const std::string_view word : split(text, ' ')) {
        const auto length = static_cast<double>(characterCount(word));
        const bool wraps = used > 0 && used + length > width - 1;
        lines += (wraps ? 1 : 0) + std::floor(length / width) +
                 static_cast<double>(std::ranges::count(word, '\n'));
        used = (wraps ? 0 : used) + std::fmod(length, width) + 1;
    }
    return lines;
}

} // namespace

WorkbookWriter::WorkbookWriter() : folderPath_(folder_.path().toUtf8()) {
    lxw_workbook_options options{};
    options.constant_memory = LXW_TRUE;
    options.tmpdir = folderPath_.data();
    if (folder_.isValid())
        book_ = workbook_new_opt(folder_.filePath("book.xlsx").toUtf8().constData(), &options);
    if (book_ == nullptr)
        throw Failure("cannot write the workbook: " + folder_.errorString().toStdString());
}

WorkbookWriter::~WorkbookWriter() {
    if (book_ != nullptr)
        lxw_workbook_free(book_);
}

void WorkbookWriter::beginSheet(std::string_view name, const std::vector<double>& widths) {
    constexpr qsizetype longestName = 27;
    static const QRegularExpression unfit(R"([\[\]:*?/\\'\p{C}\x{10000}-\x{10FFFF}])");
    const QString stem = qt(name).replace(unfit, " ").left(longestName).trimmed();
    QString own = stem;
    for (int number = 2; std::ranges::count(names_, own.toCaseFolded()) > 0; ++number)
        own = stem + ' ' + QString::number(number);
    names_.push_back(own.toCaseFolded());
    sheet_ = workbook_add_worksheet(book_, own.toUtf8().constData());
    if (sheet_ == nullptr)
        throw Failure("cannot write the workbook: no sheet could be added");
    row_ = 0;
    widths_ = widths;
    for (std::size_t i = 0; i < widths.size(); ++i) {
        const auto column = static_cast<lxw_col_t>(i);
        lxw_row_col_options options{};
        options.hidden = widths[i] == 0 ? LXW_TRUE : LXW_FALSE;
        requireWritten(worksheet_set_column_opt(sheet_, column, column,
                                                widths[i] == 0 ? LXW_DEF_COL_WIDTH : widths[i],
                                                nullptr, &options));
    }
    constexpr std::uint8_t a4 = 9;
    worksheet_set_paper(sheet_, a4);
    worksheet_set_landscape(sheet_);
    constexpr double charactersOnPage = 200; // Any more would be too small to read.
    worksheet_fit_to_pages(sheet_,
                           static_cast<std::uint16_t>(std::ceil(
                               std::reduce(widths.begin(), widths.end()) / charactersOnPage)),
                           0);
}

lxw_format* WorkbookWriter::formatOf(Style style, GridCell::Type type) {
    // `_W` leaves the width of that letter free.
    constexpr auto numberFormats =
        std::to_array<const char*>({"", "", "General_W", "#,##0_W", "#,##0.00_W", "0.0%_W",
                                    "yyyy-mm-dd hh:mm", "yyyy-mm-dd", ""});
    lxw_format*& format = formats_[{style, type}];
    if (format != nullptr)
        return format;
    format = workbook_add_format(book_);
    // In a cell for text, what someone types is no formula either.
    if (const char* code = style == Style::Editable && type <= GridCell::Type::Text
                               ? "@"
                               : numberFormats[static_cast<std::size_t>(type)];
        *code != '\0')
        format_set_num_format(format, code);
    format_set_align(format, LXW_ALIGN_VERTICAL_TOP);
    const bool isHeading = style == Style::Heading || style == Style::FigureHeading;
    const bool isFigure = GridCell{type}.isFigure() || style == Style::FigureHeading;
    format_set_align(format, isFigure ? LXW_ALIGN_RIGHT : LXW_ALIGN_LEFT);
    format_set_indent(format, style == Style::FigureHeading ? 1 : 0);
    if (style == Style::Title || style == Style::Bold || isHeading)
        format_set_bold(format);
    if (style >= Style::Heading)
        format_set_text_wrap(format);
    if (style == Style::Title)
        format_set_font_size(format, 16);
    if (isHeading) {
        format_set_font_color(format, LXW_COLOR_WHITE);
        format_set_bg_color(format, 0x1F3A5F);
    }
    if (style == Style::Aside)
        format_set_font_color(format, 0x555555);
    if (style == Style::Editable) {
        format_set_bg_color(format, 0xFFF9E5);
        format_set_border(format, LXW_BORDER_THIN);
        format_set_border_color(format, 0xDDDDDD);
    }
    return format;
}

void WorkbookWriter::addRow(const GridRow& row, std::span<const Style> styles) {
    using enum GridCell::Type;
    constexpr double serialOf1970 = 25'569;
    constexpr double firstSoundSerial = 61; // Excel takes 1900 for a leap year.
    double lines = 1;
    for (std::size_t i = 0; i < row.size(); ++i)
        if (row[i].type == Text && widths_[i] > 0 &&
            styles[std::min(i, styles.size() - 1)] >= Style::Heading)
            lines = std::max(
                lines,
                linesOfText(
                    row[i].text,
                    widths_[i] -
                        (styles[std::min(i, styles.size() - 1)] == Style::FigureHeading ? 3 : 0)));
    makeRoom(lines);
    for (std::size_t i = 0; i < row.size(); ++i) {
        const GridCell& cell = row[i];
        const auto column = static_cast<lxw_col_t>(i);
        const Style style = styles[std::min(i, styles.size() - 1)];
        const bool isDate = cell.type == Time || cell.type == Day;
        const double number =
            !isDate ? cell.number
                    : (cell.type == Day ? cell.moment().date() : cell.moment().clock()) /
                              secondsPerDay +
                          serialOf1970;
        // A rate that would be rounded to 0% or 100% is given as its words.
        const bool isNumber =
            isDate ? number >= firstSoundSerial
                   : cell.isFigure() && !(cell.type == Share && std::abs(number - 0.5) > 0.4995 &&
                                          number != std::floor(number));
        if (isNumber)
            requireWritten(
                worksheet_write_number(sheet_, row_, column, number, formatOf(style, cell.type)));
        else if (cell.type != Empty)
            requireWritten(worksheet_write_string(
                sheet_, row_, column, fitForCell(shownText(cell)).c_str(), formatOf(style, Text)));
        else if (style == Style::Editable)
            requireWritten(worksheet_write_blank(sheet_, row_, column, formatOf(style, Text)));
    }
    ++row_;
}

void WorkbookWriter::makeRoom(double lines) {
    constexpr double mostLines = 25;
    if (lines > 1)
        requireWritten(worksheet_set_row(sheet_, row_,
                                         LXW_DEF_ROW_HEIGHT * std::min(lines, mostLines), nullptr));
}

void WorkbookWriter::addParagraph(const std::string& text, Style style) {
    makeRoom(
        style == Style::Title ? 2 : linesOfText(text, std::reduce(widths_.begin(), widths_.end())));
    requireWritten(
        worksheet_merge_range(sheet_, row_, 0, row_, static_cast<lxw_col_t>(widths_.size() - 1),
                              fitForCell(text).c_str(), formatOf(style, GridCell::Type::Text)));
    ++row_;
}

void WorkbookWriter::markAsHeader(std::size_t rowCount, std::size_t frozenColumns) {
    worksheet_freeze_panes(sheet_, row_, static_cast<lxw_col_t>(frozenColumns));
    requireWritten(worksheet_repeat_rows(sheet_, row_ - 1, row_ - 1));
    requireWritten(worksheet_autofilter(sheet_, row_ - 1, 0,
                                        static_cast<lxw_row_t>(row_ - 1 + rowCount),
                                        static_cast<lxw_col_t>(widths_.size() - 1)));
}

void WorkbookWriter::offer(std::size_t column, std::size_t rowCount,
                           std::span<const std::string_view> choices) {
    if (rowCount == 0)
        return;
    std::vector<std::string> texts(choices.begin(), choices.end());
    // Whether its texts are const differs between the library's versions.
    std::vector<std::remove_pointer_t<decltype(lxw_data_validation::value_list)>> list;
    for (std::string& text : texts)
        list.push_back(text.data());
    list.push_back(nullptr);
    lxw_data_validation validation{};
    validation.validate = LXW_VALIDATION_TYPE_LIST;
    validation.value_list = list.data();
    const auto own = static_cast<lxw_col_t>(column);
    requireWritten(worksheet_data_validation_range(
        sheet_, row_, own, static_cast<lxw_row_t>(row_ + rowCount - 1), own, &validation));
}

void WorkbookWriter::finishInto(OutputFiles& files) {
    requireWritten(workbook_close(std::exchange(book_, nullptr)));
    QFile made(folder_.filePath("book.xlsx"));
    if (made.open(QIODevice::ReadOnly))
        for (QByteArray block; !(block = made.read(1 << 20)).isEmpty();)
            files.write({block.constData(), static_cast<std::size_t>(block.size())});
    if (made.error() != QFile::NoError)
        throw Failure("cannot write the workbook: " + made.errorString().toStdString());
}

} // namespace dltl::core

#include "findings/audit_workbook.h"

#include "analysis/period.h"
#include "base/ranges.h"
#include "findings/provenance.h"
#include "findings/summaries.h"
#include "findings/workbook_writer.h"
#include "log/pseudonyms.h"

namespace dltl::core {
namespace {

using Style = WorkbookWriter::Style;

constexpr std::size_t rowsMeasured = 200;

/// To fit the first rows, within bounds. A heading may wrap at a space, and needs room for its
/// filter.
std::vector<double> widthsOf(const std::vector<std::string>& headings,
                             std::span<const GridRow> rows) {
    constexpr std::size_t widest = 60;
    std::vector<double> widths;
    for (std::size_t i = 0; i < headings.size(); ++i) {
        std::size_t width =
            std::ranges::max(transformed(split(headings[i], ' '), characterCount)) + 3;
        for (const GridRow& row : rows.first(std::min(rows.size(), rowsMeasured)))
            width =
                std::max(width, characterCount(shownText(row[i])) + (row[i].isFigure() ? 3 : 0));
        widths.push_back(static_cast<double>(std::min(width, widest) + 2));
    }
    return widths;
}

class AuditWorkbook {
public:
    AuditWorkbook(const FindingList& list, std::size_t rowsInSheet)
        : list_(list), all_(list.all), rowsBelowHeader_(rowsInSheet - 1) {}

    void write(const std::vector<Grid>& extras, OutputFiles& files) {
        addSummary();
        addFindings();
        std::vector<Grid> grids = {dueNext(all_), changesOf(all_, false)};
        if (Grid trend = trendOf(all_); trend.rows.size() > all_.rules().size())
            grids.push_back(std::move(trend));
        for (const std::vector<Grid>* some : {&extras, &std::as_const(grids)})
            for (const Grid& grid : *some)
                addGrid(grid);
        addProvenance();
        book_.finishInto(files);
    }

private:
    void addHeader(const std::vector<std::string>& headings, std::span<const GridRow> rows) {
        std::vector<Style> styles;
        for (std::size_t i = 0; i < headings.size(); ++i)
            styles.push_back(holdsFigures(rows, i) ? Style::FigureHeading : Style::Heading);
        book_.addRow(transformed(headings, GridCell::ofText), styles);
    }

    void addSummary() {
        const Grid grid = summaryByRule(all_);
        book_.beginSheet(grid.title, widthsOf(grid.headings, grid.rows));
        book_.addParagraph("Findings in " + all_.logName(), Style::Title);
        book_.addParagraph(headlineOf(all_), Style::Wrapped);
        if (const Analysis& analysis = *all_.rules()[0].result->analysis; !analysis.period.empty())
            book_.addParagraph(concat("The period checked is ", periodText(analysis.period), '.'),
                               Style::Wrapped);
        if (!list_.description.empty())
            book_.addParagraph(concat("The sheet of findings lists ", list_.description, '.'),
                               Style::Wrapped);
        if (!lossesOf(all_.importReport()).empty())
            book_.addParagraph("Not all of the log could be read as it stands; see the last sheet.",
                               Style::Wrapped);
        book_.addRow({});
        addHeader(grid.headings, grid.rows);
        for (std::size_t i = 0; i < grid.rows.size(); ++i)
            book_.addRow(grid.rows[i], i < all_.rules().size() ? Style::Wrapped : Style::Bold);
        book_.addRow({});
        book_.addParagraph(grid.note, Style::Aside);
    }

    void addFindings() {
        const RowMaker maker(all_);
        const std::vector<std::string>& headings = maker.headings();
        const auto columnOf = [&](std::string_view name) -> std::size_t {
            return std::ranges::find(headings, name) - headings.begin();
        };
        std::vector<GridRow> measured;
        forEachRow(maker, rowsMeasured / all_.rules().size() + 1,
                   [&](const GridRow& row) { measured.push_back(row); });
        std::vector<double> widths = widthsOf(headings, measured);
        std::vector<Style> styles(headings.size(), Style::Plain);
        for (const std::string_view name : {"status", "comment", "reviewer"})
            styles[columnOf(name)] = Style::Editable;
        styles[columnOf("reason")] = styles[columnOf("rule")] = Style::Wrapped;
        widths[columnOf("rule")] = std::min(widths[columnOf("rule")], 36.0);
        widths[columnOf("status")] = 12;
        widths[columnOf("comment")] = 40;
        widths[columnOf("reviewer")] = widths[columnOf("reviewed")] = 18;
        widths.back() = 0;

        std::size_t left = list_.size();
        std::size_t room = 0;
        const auto beginSheet = [&] {
            room = std::min(left, rowsBelowHeader_);
            left -= room;
            book_.beginSheet(findingsSheet, widths);
            addHeader(headings, measured);
            book_.markAsHeader(room, 1);
            book_.offer(columnOf("status"), room, reviewStatusNames);
        };
        beginSheet();
        forEachRow(maker, SIZE_MAX, [&](const GridRow& row) {
            if (room == 0)
                beginSheet();
            book_.addRow(row, styles);
            --room;
        });
    }

    void forEachRow(const RowMaker& maker, std::size_t mostOfRule,
                    const std::function<void(const GridRow&)>& take) const {
        GridRow row;
        for (std::size_t i = 0; i < all_.rules().size(); ++i) {
            const std::span findings = list_.of(i).first(std::min(list_.of(i).size(), mostOfRule));
            if (findings.empty())
                continue;
            const Detailer detailer(all_.rules()[i], all_.evaluator(), all_.job());
            all_.job().beginStep(i, all_.rules().size());
            all_.job().beginStage(findings.size());
            for (const Finding& finding : findings) {
                all_.job().throwIfCancelled();
                maker.fill(row, all_.rules()[i], finding, detailer.of(finding));
                take(row);
                all_.job().advance(1);
            }
        }
    }

    void addGrid(const Grid& grid) {
        for (std::span<const GridRow> rest = grid.rows; !rest.empty();) {
            const std::span rows = rest.first(std::min(rest.size(), rowsBelowHeader_));
            rest = rest.subspan(rows.size());
            book_.beginSheet(grid.title, widthsOf(grid.headings, rows));
            addHeader(grid.headings, rows);
            book_.markAsHeader(rows.size(), 0);
            for (const GridRow& row : rows)
                book_.addRow(row, Style::Wrapped);
        }
    }

    void addProvenance() {
        book_.beginSheet("What was checked", {24, 110});
        const auto add = [&](std::string heading, std::string text) {
            constexpr std::array styles = {Style::Aside, Style::Wrapped};
            if (!text.empty())
                book_.addRow({GridCell::ofText(std::move(heading)),
                              GridCell::ofText(withoutNames(std::move(text), all_.log()))},
                             styles);
        };
        const auto beginPart = [&](const std::string& title) {
            book_.addRow({});
            book_.addParagraph(title, Style::Heading);
        };
        book_.addParagraph("The log and the settings", Style::Heading);
        for (const auto& [heading, text] : provenanceOf(all_))
            add(heading, text);
        add("Listed", list_.description);
        beginPart("What was dropped or could not be read");
        const std::vector<std::string> losses = lossesOf(all_.importReport());
        add("", losses.empty() ? "Nothing was dropped, and no value was unreadable." : "");
        for (const std::string& loss : losses)
            add("", loss);
        for (const RuleFindings& each : all_.rules()) {
            const Result& result = *each.result;
            beginPart(each.title);
            add("Rule", each.meaning);
            add("Formula", result.text == each.meaning ? "" : result.text);
            add("Scope", result.analysis->scope);
            add("Severity", std::string(nameOf(each.rule.severity)));
            add("Owner", shownPerson(each.rule.owner, all_.log()));
            add("Notes", withoutAnyNames(each.rule.notes, all_.log()));
            add("No result", result.fault ? result.fault->message : "");
            for (const Diagnostic& found : result.warnings)
                add("Warning", found.message);
        }
    }

    const FindingList& list_;
    const Register& all_;
    std::size_t rowsBelowHeader_;
    WorkbookWriter book_;
};

} // namespace

void writeAuditWorkbook(const FindingList& list, const std::vector<Grid>& extras,
                        OutputFiles& files, std::size_t rowsInSheet) {
    AuditWorkbook(list, rowsInSheet).write(extras, files);
}

} // namespace dltl::core

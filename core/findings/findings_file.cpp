#include "findings/findings_file.h"

#include "base/csv_cell.h"
#include "base/pipeline.h"
#include "findings/audit_workbook.h"
#include "findings/overwriting.h"
#include "log/export/export.h"

namespace dltl::core {
namespace {

/// `ofRule` has the cells after the id that are the same in all rows of the rule. The id and the
/// facts need no quotes.
void appendCsv(std::string& out, const GridRow& row, std::string_view ofRule) {
    appendAll(out, row.front().text, ofRule);
    for (const GridCell& cell : std::span(row).subspan(3, row.size() - 4)) {
        if (cell.type == GridCell::Type::Text)
            appendSpreadsheetCell(out, cell.text);
        else if (cell.type != GridCell::Type::Empty)
            appendExact(out, cell);
        out += ',';
    }
    appendAll(out, row.back().text, '\n');
}

/// Each thread words a few rows at a time, so the memory does not grow with the list.
void writeLines(const FindingList& list, FindingsFormat format, OutputFiles& files) {
    constexpr std::size_t rowsAtOnce = 2'048;
    const Register& all = list.all;
    const RowMaker maker(all);
    const std::vector<std::string> keys = jsonKeysOf(maker.headings());
    if (format == FindingsFormat::Csv) {
        std::string header(byteOrderMark); // Without it, a spreadsheet garbles accents.
        for (const std::string& heading : maker.headings())
            appendAll(header, spreadsheetCell(heading), ',');
        header.back() = '\n';
        files.write(header);
    }
    struct Block {
        std::span<const Finding> findings;
        std::string text;
    };
    for (std::size_t i = 0; i < all.rules().size(); ++i) {
        const RuleFindings& rule = all.rules()[i];
        std::span<const Finding> rest = list.of(i);
        if (rest.empty())
            continue;
        const Detailer detailer(rule, all.evaluator(), all.job());
        const std::string ofRule =
            concat(',', spreadsheetCell(rule.title), ',', nameOf(rule.rule.severity), ',');
        all.job().beginStep(i, all.rules().size());
        all.job().beginStage(rest.size());
        runOrderedPipeline<Block>(
            rule.result->analysis->engine.threads,
            [&](Block& block) {
                all.job().throwIfCancelled();
                block.findings = rest.first(std::min(rest.size(), rowsAtOnce));
                rest = rest.subspan(block.findings.size());
                return !block.findings.empty();
            },
            [&](Block& block) {
                block.text.clear();
                GridRow row;
                Detailer::Scratch scratch{{all.log(), all.job()}};
                for (const Finding& finding : block.findings) {
                    maker.fill(row, rule, finding, detailer.of(finding, scratch));
                    format == FindingsFormat::Csv ? appendCsv(block.text, row, ofRule)
                                                  : appendJson(block.text, keys, row);
                }
                return &block;
            },
            [&](const Block* block) {
                files.write(block->text);
                all.job().advance(block->findings.size());
            });
    }
}

} // namespace

FindingsFormat findingsFormatOf(std::string_view path) {
    for (const auto& [suffix, format] : {std::pair(".csv", FindingsFormat::Csv),
                                         {".jsonl", FindingsFormat::JsonLines},
                                         {".xlsx", FindingsFormat::Workbook}})
        if (removeSuffix(path, suffix))
            return format;
    throw Failure(concat("the name of a findings file ends in .csv, .xlsx or .jsonl, but this is ",
                         cited(path)));
}

void writeFindings(const FindingList& list, const std::string& path, ExistingFile existing,
                   const std::vector<Grid>& extras) {
    const FindingsFormat format = findingsFormatOf(path);
    refuseToOverwrite(list.all.log(), path);
    OutputFiles files({list.all.log().files(), existing});
    files.open(path);
    refuseToLoseReviews(path, list);
    format == FindingsFormat::Workbook ? writeAuditWorkbook(list, extras, files)
                                       : writeLines(list, format, files);
    files.commit();
}

} // namespace dltl::core

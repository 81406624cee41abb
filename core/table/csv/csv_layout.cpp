#include "table/csv/csv_layout.h"

#include "base/line_blocks.h"
#include "base/text.h"
#include "table/csv/csv_records.h"

namespace dltl::core {
namespace {

/// The first rows of the file, as one separator splits them.
struct Sample {
    Sample(std::string_view text, char separatorToTry) : separator(separatorToTry) {
        scan = scanRecords(text, separator,
                           [&](std::span<const std::string_view> fields, std::size_t line) {
                               rows.push_back({line, {fields.begin(), fields.end()}});
                               return rows.size() < sampleRowCount ? "" : "enough";
                           });
    }

    char separator;
    std::vector<SampleRow> rows;
    RecordScan scan;
};

char separatorNamed(std::string_view name) {
    if (name == "tab" || name == "\\t")
        return '\t';
    if (name == "comma" || name == "semicolon")
        return name == "comma" ? ',' : ';';
    if (name.size() != 1 || name == "\"" || name == "\n" || name == "\r")
        throw Failure(compose(optionFlag("separator"), " takes ",
                              optionValues("separator", {"comma", "semicolon", "tab"}),
                              " or one character, not ", cited(name)));
    return name[0];
}

Sample bestSample(std::string_view text, const ImportOptions& options, const TableGuide& guide) {
    if (!options.separator.empty())
        return {text, separatorNamed(options.separator)};
    std::vector<Sample> samples;
    for (const char separator : {',', ';', '\t', '|'})
        samples.emplace_back(text, separator);
    const auto score = [&](const Sample& sample) {
        return std::pair(findHeader(sample.rows, guide).second, commonestWidth(sample.rows));
    };
    return *std::max_element(samples.begin(), samples.end(),
                             [&](const Sample& a, const Sample& b) { return score(a) < score(b); });
}

} // namespace

CsvLayout layoutOfCsv(std::string_view start, const ImportOptions& options,
                      const TableGuide& guide) {
    const Sample sample = bestSample(start, options, guide);
    if (sample.scan.isNotUtf8 || (sample.rows.empty() && !sample.scan.error.message.empty()))
        throw Failure(sample.scan.error, Place{.line = sample.scan.lineCount + 1});
    return {startOfSource(sample.rows, guide), sample.separator};
}

TablePreview previewCsv(InputFile& file, const ImportOptions& options, const TableGuide& guide) {
    std::string start;
    LineBlocks(file, csvSampleBytes).next(start);
    return layoutOfCsv(start, options, guide);
}

} // namespace dltl::core

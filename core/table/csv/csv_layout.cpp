#include "table/csv/csv_layout.h"

#include "base/line_blocks.h"
#include "base/text.h"
#include "table/csv/csv_records.h"

namespace dltl::core {
namespace {

/// The first rows of the file, as one separator splits them.
struct Sample {
    Sample(std::string_view text, char separatorToTry) : separator(separatorToTry) {
        CsvRecords records(text, separator);
        while (rows.size() < sampleRowCount && records.next())
            rows.push_back({records.line(), {records.fields().begin(), records.fields().end()}});
        if (records.isNotUtf8() || (rows.empty() && !records.error().message.empty()))
            failure = Failure(records.error(), Place{.line = records.line()});
    }

    char separator;
    std::vector<SampleRow> rows;
    std::optional<Failure> failure; ///< If no header can be looked for.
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
    if (sample.failure)
        throw Failure(*sample.failure);
    return {startOfSource(sample.rows, guide), sample.separator};
}

TablePreview previewCsv(InputFile& file, const ImportOptions& options, const TableGuide& guide) {
    std::string start;
    LineBlocks(file, csvSampleBytes).next(start);
    return layoutOfCsv(start, options, guide);
}

} // namespace dltl::core

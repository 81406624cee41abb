#include "log/import/source.h"

#include "base/input_file.h"
#include "base/ranges.h"
#include "log/import/file_content.h"
#include "log/import/load.h"
#include "log/synthea/synthea_export.h"
#include "table/arrow/arrow_reader.h"
#include "table/csv/csv_layout.h"
#include "table/csv/csv_reader.h"
#include "table/database/database_reader.h"
#include "table/xlsx/workbook.h"
#include "table/xlsx/xlsx_reader.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <set>

namespace dltl::core {
namespace {

/// Whether each name in the first line starts with the letter of a type.
bool startsAsMod(InputFile& file) {
    std::string_view line = trimmed(withoutByteOrderMark(file.peek(4096)));
    line = line.substr(0, line.find_first_of("\r\n"));
    return line.find_first_of(";\t|") == std::string_view::npos &&
           std::ranges::all_of(split(line, ','), [](std::string_view name) {
               return trimmed(name).empty() || trimmed(name).find_first_of("asnb@$") == 0;
           });
}

SourceKinds kindOfText(InputFile& file, std::string_view name) {
    const std::optional<LogFormat> format = splitLogFileName(name).format;
    if (format == LogFormat::Ocel) // Its reader says what is wrong with it.
        return ObjectLogs;
    return format == LogFormat::Xes                                     ? XesLogs
           : format == LogFormat::Mod || (!format && startsAsMod(file)) ? ModLogs
                                                                        : CsvLogs;
}

/// SQLite notices a page that is gone, but fills one that is cut short with zeros.
void refuseTruncatedSqlite(InputFile& file) {
    constexpr qint64 smallestPage = 512;
    const std::string_view header = file.peek(18);
    const qint64 pageBytes = header.size() < 18 ? 0
                                                : static_cast<unsigned char>(header[16]) << 8 |
                                                      static_cast<unsigned char>(header[17]) << 16;
    if (QFileInfo(QString::fromStdString(file.path())).size() % std::max(pageBytes, smallestPage) !=
        0)
        throw Failure("this SQLite file is truncated");
}

/// Archives come with notes and metadata, under suffixes that logs have too.
bool isLogInZip(const Source& zip, const std::string& name, const ImportOptions& options,
                const TableGuide& guide, Job& job) {
    const std::string_view suffix = splitLogFileName(name).suffix;
    if (suffix != ".txt" && suffix != ".xml" && suffix != ".json" && suffix != ".db")
        return true;
    try {
        const Source source = zip.inZip(name, job);
        return !source.isTable() || guide.isHeader(source.preview(options, guide, job).columns);
    } catch (const Failure&) {
        return suffix == ".txt"; // It may be a table, whose fault loading must report.
    }
}

bool haveSameColumns(const std::vector<Source>& sources, const ImportOptions& options,
                     const TableGuide& guide, Job& job) {
    std::set<std::set<std::string>> headers;
    for (const Source& source : sources) {
        if (!source.isTable())
            return false;
        const std::vector<std::string> columns = source.preview(options, guide, job).columns;
        headers.emplace(columns.begin(), columns.end());
    }
    return headers.size() == 1;
}

} // namespace

Source::Source(std::string path, const std::string& encoding, Job& job)
    : path_(std::move(path)), encoding_(encoding) {
    try {
        std::shared_ptr<InputFile> file = openStored(job);
        identify(*file, job);
        if (!QFileInfo(QString::fromStdString(path_)).isFile())
            pipe_ = std::move(file);
        else if (kind_ == Workbooks)
            archive_.reset();
    } catch (const Failure& failure) {
        throw placed(failure);
    }
}

Source Source::onServer(std::string url) {
    Source source;
    source.path_ = std::move(url);
    source.kind_ = Databases;
    return source;
}

std::string Source::fileName() const {
    return withoutFolder(zip_ ? member_.name : path_);
}

void Source::identify(InputFile& file, Job& job) {
    const std::string& name = zip_ ? member_.name : path_;
    const Content content = contentOf(file, name, encoding_);
    if ((content == Content::Parquet || content == Content::Sqlite) &&
        (zip_ || splitLogFileName(name).isGzipped))
        throw Failure(concat("this is ", content == Content::Parquet ? "a Parquet" : "a SQLite",
                             " file in an archive; unpack it first"));
    if (content == Content::Sqlite)
        refuseTruncatedSqlite(file);
    static const std::map<Content, SourceKinds> kinds = {{Content::Xes, XesLogs},
                                                         {Content::Parquet, Frames},
                                                         {Content::Sqlite, Databases},
                                                         {Content::Ocel, ObjectLogs},
                                                         {Content::Fhir, SyntheaLogs}};
    if (content != Content::Zip) {
        kind_ = kinds.contains(content) ? kinds.at(content) : kindOfText(file, name);
        return;
    }
    archive_ = std::make_shared<ZipArchive>(file, zip_.get());
    kind_ = isWorkbook(*archive_, job) ? unsigned{Workbooks} : 0;
}

Failure Source::placed(const Failure& failure) const {
    return {failure.diagnostic(), Place{zip_ ? concat(path_, '/', member_.name) : path_,
                                        failure.diagnostic().place.line}};
}

std::vector<std::string> Source::namesInZip() const {
    static const QRegularExpression aside(
        R"((^|/)(__MACOSX/|\.[^./]|~\$|(read_?me|licen[cs]e)[^/]*$))",
        QRegularExpression::CaseInsensitiveOption);
    std::vector<std::string> logs;
    std::vector<std::string> others;
    for (const ZipArchive::Member& member : archive_->members()) {
        const LogFileName name = splitLogFileName(member.name);
        if (!QString::fromStdString(member.name).contains(aside))
            (name.format ? logs : others).push_back(member.name);
    }
    std::ranges::sort(logs);
    // A lone file is identified by its content, whatever its name.
    return logs.empty() && others.size() == 1 ? others : logs;
}

Source Source::inZip(const std::string& name, Job& job) const {
    Source source;
    source.path_ = path_;
    source.encoding_ = encoding_;
    source.zip_ = archive_;
    source.member_ = *findBy(archive_->members(), &ZipArchive::Member::name, name);
    try {
        source.identify(*source.openStored(job), job);
        if (source.kind_ == 0)
            throw Failure("this is a zip inside a zip; unpack the outer one");
    } catch (const Failure& failure) {
        throw source.placed(failure);
    }
    source.archive_.reset();
    return source;
}

std::shared_ptr<InputFile> Source::openStored(Job& job) const {
    if (!zip_)
        return std::make_shared<InputFile>(path_, job);
    job.beginStage(member_.size);
    return zip_->open(member_, job);
}

std::shared_ptr<InputFile> Source::open(Job& job) const {
    if (pipe_)
        return pipe_;
    std::shared_ptr<InputFile> file = openStored(job);
    file->decode(encoding_);
    return file;
}

std::shared_ptr<const ZipArchive> Source::workbook(Job& job) const {
    return archive_ ? archive_ : std::make_shared<ZipArchive>(*openStored(job), zip_.get());
}

std::vector<std::string> Source::sheets(Job& job) const {
    return kind_ == Databases ? tablesOfDatabase(path_, job)
                              : transformed(Workbook(*workbook(job), job).sheets, &Sheet::name);
}

TablePreview Source::preview(const ImportOptions& options, const TableGuide& guide,
                             Job& job) const {
    try {
        return kind_ == Frames      ? previewArrow(*openParquet(path_, true, job).stream)
               : kind_ == Databases ? previewDatabase(path_, options, job)
               : kind_ == Workbooks ? previewWorkbook(*workbook(job), options, guide, job)
                                    : previewCsv(*open(job), options, guide);
    } catch (const Failure& failure) {
        throw placed(failure);
    }
}

void Source::readInto(TableBuilder& table, const std::string& name, Job& job) const {
    try {
        if (kind_ == Frames) {
            const auto [stream, rowCount] = openParquet(path_, false, job);
            return readArrow(*stream, rowCount, name, table, job);
        }
        kind_ == Databases   ? readDatabase(path_, name, table, job)
        : kind_ == Workbooks ? readWorkbook(*workbook(job), name, table, job)
                             : readCsv(*open(job), name, table);
    } catch (const Failure& failure) {
        throw placed(failure);
    }
}

std::vector<Source> logsIn(const Source& file, const ImportOptions& options,
                           const TableGuide& guide, Job& job, ImportReport& report) {
    if (!file.isZip())
        return {file};
    const std::vector<std::string> all = file.namesInZip();
    std::vector<std::string> names = all;
    if (std::ranges::count(all, options.sheet) > 0)
        names = {options.sheet};
    if (const std::vector<std::string> tables = syntheaTablesAmong(names); !tables.empty())
        names = tables;
    if (names.size() > 1)
        std::erase_if(names, [&](const std::string& name) {
            return !isLogInZip(file, name, options, guide, job);
        });
    if (names.empty())
        names = all;
    if (names.empty())
        throw Failure(
            "this zip holds no log: no file in it ends in .xes, .csv, .tsv, .xlsx or .mod",
            Place{file.path()});
    const std::vector<Source> sources =
        transformed(names, [&](const std::string& name) { return file.inZip(name, job); });
    if (sources.size() > 1 && !isSyntheaExport(sources) &&
        !haveSameColumns(sources, options, guide, job))
        throw Failure(compose("this zip holds ", citedList(names),
                              ", which are not tables of the same columns; choose one with ",
                              optionFlag("sheet")),
                      Place{file.path()});

    std::vector<std::string> others;
    std::ranges::set_difference(all, names, std::back_inserter(others));
    report.note(ImportReport::Topic::Layout,
                concat("from ", withoutFolder(file.path()), ", read ", citedList(names),
                       others.empty() ? "" : ", and not " + citedList(others)));
    return sources;
}

} // namespace dltl::core

#include "table/arrow/arrow_reader.h"

#include "base/pipeline.h"
#include "base/text.h"
#include "table/arrow/arrow_column.h"

#include <mutex>

namespace dltl::core {
namespace {

class ArrowTable {
public:
    explicit ArrowTable(ArrowStream& stream) : stream_(stream) {
        ArrowOwner<ArrowSchema> schema;
        require(stream.getSchema(&stream, &schema));
        if (std::string_view(schema.format) != "+s")
            throw Failure("this is one column, and a log needs a table");
        std::vector<std::string> names;
        for (std::int64_t i = 0; i < schema.childCount; ++i) {
            const std::string name =
                schema.children[i]->name != nullptr ? schema.children[i]->name : "";
            if (name.starts_with("__index_level_")) // The nameless index of pandas.
                continue;
            if (ArrowColumn column(*schema.children[i]); column.isReadable()) {
                columns.emplace_back(i, std::move(column));
                names.push_back(name);
            } else {
                leftOut.push_back(name);
            }
        }
        if (columns.empty())
            throw Failure("this table has no column of text, numbers or dates");
        start = startOfNamedColumns(std::move(names));
    }

    /// Null at the end.
    std::shared_ptr<const ArrowArray> nextBatch() {
        const auto batch = std::make_shared<ArrowOwner<ArrowArray>>();
        require(stream_.getNext(&stream_, batch.get()));
        return batch->release != nullptr ? batch : nullptr;
    }

    std::vector<std::pair<std::int64_t, ArrowColumn>> columns; ///< Each with its place in a batch.
    std::vector<std::string> leftOut;
    SourceStart start;

private:
    void require(int code) const {
        if (const char* why = code != 0 ? stream_.getLastError(&stream_) : nullptr; code != 0)
            throw Failure(concat("the table could not be read: ",
                                 why != nullptr ? why : "its source gave no reason"));
    }

    ArrowStream& stream_;
};

struct BatchSlice {
    std::shared_ptr<const ArrowArray> batch;
    std::int64_t first = 0;
    std::int64_t end = 0;
};

/// A column of texts goes straight into its dictionary, for as long as that is small.
struct FewTexts {
    TextCache cache;
    std::atomic<bool> areFew = true;
};

std::mutex openerMutex;
ParquetOpener parquetOpener;

} // namespace

void readArrow(ArrowStream& stream, std::size_t likelyRows, const std::string& name,
               TableBuilder& table, Job& job) {
    ArrowTable source(stream);
    table.beginSource(name, source.start, ',');
    for (std::size_t i = 0; i < source.columns.size(); ++i) {
        const ArrowColumn& column = source.columns[i].second;
        if (column.holdsNumbers())
            table.markAsNumbers(i);
        if (!column.zoneName().empty())
            table.noteZone(column.zoneName());
    }
    if (!source.leftOut.empty())
        table.reportOnSource(Severity::Warning, ImportReport::Topic::Columns,
                             compose("left out ", citedList(source.leftOut),
                                     ", since only text, dates and the usual numbers are read"),
                             source.leftOut.size());
    const auto rowsInBlock = static_cast<std::int64_t>(
        std::clamp<std::size_t>(400'000 / source.columns.size(), 256, 65'536));
    job.beginStage(likelyRows);
    std::vector<FewTexts> texts(source.columns.size());
    BatchSlice last;
    std::size_t rowsAdded = 0;
    runOrderedPipeline<BatchSlice>(
        table.options().threads,
        [&](BatchSlice& slice) {
            job.throwIfCancelled();
            while (!last.batch || last.end == last.batch->length)
                if (last = {source.nextBatch()}; !last.batch)
                    return false;
            slice =
                last = {last.batch, last.end, std::min(last.end + rowsInBlock, last.batch->length)};
            return true;
        },
        [&](const BatchSlice& slice) {
            RowBlock block = table.newBlock();
            block.setRowCount(static_cast<std::size_t>(slice.end - slice.first));
            const std::int64_t first = slice.batch->offset + slice.first;
            const std::int64_t end = slice.batch->offset + slice.end;
            for (std::size_t i = 0; i < source.columns.size(); ++i) {
                const ArrowColumn& column = source.columns[i].second;
                const ArrowArray& array = *slice.batch->children[source.columns[i].first];
                if (FewTexts& own = texts[i];
                    (column.holdsPlainTexts() && own.areFew) ||
                    (column.holdsTexts() && block.cellViews(i) != nullptr)) {
                    block.setCoder(i, [&, first, end](StringPool& pool, StringPool::Code* codes) {
                        column.internInto(pool, own.cache, array, first, end, codes);
                        own.areFew = pool.size() <= TextCache::mostTexts;
                    });
                    continue;
                }
                PackedCells* packed = block.packedCells(i);
                if (packed == nullptr || !column.pack(array, first, end, *packed))
                    block.setTexts(i, column.copyAsTexts(array, first, end));
            }
            block.close();
            return block;
        },
        [&](RowBlock& block) {
            const std::size_t count = block.rowCount();
            job.advance(count);
            table.add(std::move(block), std::exchange(rowsAdded, rowsAdded + count),
                      table.options().threads);
        });
}

TablePreview previewArrow(ArrowStream& stream) {
    ArrowTable source(stream);
    const std::shared_ptr<const ArrowArray> batch = source.nextBatch();
    const std::int64_t count = batch ? std::min<std::int64_t>(batch->length, sampleRowCount) : 0;
    source.start.firstRows.resize(static_cast<std::size_t>(count));
    for (const auto& [place, column] : source.columns) {
        const CellPart cells = count > 0 ? column.copyAsTexts(*batch->children[place],
                                                              batch->offset, batch->offset + count)
                                         : CellPart();
        for (std::size_t row = 0; row < cells.codes.size(); ++row)
            source.start.firstRows[row].emplace_back(cells.texts[cells.codes[row]]);
    }
    return source.start;
}

void setParquetOpener(ParquetOpener opener) {
    const std::lock_guard lock(openerMutex);
    parquetOpener = std::move(opener);
}

ParquetFile openParquet(const std::string& path, bool isPreview, Job& job) {
    std::unique_lock lock(openerMutex);
    const ParquetOpener open = parquetOpener;
    lock.unlock();
    if (!open)
        throw Failure("this is a Parquet file, which this program cannot read; export its events "
                      "as CSV or XES");
    return open(path, isPreview, job);
}

} // namespace dltl::core

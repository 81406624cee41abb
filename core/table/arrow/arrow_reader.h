// Reads a data frame, or a Parquet file, from its Arrow stream. The rows are on the lines from 1.
#pragma once

#include "table/arrow/abi.h"
#include "table/table_builder.h"

namespace dltl::core {

using ArrowStreamPtr = std::shared_ptr<ArrowOwner<ArrowStream>>;

/// It uses up the stream. With `name` as for `TableBuilder::beginSource`. `likelyRows` may be 0.
void readArrow(ArrowStream& stream, std::size_t likelyRows, const std::string& name,
               TableBuilder& table, Job& job);
TablePreview previewArrow(ArrowStream& stream);

struct ParquetFile {
    ArrowStreamPtr stream;
    std::size_t rowCount = 0;
};

/// With `isPreview`, the stream may end after a few rows. It throws a Failure.
using ParquetOpener = std::function<ParquetFile(const std::string& path, bool isPreview, Job&)>;

/// No library for Parquet is at hand but Python's, which this layer does not know. So a program
/// that has Python sets this, before it loads anything.
void setParquetOpener(ParquetOpener opener);
ParquetFile openParquet(const std::string& path, bool isPreview, Job& job);

} // namespace dltl::core

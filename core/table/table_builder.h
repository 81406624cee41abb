// Makes one typed table from the rows of text of one or more sources. Their columns are matched by
// name and typed together, so that one file's dates can settle the order of day and month in all.
#pragma once

#include "table/header.h"
#include "table/row_block.h"
#include "table/types/column_types.h"

#include <set>

namespace dltl::core {

class TableBuilder {
public:
    /// All but `guide` must outlive the builder.
    TableBuilder(const LoadOptions& options, TableGuide guide, Job& job, ImportReport& report);

    const LoadOptions& options() const { return options_; }
    const TableGuide& guide() const { return guide_; }

    /// The rows that follow are this source's. Messages give its `name` with each line, so leave
    /// that empty if it is the only source. A workbook's `separator` is 0.
    void beginSource(std::string name, const SourceStart& start, char separator);

    /// That column of the current source has numbers, which no decimal mark may read otherwise.
    void markAsNumbers(std::size_t column) { seen_.typed.insert(sources_.back().places[column]); }

    /// The rows come in no order that can be relied on, as from a server.
    void markAsUnordered() { isOrdered_ = false; }

    void noteZone(const std::string& name) { zones_.insert(name); }

    /// For each column of the current source.
    const std::vector<Expected>& expectedOfSource() const { return shape_.expected; }

    /// A row below the header, as for `RowBlock::add`.
    void addRow(std::span<const std::string_view> cells, std::size_t line);

    /// For a source that is read on several threads: each of them fills and closes blocks, which
    /// are then added in order. Their lines count from after `linesBefore`.
    RowBlock newBlock(std::string_view sourceText = {}) const {
        return RowBlock(shape_, sourceText);
    }
    /// Its columns are shared among the threads.
    void add(RowBlock block, std::size_t linesBefore = 0, int threads = 1);

    /// A finding about the current source, whose name is put before it.
    void reportOnSource(Severity severity, ImportReport::Topic topic, const Diagnostic& message,
                        std::size_t count = 0);

    /// Throws a Failure if there are no rows, or if a column can be read in two ways.
    Table finish();

private:
    struct Source {
        std::string name;
        char separator = 0;
        std::vector<std::size_t> places; ///< Of its columns, in the table.
    };

    /// Files with another separator come from another program, and may have another decimal mark.
    struct DecimalMarks {
        std::map<char, CellCount> unclear; ///< A number such as `1.234`, for each separator.
        std::set<char> shown;              ///< The separators under which some cell settles it.
    };

    /// Adds the block's column to the table's, and returns what its cells could be.
    Evidence addColumn(RowBlock& block, std::size_t column, std::size_t firstRow,
                       std::size_t linesBefore);
    void refuseUnsettledDecimalMark(std::size_t column) const;
    void refuseHalfConvertedDates(const Column& column, const Evidence& evidence) const;
    void addPendingRows();
    void endSource();
    void reportLackingColumns(Table& table);

    const LoadOptions& options_;
    TableGuide guide_;
    Job& job_;
    ImportReport& report_;
    RawTable table_;
    ColumnsSeen seen_;
    std::vector<std::string> header_;
    std::set<std::string> zones_;
    bool isOrdered_ = true;
    std::vector<Source> sources_;
    std::vector<DecimalMarks> marks_;            ///< For each column.
    std::vector<SharedEvidence> sharedEvidence_; ///< Likewise.

    // Of the current source.
    RowShape shape_;
    std::vector<Evidence> sourceEvidence_;
    std::optional<RowBlock> pending_;
    Occurrences repeatedHeaders_;
};

} // namespace dltl::core

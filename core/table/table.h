// Typed columns, from whatever source, with their rows in the source's order.
#pragma once

#include "table/column.h"
#include "table/import_report.h"

#include <functional>
#include <map>
#include <optional>
#include <set>

namespace dltl::core {

/// The line of each row. Most rows are on the line after the one before, which takes no memory.
class RowLines {
public:
    /// The file of the rows that follow, if there are several.
    void setSource(const std::string& name) { sources_.push_back({rowCount_, name}); }

    /// So many rows, on the lines from this one on.
    void add(std::size_t line, std::size_t count = 1) {
        if (runs_.empty() || line != runs_.back().line + (rowCount_ - runs_.back().firstRow))
            runs_.push_back({rowCount_, line});
        rowCount_ += count;
    }

    std::size_t rowCount() const { return rowCount_; }
    std::size_t lineOf(std::size_t row) const;
    std::string_view sourceOf(std::size_t row) const;
    /// The row after the last of each file.
    std::vector<std::size_t> sourceEnds() const;

    /// Of the rows for which `isWanted` holds.
    template <typename IsWanted>
    Occurrences where(const IsWanted& isWanted) const {
        Occurrences found;
        for (std::size_t row = 0; row < rowCount_; ++row)
            if (isWanted(row))
                found.add(lineOf(row), std::nullopt, sourceOf(row));
        return found;
    }

private:
    struct Run {
        std::size_t firstRow;
        std::size_t line;
    };
    struct Source {
        std::size_t firstRow = 0;
        std::string name;
    };

    std::size_t rowCount_ = 0;
    std::vector<Run> runs_;
    std::vector<Source> sources_;
};

struct Table {
    std::vector<Column> columns;
    std::size_t rowCount = 0;
    RowLines lines;
    std::vector<std::string> header; ///< As in the source, where a column may have no name.
    /// For each column that some of several sources lack, the first of those.
    std::map<std::string, std::string> sourceLacking;
    std::vector<EventIndex> sourceRows; ///< If milestones became rows: the one that each was in.
    std::set<std::string> zones;        ///< Those that the source names for its columns of times.
    bool isOrdered = true;              ///< If not, the order of the rows means nothing.
    /// Attributes of objects, which are not taken for the resource or lifecycle of an event.
    std::set<std::string> ofObjects;
};

/// What a column's name shows, before its cells are seen.
enum class Expected {
    Anything,
    Names,        ///< Ids, activities or people: text, whatever it looks like.
    Times,        ///< Dates or times of day. It is an error if they can be read in two ways.
    PerhapsNames, ///< It may be the case id, so it holds numbers only if that loses no cell.
    PerhapsTimes, ///< As Times if no such column holds dates, and otherwise as Anything.
};

/// What a reader needs to know of the use that its table will be put to.
struct TableGuide {
    /// Whether a row's names vouch for it as the header, below any title.
    std::function<bool(const std::vector<std::string>& cells)> isHeader;
    /// One for each column. It may throw a Failure, so that nobody waits for a hopeless load.
    std::function<std::vector<Expected>(const std::vector<std::string>& names)> expect;
};

/// The first rows of a source, as text.
struct TablePreview {
    std::vector<std::string> columns;
    std::vector<std::vector<std::string>> firstRows;
};

/// The place of that very name, or else of the only one that differs in letter case.
std::optional<std::size_t> placeOfName(const std::vector<std::string>& names,
                                       std::string_view wanted);

/// The same for the column that the user named with `option`. Throws a Failure that lists the
/// names.
std::size_t chosenColumn(const std::vector<std::string>& names, std::string_view wanted,
                         std::string_view option);

} // namespace dltl::core

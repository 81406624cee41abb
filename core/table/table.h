// Typed columns, from whatever source, with their rows in the source's order.
#pragma once

#include "table/column.h"
#include "table/import_report.h"

#include <functional>
#include <map>

namespace dltl::core {

/// The line of each row. Most rows are on the line after the one before, which takes no memory.
class RowLines {
public:
    /// The file of the rows that follow, if there are several.
    void setSource(const std::string& name) {
        if (name != sources_.back().name)
            sources_.push_back({name});
    }

    void add(std::size_t line) {
        std::vector<Run>& runs = sources_.back().runs;
        if (runs.empty() || line != runs.back().line + runs.back().length)
            runs.push_back({line, 0});
        ++runs.back().length;
    }

    /// The row after the last of each file.
    std::vector<std::size_t> sourceEnds() const {
        std::vector<std::size_t> ends;
        std::size_t row = 0;
        for (const Source& source : sources_) {
            for (const Run run : source.runs)
                row += run.length;
            if (!source.runs.empty())
                ends.push_back(row);
        }
        return ends;
    }

    /// Of the rows for which `isWanted` holds.
    template <typename IsWanted>
    Occurrences where(const IsWanted& isWanted) const {
        Occurrences all;
        std::size_t row = 0;
        for (const Source& source : sources_) {
            Occurrences found;
            for (const Run run : source.runs)
                for (std::size_t i = 0; i < run.length; ++i)
                    if (isWanted(row++))
                        found.add(run.line + i);
            all.append(found, 0, source.name);
        }
        return all;
    }

private:
    struct Run {
        std::size_t line;
        std::size_t length;
    };
    struct Source {
        std::string name;
        std::vector<Run> runs;
    };

    std::vector<Source> sources_ = std::vector<Source>(1);
};

struct Table {
    std::vector<Column> columns;
    std::size_t rowCount = 0;
    RowLines lines;
    std::vector<std::string> header; ///< As in the source, where a column may have no name.
    /// For each column that some of several sources lack, the first of those.
    std::map<std::string, std::string> sourceLacking;
};

/// What a column's name shows, before its cells are seen.
enum class Expected {
    Anything,
    Names,        ///< Ids, activities or people: text, whatever it looks like.
    Times,        ///< Dates or times of day. It is an error if they can be read in two ways.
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

/// The place among `names` of what the user asked for with `option`: that very name, or else the
/// only one that differs in letter case. Throws a Failure that lists the names.
std::size_t chosenColumn(const std::vector<std::string>& names, std::string_view wanted,
                         std::string_view option);

} // namespace dltl::core

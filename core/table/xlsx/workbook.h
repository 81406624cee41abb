// What the sheets of an .xlsx or .xlsm file share: their list, the strings and the formats.
#pragma once

#include "table/xlsx/cell_text.h"
#include "table/zip_archive.h"

namespace dltl::core {

struct Sheet {
    std::string name;
    std::string part; ///< Its file in the archive.
    bool isHidden = false;
};

struct Workbook {
    /// Reads only the list of sheets. The archive must outlive it.
    Workbook(const ZipArchive& zip, Job& job);

    /// Reads the strings and the formats, which cells need.
    void loadShared(Job& job);
    /// Throws a Failure if there is none with that number.
    std::string_view sharedString(std::size_t number) const;

    const ZipArchive& archive;
    std::vector<Sheet> sheets; ///< Without those that are charts.
    bool countsFrom1904 = false;
    /// As programs ask that write formulas without computing them.
    bool wantsRecalculation = false;
    std::vector<NumberFormat> formats; ///< Of each style.

private:
    std::string stringsPart_;
    std::string stylesPart_;
    std::string strings_;
    std::vector<std::size_t> stringStarts_ = {0}; ///< And the end of the last.
};

/// The part that says what kind of Office document the archive is; empty if it is none.
std::string mainPartOf(const ZipArchive& archive, Job& job);

} // namespace dltl::core

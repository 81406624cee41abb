// Streams one of the XML files that a workbook is made of.
#pragma once

#include "table/xml_reader.h"
#include "table/zip_archive.h"

namespace dltl::core {

class XmlPartReader : public XmlReader {
public:
    /// Throws a Failure if the part is absent or malformed, or has a DTD.
    void read(const ZipArchive& archive, const std::string& name, Job& job);

protected:
    /// Throws a Failure if the attribute is there, but no whole number.
    static std::size_t numberIn(Attributes attributes, std::string_view name,
                                std::size_t ifAbsent = 0);

private:
    Failure refusal(std::string_view fault) const override;
    bool hasLines() const override { return false; }

    std::string name_;
};

/// The error for a workbook that no spreadsheet would have written.
[[noreturn]] void throwDamagedWorkbook(std::string_view cause);

/// Throws that error unless the text is a whole number.
std::size_t indexInWorkbook(std::string_view text);

} // namespace dltl::core

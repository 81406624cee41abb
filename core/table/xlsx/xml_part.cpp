#include "table/xlsx/xml_part.h"

#include <charconv>

namespace dltl::core {

void throwDamagedWorkbook(std::string_view cause) {
    throw Failure(concat("this workbook is damaged: ", cause));
}

std::size_t indexInWorkbook(std::string_view text) {
    std::uint32_t number = 0;
    const char* end = std::to_address(text.end());
    if (const auto read = std::from_chars(std::to_address(text.begin()), end, number);
        read.ec != std::errc() || read.ptr != end)
        throwDamagedWorkbook(concat("it has ", cited(text), " where a number belongs"));
    return number;
}

std::size_t XmlPartReader::numberIn(Attributes attributes, std::string_view name,
                                    std::size_t ifAbsent) {
    return attributes[name].empty() ? ifAbsent : indexInWorkbook(attributes[name]);
}

Failure XmlPartReader::refusal(std::string_view fault) const {
    return Failure(
        concat("this workbook is damaged: the XML of its part ", cited(name_), ' ', fault));
}

void XmlPartReader::read(const ZipArchive& archive, const std::string& name, Job& job) {
    const ZipArchive::Member* member = archive.find(name);
    if (member == nullptr)
        throwDamagedWorkbook(concat("it lacks its part ", cited(name)));
    name_ = name;
    XmlReader::read(*archive.open(*member, job));
}

} // namespace dltl::core

// Streams one of the XML files that a workbook is made of.
#pragma once

#include "table/zip_archive.h"

namespace dltl::core {

/// Elements are known by their local names, so that any prefix will do, and so will the namespaces
/// of both strict and transitional workbooks.
class XmlPartReader {
public:
    virtual ~XmlPartReader() = default;

    /// Throws a Failure if the part is absent or malformed, or has a DTD.
    void read(const ZipArchive& archive, const std::string& name, Job& job);

protected:
    class Attributes {
    public:
        explicit Attributes(const char** pairs) : pairs_(pairs) {}

        /// By its local name; empty if it is absent.
        std::string_view operator[](std::string_view name) const;
        bool isTrue(std::string_view name) const {
            return (*this)[name] == "1" || (*this)[name] == "true";
        }
        /// Throws a Failure if it is there, but no such number.
        std::size_t number(std::string_view name, std::size_t ifAbsent = 0) const;

    private:
        const char** pairs_;
    };

    virtual void start(std::string_view element, Attributes attributes) = 0;
    virtual void end(std::string_view /*element*/) {}

    /// Appends the text up to the next end tag.
    void collectText(std::string& text) { collected_ = &text; }
    /// Ends the reading early.
    void stop() { isStopped_ = true; }

private:
    struct Parse;

    std::string* collected_ = nullptr;
    bool isStopped_ = false;
};

/// The error for a workbook that no spreadsheet would have written.
[[noreturn]] void throwDamagedWorkbook(std::string_view cause);

/// Throws that error unless the text is a whole number.
std::size_t indexInWorkbook(std::string_view text);

} // namespace dltl::core

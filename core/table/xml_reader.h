// Streams an XML document to a class that picks from it.
#pragma once

#include "base/diagnostic.h"
#include "base/input_file.h"

namespace dltl::core {

/// Elements are known by their local names, so that any prefix and namespace will do.
/// An XML name without its namespace prefix. Files disagree on the namespace, so it is not checked.
inline std::string_view localName(const char* name) {
    const char* end = name; // One pass, since names are too short to pay for two calls.
    for (; *end != '\0'; ++end)
        name = *end == ':' ? end + 1 : name;
    return {name, end};
}

class XmlReader {
public:
    class Attributes {
    public:
        explicit Attributes(const char** pairs) : pairs_(pairs) {}

        /// By its local name; empty if it is absent.
        std::string_view operator[](std::string_view name) const;
        bool isTrue(std::string_view name) const {
            return (*this)[name] == "1" || (*this)[name] == "true";
        }

    private:
        const char** pairs_;
    };

    virtual ~XmlReader() = default;

    /// Throws a Failure, with its line, if the document is malformed or has a DTD.
    void read(InputFile& file);

protected:
    virtual void start(std::string_view element, Attributes attributes) = 0;
    virtual void end(std::string_view /*element*/) {}
    /// `fault` is such as "is malformed".
    virtual Failure refusal(std::string_view fault) const {
        return Failure(concat("the XML ", fault));
    }
    /// Whether the document's lines mean anything to the user.
    virtual bool hasLines() const { return true; }

    /// Appends the text up to the next end tag.
    void collectText(std::string& text) { collected_ = &text; }
    /// Ends the reading early.
    void stop() { isStopped_ = true; }

private:
    struct Parse;

    std::string* collected_ = nullptr;
    bool isStopped_ = false;
};

} // namespace dltl::core

// Turns the XML of an XES file, through expat, into rows of cells.
#pragma once

#include "log/xes/xes_cell.h"
#include "table/raw_table.h"

struct XML_ParserStruct;

namespace dltl::core {

/// Rows whose columns are named by the keys met so far.
struct KeyedRows {
    StringPool keys;
    RawTablePart rows;
};

/// What was parsed of a stretch of the file. Lines count from the start of the parser's input.
struct XesPart {
    KeyedRows traces;
    KeyedRows events;
    std::vector<EventIndex> traceLengths;
    Occurrences repeatedKeys;
    Occurrences skippedElements;
};

class XesParser {
public:
    /// `isUtf8` overrides the declared encoding, for bytes that have been converted.
    explicit XesParser(bool isUtf8);
    XesParser(const XesParser&) = delete;
    XesParser& operator=(const XesParser&) = delete;
    ~XesParser();

    /// Throws a Failure that has the parser's own line.
    void feed(std::string_view bytes, bool isLast = false);

    /// For bytes after which nothing is fed. Returns their line breaks. It spares expat the
    /// counting of lines, which takes it a tenth of its time.
    std::size_t feedLastTraces(std::string_view bytes);

    /// Whether the last bytes fed were those of a trace's end tag.
    bool isBetweenTraces() const { return lastTraceEnd_ == bytesFed_; }
    /// How many bytes lead up to the end of the root's start tag; 0 until it has been seen.
    std::size_t prologLength() const { return prologLength_; }
    std::size_t line() const;

    /// Hands over what has been parsed so far. Call it only between traces.
    XesPart takePart();
    XesHeader& header() { return header_; }

private:
    enum class Scope : std::uint8_t { Log, Declaration, Trace, Event, Attribute, Skipped };

    template <auto handler, typename... Arguments>
    static void dispatch(void* self, Arguments... arguments);
    void startElement(const char* qualifiedName, const char** properties);
    void endElement(const char* qualifiedName);
    [[noreturn]] void throwTooLong() const;
    void refuseExternal(const char* systemId) const;
    Scope startInLog(std::string_view name, const char** properties);
    void startAttribute(XesType type, const char** properties);
    void endAttribute();
    void store(KeyedRows& table);

    XML_ParserStruct* expat_;
    std::exception_ptr failure_;
    std::size_t bytesFed_ = 0;
    std::size_t bytesFedAtTag_ = 0;
    std::size_t lastTraceEnd_ = 0;
    std::size_t prologLength_ = 0;
    mutable std::optional<std::string_view> uncounted_; ///< The rest of the last traces.
    mutable std::size_t countedLine_ = 0;               ///< Where that starts.
    std::size_t lastColumn_ = 0;
    std::vector<Scope> scopes_;
    std::string key_;  ///< Of the outermost open attribute.
    std::string cell_; ///< The same attribute, with all that is nested in it.
    std::uint32_t cellLine_ = 0;
    XesPart part_;
    XesHeader header_;
};

} // namespace dltl::core

// Where expat is in a document. Version 2.9 replaces the calls for that with 64-bit ones.
#pragma once

#include <cstddef>
#include <expat.h>

namespace dltl::core {

#if XML_MAJOR_VERSION * 100 + XML_MINOR_VERSION >= 209
inline std::size_t currentLineOf(XML_Parser parser) {
    return XML_GetCurrentLineNumber64(parser);
}

inline std::size_t currentStartOf(XML_Parser parser) {
    return XML_GetCurrentByteIndex64(parser);
}

inline std::size_t currentEndOf(XML_Parser parser) {
    return XML_GetCurrentByteIndex64(parser) + XML_GetCurrentByteCount64(parser);
}
#else
inline std::size_t currentLineOf(XML_Parser parser) {
    return XML_GetCurrentLineNumber(parser);
}

inline std::size_t currentStartOf(XML_Parser parser) {
    return XML_GetCurrentByteIndex(parser);
}

inline std::size_t currentEndOf(XML_Parser parser) {
    return XML_GetCurrentByteIndex(parser) + XML_GetCurrentByteCount(parser);
}
#endif

} // namespace dltl::core

// For text that becomes part of an IRI.
#pragma once

#include <QByteArray>
#include <string>
#include <string_view>

namespace dltl::core {

inline std::string percentEncoded(std::string_view text) {
    return QByteArray(text.data(), std::ssize(text)).toPercentEncoding().toStdString();
}

} // namespace dltl::core

#pragma once

#include <QString>

#include <string_view>

namespace dltl::core {

inline QString qt(std::string_view text) {
    return QString::fromUtf8(QByteArrayView(text));
}

} // namespace dltl::core

#pragma once

#include "base/qt_text.h"

#include <QJsonArray>

#include <vector>

namespace dltl::core {

inline QJsonValue json(std::string_view text) {
    return qt(text);
}

inline QJsonValue json(std::size_t count) {
    return static_cast<qint64>(count);
}

template <typename Item>
QJsonValue json(const std::vector<Item>& items) {
    QJsonArray array;
    for (const Item& item : items)
        array.append(json(item));
    return array;
}

} // namespace dltl::core

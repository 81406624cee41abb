// Reading JSON, and our values as JSON.
#pragma once

#include "base/qt_text.h"

#include <QJsonArray>
#include <QJsonObject>

#include <functional>
#include <vector>

namespace dltl::core {

/// Throws a Failure, with its line, that says that the file is not `what` it should be.
QJsonObject parseJsonObject(const std::string& bytes, std::string_view what);

inline QJsonValue json(std::string_view text) {
    return qt(text);
}

inline QJsonValue json(std::size_t count) {
    return static_cast<qint64>(count);
}

/// An array of the items, or of what the function or member gives for each.
template <typename Item, typename Function = std::identity>
QJsonValue json(const std::vector<Item>& items, const Function& function = {}) {
    QJsonArray array;
    for (const Item& item : items)
        array.append(json(std::invoke(function, item)));
    return array;
}

} // namespace dltl::core

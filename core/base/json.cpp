#include "base/json.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <QJsonDocument>

#include <algorithm>

namespace dltl::core {

QJsonObject parseJsonObject(const std::string& bytes, std::string_view what) {
    if (!isText(bytes))
        throw Failure(std::string(notTextMessage));
    QJsonParseError error;
    const QJsonDocument document =
        QJsonDocument::fromJson(QByteArray::fromStdString(bytes), &error);
    if (error.error != QJsonParseError::NoError) {
        const std::string_view before =
            std::string_view(bytes).substr(0, std::max(error.offset - 1, 0));
        throw Failure(
            concat("this is not ", what,
                   ", since it is not valid JSON: ", error.errorString().toStdString()),
            Place{.line = 1 + static_cast<std::size_t>(std::ranges::count(before, '\n'))});
    }
    return document.object();
}

} // namespace dltl::core

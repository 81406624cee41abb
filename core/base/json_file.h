#pragma once

#include <QJsonObject>

namespace dltl::core {

/// Throws a Failure, with its line, that says that the file is not `what` it should be.
QJsonObject readJsonObject(const std::string& path, std::string_view what);
/// The same for its bytes.
QJsonObject parseJsonObject(const std::string& bytes, std::string_view what);

} // namespace dltl::core

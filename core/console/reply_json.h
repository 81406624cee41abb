// Replies for other programs. docs/console.md lists the keys.
#pragma once

#include "console/reply.h"

#include <QJsonObject>

namespace dltl::core {

/// Empty for a reply that shows nothing, and for a diagnostic.
QJsonObject jsonOf(const Reply& reply);

/// On one line, with every control character escaped.
std::string lineOf(const QJsonObject& object);

} // namespace dltl::core

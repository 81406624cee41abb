// An activity's name in little room.
#pragma once

#include <QString>

class QFontMetrics;

namespace dltl::ui {

/// Shortens each word, so that "Receive Goods" and "Receive Invoice" stay apart, as "Rec.Goo." and
/// "Rec.Inv.". For the window's thread only.
QString shortName(std::string_view name, const QFontMetrics& metrics, int width);

} // namespace dltl::ui

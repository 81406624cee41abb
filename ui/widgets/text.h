// Between core's UTF-8 and Qt's strings, and the ways to show users' text as nothing but text.
#pragma once

#include "base/diagnostic.h"
#include "base/qt_text.h"

#include <QStringList>

class QFont;
class QLabel;

namespace dltl::ui {

using core::qt;

/// The place among Qt's characters of a byte of the text, or of its end.
inline int positionOf(std::string_view text, std::size_t offset) {
    return static_cast<int>(qt(text.substr(0, offset)).size());
}

/// "1,000"
QString number(std::size_t count);
/// "1 trace", "2 traces"
QString counted(std::size_t count, std::string_view noun);

inline QString withCapital(const QString& text) {
    return text.left(1).toUpper() + text.mid(1);
}

/// On one line, with visible signs for control characters, and cut if it is very long.
QString inOneLine(const QString& text);

/// In one line or two that fit the width. `cut` says where the second gives way.
QStringList inTwoLines(const QString& text, const QFont& font, double width, Qt::TextElideMode cut);

/// Qt reads a tooltip as HTML if it looks like it, so this makes HTML that shows the text.
QString plainTip(const QString& text);
/// For a menu, button or tab, where `&` would mark a key.
QString withoutMnemonics(QString text);
QLabel* plainLabel(const QString& text = {});
/// Tests find it by its `name`, which screen readers say too unless there is a `spoken` one.
template <typename Widget>
Widget* named(Widget* widget, const QString& name, const QString& spoken = {}) {
    widget->setObjectName(name);
    widget->setAccessibleName(spoken.isEmpty() ? name : spoken);
    return widget;
}

/// The message as a sentence, after its file's name and line if it has them.
QString sentenceOf(const core::Diagnostic& diagnostic);
/// The same with the names of the import page's fields, and not the console's flags.
QString withFieldNames(const core::Diagnostic& diagnostic);

QString fileNameOf(std::string_view path);
/// With the system's own slashes, unless it is the URL of a database.
QString nativePathOf(const QString& path);

} // namespace dltl::ui

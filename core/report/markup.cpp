#include "report/markup.h"

#include "base/qt_text.h"
#include "base/text.h"

#include <QString>

#include <algorithm>

namespace dltl::core {

Markup::Markup(std::string_view text) : bytes_(qt(text).toHtmlEscaped().toStdString()) {
    // XML has no way to write most of these.
    std::ranges::replace_if(
        bytes_, [](unsigned char c) { return c < ' '; }, ' ');
}

Markup Markup::verbatim(std::string markup) {
    Markup made;
    made.bytes_ = std::move(markup);
    return made;
}

Markup& Markup::operator+=(const Markup& more) {
    bytes_ += more.bytes_;
    return *this;
}

Markup element(std::string_view tag, TagAttributes attributes, const Markup& content) {
    std::string start = concat('<', tag);
    for (const auto& [name, value] : attributes)
        start += concat(' ', name, "=\"", Markup(value).bytes(), '"');
    return Markup::verbatim(concat(start, '>', content.bytes(), "</", tag, '>'));
}

Markup element(std::string_view tag, const Markup& content) {
    return element(tag, {}, content);
}

} // namespace dltl::core

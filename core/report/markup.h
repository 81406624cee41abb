// HTML and SVG in which text cannot turn into markup: only `Markup` is ever written unescaped.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace dltl::core {

class Markup {
public:
    Markup() = default;
    // NOLINTBEGIN(google-explicit-constructor): text goes wherever markup may, and is escaped.
    Markup(std::string_view text);
    Markup(const std::string& text) : Markup(std::string_view(text)) {}
    Markup(const char* text) : Markup(std::string_view(text)) {}
    // NOLINTEND(google-explicit-constructor)

    /// For our own text only.
    static Markup verbatim(std::string markup);

    const std::string& bytes() const { return bytes_; }
    Markup& operator+=(const Markup& more);
    friend Markup operator+(Markup first, const Markup& second) { return first += second; }

private:
    std::string bytes_;
};

using TagAttributes = std::initializer_list<std::pair<std::string_view, std::string>>;

Markup element(std::string_view tag, TagAttributes attributes, const Markup& content = {});
Markup element(std::string_view tag, const Markup& content);

} // namespace dltl::core

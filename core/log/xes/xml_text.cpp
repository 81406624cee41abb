#include "log/xes/xml_text.h"

#include <utility>

namespace dltl::core {

void XmlText::closeStartTag() {
    if (std::exchange(isInStartTag_, false))
        text_ += ">\n";
}

std::string& XmlText::text() {
    closeStartTag();
    return text_;
}

void XmlText::start(std::string_view element) {
    text().append(outerDepth_ + open_.size(), '\t').append(1, '<').append(element);
    open_.push_back(element);
    isInStartTag_ = true;
}

void XmlText::attribute(std::string_view name, std::string_view value) {
    appendAll(text_, ' ', name, "=\"");
    std::size_t copied = 0;
    for (std::size_t i = 0; i < value.size(); ++i) {
        const auto c = static_cast<unsigned char>(value[i]);
        if (c > '>' ? c != 0xEF : c >= ' ' && c != '<' && c != '>' && c != '&' && c != '"')
            continue;
        if (c == 0xEF ? value.substr(i, 3) == "\uFFFE" || value.substr(i, 3) == "\uFFFF"
                      : c < ' ' && c != '\t' && c != '\n' && c != '\r')
            throw Failure(concat("XML cannot hold the control character in ", cited(value),
                                 "; export as CSV instead"));
        if (c == 0xEF)
            continue;
        text_ += value.substr(copied, i - copied);
        text_ += c == '<'   ? "&lt;"
                 : c == '>' ? "&gt;"
                 : c == '&' ? "&amp;"
                 : c == '"' ? "&quot;"
                            : concat("&#", int{c}, ';');
        copied = i + 1;
    }
    appendAll(text_, value.substr(copied), '"');
}

void XmlText::end() {
    const std::string_view element = open_.back();
    open_.pop_back();
    if (std::exchange(isInStartTag_, false))
        text_ += "/>\n";
    else
        text_.append(outerDepth_ + open_.size(), '\t').append("</").append(element).append(">\n");
}

} // namespace dltl::core

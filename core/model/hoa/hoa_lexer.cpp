#include "model/hoa/hoa_lexer.h"

#include <algorithm>
#include <charconv>
#include <utility>

namespace dltl::core {

HoaLexer::HoaLexer(std::string_view text) : text_(withoutByteOrderMark(text)) {
    if (!isText(text))
        throw Failure(std::string(notTextMessage));
    take();
}

void HoaLexer::skipBlanks() {
    for (std::size_t depth = 0; at_ < text_.size(); ++at_) {
        const std::string_view pair = text_.substr(at_, 2);
        if (pair == "/*" || (pair == "*/" && depth > 0)) {
            pair == "/*" ? ++depth : --depth;
            ++at_;
        } else if (depth == 0 && static_cast<unsigned char>(text_[at_]) > ' ') {
            return;
        }
    }
}

std::string_view HoaLexer::take() {
    const auto isInName = [](char c) {
        return c == '-' || c == '_' || c == '.' || isAsciiDigit(c) ||
               ((c | ' ') >= 'a' && (c | ' ') <= 'z');
    };
    skipBlanks();
    const std::string_view rest = text_.substr(at_);
    std::size_t length = std::min<std::size_t>(rest.size(), 1);
    if (rest.starts_with('"')) {
        while (length < rest.size() && rest[length] != '"')
            length += rest[length] == '\\' ? 2 : 1;
        if (++length > rest.size())
            refuse("this quote is never closed");
    } else if (!rest.empty() && (rest[0] == '@' || isInName(rest[0]))) {
        length = std::find_if_not(rest.begin() + 1, rest.end(), isInName) - rest.begin();
        length += rest.substr(length).starts_with(':') ? 1 : 0;
    }
    at_ += length;
    return std::exchange(token_, rest.substr(0, length));
}

bool HoaLexer::skip(std::string_view token) {
    return token_ == token && !take().empty();
}

void HoaLexer::require(std::string_view token) {
    if (!skip(token))
        expected(token);
}

std::size_t HoaLexer::takeNumber(std::size_t below, std::string_view what) {
    std::size_t number = 0;
    const char* end = token_.data() + token_.size();
    if (const auto read = std::from_chars(token_.data(), end, number);
        read.ec != std::errc() || read.ptr != end || number >= below)
        expected(concat(what, " below ", grouped(below)));
    take();
    return number;
}

std::string HoaLexer::takeString() {
    if (!seesString())
        expected("a name in double quotes");
    const std::string_view token = take();
    std::string text;
    for (std::size_t i = 1; i + 1 < token.size(); ++i)
        text += token[i += token[i] == '\\' ? 1 : 0];
    return text;
}

void HoaLexer::refuse(const std::string& message) const {
    throw Failure(message, Place{.line = 1 + static_cast<std::size_t>(
                                                 std::ranges::count(text_.substr(0, at_), '\n'))});
}

void HoaLexer::expected(std::string_view what) const {
    refuse(concat("expected ", what, ", not ",
                  token_.empty() ? "the end; the file may be truncated" : cited(token_)));
}

} // namespace dltl::core

// The tokens of the Hanoi Omega-Automata format.
#pragma once

#include "base/diagnostic.h"

namespace dltl::core {

/// Each method throws a Failure with its line.
class HoaLexer {
public:
    explicit HoaLexer(std::string_view text);

    /// A header's name has its colon, and a string its quotes. Empty at the end.
    std::string_view peek() const { return token_; }
    std::string_view take();
    bool skip(std::string_view token);
    void require(std::string_view token);

    bool seesNumber() const { return leadingDigits(token_) > 0; }
    bool seesString() const { return token_.starts_with('"'); }
    /// Whether the present line of the header, or the header itself, is over.
    bool seesNextItem() const {
        return token_.empty() || token_.ends_with(':') || token_.starts_with("--");
    }
    std::size_t takeNumber(std::size_t below, std::string_view what);
    std::string takeString();

    [[noreturn]] void refuse(const std::string& message) const;
    [[noreturn]] void expected(std::string_view what) const;

private:
    void skipBlanks();

    std::string_view text_;
    std::size_t at_ = 0;
    std::string_view token_;
};

} // namespace dltl::core

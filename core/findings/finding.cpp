#include "findings/finding.h"

#include <charconv>

namespace dltl::core {
namespace {

constexpr std::size_t idDigits = 16;

} // namespace

std::string idText(FindingId id) {
    std::string text(1 + idDigits, 'F');
    for (std::size_t i = idDigits; i > 0; --i, id >>= 4)
        text[i] = "0123456789abcdef"[id & 15];
    return text;
}

std::optional<FindingId> parseFindingId(std::string_view text) {
    FindingId id = 0;
    const char* end = text.data() + text.size();
    return text.size() == 1 + idDigits && (text[0] == 'F' || text[0] == 'f') &&
                   std::from_chars(text.data() + 1, end, id, 16).ptr == end
               ? std::optional(id)
               : std::nullopt;
}

} // namespace dltl::core

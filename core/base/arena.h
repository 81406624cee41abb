// Memory for many small things that all die together.
#pragma once

#include <memory>
#include <memory_resource>
#include <span>
#include <string_view>

namespace dltl::core {

using Arena = std::pmr::monotonic_buffer_resource;

template <typename T>
std::span<T> copyInto(Arena& arena, std::span<const T> items) {
    if (items.empty())
        return {};
    auto* copy = static_cast<T*>(arena.allocate(items.size_bytes(), alignof(T)));
    std::uninitialized_copy(items.begin(), items.end(), copy);
    return {copy, items.size()};
}

inline std::string_view copyInto(Arena& arena, std::string_view text) {
    const std::span<char> copy = copyInto<char>(arena, std::span(text));
    return {copy.data(), copy.size()};
}

} // namespace dltl::core

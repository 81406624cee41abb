// Fresh memory costs a page fault for every 4 KB, which takes longer than the work done on it.
#pragma once

#include <cstddef>
#include <vector>

namespace dltl::core {

/// Asks for huge pages, where the system has them. It is only a hint.
void adviseHugePages(void* start, std::size_t bytes);

/// `reserve`, for a vector that will be filled.
template <typename T>
void reserveLarge(std::vector<T>& items, std::size_t count) {
    items.reserve(count);
    adviseHugePages(items.data(), count * sizeof(T));
}

/// Makes the allocator keep freed memory for the next check. For a program to call at its start.
void keepFreedMemory();

} // namespace dltl::core

#pragma once

#include <vector>

namespace dltl::core {

/// Makes the allocator keep freed memory for the next check, because a page fault on fresh memory
/// takes longer than the work done there. For a program to call at its start.
void keepFreedMemory();

/// While one lives, `keepFreedMemory` does not hold for large blocks. Loading frees whole columns,
/// and the holes that they leave would add a third to its peak.
class ReturnLargeBlocks {
public:
    ReturnLargeBlocks();
    ReturnLargeBlocks(const ReturnLargeBlocks&) = delete;
    ReturnLargeBlocks& operator=(const ReturnLargeBlocks&) = delete;
    ~ReturnLargeBlocks();
};

/// Asks for large pages where the system has them: they are quicker to fill and to read at random.
void preferLargePages(void* memory, std::size_t bytes);

/// `reserve`, for a vector that may hold millions.
template <typename T>
void reserveLarge(std::vector<T>& items, std::size_t count) {
    if (count <= items.capacity())
        return;
    std::vector<T> larger;
    larger.reserve(count);
    preferLargePages(larger.data(), count * sizeof(T));
    larger.insert(larger.end(), items.begin(), items.end());
    items.swap(larger);
}

/// Touches each page on several threads, since a page fault takes longer than filling the page.
void mapInParallel(void* memory, std::size_t bytes, int threads);

/// `resize`, for a vector that may hold millions.
template <typename T>
void resizeLarge(std::vector<T>& items, std::size_t count, int threads) {
    reserveLarge(items, count);
    if (count > items.size())
        mapInParallel(items.data() + items.size(), (count - items.size()) * sizeof(T), threads);
    items.resize(count);
}

} // namespace dltl::core

#include "base/allocator.h"

#include "base/parallel.h"

#include <atomic>
#include <cstdlib>
#include <memory>

#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace dltl::core {

namespace {

std::atomic<bool> keepsFreedMemory = false;
std::atomic<int> largeBlockGuards = 0;

void tuneAllocator() {
#ifdef __GLIBC__
    if (!keepsFreedMemory)
        return;
    mallopt(M_MMAP_THRESHOLD, largeBlockGuards > 0 ? 1 << 20 : 16 << 20);
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
#endif
}

} // namespace

void keepFreedMemory() {
    keepsFreedMemory = true;
    tuneAllocator();
}

ReturnLargeBlocks::ReturnLargeBlocks() {
    ++largeBlockGuards;
    tuneAllocator();
}

ReturnLargeBlocks::~ReturnLargeBlocks() {
    --largeBlockGuards;
    tuneAllocator();
#ifdef __GLIBC__
    if (keepsFreedMemory)
        malloc_trim(0); // What the reading threads have freed is of no use to a check.
#endif
}

void preferLargePages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t page = std::size_t{2} << 20;
    if (std::align(page, page, memory, bytes) != nullptr)
        madvise(memory, bytes / page * page, MADV_HUGEPAGE);
#endif
}

void mapInParallel(void* memory, std::size_t bytes, int threads) {
    constexpr std::size_t page = 4'096;
    constexpr std::size_t part = std::size_t{2} << 20;
    parallelFor(threads, bytes / part, [&](std::size_t i) {
        for (std::size_t at = i * part; at < (i + 1) * part; at += page)
            static_cast<volatile char*>(memory)[at] = 0;
    });
}

} // namespace dltl::core

// The structures of Arrow's C data and stream interfaces, whose layout that specification fixes.
// They carry a table from one library to another, so that neither needs Arrow itself.
#pragma once

#include <cstdint>

namespace dltl::core {

struct ArrowSchema {
    static constexpr std::int64_t nullable = 2;

    const char* format = nullptr;
    const char* name = nullptr;
    const char* metadata = nullptr;
    std::int64_t flags = 0;
    std::int64_t childCount = 0;
    ArrowSchema** children = nullptr;
    ArrowSchema* dictionary = nullptr;
    void (*release)(ArrowSchema*) = nullptr;
    void* privateData = nullptr;
};

struct ArrowArray {
    std::int64_t length = 0;
    std::int64_t nullCount = 0;
    std::int64_t offset = 0;
    std::int64_t bufferCount = 0;
    std::int64_t childCount = 0;
    const void** buffers = nullptr;
    ArrowArray** children = nullptr;
    ArrowArray* dictionary = nullptr;
    void (*release)(ArrowArray*) = nullptr;
    void* privateData = nullptr;
};

struct ArrowStream {
    int (*getSchema)(ArrowStream*, ArrowSchema*) = nullptr;
    int (*getNext)(ArrowStream*, ArrowArray*) = nullptr; ///< At the end, it gives a released array.
    const char* (*getLastError)(ArrowStream*) = nullptr;
    void (*release)(ArrowStream*) = nullptr;
    void* privateData = nullptr;
};

/// Releases one of those, unless it has been moved out.
template <typename Structure>
struct ArrowOwner : Structure {
    ArrowOwner() = default;
    /// Leaves `from` released.
    explicit ArrowOwner(Structure& from) : Structure(from) { from.release = nullptr; }
    ArrowOwner(const ArrowOwner&) = delete;
    ArrowOwner& operator=(const ArrowOwner&) = delete;
    ~ArrowOwner() {
        if (this->release != nullptr)
            this->release(this);
    }
};

} // namespace dltl::core

#pragma once

#include <cstddef>

namespace dltl::core {

enum class EngineKind { Fast, Naive };

struct EngineOptions {
    EngineKind engine = EngineKind::Fast;
    int threads = 0; ///< 0: every core. Results and warnings are the same on any number.
    std::size_t cacheBytes = std::size_t{128} << 20;
    /// Index every partner search, however short. This lets tests reach the index on small logs.
    bool alwaysIndex = false;

    bool operator==(const EngineOptions&) const = default;
};

} // namespace dltl::core

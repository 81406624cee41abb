// Random numbers that a seed fixes on any platform.
#pragma once

#include <cstdint>
#include <random>
#include <string_view>

namespace dltl::core {

/// Avoids the standard distributions, whose results differ between standard libraries.
class SeededRandom {
public:
    /// Each `stream` has numbers of its own.
    SeededRandom(std::uint64_t seed, std::string_view stream) {
        std::vector<std::uint32_t> words = {static_cast<std::uint32_t>(seed),
                                            static_cast<std::uint32_t>(seed >> 32)};
        for (const char c : stream)
            words.push_back(static_cast<unsigned char>(c));
        std::seed_seq sequence(words.begin(), words.end());
        engine_.seed(sequence);
    }

    /// Both ends included.
    std::uint64_t between(std::uint64_t lowest, std::uint64_t highest) {
        return lowest + engine_() % (highest - lowest + 1);
    }
    /// From 0, up to but not including 1.
    double fraction() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }
    /// A random item, each equally likely.
    template <typename Items>
    auto pick(const Items& items) {
        return items[between(0, items.size() - 1)];
    }

private:
    std::mt19937_64 engine_;
};

} // namespace dltl::core

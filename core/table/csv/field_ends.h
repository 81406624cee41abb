// Finds the separators and line feeds of a text many at a time, since a loop over each field would
// mispredict its end.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace dltl::core {

class FieldEnds {
public:
    FieldEnds(std::string_view text, char separator) : unread_(text), separator_(separator) {}

    /// The first end at or after `at`; there must be one. `at` must be past the last end returned.
    const char* from(const char* at) {
        for (;;) {
            if (next_ == count_) [[unlikely]]
                findMore();
            else if (const char* const found = ends_[next_++]; found >= at)
                return found;
        }
    }

private:
    static constexpr std::size_t bytesAtOnce = 64;

    void findMore();

    std::string_view unread_;
    char separator_;
    std::array<const char*, 8 * bytesAtOnce> ends_{};
    std::uint32_t count_ = 0;
    std::uint32_t next_ = 0;
};

} // namespace dltl::core

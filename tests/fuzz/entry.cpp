// Hands libFuzzer's input to the target that DLTL_FUZZ_TARGET names.
#include "fuzz/targets.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <stdexcept>

using dltl::test::FuzzTarget;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const FuzzTarget target = [] {
        const char* name = std::getenv("DLTL_FUZZ_TARGET");
        const auto all = dltl::test::fuzzTargets();
        const auto found = std::ranges::find(all, name != nullptr ? name : "", &FuzzTarget::name);
        return found != all.end() ? *found
                                  : throw std::invalid_argument("DLTL_FUZZ_TARGET names no target");
    }();
    target.run({reinterpret_cast<const char*>(data), size});
    return 0;
}

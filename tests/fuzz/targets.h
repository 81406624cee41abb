// What each of our parsers must survive. tests/fuzz/run drives these with libFuzzer.
#pragma once

#include <span>
#include <string_view>

namespace dltl::test {

struct FuzzTarget {
    std::string_view name;
    /// Returns whether the input was accepted. A clear refusal is fine; a wrong result throws a
    /// std::logic_error.
    bool (*run)(std::string_view input);
};

std::span<const FuzzTarget> fuzzTargets();

} // namespace dltl::test

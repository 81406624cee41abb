// "Did you mean ...?" for names that are not found.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dltl::core {

enum class Nearness {
    Slip,    ///< Letter case, spacing, and a slip or two.
    Similar, ///< Three slips, or a longer name that holds it.
};

/// Up to `most` of `names` that differ from `wanted` by letter case or a few slips, nearest first.
std::vector<std::string> nearNames(std::string_view wanted, const std::vector<std::string>& names,
                                   Nearness nearness = Nearness::Similar, std::size_t most = 3);

/// "; did you mean a or b?", or nothing when there are no names.
std::string didYouMean(const std::vector<std::string>& names);

} // namespace dltl::core

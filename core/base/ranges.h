// What the ranges of C++20 leave to be written by hand.
#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace dltl::core {

/// What the function or member gives for each item.
template <typename Items, typename Function>
auto transformed(const Items& items, const Function& function) {
    std::vector<std::remove_cvref_t<decltype(std::invoke(function, *std::begin(items)))>> results;
    results.reserve(std::size(items));
    for (const auto& item : items)
        results.push_back(std::invoke(function, item));
    return results;
}

/// The first item whose member equals `wanted`, or null.
template <typename Items, typename Member, typename Wanted>
const typename Items::value_type* findBy(const Items& items, Member member, const Wanted& wanted) {
    const auto found = std::ranges::find(items, wanted, member);
    return found == items.end() ? nullptr : &*found;
}

/// The same, or else a new item at the end.
template <typename Item, typename Member, typename Wanted>
Item& findOrAppend(std::vector<Item>& items, Member member, const Wanted& wanted) {
    const auto found = std::ranges::find(items, wanted, member);
    return found == items.end() ? items.emplace_back() : *found;
}

} // namespace dltl::core

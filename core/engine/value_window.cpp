#include "engine/value_window.h"

namespace dltl::core {
namespace {

constexpr std::size_t valuesInBlock = 2;

/// The first number below `count` at which `holds` does, or else `count`.
template <typename Holds>
std::size_t firstWhere(std::size_t count, const Holds& holds) {
    std::size_t low = 0;
    while (low < count) {
        const std::size_t middle = (low + count) / 2;
        holds(middle) ? count = middle : low = middle + 1;
    }
    return low;
}

} // namespace

ValueWindow::ValueWindow(std::span<const Spread> spreads, std::size_t partCount, const Job& job)
    : count_(spreads.size() / partCount), partCount_(partCount), ofOthers_(partCount) {
    const auto include = [&](Spread* into, const Spread* parts) {
        for (std::size_t part = 0; part < partCount; ++part)
            into[part] = into[part].joined(parts[part]);
    };
    std::vector<std::pair<double, std::uint32_t>> numbers;
    for (std::uint32_t candidate = 0; candidate < count_; ++candidate) {
        const Spread* parts = &spreads[candidate * partCount];
        if (parts->has(Spread::number)) {
            numbers.emplace_back(parts->low, candidate);
        } else {
            others_.push_back(candidate);
            include(ofOthers_.data(), parts);
        }
    }
    std::ranges::sort(numbers);
    numberCount_ = numbers.size();
    const std::size_t blocks = (numberCount_ + valuesInBlock - 1) / valuesInBlock;
    upTo_.resize(blocks * partCount);
    std::vector<std::uint32_t> candidates;
    for (const auto& [value, candidate] : numbers) {
        include(&upTo_[candidates.size() / valuesInBlock * partCount],
                &spreads[candidate * partCount]);
        candidates.push_back(candidate);
    }
    from_ = upTo_;
    for (std::size_t block = 1; block < blocks; ++block) {
        include(&upTo_[block * partCount], &upTo_[(block - 1) * partCount]);
        include(&from_[(blocks - block - 1) * partCount], &from_[(blocks - block) * partCount]);
    }
    byValue_.emplace(std::move(candidates), job);
}

ValueWindow::Aim ValueWindow::aim(const Admits& admits) const {
    const std::size_t blocks = upTo_.size() / partCount_;
    const std::size_t begin =
        firstWhere(blocks, [&](std::size_t block) { return admits(&upTo_[block * partCount_]); });
    const std::size_t end =
        firstWhere(blocks, [&](std::size_t block) { return !admits(&from_[block * partCount_]); });
    return {std::min(begin * valuesInBlock, numberCount_),
            std::min(end * valuesInBlock, numberCount_),
            !others_.empty() && admits(ofOthers_.data())};
}

std::size_t ValueWindow::next(const Aim& aim, std::size_t from) const {
    const std::size_t found =
        byValue_->leastFrom(static_cast<std::uint32_t>(from), aim.begin, aim.end).value_or(count_);
    const auto other = aim.takesOthers ? std::ranges::lower_bound(others_, from) : others_.end();
    return other == others_.end() ? found : std::min<std::size_t>(found, *other);
}

} // namespace dltl::core

#include "log/import/import.h"

#include "base/text.h"

namespace dltl::core {
namespace {

constexpr std::size_t mostListed = 5;

} // namespace

void Occurrences::add(std::size_t line, std::optional<std::string_view> text) {
    if (++count_ <= mostListed)
        first_.emplace_back(line, text ? ' ' + cited(*text) : "");
}

void Occurrences::append(const Occurrences& later, std::size_t linesBefore) {
    for (const auto& [line, text] : later.first_)
        if (first_.size() < mostListed)
            first_.emplace_back(linesBefore + line, text);
    count_ += later.count_;
}

std::string Occurrences::places() const {
    std::vector<std::string> listed;
    for (const auto& [line, text] : first_)
        listed.push_back(concat("line ", line, text));
    return concat(join(listed, ", "),
                  count_ > first_.size() ? concat(" and ", grouped(count_ - first_.size()), " more")
                                         : "");
}

} // namespace dltl::core

#include "table/import_report.h"

#include "base/text.h"

namespace dltl::core {
namespace {

constexpr std::size_t mostListed = 5;

} // namespace

bool ImportReport::Finding::isLoss() const {
    // A lifecycle filter is reported even if it drops nothing.
    return (topic == Topic::DroppedEvents && count > 0) || topic == Topic::EmptyTraces ||
           topic == Topic::SkippedRows || topic == Topic::UnreadableValues;
}

std::string lineIn(std::size_t line, std::string_view source) {
    return concat("line ", line, source.empty() ? "" : " of ", source);
}

void Occurrences::add(std::size_t line, std::optional<std::string_view> text,
                      std::string_view source) {
    if (++count_ <= mostListed)
        first_.push_back({line, text ? ' ' + cited(*text) : "", std::string(source)});
}

void Occurrences::append(const Occurrences& later, std::size_t linesBefore) {
    for (const auto& [line, text, source] : later.first_)
        if (first_.size() < mostListed)
            first_.push_back({linesBefore + line, text, source});
    count_ += later.count_;
}

Diagnostic Occurrences::places() const {
    Diagnostic listed;
    for (const auto& [line, text, source] : first_)
        listed = compose(listed, listed.message.empty() ? "" : ", ", lineIn(line, source),
                         cellText(text));
    if (count_ > first_.size())
        listed.message += concat(" and ", grouped(count_ - first_.size()), " more");
    return listed;
}

} // namespace dltl::core

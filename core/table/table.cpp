#include "table/table.h"

#include "base/text.h"

namespace dltl::core {

std::size_t RowLines::lineOf(std::size_t row) const {
    const Run run = *std::prev(std::ranges::upper_bound(runs_, row, {}, &Run::firstRow));
    return run.line + (row - run.firstRow);
}

std::string_view RowLines::sourceOf(std::size_t row) const {
    const auto next = std::ranges::upper_bound(sources_, row, {}, &Source::firstRow);
    return next == sources_.begin() ? std::string_view() : std::prev(next)->name;
}

std::vector<std::size_t> RowLines::sourceEnds() const {
    std::vector<std::size_t> ends;
    for (const Source& source : sources_)
        if (source.firstRow > (ends.empty() ? 0 : ends.back()) && source.firstRow < rowCount_)
            ends.push_back(source.firstRow);
    ends.push_back(rowCount_);
    return ends;
}

std::optional<std::size_t> placeOfName(const std::vector<std::string>& names,
                                       std::string_view wanted) {
    const auto fits = [&](const std::string& name) { return equalsIgnoringCase(name, wanted); };
    auto found = std::find(names.begin(), names.end(), wanted);
    if (found == names.end() && std::ranges::count_if(names, fits) == 1)
        found = std::ranges::find_if(names, fits);
    return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

std::size_t chosenColumn(const std::vector<std::string>& names, std::string_view wanted,
                         std::string_view option) {
    if (const std::optional<std::size_t> place = placeOfName(names, wanted))
        return *place;
    throw Failure(compose(optionFlag(option), " names ", cited(wanted), ", but the log has only ",
                          citedList(names)));
}

} // namespace dltl::core

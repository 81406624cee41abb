#include "log/import/lifecycle_filter.h"

#include "base/text.h"

namespace dltl::core {

BitVector rowsWithLifecycle(const Column* lifecycle, std::string_view wanted, std::size_t rowCount,
                            ImportReport& report) {
    BitVector kept(rowCount, wanted.empty());
    if (wanted.empty())
        return kept;
    if (lifecycle == nullptr)
        throw Failure(compose(optionFlag("lifecycle"),
                              " would drop every event, because this log records no lifecycle"));

    std::vector<std::string> present;
    std::vector<bool> isWanted;
    for (const Value value : lifecycle->values) {
        isWanted.push_back(equalsIgnoringCase(textOf(value), wanted));
        if (!value.is(Value::Kind::None))
            present.push_back(textOf(value));
    }
    std::size_t unmarked = 0;
    for (std::size_t row = 0; row < rowCount; ++row) {
        if (isWanted[lifecycle->codes[row]])
            kept.set(row);
        unmarked += lifecycle->codes[row] == 0 ? 1 : 0;
    }
    if (!kept.any())
        throw Failure(compose("no event has the lifecycle ", cited(wanted), "; this log has ",
                              cellText(citedList(present), "others")));
    const std::size_t dropped = rowCount - kept.count();
    report.note(
        ImportReport::Topic::DroppedEvents,
        concat("dropped ", counted(dropped, "event"), " whose lifecycle is not ", cited(wanted),
               unmarked > 0 ? concat(", ", grouped(unmarked), " of them with no lifecycle at all")
                            : ""),
        dropped);
    return kept;
}

} // namespace dltl::core

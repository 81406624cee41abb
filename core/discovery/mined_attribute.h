// The attributes that a discovered rule or cause may speak of, and what each seems to hold.
#pragma once

#include "base/job.h"
#include "log/event_log.h"

namespace dltl::core {

struct MinedAttribute {
    enum class Kind : std::uint8_t { Quantity, Category, Person, Id, DueDate };

    const Column* column = nullptr;
    Kind kind = Kind::Category;
    std::string name;                          ///< As a sentence writes it.
    bool isConstantInCases = false;            ///< No case has two values of it.
    const std::vector<bool>* owners = nullptr; ///< By activity: whether it belongs to that one.
    std::span<const Value> numbers;            ///< By code, where text holds quantities.

    bool belongsTo(std::uint32_t activity) const { return (*owners)[activity]; }
    std::uint64_t keyAt(EventIndex event) const { return column->keyAt(event); }
    /// NaN if it has none.
    double numberAt(EventIndex event) const {
        const Value value = numbers.empty() ? column->at(event) : numbers[column->codes[event]];
        return value.isNumber() ? value.real() : std::numeric_limits<double>::quiet_NaN();
    }
    /// The event's value, as a sentence writes it.
    std::string literalAt(EventIndex event) const;
};

/// Up to a limit, and without the case, the activity, the lifecycle and the times. The log must
/// have activities.
std::vector<MinedAttribute> minedAttributes(const EventLog& log, const Job& job);

/// For a code of `activityColumn`.
std::string activityInSentence(const EventLog& log, std::uint32_t activity);

/// Spreads neighbouring numbers over all 64 bits (SplitMix64's last step).
constexpr std::uint64_t scrambled(std::uint64_t number) {
    number = (number + 1) * 0x9E3779B97F4A7C15;
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9;
    number = (number ^ number >> 27) * 0x94D049BB133111EB;
    return number ^ number >> 31;
}

} // namespace dltl::core

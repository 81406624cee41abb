#include "discovery/mined_attribute.h"

#include "base/limits.h"
#include "log/display.h"
#include "log/plain_values.h"
#include "rules/sentence/log_names.h"
#include "rules/sentence/words.h"
#include "table/name_hints.h"

namespace dltl::core {
namespace {

bool hasOneValueInEachCase(const Column& column, const EventLog& log) {
    for (std::size_t trace = 0; !isOfCase(column) && trace < log.traceCount(); ++trace) {
        std::uint64_t seen = noCell;
        const EventRange events = log.eventsOf(trace);
        for (EventIndex event = events.begin; event < events.end; ++event)
            if (const std::uint64_t key = column.keyAt(event); seen == noCell)
                seen = key;
            else if (key != noCell && key != seen)
                return false;
    }
    return true;
}

std::optional<MinedAttribute::Kind> kindOfAttribute(const Column& column, const EventLog& log) {
    using enum MinedAttribute::Kind;
    const NameHints hints(column.name);
    if (column.holdsDates())
        return hints.isPlan ? std::optional(DueDate) : std::nullopt;
    const PlainValues* plain = column.isCoded() ? &log.plainValuesOf(column) : nullptr;
    if (plain != nullptr && (plain->hasCollections || plain->kind == PlainValues::Kind::Dates))
        return std::nullopt;
    if (&column == log.column(Role::Resource) || column.pseudonyms || namesPerson(column.name))
        return Person;
    if (hints.isId)
        return Id;
    const bool holdsNumbers =
        plain == nullptr || (plain->kind == PlainValues::Kind::Numbers && plain->isUniform);
    return holdsNumbers && (hints.isAmount || hints.isQuantity || !hints.isOfParty) ? Quantity
                                                                                    : Category;
}

} // namespace

std::string MinedAttribute::literalAt(EventIndex event) const {
    const Value value = column->at(event);
    return value.is(Value::Kind::Str)    ? quotedInSentence(value.text(), false)
           : value.is(Value::Kind::Bool) ? (value.isTruthy() ? "true" : "false")
                                         : numberText(value.real());
}

std::vector<MinedAttribute> minedAttributes(const EventLog& log, const Job& job) {
    std::vector<MinedAttribute> found;
    for (const Column* column : log.attributes()) {
        job.throwIfCancelled();
        const bool hasRole = std::ranges::any_of(roleNames, [&](const RoleNames& it) {
            return it.role != Role::Resource && log.column(it.role) == column;
        });
        const auto kind =
            hasRole || column->isDerived ? std::nullopt : kindOfAttribute(*column, log);
        if (!kind)
            continue;
        MinedAttribute& it = found.emplace_back(
            MinedAttribute{column, *kind, nameInSentence(*column, log),
                           hasOneValueInEachCase(*column, log), &log.activitiesWith(*column)});
        if (*kind == MinedAttribute::Kind::Quantity && column->isCoded())
            it.numbers = log.plainValuesOf(*column).asOperand;
        if (found.size() == limits::minedAttributes)
            break;
    }
    return found;
}

std::string activityInSentence(const EventLog& log, std::uint32_t activity) {
    return quotedInSentence(activityColumn(log)->values[activity].text(), false);
}

} // namespace dltl::core

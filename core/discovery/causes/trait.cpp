#include "discovery/causes/trait.h"

#include "base/text.h"
#include "log/display.h"
#include "rules/sentence/words.h"

namespace dltl::core {
namespace {

bool meetsTrait(const Trait& trait, EventIndex event) {
    const MinedAttribute& attribute = *trait.attribute;
    if (trait.kind == Trait::Kind::Equals || trait.kind == Trait::Kind::Differs) {
        const std::uint64_t key = attribute.keyAt(event);
        return key != noCell &&
               (key == attribute.keyAt(trait.example)) == (trait.kind == Trait::Kind::Equals);
    }
    const double number = attribute.numberAt(event);
    return !std::isnan(number) &&
           trait.threshold.isPassedBy(number) == (trait.kind == Trait::Kind::Above);
}

std::string_view nameIn(const Trait& trait, const EventLog& log) {
    return (trait.atom.column != nullptr ? trait.atom.column->values[trait.atom.code]
                                         : activityColumn(log)->values[*trait.activity])
        .text();
}

} // namespace

double startDateOf(std::size_t trace, const CaseIndex& index) {
    const std::span<const Presence> all = index.presencesIn(trace);
    const std::optional<Moment> start =
        all.empty() ? std::nullopt
                    : index.log.column(Role::Time)
                          ->momentAt(std::ranges::min(all, {}, &Presence::first).first);
    return start ? start->date() : std::numeric_limits<double>::quiet_NaN();
}

EventIndex firstWithValue(const MinedAttribute& attribute, std::size_t trace, const EventLog& log) {
    EventIndex event = log.eventsOf(trace).begin;
    while (event + 1 < log.eventsOf(trace).end && attribute.keyAt(event) == noCell)
        ++event;
    return event;
}

std::optional<EventIndex> Trait::witnessIn(std::size_t trace, const CaseIndex& index) const {
    const EventRange events = index.log.eventsOf(trace);
    const auto where = [](bool holds, EventIndex event) {
        return holds ? std::optional(event) : std::nullopt;
    };
    if (kind == Kind::StartsFrom || kind == Kind::StartsBefore) {
        const double date = startDateOf(trace, index);
        return where(kind == Kind::StartsFrom ? date >= threshold.number : date < threshold.number,
                     events.begin);
    }
    if (atom.column != nullptr) {
        const std::span codes(atom.column->codes.data() + events.begin, events.size());
        const auto place =
            static_cast<EventIndex>(std::ranges::find(codes, atom.code) - codes.begin());
        return where(place < codes.size(), events.begin + place);
    }
    if (!activity) {
        const EventIndex event = firstWithValue(*attribute, trace, index.log);
        return where(meetsTrait(*this, event), event);
    }
    const Presence* presence = index.find(trace, *activity);
    std::size_t seen = 0;
    for (const EventIndex event :
         presence != nullptr ? index.eventsOf(*presence) : std::span<const EventIndex>())
        if (attribute != nullptr ? meetsTrait(*this, event) : kind != Kind::Repeats || ++seen == 2)
            return event;
    return std::nullopt;
}

std::string Trait::words(const EventLog& log) const {
    if (kind == Kind::StartsFrom || kind == Kind::StartsBefore)
        return concat(kind == Kind::StartsFrom ? "started on or after " : "started before ",
                      readableDate({threshold.number}, false));
    if (attribute == nullptr)
        return concat(kind == Kind::Lacks ? "without " : "with ", nameIn(*this, log),
                      kind == Kind::Repeats ? " more than once" : "");
    const Column& column = *attribute->column;
    if (kind == Kind::Equals && activity && &column == log.column(Role::Resource))
        return concat("with ", nameIn(*this, log), " by ", valueTextAt(column, example));
    const std::string_view relation = kind == Kind::Equals    ? " = "
                                      : kind == Kind::Differs ? " other than "
                                      : kind == Kind::Above
                                          ? (threshold.isReachedAtIt ? " at least " : " over ")
                                          : (threshold.isReachedAtIt ? " under " : " at most ");
    return concat("with ", column.name, relation,
                  kind <= Kind::Differs ? valueTextAt(column, example)
                                        : readableNumber(threshold.number),
                  activity ? concat(" at ", nameIn(*this, log)) : "");
}

std::string Trait::filter(const EventLog& log) const {
    if (kind == Kind::StartsFrom || kind == Kind::StartsBefore)
        return concat("with first time ", kind == Kind::StartsFrom ? ">= " : "< ",
                      dayText(threshold.number));
    const std::string name =
        activity || attribute == nullptr ? quotedInSentence(nameIn(*this, log), false) : "";
    if (attribute == nullptr)
        return kind == Kind::Repeats
                   ? concat("with number of ", name, " >= 2")
                   : concat(kind == Kind::Lacks ? "that lack " : "that have ", name);
    const Column& column = *attribute->column;
    const bool mayLack =
        column.hasMissing() && (log.gapsIn(column).any() || &column == log.column(Role::Resource));
    return concat(activity ? concat("that have ", name, " with ") : "with ",
                  mayLack ? attribute->name + " is present and " : "", attribute->name, ' ',
                  kind <= Kind::Differs
                      ? concat(kind == Kind::Equals ? "= " : "!= ", attribute->literalAt(example))
                      : threshold.text(kind == Kind::Above));
}

} // namespace dltl::core

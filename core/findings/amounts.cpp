#include "findings/amounts.h"

#include "base/ranges.h"
#include "expr/aggregate.h"
#include "expr/currencies.h"
#include "findings/addends.h"
#include "findings/keys.h"
#include "log/display.h"
#include "log/plain_values.h"
#include "table/name_hints.h"

#include <QLocale>

namespace dltl::core {
namespace {

/// As when an export repeats the order's amount on each of its rows.
bool isRepeatedOnEachRow(const Column& column, const EventLog& log) {
    const Column* activities = activityColumn(log);
    const std::vector<bool>& having = log.activitiesWith(column);
    bool spansActivities = false;
    for (EventIndex event = 0, first = 0; activities != nullptr && event < log.eventCount();
         ++event) {
        if (!having[activities->codes[event]])
            return false;
        first = log.firstEvents()[event] || column.keyAt(first) == noCell ? event : first;
        if (column.keyAt(event) == noCell)
            continue;
        if (column.keyAt(event) != column.keyAt(first))
            return false;
        spansActivities = spansActivities || activities->codes[event] != activities->codes[first];
    }
    return spansActivities;
}

// For each column, a code has A if it was the chosen one and else M, then a digest of its name, and
// then one of its value.
constexpr std::size_t nameDigits = 4;
constexpr std::size_t valueDigits = 8;

std::string digestOfName(const Column& column) {
    return idText(Digest().add(column.name).take()).substr(1, nameDigits);
}

} // namespace

bool holdsNumbers(const Column& column, const EventLog& log) {
    return !column.holdsDates() &&
           (!column.isCoded() || log.plainValuesOf(column).kind == PlainValues::Kind::Numbers);
}

std::string amountText(double amount) {
    return QLocale(QLocale::English)
        .toString(roundHalfAwayFromZero(amount, 2), 'f', 2)
        .toStdString();
}

std::string moneyText(const Money& money) {
    return join(transformed(money,
                            [](const auto& it) {
                                return concat(amountText(it.second), it.first.empty() ? "" : " ",
                                              it.first);
                            }),
                " and ");
}

Amounts::Amounts(const std::string& name, const EventLog& log) : log_(log) {
    if (name.empty())
        return;
    column_ = &columnCalled(name, "the amounts are to come from", log);
    if (!holdsNumbers(*column_, log))
        throw Failure(concat(cited(name), " holds no numbers, so it cannot give the amounts"));
    if (column_->isCoded()) {
        const PlainValues::Table& plain = log.plainValuesOf(*column_).asOperand;
        numbers_ = plain.empty() ? &column_->values : &plain;
    }
    currencies_ = currenciesOf(*column_, log);
    isOfCase_ = isOfCase(*column_) || isRepeatedOnEachRow(*column_, log);
    attribution_.emplace(*column_, log);
}

std::optional<double> Amounts::at(EventIndex event) const {
    const Value value =
        numbers_ != nullptr ? (*numbers_)[column_->codes[event]] : column_->at(event);
    return value.isNumber() && std::isfinite(value.real()) ? std::optional(value.real())
                                                           : std::nullopt;
}

std::vector<EventIndex> Amounts::addendsOf(const Finding& finding) const {
    if (finding.addends == nullptr || column_ == nullptr || isOfCase_)
        return {};
    std::vector<EventIndex> events = finding.addends->of(*column_, finding.event);
    std::erase_if(events, [&](EventIndex it) { return !at(it); });
    return events;
}

bool Amounts::addSources(const Finding& finding, std::vector<EventIndex>& sources) const {
    const std::vector<EventIndex> addends = addendsOf(finding);
    sources.insert(sources.end(), addends.begin(), addends.end());
    const std::optional<EventIndex> own = addends.empty() ? sourceOf(finding) : std::nullopt;
    if (own)
        sources.push_back(*own);
    return own || !addends.empty();
}

std::optional<EventIndex> Amounts::sourceOf(const Finding& finding) const {
    if (column_ == nullptr)
        return std::nullopt;
    if (const std::vector<EventIndex> addends = addendsOf(finding); !addends.empty())
        return addends[0];
    const EventIndex source =
        isOfCase_ ? attribution_->sourceOf(log_.eventsOf(log_.traceOf(finding.event)).begin, false)
                  : attribution_->sourceOf(finding.event, finding.hasEvent);
    return at(source) ? std::optional(source) : std::nullopt;
}

Money Amounts::moneyOf(const Finding& finding) const {
    std::vector<EventIndex> sources;
    return addSources(finding, sources) ? totalOf(std::move(sources)) : Money();
}

std::optional<double> Amounts::of(const Finding& finding) const {
    if (std::vector<EventIndex> addends = addendsOf(finding); !addends.empty()) {
        const Money total = totalOf(std::move(addends));
        return total.size() == 1 ? std::optional(total.begin()->second) : std::nullopt;
    }
    const std::optional<EventIndex> source = sourceOf(finding);
    return source ? at(*source) : std::nullopt;
}

std::string_view Amounts::currencyAt(EventIndex source) const {
    return currencies_ == nullptr                         ? std::string_view(column_->unit)
           : currencies_->at(source).is(Value::Kind::Str) ? currencies_->at(source).text()
                                                          : "";
}

Money Amounts::totalOf(std::vector<EventIndex> sources) const {
    const Owners owners(column_, log_);
    // Where the copies of an event differ, each has the value of another object.
    const auto ownerOf = [&](EventIndex it) {
        return std::pair(owners.of(it),
                         owners.areEvents() && owners.mayRepeat() ? column_->keyAt(it) : 0);
    };
    std::ranges::sort(sources, {}, [&](EventIndex it) { return std::pair(ownerOf(it), it); });
    sources.erase(std::ranges::unique(sources, {}, ownerOf).begin(), sources.end());
    std::map<std::string_view, DecimalSum> sums;
    for (const EventIndex source : sources)
        sums[currencyAt(source)].add(at(source).value_or(0));
    Money money;
    for (const auto& [currency, sum] : sums)
        money.emplace(currency, sum.total());
    return money;
}

std::vector<const Column*> columnsOfMoney(const EventLog& log) {
    constexpr std::size_t most = 3;
    std::vector<const Column*> found;
    for (const Column* column : log.attributes())
        if (NameHints(column->name).isMoney && holdsNumbers(*column, log))
            found.push_back(column);
    std::ranges::sort(found, {}, &Column::name);
    found.resize(std::min(found.size(), most));
    return found;
}

AmountFacts::AmountFacts(const Amounts& chosen, const EventLog& log)
    : log_(log), hasChosen_(chosen.column() != nullptr) {
    if (hasChosen_)
        known_.push_back({digestOfName(*chosen.column()), chosen});
    for (const Column* column : columnsOfMoney(log))
        if (column != chosen.column())
            known_.push_back({digestOfName(*column), Amounts(column->name, log)});
    writtenCount_ = known_.size();
}

std::string AmountFacts::valueOf(const NamedAmounts& known, const Finding& finding) {
    const std::optional<EventIndex> source = known.amounts.sourceOf(finding);
    const std::optional<double> amount = known.amounts.of(finding);
    auto mixed = std::bit_cast<std::uint64_t>(std::rint(100 * amount.value_or(0)) + 0.0);
    const std::string rest = !source  ? "none"
                             : amount ? std::string(known.amounts.currencyAt(*source))
                                      : moneyText(known.amounts.moneyOf(finding));
    for (const char letter : rest + '.')
        mixed = (mixed ^ mixed >> 32 ^ static_cast<unsigned char>(letter)) * 0x9E3779B97F4A7C15;
    return idText(mixed).substr(1, valueDigits);
}

void AmountFacts::appendTo(std::string& code, const Finding& finding) const {
    for (std::size_t i = 0; i < writtenCount_; ++i)
        appendAll(code, i == 0 && hasChosen_ ? 'A' : 'M', known_[i].name,
                  valueOf(known_[i], finding));
}

bool AmountFacts::areUnchanged(std::string_view earlier, const Finding& finding) {
    constexpr std::size_t length = 1 + nameDigits + valueDigits;
    for (; earlier.size() >= length; earlier.remove_prefix(length)) {
        const std::string_view name = earlier.substr(1, nameDigits);
        if (earlier[0] != 'A' && !(hasChosen_ && name == known_[0].name))
            continue;
        for (const Column* column : findBy(known_, &NamedAmounts::name, name) == nullptr
                                        ? log_.attributes()
                                        : std::vector<const Column*>())
            if (digestOfName(*column) == name && holdsNumbers(*column, log_))
                known_.push_back({std::string(name), Amounts(column->name, log_)});
        const NamedAmounts* known = findBy(known_, &NamedAmounts::name, name);
        if (known == nullptr ||
            valueOf(*known, finding) != earlier.substr(1 + nameDigits, valueDigits))
            return false;
    }
    return true;
}

} // namespace dltl::core

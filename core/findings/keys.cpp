#include "findings/keys.h"

#include "base/parallel.h"
#include "findings/amounts.h"
#include "formula/parser.h"
#include "formula/printer.h"
#include "log/display.h"
#include "log/plain_values.h"
#include "table/folding.h"

#include <QtEndian>

namespace dltl::core {

Digest& Digest::add(std::string_view text) {
    appendAll(bytes_, text, '\0');
    return *this;
}

Digest& Digest::add(double number) {
    const auto bits = qToLittleEndian(std::bit_cast<quint64>(number + 0.0)); // -0 becomes 0.
    bytes_.append(std::bit_cast<std::array<char, sizeof bits>>(bits).data(), sizeof bits);
    return *this;
}

Digest& Digest::add(const Column& column, EventIndex event) {
    constexpr double workbookPrecision = 0.0005;
    if (const std::optional<Moment> date = column.momentAt(event))
        return add(
            std::floor((column.hadOffsets ? date->instant : date->clock()) + workbookPrecision));
    Value value = column.at(event);
    if (value.is(Value::Kind::Str)) {
        const std::optional<bool> truth = truthIn(value.text());
        value = truth ? Value::ofBool(*truth) : quantityIn(value.text()).value_or(value);
    }
    return value.isNumber()             ? add(value.real())
           : value.is(Value::Kind::Str) ? add(value.text())
                                        : add(textOf(value));
}

std::uint64_t Digest::take() {
    hash_.reset();
    hash_.addData(QByteArrayView(bytes_));
    bytes_.clear();
    return qFromBigEndian<quint64>(hash_.resultView().data());
}

void nameRule(RuleFindings& rule) {
    const Result& result = *rule.result;
    rule.meaning =
        !result.description.empty() ? result.description
        : result.fault
            ? rule.rule.text
            : printFormula(
                  *parseFormula(result.typed.empty() ? result.text : result.typed).formula);
    const bool isUnnamed = rule.rule.name.empty() || rule.rule.name == rule.rule.text;
    rule.title = isUnnamed ? rule.meaning : rule.name();
    std::vector<Rule> own = {
        {.name = isUnnamed ? rule.meaning : rule.rule.name, .id = rule.rule.id}};
    completeIds(own);
    rule.key = rule.ownKey = own[0].id + (result.label.empty() ? "" : ' ' + result.label);
}

std::vector<const Column*> columnsRead(const Result& result) {
    const EventLog& log = *result.analysis->log;
    std::set<const Column*> read = result.attributesRead;
    if (result.outcomes && result.outcomes->scope())
        read.insert(result.outcomes->scope()->attributesRead.begin(),
                    result.outcomes->scope()->attributesRead.end());
    for (const Role role : {Role::Case, Role::Activity, Role::Time, Role::Lifecycle})
        read.erase(log.column(role));
    std::vector<const Column*> columns(read.begin(), read.end());
    std::ranges::sort(columns, {}, &Column::name);
    return columns;
}

std::vector<const Column*> columnsNamed(const Result& result) {
    std::set<const Column*> named =
        result.parts ? std::set{result.parts->group} : result.attributesRead;
    for (std::size_t i = 0; result.parts && i < result.parts->claims.size(); ++i)
        for (const auto values : {&ClaimParts::values, &ClaimParts::triggerValues})
            for (const ShownValue& value : result.parts->claims[i].*values)
                named.insert(value.operand.column);
    named.erase(nullptr);
    named.erase(result.analysis->log->column(Role::Time));
    std::vector<const Column*> columns(named.begin(), named.end());
    std::ranges::sort(columns, {}, &Column::name);
    return columns;
}

namespace {

/// Gives ids to the findings of some whole cases.
class IdMaker {
public:
    IdMaker(const RuleFindings& rule, const std::vector<std::string>& activityKeys,
            const std::vector<const Column*>& distinguishing)
        : rule_(rule), log_(*rule.result->analysis->log), time_(log_.column(Role::Time)),
          activities_(activityColumn(log_)), activityKeys_(activityKeys),
          distinguishing_(distinguishing) {}

    void assign(std::span<Finding> ofCase) {
        const std::size_t trace = log_.traceOf(ofCase[0].event);
        std::map<std::string_view, double> seen;
        EventIndex counted = log_.eventsOf(trace).begin;
        alike_.clear();
        for (Finding& finding : ofCase) {
            digest_.add(rule_.key).add(log_.traceId(trace));
            if (!finding.isOfCase && time_ != nullptr) {
                digest_.add(activityAt(finding.event)).add(*time_, finding.event);
                if (const std::uint32_t number = numberAmongTies(finding.event); number > 0)
                    digest_.add(number);
            } else if (!finding.isOfCase) {
                for (; counted <= finding.event; ++counted)
                    ++seen[activityAt(counted)];
                digest_.add(activityAt(finding.event)).add(seen[activityAt(finding.event)]);
            }
            finding.id = digest_.take();
            alike_.push_back(&finding);
        }
        // Equal events that are apart, as in a log out of time order, still share an id here.
        std::ranges::sort(alike_, {}, [](const Finding* it) { return std::pair(it->id, it); });
        for (std::size_t first = 0, i = 1; i < alike_.size(); ++i)
            if (alike_[i]->id != alike_[first]->id)
                first = i;
            else
                alike_[i]->id =
                    digest_.add(idText(alike_[i]->id)).add(static_cast<double>(i - first)).take();
    }

private:
    std::string_view activityAt(EventIndex event) const {
        return activities_ != nullptr ? std::string_view(activityKeys_[activities_->codes[event]])
                                      : "";
    }

    /// Among the events with its activity, transition and time. They are numbered by their values,
    /// since the order of such rows may change.
    std::uint32_t numberAmongTies(EventIndex event) {
        if (event >= tied_.begin && event < tied_.end)
            return numbers_[event - tied_.begin];
        const EventRange events = log_.eventsOf(log_.traceOf(event));
        tied_ = {event, event + 1};
        while (tied_.begin > events.begin && time_->keyAt(tied_.begin - 1) == time_->keyAt(event))
            --tied_.begin;
        while (tied_.end < events.end && time_->keyAt(tied_.end) == time_->keyAt(event))
            ++tied_.end;
        numbers_.assign(tied_.size(), 0);
        const Column* lifecycle = log_.column(Role::Lifecycle);
        std::vector<
            std::tuple<std::pair<std::string_view, std::uint64_t>, std::uint64_t, EventIndex>>
            sorted;
        for (EventIndex each = tied_.begin; each < tied_.end && tied_.size() > 1; ++each) {
            for (const Column* column : distinguishing_)
                ofValues_.add(*column, each);
            sorted.emplace_back(
                std::pair(activityAt(each), lifecycle != nullptr ? lifecycle->keyAt(each) : 0),
                ofValues_.take(), each - tied_.begin);
        }
        std::ranges::sort(sorted);
        for (std::size_t i = 1; i < sorted.size(); ++i)
            if (std::get<0>(sorted[i]) == std::get<0>(sorted[i - 1]))
                numbers_[std::get<2>(sorted[i])] = numbers_[std::get<2>(sorted[i - 1])] + 1;
        return numbers_[event - tied_.begin];
    }

    const RuleFindings& rule_;
    const EventLog& log_;
    const Column* time_;
    const Column* activities_;
    const std::vector<std::string>& activityKeys_;
    const std::vector<const Column*>& distinguishing_;
    EventRange tied_;
    std::vector<std::uint32_t> numbers_; ///< Of those.
    Digest ofValues_;
    std::vector<Finding*> alike_;
    Digest digest_;
};

} // namespace

void assignIds(RuleFindings& rule, Job& job) {
    constexpr std::size_t findingsInPart = 16'384;
    const EventLog& log = *rule.result->analysis->log;
    // Which spelling of an activity is the commonest may change.
    std::vector<std::string> activityKeys;
    if (const Column* activities = activityColumn(log))
        for (const Value name : activities->values)
            activityKeys.push_back(spellingKey(textOf(name)));
    std::vector<const Column*> distinguishing = columnsNamed(*rule.result);
    std::ranges::copy(columnsOfMoney(log), std::back_inserter(distinguishing));
    if (log.column(Role::Resource) != nullptr)
        distinguishing.push_back(log.column(Role::Resource));
    std::vector<Finding>& all = rule.findings;
    const auto startOfCaseFrom = [&](std::size_t i) {
        while (i > 0 && i < all.size() &&
               log.traceOf(all[i].event) == log.traceOf(all[i - 1].event))
            ++i;
        return std::min(i, all.size());
    };
    parallelForParts(rule.result->analysis->engine.threads, all.size(), findingsInPart,
                     [&](std::size_t first, std::size_t last) {
                         job.throwIfCancelled();
                         IdMaker maker(rule, activityKeys, distinguishing);
                         for (std::size_t begin = startOfCaseFrom(first), end = 0; begin < last;
                              begin = end) {
                             end = startOfCaseFrom(begin + 1);
                             maker.assign(std::span(all).subspan(begin, end - begin));
                         }
                     });
}

FindingId idOfPassedCase(const RuleFindings& rule, std::size_t trace) {
    return Digest()
        .add(rule.key)
        .add(rule.result->analysis->log->traceId(trace))
        .add("passed")
        .take();
}

} // namespace dltl::core

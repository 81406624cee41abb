#include "rules/executions.h"

#include "base/text.h"
#include "expr/quoting.h"
#include "formula/shapes.h"
#include "log/display.h"

#include <set>

namespace dltl::core {
namespace {

bool isTransition(Value value, std::initializer_list<std::string_view> names) {
    return value.is(Value::Kind::Str) && std::ranges::any_of(names, [&](std::string_view name) {
               return equalsIgnoringCase(trimmed(value.text()), name);
           });
}

bool isCompletion(Value value) {
    return isTransition(value, {"complete", "completed"});
}

bool isAbort(Value value) {
    return isTransition(
        value, {"ate_abort", "pi_abort", "abort", "aborted", "withdraw", "autoskip", "manualskip"});
}

} // namespace

Executions::Executions(const EventLog& log)
    : log_(log.uncut()), lifecycle_(log_.column(Role::Lifecycle)) {
    const Column* activity = activityColumn(log_);
    if (activity == nullptr || lifecycle_ == nullptr || !lifecycle_->isCoded() ||
        (!lifecycle_->hasMissing() && std::ranges::all_of(lifecycle_->values, [](Value value) {
            return value.is(Value::Kind::None) || isCompletion(value);
        })))
        return;
    std::vector<std::vector<bool>> occurs(activity->values.size(),
                                          std::vector<bool>(lifecycle_->values.size()));
    for (EventIndex event = 0; event < log_.eventCount(); ++event)
        occurs[activity->codes[event]][lifecycle_->codes[event]] = true;
    for (std::size_t name = 0; name < occurs.size(); ++name) {
        std::vector<std::uint32_t> codes;
        for (std::uint32_t code = 0; code < occurs[name].size(); ++code)
            if (occurs[name][code])
                codes.push_back(code);
        if (const Value text = activity->values[name]; text.is(Value::Kind::Str))
            activities_[text.text()] = transitionsOf(text.text(), codes);
    }
}

Executions::Transitions Executions::transitionsOf(std::string_view activity,
                                                  const std::vector<std::uint32_t>& codes) const {
    const auto valueOf = [&](std::uint32_t code) { return lifecycle_->values[code]; };
    // A classifier has made the transition part of the name, so the rule asks for just that.
    if (codes.size() == 1 && (activity == textOf(valueOf(codes[0])) ||
                              activity.ends_with('+' + textOf(valueOf(codes[0])))))
        return {codes};
    const auto isStart = [](Value value) { return isTransition(value, {"start"}); };
    const bool completes = std::ranges::any_of(codes, isCompletion, valueOf);
    const bool starts = std::ranges::any_of(codes, isStart, valueOf);
    Transitions found;
    for (const std::uint32_t code : codes) {
        const Value value = valueOf(code);
        if (completes && value.is(Value::Kind::None)) {
            found.hasBlanks = true;
            continue;
        }
        ((completes ? isCompletion(value)
          : starts  ? isStart(value)
                    : !isAbort(value))
             ? found.counted
             : found.others)
            .push_back(code);
        if (!completes && isAbort(value))
            found.aborts.push_back(code);
    }
    return found;
}

FormulaPtr Executions::hasTransition(const std::vector<std::uint32_t>& codes, char variable,
                                     bool isBlankUnknown) const {
    std::set<std::string> distinct;
    for (const std::uint32_t code : codes)
        distinct.insert(literalOf(lifecycle_->values[code]));
    const std::vector literals(distinct.begin(), distinct.end());
    if (literals.empty())
        return constantFormula(false);
    const std::string read = concat(variable, '[', attributeKey(*lifecycle_, log_), ']');
    const bool needsGuard =
        lifecycle_->hasMissing() && !isBlankUnknown && !distinct.contains("None");
    return dataFormula({variable},
                       concat(needsGuard ? read + " is not None and " : "", read,
                              literals.size() == 1 ? " == " + literals[0]
                                                   : concat(" in (", join(literals, ", "), ')')));
}

FormulaPtr Executions::counts(const std::string& activity, const Transitions& transitions,
                              char variable) const {
    if (transitions.others.empty() && !transitions.hasBlanks)
        return constantFormula(true);
    FormulaPtr isCounted = hasTransition(transitions.counted, variable, transitions.hasBlanks);
    if (transitions.aborts.empty() || transitions.counted.empty())
        return isCounted;
    const auto event = [&](const std::vector<std::uint32_t>& codes) {
        return frozen('e', junction(Op::And, {atomFormula(activity), hasTransition(codes, 'e')}));
    };
    const FormulaPtr isAborted =
        applied(Op::Next, {applied(Op::Until, {applied(Op::Not, {event(transitions.counted)}),
                                               event(transitions.aborts)})});
    return junction(Op::And, {isCounted, applied(Op::Not, {isAborted})});
}

FormulaPtr Executions::of(const std::string& activity, char variable) const {
    const std::vector<AtomId> fitting =
        activities_.empty() ? std::vector<AtomId>() : log_.atomsFitting(activity);
    const auto found =
        fitting.size() == 1 ? activities_.find(log_.atoms()[fitting[0]]) : activities_.end();
    return found == activities_.end()
               ? atomFormula(activity)
               : junction(Op::And,
                          {atomFormula(activity), counts(activity, found->second, variable)});
}

FormulaPtr Executions::otherEvents() const {
    std::set<std::uint32_t> counted;
    std::set<std::uint32_t> others;
    std::vector<FormulaPtr> each;
    bool needsName = false;
    for (const auto& [name, transitions] : activities_) {
        counted.insert(transitions.counted.begin(), transitions.counted.end());
        others.insert(transitions.others.begin(), transitions.others.end());
        needsName = needsName || transitions.hasBlanks ||
                    (!transitions.aborts.empty() && !transitions.counted.empty());
        if (const std::string activity(name); !transitions.others.empty() || transitions.hasBlanks)
            each.push_back(
                junction(Op::And, {atomFormula(activity),
                                   applied(Op::Not, {counts(activity, transitions, 'e')})}));
    }
    if (each.empty())
        return nullptr;
    const bool goesByTransition =
        !needsName &&
        std::ranges::none_of(others, [&](std::uint32_t code) { return counted.contains(code); });
    return frozen('e', goesByTransition ? hasTransition({others.begin(), others.end()}, 'e')
                                        : junction(Op::Or, each));
}

} // namespace dltl::core

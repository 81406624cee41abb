#include "rules/executions.h"

#include "base/ranges.h"
#include "base/text.h"
#include "expr/quoting.h"
#include "formula/printer.h"
#include "formula/shapes.h"
#include "log/display.h"
#include "log/transitions.h"

#include <set>

namespace dltl::core {
namespace {

bool isCompletion(Value value) {
    return transitionOf(value) == Transition::Completion;
}

bool isAbort(Value value) {
    return transitionOf(value) == Transition::Abort;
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
    const auto isStart = [](Value value) { return transitionOf(value) == Transition::Start; };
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
        found.hasAborts = found.hasAborts || (!completes && isAbort(value));
    }
    return found;
}

FormulaPtr Executions::hasTransition(const std::vector<std::uint32_t>& codes,
                                     const std::string& variable, bool isBlankUnknown) const {
    std::set<std::string> distinct;
    for (const std::uint32_t code : codes)
        distinct.insert(literalOf(lifecycle_->values[code]));
    const std::vector literals(distinct.begin(), distinct.end());
    if (literals.empty())
        return constantFormula(false);
    const std::string read = concat(variable, '[', attributeKey(*lifecycle_, log_), ']');
    const bool needsGuard =
        lifecycle_->hasMissing() && !isBlankUnknown && !distinct.contains("None");
    return dataFormula(variable.substr(0, 1),
                       concat(needsGuard ? read + " is not None and " : "", read,
                              literals.size() == 1 ? " == " + literals[0]
                                                   : concat(" in (", join(literals, ", "), ')')));
}

FormulaPtr Executions::counts(const Transitions& transitions, const std::string& variable) const {
    if (transitions.others.empty() && !transitions.hasBlanks)
        return constantFormula(true);
    FormulaPtr isCounted = hasTransition(transitions.counted, variable, transitions.hasBlanks);
    if (!transitions.hasAborts || transitions.counted.empty())
        return isCounted;
    return junction(
        Op::And, {isCounted, applied(Op::Not, {dataFormula(variable.substr(0, 1),
                                                           concat("aborted(", variable, ')'))})});
}

const Executions& Executions::in(const EventLog& log) {
    return log.remembered(nullptr, [&] { return Executions(log); });
}

FormulaPtr Executions::of(const std::vector<std::string>& activities,
                          const std::string& variable) const {
    // Activities that are counted alike share their test.
    std::vector<std::pair<FormulaPtr, std::vector<FormulaPtr>>> alike;
    for (const std::string& activity : activities) {
        const std::vector<AtomId> fitting =
            activities_.empty() ? std::vector<AtomId>() : log_.atomsFitting(activity);
        const auto found =
            fitting.size() == 1 ? activities_.find(log_.atoms()[fitting[0]]) : activities_.end();
        const FormulaPtr test =
            found == activities_.end() ? constantFormula(true) : counts(found->second, variable);
        const auto known = std::ranges::find_if(
            alike, [&](const auto& it) { return printFormula(*it.first) == printFormula(*test); });
        (known == alike.end() ? alike.emplace_back(test, 0) : *known)
            .second.push_back(atomFormula(activity));
    }
    return junction(Op::Or, transformed(alike, [](const auto& it) {
                        return junction(Op::And, {junction(Op::Or, it.second), it.first});
                    }));
}

FormulaPtr Executions::otherEvents(const std::string& variable) const {
    std::set<std::uint32_t> counted;
    std::set<std::uint32_t> others;
    std::vector<FormulaPtr> each;
    bool needsName = false;
    for (const auto& [name, transitions] : activities_) {
        counted.insert(transitions.counted.begin(), transitions.counted.end());
        others.insert(transitions.others.begin(), transitions.others.end());
        needsName = needsName || transitions.hasBlanks ||
                    (transitions.hasAborts && !transitions.counted.empty());
        if (const std::string activity(name); !transitions.others.empty() || transitions.hasBlanks)
            each.push_back(junction(Op::And, {atomFormula(activity),
                                              applied(Op::Not, {counts(transitions, variable)})}));
    }
    if (each.empty())
        return nullptr;
    const bool goesByTransition =
        !needsName &&
        std::ranges::none_of(others, [&](std::uint32_t code) { return counted.contains(code); });
    return goesByTransition ? hasTransition({others.begin(), others.end()}, variable)
                            : junction(Op::Or, each);
}

} // namespace dltl::core

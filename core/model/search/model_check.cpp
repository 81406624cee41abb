#include "model/search/model_check.h"

#include "base/stopwatch.h"
#include "base/text.h"
#include "formula/parser.h"
#include "formula/shapes.h"
#include "model/search/dead_ends.h"

namespace dltl::core {
namespace {

/// A warning if the formula may hold only because some runs never end; otherwise empty.
std::string deadEndWarning(const ProcessModel& model, const BoundFormula& formula,
                           std::size_t mostStates, Job& job) {
    const DeadEnds dead =
        findDeadEnds(*model.space, std::min(mostStates, limits::deadEndSteps), job);
    if (!dead.state)
        return {};
    std::set<std::string> unseen;
    for (const auto& [node, atom] : formula.atoms)
        if (const std::string& name = model.vocabulary->atoms()[atom]; dead.atoms.contains(name))
            unseen.insert(name);
    return concat(
        unseen.empty() ? "some runs"
                       : concat("all runs with ", citedList({unseen.begin(), unseen.end()})),
        " never end, and so were not checked; none ends from the state ", cited(*dead.state));
}

} // namespace

RunSearch findAnyRun(const ProcessModel& model, std::size_t mostStates, Job& job) {
    return findRun(*model.space, {constantFormula(true)}, *model.vocabulary, mostStates, job);
}

ModelVerdict checkModel(const ProcessModel& model, std::string_view text, std::size_t mostStates,
                        Job& job) {
    const Stopwatch stopwatch;
    ParsedFormula parsed = parseFormula(text);
    for (const Op op : {Op::Data, Op::Per})
        if (const Formula* data = findSubformula(*parsed.formula, op))
            throw Failure("a formula with data needs a log: a model's events have only their atoms",
                          data->span);
    ModelVerdict verdict{.text = std::string(text), .warnings = std::move(parsed.warnings)};
    const BoundFormula violation = bindFormula(
        applied(Op::Not, {parsed.formula}),
        {.log = *model.vocabulary, .needPython = {}, .owner = "model"}, verdict.warnings);
    verdict.search = findRun(*model.space, violation, *model.vocabulary, mostStates, job);
    verdict.seconds = stopwatch.seconds();

    const std::vector<std::string> names = model.space->atoms();
    for (const std::vector<std::size_t>& event : verdict.search.run)
        verdict.activities.push_back(names[event.front()]);
    if (verdict.holds()) {
        const RunSearch any = findAnyRun(model, mostStates, job);
        verdict.lacksRuns = any.run.empty();
        if (verdict.lacksRuns)
            verdict.warnings.push_back(warning(
                any.isConclusive
                    ? "the model has no complete run with an event, so nothing could be checked"
                    : concat("no complete run was found within ", any.limitMet,
                             ", so nothing could be checked")));
    }
    if (std::string caveat =
            verdict.holds() ? deadEndWarning(model, violation, mostStates, job) : "";
        !caveat.empty())
        verdict.warnings.push_back(warning(std::move(caveat)));
    if (!verdict.search.isConclusive)
        verdict.warnings.push_back(
            warning(verdict.isViolated()
                        ? "there may be a shorter counterexample: the search for one reached its "
                          "limit of " +
                              verdict.search.limitMet
                        : concat("the search reached its limit of ", verdict.search.limitMet,
                                 " with no counterexample, but there may be one beyond")));
    return verdict;
}

} // namespace dltl::core

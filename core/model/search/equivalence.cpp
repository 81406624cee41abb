#include "model/search/equivalence.h"

#include "base/text.h"
#include "formula/parser.h"
#include "formula/shapes.h"
#include "model/search/model_check.h"

namespace dltl::core {
namespace {

/// One state, with a step for each kind of event that the formula can tell from the others. Its
/// atoms are the log's, and then one for a missing value.
class AllTraces : public StateSpace {
public:
    AllTraces(const EventLog& log, const BoundFormula& formula) : log_(log) {
        std::set<std::size_t> named;
        for (const auto& [node, atom] : formula.atoms)
            named.insert(atom);
        for (const Column& column : log.columns())
            if (column.type == ColumnType::Atom)
                addChoicesOf(column, named);
        if (choices_.empty())
            choices_ = {{missing()}};
    }

    std::vector<std::string> atoms() const override {
        std::vector<std::string> names = log_.atoms();
        names.emplace_back();
        return names;
    }
    std::string initial() const override { return {}; }
    bool mayEnd(std::string_view /*state*/) const override { return true; }
    std::string describe(std::string_view /*state*/) const override { return {}; }
    std::unique_ptr<Successors> successors(std::string_view /*state*/) const override {
        return std::make_unique<Combinations>(choices_);
    }

    std::vector<std::string> namesOf(const std::vector<std::size_t>& event) const {
        std::vector<std::string> names;
        for (const std::size_t atom : event)
            if (atom != missing())
                names.push_back(log_.atoms()[atom]);
        return names;
    }

private:
    class Combinations : public Successors {
    public:
        explicit Combinations(const Run& choices) : choices_(choices) {}

        bool next(Step& step) override {
            std::size_t rest = taken_++;
            step.target.clear();
            step.atoms.clear();
            for (const std::vector<std::size_t>& values : choices_) {
                step.atoms.push_back(values[rest % values.size()]);
                rest /= values.size();
            }
            return rest == 0;
        }

    private:
        const Run& choices_;
        std::size_t taken_ = 0;
    };

    std::size_t missing() const { return log_.atoms().size(); }

    /// Adds the column's values that the formula names, and one more that stands for all others.
    void addChoicesOf(const Column& column, const std::set<std::size_t>& named) {
        std::vector<std::size_t> values;
        std::optional<std::size_t> other;
        for (std::uint32_t code = 0; code < column.values.size(); ++code) {
            if (const Value value = column.values[code]; value.is(Value::Kind::Str)) {
                const std::size_t atom = log_.findAtom(value.text()).value();
                if (named.contains(atom))
                    values.push_back(atom);
                else if (other.value_or(missing()) == missing())
                    other = atom;
            } else if (!other && std::ranges::find(column.codes, code) != column.codes.end()) {
                other = missing();
            }
        }
        if (values.empty() && !choices_.empty())
            return;
        if (other)
            values.push_back(*other);
        choices_.push_back(std::move(values));
    }

    const EventLog& log_;
    Run choices_; ///< For the activity, and each other column that matters.
};

/// A shortest trace that passes one and fails the other.
struct Separation {
    RunSearch search;
    std::vector<std::vector<std::string>> events;

    bool isImpossible() const { return events.empty() && search.isConclusive; }
};

Separation separate(const FormulaPtr& passed, const FormulaPtr& failed, const EventLog& log,
                    Job& job) {
    std::vector<Diagnostic> ignoredWarnings;
    const BoundFormula both = bindFormula(applied(Op::And, {passed, applied(Op::Not, {failed})}),
                                          {.log = log, .needPython = {}}, ignoredWarnings);
    const AllTraces traces(log, both);
    Separation found{findRun(traces, both, log, limits::comparedStates, job)};
    for (const std::vector<std::size_t>& event : found.search.run)
        found.events.push_back(traces.namesOf(event));
    return found;
}

Equivalence equivalenceOf(const FormulaPtr& one, const FormulaPtr& other, const EventLog& log,
                          Job& job) {
    const Separation onlyFirst = separate(one, other, log, job);
    const Separation onlySecond = separate(other, one, log, job);
    if (onlyFirst.isImpossible() && onlySecond.isImpossible())
        return {.holds = true};
    if (onlyFirst.events.empty() && onlySecond.events.empty())
        return {.limitMet = (onlyFirst.isImpossible() ? onlySecond : onlyFirst).search.limitMet};
    const bool firstPasses =
        onlySecond.events.empty() ||
        (!onlyFirst.events.empty() && onlyFirst.events.size() <= onlySecond.events.size());
    const Separation& shorter = firstPasses ? onlyFirst : onlySecond;
    const Separation& opposite = firstPasses ? onlySecond : onlyFirst;
    return {false,
            shorter.events,
            firstPasses,
            {},
            opposite.search.isConclusive,
            opposite.isImpossible()};
}

} // namespace

Equivalence decideEquivalence(std::string_view first, std::string_view second, const EventLog& log,
                              Job& job) {
    const FormulaPtr one = parseFormula(first).formula;
    const FormulaPtr other = parseFormula(second).formula;
    const FormulaPtr both = applied(Op::And, {one, other});
    if (findSubformula(*both, Op::Data) != nullptr || findSubformula(*both, Op::Per) != nullptr)
        return {};
    Equivalence found = equivalenceOf(one, other, log, job);
    std::set<std::string> unknown;
    forEachSubformula(*both, [&](const Formula& part) {
        if (part.op == Op::Atom && log.atomsFitting(part.text).size() != 1)
            unknown.insert(part.text);
    });
    found.unknownAtoms = {unknown.begin(), unknown.end()};
    return found;
}

std::string findingOf(const Equivalence& it) {
    if (!it.holds && it.limitMet.empty())
        return "With data in a rule, only the log's own traces can be compared.";
    const std::string start =
        it.unknownAtoms.empty()
            ? ""
            : concat("The log lacks ", citedList(it.unknownAtoms), ", taken as never true. ");
    if (!it.holds)
        return concat(start,
                      "Whether they are equivalent is undecided: the search reached its limit of ",
                      it.limitMet, '.');
    if (*it.holds)
        return start +
               "They are equivalent: they agree on every possible trace of this log's atoms.";
    std::vector<std::string> events;
    for (const std::vector<std::string>& atoms : it.separating)
        events.push_back(atoms.empty() ? "(no activity)" : join(atoms, " & "));
    return concat(start, "They are not equivalent",
                  it.isOneStricter ? concat(": the ", it.firstPassesIt ? "second" : "first",
                                            " is always the stricter")
                                   : "",
                  ". A ", it.isShortestKnown ? "shortest " : "",
                  "possible trace that passes only the ", it.firstPassesIt ? "first" : "second",
                  ": ", withoutControls(join(events, " → ")));
}

} // namespace dltl::core

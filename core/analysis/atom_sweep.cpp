#include "analysis/atom_sweep.h"

#include "base/stopwatch.h"
#include "formula/parser.h"

#include <QScopeGuard>

namespace dltl::core {
namespace {

/// A formula's text, cut at its atoms.
struct CutFormula {
    FormulaPtr tree; ///< Null if it cannot be swept.
    std::vector<std::string_view> between;
    std::vector<const Formula*> atoms;

    explicit CutFormula(const Result& result) {
        if (result.fault || !splitScope(result.text).scope.empty())
            return;
        try {
            const ParsedFormula parsed = parseFormula(result.text);
            bool isPlain = parsed.warnings.empty();
            forEachSubformula(*parsed.formula, [&](const Formula& part) {
                isPlain = isPlain && part.op != Op::Per;
                if (part.op == Op::Atom)
                    atoms.push_back(&part);
            });
            tree = isPlain ? parsed.formula : nullptr;
            atoms.resize(isPlain ? atoms.size() : 0);
        } catch (const Failure&) {
            return; // Its own check will say why.
        }
        std::ranges::sort(atoms, {}, [](const Formula* it) { return it->span.begin; });
        std::size_t at = 0;
        for (const Formula* atom : atoms) {
            between.push_back(
                std::string_view(result.text).substr(at, std::max(at, atom->span.begin) - at));
            at = atom->span.end;
        }
        between.push_back(std::string_view(result.text).substr(at));
    }

    /// The atom that this has wherever `model` has `swept`, if that is all that differs and it has
    /// that one nowhere else.
    const std::string* inPlaceOf(const std::string& swept, const CutFormula& model) const {
        if (!tree || between != model.between)
            return nullptr;
        const std::string& own =
            atoms[std::ranges::find(model.atoms, swept, &Formula::text) - model.atoms.begin()]
                ->text;
        for (std::size_t i = 0; i < atoms.size(); ++i)
            if (model.atoms[i]->text == swept
                    ? atoms[i]->text != own
                    : atoms[i]->text != model.atoms[i]->text || atoms[i]->text == own)
                return nullptr;
        return &own;
    }
};

void addTriggerCounts(Result::TriggerCounts& counts, const Triggers& own, const Triggers& base,
                      EventRange events) {
    counts.all +=
        own.all.count(events.begin, events.end) - base.all.count(events.begin, events.end);
    counts.violating += own.violating.count(events.begin, events.end) -
                        base.violating.count(events.begin, events.end);
}

} // namespace

AtomSweep::AtomSweep(std::span<Result> results, const Checker& checker,
                     const Conventions& conventions) {
    constexpr std::size_t longestGap = 8;
    const EventLog& log = checker.log();
    const CutFormula first(results[0]);
    const CutFormula second(results[std::min<std::size_t>(1, results.size() - 1)]);
    const auto differing =
        std::ranges::mismatch(first.atoms, second.atoms, {}, &Formula::text, &Formula::text).in1;
    if (!first.tree || first.between != second.between || differing == first.atoms.end())
        return;
    // An atom that the formulas or the closing activities also name, in any spelling, must stay
    // itself.
    std::set<AtomId> taken;
    const auto take = [&](const std::string& name) {
        std::ranges::copy(log.atomsFitting(name), std::inserter(taken, taken.end()));
    };
    std::ranges::for_each(results[0].analysis->activities.closing, take);
    for (const Formula* atom : first.atoms)
        if (atom->text != (*differing)->text)
            take(atom->text);
    for (std::size_t i = 0; i < std::min(results.size(), extent_ + longestGap); ++i) {
        const CutFormula own(results[i]);
        const std::string* name = own.inPlaceOf((*differing)->text, first);
        extent_ = name != nullptr ? i + 1 : extent_;
        if (const std::optional<AtomId> atom = name != nullptr ? log.findAtom(*name) : std::nullopt;
            atom && checker.acceptsPlainly(own.tree, conventions) && taken.insert(*atom).second)
            members_.push_back({&results[i], *atom});
    }
}

std::vector<BitVector> AtomSweep::assignChecks(const TraceScopePtr& scope, const EventLog& log,
                                               std::size_t most) {
    std::map<const Column*, std::vector<Member*>> byCode;
    for (Member& member : members_) {
        for (const auto [column, code] : log.sourcesOf(member.atom)) {
            byCode[column].resize(column->values.size());
            byCode[column][code] = &member;
        }
    }
    std::vector<BitVector> checks(1, BitVector(log.eventCount()));
    for (std::uint32_t trace = 0; trace < log.traceCount(); ++trace) {
        std::uint32_t seen = 0;
        const EventRange events =
            !scope || scope->traces[trace] ? log.eventsOf(trace) : EventRange();
        for (const auto& [column, members] : byCode) {
            for (EventIndex event = events.begin; event < events.end; ++event) {
                Member* member = members[column->codes[event]];
                if (member == nullptr)
                    continue;
                if (member->traces.empty() || member->traces.back().first != trace)
                    member->traces.emplace_back(trace, ++seen);
                if (seen >= most)
                    return {};
                if (seen == checks.size())
                    checks.emplace_back(log.eventCount());
                checks[member->traces.back().second].set(event);
            }
        }
    }
    return checks;
}

void AtomSweep::check(const TraceScopePtr& scope, Checker& checker,
                      const std::function<ResultPtr(Result)>& complete) {
    constexpr std::size_t fewestMembers = 32;
    constexpr std::size_t leastSaving = 4;
    const Stopwatch stopwatch;
    const EventLog& log = checker.log();
    if (members_.size() < fewestMembers || log.eventCount() >= UINT32_MAX / allOutcomes.size())
        return;
    const auto restore = qScopeGuard([&] { checker.standIn(std::nullopt); });
    std::vector<ResultPtr> checked;
    Result model = *members_[0].result;
    model.warnings.clear();
    for (BitVector& events : assignChecks(scope, log, members_.size() / leastSaving)) {
        checker.standIn(members_[0].atom, std::move(events));
        if (checked.push_back(complete(model));
            checked.back()->fault || !checked.back()->warnings.empty())
            return;
    }
    if (checked.empty())
        return;
    const Result& base = *checked[0];
    const Outcomes without = base.outcomes->perTrace();
    const double seconds = stopwatch.seconds() / static_cast<double>(members_.size());
    for (const Member& member : members_) {
        Result& result = *member.result;
        result.triggerCounts = base.triggerCounts;
        std::vector<std::pair<std::uint32_t, const Outcomes*>> patches;
        for (const auto& [trace, check] : member.traces) {
            patches.emplace_back(trace, &*checked[check]->outcomes);
            if (base.triggers)
                addTriggerCounts(*result.triggerCounts, *checked[check]->triggers, *base.triggers,
                                 log.eventsOf(trace));
        }
        result.outcomes = without.patched(patches);
        result.attributesRead = base.attributesRead;
        result.seconds += seconds;
    }
}

} // namespace dltl::core

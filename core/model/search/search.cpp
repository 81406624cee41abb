#include "model/search/search.h"

#include "base/limits.h"
#include "base/text.h"
#include "model/search/monitor.h"
#include "model/search/state_table.h"

#include <deque>

namespace dltl::core {
namespace {

/// Numbers the distinct atoms of steps, and knows what each is to the monitor.
class Labels {
public:
    using Label = std::uint32_t;
    static constexpr Label silent = ~Label{0};

    Labels(const StateSpace& space, const EventLog& log, Monitor& monitor) : monitor_(monitor) {
        for (const std::string& name : space.atoms())
            ids_.push_back(log.findAtom(name));
        for (std::size_t atom = 0; atom < ids_.size(); ++atom)
            add({atom});
    }

    Label of(const std::vector<std::size_t>& atoms) {
        if (atoms.size() <= 1)
            return atoms.empty() ? silent : static_cast<Label>(atoms[0]);
        const auto [entry, isNew] = ofSeveral_.try_emplace(atoms, atoms_.size());
        if (isNew)
            add(atoms);
        return entry->second;
    }

    std::size_t atomCount() const { return ids_.size(); }
    std::size_t size() const { return atoms_.size(); }
    const std::vector<std::size_t>& atomsOf(Label label) const { return atoms_[label]; }
    Monitor::Letter letterOf(Label label) const { return letters_[label]; }

private:
    void add(const std::vector<std::size_t>& atoms) {
        std::vector<AtomId> known;
        for (const std::size_t atom : atoms)
            if (ids_[atom])
                known.push_back(*ids_[atom]);
        atoms_.push_back(atoms);
        letters_.push_back(monitor_.letterOf(known));
    }

    Monitor& monitor_;
    std::vector<std::optional<AtomId>> ids_;
    std::map<std::vector<std::size_t>, Label> ofSeveral_;
    Run atoms_;
    std::vector<Monitor::Letter> letters_;
};

struct LimitMet {
    std::string words;
};

/// One breadth-first pass.
class Pass {
public:
    struct Plan {
        /// If set, the first run found has the fewest events, but endless silent steps can hide it.
        bool areSilentStepsFree = false;
        std::size_t mostStates = 0;
        std::size_t mostEvents = ~std::size_t{0};
    };

    Pass(const StateSpace& space, Monitor& monitor, Labels& labels, Plan plan, Job& job)
        : space_(space), monitor_(monitor), labels_(labels), plan_(plan), job_(job) {}

    RunSearch run() {
        RunSearch found;
        try {
            found = {explore(), true};
        } catch (const LimitMet& limit) {
            found.limitMet = limit.words;
        } catch (const AutomatonTooLarge&) {
            found.limitMet = "memory for the formula's automaton";
        }
        found.states = std::min(states_.size(), plan_.mostStates);
        return found;
    }

    bool hasMetSilentStep() const { return hasMetSilentStep_; }

private:
    using Index = StateTable::Index;

    /// How a state was reached.
    struct Arrival {
        Index from = 0;
        Labels::Label label = Labels::silent;
        std::uint32_t distance = 0;
    };

    struct Move {
        StateSpace::Step step;
        Labels::Label label = Labels::silent;
        Monitor::State monitorState = Monitor::start;
        std::uint32_t hash = 0;
    };

    Run explore() {
        constexpr std::size_t statesPerReport = 1024;
        job_.beginStage(plan_.mostStates);
        Move first{{space_.initial()}};
        first.hash = states_.prepare(space_.hash(first.step.target), Monitor::start);
        arrive(first, {});
        for (std::size_t visits = 1; !queue_.empty(); ++visits) {
            const auto [index, distance] = queue_.front();
            queue_.pop_front();
            if (distance > arrivals_[index].distance)
                continue; // A shorter way there turned up since.
            if (monitor_.accepts(states_.tagOf(index)) && space_.mayEnd(states_.stateOf(index)))
                return runTo(index);
            expand(index);
            if (visits % statesPerReport == 0)
                job_.advance(statesPerReport);
        }
        return {};
    }

    /// Takes the steps in batches, so that their prefetches of the state table overlap.
    void expand(Index from) {
        const auto successors = space_.successors(states_.stateOf(from));
        const std::uint32_t distance = arrivals_[from].distance;
        for (bool hasMore = true; hasMore;) {
            std::size_t count = 0;
            while (count < moves_.size() &&
                   (hasMore = takeStep(*successors, moves_[count].step, labels_.atomCount())))
                count += follow(states_.tagOf(from), moves_[count]) ? 1 : 0;
            for (const Move& move : std::span(moves_).first(count))
                arrive(move, {from, move.label, distance + (isFree(move.label) ? 0 : 1)});
        }
    }

    /// Fills in the rest of the move. False if no run through it can satisfy the formula.
    bool follow(Monitor::State before, Move& move) {
        job_.throwIfCancelled();
        if (++steps_ > plan_.mostStates * limits::stepsPerState)
            throw LimitMet{counted(steps_ - 1, "step")};
        move.label = labels_.of(move.step.atoms);
        if (labels_.size() > labels_.atomCount() + limits::searchedLabels)
            throw LimitMet{grouped(limits::searchedLabels) + " kinds of event"};
        const bool isSilent = move.label == Labels::silent;
        hasMetSilentStep_ = hasMetSilentStep_ || isSilent;
        move.monitorState = isSilent ? before : monitor_.next(before, labels_.letterOf(move.label));
        if (move.monitorState == Monitor::rejecting)
            return false;
        move.hash = states_.prepare(space_.hash(move.step.target), move.monitorState);
        return true;
    }

    void arrive(const Move& move, Arrival arrival) {
        if (arrival.distance > plan_.mostEvents)
            return;
        const Index index = states_.insert(move.step.target, move.monitorState, move.hash);
        if (states_.size() > plan_.mostStates)
            throw LimitMet{counted(plan_.mostStates, "state")};
        if (states_.bytes() > std::max(limits::searchedBytes, plan_.mostStates * 200))
            throw LimitMet{concat(grouped(states_.bytes() >> 20), " MB of states")};
        if (index == arrivals_.size())
            arrivals_.push_back(arrival);
        else if (plan_.areSilentStepsFree && arrival.distance < arrivals_[index].distance)
            arrivals_[index] = arrival;
        else
            return;
        if (isFree(arrival.label))
            queue_.emplace_front(index, arrival.distance);
        else
            queue_.emplace_back(index, arrival.distance);
    }

    bool isFree(Labels::Label label) const {
        return plan_.areSilentStepsFree && label == Labels::silent;
    }

    Run runTo(Index index) const {
        Run events;
        for (; index != 0; index = arrivals_[index].from)
            if (arrivals_[index].label != Labels::silent)
                events.push_back(labels_.atomsOf(arrivals_[index].label));
        return {events.rbegin(), events.rend()};
    }

    const StateSpace& space_;
    Monitor& monitor_;
    Labels& labels_;
    Plan plan_;
    Job& job_;
    StateTable states_;
    std::vector<Arrival> arrivals_;
    std::deque<std::pair<Index, std::uint32_t>> queue_; ///< With the distance when queued.
    std::array<Move, 16> moves_;
    std::size_t steps_ = 0;
    bool hasMetSilentStep_ = false;
};

RunSearch searchWith(Monitor& monitor, const StateSpace& space, const EventLog& log,
                     std::size_t mostStates, Job& job) {
    Labels labels(space, log, monitor);
    Pass::Plan plan{.mostStates = std::min(mostStates, limits::mostSearchedStates)};
    RunSearch first;
    {
        // Silent steps count here, so that even endless ones cannot keep the search from a run.
        Pass pass(space, monitor, labels, plan, job);
        first = pass.run();
        if (!pass.hasMetSilentStep() || (first.isConclusive && first.run.size() <= 1))
            return first;
    }
    plan.areSilentStepsFree = true;
    if (first.isConclusive) {
        // There is a verdict already, so a shorter run is not worth a far longer wait.
        constexpr std::size_t quickStates = 500'000;
        plan.mostStates = std::min(plan.mostStates, quickStates + 10 * first.states);
        plan.mostEvents = first.run.size() - 1;
    }
    RunSearch second = Pass(space, monitor, labels, plan, job).run();
    if (second.run.empty())
        second.run = std::move(first.run);
    second.states = std::max(first.states, second.states);
    return second;
}

} // namespace

RunSearch findRun(const StateSpace& space, const BoundFormula& formula, const EventLog& log,
                  std::size_t mostStates, Job& job) {
    try {
        Monitor monitor(formula, job);
        return searchWith(monitor, space, log, mostStates, job);
    } catch (const AutomatonTooLarge&) {
        return {.limitMet = concat(grouped(limits::monitorParts),
                                   " parts of a formula (Xk counts k times)")};
    }
}

} // namespace dltl::core

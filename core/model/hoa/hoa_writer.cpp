#include "model/hoa/hoa_writer.h"

#include "base/limits.h"
#include "base/text.h"
#include "model/search/state_table.h"

#include <map>
#include <set>

namespace dltl::core {
namespace {

std::string hoaString(std::string_view text) {
    return concat('"', withEscapes(text, R"("\)", "\\"), '"');
}

/// State 0 is where complete runs stay after their end, and state 1 is before the first event.
class HoaWriter {
public:
    HoaWriter(const ProcessModel& model, const Job& job)
        : model_(model), space_(*model.space), job_(job) {
        for (const std::string& name : space_.atoms())
            ids_.push_back(model.vocabulary->findAtom(name).value());
    }

    std::string write() {
        add(states_, space_.initial(), true);
        std::string body = "--BODY--\nState: 0 \"ended\" {0}\n[@ended] 0\n";
        for (StateTable::Index index = 0; index < states_.size(); ++index) {
            body += stateText(index);
            refuseIf(body.size() > limits::expansionBytes);
        }
        return concat(header(), body, "--END--\n");
    }

private:
    void refuseIf(bool isTooLarge) const {
        if (isTooLarge)
            throw Failure(
                concat("the state space is infinite, or too large for HOA: the limits are ",
                       grouped(limits::hoaStates), " states, ",
                       grouped(limits::hoaStates * limits::stepsPerState), " steps and ",
                       limits::expansionBytes >> 20, " MB"),
                Place{model_.path});
    }

    /// The initial state gets a second number if a run returns to it, since only the empty run may
    /// not end there.
    StateTable::Index add(StateTable& table, std::string_view state, bool isFirst = false) const {
        const std::uint32_t tag = isFirst ? 1 : 0;
        const StateTable::Index index =
            table.insert(state, tag, table.prepare(space_.hash(state), tag));
        refuseIf(table.size() > limits::hoaStates || table.bytes() > limits::expansionBytes);
        return index;
    }

    std::string stateText(StateTable::Index index) {
        std::set<std::pair<std::size_t, StateTable::Index>> edges;
        bool mayEnd = false;
        StateTable silentlyReached;
        add(silentlyReached, states_.stateOf(index));
        StateSpace::Step step;
        for (StateTable::Index i = 0; i < silentlyReached.size(); ++i) {
            mayEnd = mayEnd || space_.mayEnd(silentlyReached.stateOf(i));
            const auto successors = space_.successors(silentlyReached.stateOf(i));
            while (takeStep(*successors, step, ids_.size())) {
                job_.throwIfCancelled();
                refuseIf(++steps_ > limits::hoaStates * limits::stepsPerState);
                if (step.atoms.empty())
                    add(silentlyReached, step.target);
                else
                    edges.emplace(labelOf(step.atoms), add(states_, step.target));
            }
        }
        std::string text = concat("State: ", index + 1, ' ',
                                  hoaString(space_.describe(states_.stateOf(index))), '\n');
        for (const auto& [label, target] : edges)
            text += concat("[@e", label, "] ", target + 1, '\n');
        return mayEnd && index > 0 ? text + "[@ended] 0\n" : text;
    }

    std::size_t labelOf(const std::vector<std::size_t>& atoms) {
        std::set<AtomId> ids;
        for (const std::size_t atom : atoms)
            ids.insert(ids_[atom]);
        refuseIf(labels_.size() * ids_.size() * 8 > limits::expansionBytes);
        return labels_.try_emplace(ids, labels_.size()).first->second;
    }

    std::string header() const {
        const std::vector<std::string>& atoms = model_.vocabulary->atoms();
        std::string alive = "alive";
        for (const std::string& atom :
             atoms) // The longest such name is ours, which is how it is read.
            if (atom.starts_with(alive) &&
                atom.find_first_not_of('_', alive.size()) == std::string::npos)
                alive = atom + '_';
        std::string text = concat("HOA: v1\ntool: \"DLTL Workbench\"\nStates: ", states_.size() + 1,
                                  "\nStart: 1\nAP: ", atoms.size() + 1);
        for (const std::string& atom : atoms)
            text += ' ' + hoaString(atom);
        text += concat(' ', hoaString(alive), "\nAlias: @ended !", atoms.size(), '\n');
        for (const auto& [ids, label] : labels_) {
            text += concat("Alias: @e", label, ' ');
            for (AtomId atom = 0; atom < atoms.size(); ++atom)
                text += concat(ids.contains(atom) ? "" : "!", atom, '&');
            text += concat(atoms.size(), '\n');
        }
        return text + "acc-name: Buchi\nAcceptance: 1 Inf(0)\n"
                      "properties: trans-labels explicit-labels state-acc\n";
    }

    const ProcessModel& model_;
    const StateSpace& space_;
    const Job& job_;
    std::vector<AtomId> ids_;
    StateTable states_;
    std::map<std::set<AtomId>, std::size_t> labels_;
    std::size_t steps_ = 0;
};

} // namespace

std::string hoaOf(const ProcessModel& model, const Job& job) {
    return HoaWriter(model, job).write();
}

} // namespace dltl::core

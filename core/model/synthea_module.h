// A module of Synthea's Generic Module Framework, as a state space. There is no patient, so a
// transition's conditions are not tested: each branch is as likely as another.
#pragma once

#include "model/state_space.h"

namespace dltl::core {

struct ClinicalCode {
    std::string system;
    std::string code;
    std::string display;
};

struct SyntheaState {
    std::string name;
    std::string type;
    std::vector<ClinicalCode> codes;
    /// Each the local name of a property, and its text.
    std::vector<std::pair<std::string, std::string>> facts;
    std::vector<StateSpace::Successor> successors;
};

class SyntheaModule : public StateSpace {
public:
    /// Throws a Failure if the file is no module, or a transition leads nowhere.
    explicit SyntheaModule(const std::string& path);

    State initial() const override { return initial_; }
    std::vector<Successor> successors(State state) const override {
        return states_[state].successors;
    }
    std::string label(State state) const override { return states_[state].name; }

    /// That of its file.
    const std::string& name() const { return name_; }
    const std::vector<SyntheaState>& states() const { return states_; }
    /// One that it has, or one that was added, to end the runs that are cut short.
    State terminal() const { return terminal_; }

private:
    std::string name_;
    std::vector<SyntheaState> states_;
    State initial_ = 0;
    State terminal_ = 0;
};

/// Each path is a module, or a folder that stands for the .json files at its top.
std::vector<SyntheaModule> readSyntheaModules(const std::vector<std::string>& paths);

} // namespace dltl::core

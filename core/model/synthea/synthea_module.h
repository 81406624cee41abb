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
    struct Transition {
        std::uint32_t target = 0;
        double weight = 1; ///< 0 if it is taken only for some patients.
    };

    std::string name;
    std::string type;
    std::vector<ClinicalCode> codes;
    /// Pairs of an RDF property's local name and its text.
    std::vector<std::pair<std::string, std::string>> facts;
    std::vector<Transition> transitions;
};

class SyntheaModule : public StateSpace {
public:
    /// Throws a Failure if the file is no module, or a transition leads nowhere.
    explicit SyntheaModule(const std::string& path);

    /// Each state's activity and type, and then the module's name, as in a generated log.
    std::vector<std::string> atoms() const override;
    std::string initial() const override { return numberedState(beforeFirstEvent()); }
    std::unique_ptr<Successors> successors(std::string_view state) const override;
    bool mayEnd(std::string_view state) const override;
    std::string describe(std::string_view state) const override;

    /// The file's name without its suffix.
    const std::string& name() const { return name_; }
    const std::vector<SyntheaState>& states() const { return states_; }
    /// The state that ends runs which are cut short. One is added if the module has none.
    std::uint32_t terminal() const { return terminal_; }
    /// Where the first step leads.
    std::uint32_t entry() const { return entry_; }
    std::size_t atomCount() const { return 2 * states_.size() + 1; }

private:
    std::uint32_t beforeFirstEvent() const { return static_cast<std::uint32_t>(states_.size()); }
    Step stepTo(SyntheaState::Transition transition) const;

    std::string name_;
    std::vector<SyntheaState> states_;
    std::uint32_t entry_ = 0;
    std::uint32_t terminal_ = 0;
};

/// With `_` for white space, control characters and the `others`.
std::string underscored(std::string_view text, std::u32string_view others = {});
/// Without what separates the values of a .mod file.
inline std::string asModCell(std::string_view text) {
    return underscored(text, U"&,");
}

/// Each path is a module, or a folder that stands for the .json files at its top.
std::vector<SyntheaModule> readSyntheaModules(const std::vector<std::string>& paths);

} // namespace dltl::core

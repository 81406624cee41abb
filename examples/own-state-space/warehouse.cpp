// A state space of one's own: a warehouse that ships what was ordered, and closes when no order is
// open. Any number may be open, so there are infinitely many states.
#include <dltl/model.h>

#include <iostream>

namespace {

/// A state is the number of open orders, in digits.
class Warehouse : public dltl::StateSpace {
public:
    enum Atom { Order, Ship };

    std::vector<std::string> atoms() const override { return {"order", "ship"}; }
    std::string initial() const override { return "0"; }
    bool mayEnd(std::string_view state) const override { return state == "0"; }
    std::string describe(std::string_view state) const override {
        return std::string(state) + " open";
    }

    std::unique_ptr<Successors> successors(std::string_view state) const override {
        const int open = std::stoi(std::string(state));
        std::vector<Step> steps = {{std::to_string(open + 1), {Order}}};
        if (open > 0)
            steps.push_back({.target = std::to_string(open - 1), .atoms = {Ship}, .weight = 2});
        return listed(steps);
    }
};

} // namespace

int main() {
    using enum dltl::ModelResult::Verdict;
    const dltl::Model model(std::make_shared<Warehouse>());
    for (const char* formula :
         {"G (ship -> O order)", "order & X (order | ship)", "G (ship -> Y order)"}) {
        const dltl::ModelResult result = model.check(formula, {.maxStates = 10'000});
        std::cout << formula << ": "
                  << (result.verdict() == Holds      ? "holds"
                      : result.verdict() == Violated ? "violated by"
                                                     : "undecided");
        for (const std::string& activity : result.counterexample())
            std::cout << ' ' << activity;
        std::cout << '\n';
    }
}

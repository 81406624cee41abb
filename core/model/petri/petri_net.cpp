// A state has one byte for each place or, only if some place has more than 255 tokens, eight.
#include "model/petri/petri_net.h"

#include "base/text.h"

#include <algorithm>
#include <map>

namespace dltl::core {
namespace {

constexpr std::uint64_t mostInByte = 255;

std::string encoded(const Marking& marking) {
    if (std::ranges::max(marking) > mostInByte)
        return {reinterpret_cast<const char*>(marking.data()),
                marking.size() * sizeof(Marking::value_type)};
    std::string state;
    for (const std::uint64_t tokens : marking)
        state += static_cast<char>(tokens);
    return state;
}

class MarkingView {
public:
    MarkingView(std::string_view state, std::size_t places) : state_(state), places_(places) {}

    std::string_view bytes() const { return state_; }
    bool isNarrow() const { return state_.size() == places_; }

    std::uint64_t operator[](std::size_t place) const {
        if (isNarrow())
            return static_cast<unsigned char>(state_[place]);
        std::uint64_t tokens = 0;
        std::memcpy(&tokens, state_.data() + place * sizeof tokens, sizeof tokens);
        return tokens;
    }

    Marking copy() const {
        Marking marking(places_);
        for (std::size_t place = 0; place < places_; ++place)
            marking[place] = (*this)[place];
        return marking;
    }

private:
    std::string_view state_;
    std::size_t places_;
};

bool isEnabled(const NetTransition& transition, const MarkingView& marking) {
    const auto isFilled = [&](NetTransition::Arc arc) { return marking[arc.place] >= arc.weight; };
    return std::ranges::all_of(transition.inputs, isFilled) &&
           std::ranges::none_of(transition.inhibitors, isFilled);
}

template <typename Tokens>
void moveTokens(const NetTransition& transition, Tokens* tokens) {
    for (const auto [place, weight] : transition.inputs)
        tokens[place] = static_cast<Tokens>(tokens[place] - weight);
    for (const std::size_t place : transition.resets)
        tokens[place] = 0;
    for (const auto [place, weight] : transition.outputs)
        tokens[place] = static_cast<Tokens>(tokens[place] + weight);
}

void fire(const NetTransition& transition, const MarkingView& before, std::string& after) {
    const auto fits = [&](NetTransition::Arc arc) {
        return before[arc.place] + arc.weight <= mostInByte;
    };
    if (before.isNarrow() && std::ranges::all_of(transition.outputs, fits)) {
        after = before.bytes();
        return moveTokens(transition, reinterpret_cast<unsigned char*>(after.data()));
    }
    Marking marking = before.copy();
    moveTokens(transition, marking.data());
    after = encoded(marking);
}

} // namespace

class PetriNet::Firings : public Successors {
public:
    Firings(const PetriNet& net, std::string_view state)
        : net_(net), marking_(state, net.net_.places.size()) {}

    bool next(Step& step) override {
        const std::size_t places = net_.net_.places.size();
        for (; place_ <= places; ++place_, tried_ = 0) {
            if (place_ < places && marking_[place_] == 0)
                continue;
            for (const auto& candidates = net_.candidates_[place_]; tried_ < candidates.size();) {
                const std::size_t index = candidates[tried_++];
                const NetTransition& transition = net_.net_.transitions[index];
                if (!isEnabled(transition, marking_))
                    continue;
                fire(transition, marking_, step.target);
                step.atoms.clear();
                if (const std::optional<std::size_t> atom = net_.atomOfTransition_[index])
                    step.atoms.push_back(*atom);
                step.weight = transition.weight;
                return true;
            }
        }
        return false;
    }

private:
    const PetriNet& net_;
    MarkingView marking_;
    std::size_t place_ = 0;
    std::size_t tried_ = 0;
};

PetriNet::PetriNet(NetStructure net) : net_(std::move(net)), candidates_(net_.places.size() + 1) {
    std::map<std::string_view, std::size_t> atoms;
    for (const NetTransition& transition : net_.transitions) {
        candidates_[transition.inputs.empty() ? net_.places.size() : transition.inputs[0].place]
            .push_back(atomOfTransition_.size());
        std::optional<std::size_t>& atom = atomOfTransition_.emplace_back();
        if (transition.activity.empty())
            continue;
        atom = atoms.try_emplace(transition.activity, atoms.size()).first->second;
        if (atom == activities_.size())
            activities_.push_back(transition.activity);
    }
    for (const Marking& marking : net_.finals)
        finals_.push_back(encoded(marking));
}

std::string PetriNet::initial() const {
    return encoded(net_.initial);
}

std::unique_ptr<StateSpace::Successors> PetriNet::successors(std::string_view state) const {
    return std::make_unique<Firings>(*this, state);
}

bool PetriNet::mayEnd(std::string_view state) const {
    return std::ranges::find(finals_, state) != finals_.end();
}

std::string PetriNet::describe(std::string_view state) const {
    const MarkingView marking(state, net_.places.size());
    std::vector<std::string> marked;
    for (std::size_t place = 0; place < net_.places.size(); ++place)
        if (marking[place] > 0)
            marked.push_back(net_.places[place] +
                             (marking[place] > 1 ? concat(" (", marking[place], ')') : ""));
    return marked.empty() ? "no tokens" : join(marked, ", ");
}

} // namespace dltl::core

#include "model/hoa/hoa_reader.h"

#include "base/input_file.h"
#include "base/limits.h"
#include "model/hoa/hoa_labels.h"

#include <algorithm>
#include <map>
#include <set>

namespace dltl::core {
namespace {

struct HoaState {
    struct Edge {
        std::size_t event; ///< Among `HoaSpace::events`.
        std::uint32_t target;
    };

    std::string name;
    std::vector<Edge> edges;
    std::vector<std::uint32_t> afterEnd; ///< Where it goes once `alive` is false.
    bool acceptsEnd = false;             ///< It can stay here for ever then, and accept.
    bool mayEnd = false;
};

struct HoaSpace : StateSpace {
    std::vector<std::string> names;
    std::vector<std::vector<std::size_t>> events; ///< The atoms of each.
    std::vector<HoaState> states;
    std::uint32_t start = 0;

    std::vector<std::string> atoms() const override { return names; }
    std::string initial() const override { return numberedState(start); }
    std::unique_ptr<Successors> successors(std::string_view state) const override {
        std::vector<Step> steps;
        for (const auto [event, target] : states[numberOfState(state)].edges)
            steps.push_back({numberedState(target), events[event]});
        return listed(std::move(steps));
    }
    bool mayEnd(std::string_view state) const override {
        return states[numberOfState(state)].mayEnd;
    }
    std::string describe(std::string_view state) const override {
        const std::string& name = states[numberOfState(state)].name;
        return name.empty() ? concat("state ", numberOfState(state)) : name;
    }
};

class HoaParser {
public:
    HoaParser(std::string_view text, const Job& job) : tokens_(text), job_(job) {}

    std::shared_ptr<const StateSpace> parse() {
        readHeader();
        while (tokens_.skip("State:"))
            readState();
        tokens_.require("--END--");
        if (!tokens_.peek().empty())
            tokens_.refuse("the file goes on after its automaton, and a model is one");
        settleEnds();
        putActivitiesFirst();
        return std::make_shared<HoaSpace>(std::move(space_));
    }

private:
    /// What one edge allows.
    struct Label {
        std::vector<std::size_t> events;
        bool ends = false;
    };

    void readHeader() {
        tokens_.require("HOA:");
        tokens_.require("v1");
        std::set<std::string_view> seen;
        while (!tokens_.skip("--BODY--")) {
            if (!tokens_.peek().ends_with(':'))
                tokens_.expected("a header or --BODY--");
            const std::string_view item = tokens_.take();
            if (const bool matters = item[0] >= 'A' && item[0] <= 'Z';
                matters && item != "Alias:" && !seen.insert(item).second)
                tokens_.refuse(concat("a state space has one ", item));
            readItem(item);
        }
        for (const char* item : {"Start:", "AP:", "Acceptance:"})
            if (!seen.contains(item))
                tokens_.refuse(concat("the header lacks ", item));
    }

    void readItem(std::string_view item) {
        if (item == "Start:") {
            space_.start = takeState();
        } else if (item == "AP:") {
            readPropositions();
        } else if (item == "Alias:") {
            if (!labels_)
                tokens_.refuse("AP: must come before the aliases");
            labels_->readAlias();
        } else if (item == "Acceptance:") {
            for (const char* token : {"1", "Inf", "(", "0", ")"})
                if (!tokens_.skip(token))
                    tokens_.refuse("only Büchi acceptance is read: 1 Inf(0)");
        } else if (item == "States:") {
            stateCount_ = tokens_.takeNumber(limits::hoaStates + 2, "a count");
        } else if (item[0] >= 'A' && item[0] <= 'Z') {
            tokens_.refuse(
                concat("the header ", item, " is not known, and may change what the file means"));
        } else {
            while (!tokens_.seesNextItem())
                tokens_.take();
        }
    }

    void readPropositions() {
        std::vector<std::string>& names = space_.names;
        for (std::size_t count = tokens_.takeNumber(limits::searchedLabels, "a count"); count > 0;
             --count)
            names.push_back(tokens_.takeString());
        if (std::set(names.begin(), names.end()).size() < names.size())
            tokens_.refuse("two propositions have one name");
        // If an atom is named `alive` too, the writer's own has more underscores.
        std::size_t longest = 0;
        for (std::size_t i = 0; i < names.size(); ++i)
            if (names[i].starts_with("alive") &&
                names[i].find_first_not_of('_', 5) == std::string::npos &&
                names[i].size() > longest)
                std::tie(alive_, longest) = std::pair(i, names[i].size());
        if (longest == 0)
            tokens_.refuse("it has no proposition \"alive\", which is true at each event and false "
                           "after the end of a run");
        labels_.emplace(tokens_, names.size());
        names.erase(names.begin() + static_cast<std::ptrdiff_t>(alive_));
    }

    std::uint32_t takeState() {
        const std::size_t number = tokens_.takeNumber(limits::hoaStates + 2, "a state's number");
        if (number >= stateCount_)
            tokens_.refuse(
                concat("there is no state ", number, ", since States: is ", stateCount_));
        if (tokens_.peek() == "&")
            tokens_.refuse("a step of a run leads to one state, and not to several at once");
        space_.states.resize(std::max(space_.states.size(), number + 1));
        return static_cast<std::uint32_t>(number);
    }

    Label readLabel() {
        Label label;
        for (const HoaConjunction& each : labels_.value().read()) {
            if (each->contains(alive_) && !each->at(alive_))
                label.ends = true;
            else if (each.use_count() == 1)
                label.events.push_back(eventOf(*each));
            else if (const auto [known, isNew] = eventOfAlias_.try_emplace(each); isNew)
                label.events.push_back(known->second = eventOf(*each));
            else
                label.events.push_back(known->second);
        }
        return label;
    }

    std::size_t eventOf(const std::map<std::size_t, bool>& values) {
        std::vector<std::size_t> atoms;
        for (const auto& [proposition, value] : values)
            if (value && proposition != alive_)
                atoms.push_back(proposition - (proposition > alive_ ? 1 : 0));
        if (values.size() <= space_.names.size() || atoms.empty())
            tokens_.refuse("this label is not that of one event: it must give every proposition a "
                           "value, and make one true besides \"alive\"");
        const auto [known, isNew] = eventOfAtoms_.emplace(atoms, space_.events.size());
        if (isNew)
            space_.events.push_back(atoms);
        return known->second;
    }

    bool takeAcceptance() {
        bool accepts = false;
        if (tokens_.skip("{")) {
            accepts = tokens_.skip("0");
            tokens_.require("}");
        }
        return accepts;
    }

    void readState() {
        job_.throwIfCancelled();
        const std::uint32_t number = takeState();
        if (tokens_.seesString())
            space_.states[number].name = tokens_.takeString();
        const bool accepts = takeAcceptance();
        while (tokens_.skip("[")) {
            const Label label = readLabel();
            tokens_.require("]");
            const std::uint32_t target = takeState();
            const bool isAccepting = takeAcceptance() || accepts;
            HoaState& state = space_.states[number];
            for (const std::size_t event : label.events)
                state.edges.push_back({event, target});
            if (label.ends)
                state.afterEnd.push_back(target);
            state.acceptsEnd = state.acceptsEnd || (label.ends && target == number && isAccepting);
        }
        if (tokens_.seesNumber())
            tokens_.refuse("each edge needs its label, in [ ]");
    }

    void settleEnds() {
        for (HoaState& state : space_.states) {
            for (const std::uint32_t target : state.afterEnd)
                if (!space_.states[target].acceptsEnd)
                    throw Failure(
                        concat("runs end in state ", target,
                               ", which must accept and have an edge to itself for !alive"));
            state.mayEnd = !state.afterEnd.empty();
        }
    }

    /// HOA does not say which atom of an event is its activity. We take the one in the fewest
    /// events.
    void putActivitiesFirst() {
        std::vector<std::size_t> uses(space_.names.size());
        for (const std::vector<std::size_t>& atoms : space_.events)
            for (const std::size_t atom : atoms)
                ++uses[atom];
        for (std::vector<std::size_t>& atoms : space_.events)
            std::ranges::stable_sort(atoms, {}, [&](std::size_t atom) { return uses[atom]; });
    }

    HoaLexer tokens_;
    std::size_t stateCount_ = SIZE_MAX; ///< A file need not state it.
    const Job& job_;
    HoaSpace space_;
    std::size_t alive_ = 0;
    std::optional<HoaLabels> labels_;
    std::map<HoaConjunction, std::size_t> eventOfAlias_;
    std::map<std::vector<std::size_t>, std::size_t> eventOfAtoms_;
};

} // namespace

std::shared_ptr<const StateSpace> parseHoa(std::string_view text, const Job& job) {
    return HoaParser(text, job).parse();
}

std::shared_ptr<const StateSpace> readHoa(const std::string& path, Job& job) {
    try {
        InputFile file(path, job);
        file.decode({});
        return parseHoa(file.readAll(2 * limits::expansionBytes), job); // Its header and its body.
    } catch (const Failure& failure) {
        throw Failure(failure.diagnostic(), Place{path, failure.diagnostic().place.line});
    }
}

} // namespace dltl::core

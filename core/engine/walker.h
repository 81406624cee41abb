// Evaluates an open formula at single events, under bindings. This is the general path: it takes
// any nesting, in memory linear in the trace.
#pragma once

#include "engine/check_state.h"
#include "engine/open_node.h"
#include "engine/partner_index.h"

namespace dltl::core {

/// Serves the anchors of one chunk, on one thread.
class Walker {
public:
    Walker(const CheckState& check, const std::vector<const Search*>& searches, Anchors anchors,
           EventRange chunk, Context& context, Faults& faults);

    bool holdsAtAnchor(const OpenNode& body, EventIndex anchor);

    /// Events visited, and nodes of indexes tried.
    std::size_t searchSteps() const;

private:
    /// Events at which a search has one value.
    struct Stretch {
        EventIndex end;
        bool value;
    };

    struct SearchState {
        /// How much more scanning is cheaper than building the index. It is counted per chunk, so
        /// that the choice does not depend on timing.
        std::int64_t scanCredit = 0;
        /// What is known under `bindings`, by first event. This keeps nested searches linear.
        std::map<EventIndex, Stretch> known;
        Bindings bindings{};
        const PartnerIndex* index = nullptr;
        PartnerIndex::Scratch scratch;
    };

    struct Decision {
        bool value;
        EventIndex event;
    };

    bool holds(const OpenNode& open, EventIndex event);
    bool holdsUnnegated(const OpenNode& open, EventIndex event);
    bool holdsBound(const OpenNode& body, VariableSet variables, EventIndex event);
    bool searchFrom(const OpenNode& open, EventIndex event);
    bool searchRemembering(const OpenNode& open, EventIndex event, EventRange range);
    std::optional<Decision> decide(const OpenNode& open, EventRange range);
    std::optional<EventIndex> nextStop(const OpenNode& open, EventRange range);
    void forgetIfRebound(const PlanNode& node, SearchState& state) const;

    const CheckState& check_;
    Anchors anchors_;
    Faults& faults_;
    Context& context_;
    EventRange trace_;
    std::vector<SearchState> searches_;
    std::size_t eventsVisited_ = 0;
};

} // namespace dltl::core

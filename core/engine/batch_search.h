// Evaluates the body of a freeze for a batch of anchors at once. Each round takes every search to
// its next stop, and tests them all together. What takes many rounds is left to the Walker and its
// index.
#pragma once

#include "engine/check_state.h"
#include "engine/open_node.h"

namespace dltl::core {

class BatchSearch {
public:
    /// Nothing if the body binds more variables, nests its searches or calls a proposition.
    static std::optional<BatchSearch> of(const OpenNode& body, VariableSet variables,
                                         const CheckState& check);

    /// Anchors that it cannot decide get `Open`. Returns how many events it visited.
    std::size_t run(std::span<const EventIndex> anchors, Context& context, Faults& faults,
                    BatchTruth* out) const;

private:
    struct Plan {
        BitVector halts;                 ///< The stops of a search, and the ends of the sequences.
        const OpenNode* limit = nullptr; ///< A part of the goal that, once false, stays so.
        bool isDecidedAtEnd = false;     ///< The goal, once true, stays so.
    };
    class Run;

    BatchSearch(const OpenNode& body, VariableSet variables, const CheckState& check)
        : body_(&body), variables_(variables), check_(&check) {}
    bool add(const OpenNode& open, std::size_t depth);

    const OpenNode* body_;
    VariableSet variables_;
    const CheckState* check_;
    std::map<const OpenNode*, Plan> searches_;
};

} // namespace dltl::core

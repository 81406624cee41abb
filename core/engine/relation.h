// A comparison between the present event, the candidate, and events bound earlier, the anchors.
// It is cut into parts that read only one side, and the arithmetic that joins them.
#pragma once

#include "base/string_pool.h"
#include "engine/plan.h"
#include "engine/spread.h"

namespace dltl::core {

class Relation {
public:
    /// Nothing if the test has no shape that an index can use.
    static std::optional<Relation> of(const PlanNode& test);

    const PlanNode& test() const { return *test_; }

    /// Whether this is `==` or `!=` between one candidate part and one anchor part, of any type.
    bool isByKey() const { return isByKey_; }

    const std::vector<const Expression*>& candidateParts() const { return candidateParts_; }
    const std::vector<const Expression*>& anchorParts() const { return anchorParts_; }

    /// Appends the spread of one candidate part at each of `events`. Call it before `anchorSpread`.
    void appendCandidateSpreads(std::size_t part, std::span<const EventIndex> events,
                                Context& context, std::vector<Spread>& spreads);
    /// Under the context's bindings. `key` is scratch space.
    Spread anchorSpread(std::size_t part, Context& context, std::string& key) const;

    /// The candidates' spreads are `stride` apart.
    Outcomes outcomes(const Spread* candidates, std::size_t stride, const Spread* anchors) const;

private:
    struct Step {
        enum class Kind : std::uint8_t { Candidate, Anchor, Arithmetic, Negate, Absolute };
        Kind kind;
        Operator op = Operator::Add;
        std::size_t first = 0; ///< A part's number, or an earlier step's.
        std::size_t second = 0;
    };

    explicit Relation(const PlanNode& test) : test_(&test) {}

    std::optional<std::size_t> addSteps(const Expression& expression);
    void rankTexts(std::vector<Spread>& spreads);

    const PlanNode* test_;
    std::vector<const Expression*> candidateParts_;
    std::vector<const Expression*> anchorParts_;
    std::vector<Step> steps_;
    std::size_t left_ = 0; ///< The step that is the left side. The last step is the right side.
    bool isByKey_ = false;
    bool ranksTexts_ = false;
    StringPool texts_; ///< Keys if by key, else strings to be ranked.
    std::vector<std::string_view> sortedTexts_;
};

} // namespace dltl::core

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

    /// The spread of an expression that reads only `variable`, over all events that it may be.
    using SpreadOverEvents = std::function<Spread(const Expression&, std::uint8_t variable)>;
    /// For a test within a further search, which `candidate` starts. Whichever event that search is
    /// at, the test has one of the relation's outcomes.
    static std::optional<Relation> beyond(const PlanNode& test, VariableSet candidate,
                                          const SpreadOverEvents& spreadOver);

    const PlanNode& test() const { return *test_; }

    /// Whether this is `==` or `!=` between one candidate part and one anchor part, of any type.
    bool isByKey() const { return isByKey_; }

    /// Whether it may bound the candidate from both sides by itself.
    bool mayBeWindow() const {
        return isEquality(comparison_->op) || std::ranges::any_of(steps_, [](const Step& it) {
                   return it.kind == Step::Kind::Absolute || it.kind == Step::Kind::Extreme;
               });
    }

    const std::vector<const Expression*>& candidateParts() const { return candidateParts_; }
    const std::vector<const Expression*>& anchorParts() const { return anchorParts_; }

    /// Whether spreads hold this relation's own numbers for keys, strings or truth.
    bool numbersItsValues() const { return isByKey_ || ranksTexts_ || steps_.empty(); }

    /// Of one candidate part, at the present event.
    Spread candidateSpread(std::size_t part, Context& context);
    /// Finishes the spreads of all candidates.
    void rankTexts(std::vector<Spread>& spreads);
    /// After that: of any part, under the context's bindings. `key` is scratch space.
    Spread spreadOf(const Expression& part, Context& context, std::string& key) const;

    /// From a spread for each part. `steps` is scratch space.
    Possibilities outcomes(const Spread* candidates, const Spread* anchors,
                           std::vector<Spread>& steps) const;

private:
    struct Step {
        enum class Kind : std::uint8_t {
            Candidate,
            Anchor,
            Unbound,
            Arithmetic,
            Negate,
            Absolute,
            Extreme
        };
        Kind kind;
        Operator op = Operator::Add;
        std::size_t first = 0; ///< A part's number, or an earlier step's.
        std::size_t second = 0;
        Rounding rounding;
    };

    Relation(const PlanNode& test, ExpressionPtr comparison)
        : test_(&test), comparison_(std::move(comparison)) {}
    /// Returns whether it has a shape that an index can use.
    bool split();

    Value valueOf(const Expression& part, Context& context) const;
    std::optional<std::size_t> addSteps(const Expression& expression);

    const PlanNode* test_;
    ExpressionPtr comparison_; ///< With the candidate as the present event.
    VariableSet unbound_ = 0;
    std::vector<const Expression*> unboundParts_;
    std::vector<Spread> unboundSpreads_;
    std::vector<const Expression*> candidateParts_;
    std::vector<const Expression*> anchorParts_;
    std::vector<Step> steps_; ///< None for a test of the candidate alone, which is its one part.
    std::size_t left_ = 0;    ///< The step that is the left side. The last step is the right side.
    bool isByKey_ = false;
    bool ranksTexts_ = false;
    StringPool texts_; ///< Keys if by key, else strings to be ranked.
    std::vector<std::string_view> sortedTexts_;
    std::string key_;
};

} // namespace dltl::core

#include "engine/partner_pool.h"

#include "expr/aggregate.h"
#include "expr/comparison.h"
#include "expr/evaluate.h"

namespace dltl::core {
namespace {

bool isEverywhere(const Expression& part, std::size_t variable, std::span<const EventIndex> events,
                  Context& context) {
    return std::ranges::none_of(events, [&](EventIndex event) {
        context.bindings[variable] = event;
        return evaluateAt({}, part, context).isError();
    });
}

} // namespace

PartnerPool::PartnerPool(std::span<const PlanNode* const> tests,
                         std::span<const EventIndex> partners, std::span<const EventIndex> triggers,
                         Context& context)
    : leafOf_(partners.size()), leafCount_(std::bit_ceil(partners.size())) {
    for (const PlanNode* test : tests) {
        std::optional<Relation> relation =
            (test->test->variables & presentBit) != 0 ? Relation::of(*test) : std::nullopt;
        if (!relation)
            continue;
        const bool isKey =
            relation->isByKey() && test->test->op == Operator::Equal &&
            isEverywhere(*relation->candidateParts()[0], presentVariable, partners, context) &&
            isEverywhere(*relation->anchorParts()[0], triggerVariable, triggers, context);
        partCount_ += isKey ? 0 : relation->candidateParts().size();
        (isKey ? keys_ : comparisons_).push_back(std::move(*relation));
    }
    for (std::size_t i = 0; i < partners.size(); ++i) {
        context.bindings[presentVariable] = partners[i];
        entries_.push_back(std::uint64_t{keyOf(false, context)} << 32 | i);
    }
    std::ranges::sort(entries_);

    own_.resize(partCount_ * partners.size());
    std::size_t column = 0;
    for (Relation& relation : comparisons_) {
        for (std::size_t part = 0; part < relation.candidateParts().size(); ++part, ++column) {
            std::vector<Spread> spreads;
            for (const EventIndex partner : partners) {
                context.bindings[presentVariable] = partner;
                spreads.push_back(relation.candidateSpread(part, context));
            }
            relation.rankTexts(spreads);
            for (std::size_t i = 0; i < partners.size(); ++i)
                own_[i * partCount_ + column] = spreads[i];
        }
    }
    spreads_[Free].resize(2 * leafCount_ * partCount_);
    isFilled_.fill(std::vector<bool>(2 * leafCount_));
    for (std::uint32_t leaf = 0; leaf < entries_.size(); ++leaf) {
        const auto partner = static_cast<std::uint32_t>(entries_[leaf]);
        leafOf_[partner] = leaf;
        isFilled_[Free][leafCount_ + leaf] = true;
        std::copy_n(own_.data() + partner * partCount_, partCount_,
                    spreads_[Free].data() + (leafCount_ + leaf) * partCount_);
    }
    for (std::size_t node = leafCount_; node-- > 1;)
        join(Free, node);
}

std::uint32_t PartnerPool::keyOf(bool ofTrigger, Context& context) {
    key_.clear();
    for (const Relation& key : keys_)
        appendEqualityKey(
            evaluateAt({}, *(ofTrigger ? key.anchorParts() : key.candidateParts())[0], context),
            key_);
    return keys_.empty() ? 0 : StringPool::hashOf(key_);
}

void PartnerPool::aimAt(Context& context) {
    aim_ = std::uint64_t{keyOf(true, context)} << 32;
    anchors_.clear();
    for (const Relation& relation : comparisons_)
        for (const Expression* part : relation.anchorParts())
            anchors_.push_back(relation.spreadOf(*part, context, key_));
}

bool PartnerPool::admits(Shelf shelf, std::size_t node) {
    if (!isFilled_[shelf][node])
        return false;
    const Spread* candidates = spreads_[shelf].data() + node * partCount_;
    const Spread* anchors = anchors_.data();
    for (const Relation& relation : comparisons_) {
        if ((relation.outcomes(candidates, anchors, steps_) & (mayBeTrue | mayRaise)) == 0)
            return false;
        candidates += relation.candidateParts().size();
        anchors += relation.anchorParts().size();
    }
    return true;
}

std::size_t PartnerPool::next(Shelf shelf, std::size_t from, std::size_t end) {
    if (!isFilled_[shelf][1])
        return end;
    const auto leafAt = [&](std::size_t partner) -> std::size_t {
        return keys_.empty()
                   ? partner
                   : std::ranges::lower_bound(entries_, aim_ | partner) - entries_.begin();
    };
    const std::size_t last = leafCount_ + leafAt(end);
    // Node `node` covers the leaves from `node << height` on.
    for (std::size_t node = leafCount_ + leafAt(from), height = 0; node << height < last;) {
        if (!admits(shelf, node)) {
            const int climb = std::countr_zero(++node);
            node >>= climb;
            height += climb;
        } else if (height == 0) {
            return static_cast<std::uint32_t>(entries_[node - leafCount_]);
        } else {
            node *= 2;
            --height;
        }
    }
    return end;
}

void PartnerPool::join(Shelf shelf, std::size_t node) {
    isFilled_[shelf][node] = isFilled_[shelf][2 * node] || isFilled_[shelf][2 * node + 1];
    Spread* const spreads = spreads_[shelf].data();
    for (std::size_t part = 0; part < partCount_; ++part)
        spreads[node * partCount_ + part] = spreads[2 * node * partCount_ + part].joined(
            spreads[(2 * node + 1) * partCount_ + part]);
}

void PartnerPool::put(Shelf shelf, std::size_t partner, bool isThere) {
    spreads_[shelf].resize(2 * leafCount_ * partCount_);
    std::size_t node = leafCount_ + leafOf_[partner];
    isFilled_[shelf][node] = isThere;
    for (std::size_t part = 0; part < partCount_; ++part)
        spreads_[shelf][node * partCount_ + part] =
            isThere ? own_[partner * partCount_ + part] : Spread();
    while ((node /= 2) > 0)
        join(shelf, node);
}

} // namespace dltl::core

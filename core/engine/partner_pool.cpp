#include "engine/partner_pool.h"

#include "expr/aggregate.h"
#include "expr/comparison.h"
#include "expr/evaluate.h"

#include <set>
#include <tuple>

namespace dltl::core {
namespace {

constexpr std::uint32_t noPartner = ~std::uint32_t{0};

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
    const std::optional<std::size_t> bounded = partInWindow(context.log);
    isByValue_ = bounded.has_value();
    std::ranges::sort(entries_, {}, [&](std::uint64_t entry) {
        const auto partner = static_cast<std::uint32_t>(entry);
        return std::tuple(entry >> 32, bounded ? own_[partner * partCount_ + *bounded].low : 0,
                          partner);
    });
    spreads_[Free].resize(2 * leafCount_ * partCount_);
    firstIn_.fill(std::vector(2 * leafCount_, noPartner));
    for (std::uint32_t leaf = 0; leaf < entries_.size(); ++leaf) {
        const auto partner = static_cast<std::uint32_t>(entries_[leaf]);
        leafOf_[partner] = leaf;
        firstIn_[Free][leafCount_ + leaf] = partner;
        std::copy_n(own_.data() + partner * partCount_, partCount_,
                    spreads_[Free].data() + (leafCount_ + leaf) * partCount_);
    }
    for (std::size_t node = leafCount_; node-- > 1;)
        join(Free, node);
}

/// The part that the comparisons bound from both sides. Times are in order already.
std::optional<std::size_t> PartnerPool::partInWindow(const EventLog& log) const {
    std::set<const Column*> bounded;
    std::size_t part = 0;
    for (const Relation& relation : comparisons_) {
        const Column* column = relation.candidateParts().size() == 1
                                   ? onlyColumnRead(*relation.candidateParts()[0])
                                   : nullptr;
        if (column != nullptr && &column->source() != log.column(Role::Time) &&
            !relation.anchorParts().empty() && relation.test().test->op != Operator::NotEqual &&
            (relation.mayBeWindow() || !bounded.insert(column).second))
            return part;
        part += relation.candidateParts().size();
    }
    return std::nullopt;
}

std::uint32_t PartnerPool::keyOf(bool ofTrigger, Context& context) {
    key_.clear();
    for (const Relation& key : keys_)
        appendEqualityKey(
            evaluateAt({}, *(ofTrigger ? key.anchorParts() : key.candidateParts())[0], context),
            key_);
    return keys_.empty() ? 0 : HashedText(key_).hash();
}

void PartnerPool::aimAt(Context& context) {
    aim_ = std::uint64_t{keyOf(true, context)} << 32;
    if (isByValue_) {
        const auto alike = std::ranges::equal_range(entries_, aim_ >> 32, {},
                                                    [](std::uint64_t it) { return it >> 32; });
        aimedLeaves_ = {leafCount_ + (alike.begin() - entries_.begin()),
                        leafCount_ + (alike.end() - entries_.begin())};
    }
    anchors_.clear();
    for (const Relation& relation : comparisons_)
        for (const Expression* part : relation.anchorParts())
            anchors_.push_back(relation.spreadOf(*part, context, key_));
}

bool PartnerPool::admits(Shelf shelf, std::size_t node) {
    if (firstIn_[shelf][node] == noPartner)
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

void PartnerPool::seekByValue(Shelf shelf, std::size_t node, std::size_t height, std::size_t from,
                              std::size_t& found) {
    const std::vector<std::uint32_t>& first = firstIn_[shelf];
    if (first[node] >= found || node << height >= aimedLeaves_.second ||
        (node + 1) << height <= aimedLeaves_.first || !admits(shelf, node))
        return;
    if (height == 0) {
        found = first[node] >= from ? first[node] : found;
        return;
    }
    const std::size_t earlier = 2 * node + (first[2 * node + 1] < first[2 * node] ? 1 : 0);
    seekByValue(shelf, earlier, height - 1, from, found);
    seekByValue(shelf, earlier ^ 1, height - 1, from, found);
}

std::size_t PartnerPool::next(Shelf shelf, std::size_t from, std::size_t end) {
    if (firstIn_[shelf][1] == noPartner)
        return end;
    if (isByValue_) {
        seekByValue(shelf, 1, std::countr_zero(leafCount_), from, end);
        return end;
    }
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
    firstIn_[shelf][node] = std::min(firstIn_[shelf][2 * node], firstIn_[shelf][2 * node + 1]);
    Spread* const spreads = spreads_[shelf].data();
    for (std::size_t part = 0; part < partCount_; ++part)
        spreads[node * partCount_ + part] = spreads[2 * node * partCount_ + part].joined(
            spreads[(2 * node + 1) * partCount_ + part]);
}

void PartnerPool::put(Shelf shelf, std::size_t partner, bool isThere) {
    spreads_[shelf].resize(2 * leafCount_ * partCount_);
    std::size_t node = leafCount_ + leafOf_[partner];
    firstIn_[shelf][node] = isThere ? static_cast<std::uint32_t>(partner) : noPartner;
    for (std::size_t part = 0; part < partCount_; ++part)
        spreads_[shelf][node * partCount_ + part] =
            isThere ? own_[partner * partCount_ + part] : Spread();
    while ((node /= 2) > 0)
        join(shelf, node);
}

} // namespace dltl::core

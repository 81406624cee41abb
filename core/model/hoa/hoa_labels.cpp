#include "model/hoa/hoa_labels.h"

#include "base/limits.h"
#include "base/text.h"

#include <algorithm>
#include <utility>

namespace dltl::core {
namespace {

using Literals = std::map<std::size_t, bool>;

HoaAlternatives only(Literals literals) {
    return {std::make_shared<const Literals>(std::move(literals))};
}

/// Returns false if they contradict each other.
bool addLiterals(Literals& all, const Literals& more) {
    return std::ranges::all_of(
        more, [&](const auto& it) { return all.insert(it).first->second == it.second; });
}

} // namespace

void HoaLabels::readAlias() {
    const std::string_view name = tokens_.take();
    aliases_[name] = read();
}

void HoaLabels::spend(std::size_t work) {
    if ((work_ += work) > limits::hoaStates * limits::stepsPerState)
        tokens_.refuse(concat("the labels multiply out to more than the limit of ",
                              grouped(limits::hoaStates * limits::stepsPerState), " steps"));
}

HoaAlternatives HoaLabels::disjunction(std::size_t depth) {
    HoaAlternatives all;
    do {
        std::vector<HoaAlternatives> factors;
        do
            factors.push_back(factor(depth));
        while (tokens_.skip("&"));
        const HoaAlternatives more = factors.size() == 1 ? factors[0] : allOf(factors);
        all.insert(all.end(), more.begin(), more.end());
    } while (tokens_.skip("|"));
    return all;
}

HoaAlternatives HoaLabels::factor(std::size_t depth) {
    constexpr std::size_t deepest = 50;
    if (depth > deepest)
        tokens_.refuse(concat("this label is nested more than ", deepest, " deep"));
    if (tokens_.skip("!")) {
        std::vector<HoaAlternatives> denials;
        for (const HoaConjunction& denied : factor(depth + 1)) {
            HoaAlternatives& any = denials.emplace_back();
            for (const auto& [proposition, value] : *denied)
                any.push_back(only({{proposition, !value}})[0]);
        }
        return allOf(denials);
    }
    if (tokens_.skip("(")) {
        HoaAlternatives inner = disjunction(depth + 1);
        tokens_.require(")");
        return inner;
    }
    if (tokens_.peek() == "t" || tokens_.peek() == "f")
        return tokens_.take() == "t" ? only({}) : HoaAlternatives();
    if (!tokens_.peek().starts_with('@'))
        return only({{tokens_.takeNumber(propositionCount_, "a proposition's number"), true}});
    if (!aliases_.contains(tokens_.peek()))
        tokens_.expected("an alias that the header defines");
    const HoaAlternatives& known = aliases_.at(tokens_.take());
    spend(known.size());
    return known;
}

HoaAlternatives HoaLabels::allOf(const std::vector<HoaAlternatives>& factors) {
    std::vector<Literals> products(1);
    for (const HoaAlternatives& choices : factors) {
        std::vector<Literals> longer;
        for (Literals& product : products) {
            for (const HoaConjunction& choice : choices) {
                // A plain conjunction is paid for by the length of its text.
                constexpr std::size_t costOfCopy = 10; // It takes the memory of as many steps.
                if (choices.size() * products.size() > 1)
                    spend(costOfCopy * (product.size() + choice->size()));
                else if (choice->size() > 1)
                    spend(choice->size());
                Literals both = choices.size() == 1 ? std::exchange(product, {}) : product;
                if (addLiterals(both, *choice))
                    longer.push_back(std::move(both));
            }
        }
        products = std::move(longer);
    }
    HoaAlternatives all;
    for (Literals& product : products)
        all.push_back(only(std::move(product))[0]);
    return all;
}

} // namespace dltl::core

// The Boolean expressions on the edges of a HOA automaton, multiplied out.
#pragma once

#include "model/hoa/hoa_lexer.h"

#include <map>
#include <memory>
#include <vector>

namespace dltl::core {

/// Propositions by their numbers, each with the value that it must have.
using HoaConjunction = std::shared_ptr<const std::map<std::size_t, bool>>;
using HoaAlternatives = std::vector<HoaConjunction>;

class HoaLabels {
public:
    HoaLabels(HoaLexer& tokens, std::size_t propositionCount)
        : tokens_(tokens), propositionCount_(propositionCount) {}

    HoaAlternatives read() { return disjunction(0); }
    /// Its name, and then its label.
    void readAlias();

private:
    HoaAlternatives disjunction(std::size_t depth);
    HoaAlternatives factor(std::size_t depth);
    HoaAlternatives allOf(const std::vector<HoaAlternatives>& factors);
    void spend(std::size_t work);

    HoaLexer& tokens_;
    std::size_t propositionCount_;
    std::map<std::string_view, HoaAlternatives> aliases_;
    std::size_t work_ = 0;
};

} // namespace dltl::core

// Seeded random logs, and formulas over them, that dwell on what is hard for the fast engine.
#pragma once

#include <random>
#include <string>
#include <vector>

namespace dltl::test {

class RandomFormulas {
public:
    explicit RandomFormulas(unsigned seed) : random_(seed) {}

    /// A .mod log with traces of these lengths. Its times are sorted in some traces only, and its
    /// values include NaN, infinities, missing keys and mixed types.
    std::string log(const std::vector<int>& lengths);

    /// The same attributes as CSV, where any cell may be missing and V holds integers.
    std::string sparseCsvLog(const std::vector<int>& lengths);

    /// CSV whose attributes hold amounts, as numbers and as text among codes and words.
    std::string moneyCsvLog(const std::vector<int>& lengths);

    /// Any formula with up to three variables, and at most `temporalDepth` nested searches.
    std::string formula(int size, int temporalDepth);

    /// One search for a partner event, under several comparisons.
    std::string partnerSearch();

private:
    enum class LogKind { Mod, SparseCsv, MoneyCsv };

    std::size_t below(std::size_t count) { return random_() % count; }
    std::string pick(const std::vector<std::string>& choices) {
        return choices[below(choices.size())];
    }

    std::string subformula(int size, int temporalDepth, const std::string& bound);
    std::string data(const std::string& bound);
    std::string condition(int depth, const std::string& bound);
    std::string plainPattern();
    std::string moneyPattern();
    std::string comparison(const std::string& bound);

    std::mt19937 random_;
    LogKind logKind_ = LogKind::Mod; ///< Of the last log made, which formulas must fit.
};

} // namespace dltl::test

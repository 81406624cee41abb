// Random closed formulas over a log's atoms and attributes. A seed gives the same on any platform.
#pragma once

#include "cross/random_conditions.h"

#include <unordered_set>

namespace dltl::core {

struct FormulaOptions {
    std::uint64_t seed = 1;
    std::size_t size = 12;  ///< About the most operators and operands of one formula.
    bool isClassic = false; ///< Keeps to what SemanticDLTL reads in the same way.
};

class FormulaGenerator {
public:
    FormulaGenerator(const EventLog& log, const FormulaOptions& options);

    /// One that it has not given before.
    std::string next();

private:
    std::string formula(std::size_t size, int searches, const std::string& bound);
    std::string operand(const std::string& bound);
    std::string atom();
    std::string prefix(bool isSearch);
    std::string infix(bool isSearch);
    bool oneIn(std::uint64_t times) { return dice_.between(1, times) == 1; }

    const EventLog& log_;
    FormulaOptions options_;
    SeededRandom dice_;
    RandomConditions conditions_;
    std::vector<const Column*> atomColumns_;
    std::unordered_set<std::string> given_;
};

} // namespace dltl::core

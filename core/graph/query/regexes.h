// SPARQL's regular expressions, run by Qt.
#pragma once

#include "graph/term.h"

#include <QRegularExpression>

#include <optional>

namespace dltl::core {

/// Compiles each pattern once. For one thread.
class Regexes {
public:
    /// Why the pattern and flags are invalid; empty if they are valid.
    std::string faultOf(const RdfTerm& pattern, const RdfTerm& flags);

    // These give nothing unless the pattern and flags are plain strings. They throw a Failure if
    // the pattern is malformed or backtracks too much, since a false filter would hide that.
    std::optional<bool> matches(std::string_view text, const RdfTerm& pattern,
                                const RdfTerm& flags);
    std::optional<std::string> replaced(std::string_view text, const RdfTerm& pattern,
                                        std::string_view replacement, const RdfTerm& flags);

private:
    struct Compiled {
        QRegularExpression expression;
        std::string fault;
    };

    const Compiled& compiled(const RdfTerm& pattern, const RdfTerm& flags);

    std::map<std::string, Compiled> known_;
};

} // namespace dltl::core

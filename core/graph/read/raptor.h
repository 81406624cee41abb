// The use of Raptor2 by one thread.
#pragma once

#include "base/diagnostic.h"

#include <raptor2.h>

#include <memory>
#include <optional>

namespace dltl::core {

/// Borrows a Raptor world, and notes its first complaint. Raptor skips what it complains of and
/// goes on, so every complaint must be taken as fatal.
class Raptor {
public:
    /// Blank nodes get labels that start with `blankScope`.
    explicit Raptor(std::string blankScope);
    ~Raptor();
    Raptor(const Raptor&) = delete;
    Raptor& operator=(const Raptor&) = delete;

    raptor_world* world() const { return world_; }
    const std::optional<Diagnostic>& fault() const { return fault_; }

    std::string keyOfTerm(const raptor_term& term) const;
    /// The key of one term of N-Triples. Throws a Failure if it is malformed.
    std::string keyOfText(std::string_view text);

private:
    using TermPtr = std::unique_ptr<raptor_term, void (*)(raptor_term*)>;

    /// Parses `text`. An error message quotes `whole`, the term that it is part of.
    TermPtr termOf(std::string_view text, std::string_view whole);

    raptor_world* world_;
    std::string blankScope_;
    std::string buffer_;
    std::size_t anonymousCount_ = 0;
    std::optional<Diagnostic> fault_;
};

/// The offset of an escape for the character 0, at which Raptor would cut a text short; or `npos`.
std::size_t findEscapedNul(std::string_view text);
inline constexpr std::string_view escapedNulMessage = "the character \\u0000 is not supported";

} // namespace dltl::core

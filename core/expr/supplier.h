// The one interface through which Python and SPARQL supply what does not run natively.
#pragma once

#include "expr/context.h"

#include <memory>
#include <mutex>
#include <unordered_map>

namespace dltl::core {

/// A pure function that is costly to call. The engine calls it only at events whose value can
/// matter, one call at a time, and once per distinct arguments.
class Proposition {
public:
    Proposition() = default;
    Proposition(const Proposition&) = delete;
    Proposition& operator=(const Proposition&) = delete;
    virtual ~Proposition() = default;

    /// The remembered result for these arguments, or else that of `compute`.
    Value call(Arguments arguments, Context& context) const;

protected:
    /// A freeze variable arrives as a value of kind Event. The result may point into the context's
    /// arena, and is `context.raise(...)` for an exception. Long work polls `context.job`.
    virtual Value compute(Arguments arguments, Context& context) const = 0;

private:
    mutable std::mutex mutex_;
    mutable std::unordered_map<std::string, Value> results_;
    mutable Arena resultStorage_;
};

using PropositionPtr = std::shared_ptr<const Proposition>;

/// Results are cached by the identity of the Proposition. So a supplier returns the same object for
/// the same request, and a new one once its code has changed. To refuse a request with a reason of
/// its own, it throws a Failure.
class PropositionSupplier {
public:
    virtual ~PropositionSupplier() = default;

    /// Whether `module.f(...)` is the supplier's. A module `PROP` replaces the default one.
    virtual bool hasModule(std::string_view module) const = 0;

    /// `module.name(...)` with positional arguments, or null if the module has no such function.
    virtual PropositionPtr function(std::string_view module, std::string_view name) = 0;

    /// Python source, to be called with one event for each letter of `variables`; null if this
    /// supplier runs no Python.
    virtual PropositionPtr expression(std::string_view source, std::string_view variables) = 0;
};

} // namespace dltl::core

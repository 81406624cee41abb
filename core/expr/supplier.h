// The one interface through which Python and SPARQL supply what does not run natively.
#pragma once

#include "base/string_pool.h"
#include "expr/context.h"
#include "expr/supplied_module.h"

#include <functional>
#include <memory>
#include <mutex>

namespace dltl::core {

struct Expression;

/// A pure function that is costly to call. The engine calls it only at events whose value can
/// matter and, unless it is native, one call at a time and once per distinct arguments.
class Proposition {
public:
    Proposition() = default;
    Proposition(const Proposition&) = delete;
    Proposition& operator=(const Proposition&) = delete;
    virtual ~Proposition() = default;

    /// Whether any threads may call it at once, and at less cost than remembering its results.
    virtual bool isNative() const { return false; }

    /// Called when a call is compiled. May rewrite it to a faster one, or throw a Failure.
    virtual void adapt(Expression& /*call*/) const {}

    /// Before each check that may make the call. Returns what to warn of, and throws a Failure if
    /// no call could succeed.
    virtual std::vector<std::string> prepare(const Expression& /*call*/, Job& /*job*/) const {
        return {};
    }

    /// The remembered result for these arguments, or else that of `compute`.
    Value call(Arguments arguments, Context& context) const;

protected:
    /// A freeze variable arrives as a value of kind Event. The result may point into the context's
    /// arena, and is `context.raise(...)` for an exception. Long work polls `context.job`.
    virtual Value compute(Arguments arguments, Context& context) const = 0;

private:
    mutable std::mutex mutex_;
    mutable std::string key_; ///< A buffer, reused to avoid allocations.
    mutable StringPool keys_;
    mutable std::vector<Value> results_; ///< By the codes of `keys_`, and in its arena.
    mutable std::size_t rememberedBytes_ = 0;
};

/// For one log. Its code never changes: loading a file makes another supplier. Results are cached
/// by the identity of the Proposition, so it returns the same object for the same request. To
/// refuse a request with a reason of its own, it throws a Failure.
class PropositionSupplier {
public:
    virtual ~PropositionSupplier() = default;

    /// A module `PROP` replaces the default one.
    virtual const SuppliedModules& modules() const = 0;

    /// A supplier in which the module is that of the file, run afresh. A fault in the file is noted
    /// in the module, so that the earlier code can never answer in its place.
    virtual SupplierPtr withModule(const std::string& name, const std::string& path,
                                   Job& job) const = 0;

    /// The same for a module that was loaded elsewhere, and whose functions are native.
    virtual SupplierPtr withNative(const std::string& name, SuppliedModulePtr module) const = 0;

    /// `module.name(...)` with positional arguments, for a name that the module has.
    virtual PropositionPtr function(std::string_view module, std::string_view name) const = 0;

    /// Python source, as a function of these parameters, which commas split. It may call
    /// `_dltl_truth` for the truth of a condition. Null if this supplier runs no Python.
    virtual PropositionPtr expression(std::string_view source,
                                      std::string_view parameters) const = 0;

    /// Runs work that calls its propositions, on the thread that they need.
    virtual void host(const std::function<void()>& work, Job& /*job*/) const { work(); }
    /// The warnings of the calls made so far. Call it only within `host`.
    virtual std::vector<std::string> takeWarnings() const { return {}; }
};

/// Knows of these modules, and answers what is not native with a Failure that needs Python.
SupplierPtr supplierWithoutPython(SuppliedModules modules);

} // namespace dltl::core

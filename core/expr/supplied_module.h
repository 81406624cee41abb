// What is known of a file of propositions, without running any of it again.
#pragma once

#include "base/diagnostic.h"

#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace dltl::core {

class Proposition;
using PropositionPtr = std::shared_ptr<const Proposition>;
class PropositionSupplier;
using SupplierPtr = std::shared_ptr<const PropositionSupplier>;

inline constexpr std::string_view defaultModuleName = "PROP";

struct SuppliedFunction {
    std::string name;
    std::string parameters; ///< With their brackets.
    std::string description;
    std::size_t line = 0; ///< 0 if another file defines it.
};

struct SuppliedModule {
    std::string path;
    std::string source;
    std::vector<SuppliedFunction> functions; ///< Those that are meant for formulas.
    /// All that it defines; nothing if that cannot be told, as before it has run.
    std::optional<std::vector<std::string>> names;
    std::vector<std::string> filesRead; ///< Itself, and the user's own files that it imported.
    std::optional<Diagnostic> fault;    ///< Why it did not load.
    std::vector<Diagnostic> warnings;
    /// If the file needs no Python, its functions, which any supplier can then offer.
    std::map<std::string, PropositionPtr, std::less<>> native;
};

using SuppliedModulePtr = std::shared_ptr<const SuppliedModule>;

/// By the name that formulas use.
using SuppliedModules = std::map<std::string, SuppliedModulePtr, std::less<>>;

} // namespace dltl::core

#include "editing/status_lines.h"

#include "base/qt_text.h"
#include "base/text.h"
#include "editing/editor_hints.h"
#include "insight/counts_text.h"
#include "report/messages.h"

namespace dltl::core {
namespace {

std::string firstWithCount(const std::vector<Diagnostic>& all, std::string_view where) {
    return asSentence(all.front()) +
           (all.size() > 1 ? concat(" (", grouped(all.size() - 1), " more ", where, ')') : "");
}

} // namespace

std::optional<StatusLine> statusOfFormula(const std::vector<Diagnostic>& diagnostics,
                                          const RuleResults* sweep, const Result* result,
                                          const std::vector<Diagnostic>& idleParts) {
    if (!diagnostics.empty())
        return StatusLine{firstWithCount(diagnostics, "in Problems"), diagnostics.front().severity};
    if (const std::string problems = sweep != nullptr ? problemsOf(*sweep) : ""; !problems.empty())
        return StatusLine{problems + " See Problems.", Severity::Warning};
    if (const std::string hint = result != nullptr ? forgottenAlwaysHint(*result) : "";
        !hint.empty())
        return StatusLine{hint, Severity::Warning};
    if (!idleParts.empty())
        return StatusLine{firstWithCount(idleParts, "marked")};
    return std::nullopt;
}

std::string refusedActivityIn(const std::vector<Diagnostic>& diagnostics) {
    return !diagnostics.empty() && diagnostics.front().code == DiagnosticCode::UnknownAtom
               ? diagnostics.front().name
               : "";
}

std::string meaningText(const GlossaryEntry& entry) {
    return concat(entry.usage, "  means: ", entry.meaning, '.');
}

StatusLine statusOfModule(const SuppliedModule& module, const SuppliedFunction* function,
                          bool isLoading) {
    if (module.fault && module.fault->code == DiagnosticCode::MissingPythonModule)
        return {module.warnings.empty()
                    ? asSentence(*module.fault) + " Choose an environment that has it."
                    : asSentence(module.warnings.front()),
                Severity::Error};
    if (module.fault)
        return {asSentence(*module.fault), Severity::Error};
    if (function != nullptr && !function->description.empty())
        return {qt(function->description).simplified().toStdString()};
    if (!module.warnings.empty())
        return {asSentence(module.warnings.front()), Severity::Warning};
    return {!module.filesRead.empty() ? "Double-click a function to call it."
            : isLoading               ? "Loading…"
                                      : "This file has not been run.",
            Severity::Note};
}

std::string shownSourceOf(const SuppliedModule& module) {
    constexpr std::size_t mostBytes = 100'000;
    return module.source.substr(0, mostBytes) +
           (module.source.size() > mostBytes ? "\n… The rest of the file is not shown." : "");
}

} // namespace dltl::core

#include "insight/counts_text.h"

#include "base/text.h"

namespace dltl::core {

std::string_view nameOf(Verdict verdict) {
    return verdict == Verdict::Violated  ? "violated"
           : verdict == Verdict::Vacuous ? "vacuous"
                                         : "satisfied";
}

std::string tallyText(const Tally& tally) {
    std::vector<std::string> parts;
    for (const Verdict verdict : {Verdict::Satisfied, Verdict::Vacuous, Verdict::Violated})
        if (verdict != Verdict::Vacuous || tally.vacuous > 0)
            parts.push_back(concat(grouped(tally.of(verdict)), ' ', nameOf(verdict)));
    return join(parts, ", ");
}

std::string activationsText(const Verdicts& verdicts) {
    const Activations* activations = verdicts.activations();
    if (activations == nullptr)
        return {};
    const std::size_t count = activations->all.count();
    return concat(counted(count, "activation"),
                  count == 0 ? ""
                             : concat(", ", grouped(activations->violating.count()), " violating"));
}

std::string scopeSizeText(const TraceScope& scope) {
    return concat(grouped(scope.traces.count()), " of ", counted(scope.traces.size(), "trace"));
}

} // namespace dltl::core

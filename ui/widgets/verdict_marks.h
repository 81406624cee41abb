// How the three verdicts look, wherever they are drawn.
#pragma once

#include "engine/verdicts.h"
#include "widgets/theme.h"

namespace dltl::ui {

/// In the order in which bars and legends show them.
inline constexpr core::Verdict allVerdicts[] = {core::Verdict::Satisfied, core::Verdict::Vacuous,
                                                core::Verdict::Violated};

/// A vacuous pass has the grey dot, since it shows nothing.
inline Truth markOf(core::Verdict verdict) {
    return verdict == core::Verdict::Vacuous ? Truth::Unknown
                                             : truthOf(verdict == core::Verdict::Satisfied);
}

/// Vacuous is left out if no trace is.
QList<core::Verdict> verdictsIn(const core::Tally& tally);

/// The part of `length` that the verdict gets in a bar: at least `least`, unless it has no trace.
double barLength(const core::Tally& tally, core::Verdict verdict, double length, double least);

void paintTallyBar(QPainter& painter, const QRectF& box, const core::Tally& tally,
                   const QPalette& palette);

} // namespace dltl::ui

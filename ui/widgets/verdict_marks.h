// How the three verdicts look, wherever they are drawn.
#pragma once

#include "analysis/outcomes.h"
#include "widgets/theme.h"

namespace dltl::ui {

/// A vacuous pass has the grey dot, since it shows nothing.
inline Truth markOf(core::Outcome verdict) {
    return verdict == core::Outcome::NotApplicable ? Truth::Unknown
                                                   : truthOf(verdict == core::Outcome::Passed);
}

/// Vacuous is left out if no trace is.
QList<core::Outcome> outcomesShown(bool hasVacuous);

/// The part of `length` that the verdict gets in a bar: at least `least`, unless it has no trace.
double barLength(const core::Tally& tally, core::Outcome verdict, double length, double least);

void paintTallyBar(QPainter& painter, const QRectF& box, const core::Tally& tally,
                   const QPalette& palette);

} // namespace dltl::ui

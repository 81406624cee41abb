#include "widgets/verdict_marks.h"

#include <QPainter>

namespace dltl::ui {

QList<core::Outcome> outcomesShown(bool hasVacuous) {
    QList<core::Outcome> verdicts(std::begin(core::allOutcomes), std::end(core::allOutcomes));
    if (!hasVacuous)
        verdicts.removeOne(core::Outcome::NotApplicable);
    return verdicts;
}

double barLength(const core::Tally& tally, core::Outcome verdict, double length, double least) {
    const auto wanted = [&](core::Outcome each) {
        return tally.of(each) == 0 ? 0
                                   : std::max(least, length * static_cast<double>(tally.of(each)) /
                                                         static_cast<double>(tally.total()));
    };
    // The largest part gives up what the small ones gain.
    const core::Outcome largest = std::ranges::max(core::allOutcomes, {}, wanted);
    if (verdict != largest || tally.total() == 0)
        return wanted(verdict);
    for (const core::Outcome each : core::allOutcomes)
        length -= each == largest ? 0 : wanted(each);
    return length;
}

void paintTallyBar(QPainter& painter, const QRectF& box, const core::Tally& tally,
                   const QPalette& palette) {
    constexpr double leastPart = 3;
    if (box.width() <= 3 * leastPart)
        return;
    double x = box.left();
    for (const core::Outcome verdict : core::allOutcomes) {
        const double left = std::round(x);
        x += barLength(tally, verdict, box.width() + 1, leastPart);
        if (tally.of(verdict) > 0)
            painter.fillRect(QRectF(left, box.top(), std::round(x) - left - 1, box.height()),
                             truthColour(markOf(verdict), palette));
    }
}

} // namespace dltl::ui

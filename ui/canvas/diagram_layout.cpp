#include "base/diagnostic.h"
#include "base/installation.h"
#include "canvas/diagram.h"
#include "views/diagrams/dot.h"
#include "widgets/text.h"

#include <QCoreApplication>
#include <QFontMetricsF>
#include <QProcess>

namespace dltl::ui {
namespace {

QStringList wrappedLines(const QString& text, const QFont& font, double width) {
    return text.contains(' ')
               ? inTwoLines(text, font, width, Qt::ElideRight)
               : QStringList{QFontMetricsF(font).elidedText(text, Qt::ElideMiddle, width)};
}

Layout::PlacedBox measured(const core::Diagram::Box& box, QFont font, bool isFlow) {
    const QFontMetricsF small(smallFontOf(font));
    font.setBold(box.isBold);
    const QFontMetricsF metrics(font);
    const double widest = (isFlow ? 16 : 12) * metrics.height(); // A flow is short of height.
    Layout::PlacedBox placed{
        {},
        wrappedLines(inOneLine(qt(box.title)), font, widest),
        small.elidedText(inOneLine(qt(box.subtitle)), Qt::ElideMiddle, widest)};
    double width = small.horizontalAdvance(placed.subtitle);
    for (const QString& line : placed.lines)
        width = std::max(width, metrics.horizontalAdvance(line));
    placed.rect.setSize({width + metrics.height(),
                         (static_cast<double>(placed.lines.size()) + 0.4) * metrics.height() +
                             (placed.subtitle.isEmpty() ? 0 : small.height())});
    return placed;
}

core::DotPlaces runDot(const std::string& source, const core::Job& job) {
    constexpr int pollMilliseconds = 10;
    QProcess dot;
    dot.setProgram("dot");
    if (const std::string plugins = core::bundledGraphvizPlugins(); !plugins.empty()) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("GVBINDIR", qt(plugins));
        dot.setProcessEnvironment(environment);
        dot.setProgram(QCoreApplication::applicationDirPath() + "/dot");
    }
    dot.setArguments({"-Tjson0", "-y"});
    dot.start();
    if (!dot.waitForStarted())
        throw core::Failure("drawing needs the program dot, of Graphviz, which was not found");
    dot.write(QByteArray::fromStdString(source));
    dot.closeWriteChannel();
    while (!dot.waitForFinished(pollMilliseconds) && dot.state() != QProcess::NotRunning)
        if (job.isCancelled())
            dot.kill();
    job.throwIfCancelled();
    const auto places = core::readDotOutput(dot.readAllStandardOutput().toStdString());
    if (!places)
        throw core::Failure("Graphviz could not lay the graph out: " +
                            dot.readAllStandardError().simplified().toStdString());
    return *places;
}

void placeArrow(const core::DotPlaces::Route& route, bool isFlow, Layout::PlacedArrow& arrow) {
    arrow.tip = route.tip;
    arrow.path.moveTo(route.start);
    for (const auto& [first, second, end] : route.curves)
        arrow.path.cubicTo(first, second, end);
    arrow.labelRect.moveCenter(route.label);
    // Graphviz puts the label of an upright arrow across it.
    if (const QRectF extent = arrow.path.boundingRect();
        !isFlow && extent.width() < 1 && arrow.labelRect.right() > extent.left())
        arrow.labelRect.moveRight(extent.left());
}

Layout layoutOf(const core::Diagram& diagram, const QFont& font, const core::Job& job) {
    Layout layout{font};
    core::DotSizes sizes;
    const QFontMetricsF small(smallFontOf(font));
    for (const core::Diagram::Box& box : diagram.boxes)
        sizes.boxes.push_back(
            layout.boxes.emplace_back(measured(box, font, diagram.isFlow)).rect.size());
    for (const core::Diagram::Arrow& arrow : diagram.arrows) {
        const QString label =
            small.elidedText(inOneLine(qt(arrow.label)), Qt::ElideLeft, 14 * small.height());
        sizes.labels.emplace_back(small.horizontalAdvance(label) + 7 + arrow.width, small.height());
        layout.arrows.push_back({.labelRect = {QPointF(), sizes.labels.back()}, .label = label});
    }

    const core::DotPlaces places = runDot(core::dotSourceOf(diagram, sizes), job);
    for (const auto& [box, centre] : places.boxes)
        layout.boxes.at(box).rect.moveCenter(centre);
    for (const auto& [arrow, route] : places.arrows)
        placeArrow(route, diagram.isFlow, layout.arrows.at(arrow));
    layout.size = places.size;
    return layout;
}

} // namespace

DiagramPtr layOut(core::Diagram diagram, const QFont& font, const DiagramPtr& earlier,
                  const core::Job& job) {
    Layout layout = earlier && core::isLaidOutAlike(diagram, *earlier)
                        ? earlier->layout
                        : layoutOf(diagram, font, job);
    return std::make_shared<const PlacedDiagram>(
        PlacedDiagram{std::move(diagram), std::move(layout)});
}

} // namespace dltl::ui

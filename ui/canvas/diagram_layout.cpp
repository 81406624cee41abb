#include "base/diagnostic.h"
#include "base/installation.h"
#include "canvas/diagram.h"
#include "widgets/text.h"

#include <QCoreApplication>
#include <QFontMetricsF>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>

namespace dltl::ui {
namespace {

constexpr double pointsPerInch = 72;

QStringList wrappedLines(const QString& text, const QFont& font, double width) {
    return text.contains(' ')
               ? inTwoLines(text, font, width, Qt::ElideRight)
               : QStringList{QFontMetricsF(font).elidedText(text, Qt::ElideMiddle, width)};
}

Layout::PlacedBox measured(const Box& box, QFont font, bool isFlow) {
    const QFontMetricsF small(smallFontOf(font));
    font.setBold(box.isBold);
    const QFontMetricsF metrics(font);
    const double widest = (isFlow ? 16 : 12) * metrics.height(); // A flow is short of height.
    Layout::PlacedBox placed{{},
                             wrappedLines(inOneLine(box.title), font, widest),
                             small.elidedText(inOneLine(box.subtitle), Qt::ElideMiddle, widest)};
    double width = small.horizontalAdvance(placed.subtitle);
    for (const QString& line : placed.lines)
        width = std::max(width, metrics.horizontalAdvance(line));
    placed.rect.setSize({width + metrics.height(),
                         (static_cast<double>(placed.lines.size()) + 0.4) * metrics.height() +
                             (placed.subtitle.isEmpty() ? 0 : small.height())});
    return placed;
}

QByteArray dotSourceOf(const Diagram& diagram, const Layout& sizes) {
    QString source = diagram.isFlow
                         ? "digraph { nodesep=0.25; ranksep=0.16; {rank=source; 0} {rank=sink; 1}"
                         : "digraph { rankdir=LR; nodesep=0.1; ranksep=0.2;";
    source += "node [shape=box, fixedsize=true, label=\"\"];\n";
    for (std::size_t i = 0; i < sizes.boxes.size(); ++i)
        source += QString("%1 [width=%2, height=%3];\n")
                      .arg(i)
                      .arg(sizes.boxes[i].rect.width() / pointsPerInch)
                      .arg(sizes.boxes[i].rect.height() / pointsPerInch);
    for (std::size_t i = 0; i < sizes.arrows.size(); ++i)
        source += QString(R"(%1 -> %2 [id=%3, minlen=%6, weight=%7, arrowsize=%8, )"
                          R"(label=<<table border="0" fixedsize="true" )"
                          R"(width="%4" height="%5"><tr><td></td></tr></table>>];)")
                      .arg(diagram.arrows[i].from)
                      .arg(diagram.arrows[i].to)
                      .arg(i)
                      .arg(qCeil(sizes.arrows[i].labelRect.width()))
                      .arg(qCeil(sizes.arrows[i].labelRect.height()))
                      .arg(diagram.arrows[i].isSideways ? 0 : 1)
                      .arg(qRound(diagram.arrows[i].width * diagram.arrows[i].width))
                      .arg(0.6 + 0.1 * diagram.arrows[i].width);
    return (source + "}\n").toLatin1();
}

QJsonObject runDot(const QByteArray& source, const core::Job& job) {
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
    dot.write(source);
    dot.closeWriteChannel();
    while (!dot.waitForFinished(pollMilliseconds) && dot.state() != QProcess::NotRunning)
        if (job.isCancelled())
            dot.kill();
    job.throwIfCancelled();
    QJsonObject graph = QJsonDocument::fromJson(dot.readAllStandardOutput()).object();
    if (!graph.contains("bb"))
        throw core::Failure("Graphviz could not lay the graph out: " +
                            dot.readAllStandardError().simplified().toStdString());
    return graph;
}

/// The last two of its numbers, as in `e,10,20`.
QPointF pointIn(const QString& text) {
    return {text.section(',', -2, -2).toDouble(), text.section(',', -1).toDouble()};
}

void placeArrow(const QJsonObject& edge, bool isFlow, Layout::PlacedArrow& arrow) {
    const QStringList points = edge["pos"].toString().split(' ');
    arrow.tip = pointIn(points[0]);
    arrow.path.moveTo(pointIn(points.value(1)));
    for (qsizetype i = 2; i + 2 < points.size(); i += 3)
        arrow.path.cubicTo(pointIn(points[i]), pointIn(points[i + 1]), pointIn(points[i + 2]));
    arrow.labelRect.moveCenter(pointIn(edge["lp"].toString()));
    // Graphviz puts the label of an upright arrow across it.
    if (const QRectF extent = arrow.path.boundingRect();
        !isFlow && extent.width() < 1 && arrow.labelRect.right() > extent.left())
        arrow.labelRect.moveRight(extent.left());
}

} // namespace

bool isLaidOutAlike(const Diagram& one, const Diagram& other) {
    const auto ofBox = [](const Box& box) { return std::tie(box.title, box.subtitle, box.isBold); };
    const auto ofArrow = [](const Arrow& it) {
        return std::tie(it.from, it.to, it.label, it.isSideways, it.width);
    };
    return one.isFlow == other.isFlow &&
           std::ranges::equal(one.boxes, other.boxes, {}, ofBox, ofBox) &&
           std::ranges::equal(one.arrows, other.arrows, {}, ofArrow, ofArrow);
}

Layout layOut(const Diagram& diagram, const QFont& font, const core::Job& job) {
    Layout layout{font};
    const QFontMetricsF small(smallFontOf(font));
    for (const Box& box : diagram.boxes)
        layout.boxes.push_back(measured(box, font, diagram.isFlow));
    for (const Arrow& arrow : diagram.arrows) {
        const QString label =
            small.elidedText(inOneLine(arrow.label), Qt::ElideLeft, 14 * small.height());
        layout.arrows.push_back(
            {.labelRect = {0, 0, small.horizontalAdvance(label) + 7 + arrow.width, small.height()},
             .label = label});
    }

    const QJsonObject graph = runDot(dotSourceOf(diagram, layout), job);
    for (const auto& item : graph["objects"].toArray()) {
        const QJsonObject node = item.toObject();
        layout.boxes.at(node["name"].toString().toUInt())
            .rect.moveCenter(pointIn(node["pos"].toString()));
    }
    for (const auto& item : graph["edges"].toArray())
        placeArrow(item.toObject(), diagram.isFlow,
                   layout.arrows.at(item.toObject()["id"].toString().toUInt()));
    const QString bounds = graph["bb"].toString();
    const QRectF whole = QRectF(pointIn(bounds.section(',', 0, 1)), pointIn(bounds)).normalized();
    layout.size = whole.size();
    return layout;
}

} // namespace dltl::ui

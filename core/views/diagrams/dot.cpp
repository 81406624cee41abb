#include "views/diagrams/dot.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRectF>
#include <QtMath>

#include <algorithm>
#include <tuple>

namespace dltl::core {
namespace {

/// The last two of its numbers, as in `e,10,20`.
QPointF pointIn(const QString& text) {
    return {text.section(',', -2, -2).toDouble(), text.section(',', -1).toDouble()};
}

DotPlaces::Route routeOfEdge(const QJsonObject& edge) {
    const QStringList points = edge["pos"].toString().split(' ');
    DotPlaces::Route route{.start = pointIn(points.value(1)),
                           .tip = pointIn(points[0]),
                           .label = pointIn(edge["lp"].toString())};
    for (qsizetype i = 2; i + 2 < points.size(); i += 3)
        route.curves.push_back(
            {pointIn(points[i]), pointIn(points[i + 1]), pointIn(points[i + 2])});
    return route;
}

} // namespace

std::string dotSourceOf(const Diagram& diagram, const DotSizes& sizes) {
    constexpr double pointsPerInch = 72;
    QString source = diagram.isFlow
                         ? "digraph { nodesep=0.25; ranksep=0.16; {rank=source; 0} {rank=sink; 1}"
                         : "digraph { rankdir=LR; nodesep=0.1; ranksep=0.2;";
    source += "node [shape=box, fixedsize=true, label=\"\"];\n";
    for (std::size_t i = 0; i < sizes.boxes.size(); ++i)
        source += QString("%1 [width=%2, height=%3];\n")
                      .arg(i)
                      .arg(sizes.boxes[i].width() / pointsPerInch)
                      .arg(sizes.boxes[i].height() / pointsPerInch);
    for (std::size_t i = 0; i < sizes.labels.size(); ++i)
        source += QString(R"(%1 -> %2 [id=%3, minlen=%6, weight=%7, arrowsize=%8, )"
                          R"(label=<<table border="0" fixedsize="true" )"
                          R"(width="%4" height="%5"><tr><td></td></tr></table>>];)")
                      .arg(diagram.arrows[i].from)
                      .arg(diagram.arrows[i].to)
                      .arg(i)
                      .arg(qCeil(sizes.labels[i].width()))
                      .arg(qCeil(sizes.labels[i].height()))
                      .arg(diagram.arrows[i].isSideways ? 0 : 1)
                      .arg(qRound(diagram.arrows[i].width * diagram.arrows[i].width))
                      .arg(0.6 + 0.1 * diagram.arrows[i].width);
    return (source + "}\n").toStdString();
}

std::optional<DotPlaces> readDotOutput(const std::string& json) {
    const QJsonObject graph = QJsonDocument::fromJson(QByteArray::fromStdString(json)).object();
    if (!graph.contains("bb"))
        return std::nullopt;
    const QString bounds = graph["bb"].toString();
    DotPlaces places{
        QRectF(pointIn(bounds.section(',', 0, 1)), pointIn(bounds)).normalized().size()};
    for (const auto& item : graph["objects"].toArray()) {
        const QJsonObject node = item.toObject();
        places.boxes[node["name"].toString().toUInt()] = pointIn(node["pos"].toString());
    }
    for (const auto& item : graph["edges"].toArray()) {
        const QJsonObject edge = item.toObject();
        places.arrows[edge["id"].toString().toUInt()] = routeOfEdge(edge);
    }
    return places;
}

bool isLaidOutAlike(const Diagram& one, const Diagram& other) {
    const auto ofBox = [](const Diagram::Box& box) {
        return std::tie(box.title, box.subtitle, box.isBold);
    };
    const auto ofArrow = [](const Diagram::Arrow& it) {
        return std::tie(it.from, it.to, it.label, it.isSideways, it.width);
    };
    return one.isFlow == other.isFlow &&
           std::ranges::equal(one.boxes, other.boxes, {}, ofBox, ofBox) &&
           std::ranges::equal(one.arrows, other.arrows, {}, ofArrow, ofArrow);
}

} // namespace dltl::core

#include "map/map_menu.h"

#include "templates/rule_form.h"
#include "widgets/text.h"

#include <QMenu>

namespace dltl::ui {
namespace {

std::vector<core::Constraint> rulesAbout(const MapScene& scene, std::size_t node,
                                         std::optional<std::size_t> next) {
    using Name = std::optional<std::string>;
    const auto rule = [](std::string_view kind, Name first, Name second = {}) {
        return core::Constraint{core::findTemplate(kind), 1, std::move(first), std::move(second)};
    };
    const core::MapNode& one = scene.map.nodes[node];
    const core::MapNode& other = scene.map.nodes[next.value_or(node)];
    if (node == core::ProcessMap::start && other.isActivity)
        return {rule("Init", other.name)};
    if (next == core::ProcessMap::end && one.isActivity)
        return {rule("End", one.name)};
    if (!one.isActivity || !other.isActivity)
        return {};
    if (!next)
        return {rule("Existence", one.name), rule("Absence", one.name), rule("Response", one.name),
                rule("Precedence", {}, one.name)};
    return {rule("Response", one.name, other.name), rule("Chain Response", one.name, other.name),
            rule("Precedence", one.name, other.name),
            rule("Not Chain Response", one.name, other.name)};
}

} // namespace

void addMapActions(QMenu& menu, Document& document, const CurrentAnalysis& analysis,
                   LiveCheck& live, Browsing& browsing, Lanes& lanes, Requests& requests,
                   const MapScenePtr& scene, std::size_t node, std::optional<std::size_t> next) {
    const core::BitVector& listed = scene->listing->list.traces;
    const core::BitVector through =
        core::tracesThrough(scene->listing->events(), listed, scene->map, node, next);
    const QString name =
        next ? nameOfPath(scene->map, {{}, node, *next}) : qt(scene->map.nodes[node].name);
    const auto add = [&](const QString& text, const std::function<void()>& run) {
        QAction* action = menu.addAction(withoutMnemonics(inOneLine(text)), &menu, run);
        // The log may change under an open menu.
        QObject::connect(&document, &Document::logChanged, action,
                         [action] { action->setEnabled(false); });
        return action;
    };
    for (const bool isThrough : {true, false}) {
        const auto traces =
            std::make_shared<const core::BitVector>(isThrough ? through : listed & ~through);
        const QString label = (isThrough ? "with " : "without ") + name;
        add("List the " + counted(traces->count(), "trace") + ' ' + label, [&browsing, scene,
                                                                            traces, label] {
            const TraceFilter& filter = browsing.filter();
            const bool hasVerdict = filter.query.verdict != core::VerdictFilter::All;
            browsing.narrowTo(
                traces,
                (filter.subset ? filter.subsetLabel + ", and " : "") + label +
                    (filter.search.isEmpty() ? "" : ", that match “" + filter.search + "”"),
                filter.query.verdict, hasVerdict ? scene->listing->result : filter.subsetBasis);
        })->setEnabled(traces->any());
    }
    menu.addSeparator();
    for (const core::Constraint& rule : rulesAbout(*scene, node, next))
        add("New Rule: " + qt(core::sentenceOf(rule)) + "…",
            [&document, &analysis, &live, &lanes, &requests, rule, parent = menu.parentWidget()] {
                openRuleForm(document, analysis, live, lanes, requests, *parent, &rule);
            });
}

} // namespace dltl::ui

#include "workspace/workspace.h"

#include "formula/parser.h"
#include "model/process_model.h"
#include "rules/expansion.h"
#include "rules/macro_definitions.h"

#include <QFileInfo>

namespace dltl::core {
namespace {

bool isSamePath(const std::string& a, const std::string& b) {
    return QFileInfo(QString::fromStdString(a)).absoluteFilePath() ==
           QFileInfo(QString::fromStdString(b)).absoluteFilePath();
}

} // namespace

LogSource LogSource::withPath(const std::string& other) const {
    LogSource source{other, options};
    if (!isSamePath(path, other))
        source.options.moreFiles.clear();
    return source;
}

void replaceLog(Workspace& workspace, const std::string& path) {
    if (!isSamePath(path, workspace.log.path))
        workspace.graph.graphs.clear();
    workspace.log = workspace.log.withPath(path);
}

void rememberActivities(Workspace& workspace, const EventLog& log) {
    constexpr std::size_t mostFormulas = 1'000; // Of one rule.
    std::set<std::string> named(workspace.activities.closing.begin(),
                                workspace.activities.closing.end());
    std::vector<Rule> rules = workspace.rules;
    rules.push_back({.text = workspace.scope});
    for (const Rule& rule : rules) {
        try {
            const std::vector<Expansion> all =
                expandFormula(translate(rule, log, RareValues::Ignore).formula,
                              macroTableOf(workspace.macros, log.atoms()), Job());
            for (const Expansion& each : std::span(all).first(std::min(all.size(), mostFormulas)))
                forEachSubformula(*parseFormula(each.text).formula, [&](const Formula& part) {
                    if (part.op == Op::Atom)
                        named.insert(part.text);
                });
        } catch (const Failure&) {
            // Its own result says what is wrong with it.
        }
    }
    for (const std::string& name : named)
        workspace.activities.see(name, log);
}

Analysis analysisOf(const Workspace& workspace, std::shared_ptr<const EventLog> log) {
    return {.log = std::move(log),
            .macros = workspace.macros,
            .scope = workspace.scope,
            .activities = workspace.activities};
}

Analysis analysisOf(const Workspace& workspace, std::shared_ptr<const ProcessModel> model) {
    return {.log = model->vocabulary,
            .macros = workspace.macros,
            .activities = workspace.activities,
            .model = std::move(model)};
}

} // namespace dltl::core

#include "workspace/workspace.h"

#include "base/input_file.h"
#include "formula/parser.h"
#include "log/import/load.h"
#include "model/process_model.h"
#include "rules/expansion.h"
#include "rules/macro_definitions.h"
#include "table/database/database_url.h"

#include <QDir>
#include <QFileInfo>

namespace dltl::core {

LogSource LogSource::withPath(const std::string& other) const {
    LogSource source{takePasswordFrom(other), options};
    source.options.moreFiles.clear();
    source.options.mergesOverlap = false;
    if (namesPlainLog(other)) // These chose the events, which such a file has already.
        source.options.table = source.options.query = source.options.objectType = "";
    return source;
}

LogSource LogSource::movedTo(const std::string& other) const {
    const QDir oldFolder = QFileInfo(QString::fromStdString(path)).absoluteDir();
    const QDir newFolder = QFileInfo(QString::fromStdString(other)).absoluteDir();
    LogSource source{other, options};
    for (const ImportOption& option : importOptionTable()) {
        std::vector<std::string> values = option.valuesIn(options);
        for (std::string& value : values)
            if (option.holdsPaths() && !isFile(value))
                value = QDir::cleanPath(newFolder.filePath(oldFolder.relativeFilePath(
                                            QString::fromStdString(value))))
                            .toStdString();
        option.set(source.options, std::move(values));
    }
    return source;
}

void replaceLog(Workspace& workspace, const std::string& path) {
    if (QFileInfo(QString::fromStdString(path)).absoluteFilePath() !=
        QFileInfo(QString::fromStdString(workspace.log.path)).absoluteFilePath())
        workspace.graph.graphs.clear();
    workspace.log = workspace.log.withPath(path);
}

LogSource LogSource::withMore(const std::string& other) const {
    if (isDatabaseUrl(other))
        throw Failure("a database server cannot be appended to a log");
    const std::string whole =
        QFileInfo(QString::fromStdString(other)).absoluteFilePath().toStdString();
    if (whole == path || std::ranges::count(options.moreFiles, whole) > 0)
        throw Failure(
            "this file is part of the log already. If a new export was saved over it, the old "
            "one's rows are gone: put that back, and give each export a name of its own",
            Place{other});
    LogSource source = *this;
    source.options.mergesOverlap = !path.empty();
    (path.empty() ? source.path : source.options.moreFiles.emplace_back()) = whole;
    return source;
}

void addRulesFile(Workspace& workspace, RulesFile file, bool mayDiffer) {
    const auto take = [&](auto& own, auto& given, std::string_view name) {
        if (!mayDiffer && !given.empty() && !own.empty() && own != given)
            throw Failure(concat("this file and the workspace differ in ", name));
        if (!given.empty())
            own = std::move(given);
    };
    RuleSettings& settings = file.settings;
    take(workspace.log.options.timeZone, settings.timeZone, "the time zone");
    take(workspace.log.options.asOf, settings.asOf, "the as-of time");
    take(workspace.calendar.workingHours, settings.calendar.workingHours, "the working hours");
    take(workspace.calendar.holidays, settings.calendar.holidays, "the holidays");
    if (!std::ranges::is_permutation(workspace.activities.closing, settings.closing))
        take(workspace.activities.closing, settings.closing, "the closing activities");
    workspace.activities.add(settings.activities);
    for (MacroDefinition& macro : file.macros) {
        if (const MacroDefinition* own = findMacro(workspace.macros, macro.name); own == nullptr)
            workspace.macros.push_back(std::move(macro));
        else if (*own != macro)
            throw Failure("this file and the workspace differ in the macro " + macro.name);
    }
    std::ranges::move(file.rules, std::back_inserter(workspace.rules));
}

RulesFile rulesFileOf(const Workspace& workspace) {
    return {{workspace.log.options.timeZone, workspace.log.options.asOf, workspace.calendar,
             workspace.activities.closing, workspace.activities.known},
            workspace.macros,
            workspace.rules};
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
                expandRule(rule, macroTableOf(workspace.macros, log.atoms()), Job());
            for (const Expansion& each : std::span(all).first(std::min(all.size(), mostFormulas))) {
                const Translation translation =
                    translate({"", each.text, rule.kind}, log, RareValues::Ignore,
                              {{}, workspace.activities.acceptedIn(log)});
                named.insert(translation.activities.begin(), translation.activities.end());
                forEachSubformula(*parseFormula(translation.formula).formula,
                                  [&](const Formula& part) {
                                      if (part.op == Op::Atom)
                                          named.insert(part.text);
                                  });
            }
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
            .activities = workspace.activities,
            .calendar = workspace.calendar};
}

Analysis analysisOf(const Workspace& workspace, std::shared_ptr<const ProcessModel> model) {
    return {.log = model->vocabulary,
            .macros = workspace.macros,
            .activities = workspace.activities,
            .model = std::move(model)};
}

} // namespace dltl::core

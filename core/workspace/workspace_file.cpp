#include "workspace/workspace_file.h"

#include "base/input_file.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/qt_text.h"
#include "base/text.h"
#include "log/import/load.h"
#include "rules/expansion.h"
#include "rules/macro_definitions.h"
#include "table/database/database_url.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace dltl::core {
namespace {

constexpr int formatVersion = 2;
constexpr auto macroKindNames = std::to_array<std::string_view>({"list", "regex", "range"});

constexpr std::array graphFileLists = {std::pair("graphs", &GraphFiles::graphs),
                                       std::pair("ontologies", &GraphFiles::ontologies)};

constexpr std::array optionalRuleFields = {
    std::pair("id", &Rule::id), std::pair("description", &Rule::description),
    std::pair("owner", &Rule::owner), std::pair("notes", &Rule::notes)};

QDir folderOf(const std::string& path) {
    return QFileInfo(qt(path)).absoluteDir();
}

/// Hands out the members of one JSON object, and refuses those that nobody asked for: a member
/// that was ignored could have changed a verdict.
class Members {
public:
    Members(const QJsonValue& value, std::string what)
        : object_(value.toObject()), what_(std::move(what)) {
        if (!value.isObject() && !value.isUndefined())
            throw Failure(concat(what_, " must be an object, in { }"));
    }

    bool has(std::string_view key) const { return object_.contains(qt(key)); }
    bool hasText(std::string_view key) const { return object_[qt(key)].isString(); }
    QJsonValue take(std::string_view key) { return object_.take(qt(key)); }

    std::string optionalText(std::string_view key) { return has(key) ? text(key) : ""; }

    std::string text(std::string_view key) { return textIn(take(key), key); }

    std::string textIn(const QJsonValue& value, std::string_view key) const {
        if (!value.isString())
            throw Failure(concat(what_, " needs text, in double quotes, as its ", cited(key)));
        return value.toString().toStdString();
    }

    bool truth(std::string_view key) {
        const QJsonValue value = take(key);
        if (!value.isBool())
            throw Failure(concat(what_, " needs true or false as its ", cited(key)));
        return value.toBool();
    }

    /// The place of the text among `names`.
    template <typename Choice>
    Choice choice(std::string_view key, std::span<const std::string_view> names) {
        const auto found = std::ranges::find(names, text(key));
        if (found == names.end())
            throw Failure(concat(what_, " needs ", names[0], ", ", names[1], " or ", names[2],
                                 " as its ", cited(key)));
        return static_cast<Choice>(found - names.begin());
    }

    std::vector<std::string> texts(std::string_view key) {
        std::vector<std::string> all;
        for (const auto& item : list(key))
            all.push_back(textIn(item, key));
        return all;
    }

    QJsonArray list(std::string_view key) {
        const QJsonValue value = take(key);
        if (!value.isArray() && !value.isUndefined())
            throw Failure(concat(what_, " needs a list, in [ ], as its ", cited(key)));
        return value.toArray();
    }

    template <typename Read>
    void forEach(std::string_view key, std::string_view noun, const Read& read) {
        std::size_t number = 0;
        for (const auto& item : list(key)) {
            Members members(item, concat(noun, ' ', ++number));
            read(members);
            members.finish();
        }
    }

    void finish() const {
        if (!object_.isEmpty())
            throw Failure(concat(what_, " has the unknown key ",
                                 cited(object_.keys().first().toStdString())));
    }

private:
    QJsonObject object_;
    std::string what_;
};

/// Version 1 needs no more than `completeIds`: it lacks only keys that may be left out.
void checkVersion(const QJsonValue& version) {
    if (version.toDouble() > formatVersion)
        throw Failure(
            concat("this workspace has version ", version.toVariant().toString().toStdString(),
                   ", from a newer DLTL Workbench; this one reads up to version ", formatVersion));
    if (version.toInt() < 1)
        throw Failure(concat("this is not a workspace: it lacks \"version\": ", formatVersion));
}

std::string absolutePath(const std::string& path, const QDir& folder) {
    return QDir::cleanPath(folder.absoluteFilePath(qt(path).replace('\\', '/'))).toStdString();
}

std::string readPath(Members& members, const QDir& folder) {
    return absolutePath(members.text("path"), folder);
}

std::vector<std::string> readOption(Members& members, const ImportOption& option) {
    if (!members.has(option.name))
        return {};
    if (option.isSwitch())
        return {members.truth(option.name) ? "yes" : ""};
    return option.isList() && !members.hasText(option.name)
               ? members.texts(option.name)
               : std::vector{members.text(option.name)};
}

LogSource readLog(const QJsonValue& value, const QDir& folder) {
    if (value.isUndefined())
        return {};
    Members members(value, "the log");
    const bool isUrl = members.has("url");
    LogSource log{isUrl ? takePasswordFrom(members.text("url")) : readPath(members, folder)};
    if (isUrl && !isDatabaseUrl(log.path))
        throw Failure("the log's url must start with postgresql:// or odbc://");
    Members options(members.take("options"), "the log's options");
    for (const ImportOption& option : importOptionTable()) {
        std::vector<std::string> values = readOption(options, option);
        for (std::string& given : values)
            if (option.holdsPaths() && !given.empty())
                given = absolutePath(given, folder);
        option.set(log.options, std::move(values));
    }
    options.finish();
    members.finish();
    return log;
}

void readMacro(Members& members, std::vector<MacroDefinition>& macros) {
    const std::string name = members.text("name");
    const auto kind = members.choice<MacroKind>("kind", macroKindNames);
    if (findMacro(macros, name) != nullptr)
        throw Failure(concat("the macro ", cited(name), " is defined twice"));
    macros.push_back({name, kind, members.text("values")});
    try {
        makeMacro(macros.back(), {});
    } catch (const Failure& failure) {
        throw Failure(concat("in the macro ", cited(name), ", ", failure.what()));
    }
}

Rule readRule(Members& members) {
    Rule rule{members.text("name")};
    for (const RuleKind kind : {RuleKind::Constraint, RuleKind::Sentence}) {
        const std::string_view key = ruleKindNames[static_cast<std::size_t>(kind)];
        if (const std::string_view other = ruleKindNames[static_cast<std::size_t>(rule.kind)];
            members.has(key) && members.has(other))
            throw Failure(
                concat("the rule ", cited(rule.name), " has both a ", other, " and a ", key));
        rule.kind = members.has(key) ? kind : rule.kind;
    }
    rule.text = members.text(ruleKindNames[static_cast<std::size_t>(rule.kind)]);
    for (const auto& [key, field] : optionalRuleFields)
        rule.*field = members.optionalText(key);
    if (members.has("severity"))
        rule.severity = members.choice<RuleSeverity>("severity", ruleSeverityNames);
    return rule;
}

Workspace parseWorkspace(const std::string& bytes, const QDir& folder) {
    Members top(parseJsonObject(bytes, "a workspace"), "the workspace");
    checkVersion(top.take("version"));
    Workspace workspace{readLog(top.take("log"), folder)};
    top.forEach("rules", "rule", [&](Members& rule) { workspace.rules.push_back(readRule(rule)); });
    completeIds(workspace.rules);
    top.forEach("macros", "macro", [&](Members& macro) { readMacro(macro, workspace.macros); });
    top.forEach("propositions", "proposition file", [&](Members& file) {
        workspace.propositions.push_back({file.text("module"), readPath(file, folder)});
    });
    for (const auto& [key, files] : graphFileLists)
        top.forEach(key, "RDF file", [&, list = files](Members& file) {
            (workspace.graph.*list).push_back(readPath(file, folder));
        });
    workspace.formula = top.optionalText("formula");
    workspace.formulaRule = top.optionalText("formula-rule");
    workspace.scope = onOneLine(trimmed(top.optionalText("scope")));
    if (const QJsonValue model = top.take("model"); !model.isUndefined()) {
        Members members(model, "the model");
        workspace.model = readPath(members, folder);
        members.finish();
    }
    workspace.amountColumn = top.optionalText("amount");
    workspace.dismissed = top.texts("dismissed-suggestion");
    workspace.shownColumns = top.texts("show-column");
    const std::vector<std::string> seen = top.texts("seen-activity");
    workspace.activities = {
        top.texts("known-activity"), top.texts("closed-after"), {seen.begin(), seen.end()}};
    workspace.calendar = {top.texts("working-hours"), top.texts("holidays")};
    calendarOf(workspace.calendar);
    top.finish();
    return workspace;
}

QJsonObject jsonOf(const ImportOptions& options, const QDir& folder) {
    QJsonObject object;
    for (const ImportOption& option : importOptionTable()) {
        std::vector<std::string> values = option.valuesIn(options);
        for (std::string& value : values)
            if (option.holdsPaths())
                value = folder.relativeFilePath(qt(value)).toStdString();
        if (!values.empty())
            object[qt(option.name)] = option.isSwitch() ? true
                                      : option.isList() ? json(values)
                                                        : json(values.front());
    }
    return object;
}

QJsonObject jsonOf(const Rule& rule) {
    QJsonObject object{{"name", qt(rule.name)},
                       {qt(ruleKindNames[static_cast<std::size_t>(rule.kind)]), qt(rule.text)},
                       {"severity", qt(nameOf(rule.severity))}};
    for (const auto& [key, field] : optionalRuleFields)
        if (!(rule.*field).empty())
            object[key] = qt(rule.*field);
    return object;
}

} // namespace

WorkspaceFile readWorkspace(const std::string& path) {
    try {
        const std::string bytes = readSmallFile(path, limits::workspaceBytes);
        return {parseWorkspace(bytes, folderOf(path)), digestOf(bytes)};
    } catch (const Failure& failure) {
        throw Failure(failure.what(), Place{path, failure.diagnostic().place.line});
    }
}

WorkspaceFile writeWorkspace(const Workspace& workspace, const std::string& path,
                             const OutputPolicy& policy) {
    const QDir folder = folderOf(path);
    QJsonArray rules;
    for (const Rule& rule : workspace.rules)
        rules.append(jsonOf(rule));
    QJsonArray macros;
    for (const MacroDefinition& macro : workspace.macros)
        macros.append(
            QJsonObject{{"name", qt(macro.name)},
                        {"kind", qt(macroKindNames[static_cast<std::size_t>(macro.kind)])},
                        {"values", qt(macro.text)}});
    QJsonArray propositions;
    for (const PropositionFile& file : workspace.propositions)
        propositions.append(QJsonObject{{"module", qt(file.module)},
                                        {"path", folder.relativeFilePath(qt(file.path))}});

    QJsonObject top{{"version", formatVersion},
                    {"rules", rules},
                    {"macros", macros},
                    {"propositions", propositions}};
    if (!workspace.formula.empty())
        top["formula"] = qt(workspace.formula);
    if (!workspace.formulaRule.empty())
        top["formula-rule"] = qt(workspace.formulaRule);
    if (!workspace.amountColumn.empty())
        top["amount"] = qt(workspace.amountColumn);
    if (!workspace.scope.empty())
        top["scope"] = qt(workspace.scope);
    const std::vector seen(workspace.activities.seen.begin(), workspace.activities.seen.end());
    for (const auto& [key, names] : {std::pair("show-column", &workspace.shownColumns),
                                     {"dismissed-suggestion", &workspace.dismissed},
                                     {"known-activity", &workspace.activities.known},
                                     {"seen-activity", &seen},
                                     {"closed-after", &workspace.activities.closing},
                                     {"working-hours", &workspace.calendar.workingHours},
                                     {"holidays", &workspace.calendar.holidays}})
        if (!names->empty())
            top[key] = json(*names);
    if (!workspace.model.empty())
        top["model"] = QJsonObject{{"path", folder.relativeFilePath(qt(workspace.model))}};
    if (const std::string& log = workspace.log.path; !log.empty())
        top["log"] = QJsonObject{
            isDatabaseUrl(log)
                ? std::pair<QString, QJsonValue>("url", qt(takePasswordFrom(log)))
                : std::pair<QString, QJsonValue>("path", folder.relativeFilePath(qt(log))),
            {"options", jsonOf(workspace.log.options, folder)}};
    for (const auto& [key, files] : graphFileLists) {
        QJsonArray list;
        for (const std::string& file : workspace.graph.*files)
            list.append(QJsonObject{{"path", folder.relativeFilePath(qt(file))}});
        if (!list.isEmpty())
            top[key] = list;
    }
    const std::string bytes = QJsonDocument(top).toJson().toStdString();
    if (bytes.size() > limits::workspaceBytes)
        throw Failure(concat("the workspace is larger than the limit of ",
                             limits::workspaceBytes >> 20, " MB"));
    writeFile(path, bytes, policy);
    return {workspace, digestOf(bytes)};
}

void requireUnchanged(const std::string& path, const std::string& digest) {
    if (isFile(path) && digestOf(readSmallFile(path, limits::workspaceBytes)) != digest)
        throw Failure(Diagnostic{.message = "the file has changed since it was opened",
                                 .place = {path},
                                 .code = DiagnosticCode::ChangedOnDisk});
}

std::string proposedStem(const std::string& workspacePath, const std::string& logPath) {
    const QFileInfo file(workspacePath.empty()
                             ? qt(splitLogFileName(logPath).stem)
                             : qt(workspacePath).chopped(qt(workspaceSuffix).size()));
    const bool isUsable = !file.fileName().isEmpty() && QFileInfo(file.path()).isWritable();
    const QString folder = isUsable ? file.path() : QDir::homePath();
    return folder.toStdString() + '/' +
           (file.fileName().isEmpty() ? "rules" : file.fileName().toStdString());
}

} // namespace dltl::core

#include "session/workspace.h"

#include "base/json_file.h"
#include "base/limits.h"
#include "base/output_files.h"
#include "base/qt_text.h"
#include "base/text.h"
#include "session/macro_definitions.h"
#include "session/rule_results.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace dltl::core {
namespace {

constexpr int formatVersion = 1;
constexpr auto macroKindNames = std::to_array<std::string_view>({"list", "regex", "range"});

constexpr std::array graphFileLists = {std::pair("graphs", &GraphFiles::graphs),
                                       std::pair("ontologies", &GraphFiles::ontologies)};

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

    QJsonValue take(std::string_view key) { return object_.take(qt(key)); }

    std::string optionalText(std::string_view key) {
        return object_.contains(qt(key)) ? text(key) : "";
    }

    std::string text(std::string_view key) { return textIn(take(key), key); }

    std::string textIn(const QJsonValue& value, std::string_view key) const {
        if (!value.isString())
            throw Failure(concat(what_, " needs text, in double quotes, as its ", cited(key)));
        return value.toString().toStdString();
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

void checkVersion(const QJsonValue& version) {
    if (version.toDouble() > formatVersion)
        throw Failure(
            concat("this workspace has version ", version.toVariant().toString().toStdString(),
                   ", from a newer DLTL Workbench; this one reads version ", formatVersion));
    if (version.toDouble() != formatVersion)
        throw Failure(concat("this is not a workspace: it lacks \"version\": ", formatVersion));
}

std::string readPath(Members& members, const QDir& folder) {
    return QDir::cleanPath(folder.absoluteFilePath(qt(members.text("path")).replace('\\', '/')))
        .toStdString();
}

LogSource readLog(const QJsonValue& value, const QDir& folder) {
    if (value.isUndefined())
        return {};
    Members members(value, "the log");
    LogSource log{readPath(members, folder)};
    Members options(members.take("options"), "the log's options");
    for (const auto& [name, field] : importOptionFields)
        log.options.*field = options.optionalText(name);
    for (const auto& column : options.list("atom"))
        log.options.atomColumns.push_back(options.textIn(column, "atom"));
    options.finish();
    members.finish();
    return log;
}

void readMacro(Members& members, std::vector<MacroDefinition>& macros) {
    const std::string name = members.text("name");
    const auto* kind =
        std::find(macroKindNames.begin(), macroKindNames.end(), members.text("kind"));
    if (kind == macroKindNames.end())
        throw Failure(
            concat("the kind of the macro ", cited(name), " must be list, regex or range"));
    if (findMacro(macros, name) != nullptr)
        throw Failure(concat("the macro ", cited(name), " is defined twice"));
    macros.push_back(
        {name, static_cast<MacroKind>(kind - macroKindNames.begin()), members.text("values")});
    try {
        makeMacro(macros.back(), {});
    } catch (const Failure& failure) {
        throw Failure(concat("in the macro ", cited(name), ", ", failure.what()));
    }
}

Workspace parseWorkspace(const std::string& path) {
    const QDir folder = folderOf(path);
    Members top(readJsonObject(path, "a workspace"), "the workspace");
    checkVersion(top.take("version"));
    Workspace workspace{readLog(top.take("log"), folder)};
    top.forEach("rules", "rule", [&](Members& rule) {
        workspace.rules.push_back(
            {rule.text("name"), rule.text("formula"), rule.optionalText("description")});
    });
    top.forEach("macros", "macro", [&](Members& macro) { readMacro(macro, workspace.macros); });
    top.forEach("propositions", "proposition file", [&](Members& file) {
        workspace.propositions.push_back({file.text("module"), readPath(file, folder)});
    });
    for (const auto& [key, files] : graphFileLists)
        top.forEach(key, "RDF file", [&, list = files](Members& file) {
            (workspace.graph.*list).push_back(readPath(file, folder));
        });
    workspace.formula = top.optionalText("formula");
    workspace.scope = onOneLine(trimmed(top.optionalText("scope")));
    if (const QJsonValue model = top.take("model"); !model.isUndefined()) {
        Members members(model, "the model");
        workspace.model = readPath(members, folder);
        members.finish();
    }
    top.finish();
    return workspace;
}

QJsonObject jsonOf(const ImportOptions& options) {
    QJsonObject object;
    for (const auto& [name, field] : importOptionFields)
        if (!(options.*field).empty())
            object[qt(name)] = qt(options.*field);
    QJsonArray atomColumns;
    for (const std::string& column : options.atomColumns)
        atomColumns.append(qt(column));
    if (!atomColumns.isEmpty())
        object["atom"] = atomColumns;
    return object;
}

} // namespace

Workspace readWorkspace(const std::string& path) {
    try {
        return parseWorkspace(path);
    } catch (const Failure& failure) {
        throw Failure(failure.what(), Place{path, failure.diagnostic().place.line});
    }
}

void writeWorkspace(const Workspace& workspace, const std::string& path) {
    const QDir folder = folderOf(path);
    QJsonArray rules;
    for (const Rule& rule : workspace.rules) {
        QJsonObject object{{"name", qt(rule.name)}, {"formula", qt(rule.formula)}};
        if (!rule.description.empty())
            object["description"] = qt(rule.description);
        rules.append(object);
    }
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
                    {"propositions", propositions},
                    {"formula", qt(workspace.formula)}};
    if (!workspace.scope.empty())
        top["scope"] = qt(workspace.scope);
    if (!workspace.model.empty())
        top["model"] = QJsonObject{{"path", folder.relativeFilePath(qt(workspace.model))}};
    if (!workspace.log.path.empty())
        top["log"] = QJsonObject{{"path", folder.relativeFilePath(qt(workspace.log.path))},
                                 {"options", jsonOf(workspace.log.options)}};
    for (const auto& [key, files] : graphFileLists) {
        QJsonArray list;
        for (const std::string& file : workspace.graph.*files)
            list.append(QJsonObject{{"path", folder.relativeFilePath(qt(file))}});
        if (!list.isEmpty())
            top[key] = list;
    }
    const QByteArray bytes = QJsonDocument(top).toJson();
    if (static_cast<std::size_t>(bytes.size()) > limits::workspaceBytes)
        throw Failure(concat("the workspace is larger than the limit of ",
                             limits::workspaceBytes >> 20, " MB"));
    writeFile(path, bytes.toStdString());
}

} // namespace dltl::core

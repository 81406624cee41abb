#include "state/consent.h"

#include "session/proposition_files.h"
#include "widgets/text.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace dltl::ui {
namespace {

constexpr const char* topic = "consent";

QString digestOf(const std::vector<std::string>& texts) {
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (const std::string& text : texts)
        hash.addData(QByteArray::number(qulonglong{text.size()}) + ':' +
                     QByteArray::fromStdString(text));
    return hash.result().toHex();
}

QString keyOf(const QString& path) {
    return "agreed/" + digestOf({path.toStdString()});
}

/// Of all in it that may be code. A file among `known` counts as it was when it was read.
QString digestOf(const core::Workspace& workspace, const core::SuppliedModules& known = {}) {
    std::vector<std::string> texts = {workspace.formula};
    for (const core::Rule& rule : workspace.rules)
        texts.push_back(rule.formula);
    for (const core::MacroDefinition& macro : workspace.macros)
        texts.insert(texts.end(), {macro.name, macro.text});
    for (const auto& [module, path] : workspace.propositions) {
        const bool isKnown = known.contains(module) && known.at(module)->path == path;
        texts.insert(
            texts.end(),
            {module, path, (isKnown ? known.at(module) : core::unloadedModule(path))->source});
    }
    return digestOf(texts);
}

} // namespace

Consent::Consent(const QString& settingsPath, const Document& document, Notices& notices)
    : settings_(settingsPath, QSettings::IniFormat), document_(document), notices_(notices) {}

void Consent::expect(const core::Workspace& workspace, const QString& file) {
    lacking_.clear();
    if (!file.isEmpty() && settings_.value(keyOf(file)) != digestOf(workspace))
        lacking_.append(file);
}

void Consent::withhold(const QString& file) {
    if (lacking_.contains(file))
        return;
    lacking_.append(file);
    emit changed();
}

void Consent::give(const QString& file) {
    if (!lacking_.removeOne(file))
        return;
    emit notices_.withdrawn(topic);
    if (file == document_.path())
        settings_.setValue(keyOf(file), digestOf(document_.saved()));
    emit changed();
}

void Consent::request() {
    if (isGiven())
        return;
    QStringList names;
    for (const QString& file : lacking_)
        names.append(QFileInfo(file).fileName());
    QStringList modules;
    for (const core::PropositionFile& file : document_.workspace().propositions)
        if (!core::isQueryFile(file.path))
            modules.append(inOneLine(qt(file.path)));
    emit notices_.posted({topic,
                          core::Severity::Warning,
                          "Python is needed, and can do anything that you can on this computer. "
                          "Allow it only if you trust " +
                              names.join(" and ") +
                              (modules.isEmpty() ? "." : ", and the files below."),
                          {{"Allow Python",
                            [this, files = lacking_] {
                                for (const QString& file : files)
                                    give(file);
                            }}},
                          modules.join('\n')});
}

void Consent::remember(const core::SuppliedModules& loaded) {
    if (isGiven() && !document_.path().isEmpty())
        settings_.setValue(keyOf(document_.path()), digestOf(document_.saved(), loaded));
}

} // namespace dltl::ui

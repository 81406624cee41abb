#include "state/consent.h"

#include "base/input_file.h"
#include "table/database/database_url.h"
#include "widgets/text.h"
#include "workspace/proposition_files.h"

#include <QFileInfo>

namespace dltl::ui {
namespace {

constexpr const char* topic = "consent";

QString keyOf(const QString& path) {
    return "trusted/" + qt(core::digestOf(path.toStdString()));
}

QString keyOfConnection(const core::LogSource& source) {
    return "connected/" + qt(core::digestOf(source.path + '\n' + source.options.query));
}

} // namespace

Consent::Consent(const QString& settingsPath, const Document& document, Notices& notices)
    : settings_(settingsPath, QSettings::IniFormat), document_(document), notices_(notices) {}

void Consent::expect(const core::WorkspaceFile& workspace, const QString& file) {
    QVariantMap agreed = settings_.value(keyOf(file)).toMap();
    bool isSame = agreed.take(file) == qt(workspace.digest);
    for (const core::PropositionFile& module : workspace.content.propositions)
        isSame = isSame && (core::isQueryFile(module.path) || agreed.contains(qt(module.path)));
    for (const QString& path : agreed.keys())
        isSame = isSame && agreed[path] == qt(core::fingerprintOf(path.toStdString()));
    fingerprints_ = isSame ? agreed : QVariantMap();
    lacking_ = isSame || file.isEmpty() ? QStringList() : QStringList{file};
    *isGiven_ = lacking_.isEmpty();
}

void Consent::withhold(const QString& file) {
    if (lacking_.contains(file))
        return;
    lacking_.append(file);
    *isGiven_ = false;
    emit changed();
}

void Consent::give(const QString& file) {
    if (!lacking_.removeOne(file))
        return;
    *isGiven_ = lacking_.isEmpty();
    emit notices_.withdrawn(topic);
    remember();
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

void Consent::noteLoaded(const core::SuppliedModules& modules) {
    for (const auto& [name, module] : modules) {
        if (core::isQueryFile(module->path))
            continue;
        const QString folder = QFileInfo(qt(module->path)).path();
        fingerprints_[folder] = qt(core::fingerprintOf(folder.toStdString()));
        for (const std::string& path : module->filesRead)
            fingerprints_[qt(path)] = qt(core::fingerprintOf(path));
        fingerprints_[qt(module->path)] = qt(core::digestOf(module->source));
    }
    remember();
}

bool Consent::mayConnect(const core::LogSource& source) const {
    return !core::isDatabaseUrl(source.path) || settings_.contains(keyOfConnection(source));
}

void Consent::allowConnection(const core::LogSource& source) {
    if (core::isDatabaseUrl(source.path))
        settings_.setValue(keyOfConnection(source), true);
}

void Consent::remember() {
    QVariantMap agreed = fingerprints_;
    agreed[document_.path()] = qt(document_.saved().digest);
    if (isGiven() && !document_.path().isEmpty())
        settings_.setValue(keyOf(document_.path()), agreed);
}

} // namespace dltl::ui

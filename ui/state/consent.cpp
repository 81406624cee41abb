#include "state/consent.h"

#include "base/input_file.h"
#include "table/database/database_url.h"
#include "widgets/text.h"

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
    QVariantMap stored = settings_.value(keyOf(file)).toMap();
    const bool isSameFile = stored.take(file) == qt(workspace.digest);
    core::Fingerprints agreed;
    for (const QString& path : stored.keys())
        agreed[path.toStdString()] = stored[path].toString().toStdString();
    const bool isSame = isSameFile && core::isAsAgreed(agreed, workspace.content.propositions);
    fingerprints_ = isSame ? agreed : core::Fingerprints();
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
    core::addFingerprints(fingerprints_, modules);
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
    QVariantMap agreed;
    for (const auto& [path, fingerprint] : fingerprints_)
        agreed[qt(path)] = qt(fingerprint);
    agreed[document_.path()] = qt(document_.saved().digest);
    if (isGiven() && !document_.path().isEmpty())
        settings_.setValue(keyOf(document_.path()), agreed);
}

} // namespace dltl::ui

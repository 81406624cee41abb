#include "files/recovery.h"

#include "base/output_files.h"
#include "files/file_opener.h"
#include "state/workbench.h"
#include "widgets/text.h"

#include <QDir>
#include <QUuid>

namespace dltl::ui {
namespace {

bool hasUnsavedWork(const Document& document) {
    return document.isModified() ||
           (document.hasDraft() && document.workspace().formula != document.saved().formula);
}

void removeCopy(const QString& stem) {
    QFile::remove(stem + ".dltlw");
    QFile::remove(stem + ".origin");
}

} // namespace

Recovery::Recovery(Workbench& workbench, FileOpener& opener)
    : workbench_(workbench), opener_(opener), folder_(workbench.userFolder + "/recovery"),
      stem_(folder_ + '/' + QUuid::createUuid().toString(QUuid::Id128)), lock_(stem_ + ".lock"),
      lane_(workbench.lanes) {
    constexpr int pauseMilliseconds = 500;
    QDir().mkpath(folder_);
    lock_.tryLock();
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, [this] { keepCopy(); });
    connect(&workbench.document, &Document::changed, this, [this] {
        if (!pause_.isActive())
            pause_.start(pauseMilliseconds);
    });
    QTimer::singleShot(0, this, &Recovery::offerLeftovers);
}

void Recovery::dropCopy() {
    pause_.stop();
    remove(stem_);
}

void Recovery::remove(const QString& stem) {
    lane_.append([stem](core::Job&, const Lane::Post&) { removeCopy(stem); },
                 workbench_.notices.onFailure("recovery"));
}

void Recovery::keepCopy(const QString& replacedStem) {
    const Document& document = workbench_.document;
    lane_.append(
        [stem = stem_, replacedStem, isNeeded = hasUnsavedWork(document),
         workspace = document.workspace(), path = document.path()](core::Job&, const Lane::Post&) {
            if (isNeeded) {
                core::writeFile((stem + ".origin").toStdString(), path.toStdString());
                core::writeWorkspace(workspace, (stem + ".dltlw").toStdString());
            } else {
                removeCopy(stem);
            }
            if (!replacedStem.isEmpty())
                removeCopy(replacedStem);
        },
        [this](const core::Diagnostic& fault) {
            emit workbench_.notices.posted(
                {"recovery", core::Severity::Warning,
                 "Unsaved work would not survive a crash. " + sentenceOf(fault)});
        });
}

void Recovery::offerLeftovers() {
    for (const QFileInfo& copy :
         QDir(folder_).entryInfoList({"*.dltlw"}, QDir::Files, QDir::Time)) {
        const QString stem = folder_ + '/' + copy.completeBaseName();
        auto lock = std::make_unique<QLockFile>(stem + ".lock");
        lock->setStaleLockTime(0); // Stale only if its process is gone, however old it is.
        if (!lock->tryLock())
            continue;
        leftoverLocks_.push_back(std::move(lock));

        QFile originFile(stem + ".origin");
        const QString origin =
            originFile.open(QIODevice::ReadOnly) ? QString::fromUtf8(originFile.readAll()) : "";
        const auto restore = [this, stem, origin] {
            opener_.restore(stem + ".dltlw", origin, [this, stem] {
                emit workbench_.notices.withdrawn(stem);
                keepCopy(stem);
            });
        };
        emit workbench_.notices.posted(
            {stem,
             core::Severity::Warning,
             "The program ended with unsaved work" +
                 (origin.isEmpty() ? "" : " on " + QFileInfo(origin).fileName()) + ", from " +
                 copy.lastModified().toString("yyyy-MM-dd HH:mm") + '.',
             {{"Restore It", restore, true}, {"Discard It", [this, stem] { remove(stem); }}},
             {},
             true});
    }
}

} // namespace dltl::ui

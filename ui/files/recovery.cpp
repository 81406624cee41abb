#include "files/recovery.h"

#include "base/output_files.h"
#include "files/file_opener.h"
#include "widgets/text.h"
#include "workspace/recovery_copy.h"

#include <QDir>
#include <QUuid>

namespace dltl::ui {

Recovery::Recovery(const Document& document, Reviews& reviews, Lanes& lanes, Notices& notices,
                   const QString& userFolder, FileOpener& opener)
    : document_(document), reviews_(reviews), notices_(notices), opener_(opener),
      folder_(userFolder + "/recovery"),
      stem_(folder_ + '/' + QUuid::createUuid().toString(QUuid::Id128)), lock_(stem_ + ".lock"),
      lane_(lanes) {
    constexpr int pauseMilliseconds = 500;
    try {
        core::makePrivateFolder(userFolder.toStdString());
        core::makePrivateFolder(folder_.toStdString());
    } catch (const core::Failure&) {
        // The first copy then says that it cannot be saved.
    }
    lock_.tryLock();
    pause_.setSingleShot(true);
    connect(&pause_, &QTimer::timeout, this, [this] { keepCopy(); });
    connect(&document, &Document::changed, this, [this] {
        if (!pause_.isActive())
            pause_.start(pauseMilliseconds);
    });
    QTimer::singleShot(0, this, &Recovery::offerLeftovers);
}

void Recovery::dropCopy() {
    pause_.stop();
    remove(stem_);
    reviews_.dropDraft();
}

void Recovery::remove(const QString& stem) {
    lane_.runNext([stem] { core::removeRecoveryCopy(stem.toStdString()); },
                  notices_.onFailure("recovery"));
}

void Recovery::keepCopy(const QString& replacedStem) {
    lane_.runNext(
        [stem = stem_.toStdString(), replacedStem,
         isNeeded = document_.isModified() || document_.hasUnsavedDraft(),
         workspace = document_.contentToSave(),
         notes = core::RecoveryNotes{document_.path().toStdString(), document_.saved().digest,
                                     reviews_.draftName().toStdString()}] {
            isNeeded ? core::writeRecoveryCopy(stem, workspace, notes)
                     : core::removeRecoveryCopy(stem);
            if (!replacedStem.isEmpty())
                core::removeRecoveryCopy(replacedStem.toStdString());
        },
        [this](const core::Diagnostic& fault) {
            notices_.warn("recovery",
                          "Unsaved work would not survive a crash. " + sentenceOf(fault));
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

        const core::RecoveryNotes notes = core::readRecoveryNotes(stem.toStdString());
        const QString origin = qt(notes.origin);
        const QString reviews = qt(notes.reviews);
        const auto discard = [this, stem, reviews] {
            QFile::remove(folder_ + '/' + reviews);
            remove(stem);
        };
        const auto restore = [this, stem, origin, reviews, base = qt(notes.base)] {
            opener_.restore(stem + ".dltlw", origin, base, [this, stem, reviews] {
                emit notices_.withdrawn(stem);
                reviews_.adoptDraft(reviews);
                keepCopy(stem);
            });
        };
        emit notices_.posted({stem,
                              core::Severity::Warning,
                              "The program ended with unsaved work" +
                                  (origin.isEmpty() ? "" : " on " + QFileInfo(origin).fileName()) +
                                  ", from " + copy.lastModified().toString("yyyy-MM-dd HH:mm") +
                                  '.',
                              {{"Restore It", restore, true}, {"Discard It", discard}},
                              {},
                              true});
    }
}

} // namespace dltl::ui

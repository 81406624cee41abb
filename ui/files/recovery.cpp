#include "files/recovery.h"

#include "base/output_files.h"
#include "files/file_opener.h"
#include "widgets/text.h"

#include <QDir>
#include <QUuid>

namespace dltl::ui {
namespace {

bool hasUnsavedWork(const Document& document) {
    return document.isModified() || (document.hasDraft() && document.workspace().formula !=
                                                                document.saved().content.formula);
}

void removeCopy(const QString& stem) {
    QFile::remove(stem + ".dltlw");
    QFile::remove(stem + ".origin");
    QFile::remove(stem + ".base");
    QFile::remove(stem + ".reviews");
}

QString textIn(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : "";
}

} // namespace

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
    lane_.append([stem](core::Job&, const Lane::Post&) { removeCopy(stem); },
                 notices_.onFailure("recovery"));
}

void Recovery::keepCopy(const QString& replacedStem) {
    lane_.append(
        [stem = stem_, replacedStem, isNeeded = hasUnsavedWork(document_),
         workspace = document_.contentToSave(), path = document_.path(),
         base = document_.saved().digest,
         reviews = reviews_.draftName()](core::Job&, const Lane::Post&) {
            if (isNeeded) {
                const core::OutputPolicy policy{.isPrivate = true};
                core::writeFile((stem + ".origin").toStdString(), path.toStdString(), policy);
                core::writeFile((stem + ".base").toStdString(), base, policy);
                core::writeFile((stem + ".reviews").toStdString(), reviews.toStdString(), policy);
                core::writeWorkspace(workspace, (stem + ".dltlw").toStdString(), policy);
            } else {
                removeCopy(stem);
            }
            if (!replacedStem.isEmpty())
                removeCopy(replacedStem);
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

        const QString origin = textIn(stem + ".origin");
        const QString reviews = QFileInfo(textIn(stem + ".reviews")).fileName();
        const auto discard = [this, stem, reviews] {
            QFile::remove(folder_ + '/' + reviews);
            remove(stem);
        };
        const auto restore = [this, stem, origin, reviews] {
            opener_.restore(stem + ".dltlw", origin, textIn(stem + ".base"), [this, stem, reviews] {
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

#include "workspace/recovery_copy.h"

#include "base/qt_text.h"
#include "workspace/workspace_file.h"

#include <QFile>
#include <QFileInfo>

namespace dltl::core {

void writeRecoveryCopy(const std::string& stem, const Workspace& workspace,
                       const RecoveryNotes& notes) {
    const OutputPolicy policy{.isPrivate = true};
    writeFile(stem + ".origin", notes.origin, policy);
    writeFile(stem + ".base", notes.base, policy);
    writeFile(stem + ".reviews", notes.reviews, policy);
    writeWorkspace(workspace, stem + ".dltlw", policy);
}

RecoveryNotes readRecoveryNotes(const std::string& stem) {
    const auto textIn = [&](const char* suffix) {
        QFile file(qt(stem + suffix));
        return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "";
    };
    return {textIn(".origin"), textIn(".base"),
            QFileInfo(qt(textIn(".reviews"))).fileName().toStdString()};
}

void removeRecoveryCopy(const std::string& stem) {
    for (const char* suffix : {".dltlw", ".origin", ".base", ".reviews"})
        QFile::remove(qt(stem + suffix));
}

} // namespace dltl::core

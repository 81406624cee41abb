// What the user has agreed to: that the Python in the files they opened may run, and that a
// database server may be asked.
#pragma once

#include "state/document.h"
#include "state/notices.h"
#include "workspace/proposition_files.h"

#include <QSettings>

#include <atomic>

namespace dltl::ui {

/// While any opened file lacks it, no Python runs at all, since one file's macro can put code into
/// another's rule.
class Consent : public QObject {
    Q_OBJECT

public:
    Consent(const QString& settingsPath, const Document& document, Notices& notices);

    bool isGiven() const { return *isGiven_; }
    /// The same, for Python's thread to ask before it runs anything.
    std::function<bool()> gate() const {
        return [isGiven = isGiven_] { return isGiven->load(); };
    }
    /// Just before the workspace takes over. `file` is empty unless someone else may have written
    /// it.
    void expect(const core::WorkspaceFile& workspace, const QString& file);
    /// For a file whose rules or macros join the workspace.
    void withhold(const QString& file);
    void give(const QString& file);

    /// Puts the question, unless there is none.
    void request();
    /// These files have run, as they now stand.
    void noteLoaded(const core::SuppliedModules& modules);
    /// So that the saved workspace opens without the question, until a byte of it or of its Python
    /// changes.
    void remember();

    /// True for a file. A server and a query need the user to have named them, now or before.
    bool mayConnect(const core::LogSource& source) const;
    void allowConnection(const core::LogSource& source);

signals:
    void changed();

private:
    QSettings settings_;
    const Document& document_;
    Notices& notices_;
    QStringList lacking_;
    std::shared_ptr<std::atomic<bool>> isGiven_ = std::make_shared<std::atomic<bool>>(true);
    core::Fingerprints fingerprints_;
};

} // namespace dltl::ui

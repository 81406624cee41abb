// Whether the user has agreed that the Python in the files they opened may run.
#pragma once

#include "expr/supplied_module.h"
#include "state/document.h"
#include "state/notices.h"

#include <QSettings>

namespace dltl::ui {

/// While any opened file lacks it, no Python runs at all, since one file's macro can put code into
/// another's rule.
class Consent : public QObject {
    Q_OBJECT

public:
    Consent(const QString& settingsPath, const Document& document, Notices& notices);

    bool isGiven() const { return lacking_.isEmpty(); }

    /// Just before the workspace takes over. `file` is empty unless someone else may have written
    /// it.
    void expect(const core::Workspace& workspace, const QString& file);
    /// For a file whose rules or macros join the workspace.
    void withhold(const QString& file);
    void give(const QString& file);

    /// Puts the question, unless there is none.
    void request();
    /// So that the saved workspace opens without the question, until it or its files change.
    void remember(const core::SuppliedModules& loaded);

signals:
    void changed();

private:
    QSettings settings_;
    const Document& document_;
    Notices& notices_;
    QStringList lacking_;
};

} // namespace dltl::ui

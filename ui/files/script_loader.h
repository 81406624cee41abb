// Takes the rules and macros of formula, init and Declare files. Nothing in them runs unless the
// user agrees.
#pragma once

#include "session/script.h"
#include "state/lane.h"

#include <QStringList>

namespace dltl::ui {

class Workbench;

class ScriptLoader : public QObject {
public:
    explicit ScriptLoader(Workbench& workbench);

    /// In order, as soon as a log is open and no other is on its way.
    void load(const QStringList& paths);
    /// While a workspace is being read, they wait for it.
    void setHeld(bool isHeld);

private:
    struct Loaded {
        std::vector<core::Statement> statements;
        core::ScriptImport found;
    };

    void loadNext();
    void adopt(const QString& path, const Loaded& loaded);

    Workbench& workbench_;
    QStringList waiting_;
    bool isHeld_ = false;
    bool isLoading_ = false;
    Lane lane_;
};

} // namespace dltl::ui

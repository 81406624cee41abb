// Takes the rules and macros of rules, formula, init and Declare files. Nothing in them runs unless
// the user agrees.
#pragma once

#include "console/rule_sources.h"
#include "state/console_session.h"
#include "state/log_import.h"
#include "state/navigation.h"
#include "state/requests.h"

#include <QStringList>

namespace dltl::ui {

class ScriptLoader : public QObject {
public:
    ScriptLoader(Document& document, LogImport& import, Consent& consent, LiveCheck& live,
                 ConsoleSession& console, Navigation& navigation, Lanes& lanes, Notices& notices,
                 Requests& requests);

    /// In order, as soon as a log is open and no other is on its way.
    void load(const QStringList& paths);
    /// While a workspace is being read, they wait for it.
    void setHeld(bool isHeld);

private:
    void loadNext();
    void adopt(const QString& path, const core::RuleSource& loaded);
    void adoptRules(const QString& path, const core::RulesFile& file, bool mayDiffer);

    Document& document_;
    LogImport& import_;
    Consent& consent_;
    LiveCheck& live_;
    ConsoleSession& console_;
    Navigation& navigation_;
    Notices& notices_;
    Requests& requests_;
    QStringList waiting_;
    bool isHeld_ = false;
    bool isLoading_ = false;
    Lane lane_;
};

} // namespace dltl::ui

// All that a window knows, apart from its widgets. Panels read it, change it, and follow its
// signals; they never call one another.
#pragma once

#include "session/snippets.h"
#include "state/console_session.h"
#include "state/explaining.h"
#include "state/history.h"
#include "state/idle_parts.h"
#include "state/inspection.h"
#include "state/log_import.h"
#include "state/modelling.h"
#include "state/rule_checks.h"

namespace dltl::ui {

/// Makes the text to insert, from what precedes the cursor.
using SnippetMaker = std::function<core::Snippet(std::string_view beforeCursor)>;

class Workbench : public QObject {
    Q_OBJECT

public:
    /// `userFolder` holds what outlasts the window: settings, history and unsaved work.
    Workbench(QString folder, QString examples)
        : userFolder(std::move(folder)), examplesFolder(std::move(examples)) {}

    const QString userFolder;
    const QString examplesFolder;
    // Each follows the signals of those above it, and so hears of a change after them.
    Lanes lanes;
    Notices notices;
    Document document;
    LogImport import{lanes};
    Consent consent{userFolder + "/settings.ini", document, notices};
    Graphs graphs{document, lanes, notices};
    Propositions propositions{
        userFolder + "/settings.ini", document, graphs, consent, lanes, notices};
    Scoping scoping{document, propositions, lanes};
    LiveCheck live{document, propositions, lanes};
    RuleChecks ruleChecks{document, propositions, lanes};
    IdleParts idleParts{document, propositions, live, lanes};
    Browsing browsing{document, scoping, live, lanes, notices};
    Inspection inspection{document, browsing, lanes, notices};
    Explaining explaining{document, browsing, lanes};
    Modelling modelling{document, live, lanes, notices};
    History history{userFolder + "/history.json", document, live, lanes, notices};
    ConsoleSession console{document, propositions, live, browsing, modelling, lanes};

signals:
    void insertionRequested(const dltl::ui::SnippetMaker& maker);
    /// To select this stretch of the editor's text.
    void spanRequested(dltl::core::Span span);
    /// To bring the panel with this id to the front.
    void panelRequested(const QString& id);
    /// To be opened as if they had been dropped.
    void filesChosen(const QStringList& paths);
    void ruleAdded(std::size_t index);
};

} // namespace dltl::ui

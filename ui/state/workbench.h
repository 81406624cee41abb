// All that a window knows, apart from its widgets. Only the window's containers see it whole: they
// hand each panel the services that it uses. Panels never call one another.
#pragma once

#include "state/console_session.h"
#include "state/explaining.h"
#include "state/history.h"
#include "state/idle_parts_search.h"
#include "state/inspection.h"
#include "state/log_import.h"
#include "state/modelling.h"
#include "state/navigation.h"
#include "state/requests.h"
#include "state/rule_checks.h"

namespace dltl::ui {

class Workbench {
public:
    /// `userFolder` holds what outlasts the window: settings, history and unsaved work.
    Workbench(QString folder, QString examples)
        : userFolder(std::move(folder)), examplesFolder(std::move(examples)) {}

    const QString userFolder;
    const QString examplesFolder;
    Requests requests;
    // Each follows the signals of those above it, and so hears of a change after them.
    Lanes lanes;
    Notices notices;
    Document document;
    Consent consent{userFolder + "/settings.ini", document, notices};
    LogImport import{consent, lanes};
    Graphs graphs{document, lanes, notices};
    Propositions propositions{
        userFolder + "/settings.ini", document, graphs, consent, lanes, notices};
    CurrentAnalysis analysis{document, propositions, lanes};
    Scoping scoping{document, analysis, lanes};
    LiveCheck live{document, analysis, lanes};
    RuleChecks ruleChecks{document, analysis, live, lanes};

    Browsing browsing{document, scoping, live, lanes, notices};

    Reviews reviews{userFolder + "/recovery", document, lanes};
    Findings findings{document, ruleChecks, reviews, lanes, notices};
    FindingBrowsing findingBrowsing{document, findings, lanes, notices};
    Navigation navigation{document, live, browsing, findings, findingBrowsing};
    IdlePartsSearch idleParts{propositions, live, navigation, lanes};
    Inspection inspection{browsing, navigation, lanes, notices};
    Explaining explaining{browsing, navigation, lanes};
    Modelling modelling{document, live, lanes, notices};
    History history{userFolder + "/history.json", document, live, lanes, notices};
    ConsoleSession console{document, analysis, live, browsing, modelling, lanes};
};

} // namespace dltl::ui

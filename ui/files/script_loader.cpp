#include "files/script_loader.h"

#include "base/text.h"
#include "session/file_kinds.h"
#include "state/workbench.h"
#include "widgets/text.h"

namespace dltl::ui {

ScriptLoader::ScriptLoader(Workbench& workbench)
    : workbench_(workbench), lane_(workbench.lanes, "Reading the formulas") {
    connect(&workbench.import, &LogImport::changed, this, &ScriptLoader::loadNext);
    // A run of a model comes without an import.
    connect(&workbench.document, &Document::logChanged, this, &ScriptLoader::loadNext,
            Qt::QueuedConnection);
    connect(&workbench.document, &Document::replaced, this, [this] {
        lane_.cancel();
        isLoading_ = false;
    });
    connect(&lane_, &Lane::cancelledByUser, this, [this] {
        waiting_.clear();
        isLoading_ = false;
    });
}

void ScriptLoader::load(const QStringList& paths) {
    waiting_ += paths;
    loadNext();
}

void ScriptLoader::setHeld(bool isHeld) {
    isHeld_ = isHeld;
    loadNext();
}

void ScriptLoader::loadNext() {
    emit workbench_.notices.withdrawn("waiting scripts");
    if (waiting_.isEmpty() || isHeld_ || isLoading_ || workbench_.import.isActive())
        return;
    if (!workbench_.document.log())
        return emit workbench_.notices.posted({"waiting scripts",
                                               core::Severity::Note,
                                               "Open a log, and " +
                                                   fileNameOf(waiting_.front().toStdString()) +
                                                   " will be loaded with it.",
                                               {{"Forget It", [this] { waiting_.clear(); }}}});

    isLoading_ = true;
    const QString path = waiting_.takeFirst();
    const auto next = [this] {
        isLoading_ = false;
        loadNext();
    };
    lane_.append(computing(
                     [path, macros = workbench_.document.macros(),
                      log = workbench_.document.log()](core::Job& job) {
                         if (core::kindOfFile(path.toStdString(), job) == core::FileKind::Declare)
                             return Loaded{.found = core::importDeclareFile(path.toStdString(),
                                                                            macros, *log->events)};
                         Loaded loaded{core::readScript(path.toStdString())};
                         loaded.found =
                             core::importScript(loaded.statements, macros, *log->events, job);
                         return loaded;
                     },
                     [this, path, next](const Loaded& loaded) {
                         adopt(path, loaded);
                         next();
                     }),
                 [this, path, next](core::Diagnostic fault) {
                     fault.place.file = path.toStdString();
                     workbench_.notices.onFailure("script " + path)(fault);
                     next();
                 });
}

void ScriptLoader::adopt(const QString& path, const Loaded& loaded) {
    Document& document = workbench_.document;
    const QString name = fileNameOf(path.toStdString());
    const std::vector<core::MacroDefinition> macrosBefore = document.macros();
    workbench_.consent.withhold(path);
    const std::size_t ruleCount =
        document.import(name, loaded.found.rules, loaded.found.macros, loaded.found.scope);
    const auto macroCount = std::count_if(
        document.macros().begin(), document.macros().end(),
        [&](const core::MacroDefinition& macro) {
            return std::find(macrosBefore.begin(), macrosBefore.end(), macro) == macrosBefore.end();
        });
    if (ruleCount > 0 && core::trimmed(workbench_.live.text()).empty())
        workbench_.live.loadRule(document.rules().size() - ruleCount);
    emit workbench_.panelRequested(ruleCount == 0 && macroCount > 0 ? "macros" : "rules");

    Notice notice{"script " + path, core::Severity::Note,
                  name + " brought " + counted(ruleCount, "new rule") +
                      (macroCount == 0 && loaded.statements.empty()
                           ? ""
                           : " and " + counted(macroCount, "new or changed macro")) +
                      '.'};
    if (loaded.found.scope)
        notice.text += " It set the scope.";
    if (const std::vector<core::Diagnostic>& warnings = loaded.found.warnings; !warnings.empty()) {
        notice.severity = core::Severity::Warning;
        notice.text +=
            ' ' + sentenceOf(warnings.front()) +
            (warnings.size() > 1 ? " (" + counted(warnings.size() - 1, "more warning") + ')' : "");
    }
    if (const std::vector<std::string>& actions = loaded.found.actions; !actions.empty()) {
        notice.severity = core::Severity::Warning;
        notice.text +=
            " Its lines below would run programs or Python, or write files, and were not run.";
        notice.details = qt(core::join(actions, "\n"));
        // What runs is what was read and shown, even if the file changes meanwhile.
        notice.buttons = {
            {"Run the Whole File in the Console", [this, path, statements = loaded.statements] {
                 workbench_.consent.give(path);
                 emit workbench_.panelRequested("console");
                 for (const core::Statement& statement : statements)
                     workbench_.console.run(statement);
             }}};
    }
    emit workbench_.notices.posted(notice);
}

} // namespace dltl::ui

#include "files/script_loader.h"

#include "base/text.h"
#include "report/messages.h"
#include "widgets/text.h"

namespace dltl::ui {

ScriptLoader::ScriptLoader(Document& document, LogImport& import, Consent& consent, LiveCheck& live,
                           ConsoleSession& console, Navigation& navigation, Lanes& lanes,
                           Notices& notices, Requests& requests)
    : document_(document), import_(import), consent_(consent), live_(live), console_(console),
      navigation_(navigation), notices_(notices), requests_(requests),
      lane_(lanes, "Reading the formulas") {
    connect(&import, &LogImport::changed, this, &ScriptLoader::loadNext);
    // A run of a model comes without an import.
    connect(&document, &Document::logChanged, this, &ScriptLoader::loadNext, Qt::QueuedConnection);
    connect(&document, &Document::replaced, this, [this] {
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
    emit notices_.withdrawn("waiting scripts");
    if (waiting_.isEmpty() || isHeld_ || isLoading_ || import_.isActive())
        return;
    if (!document_.log())
        return notices_.note("waiting scripts",
                             "Open a log, and " + fileNameOf(waiting_.front().toStdString()) +
                                 " will be loaded with it.",
                             {{"Forget It", [this] { waiting_.clear(); }}});

    isLoading_ = true;
    const QString path = waiting_.takeFirst();
    const auto next = [this] {
        isLoading_ = false;
        loadNext();
    };
    const auto read = [file = path.toStdString(), macros = document_.macros(),
                       log = document_.log()](core::Job& job) {
        return core::readRuleSource(file, macros, *log->events, job);
    };
    lane_.computeNext(
        read,
        [this, path, next](const core::RuleSource& loaded) {
            loaded.rulesFile ? adoptRules(path, *loaded.rulesFile, false) : adopt(path, loaded);
            next();
        },
        [this, path, next](core::Diagnostic fault) {
            fault.place.file = path.toStdString();
            notices_.onFailure("script " + path)(fault);
            next();
        });
}

void ScriptLoader::adoptRules(const QString& path, const core::RulesFile& file, bool mayDiffer) {
    const QString name = fileNameOf(path.toStdString());
    const std::size_t before = document_.rules().size();
    consent_.withhold(path);
    try {
        const core::LogSource source = document_.takeRulesFile(name.toStdString(), file, mayDiffer);
        notices_.note(
            "script " + path,
            qt(core::describeImport(file, name.toStdString(), document_.rules().size() - before)));
        if (document_.ownLog() && source != document_.workspace().log)
            import_.begin(source, LogImport::Asking::Never);
    } catch (const core::Failure& failure) {
        core::RulesFile bare = file;
        bare.settings = {};
        notices_.fail("script " + path,
                      "Nothing of " + name + " was taken. " + sentenceOf(failure.diagnostic()),
                      {{"Take Its Settings", [=, this] { adoptRules(path, file, true); }},
                       {"Keep My Settings", [=, this] { adoptRules(path, bare, false); }}});
    }
}

void ScriptLoader::adopt(const QString& path, const core::RuleSource& loaded) {
    const std::string name = core::shownNameOf(path.toStdString());
    consent_.withhold(path);
    const std::size_t ruleCount = document_.takeScript(name, loaded.found);
    if (ruleCount > 0 && core::trimmed(live_.text()).empty())
        live_.loadRule(document_.rules().size() - ruleCount);
    // The constraints of a Declare model read as sentences.
    if (loaded.statements.empty() && navigation_.page() != Page::Logic)
        navigation_.show(Page::Rules);
    else
        emit requests_.panelRequested(ruleCount == 0 && !loaded.found.macros.empty() ? "macros"
                                                                                     : "rules");

    Notice notice{"script " + path,
                  loaded.found.warnings.empty() ? core::Severity::Note : core::Severity::Warning,
                  qt(core::describeImport(loaded, name, ruleCount))};
    if (const std::vector<std::string>& actions = loaded.found.actions; !actions.empty()) {
        notice.severity = core::Severity::Warning;
        notice.details = qt(core::join(actions, "\n"));
        // What runs is what was read and shown, even if the file changes meanwhile.
        notice.buttons = {
            {"Run the Whole File in the Console", [this, path, statements = loaded.statements] {
                 consent_.give(path);
                 emit requests_.panelRequested("console");
                 for (const core::Statement& statement : statements)
                     console_.run(statement);
             }}};
    }
    emit notices_.posted(notice);
}

} // namespace dltl::ui

#include "console/session.h"

#include "analysis/closing.h"
#include "analysis/side_by_side.h"
#include "base/line_blocks.h"
#include "base/ranges.h"
#include "base/text.h"
#include "console/commands.h"
#include "expr/supplier.h"
#include "graph/knowledge_graph.h"
#include "insight/counts_text.h"
#include "log/import/load.h"
#include "report/result_files.h"
#include "rules/constraint_text.h"
#include "rules/expansion.h"
#include "rules/macro_definitions.h"
#include "rules/settings.h"
#include "workspace/proposition_files.h"

#include <QDir>
#include <QFileInfo>

namespace dltl::core {
namespace {

bool hasRun(const Formula& formula) {
    return findSubformula(formula, Op::NextRun) || findSubformula(formula, Op::PreviousRun);
}

void requireText(const Statement& statement) {
    if (statement.isTooLong())
        throw Failure(lineTooLongMessage());
    if (!isText(statement.text()))
        throw Failure(std::string(notTextMessage));
}

/// What went wrong in `run`, if anything did.
std::optional<Diagnostic> faultOf(const std::function<void()>& run) {
    try {
        run();
        return std::nullopt;
    } catch (const Failure& failure) {
        return failure.diagnostic();
    } catch (const Cancelled&) {
        return Diagnostic{.message = "cancelled"};
    } catch (const std::bad_alloc&) {
        return Diagnostic{.message = "out of memory"};
    }
}

PropositionFile fileToLoad(std::string_view arguments) {
    const auto [name, path] = splitFirstWord(arguments);
    if (unquoted(path).empty())
        throw Failure("_LOAD takes a name for the module and then its file, as in _LOAD my my.py");
    return {std::string(name), std::string(unquoted(path))};
}

TemplateSamples templateSamples() {
    TemplateSamples samples;
    for (const RuleTemplate& kind : ruleTemplates()) {
        samples.constraints.push_back({&kind, kind.takesCount() ? 2U : 1U, "A", "B"});
        if (kind.needs == RuleTemplate::Needs::TimeLimit)
            samples.constraints.back().time = {0, 3600};
    }
    return samples;
}

} // namespace

Session::Session(Analysis analysis, SessionOptions options) : options_(std::move(options)) {
    if (!analysis.supplier || options_.isSafe)
        analysis.supplier = supplierWithoutPython({});
    analysis_ = snapshotOf(withPropositions(std::move(analysis), {}, nullptr));
}

void Session::execute(const Statement& statement, Job& job, const ReplySink& sink) {
    guarded({statement, job, sink}, [&](Request& request) {
        const std::string& text = statement.text();
        const StatementKind kind = kindOfStatement(text);
        if (kind == StatementKind::Nothing && !statement.isTooLong())
            return;
        requireText(statement);
        if (kind == StatementKind::Formula && isSetting(text))
            return applySetting(text, request);
        if (kind == StatementKind::Formula) {
            const Rule rule = ruleTyped(text);
            return checkRule(rule, request, rule.kind == RuleKind::Sentence);
        }
        const auto [word, arguments] = splitFirstWord(text);
        if (kind == StatementKind::Command)
            return runCommand(commandNamed(word), arguments, request);
        request.bearsOnVerdicts = false;
        if (options_.isSafe)
            throw Failure("shell commands are refused in safe mode");
        const std::string command(trimmed(std::string_view(text).substr(1)));

        const ShellResult ran = runShell(command, options_.shell, job);
        sink(ShellOutput{command, ran.output, ran.exitCode});
        if (ran.exitCode != 0)
            throw Failure(ran.fault());
    });
}

void Session::check(const Rule& rule, Job& job, const ReplySink& sink, const Place& place) {
    const Statement statement(
        onOneLine(rule.text),
        place.line > 0 ? place : Place{rule.name.empty() ? "" : concat("rule ", cited(rule.name))});
    guarded({statement, job, sink}, [&](Request& request) {
        requireText(statement);
        Rule trimmedRule = rule;
        trimmedRule.text = trimmed(rule.text);
        checkRule(trimmedRule, request);
    });
}

void Session::checkAhead(std::vector<Rule> rules, Job& job) {
    for (Rule& rule : rules)
        rule.text = std::string(trimmed(rule.text));
    std::vector<ResultPtr> results;
    // What goes wrong here is reported when the rule has its turn.
    faultOf([&] { results = evaluateSideBySide(analysis_, rules, options_.detail, job); });
    for (std::size_t i = 0; i < results.size(); ++i)
        if (results[i])
            ahead_[{rules[i].kind, rules[i].text}] = results[i];
}

void Session::load(const PropositionFile& file, Job& job, const ReplySink& sink) {
    guarded({Statement(), job, sink}, [&](Request& request) { loadModule(file, request); });
}

void Session::reportOnGraph(const ReplySink& sink) {
    if (options_.reportsOnGraph && analysis_->graph->loaded()) {
        options_.reportsOnGraph = false;
        for (const Diagnostic& finding : reportOn(*analysis_->graph->loaded()))
            sink(finding);
    }
}

void Session::record(const Result& result) {
    lastFormulaHasResult_ = result.outcomes.has_value();
    hasNewSetting_ = hasNewSetting_ && !lastFormulaHasResult_;
    if (!lastFormulaHasResult_)
        return;
    Result kept = result.compacted();
    kept.analysis = nullptr; // It would keep alive all the Python that has since been replaced.
    results_.push_back(shared(std::move(kept)));
}

void Session::guarded(Request request, const std::function<void(Request&)>& run) {
    if (std::optional<Diagnostic> fault = faultOf([&] { run(request); }))
        report(std::move(*fault), request);
}

void Session::report(Diagnostic diagnostic, Request& request, std::string_view source) {
    if (diagnostic.needsPython() && options_.isSafe)
        diagnostic.message += ", which is refused in safe mode";
    hasUncheckedRule_ = hasUncheckedRule_ || (diagnostic.isError() && request.bearsOnVerdicts);
    if (diagnostic.isError() || request.warningsGiven.insert(diagnostic.message).second)
        request.reply(request.statement.locate(std::move(diagnostic), source));
}

void Session::reportInArguments(Diagnostic diagnostic, Request& request,
                                std::string_view arguments) {
    const std::size_t offset = request.statement.text().size() - arguments.size();
    diagnostic.span = {diagnostic.span.begin + offset, diagnostic.span.end + offset};
    report(std::move(diagnostic), request, request.statement.text());
}

void Session::checkRule(const Rule& rule, Request& request, bool showsFormula) {
    const auto deliverEach = [&](const ResultPtr& result) {
        if (showsFormula && !result->text.empty())
            report({Severity::Note, "as a formula: " + result->text}, request);
        deliver({rule, result}, request);
        return true;
    };
    if (const auto known = ahead_.extract({rule.kind, rule.text});
        known && known.mapped()->analysis == analysis_)
        deliverEach(known.mapped());
    else if (std::optional<Diagnostic> fault = faultOf([&] {
                 evaluator_.forEachResult(analysis_, rule, options_.detail, request.job,
                                          deliverEach);
             }))
        deliver({rule, shared({.analysis = analysis_, .fault = std::move(fault)})}, request);
}

void Session::deliver(const CheckedRule& checked, Request& request) {
    const Result& result = *checked.result;
    if (result.outcomes)
        reportOnGraph(request.reply);
    if (result.outcomes && !hasNotedRuns_ && hasRun(*result.formula())) {
        hasNotedRuns_ = true;
        report({Severity::Note, "Fk and Ok mean k events in a row here; SemanticDLTL computes "
                                "them differently, leaving the last step unbounded"},
               request);
    }
    for (const Diagnostic& found : result.warnings)
        report(found, request, result.text);
    if (result.fault)
        report(*result.fault, request, result.source());
    record(result);
    request.reply(checked);
}

void Session::runCommand(const Command& command, std::string_view arguments, Request& request) {
    request.bearsOnVerdicts = bearsOnVerdicts(command.id);
    if (analysis_->model && needsLog(command.id))
        throw Failure(concat(command.name, " needs a log, and this session is on a model"));
    if (command.arguments.empty() && !arguments.empty())
        report(warning(concat(command.name, " takes no arguments; ignoring ", cited(arguments))),
               request);
    switch (command.id) {
    case CommandId::Info:
        return request.reply(LogSummary{analysis_->log});
    case CommandId::Set:
    case CommandId::Regex:
    case CommandId::Range:
        return defineMacro(macroDefinedBy(command, arguments).value(), request);
    case CommandId::Load:
        return loadModule(fileToLoad(arguments), request);
    case CommandId::Who:
    case CommandId::WhoNot:
        return request.reply(listTraces(command, request));
    case CommandId::Why:
    case CommandId::Contrast:
    case CommandId::Vacuity:
    case CommandId::Similar:
        return request.reply(askAboutLast(command, arguments, request));
    case CommandId::Diff:
        return request.reply(compareLastTwo(request));
    case CommandId::Probability:
        return askTheMap(arguments, request);
    case CommandId::Scope:
        return setScope(arguments, request);
    case CommandId::Rule:
        return checkConstraint(arguments, request);
    case CommandId::Templates:
        return request.reply(templateSamples());
    case CommandId::Write:
        return request.reply(FilesWritten{writeResults(outputStem(), results_, existingFile())});
    case CommandId::WriteLengths:
        return request.reply(FilesWritten{writeTraceLengths(outputStem(), log(), existingFile())});
    case CommandId::Export:
        return request.reply(exportTraces(arguments, request));
    case CommandId::ClearResults:
        return results_.clear();
    case CommandId::Help:
        return request.reply(HelpText{helpText(splitFirstWord(arguments).first)});
    case CommandId::Bye:
        hasEnded_ = true;
    }
}

void Session::defineMacro(const MacroDefinition& definition, Request& request) {
    if (const Macro macro = makeMacro(definition, log().atoms()); macro.values.empty())
        report(warning(concat(macro.name, " has no values: ",
                              macro.holdsLogText() ? "no atom matches as a whole"
                                                   : "the range is empty")),
               request);
    std::vector<MacroDefinition> macros = analysis_->macros;
    findOrAppend(macros, &MacroDefinition::name, definition.name) = definition;
    analysis_ = withChanged(analysis_, &Analysis::macros, std::move(macros));
}

void Session::applySetting(std::string_view line, Request& request) {
    RuleSettings settings;
    readSetting(line, ".", settings, request.job);
    if (!settings.timeZone.empty() || !settings.asOf.empty())
        throw Failure(compose("this decides how the log is read, so give it with ",
                              optionFlag(settings.asOf.empty() ? "time-zone" : "as-of"),
                              " or in a rules file"));
    Analysis changed = *analysis_;
    changed.calendar.overrideWith({settings.calendar.workingHours});
    std::ranges::copy(settings.calendar.holidays, std::back_inserter(changed.calendar.holidays));
    calendarOf(changed.calendar);
    changed.activities.add(settings.activities);
    for (const std::string& name : settings.closing)
        requireClosingActivity(name, log(), changed.activities.acceptedIn(log()));
    if (!settings.closing.empty())
        changed.activities.closing = settings.closing;
    analysis_ = snapshotOf(std::move(changed));
    hasNewSetting_ = true;
}

void Session::loadModule(const PropositionFile& file, Request& request) {
    analysis_ = withFile(analysis_, file, request.job);
    const SuppliedModule& module = *analysis_->supplier->modules().at(file.module);
    for (const Diagnostic& found : module.warnings)
        report(found, request);
    if (module.fault)
        report(*module.fault, request);
}

void Session::setScope(std::string_view formula, Request& request) {
    // If the macros fail to expand, this formula stays as the scope. No trace satisfies it, so
    // later checks fail, where the earlier scope would give verdicts on traces that were not meant.
    constexpr const char* noTraces = "false";
    analysis_ = withChanged(analysis_, &Analysis::scope, formula.empty() ? "" : noTraces);
    if (formula.empty())
        return report(
            {Severity::Note, concat("the scope is all ", counted(log().traceCount(), "trace"))},
            request);
    const std::string text(
        trimmed(expandScope(formula, evaluator_.macros(*analysis_), request.job)));
    analysis_ = withChanged(analysis_, &Analysis::scope, text);
    const auto reportInScope = [&](Diagnostic found) {
        if (text != formula || found.span == Span())
            return report(std::move(found), request, text);
        reportInArguments(std::move(found), request, formula);
    };
    try {
        const TraceScopePtr scope = evaluator_.scope(*analysis_, request.job);
        reportOnGraph(request.reply);
        std::ranges::for_each(scope->warnings, reportInScope);
        report({scope->traces.any() ? Severity::Note : Severity::Warning,
                "the scope is " + scopeSizeText(*scope)},
               request);
    } catch (const Failure& failure) {
        reportInScope(failure.diagnostic());
    }
}

void Session::checkConstraint(std::string_view text, Request& request) {
    if (text.empty())
        throw Failure(
            "_RULE takes a constraint, such as Response[Order, Pay]; _TEMPLATES lists them");
    Constraint constraint;
    // A malformed one is checked too, since its result is what says so.
    if (faultOf([&] { constraint = parseOpenConstraint(text, log()); }) || !constraint.isOpen())
        return checkRule({std::string(text), std::string(text), RuleKind::Constraint}, request,
                         true);
    if (analysis_->model)
        throw Failure("ranking the activities needs a log; on a model, name them");
    const Ranking ranking = rankCandidates(constraint, analysis_, evaluator_, request.job);
    for (const std::string& message : ranking.warnings)
        report(warning(message), request);
    request.reply(ranking);
}

std::string Session::outputStem() const {
    std::string stem = splitLogFileName(log().path()).stem;
    if (options_.outputDirectory.empty())
        return stem;
    const QString name = QFileInfo(QString::fromStdString(stem)).fileName();
    return QDir(QString::fromStdString(options_.outputDirectory)).filePath(name).toStdString();
}

} // namespace dltl::core

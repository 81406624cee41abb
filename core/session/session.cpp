#include "session/session.h"

#include "base/line_blocks.h"
#include "base/text.h"
#include "engine/activations.h"
#include "expr/supplier.h"
#include "graph/knowledge_graph.h"
#include "insight/counts_text.h"
#include "log/export/export.h"
#include "log/import/load.h"
#include "session/answers.h"
#include "session/commands.h"
#include "session/macro_definitions.h"
#include "session/proposition_files.h"
#include "session/rule_results.h"

#include <QDir>
#include <QFileInfo>

namespace dltl::core {
namespace {

bool hasRun(const Formula& formula) {
    bool found = false;
    forEachSubformula(formula, [&](const Formula& part) {
        found = found || part.op == Op::NextRun || part.op == Op::PreviousRun;
    });
    return found;
}

} // namespace

void Session::Turn::say(Diagnostic diagnostic, std::string_view source) {
    if (diagnostic.needsPython() && isSafe)
        diagnostic.message += ", which is refused in safe mode";
    if (diagnostic.isError() || said.insert(diagnostic.message).second)
        reply(statement.locate(std::move(diagnostic), source));
}

void Session::Turn::sayOfArguments(Diagnostic diagnostic, std::string_view arguments) {
    const std::size_t offset = statement.text().size() - arguments.size();
    diagnostic.span = {diagnostic.span.begin + offset, diagnostic.span.end + offset};
    say(std::move(diagnostic), statement.text());
}

Session::Session(std::shared_ptr<const EventLog> log, SessionOptions options)
    : log_(std::move(log)), options_(std::move(options)),
      checker_(log_, options_.engine,
               options_.supplier && !options_.isSafe ? options_.supplier
                                                     : supplierWithoutPython({})) {
    if (!options_.graph)
        options_.graph =
            std::make_shared<KnowledgeGraph>(log_, GraphFiles{}, options_.engine.threads);
}

void Session::setGraph(KnowledgeGraphPtr graph) {
    options_.graph = std::move(graph);
    hasReportedOnGraph_ = true;
}

void Session::reportOnGraph(const ReplySink& reply) {
    if (const EventGraphsPtr graphs = options_.graph->loaded();
        graphs && !std::exchange(hasReportedOnGraph_, true))
        for (const Diagnostic& finding : reportOn(*graphs))
            reply(finding);
}

LogSummary Session::summary() const {
    LogSummary summary{log_->path(), log_->traceCount(), log_->eventCount(), log_->atoms().size()};
    for (const Column& column : log_->columns())
        summary.columns.push_back(concat(letterOf(column.type), column.name));
    return summary;
}

void Session::execute(const Statement& statement, Job& job, const ReplySink& reply) {
    take({statement, job, reply}, [this](Turn& turn) { dispatch(turn); });
}

void Session::check(const Rule& rule, Job& job, const ReplySink& reply,
                    const std::vector<std::string>& warnings) {
    take({Statement(onOneLine(rule.formula),
                    {rule.name.empty() ? "" : concat("rule ", cited(rule.name))}),
          job, reply, true},
         [&](Turn& turn) {
             turn.rule = rule;
             turn.ruleWarnings = warnings;
             dispatch(turn);
         });
}

void Session::load(const PropositionFile& file, Job& job, const ReplySink& reply) {
    take({Statement(), job, reply}, [&](Turn& turn) { loadModule(file, turn); });
}

void Session::setMacros(const std::vector<MacroDefinition>& definitions) {
    if (definitions != macros_.definitions())
        macros_ = macroTableOf(definitions, log_->atoms());
}

void Session::record(const CheckResult& result) {
    results_.emplace_back(result.text, result.verdicts);
    lastFormulaHasResult_ = true;
}

void Session::take(Turn turn, const std::function<void(Turn&)>& act) {
    turn.isSafe = options_.isSafe;
    Diagnostic fault;
    try {
        return act(turn);
    } catch (const Failure& failure) {
        fault = failure.diagnostic();
    } catch (const Cancelled&) {
        fault.message = "cancelled";
    } catch (const std::bad_alloc&) {
        fault.message = "out of memory";
    }
    if (options_.listener != nullptr && turn.rule)
        options_.listener->failed(*turn.rule, fault);
    turn.say(std::move(fault));
}

void Session::dispatch(Turn& turn) {
    const std::string& text = turn.statement.text();
    if (turn.statement.isTooLong())
        throw Failure(lineTooLongMessage());
    const StatementKind kind = turn.isRule ? StatementKind::Formula : kindOfStatement(text);
    if (kind == StatementKind::Nothing)
        return;
    if (!isText(text))
        throw Failure(std::string(notTextMessage));
    if (kind == StatementKind::Formula)
        return checkFormulas(turn);
    if (kind == StatementKind::Command) {
        const auto [word, arguments] = splitFirstWord(text);
        return runCommand(commandNamed(word), arguments, turn);
    }
    if (options_.isSafe)
        throw Failure("shell commands are refused in safe mode");
    turn.reply(ShellRequest{std::string(trimmed(std::string_view(text).substr(1)))});
}

void Session::checkFormulas(Turn& turn) {
    lastFormulaHasResult_ = false;
    const std::string& text = turn.statement.text();
    if (!turn.rule)
        turn.rule = {"", text};
    const std::vector<Expansion> formulas =
        turn.isRule ? expandRule(text, macros_, turn.job) : macros_.expansions(text, turn.job);
    if (formulas.empty())
        turn.say(warning(std::string(emptyExpansionMessage)));
    for (std::size_t i = 0; i < formulas.size(); ++i) {
        turn.job.beginStep(i, formulas.size());
        turn.job.throwIfCancelled();
        const Rule rule = expandedRule(*turn.rule, formulas[i], macros_);
        try {
            lastFormulaHasResult_ = false;
            checkFormula(rule, turn);
        } catch (const Failure& failure) {
            if (options_.listener != nullptr)
                options_.listener->failed(rule, failure.diagnostic());
            turn.say(failure.diagnostic(), rule.formula);
        }
    }
}

void Session::checkFormula(const Rule& rule, Turn& turn) {
    for (const std::string& doubt : turn.ruleWarnings)
        turn.say(warning(doubt));
    if (options_.model)
        return checkOnModel(rule, turn);
    CheckResult result = checker_.check(rule.formula, turn.job);
    if (options_.countsActivations)
        countActivations(result, checker_, turn.job);
    reportOnGraph(turn.reply);
    if (!hasNotedRuns_ && hasRun(*result.formula)) {
        hasNotedRuns_ = true;
        turn.say({Severity::Note, "Fk and Ok mean k events in a row here; SemanticDLTL computes "
                                  "them differently, leaving the last step unbounded"});
    }
    for (const Diagnostic& found : result.warnings)
        turn.say(found, rule.formula);
    if (options_.listener != nullptr)
        options_.listener->checked(rule, result, turn.ruleWarnings, checker_, turn.job);
    record(result);
    turn.reply(std::move(result));
}

void Session::runCommand(const Command& command, std::string_view arguments, Turn& turn) {
    if (options_.model && needsLog(command.id))
        throw Failure(concat(command.name, " needs a log, and this session is on a model"));
    if (command.arguments.empty() && !arguments.empty())
        turn.say(warning(concat(command.name, " takes no arguments; ignoring ", cited(arguments))));
    switch (command.id) {
    case CommandId::Info:
        return turn.reply(summary());
    case CommandId::Set:
    case CommandId::Regex:
    case CommandId::Range:
        return defineMacro(makeMacro(macroDefinedBy(command, arguments).value(), log_->atoms()),
                           turn);
    case CommandId::Load:
        return loadModule(fileToLoad(arguments), turn);
    case CommandId::Who:
    case CommandId::WhoNot:
        return turn.reply(listTraces(command, turn));
    case CommandId::Why:
    case CommandId::Contrast:
    case CommandId::Vacuity:
    case CommandId::Similar:
        return turn.reply(analyse(command, arguments, turn));
    case CommandId::Diff:
        return turn.reply(compareLastTwo(turn));
    case CommandId::Probability:
        return askTheMap(arguments, turn);
    case CommandId::Scope:
        return setScope(arguments, turn);
    case CommandId::Rule:
        return checkConstraint(arguments, turn);
    case CommandId::Templates:
        return turn.reply(templatesAnswer());
    case CommandId::Write:
        return turn.reply(FilesWritten{writeResults(outputStem(), *log_, results_)});
    case CommandId::WriteLengths:
        return turn.reply(FilesWritten{writeTraceLengths(outputStem(), *log_)});
    case CommandId::Export:
        return turn.reply(exportTraces(arguments, turn));
    case CommandId::ClearResults:
        return results_.clear();
    case CommandId::Help:
        return turn.reply(HelpText{helpText(splitFirstWord(arguments).first)});
    case CommandId::Bye:
        hasEnded_ = true;
    }
}

void Session::defineMacro(Macro macro, Turn& turn) {
    if (macro.values.empty())
        turn.say(warning(
            concat(macro.name, " has no values: ",
                   macro.holdsLogText() ? "no atom matches as a whole" : "the range is empty")));
    macros_.define(std::move(macro));
}

void Session::loadModule(const PropositionFile& file, Turn& turn) {
    checker_.setSupplier(withFile(*checker_.supplier(), file, *log_, options_.graph, turn.job));
    const SuppliedModule& module = *checker_.supplier()->modules().at(file.module);
    for (const Diagnostic& found : module.warnings)
        turn.say(found);
    if (module.fault)
        turn.say(*module.fault);
}

TraceList Session::listTraces(const Command& command, Turn& turn) const {
    TraceList list{std::string(command.name)};
    if (results_.empty()) {
        turn.say(
            warning(concat(command.name, " lists no traces, because no formula has been checked")));
        return list;
    }
    list.formula = results_.back().formula();
    if (!lastFormulaHasResult_)
        turn.say(warning(concat("the last formula has no result; these traces are those of ",
                                cited(list.formula))));
    warnOfEarlierScope(turn);
    for (std::size_t trace = 0; trace < log_->traceCount(); ++trace)
        if (results_.back().verdictOf(trace) == (command.id == CommandId::Who))
            list.ids.push_back(log_->traceId(trace));
    return list;
}

void Session::warnOfEarlierScope(Turn& turn) const {
    if (results_.back().scopeFormula() != scope())
        turn.say(warning("the scope has changed since the last formula was checked; these traces "
                         "are those of the earlier scope"));
}

FilesWritten Session::exportTraces(std::string_view arguments, Turn& turn) {
    const std::string_view lastWord = arguments.substr(arguments.find_last_of(" \t") + 1);
    const bool selects = lastWord == "satisfying" || lastWord == "violating";
    const std::string_view path =
        unquoted(trimmed(arguments.substr(0, arguments.size() - (selects ? lastWord.size() : 0))));
    if (path.empty())
        throw Failure("_EXPORT takes a file's name, and then satisfying, violating or nothing");
    if (selects && (results_.empty() || !lastFormulaHasResult_))
        throw Failure(concat("there are no ", lastWord,
                             " traces to export, because the last formula has no result"));

    BitVector traces(log_->traceCount(), !selects);
    if (selects) {
        warnOfEarlierScope(turn);
        for (std::size_t trace = 0; trace < traces.size(); ++trace)
            if (results_.back().verdictOf(trace) == (lastWord == "satisfying"))
                traces.set(trace);
    } else if (const TraceScopePtr within = checker_.scope(turn.job)) {
        traces = within->traces;
        turn.say({Severity::Note, "only the scope is saved: " + scopeSizeText(*within)});
    }
    for (std::string& note : exportLog(*log_, traces, std::string(path), turn.job))
        turn.say({Severity::Note, std::move(note)});
    if (!traces.any())
        turn.say(warning(concat("there are no ", selects ? lastWord : "such",
                                " traces, so the file holds no events")));
    return {{std::string(path)}};
}

std::string Session::outputStem() const {
    std::string stem = splitLogFileName(log_->path()).stem;
    if (options_.outputDirectory.empty())
        return stem;
    const QString name = QFileInfo(QString::fromStdString(stem)).fileName();
    return QDir(QString::fromStdString(options_.outputDirectory)).filePath(name).toStdString();
}

} // namespace dltl::core

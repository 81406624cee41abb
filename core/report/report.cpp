#include "report/report.h"

#include "base/ranges.h"
#include "base/suggestions.h"
#include "base/text.h"
#include "formula/parser.h"
#include "insight/counts_text.h"
#include "insight/phrases.h"
#include "insight/vacuity.h"
#include "log/display.h"
#include "rules/filters.h"

#include <QCryptographicHash>
#include <QDateTime>
#include <QFile>
#include <QFileInfo>

namespace dltl::core {
namespace {

std::string checksumOf(const std::string& path, const EventLog& log, const Job& job) {
    QFile file(QString::fromStdString(path));
    QCryptographicHash hash(QCryptographicHash::Sha256);
    if (!QFileInfo(file).isFile() || !file.open(QIODevice::ReadOnly))
        return "not known: the file cannot be read again";
    for (QByteArray block; !(block = file.read(1 << 20)).isEmpty(); job.throwIfCancelled())
        hash.addData(block);
    if (file.error() != QFile::NoError || log.hasChanged(path))
        return "not known: the file has changed since it was opened";
    return hash.result().toHex().toStdString();
}

std::string nameAndSizeOf(const std::string& path, const EventLog& log) {
    const QFileInfo file(QString::fromStdString(path));
    return file.fileName().toStdString() +
           (file.isFile() && !log.hasChanged(path)
                ? ", " + counted(static_cast<std::size_t>(file.size()), "byte")
                : "");
}

std::string periodText(const EventLog& log) {
    const auto period = periodOf(log);
    return period ? concat(dayText(period->first), " to ", dayText(period->second)) : "";
}

std::string asOfText(const EventLog& log) {
    return !log.isClassic() && log.asOf() ? timeText(*log.column(Role::Time), *log.asOf()) : "";
}

std::string choicesIn(const ImportOptions& options) {
    std::vector<std::string> choices;
    for (const ImportOption& option : importOptionTable())
        for (const std::string& value : option.valuesIn(options))
            if (!option.holdsPaths())
                choices.push_back(concat(option.name, ": ", value));
    return join(choices, "; ");
}

std::vector<Explanation> someViolations(const Result& result, Checker& checker, Job& job) {
    constexpr std::size_t mostShown = 3;
    constexpr std::size_t mostTried = 12;
    const Outcomes& outcomes = *result.outcomes;
    Outcome worst = Outcome::Pending;
    for (const Outcome outcome : {Outcome::Unknown, Outcome::Failed})
        worst = outcomes.tally().of(outcome) > 0 ? outcome : worst;
    std::vector<Explanation> unlike;
    std::vector<Explanation> alike;
    std::set<std::string> kinds;
    for (std::size_t trace = 0; trace < outcomes.log().traceCount() && unlike.size() < mostShown &&
                                unlike.size() + alike.size() < mostTried;
         ++trace) {
        if (!outcomes.covers(trace) || outcomes.of(trace) != worst)
            continue;
        Explanation explanation = explain(result, trace, {}, checker, job);
        (kinds.insert(explanation.shape).second ? unlike : alike).push_back(std::move(explanation));
    }
    std::ranges::move(alike, std::back_inserter(unlike));
    unlike.resize(std::min(unlike.size(), mostShown));
    return unlike;
}

/// The names of the columns that the formula reads, as attributes or as atoms.
void addColumnsRead(const Formula& formula, const std::set<const Column*>& attributes,
                    const EventLog& log, std::set<std::string>& names) {
    for (const Column* column : attributes)
        names.insert(column->name);
    forEachSubformula(formula, [&](const Formula& part) {
        if (part.op == Op::Atom)
            for (const AtomId atom : log.atomsFitting(part.text))
                if (const std::vector<AtomSource>& sources = log.sourcesOf(atom);
                    sources.size() == 1)
                    names.insert(sources[0].column->name);
    });
}

} // namespace

std::string meaningOf(const Translation& rule, const EventLog& log,
                      const PropositionSupplier* supplier) {
    return rule.description.empty()
               ? Phrases(DataWords(log, supplier), false).rule(parseFormula(rule.formula).formula)
               : rule.description;
}

Report::Report(LoadedLog loaded, const ImportOptions& options,
               std::vector<std::string> shownColumns, Job& job)
    : loaded_(std::move(loaded)), shownColumns_(std::move(shownColumns)),
      logName_(QFileInfo(QString::fromStdString(log().path())).fileName().toStdString()) {
    const std::vector<std::string> names = transformed(log().columns(), &Column::name);
    for (const std::string& name : shownColumns_)
        if (std::ranges::count(names, name) == 0)
            throw Failure(concat("the report is to show the column ", cited(name),
                                 ", which the log lacks", didYouMean(nearNames(name, names))));
    for (const std::string& path : log().files()) {
        facts_.emplace_back(facts_.empty() || path != options.caseTable ? "Log" : "Case table",
                            nameAndSizeOf(path, log()));
        facts_.emplace_back("SHA-256", checksumOf(path, log(), job));
    }
    if (!options.moreFiles.empty())
        logName_ += " and " + counted(options.moreFiles.size(), "more file");
    facts_.insert(
        facts_.end(),
        {{"Read with", choicesIn(options)},
         {"Contents",
          concat(counted(log().traceCount(), "trace"), ", ", counted(log().eventCount(), "event"))},
         {"Period", periodText(log())},
         {"As of", asOfText(log())},
         {"Checked on",
          QDateTime::currentDateTimeUtc().toString("yyyy-MM-dd HH:mm 'UTC'").toStdString()}});
    std::erase_if(facts_, [](const auto& fact) { return fact.second.empty(); });
}

void Report::add(const CheckedRule& checked, Evaluator& evaluator, Job& job) {
    const Result& result = *checked.result;
    RuleSection section{{checked.rule, shared(result.compacted())}};
    if (result.fault)
        return sections_.push_back(std::move(section));
    if (const std::pair<std::string, std::string> closing(
            "Closed after", join(result.analysis->activities.closing, ", "));
        !closing.second.empty() && std::ranges::count(facts_, closing) == 0)
        facts_.insert(facts_.end() - 1, closing);
    const CalendarSettings& calendar = result.analysis->calendar;
    for (const auto& [name, lines] :
         {std::pair("Working hours", &calendar.workingHours), {"Holidays", &calendar.holidays}})
        if (const std::pair<std::string, std::string> fact(name, join(*lines, "; "));
            !lines->empty() && std::ranges::count(facts_, fact) == 0)
            facts_.insert(facts_.end() - 1, fact);
    const PropositionSupplier* supplier = result.analysis->supplier.get();
    const std::string& sentence = result.description.empty() && result.label.empty()
                                      ? checked.rule.description
                                      : result.description;
    section.meaning =
        meaningOf({result.text, sentence.empty() ? "" : sentence + '.'}, log(), supplier);
    if (const TraceScopePtr& scope = result.outcomes->scope()) {
        section.scope = concat(scopeSizeText(*scope), ": those that ",
                               Phrases(DataWords(log(), supplier), false).filter(scope->parsed));
        for (const Diagnostic& found : scope->warnings)
            section.warnings.push_back("in the scope, " + found.message);
    }
    for (const Diagnostic& found : result.warnings)
        section.warnings.push_back(found.message);
    try {
        explain(section, evaluator, job);
    } catch (const Failure& failure) {
        section.warnings.push_back(concat("the result could not be explained: ", failure.what()));
    }
    sections_.push_back(std::move(section));
}

void Report::explain(RuleSection& section, Evaluator& evaluator, Job& job) const {
    constexpr std::size_t mostFactors = 5;
    constexpr std::size_t mostParts = 3;
    const Result& result = *section.result;
    const Outcomes& outcomes = *result.outcomes;
    if (!outcomes.hasTraces())
        throw Failure("its rule has too many formulas for each trace's verdicts to be kept");
    Checker& checker = evaluator.checker(*result.analysis);
    section.overTime = chartOfGroups(overTime(outcomes, job), ChartForm::Histogram);
    for (ChartMark& mark : section.overTime.marks)
        mark.traces.reset();
    if (outcomes.tally().violated() == 0) {
        const std::vector<Diagnostic> idle =
            notesOn(findIdleParts(result, checker, job), result.text);
        for (const Diagnostic& note : std::span(idle).first(std::min(idle.size(), mostParts)))
            section.warnings.push_back(note.message);
        if (idle.size() > mostParts)
            section.warnings.push_back(
                concat("the same goes for ", counted(idle.size() - mostParts, "more part")));
        return;
    }
    std::set<std::string> shown(shownColumns_.begin(), shownColumns_.end());
    addColumnsRead(*result.formula(), result.attributesRead, log(), shown);
    if (const TraceScopePtr& scope = outcomes.scope())
        addColumnsRead(*scope->parsed, scope->attributesRead, log(), shown);
    section.contrast = findContrast(outcomes, job, [&](const Column& column) {
        return &column == activityColumn(log()) || &column == log().column(Role::Time) ||
               shown.contains(column.name);
    });
    section.contrast.factors.resize(std::min(section.contrast.factors.size(), mostFactors));
    section.violations = someViolations(evaluator.withBreaches(result, job), checker, job);
}

} // namespace dltl::core

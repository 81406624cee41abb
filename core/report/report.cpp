#include "report/report.h"

#include "base/text.h"
#include "engine/activations.h"
#include "engine/breaches.h"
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

std::string checksumOf(const EventLog& log, const Job& job) {
    QFile file(QString::fromStdString(log.path()));
    QCryptographicHash hash(QCryptographicHash::Sha256);
    if (!QFileInfo(file).isFile() || !file.open(QIODevice::ReadOnly))
        return "not known: the file cannot be read again";
    for (QByteArray block; !(block = file.read(1 << 20)).isEmpty(); job.throwIfCancelled())
        hash.addData(block);
    if (file.error() != QFile::NoError || log.hasFileChanged())
        return "not known: the file has changed since it was opened";
    return hash.result().toHex().toStdString();
}

std::string sizeOf(const EventLog& log) {
    const QFileInfo file(QString::fromStdString(log.path()));
    return file.isFile() && !log.hasFileChanged()
               ? ", " + counted(static_cast<std::size_t>(file.size()), "byte")
               : "";
}

std::string periodText(const EventLog& log) {
    const auto period = periodOf(log);
    const auto day = [](double instant) { return dateText(instant).substr(0, 10); };
    return period ? concat(day(period->first), " to ", day(period->second), " (all times are UTC)")
                  : "";
}

std::string choicesIn(const ImportOptions& options) {
    std::vector<std::string> choices;
    for (const auto& [name, field] : importOptionFields)
        if (!(options.*field).empty())
            choices.push_back(concat(name, ": ", options.*field));
    for (const std::string& column : options.atomColumns)
        choices.push_back("atom: " + column);
    return join(choices, "; ");
}

std::string withoutNumbers(const Explanation& explanation) {
    std::string text = join(explanation.lines, "\n");
    std::erase_if(text, isAsciiDigit);
    return text;
}

std::vector<Explanation> someViolations(const CheckResult& result, Checker& checker, Job& job) {
    constexpr std::size_t mostShown = 3;
    constexpr std::size_t mostTried = 12;
    const Verdicts& verdicts = result.verdicts;
    const BitVector breaches = findBreaches(result, checker, job);
    std::vector<Explanation> unlike;
    std::vector<Explanation> alike;
    std::set<std::string> kinds;
    for (std::size_t trace = 0; trace < verdicts.log().traceCount() && unlike.size() < mostShown &&
                                unlike.size() + alike.size() < mostTried;
         ++trace) {
        if (!verdicts.covers(trace) || verdicts.satisfies(trace))
            continue;
        Explanation explanation = explain(result, breaches, trace, {}, checker, job);
        (kinds.insert(withoutNumbers(explanation)).second ? unlike : alike)
            .push_back(std::move(explanation));
    }
    std::ranges::move(alike, std::back_inserter(unlike));
    unlike.resize(std::min(unlike.size(), mostShown));
    return unlike;
}

void addFindings(RuleSection& section, const CheckResult& result, Checker& checker, Job& job) {
    constexpr std::size_t mostFactors = 5;
    section.overTime = chartOfGroups(overTime(result.verdicts, job), ChartForm::Histogram);
    for (ChartMark& mark : section.overTime.marks)
        mark.traces.reset();
    if (section.tally.violated > 0) {
        section.contrast = findContrast(result.verdicts, job);
        section.contrast.factors.resize(std::min(section.contrast.factors.size(), mostFactors));
        section.violations = someViolations(result, checker, job);
    } else {
        constexpr std::size_t mostParts = 3;
        const std::vector<Diagnostic> idle = findIdleParts(result, checker, job);
        for (const Diagnostic& note : std::span(idle).first(std::min(idle.size(), mostParts)))
            section.warnings.push_back(note.message);
        if (idle.size() > mostParts)
            section.warnings.push_back(
                concat("the same goes for ", counted(idle.size() - mostParts, "more part")));
    }
}

} // namespace

Report::Report(std::shared_ptr<const EventLog> log, const ImportOptions& options, Job& job)
    : log_(std::move(log)),
      logName_(QFileInfo(QString::fromStdString(log_->path())).fileName().toStdString()) {
    facts_ = {{"Log", logName_ + sizeOf(*log_)},
              {"SHA-256", checksumOf(*log_, job)},
              {"Read with", choicesIn(options)},
              {"Contents", concat(counted(log_->traceCount(), "trace"), ", ",
                                  counted(log_->eventCount(), "event"))},
              {"Period", periodText(*log_)},
              {"Checked on",
               QDateTime::currentDateTimeUtc().toString("yyyy-MM-dd HH:mm 'UTC'").toStdString()}};
    std::erase_if(facts_, [](const auto& fact) { return fact.second.empty(); });
}

void Report::checked(const Rule& rule, const CheckResult& result,
                     const std::vector<std::string>& warnings, Checker& checker, Job& job) {
    const DataWords data(*log_, checker.supplier().get());
    const Phrases phrases(data, false);
    RuleSection section{.rule = rule,
                        .tally = result.verdicts.tally(),
                        .activations = activationsText(result.verdicts),
                        .warnings = warnings};
    section.rule.description =
        rule.description.empty() ? phrases.rule(result.formula) : rule.description + '.';
    if (const TraceScopePtr& scope = result.verdicts.scope()) {
        section.scope =
            concat(scopeSizeText(*scope), ": those that ", phrases.filter(scope->parsed));
        section.scopeFormula = scope->formula;
        for (const Diagnostic& found : scope->warnings)
            section.warnings.push_back("in the scope, " + found.message);
    }
    for (const Diagnostic& found : result.warnings)
        section.warnings.push_back(found.message);
    try {
        addFindings(section, result, checker, job);
    } catch (const Failure& failure) {
        section.warnings.push_back(concat("the result could not be explained: ", failure.what()));
    }
    sections_.push_back(std::move(section));
}

void Report::failed(const Rule& rule, const Diagnostic& fault) {
    sections_.push_back({rule, fault.message});
}

void Report::add(const Rule& rule, const MacroTable& macros, Checker& checker, Job& job) {
    std::vector<Expansion> expansions;
    try {
        expansions = expandRule(rule.formula, macros, job);
    } catch (const Failure& failure) {
        failed(rule, failure.diagnostic());
    }
    for (const Expansion& each : expansions) {
        const Rule expanded = expandedRule(rule, each, macros);
        try {
            checked(expanded, checkWithActivations(each.text, checker, job), {}, checker, job);
        } catch (const Failure& failure) {
            failed(expanded, failure.diagnostic());
        }
    }
}

} // namespace dltl::core

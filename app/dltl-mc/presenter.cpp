#include "presenter.h"

#include "base/csv_cell.h"
#include "base/json_value.h"
#include "base/number_text.h"
#include "base/text.h"
#include "session/reply_text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <fcntl.h>
#include <unistd.h>

namespace dltl::console {
namespace {

using core::concat;
using core::json;

/// A stream to standard output that only we can write to. What Python's code prints, or the
/// programs that it starts, then goes to standard error.
std::FILE* reserveStandardOutput() {
#ifdef _WIN32
    std::FILE* reserved = fdopen(dup(fileno(stdout)), "w");
#else
    std::FILE* reserved = fdopen(fcntl(fileno(stdout), F_DUPFD_CLOEXEC, 3), "w");
#endif
    if (reserved == nullptr || dup2(fileno(stderr), fileno(stdout)) < 0)
        throw core::Failure("cannot write to standard output");
    return reserved;
}

void printJson(std::FILE* stream, const QJsonObject& object) {
    print(stream, QJsonDocument(object).toJson(QJsonDocument::Compact).toStdString() + '\n');
}

} // namespace

void print(std::FILE* stream, std::string_view text) {
    // Flushed at once, for a program that waits for each answer and to keep both streams in order.
    std::fwrite(text.data(), 1, text.size(), stream);
    std::fflush(stream);
}

Presenter::Presenter(Format format, bool confirmsWrites, bool hasRuleColumn)
    : results_(format == Format::Text ? stdout : reserveStandardOutput()), format_(format),
      confirmsWrites_(confirmsWrites), hasRuleColumn_(hasRuleColumn) {}

void Presenter::start(const core::LogSummary& summary, std::optional<double> loadingSeconds) const {
    if (format_ == Format::Json)
        return;
    if (loadingSeconds)
        print(asides(),
              QString::asprintf("Loading time: %.4f seconds\n", *loadingSeconds).toStdString());
    show(summary);
    if (format_ == Format::Csv)
        print(results_, concat(hasRuleColumn_ ? "rule," : "",
                               "formula,satisfied,violated,percent,seconds\n"));
}

void Presenter::beginRule(const std::string& name) {
    rule_ = name;
    if (format_ == Format::Text)
        print(results_, name + ":\n");
}

void Presenter::prompt(std::string_view text) const {
    if (format_ == Format::Text)
        print(results_, text);
}

void Presenter::show(const core::Diagnostic& diagnostic) const {
    print(stderr, diagnostic.render() + '\n');
}

void Presenter::show(const core::CheckResult& result) const {
    const core::Verdicts& verdicts = result.verdicts;
    if (format_ == Format::Json) {
        QJsonObject object{{"formula", json(result.text)},
                           {"satisfied", json(verdicts.satisfiedCount())},
                           {"violated", json(verdicts.violatedCount())},
                           {"percent", core::roundToDecimals(verdicts.percent(), 2)},
                           {"seconds", result.seconds}};
        const core::Activations* activations = verdicts.activations();
        object["vacuous"] = json(verdicts.tally().vacuous);
        object["activations"] =
            activations != nullptr ? json(activations->all.count()) : QJsonValue();
        object["violating_activations"] =
            activations != nullptr ? json(activations->violating.count()) : QJsonValue();
        if (verdicts.scope())
            object["scope"] = json(verdicts.scope()->formula);
        if (rule_)
            object["rule"] = json(*rule_);
        return printJson(results_, object);
    }
    const std::string rule = hasRuleColumn_ ? core::spreadsheetCell(rule_.value_or("")) + ',' : "";
    print(results_,
          concat(format_ == Format::Csv ? rule + core::spreadsheetCell(result.text) + ',' : "",
                 core::resultLine(result), '\n'));
}

void Presenter::show(const core::LogSummary& summary) const {
    if (format_ != Format::Json)
        return print(asides(), core::bannerOf(summary));
    printJson(results_, {{"command", "_INFO"},
                         {"file", json(summary.path)},
                         {"traces", json(summary.traceCount)},
                         {"events", json(summary.eventCount)},
                         {"atoms", json(summary.atomCount)},
                         {"columns", json(summary.columns)}});
}

void Presenter::show(const core::TraceList& list) const {
    if (format_ == Format::Json)
        return printJson(
            results_,
            {{"command", json(list.command)}, {"of", json(list.formula)}, {"ids", json(list.ids)}});
    print(asides(), core::idsLine(list.ids) + '\n');
}

void Presenter::show(const core::HelpText& help) const {
    if (format_ == Format::Json)
        return printJson(results_, {{"command", "_HELP"}, {"text", json(help.text)}});
    print(asides(), help.text);
}

void Presenter::show(const core::Answer& answer) const {
    format_ == Format::Json ? print(results_, answer.json + '\n') : print(asides(), answer.text);
}

void Presenter::show(const core::FilesWritten& files) const {
    if (confirmsWrites_)
        print(stderr, concat("Saved ", core::join(files.paths, ", "), "\n"));
}

void Presenter::show(const core::ShellRequest& request, const core::ShellResult& result) const {
    if (format_ != Format::Json)
        return print(asides(), result.output);
    printJson(results_, {{"command", json('@' + request.command)},
                         {"output", json(result.output)},
                         {"exit_code", result.exitCode}});
}

} // namespace dltl::console

#include "state/transcript.h"

#include "base/text.h"
#include "session/reply_text.h"
#include "session/session.h"
#include "session/shell.h"
#include "widgets/text.h"

#include <QElapsedTimer>
#include <QFileInfo>

namespace dltl::ui {
namespace {

class Transcriber {
public:
    using Print = std::function<void(QList<ConsoleLine>)>;

    Transcriber(const core::Statement& statement, core::Job& job, Print print)
        : statement_(statement), job_(job), print_(std::move(print)) {
        sinceFlush_.start();
    }

    StatementOutcome run(core::Session& session, const StatementSetting& setting) {
        const auto& [macros, supplier, scope] = setting;
        session.setMacros(macros);
        session.setScope(scope);
        session.setSupplier(supplier);
        session.execute(statement_, job_, [this](const core::Reply& reply) {
            constexpr int flushMilliseconds = 100;
            std::visit([this](const auto& value) { show(value); }, reply);
            if (sinceFlush_.hasExpired(flushMilliseconds))
                flush();
        });
        flush();
        for (const core::MacroDefinition& macro : session.macros().all())
            if (std::find(macros.begin(), macros.end(), macro) == macros.end())
                outcome_.definedMacros.push_back(macro);
        if (session.scope() != scope)
            outcome_.scope = session.scope();
        outcome_.supplierBefore = supplier;
        outcome_.supplierAfter = session.supplier();
        outcome_.hasEnded = session.takeEnd();
        return outcome_;
    }

private:
    using Kind = ConsoleLine::Kind;

    void add(Kind kind, std::string_view text) { lines_ += consoleLinesOf(kind, text); }

    void flush() {
        lines_.remove(0, std::max<qsizetype>(lines_.size() - ConsoleLine::mostKept, 0));
        print_(std::exchange(lines_, {}));
        sinceFlush_.restart();
    }

    void show(const core::Diagnostic& diagnostic) {
        hasComplained_ = true;
        outcome_.needsPython = outcome_.needsPython || diagnostic.needsPython();
        if (diagnostic.isError()) {
            ++outcome_.formulaCount;
            outcome_.lastFormula.clear();
        }
        add(diagnostic.isError()                          ? Kind::Error
            : diagnostic.severity == core::Severity::Note ? Kind::Note
                                                          : Kind::Warning,
            diagnostic.render());
    }

    void show(const core::CheckResult& result) {
        ++outcome_.formulaCount;
        outcome_.lastFormula = result.text;
        add(Kind::Output, core::resultLine(result) +
                              (result.text == statement_.text() ? "" : "    " + result.text));
    }

    void show(const core::TraceList& list) {
        constexpr std::size_t mostIds = 100;
        add(Kind::Output,
            core::idsLine(std::span(list.ids).first(std::min(list.ids.size(), mostIds))));
        // After a warning, the traces are not those of the formula in the window.
        if (list.ids.size() > mostIds)
            add(Kind::Note,
                core::concat("and ", core::grouped(list.ids.size() - mostIds),
                             hasComplained_ ? " more" : " more, which the list of traces shows"));
        if (!hasComplained_)
            outcome_.listed = list.command == "_WHO" ? core::VerdictFilter::NotViolated
                                                     : core::VerdictFilter::Violated;
    }

    void show(const core::LogSummary& summary) { add(Kind::Output, core::bannerOf(summary)); }
    void show(const core::HelpText& help) { add(Kind::Output, help.text); }
    void show(const core::Answer& answer) { add(Kind::Output, answer.text); }

    void show(const core::FilesWritten& files) {
        for (const std::string& path : files.paths)
            lines_.append({Kind::Note, "Saved " + QFileInfo(qt(path)).absoluteFilePath()});
    }

    void show(const core::ShellRequest& request) {
        const core::ShellResult result =
            core::runShell(request.command, {.capturesOutput = true, .capturesErrors = true}, job_);
        if (!result.output.empty())
            add(Kind::Output, result.output);
        if (result.exitCode != 0)
            show(statement_.locate({core::Severity::Error, result.fault()}, {}));
    }

    const core::Statement& statement_;
    core::Job& job_;
    Print print_;
    QList<ConsoleLine> lines_;
    QElapsedTimer sinceFlush_;
    StatementOutcome outcome_;
    bool hasComplained_ = false;
};

} // namespace

QList<ConsoleLine> consoleLinesOf(ConsoleLine::Kind kind, std::string_view text) {
    constexpr std::size_t longestLine = 4000;
    if (text.ends_with('\n'))
        text.remove_suffix(1);
    QList<ConsoleLine> lines;
    for (const std::string_view line : core::split(text, '\n'))
        lines.append(
            {kind, qt(line.substr(0, longestLine)) + (line.size() > longestLine ? "…" : "")});
    return lines;
}

StatementOutcome transcribe(core::Session& session, const core::Statement& statement,
                            const StatementSetting& setting, core::Job& job,
                            std::function<void(QList<ConsoleLine>)> print) {
    return Transcriber(statement, job, std::move(print)).run(session, setting);
}

} // namespace dltl::ui

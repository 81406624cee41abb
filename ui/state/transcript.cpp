// Runs a statement for the console panel, and turns its replies into lines.
#include "state/console_session.h"

#include "base/text.h"
#include "console/reply_text.h"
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

    StatementOutcome run(core::Session& session) {
        outcome_.before = session.analysis();
        session.execute(statement_, job_, [this](const core::Reply& reply) {
            constexpr int flushMilliseconds = 100;
            std::visit([this](const auto& value) { show(value); }, reply);
            if (sinceFlush_.hasExpired(flushMilliseconds))
                flush();
        });
        flush();
        outcome_.after = session.analysis();
        try {
            if (outcome_.last && outcome_.last->outcomes)
                outcome_.last =
                    core::shared(session.evaluator().withBreaches(*outcome_.last, job_));
        } catch (const core::Failure& failure) {
            outcome_.last = core::shared({.analysis = outcome_.after,
                                          .text = outcome_.last->text,
                                          .fault = failure.diagnostic()});
        }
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
        add(diagnostic.isError()                          ? Kind::Error
            : diagnostic.severity == core::Severity::Note ? Kind::Note
                                                          : Kind::Warning,
            diagnostic.render());
    }

    void show(const core::CheckedRule& rule) {
        const core::Result& result = *(outcome_.last = rule.result);
        std::string text = core::textOf(rule);
        if (result.outcomes && result.text != statement_.text())
            text.insert(text.size() - 1, "    " + result.text);
        if (!text.empty())
            add(Kind::Output, text);
    }

    void show(const core::TraceList& list) {
        constexpr std::size_t mostIds = 100;
        core::TraceList head = list;
        head.ids.resize(std::min(list.ids.size(), mostIds));
        add(Kind::Output, core::textOf(head));
        // After a warning, the traces are not those of the formula in the window.
        if (list.ids.size() > mostIds)
            add(Kind::Note,
                core::concat("and ", core::grouped(list.ids.size() - mostIds),
                             hasComplained_ ? " more" : " more, which the list of traces shows"));
        if (!hasComplained_)
            outcome_.listed =
                list.areSatisfying ? core::VerdictFilter::Satisfied : core::VerdictFilter::Violated;
    }

    void show(const auto& answer) { add(Kind::Output, core::textOf(answer)); }

    void show(const core::FilesWritten& files) {
        for (const std::string& path : files.paths)
            lines_.append({Kind::Note, "Saved " + QFileInfo(qt(path)).absoluteFilePath()});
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
                            core::Job& job, std::function<void(QList<ConsoleLine>)> print) {
    return Transcriber(statement, job, std::move(print)).run(session);
}

} // namespace dltl::ui

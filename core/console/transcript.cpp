#include "console/transcript.h"

#include "base/qt_text.h"
#include "base/text.h"
#include "console/commands.h"
#include "console/reply_text.h"

#include <QElapsedTimer>
#include <QFileInfo>

#include <utility>

namespace dltl::core {
namespace {

class Transcriber {
public:
    using Print = std::function<void(std::vector<ConsoleLine>)>;

    Transcriber(const Statement& statement, Job& job, Print print)
        : statement_(statement), job_(job), print_(std::move(print)) {
        sinceFlush_.start();
    }

    StatementOutcome run(Session& session) {
        outcome_.before = session.analysis();
        session.execute(statement_, job_, [this](const Reply& reply) {
            constexpr int flushMilliseconds = 100;
            std::visit([this](const auto& value) { show(value); }, reply);
            if (sinceFlush_.hasExpired(flushMilliseconds))
                flush();
        });
        flush();
        outcome_.after = session.analysis();
        try {
            if (outcome_.last && outcome_.last->outcomes)
                outcome_.last = shared(session.evaluator().withBreaches(*outcome_.last, job_));
        } catch (const Failure& failure) {
            outcome_.last = shared({.analysis = outcome_.after,
                                    .text = outcome_.last->text,
                                    .fault = failure.diagnostic()});
        }
        outcome_.hasEnded = session.takeEnd();
        return outcome_;
    }

private:
    using Kind = ConsoleLine::Kind;

    void add(Kind kind, std::string_view text) {
        std::ranges::move(consoleLinesOf(kind, text), std::back_inserter(lines_));
    }

    void flush() {
        if (lines_.size() > ConsoleLine::mostKept)
            lines_.erase(lines_.begin(), lines_.end() - ConsoleLine::mostKept);
        print_(std::exchange(lines_, {}));
        sinceFlush_.restart();
    }

    void show(const Diagnostic& diagnostic) {
        hasComplained_ = true;
        outcome_.needsPython = outcome_.needsPython || diagnostic.needsPython();
        add(diagnostic.isError()                    ? Kind::Error
            : diagnostic.severity == Severity::Note ? Kind::Note
                                                    : Kind::Warning,
            diagnostic.render());
    }

    void show(const CheckedRule& rule) {
        const Result& result = *(outcome_.last = rule.result);
        std::string text = textOf(rule);
        if (result.outcomes && result.text != statement_.text())
            text.insert(text.size() - 1, "    " + result.text);
        if (!text.empty())
            add(Kind::Output, text);
    }

    void show(const TraceList& list) {
        constexpr std::size_t mostIds = 100;
        TraceList head = list;
        head.ids.resize(std::min(list.ids.size(), mostIds));
        add(Kind::Output, textOf(head));
        // After a warning, the traces are not those of the formula in the window.
        if (list.ids.size() > mostIds)
            add(Kind::Note,
                concat("and ", grouped(list.ids.size() - mostIds),
                       hasComplained_ ? " more" : " more, which the list of traces shows"));
        if (!hasComplained_)
            outcome_.listed =
                list.areSatisfying ? VerdictFilter::Satisfied : VerdictFilter::Violated;
    }

    void show(const auto& answer) { add(Kind::Output, textOf(answer)); }

    void show(const FilesWritten& files) {
        for (const std::string& path : files.paths)
            lines_.push_back(
                {Kind::Note, "Saved " + QFileInfo(qt(path)).absoluteFilePath().toStdString()});
    }

    const Statement& statement_;
    Job& job_;
    Print print_;
    std::vector<ConsoleLine> lines_;
    QElapsedTimer sinceFlush_;
    StatementOutcome outcome_;
    bool hasComplained_ = false;
};

} // namespace

std::vector<ConsoleLine> consoleLinesOf(ConsoleLine::Kind kind, std::string_view text) {
    constexpr std::size_t longestLine = 4000;
    if (text.ends_with('\n'))
        text.remove_suffix(1);
    std::vector<ConsoleLine> lines;
    for (const std::string_view line : split(text, '\n'))
        lines.push_back(
            {kind, concat(line.substr(0, longestLine), line.size() > longestLine ? "…" : "")});
    return lines;
}

StatementOutcome transcribe(Session& session, const Statement& statement, Job& job,
                            std::function<void(std::vector<ConsoleLine>)> print) {
    return Transcriber(statement, job, std::move(print)).run(session);
}

bool readsResults(const Statement& statement) {
    using enum CommandId;
    const std::optional<CommandId> command = commandIn(statement.text());
    return command == Who || command == WhoNot || command == Write || command == Export ||
           command == Why || command == Contrast || command == Vacuity || command == Similar;
}

} // namespace dltl::core

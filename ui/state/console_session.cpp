#include "state/console_session.h"

#include "base/text.h"
#include "common/text.h"
#include "session/commands.h"
#include "session/macro_definitions.h"
#include "session/reply_text.h"
#include "session/session.h"
#include "session/shell.h"

#include <QElapsedTimer>
#include <QFileInfo>

namespace dltl::ui {

using Kind = ConsoleLine::Kind;

namespace {

QList<ConsoleLine> linesOf(Kind kind, std::string_view text) {
    constexpr std::size_t longestLine = 4000;
    if (text.ends_with('\n'))
        text.remove_suffix(1);
    QList<ConsoleLine> lines;
    for (const std::string_view line : core::split(text, '\n'))
        lines.append(
            {kind, qt(line.substr(0, longestLine)) + (line.size() > longestLine ? "…" : "")});
    return lines;
}

bool isFormula(const core::Statement& statement) {
    return core::kindOfStatement(statement.text()) == core::StatementKind::Formula;
}

bool readsResults(const core::Statement& statement) {
    using enum core::CommandId;
    const std::optional<core::CommandId> command = core::commandIn(statement.text());
    return command == Who || command == WhoNot || command == Write || command == Export ||
           command == Why || command == Contrast || command == Vacuity || command == Similar;
}

} // namespace

/// What a statement did that the panels must follow.
struct ConsoleSession::Outcome {
    std::vector<core::MacroDefinition> definedMacros;
    std::size_t formulaCount = 0; ///< With or without a result.
    std::string lastFormula;      ///< Empty if it has no result.
    std::optional<core::VerdictFilter> listed;
    std::optional<std::string> scope; ///< If it set one.
    core::SupplierPtr supplierBefore;
    core::SupplierPtr supplierAfter;
    bool needsPython = false;
    bool hasEnded = false;
};

/// Runs one statement on the lane, and turns its replies into lines.
class ConsoleSession::Transcriber {
public:
    using Print = std::function<void(QList<ConsoleLine>)>;

    Transcriber(const core::Statement& statement, core::Job& job, Print print)
        : statement_(statement), job_(job), print_(std::move(print)) {
        sinceFlush_.start();
    }

    Outcome run(core::Session& session, const std::vector<core::MacroDefinition>& macros,
                const core::SupplierPtr& supplier, const std::string& scope) {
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
    void add(Kind kind, std::string_view text) { lines_ += linesOf(kind, text); }

    void flush() {
        lines_.remove(0, std::max<qsizetype>(lines_.size() - ConsoleLine::mostKept, 0));
        print_(std::exchange(lines_, {}));
        sinceFlush_.restart();
    }

    void show(const core::Diagnostic& diagnostic) {
        hasComplained_ = true;
        outcome_.needsPython = outcome_.needsPython || diagnostic.needsPython;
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
    Outcome outcome_;
    bool hasComplained_ = false;
};

ConsoleSession::ConsoleSession(Document& document, Propositions& propositions, LiveCheck& live,
                               Browsing& browsing, Modelling& modelling, Lanes& lanes)
    : document_(document), propositions_(propositions), live_(live), browsing_(browsing),
      modelling_(modelling), lane_(lanes, "Running the console's statement") {
    connect(&document, &Document::logChanged, this, &ConsoleSession::startSession);
    connect(&modelling, &Modelling::changed, this, &ConsoleSession::startSession);
    connect(&lanes, &Lanes::busyChanged, this, &ConsoleSession::runNext, Qt::QueuedConnection);
    connect(&propositions, &Propositions::changed, this, [this] { lastFormula_.clear(); });
    connect(&document, &Document::scopeChanged, this, [this] { lastFormula_.clear(); });
    connect(&propositions, &Propositions::printed, this, [this](const QString& text) {
        emit printed(linesOf(Kind::Output, text.toStdString()));
    });
    connect(&live, &LiveCheck::confirmed, this, &ConsoleSession::noteEditorFormula);
    connect(&live, &LiveCheck::changed, this, [this] { isEchoing_ = false; });
    connect(&lane_, &Lane::cancelledByUser, this, [this] {
        dropRequests();
        emit printed({{Kind::Error, "Cancelled."}});
    });
}

void ConsoleSession::dropRequests() {
    waiting_.clear();
    isRunning_ = false;
    formulasAhead_ = 0;
    lastFormula_.clear();
}

void ConsoleSession::startSession() {
    const OpenLogPtr& log = document_.ownLog();
    const core::ProcessModelPtr model =
        document_.isShowingRun() && !log ? modelling_.model() : nullptr;
    if (std::exchange(subject_, log     ? log->events
                                : model ? model->vocabulary
                                        : nullptr) == subject_)
        return;
    lane_.cancel();
    dropRequests();
    editorResults_.clear();
    session_ = nullptr;
    if (!subject_)
        return;
    session_ = std::make_shared<core::Session>(subject_, core::SessionOptions{.model = model});
    emit printed({{Kind::Note, "A new session on " + fileNameOf(subject_->path()) +
                                   ". _HELP lists the commands."}});
}

void ConsoleSession::run(core::Statement statement) {
    if (!session_)
        return;
    document_.leaveRun();
    if (formulasAhead_ == 0 && readsResults(statement))
        noteEditorFormula();
    if (!isRunning_ && waiting_.empty() &&
        (isFormula(statement) || core::commandIn(statement.text()) == core::CommandId::Load))
        propositions_.refresh();
    formulasAhead_ += isFormula(statement) ? 1 : 0;
    waiting_.push_back({std::move(statement), std::exchange(editorResults_, {})});
    runNext();
}

void ConsoleSession::noteEditorFormula() {
    const CheckedPtr checked = live_.state() == LiveCheck::State::Done && !document_.isShowingRun()
                                   ? live_.checked()
                                   : nullptr;
    if (live_.state() == LiveCheck::State::Empty || isEchoing_ ||
        (checked && checked->result.text == lastFormula_))
        return;
    editorResults_.push_back(checked);
    lastFormula_ = checked ? checked->result.text : "";
}

void ConsoleSession::runNext() {
    if (isRunning_ || waiting_.empty())
        return;
    document_.leaveRun();
    if (propositions_.isLoading())
        return;
    isRunning_ = true;
    Request request = std::move(waiting_.front());
    waiting_.pop_front();
    const core::Statement& statement = request.statement;
    emit printed({{Kind::Input, inOneLine(qt(statement.text()))}});
    lane_.append(
        [this, statement, session = session_, macros = document_.macros(),
         supplier = propositions_.supplier(), graph = propositions_.graph(),
         scope = document_.scope(),
         results = std::move(request.editorResults)](core::Job& job, const Lane::Post& post) {
            for (const CheckedPtr& checked : results)
                checked ? session->record(checked->result) : session->recordFailure();
            job.throwIfCancelled();
            session->setGraph(graph);
            Transcriber transcriber(statement, job, [&](QList<ConsoleLine> lines) {
                post([this, lines = std::move(lines)] { emit printed(lines); });
            });
            post([this, statement, outcome = transcriber.run(*session, macros, supplier, scope)] {
                follow(statement, outcome);
            });
        },
        [this, statement](const core::Diagnostic& fault) {
            emit printed({{Kind::Error, qt(fault.render())}});
            follow(statement, {});
        });
}

void ConsoleSession::follow(const core::Statement& statement, const Outcome& outcome) {
    for (const core::MacroDefinition& macro : outcome.definedMacros)
        document_.setMacro(macro.name, macro);
    if (outcome.supplierAfter != outcome.supplierBefore)
        propositions_.adopt(outcome.supplierBefore, outcome.supplierAfter);
    if (outcome.scope)
        document_.setScope(*outcome.scope);
    if (outcome.needsPython)
        propositions_.askForConsent();
    formulasAhead_ -= isFormula(statement) ? 1 : 0;
    // The formula that a `_RULE` made is shown like one that was typed.
    if (isFormula(statement) || !outcome.lastFormula.empty()) {
        lastFormula_ = outcome.lastFormula;
        // The last formula of a sweep is the one that `_WHO` speaks of.
        live_.load(isFormula(statement) ? statement.text() : outcome.lastFormula,
                   std::max<std::size_t>(outcome.formulaCount, 1) - 1);
        live_.confirm();
        isEchoing_ = true;
    }
    if (outcome.listed)
        browsing_.narrowTo(nullptr, {}, *outcome.listed);
    isRunning_ = false;
    if (outcome.hasEnded) {
        dropRequests();
        emit ended();
    }
    runNext();
}

} // namespace dltl::ui

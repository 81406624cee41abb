#include "state/console_session.h"

#include "report/messages.h"
#include "widgets/text.h"

namespace dltl::ui {

ConsoleSession::ConsoleSession(Document& document, const CurrentAnalysis& analysis, LiveCheck& live,
                               Browsing& browsing, Modelling& modelling, Lanes& lanes)
    : document_(document), analysis_(analysis), live_(live), browsing_(browsing),
      modelling_(modelling), lane_(lanes, "Running the console's statement") {
    connect(&document, &Document::logChanged, this, &ConsoleSession::startSession);
    connect(&modelling, &Modelling::changed, this, &ConsoleSession::startSession);
    connect(&lanes, &Lanes::busyChanged, this, &ConsoleSession::runNext, Qt::QueuedConnection);
    connect(&analysis, &CurrentAnalysis::changed, this, [this] { queue_.forgetLastFormula(); });

    connect(&analysis.propositions(), &Propositions::printed, this, [this](const QString& text) {
        emit printed(core::consoleLinesOf(core::ConsoleLine::Kind::Output, text.toStdString()));
    });
    connect(&live, &LiveCheck::confirmed, this, &ConsoleSession::noteEditorFormula);

    connect(&lane_, &Lane::cancelledByUser, this, [this] {
        queue_.dropStatements();
        emit printed({{core::ConsoleLine::Kind::Error, "Cancelled."}});
    });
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
    queue_ = {};
    session_ = nullptr;
    if (!subject_)
        return;
    session_ = std::make_shared<core::Session>(
        core::Analysis{.log = subject_},
        core::SessionOptions{.detail = core::Detail::Triggers,
                             .reportsOnGraph = false,
                             .shell = {.capturesOutput = true, .capturesErrors = true}});
    emit printed(
        {{core::ConsoleLine::Kind::Note, "A new session on " + core::shownNameOf(subject_->path()) +
                                             ". _HELP lists the commands."}});
}

void ConsoleSession::run(core::Statement statement) {
    if (!session_)
        return;
    document_.leaveRun();
    if (queue_.wouldReadEditor(statement))
        noteEditorFormula();
    if (queue_.isIdle() && core::usesPropositions(statement))
        analysis_.propositions().refresh();
    queue_.add(std::move(statement));
    runNext();
}

void ConsoleSession::noteEditorFormula() {
    if (live_.state() != LiveCheck::State::Empty)
        queue_.noteEditorResult(document_.isShowingRun() ? nullptr : live_.currentResult());
}

void ConsoleSession::runNext() {
    if (!queue_.canStart())
        return;
    document_.leaveRun();
    if (analysis_.propositions().isLoading() || !document_.log())
        return;
    core::QueuedStatement request = queue_.start();
    const core::Statement& statement = request.statement;
    emit printed({{core::ConsoleLine::Kind::Input, inOneLine(qt(statement.text())).toStdString()}});
    core::Analysis analysis = *analysis_.get();
    if (document_.isShowingRun()) {
        analysis.log = subject_;
        analysis.model = modelling_.model();
    }
    lane_.append(
        [this, statement, session = session_, analysis = core::snapshotOf(std::move(analysis)),
         results = std::move(request.editorResults),
         amounts = document_.workspace().amountColumn](core::Job& job, const Lane::Post& post) {
            for (const core::ResultPtr& result : results)
                session->record(result ? *result : core::Result());
            job.throwIfCancelled();
            session->setAnalysis(analysis);
            session->setAmountColumn(amounts);
            core::StatementOutcome outcome = core::transcribe(
                *session, statement, job, [&](std::vector<core::ConsoleLine> lines) {
                    post([this, lines = std::move(lines)] { emit printed(lines); });
                });
            post([this, statement, outcome = std::move(outcome)] { follow(statement, outcome); });
        },
        [this, statement](const core::Diagnostic& fault) {
            emit printed({{core::ConsoleLine::Kind::Error, fault.render()}});
            follow(statement, {});
        });
}

void ConsoleSession::follow(const core::Statement& statement,
                            const core::StatementOutcome& outcome) {
    if (const auto& [before, after] = std::tie(outcome.before, outcome.after); before != after) {
        for (const core::MacroDefinition& macro : after->macros)
            if (std::ranges::count(before->macros, macro) == 0)
                document_.setMacro(macro.name, macro);
        if (after->supplier != before->supplier)
            analysis_.propositions().adopt(before->supplier, after->supplier);
        if (after->scope != before->scope)
            document_.setScope(after->scope);
    }
    if (outcome.needsPython)
        analysis_.propositions().askForConsent();
    if (const auto shown = queue_.noteResult(statement, outcome.last, analysis_.get()))
        shown->isCurrent ? live_.adopt(shown->text, outcome.last)
                         : live_.load(shown->text, outcome.last->index);
    if (outcome.listed)
        browsing_.narrowTo(nullptr, {}, *outcome.listed);
    queue_.finish();
    if (outcome.hasEnded) {
        queue_.dropStatements();
        emit ended();
    }
    runNext();
}

} // namespace dltl::ui

#include "state/console_session.h"

#include "base/text.h"
#include "session/commands.h"
#include "session/macro_definitions.h"
#include "session/session.h"
#include "widgets/text.h"

namespace dltl::ui {
namespace {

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
        emit printed(consoleLinesOf(ConsoleLine::Kind::Output, text.toStdString()));
    });
    connect(&live, &LiveCheck::confirmed, this, &ConsoleSession::noteEditorFormula);
    connect(&live, &LiveCheck::changed, this, [this] { isEchoing_ = false; });
    connect(&lane_, &Lane::cancelledByUser, this, [this] {
        dropRequests();
        emit printed({{ConsoleLine::Kind::Error, "Cancelled."}});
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
    emit printed({{ConsoleLine::Kind::Note, "A new session on " + fileNameOf(subject_->path()) +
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
    emit printed({{ConsoleLine::Kind::Input, inOneLine(qt(statement.text()))}});
    lane_.append(
        [this, statement, session = session_, graph = propositions_.graph(),
         setting =
             StatementSetting{document_.macros(), propositions_.supplier(), document_.scope()},
         results = std::move(request.editorResults)](core::Job& job, const Lane::Post& post) {
            for (const CheckedPtr& checked : results)
                checked ? session->record(checked->result) : session->recordFailure();
            job.throwIfCancelled();
            session->setGraph(graph);
            StatementOutcome outcome =
                transcribe(*session, statement, setting, job, [&](QList<ConsoleLine> lines) {
                    post([this, lines = std::move(lines)] { emit printed(lines); });
                });
            post([this, statement, outcome = std::move(outcome)] { follow(statement, outcome); });
        },
        [this, statement](const core::Diagnostic& fault) {
            emit printed({{ConsoleLine::Kind::Error, qt(fault.render())}});
            follow(statement, {});
        });
}

void ConsoleSession::follow(const core::Statement& statement, const StatementOutcome& outcome) {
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

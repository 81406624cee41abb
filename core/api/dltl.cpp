#include <dltl/dltl.h>

#include "base/text.h"
#include "log/load.h"
#include "session/session.h"

namespace dltl {
namespace {

Error toError(const core::Diagnostic& diagnostic) {
    return {diagnostic.render(), diagnostic.place.line,
            diagnostic.source.empty() ? 0 : diagnostic.column()};
}

std::vector<std::string> rendered(const std::vector<core::Diagnostic>& diagnostics,
                                  const std::string& source = {}) {
    std::vector<std::string> messages;
    for (core::Diagnostic diagnostic : diagnostics) {
        diagnostic.source = source;
        messages.push_back(diagnostic.render());
    }
    return messages;
}

std::size_t checked(std::size_t index, std::size_t count) {
    if (index >= count)
        throw std::out_of_range(core::concat("dltl: ", index, " is not below ", count));
    return index;
}

} // namespace

struct Log::Data : core::LoadedLog {};

Log Log::load(const std::string& path) {
    try {
        core::Job job;
        return Log(std::make_shared<const Data>(Data{core::loadLog(path, {}, job)}));
    } catch (const core::Failure& failure) {
        throw toError(failure.diagnostic());
    }
}

std::size_t Log::traceCount() const {
    return data_->log->traceCount();
}

std::size_t Log::eventCount() const {
    return data_->log->eventCount();
}

std::string Log::traceId(std::size_t trace) const {
    return std::string(data_->log->traceId(checked(trace, traceCount())));
}

std::size_t Log::traceLength(std::size_t trace) const {
    return data_->log->eventsOf(checked(trace, traceCount())).size();
}

std::vector<std::string> Log::atoms() const {
    return data_->log->atoms();
}

std::vector<std::string> Log::warnings() const {
    return rendered(data_->warnings);
}

struct Result::Data : core::CheckResult {};

std::string Result::formula() const {
    return data_->text;
}

std::size_t Result::satisfiedCount() const {
    return data_->verdicts.satisfiedCount();
}

std::size_t Result::violatedCount() const {
    return data_->verdicts.violatedCount();
}

double Result::percent() const {
    return data_->verdicts.percent();
}

bool Result::satisfies(std::size_t trace) const {
    return holdsAt(trace, 0);
}

bool Result::holdsAt(std::size_t trace, std::size_t event) const {
    const core::EventLog& log = data_->verdicts.log();
    const core::EventRange events = log.eventsOf(checked(trace, log.traceCount()));
    return data_->verdicts.truth()[events.begin + checked(event, events.size())];
}

std::vector<std::string> Result::warnings() const {
    return rendered(data_->warnings, data_->text);
}

struct Session::Data {
    core::Session session;
    core::Job job;
};

Session::Session(const Log& log)
    : data_(new Data{core::Session(log.data_->log, {.isSafe = true})}) {}
Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;
Session::~Session() = default;

Result Session::check(const std::string& formula) {
    const core::Statement statement(formula);
    try {
        data_->job.restart();
        if (core::kindOfStatement(statement.text()) != core::StatementKind::Formula ||
            data_->session.macros().expand(statement.text(), data_->job).size() != 1)
            throw core::Failure("check() takes exactly one formula; use execute() for the rest");
    } catch (const std::exception& failure) {
        throw toError({core::Severity::Error, failure.what()});
    }
    return execute(formula).at(0);
}

std::vector<Result> Session::execute(const std::string& statement) {
    std::vector<Result> results;
    std::optional<core::Diagnostic> error;
    data_->job.restart();
    data_->session.execute(core::Statement(statement), data_->job, [&](const core::Reply& reply) {
        if (const auto* result = std::get_if<core::CheckResult>(&reply))
            results.push_back(Result(std::make_shared<const Result::Data>(Result::Data{*result})));
        if (const auto* found = std::get_if<core::Diagnostic>(&reply);
            found != nullptr && found->isError() && !error)
            error = *found;
    });
    if (error)
        throw toError(*error);
    return results;
}

void Session::cancel() {
    data_->job.cancel();
}

double Session::progress() const {
    return data_->job.progress();
}

} // namespace dltl

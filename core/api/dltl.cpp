#include <dltl/dltl.h>

#include "api/access.h"
#include "base/text.h"
#include "log/import/load.h"

#include <stdexcept>

namespace dltl {

struct Log::Data : core::LoadedLog {};
struct Result::Data : core::Result {};
struct Session::Data {
    core::AnalysisPtr analysis;
    core::Evaluator evaluator;
};

namespace {

using detail::Access;
using detail::attempt;

std::vector<std::string> rendered(const core::ImportReport& report, core::Severity least) {
    std::vector<std::string> messages;
    for (const core::ImportReport::Finding& finding : report.findings)
        if (finding.message.severity >= least)
            messages.push_back(finding.message.render());
    return messages;
}

std::size_t checked(std::size_t index, std::size_t count) {
    if (index >= count)
        throw std::out_of_range(core::concat("dltl: ", index, " is not below ", count));
    return index;
}

} // namespace

const char* Error::what() const noexcept {
    return data_->message.c_str();
}

std::size_t Error::line() const {
    return data_->diagnostic.place.line;
}

std::size_t Error::column() const {
    return data_->diagnostic.source.empty() ? 0 : data_->diagnostic.column();
}

std::string Error::mended() const {
    return data_->diagnostic.mended;
}

const char* Cancelled::what() const noexcept {
    return "cancelled";
}

Progress::Progress() : data_(std::make_shared<Data>()) {}

void Progress::cancel() const {
    data_->cancel();
}

double Progress::fraction() const {
    return data_->progress();
}

Log Log::load(const std::string& path, const ImportOptions& options, const Progress& progress) {
    return Access::wrap<Log>(attempt({}, [&] {
        return core::loadLog(path, {.import = detail::inCore(options)}, Access::dataOf(progress));
    }));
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

std::vector<std::string> Log::importReport() const {
    return rendered(data_->report, core::Severity::Note);
}

std::vector<std::string> Log::warnings() const {
    return rendered(data_->report, core::Severity::Warning);
}

std::string Result::formula() const {
    return data_->text;
}

std::string Result::sentence() const {
    return data_->description;
}

bool Result::covers(std::size_t trace) const {
    return data_->outcomes->covers(checked(trace, data_->outcomes->log().traceCount()));
}

std::size_t Result::count(Outcome outcome) const {
    return data_->tally().of(static_cast<core::Outcome>(outcome));
}

Outcome Result::outcome(std::size_t trace) const {
    return covers(trace) ? static_cast<Outcome>(data_->outcomes->of(trace))
                         : Outcome::NotApplicable;
}

std::optional<double> Result::passRate() const {
    return data_->tally().passRate();
}

std::size_t Result::satisfiedCount() const {
    return data_->tally().satisfied();
}

std::size_t Result::violatedCount() const {
    return data_->tally().violated();
}

double Result::percent() const {
    return data_->tally().percent();
}

bool Result::satisfies(std::size_t trace) const {
    return holdsAt(trace, 0);
}

bool Result::holdsAt(std::size_t trace, std::size_t event) const {
    const core::EventLog& log = data_->outcomes->log();
    const core::EventRange events = log.eventsOf(checked(trace, log.traceCount()));
    return data_->outcomes->truth()[events.begin + checked(event, events.size())] || !covers(trace);
}

std::vector<std::string> Result::warnings() const {
    return detail::rendered(data_->warnings, data_->text);
}

Session::Session(const Log& log, const Settings& settings)
    : data_(
          new Data{core::snapshotOf({.log = Access::dataOf(log).log,
                                     .activities = {settings.knownActivities, settings.closedAfter},
                                     .calendar = {settings.workingHours, settings.holidays}})}) {
    attempt({}, [&] { return core::calendarOf(data_->analysis->calendar); });
}
Session::Session(Session&&) noexcept = default;
Session& Session::operator=(Session&&) noexcept = default;
Session::~Session() = default;

Result Session::check(const std::string& rule, const Progress& progress) {
    return Access::wrap<Result>(
        detail::evaluate(data_->analysis, rule, data_->evaluator, progress));
}

} // namespace dltl

#include "state/log_import.h"

#include "log/import/load.h"

namespace dltl::ui {

LogImport::LogImport(Consent& consent, Lanes& lanes)
    : consent_(consent), lane_(lanes, "Loading the log") {
    connect(&lane_, &Lane::cancelledByUser, this, &LogImport::abandon);
}

void LogImport::begin(core::LogSource source, Asking asking,
                      std::optional<core::LogSource> appended) {
    if (!consent_.mayConnect(source)) {
        end();
        return emit failed(source, {});
    }
    draft_ = {std::move(source)};
    draft_.outline = core::outlineByName(draft_.source.path);
    appended_ = std::move(appended);
    isAccepted_ = asking == Asking::Never;
    isAsking_ = asking == Asking::Always ||
                (!isAccepted_ && draft_.outline.format == core::LogFormat::Table);
    load(0);
}

void LogImport::setOptions(core::ImportOptions options) {
    constexpr int typingMilliseconds = 200;
    if (options == draft_.source.options)
        return;
    draft_.setOptions(std::move(options));
    isAccepted_ = false;
    consent_.allowConnection(draft_.source); // Any new query is the user's own.
    load(typingMilliseconds);
}

void LogImport::load(int delayMilliseconds) {
    loaded_ = nullptr;
    draft_.loaded = {};
    draft_.fault.reset();
    lane_.replace(
        [this, source = draft_.source](core::Job& job, const Lane::Post& post) {
            const core::LogOutline outline = core::outlineOfLog(source.path, source.options, job);
            post([this, outline] {
                draft_.outline = outline;
                isAsking_ = isAsking_ || (!isAccepted_ && outline.format == core::LogFormat::Ocel);
                emit changed();
            });
            if (outline.format == core::LogFormat::Table) {
                post([this, mapping = core::proposeMapping(source.path, source.options, job)] {
                    draft_.mapping = mapping;
                    emit changed();
                });
            }
            const OpenLogPtr log = core::loadOpenLog(source, job);
            post([this, log, choices = core::importChoicesOf(*log->events)] {
                adopt(log, choices);
            });
        },
        [this](const core::Diagnostic& fault) {
            draft_.fault = fault;
            isAsking_ = isAsking_ || (!isAccepted_ && draft_.awaitsChoice());
            isAccepted_ = false;
            if (isAsking_)
                return emit changed();
            const core::LogSource source = draft_.source;
            draft_.source = {};
            emit failed(source, fault);
            end();
        },
        delayMilliseconds);
    emit changed();
}

void LogImport::adopt(OpenLogPtr log, core::ImportChoices choices) {
    loaded_ = std::move(log);
    draft_.setLoaded({loaded_->events, loaded_->report}, std::move(choices));
    if (isAccepted_ || (!isAsking_ && !draft_.choices.makeADifference))
        return accept();
    isAsking_ = true;
    emit changed();
}

void LogImport::accept() {
    isAccepted_ = !draft_.fault;
    if (!loaded_)
        return;
    const OpenLogPtr log = loaded_;
    draft_.source = {};
    emit finished(log);
    end();
}

void LogImport::abandon() {
    emit abandoned();
    end();
}

void LogImport::end() {
    lane_.cancel();
    draft_.source = {};
    isAsking_ = false;
    loaded_ = nullptr;
    draft_.loaded = {};
    emit changed();
}

} // namespace dltl::ui

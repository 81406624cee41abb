#include "state/log_import.h"

#include "log/import/load.h"

namespace dltl::ui {

OpenLogPtr openLog(core::LogSource source, core::Job& job) {
    core::LoadedLog loaded = core::loadLog(source.path, {.import = source.options}, job);
    core::LogProfile profile = core::profileLog(*loaded.log, job);
    source.path = loaded.log->path();
    return std::make_shared<const OpenLog>(OpenLog{std::move(source), std::move(loaded.log),
                                                   std::move(loaded.report), std::move(profile)});
}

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
    source_ = std::move(source);
    appended_ = std::move(appended);
    outline_ = core::outlineByName(source_.path);
    isAccepted_ = asking == Asking::Never;
    isAsking_ = asking == Asking::Always || (!isAccepted_ && format() == core::LogFormat::Table);
    mapping_.reset();
    choices_ = {};
    load(0);
}

std::map<core::Role, std::size_t> LogImport::roles() const {
    if (!mapping_)
        return {};
    std::map<core::Role, std::size_t> roles = mapping_->roles;
    for (const auto& [role, name] :
         loaded_ ? loaded_->events->origin().roles : std::map<core::Role, std::string>())
        if (const auto column = std::ranges::find(mapping_->columns, name);
            column != mapping_->columns.end())
            roles[role] = column - mapping_->columns.begin();
    return roles;
}

void LogImport::setOptions(core::ImportOptions options) {
    constexpr int typingMilliseconds = 200;
    if (options == source_.options)
        return;
    if (options.sheet != source_.options.sheet || options.table != source_.options.table ||
        options.query != source_.options.query)
        mapping_.reset();
    source_.options = std::move(options);
    isAccepted_ = false;
    consent_.allowConnection(source_); // Any new query is the user's own.
    load(typingMilliseconds);
}

void LogImport::load(int delayMilliseconds) {
    loaded_ = nullptr;
    fault_.reset();
    lane_.replace(
        [this, source = source_](core::Job& job, const Lane::Post& post) {
            const core::LogOutline outline = core::outlineOfLog(source.path, source.options, job);
            post([this, outline] {
                outline_ = outline;
                isAsking_ = isAsking_ || (!isAccepted_ && outline.format == core::LogFormat::Ocel);
                emit changed();
            });
            if (outline.format == core::LogFormat::Table) {
                post([this, mapping = core::proposeMapping(source.path, source.options, job)] {
                    mapping_ = mapping;
                    emit changed();
                });
            }
            const OpenLogPtr log = openLog(source, job);
            post([this, log, choices = core::importChoicesOf(*log->events)] {
                adopt(log, choices);
            });
        },
        [this](const core::Diagnostic& fault) {
            fault_ = fault;
            isAccepted_ = false;
            if (isAsking_)
                return emit changed();
            const core::LogSource source = source_;
            source_ = {};
            emit failed(source, fault);
            end();
        },
        delayMilliseconds);
    emit changed();
}

void LogImport::adopt(OpenLogPtr log, core::ImportChoices choices) {
    loaded_ = std::move(log);
    // A filtered log no longer shows the other lifecycles.
    if (choices.lifecycles.size() < choices_.lifecycles.size())
        choices.lifecycles = choices_.lifecycles;
    choices_ = std::move(choices);
    if (isAccepted_ || (!isAsking_ && !choices_.makeADifference))
        return accept();
    isAsking_ = true;
    emit changed();
}

void LogImport::accept() {
    isAccepted_ = !fault_;
    if (!loaded_)
        return;
    const OpenLogPtr log = loaded_;
    source_ = {};
    emit finished(log);
    end();
}

void LogImport::abandon() {
    emit abandoned();
    end();
}

void LogImport::end() {
    lane_.cancel();
    source_ = {};
    isAsking_ = false;
    loaded_ = nullptr;
    emit changed();
}

} // namespace dltl::ui

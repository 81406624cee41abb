// A log on its way in: it is loaded with each choice of options, until the user takes one.
#pragma once

#include "editing/import_draft.h"
#include "state/consent.h"
#include "state/document.h"
#include "state/lane.h"

namespace dltl::ui {

class LogImport : public QObject {
    Q_OBJECT

public:
    enum class Asking {
        Always,
        IfThereIsAChoice, ///< For a table, an OCEL log, and an XES file with classifiers or
                          ///< lifecycles.
        Never,
    };

    LogImport(Consent& consent, Lanes& lanes);

    /// `appended` is the open log with this file added, if the user may want that instead.
    void begin(core::LogSource source, Asking asking, std::optional<core::LogSource> appended = {});
    /// The same for a server and a query that the user has just seen and agreed to.
    void connectTo(const core::LogSource& source, Asking asking) {
        consent_.allowConnection(source);
        begin(source, asking);
    }
    const std::optional<core::LogSource>& appended() const { return appended_; }
    void setOptions(core::ImportOptions options);
    /// In one of the `core::importFields`.
    void choose(std::string_view option, const std::string& value) {
        setOptions(draft_.withChoice(option, value));
    }
    /// Emits `finished` as soon as the log is loaded.
    void accept();
    void abandon();

    bool isActive() const { return !draft_.source.path.empty(); }
    bool isAsking() const { return isAsking_; }
    bool isLoading() const { return isActive() && !loaded_ && !draft_.fault; }
    double progress() const { return lane_.progress(); }
    const core::LogSource& source() const { return draft_.source; }
    const core::ImportDraft& draft() const { return draft_; }
    /// With the present options; null while loading, or after a failure.
    const OpenLogPtr& loaded() const { return loaded_; }

signals:
    void changed();
    void finished(const dltl::ui::OpenLogPtr& log);
    /// By the user, or for another import.
    void abandoned();
    /// While the user was not being asked, or for want of consent to connect. The import is then
    /// over.
    void failed(const dltl::core::LogSource& source, const dltl::core::Diagnostic& fault);

private:
    void load(int delayMilliseconds);
    void end();
    void adopt(OpenLogPtr log, core::ImportChoices choices);

    Consent& consent_;
    core::ImportDraft draft_;
    std::optional<core::LogSource> appended_;
    bool isAsking_ = false;
    bool isAccepted_ = false;
    OpenLogPtr loaded_;
    Lane lane_;
};

} // namespace dltl::ui

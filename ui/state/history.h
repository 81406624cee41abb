// The formulas that were checked, kept from one run of the program to the next.
#pragma once

#include "state/live_check.h"
#include "state/notices.h"
#include "workspace/history_file.h"

namespace dltl::ui {

class History : public QObject {
    Q_OBJECT

public:
    History(QString path, const Document& document, LiveCheck& live, Lanes& lanes,
            Notices& notices);

    const core::HistoryEntries& entries() const { return entries_; }

    /// What an entry starts with that is a question to the map, as in the console.
    static constexpr QLatin1String questionPrefix{"_PROB "};
    /// Without that.
    QStringList questions() const;
    void noteQuestion(const QString& question, const QString& outcome) {
        note(questionPrefix + question.trimmed(), outcome);
    }

    /// Notes the editor's text, unless it is a rule's. So a draft outlives its workspace.
    void keepDraft();
    void clear() {
        apply([](core::HistoryEntries& entries) { entries.clear(); });
    }

signals:
    void changed();

private:
    void noteCurrent();
    void note(const QString& formula, const QString& outcome);
    void apply(const std::function<void(core::HistoryEntries&)>& change);

    QString path_;
    const Document& document_;
    LiveCheck& live_;
    Notices& notices_;
    core::HistoryEntries entries_;
    QTimer dwell_;
    Lane lane_;
};

} // namespace dltl::ui

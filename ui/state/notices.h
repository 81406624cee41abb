// What the window has to tell or ask the user, without a dialog.
#pragma once

#include "state/lane.h"
#include "widgets/text.h"

namespace dltl::ui {

struct Notice {
    struct Button {
        QString text;
        std::function<void()> run;
        bool keepsNotice = false; ///< Because the user may yet back out of what it starts.
    };

    QString topic; ///< A notice takes the place of an earlier one on its topic.
    core::Severity severity = core::Severity::Note;
    QString text;
    QList<Button> buttons;
    QString details; ///< Shown in full, in a box of its own.
    bool outlastsWorkspace = false;
};

class Notices : public QObject {
    Q_OBJECT

public:
    void note(const QString& topic, const QString& text,
              const QList<Notice::Button>& buttons = {}) {
        emit posted({topic, core::Severity::Note, text, buttons});
    }
    void warn(const QString& topic, const QString& text,
              const QList<Notice::Button>& buttons = {}) {
        emit posted({topic, core::Severity::Warning, text, buttons});
    }
    void fail(const QString& topic, const QString& text,
              const QList<Notice::Button>& buttons = {}) {
        emit posted({topic, core::Severity::Error, text, buttons});
    }
    /// Shows a failure as an error on the topic.
    Lane::OnFailure onFailure(const QString& topic) {
        return [this, topic](const core::Diagnostic& fault) { fail(topic, sentenceOf(fault)); };
    }

signals:
    void posted(const dltl::ui::Notice& notice);
    void withdrawn(const QString& topic);
    /// Another workspace takes over, so the notices about this one go.
    void cleared();
    /// For the note at the foot of the window, which soon goes.
    void mentioned(const QString& text);
};

} // namespace dltl::ui

// The notices, one above the other at the top of the window.
#include "panels.h"

#include "state/notices.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QPainter>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>

namespace dltl::ui {
namespace {

constexpr qsizetype mostShown = 3;

class NoticeRow : public QWidget {
public:
    NoticeRow(const Notice& notice, const std::function<void()>& dismiss)
        : severity_(notice.severity) {
        constexpr qsizetype longestText = 700;
        setObjectName("notice");
        QLabel* text = paragraph("noticeText", notice.text.left(longestText));
        text->setTextInteractionFlags(Qt::TextSelectableByMouse);
        text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        auto* top = new QHBoxLayout;
        top->addWidget(text, 1);
        for (const Notice::Button& spec : notice.buttons) {
            auto* button = new QPushButton(spec.text);
            top->addWidget(button);
            connect(button, &QPushButton::clicked, this, [dismiss, spec] {
                if (!spec.keepsNotice)
                    dismiss();
                spec.run();
            });
        }
        auto* close = new QToolButton;
        close->setIcon(icon("close"));
        close->setAutoRaise(true);
        close->setToolTip("Dismiss");
        close->setAccessibleName("Dismiss");
        top->addWidget(close);
        connect(close, &QToolButton::clicked, this, dismiss);

        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(2 * fontMetrics().height(), 4, 6, 4);
        column->addLayout(top);
        if (!notice.details.isEmpty())
            column->addWidget(detailsBox(notice.details));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const int line = fontMetrics().height();
        const QColor colour = severity_ == core::Severity::Note      ? mutedColour(palette())
                              : severity_ == core::Severity::Warning ? warningColour(palette())
                                                                     : errorColour(palette());
        QPainter painter(this);
        painter.fillRect(rect().adjusted(0, 0, 0, -1),
                         mixed(palette().color(QPalette::Base), colour, 0.14));
        icon(iconOf(severity_)).paint(&painter, line / 2, line / 2, line, line);
    }

private:
    QWidget* detailsBox(const QString& details) const {
        constexpr qsizetype mostLines = 4;
        auto* box = new QPlainTextEdit(details);
        box->setObjectName("noticeDetails");
        box->setReadOnly(true);
        box->setTabChangesFocus(true);
        box->setFont(codeFont(font()));
        box->setFixedHeight(static_cast<int>(std::min(details.count('\n') + 1, mostLines) + 1) *
                            box->fontMetrics().lineSpacing());
        return box;
    }

    core::Severity severity_;
};

class NoticeBar : public QWidget {
public:
    explicit NoticeBar(Notices& notices) {
        stack(*this, {}, nullptr);
        connect(&notices, &Notices::posted, this, &NoticeBar::post);
        connect(&notices, &Notices::withdrawn, this, &NoticeBar::withdraw);
        connect(&notices, &Notices::cleared, this, [this] {
            for (const auto& [topic, row] : QList(rows_))
                if (!row->property("outlastsWorkspace").toBool())
                    withdraw(topic);
        });
    }

private:
    void post(const Notice& notice) {
        withdraw(notice.topic);
        // A note asks for nothing, so it is not worth room beside a later notice.
        for (const auto& [topic, row] : QList(rows_))
            if (row->property("isMereNote").toBool())
                withdraw(topic);
        auto* row = new NoticeRow(notice, [this, topic = notice.topic] { withdraw(topic); });
        row->setProperty("outlastsWorkspace", notice.outlastsWorkspace);
        row->setProperty("isMereNote",
                         notice.severity == core::Severity::Note && notice.buttons.isEmpty());
        rows_.append({notice.topic, row});
        layout()->addWidget(row);
        showLatest();
    }

    void withdraw(const QString& topic) {
        rows_.removeIf([&](const auto& entry) {
            if (entry.first == topic) {
                entry.second->hide();
                entry.second->deleteLater();
            }
            return entry.first == topic;
        });
        showLatest();
    }

    /// Older ones come back as these are dismissed.
    void showLatest() {
        for (qsizetype i = 0; i < rows_.size(); ++i)
            rows_[i].second->setVisible(i + mostShown >= rows_.size());
    }

    QList<std::pair<QString, QWidget*>> rows_; ///< With their topics, the oldest first.
};

} // namespace

QWidget* makeNoticeBar(Notices& notices) {
    return new NoticeBar(notices);
}

} // namespace dltl::ui

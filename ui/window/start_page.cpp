// What a window without a log shows: a way in for one's own file, the examples, and recent files.
#include "panels.h"

#include "files/recent_files.h"
#include "widgets/actions.h"
#include "widgets/cards.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QPainter>
#include <QPushButton>

namespace dltl::ui {
namespace {

struct Example {
    const char* title;
    const char* detail;
    const char* path;
};

constexpr Example examples[] = {
    {"Purchase to pay", "Approvals, deadlines and amounts in 20 purchases",
     "purchase-to-pay/purchase-to-pay.dltlw"},
    {"Orders", "Five orders in a .mod log, and a macro", "orders/orders.dltlw"},
    {"Clinic", "50 simulated patients, with RDF graphs", "synthea/clinic.dltlw"}};

/// A title over a muted line.
class Link : public PaintedButton {
public:
    Link(const QString& title, QString detail) : detail_(std::move(detail)) {
        named(this, title);
        setAccessibleDescription(detail_);
        setCursor(Qt::PointingHandCursor);
        setFixedHeight(2 * fontMetrics().height() + 12);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        const QColor text = palette().color(QPalette::Text);
        paintRounded(painter, rect(), 5,
                     mixed(palette().color(QPalette::Base), text, underMouse() ? 0.07 : 0),
                     hasFocus() ? text : lineColour(palette()));
        const QRect box = rect().adjusted(12, 6, -12, -6);
        paintLine(painter, box, Qt::AlignBottom, inOneLine(detail_), mutedColour(palette()),
                  Qt::ElideMiddle);
        painter.setFont(boldFont(font()));
        paintLine(painter, box, Qt::AlignTop, inOneLine(objectName()), text, Qt::ElideMiddle);
    }

private:
    QString detail_;
};

QWidget* words(const QString& text, LineLabel::Tone tone, double scale = 1, bool isBold = false) {
    auto* label = new LineLabel(text, tone, text);
    label->setToolTip({});
    scaleFont(*label, scale, isBold);
    return label;
}

class StartPage : public QWidget {
public:
    StartPage(const Actions& actions, const QString& examplesFolder, RecentFiles& recentFiles,
              OpenFile open)
        : recentFiles_(recentFiles), open_(std::move(open)) {
        using Tone = LineLabel::Tone;
        setObjectName("startPage");
        const int line = fontMetrics().height();
        auto* logo = new QLabel;
        logo->setPixmap(icon("workbench").pixmap(QSize(4 * line, 4 * line), devicePixelRatioF()));
        auto* button = new QPushButton(icon("open"), "Open a Log or Workspace…");
        button->setObjectName("startOpen");
        button->setAutoDefault(true);
        button->setMinimumSize(button->sizeHint() + QSize(line, line * 2 / 3));
        connect(button, &QPushButton::clicked, actions["file.open"], &QAction::trigger);
        setFocusProxy(button);

        auto* left = new QVBoxLayout;
        left->addWidget(logo);
        left->addWidget(words("DLTL Workbench", Tone::Normal, 2, true));
        left->addWidget(words("Does my process follow this rule?", Tone::Muted, 1.2));
        left->addSpacing(line);
        left->addWidget(button, 0, Qt::AlignLeft);
        left->addWidget(words("Or drop a workbook, a CSV or an XES file anywhere.", Tone::Muted));
        left->addWidget(
            new Pill("Connect to a database", Pill::Look::Link, actions["file.database"]), 0,
            Qt::AlignLeft);
        left->addSpacing(line);
        left->addWidget(words("Examples", Tone::Normal, 1.1, true));
        for (const auto& [title, detail, path] : examples)
            left->addWidget(link(title, detail, examplesFolder + '/' + path));
        left->addStretch();

        auto* right = new QVBoxLayout;
        auto* tutorial = new Link("Tutorial", "From a CSV file to a report, in ten minutes");
        connect(tutorial, &Link::clicked, actions["help.tutorial"], &QAction::trigger);
        right->addWidget(tutorial);
        right->addSpacing(line);
        right->addWidget(words("Recent files", Tone::Normal, 1.1, true));
        right->addLayout(recent_);
        right->addStretch();

        auto* columns = new QWidget;
        columns->setMaximumWidth(54 * line);
        auto* both = new QHBoxLayout(columns);
        both->addLayout(left, 1);
        both->addSpacing(3 * line);
        both->addLayout(right, 1);
        auto* page = new QGridLayout(this);
        page->addWidget(columns, 1, 1);
        for (const int outer : {0, 2}) {
            page->setRowStretch(outer, 2 + outer / 2);
            page->setColumnStretch(outer, 1);
        }
        page->setColumnStretch(1, 100);

        connect(&recentFiles, &RecentFiles::changed, this, &StartPage::listRecentFiles);
        listRecentFiles();
    }

private:
    QWidget* link(const QString& title, const QString& detail, const QString& path) {
        auto* button = new Link(title, detail);
        connect(button, &Link::clicked, this, [this, path] { open_(path); });
        return button;
    }

    void listRecentFiles() {
        while (const std::unique_ptr<QLayoutItem> item{recent_->takeAt(0)})
            delete item->widget();
        for (const QString& path : recentFiles_.paths())
            recent_->addWidget(link(fileNameOf(path.toStdString()),
                                    nativePathOf(path.left(path.lastIndexOf('/'))), path));
        if (recentFiles_.paths().isEmpty())
            recent_->addWidget(
                words("The files that you open appear here.", LineLabel::Tone::Muted));
    }

    RecentFiles& recentFiles_;
    OpenFile open_;
    QVBoxLayout* recent_ = new QVBoxLayout;
};

} // namespace

QWidget* makeStartPage(const Actions& actions, const QString& examplesFolder,
                       RecentFiles& recentFiles, const OpenFile& open) {
    return new StartPage(actions, examplesFolder, recentFiles, open);
}

} // namespace dltl::ui

#include "widgets/cards.h"

#include "widgets/cells.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QAction>
#include <QMenu>
#include <QPainter>
#include <QScrollArea>

namespace dltl::ui {
namespace {

constexpr double cardRadius = 6;

int gapFor(const QWidget& widget) {
    return widget.fontMetrics().height() * 2 / 3;
}

QWidget* inLine(QBoxLayout::Direction direction, std::initializer_list<LinePart> parts) {
    auto* line = new QWidget;
    auto* layout = new QBoxLayout(direction, line);
    layout->setContentsMargins({});
    layout->setSpacing(gapFor(*line));
    for (const auto& [widget, share] : parts) {
        if (widget == nullptr) {
            layout->addStretch(share);
            continue;
        }
        QSizePolicy policy = widget->sizePolicy();
        if (share > 0)
            direction == QBoxLayout::LeftToRight ? policy.setHorizontalPolicy(QSizePolicy::Ignored)
                                                 : policy.setVerticalPolicy(QSizePolicy::Ignored);
        widget->setSizePolicy(policy);
        layout->addWidget(widget, share);
    }
    return line;
}

/// Gives its one child all of its room, however much the words in that would like.
class FullSizeHolder : public QWidget {
public:
    explicit FullSizeHolder(QWidget* content) : content_(content) { content->setParent(this); }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { content_->resize(size()); }

private:
    QWidget* content_;
};

} // namespace

Pill::Pill(const QString& text, Look look, const std::function<void()>& run) : look_(look) {
    setObjectName(text);
    say(text);
    setCursor(Qt::PointingHandCursor);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    if (run)
        connect(this, &Pill::clicked, this, run);
}

Pill::Pill(const QString& text, Look look, QAction* action)
    : Pill(text, look, [action] { action->trigger(); }) {
    setToolTip(action->toolTip());
    setEnabled(action->isEnabled());
    connect(action, &QAction::changed, this, [=, this] { setEnabled(action->isEnabled()); });
}

void Pill::say(const QString& text) {
    setText(withoutMnemonics(inOneLine(text)));
}

void Pill::offer(const std::function<void(QMenu&)>& fill) {
    hasMenu_ = true;
    updateGeometry();
    connect(this, &Pill::clicked, this, [=, this] {
        QMenu* menu = transientMenu(*this);
        menu->setStyleSheet("QMenu { menu-scrollable: 1; }");
        fill(*menu);
        menu->popup(mapToGlobal(rect().bottomLeft()));
    });
}

QString Pill::shownText() const {
    return text().replace("&&", "&");
}

QSize Pill::sizeHint() const {
    const int line = fontMetrics().height();
    return {
        std::min(fontMetrics().horizontalAdvance(shownText() + (hasMenu_ ? " ▾" : "")), 22 * line) +
            (look_ == Look::Link ? 8 : line * 3 / 2),
        look_ == Look::Link   ? line + 4
        : look_ == Look::Chip ? line * 8 / 5
                              : line * 9 / 5};
}

QSize Pill::minimumSizeHint() const {
    return look_ == Look::Plain || look_ == Look::Primary
               ? sizeHint()
               : sizeHint().boundedTo({6 * fontMetrics().height(), QWIDGETSIZE_MAX});
}

void Pill::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setOpacity(isEnabled() ? 1 : 0.45);
    const QColor accent = accentColour(palette());
    const QColor base = palette().color(QPalette::Base);
    const QColor text = palette().color(QPalette::Active, QPalette::Text);
    const QColor fill = look_ == Look::Primary ? accent
                        : isChecked()          ? mixed(base, accent, 0.16)
                                               : base;
    if (look_ != Look::Link || hasFocus())
        paintRounded(painter, rect(), look_ == Look::Chip ? height() / 2.0 : cardRadius - 1,
                     mixed(fill, text, isEnabled() && underMouse() ? 0.07 : 0),
                     hasFocus()                              ? text
                     : look_ == Look::Primary || isChecked() ? accent
                                                             : mixed(base, text, 0.22));
    QFont look = font();
    look.setUnderline(look_ == Look::Link && isEnabled() && underMouse());
    painter.setFont(look);
    painter.setPen(look_ == Look::Primary ? base : look_ == Look::Link ? accent : text);
    const QString arrow = hasMenu_ ? " ▾" : "";
    const int room = width() - (look_ == Look::Link ? 2 : fontMetrics().height()) -
                     fontMetrics().horizontalAdvance(arrow);
    painter.drawText(rect(), Qt::AlignCenter | Qt::TextSingleLine,
                     fontMetrics().elidedText(shownText(), Qt::ElideRight, room) + arrow);
}

Pill* toggleChip(const QString& text, const std::function<void()>& run) {
    auto* chip = new Pill(text, Pill::Look::Chip, run);
    chip->setCheckable(true);
    return chip;
}

void addChoice(QMenu& menu, const QString& text, bool isChosen,
               const std::function<void()>& choose) {
    QAction* action =
        menu.addAction(withoutMnemonics(menu.fontMetrics().elidedText(
                           inOneLine(text), Qt::ElideRight, 40 * menu.fontMetrics().height())),
                       &menu, choose);
    action->setCheckable(isChosen);
    action->setChecked(isChosen);
}

Tile::Tile(const QString& name, std::optional<Truth> mark) : mark_(mark) {
    setObjectName(name);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(this, &Tile::clicked, this, [this] {
        if (go_ && !isStale(*this))
            std::function<void()>{go_}();
    });
}

void Tile::say(const QString& figure, const QString& words, std::function<void()> go) {
    figure_ = inOneLine(figure);
    words_ = inOneLine(words);
    go_ = std::move(go);
    setAccessibleName(figure_ + ' ' + words_);
    setToolTip(plainTip(accessibleName()));
    setCursor(go_ ? Qt::PointingHandCursor : Qt::ArrowCursor);
    update();
}

QSize Tile::sizeHint() const {
    return QSize(10, 4) * fontMetrics().height() + QSize(0, 4);
}

void Tile::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const int line = fontMetrics().height();
    const QColor text = palette().color(QPalette::Text);
    paintRounded(painter, rect(), cardRadius, palette().color(QPalette::Base),
                 hasFocus()            ? text
                 : go_ && underMouse() ? accentColour(palette())
                                       : lineColour(palette()));
    painter.setOpacity(isStale(*this) ? staleOpacity : 1);
    QRect box = rect().adjusted(line * 3 / 4, line / 2, -line / 2, -line / 2);
    paintLine(painter, box, Qt::AlignBottom, words_, mutedColour(palette()));

    QFont large = boldFont(scaledFont(font(), 1.6));
    painter.setFont(large);
    box.setHeight(box.height() - line);
    if (mark_) {
        paintMark(painter, QRect(box.left(), box.top(), line + 2, box.height()), *mark_, palette());
        box.setLeft(box.left() + line * 3 / 2);
    }
    large.setPointSizeF(
        large.pointSizeF() *
        std::clamp(box.width() / (painter.fontMetrics().horizontalAdvance(figure_) + 6.0), 0.65,
                   1.0));
    painter.setFont(large);
    paintLine(painter, box, Qt::AlignVCenter, figure_, text);
}

Card::Card(const QString& title, std::initializer_list<QWidget*> tools,
           std::initializer_list<QWidget*> body, QWidget* main) {
    const int gap = gapFor(*this);
    scaleFont(*title_, 1, true);
    title_->say(title);
    title_->setMinimumHeight(fontMetrics().height() + 4);
    auto* head = new QHBoxLayout;
    head->setContentsMargins(6, 0, 0, 0);
    head->addWidget(title_);
    for (QWidget* tool : tools)
        tool == nullptr ? head->addStretch() : head->addWidget(tool);
    if (title.isEmpty())
        title_->hide();

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(gap - 2, gap - 2, gap - 2, gap - 2);
    layout->setSpacing(gap / 2);
    layout->addLayout(head);
    for (QWidget* part : body)
        layout->addWidget(part, part == main ? 1 : 0);
    setFocusProxy(main);
}

void Card::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintRounded(painter, rect(), cardRadius, palette().color(QPalette::Base),
                 lineColour(palette()));
}

QWidget* sideBySide(std::initializer_list<LinePart> parts) {
    return inLine(QBoxLayout::LeftToRight, parts);
}

QWidget* oneAboveAnother(std::initializer_list<LinePart> parts) {
    return inLine(QBoxLayout::TopToBottom, parts);
}

void clearRow(QWidget& row) {
    while (const std::unique_ptr<QLayoutItem> item{row.layout()->takeAt(0)}) {
        if (QWidget* old = item->widget()) {
            old->hide();
            old->setParent(nullptr);
            old->deleteLater();
        }
    }
}

PageWidget::PageWidget(const QString& name) : emptyState_(new EmptyState(*this)) {
    setObjectName(name);
    layout()->setContentsMargins({});
    scaleFont(*emptyState_, 1.1);
}

void PageWidget::setContent(QWidget* content) {
    const int gap = gapFor(*this);
    content->setContentsMargins(gap, gap, gap, gap);
    content->layout()->setSizeConstraint(QLayout::SetNoConstraint);
    auto* holder = new FullSizeHolder(content);
    holder->setMinimumSize(QSize(66, 38) * fontMetrics().height());
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidgetResizable(true);
    area->setWidget(holder);
    layout()->addWidget(content_ = area);
}

void PageWidget::follow() {
    isDue_ = !isVisible();
    if (!isDue_)
        refresh();
}

void PageWidget::showInstead(const QString& sentence, const QString& button,
                             std::function<void()> run) {
    emptyState_->say(sentence, button, std::move(run));
    content_->setVisible(sentence.isEmpty());
}

bool PageWidget::lacksLog(bool isLacking) {
    showInstead(isLacking ? "No log is open." : "", "Open a Log…",
                [this] { window()->findChild<QAction*>("file.open")->trigger(); });
    return isLacking;
}

void PageWidget::showEvent(QShowEvent* /*event*/) {
    if (isDue_)
        follow();
}

} // namespace dltl::ui

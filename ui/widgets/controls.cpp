#include "widgets/controls.h"

#include "widgets/text.h"
#include "widgets/theme.h"

#include <QComboBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMenu>
#include <QPainter>
#include <QToolButton>

namespace dltl::ui {

LineLabel::LineLabel(const QString& name, Tone tone, const QString& text) : tone_(tone) {
    setObjectName(name);
    setTextFormat(Qt::PlainText);
    say(text);
}

void LineLabel::say(const QString& text, Tone tone) {
    tone_ = tone;
    setText(inOneLine(text));
    setToolTip(plainTip(text));
    update();
}

void LineLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const QColor colours[] = {palette().color(QPalette::WindowText), mutedColour(palette()),
                              warningColour(palette()), errorColour(palette())};
    painter.setPen(colours[static_cast<int>(tone_)]);
    const QRect box = contentsRect();
    painter.drawText(box, alignment().toInt() | Qt::TextSingleLine,
                     fontMetrics().elidedText(text(), Qt::ElideRight, box.width() + 1));
}

LineLabel::Tone toneOf(core::Severity severity) {
    return severity == core::Severity::Note      ? LineLabel::Tone::Muted
           : severity == core::Severity::Warning ? LineLabel::Tone::Warning
                                                 : LineLabel::Tone::Error;
}

QString iconOf(core::Severity severity) {
    return qt(core::iconNameOf(severity));
}

QLineEdit* searchField(const QString& name, const QString& placeholder) {
    auto* field = named(new QLineEdit, name, placeholder);
    field->setPlaceholderText(placeholder);
    field->setClearButtonEnabled(true);
    return field;
}

QWidget* toolRow(std::initializer_list<QWidget*> widgets, int verticalMargin) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(6, verticalMargin, 6, verticalMargin);
    layout->setSpacing(4);
    for (QWidget* widget : widgets)
        widget == nullptr ? layout->addStretch() : layout->addWidget(widget);
    return row;
}

QComboBox* picker(const QString& name, int characters) {
    auto* box = named(new QComboBox, name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(characters);
    box->setMaxVisibleItems(20);
    return box;
}

QWidget* fieldRow(std::initializer_list<QWidget*> widgets) {
    QWidget* row = toolRow(widgets);
    row->layout()->setContentsMargins({});
    return row;
}

QLabel* paragraph(const QString& name, const QString& text) {
    QLabel* label = plainLabel(text);
    label->setObjectName(name);
    label->setWordWrap(true);
    return label;
}

QLabel* wrappedLabel(const QString& name) {
    QLabel* label = paragraph(name);
    label->setContentsMargins(6, 2, 6, 2);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return label;
}

QToolButton* menuButton(const QString& name, const QString& text) {
    auto* button = new QToolButton;
    button->setObjectName(name);
    button->setText(text);
    button->setAutoRaise(true);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu(button));
    return button;
}

QMenu* transientMenu(QWidget& parent) {
    auto* menu = new QMenu(&parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    return menu;
}

QLabel* swatch(const QColor& colour) {
    QLabel* square = plainLabel("■");
    QPalette colours;
    colours.setColor(QPalette::WindowText, colour);
    square->setPalette(colours);
    return square;
}

QWidget* hintRow(const QString& text) {
    auto* hint = new LineLabel("hint", LineLabel::Tone::Muted, text);
    scaleFont(*hint, 0.9);
    return toolRow({hint});
}

void stack(QWidget& panel, std::initializer_list<QWidget*> widgets, QWidget* main) {
    auto* layout = new QVBoxLayout(&panel);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    for (QWidget* widget : widgets)
        layout->addWidget(widget, widget == main ? 1 : 0);
    panel.setFocusProxy(main);
}

void askInDialog(QWidget& parent, const QString& title, QLayout* fields,
                 const std::function<void()>& accept) {
    auto* dialog = new QDialog(&parent);
    dialog->setWindowTitle(title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setMinimumWidth(30 * parent.fontMetrics().height());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* layout = new QVBoxLayout(dialog);
    layout->addLayout(fields);
    layout->addWidget(buttons);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(dialog, &QDialog::accepted, dialog, accept);
    dialog->show();
}

void askToTick(QWidget& parent, TickQuestion question,
               const std::function<void(std::vector<std::string>)>& accept) {
    auto* list = new QListWidget;
    list->setObjectName(question.title);
    std::vector<std::string> names;
    question.names.insert(question.names.end(), question.ticked.begin(), question.ticked.end());
    for (const std::string& name : question.names) {
        if (std::ranges::count(names, name) > 0)
            continue;
        names.push_back(name);
        (new QListWidgetItem(inOneLine(qt(name)), list))
            ->setCheckState(std::ranges::count(question.ticked, name) > 0 ? Qt::Checked
                                                                          : Qt::Unchecked);
    }
    auto* fields = new QVBoxLayout;
    fields->addWidget(paragraph("advice", question.advice));
    fields->addWidget(list);
    askInDialog(parent, question.title, fields, [=] {
        std::vector<std::string> chosen;
        for (int row = 0; row < list->count(); ++row)
            if (list->item(row)->checkState() == Qt::Checked)
                chosen.push_back(names[row]);
        accept(std::move(chosen));
    });
}

void scaleFont(QWidget& widget, double factor, bool isBold) {
    widget.setFont(boldFont(scaledFont(widget.font(), factor), isBold));
}

} // namespace dltl::ui

#include "macros/macro_form.h"

#include "base/text.h"
#include "formula/spelling.h"
#include "rules/macro_definitions.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>

namespace dltl::ui {
namespace {

struct KindWords {
    const char* name;
    const char* example;
    const char* help;
};

constexpr KindWords kindWords[] = {
    {"List", "12, 24, 'Pay Invoice'", "Type the values, with commas between them."},
    {"Regex", "Pay.*",
     "Type a regular expression. The atoms that it matches whole are the values."},
    {"Range", "from, to, step", "Type the first and the last integer, and a step if it is not 1."}};

/// The values of a list are pasted as they are, which an atom's bare name may not survive.
QString quotingAdvice(const std::vector<std::string>& values, const core::EventLog& log) {
    for (const std::string& value : values)
        if (!core::isPlainAtom(value) && std::ranges::binary_search(log.atoms(), value))
            return "As an atom, write " + qt(core::atomText(value)) + " with its quotes.\n";
    return {};
}

QString previewOf(const core::MacroDefinition& definition, const OpenLogPtr& log) {
    constexpr std::size_t mostShown = 300;
    std::vector<std::string> values =
        core::makeMacro(definition,
                        log ? std::span(log->events->atoms()) : std::span<const std::string>())
            .values;
    const std::size_t count = values.size();
    const QString advice =
        log && definition.kind == core::MacroKind::List ? quotingAdvice(values, *log->events) : "";
    if (count > mostShown) {
        values.resize(mostShown);
        values.emplace_back("…");
    }
    return count == 0 ? "No values."
                      : advice + counted(count, "value") + ": " +
                            qt(core::join(values, ",  ")).left(20'000);
}

} // namespace

MacroForm::MacroForm(Document& document, Lanes& lanes)
    : document_(document), name_(named(new QLineEdit, "Macro name")),
      kind_(named(new QComboBox, "Macro kind")), values_(named(new QLineEdit, "Macro values")),
      apply_(named(new QPushButton("Apply"), "Apply macro")),
      preview_(named(new QPlainTextEdit, "Macro preview")), lane_(lanes) {
    for (const KindWords& words : kindWords)
        kind_->addItem(words.name);
    name_->setPlaceholderText("?name");
    name_->setFont(codeFont(font()));
    values_->setFont(codeFont(font()));
    values_->setMaxLength(1 << 22);
    preview_->setReadOnly(true);
    preview_->setTabChangesFocus(true);
    preview_->setMinimumHeight(2 * fontMetrics().height());
    preview_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QWidget* previewRow = toolRow({preview_}, 2);
    stack(*this, {toolRow({name_, kind_}, 2), toolRow({values_, apply_}, 2), previewRow},
          previewRow);

    for (QLineEdit* field : {name_, values_}) {
        connect(field, &QLineEdit::textEdited, this, [this] { preview(false); });
        connect(field, &QLineEdit::returnPressed, this, [this] { preview(true); });
    }
    connect(kind_, &QComboBox::activated, this, [this] { preview(false); });
    connect(apply_, &QPushButton::clicked, this, [this] { preview(true); });
    connect(&document, &Document::logChanged, this, [this] { preview(false); });
}

void MacroForm::edit(const core::MacroDefinition& macro, bool isNew) {
    stored_ = isNew ? core::MacroDefinition{} : macro;
    name_->setText(qt(macro.name));
    kind_->setCurrentIndex(static_cast<int>(macro.kind));
    values_->setText(qt(macro.text));
    values_->setCursorPosition(0);
    preview(false);
}

void MacroForm::focusName() {
    name_->setFocus();
    name_->setSelection(1, static_cast<int>(name_->text().size()) - 1);
}

core::MacroDefinition MacroForm::typed() const {
    const QString name = name_->text().trimmed();
    return {(name.startsWith('?') ? name : '?' + name).toStdString(),
            static_cast<core::MacroKind>(kind_->currentIndex()),
            values_->text().trimmed().toStdString()};
}

void MacroForm::preview(bool thenApply) {
    const core::MacroDefinition macro = typed();
    const KindWords& words = kindWords[kind_->currentIndex()];
    values_->setPlaceholderText(words.example);
    lane_.cancel();
    const auto refuse = [this](const QString& reason) {
        preview_->setPlainText(reason);
        apply_->setEnabled(false);
    };
    if (macro.text.empty())
        return refuse(words.help);
    if (macro.name != stored_.name && core::findMacro(document_.macros(), macro.name) != nullptr)
        return refuse("Another macro has this name.");
    lane_.compute([macro, log = document_.log()](core::Job&) { return previewOf(macro, log); },
                  [=, this](const QString& text) {
                      preview_->setPlainText(text);
                      apply_->setEnabled(!thenApply && macro != stored_);
                      if (thenApply)
                          document_.setMacro(std::exchange(stored_, macro).name, macro);
                  },
                  [refuse](const core::Diagnostic& fault) { refuse(sentenceOf(fault)); });
}

} // namespace dltl::ui

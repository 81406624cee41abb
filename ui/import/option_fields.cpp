// A field for each import option that the log's format has.
#include "import/import_parts.h"

#include "state/log_import.h"
#include "widgets/cards.h"
#include "widgets/file_dialogs.h"
#include "widgets/text.h"

#include <QComboBox>
#include <QFileInfo>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>

namespace dltl::ui {
namespace {

class OptionFields : public QWidget {
public:
    explicit OptionFields(LogImport& import) : import_(import) {
        (new QGridLayout(this))->setContentsMargins(0, 4, 0, 0);
        more_->setParent(this);
        for (const core::ImportField& spec : core::importFields())
            addField(spec);
        connect(&import, &LogImport::changed, this, [this] {
            if (!import_.isActive()) {
                inPlay_.clear();
                showsAll_ = false;
            } else if (import_.isAsking()) {
                follow();
            }
        });
    }

private:
    struct Field {
        const core::ImportField& spec;
        QLabel* label;
        QComboBox* box;
    };

    void addField(const core::ImportField& spec) {
        auto* box = new QComboBox(this);
        QLabel* label = plainLabel(qt(spec.label));
        label->setParent(this);
        label->setBuddy(box);
        box->setObjectName("option." + qt(spec.option));
        box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        box->setEditable(spec.takesAnyText);
        box->setInsertPolicy(QComboBox::NoInsert);
        fields_.push_back({spec, label, box});
        connect(box, &QComboBox::activated, this, [this, box, &spec](int index) {
            choose(spec.option, box->itemData(index).toString());
        });
        if (!spec.takesAnyText)
            return;
        box->setCompleter(nullptr);
        connect(box->lineEdit(), &QLineEdit::textEdited, this,
                [this, box, &spec](const QString& text) {
                    const int listed = box->findText(text);
                    choose(spec.option, listed >= 0 ? box->itemData(listed).toString() : text);
                });
    }

    void follow() {
        constexpr int fieldsInRow = 3;
        const core::ImportDraft& draft = import_.draft();
        auto& grid = *static_cast<QGridLayout*>(layout());
        int shown = 0;
        inPlay_.merge(draft.optionsInPlay());
        for (const auto& [spec, label, box] : fields_) {
            const bool isShown = inPlay_.contains(spec.option) || draft.offers(spec, showsAll_);
            label->setVisible(isShown);
            box->setVisible(isShown);
            if (!isShown)
                continue;
            const int column = 2 * (shown % fieldsInRow);
            grid.addWidget(label, shown / fieldsInRow, column, Qt::AlignRight);
            grid.addWidget(box, shown++ / fieldsInRow, column + 1);
            grid.setColumnStretch(column + 1, 1);
            if (spec.takesAnyText && box->hasFocus() && box->lineEdit()->isModified())
                continue;
            box->clear();
            for (const core::FieldChoice& choice : draft.choicesFor(spec.option))
                box->addItem(inOneLine(qt(choice.label)), qt(choice.value));
            box->setCurrentIndex(box->findData(qt(draft.valueOf(spec.option))));
            if (spec.takesAnyText)
                box->lineEdit()->setCursorPosition(0);
        }
        more_->say(showsAll_ ? "Fewer options" : "More options");
        grid.addWidget(more_, (shown - 1) / fieldsInRow + 1, 2 * fieldsInRow - 1, Qt::AlignRight);
    }

    void choose(std::string_view option, const QString& value) {
        if (option != "case-table" || value != qt(core::ImportDraft::fileToChoose))
            return import_.choose(option, value.toStdString());
        follow();
        askToOpen(*this,
                  {"The Table of Cases",
                   QFileInfo(qt(import_.source().path)).path(),
                   {"Tables (*.csv *.csv.gz *.tsv *.xlsx *.parquet *.zip)"}},
                  [this](const QStringList& paths) { choose("case-table", paths.first()); });
    }

    LogImport& import_;
    std::vector<Field> fields_;
    Pill* more_ = new Pill("More options", Pill::Look::Link, [this] {
        showsAll_ = !showsAll_;
        follow();
    });
    bool showsAll_ = false;
    core::ImportDraft::OptionNames inPlay_; ///< A field that was shown for this log stays.
};

} // namespace

QWidget* makeOptionFields(LogImport& import) {
    return new OptionFields(import);
}

} // namespace dltl::ui

// "New Rule": a template is picked and filled in, and its result shows before it is added.
#include "panels.h"

#include "base/text.h"
#include "editor/formula_edit.h"
#include "insight/counts_text.h"
#include "insight/ranking.h"
#include "log/display.h"
#include "rules/constraint.h"
#include "rules/constraint_text.h"
#include "state/live_check.h"
#include "state/requests.h"
#include "templates/constraint_fields.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QScreen>

namespace dltl::ui {
namespace {

class RuleForm : public QDialog {
public:
    RuleForm(Document& document, const CurrentAnalysis& analysis, LiveCheck& live, Lanes& lanes,
             Requests& requests, QWidget& parent)
        : QDialog(&parent), document_(document), analysis_(analysis), live_(live),
          requests_(requests), fields_(new ConstraintFields(document.log())),
          editor_(new FormulaEdit("Template formula", document, analysis.propositions(), 3, 6)),
          lane_(lanes), rankingLane_(lanes) {
        setObjectName("ruleForm");
        setWindowTitle("New Rule");
        setAttribute(Qt::WA_DeleteOnClose);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
        add_ = buttons->addButton("Add the Rule", QDialogButtonBox::AcceptRole);
        add_->setObjectName("Add the Rule");
        arrange(buttons);
        add_->setDefault(true); // Which works only once it is in the dialog.
        connect(buttons, &QDialogButtonBox::accepted, this, &RuleForm::addRule);
        connect(buttons, &QDialogButtonBox::rejected, this, &RuleForm::reject);
        connect(&document, &Document::logChanged, this, &RuleForm::reject);
        connect(templates_, &QListWidget::currentRowChanged, this,
                [this](int row) { fields_->setTemplate(core::ruleTemplates()[row]); });
        connect(fields_, &ConstraintFields::changed, this, &RuleForm::followFields);
        connect(editor_, &FormulaEdit::textChanged, this, &RuleForm::checkFormula);
        connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
            if (table_->selectedRow() >= 0)
                showConstraint(ranking_.candidates[table_->selectedRow()].constraint);
        });
        table_->onActivated = [this](const QModelIndex& index) {
            const core::Constraint picked = ranking_.candidates[index.row()].constraint;
            fields_->setActivities(picked);
        };
        const core::EventLog& log = *document_.log()->events;
        const auto isUsable = [&](const core::RuleTemplate& kind) {
            return kind.needs == core::RuleTemplate::Needs::Nothing ||
                   (kind.needs == core::RuleTemplate::Needs::TimeLimit &&
                    log.column(core::Role::Time) != nullptr);
        };
        templates_->setCurrentRow(static_cast<int>(
            std::ranges::find_if(core::ruleTemplates(), isUsable) - core::ruleTemplates().begin()));
    }

    /// Picks its template and its activities.
    void startFrom(const core::Constraint& constraint) {
        templates_->setCurrentRow(static_cast<int>(constraint.kind - core::ruleTemplates().data()));
        fields_->setActivities(constraint);
    }

private:
    void arrange(QWidget* buttons) {
        const int line = fontMetrics().height();
        for (const core::RuleTemplate& kind : core::ruleTemplates()) {
            auto* item = new QListWidgetItem(qt(kind.name), templates_);
            item->setToolTip(
                plainTip(qt(core::sentenceOf({.kind = &kind, .first = "A", .second = "B"}))));
        }
        templates_->setFixedWidth(templates_->sizeHintForColumn(0) + 2 * line);
        scaleFont(*sentence_, 1.1, true);
        sentence_->setMinimumHeight(sentence_->fontMetrics().height() * 2);
        editor_->setPlaceholderText("Pick the activities, or one of the ranked rules.");

        auto* examples = new QFormLayout;
        examples->addRow("A trace that passes:", passing_);
        examples->addRow("A trace that fails:", failing_);
        auto* naming = new QFormLayout;
        naming->addRow("&Name", name_);
        auto* right = new QVBoxLayout;
        right->addWidget(sentence_);
        right->addLayout(examples);
        right->addSpacing(line / 2);
        right->addWidget(fields_);
        right->addWidget(table_, 100);
        right->addStretch(1);
        for (QWidget* widget : std::initializer_list<QWidget*>{
                 plainLabel("As a formula, which you may edit:"), editor_, result_, remark_})
            right->addWidget(widget);
        right->addLayout(naming);
        right->addWidget(buttons);
        auto* whole = new QHBoxLayout(this);
        whole->addWidget(templates_);
        whole->addSpacing(line / 2);
        whole->addLayout(right, 1);
        resize(QSize(56 * line, 48 * line)
                   .boundedTo(screen()->availableSize() - QSize(line, 3 * line)));
    }

    void followFields() {
        rankingLane_.cancel();
        showRanking({});
        table_->hide();
        try {
            const core::Constraint constraint = fields_->constraint();
            showConstraint(constraint);
            if (constraint.isOpen())
                rank(constraint);
        } catch (const core::Failure& failure) {
            withdraw(sentenceOf(failure.diagnostic()));
        }
    }

    void showConstraint(const core::Constraint& constraint) {
        description_ = core::sentenceOf(constraint);
        sentence_->setText(inOneLine(qt(description_)) + '.');
        passing_->say(qt(core::exampleOf(constraint, true)));
        failing_->say(qt(core::exampleOf(constraint, false)));
        if (constraint.isOpen())
            return withdraw({});
        constraint_ = core::printConstraint(constraint);
        formula_ =
            translate(constraint, *document_.log()->events, core::RareValues::Ignore).formula;
        editor_->replaceText(formula_);
    }

    void withdraw(const QString& reason) {
        formula_.clear();
        editor_->replaceText({});
        checkFormula();
        result_->say(reason, LineLabel::Tone::Warning);
    }

    void rank(const core::Constraint& open) {
        table_->show();
        table_->emptyState().say("Checking each candidate…");
        rankingLane_.compute(
            [open, analysis = analysis_.get()](core::Job& job, core::Evaluator& evaluator) {
                return core::rankCandidates(open, analysis, evaluator, job);
            },
            [this](core::Ranking ranking) { showRanking(std::move(ranking)); },
            [this](const core::Diagnostic& fault) { table_->emptyState().say(sentenceOf(fault)); });
    }

    void showRanking(core::Ranking ranking) {
        table_->grid().show({}, {});
        ranking_ = std::move(ranking);
        if (ranking_.candidates.empty())
            return;
        table_->emptyState().say({});
        table_->grid().show(QList<Cell>{{"A"}, {"B"}} + tallyHeaders(), ranking_.candidates.size(),
                            [this](int row, int column) {
                                const core::Candidate& it = ranking_.candidates[row];
                                return (QList<Cell>{{qt(it.constraint.first.value_or(""))},
                                                    {qt(it.constraint.second.value_or(""))}} +
                                        tallyCells(it.tally))
                                    .value(column);
                            });
        table_->setColumnHidden(1, ranking_.candidates[0].constraint.kind->isUnary());
        table_->fitColumns();
        table_->setColumnWidth(2, table_->columnWidth(2) + fontMetrics().height());
        table_->horizontalHeader()->setStretchLastSection(false);
        for (const int column : {0, 1})
            table_->horizontalHeader()->setSectionResizeMode(column, QHeaderView::Stretch);
        remark_->setText(ranking_.warnings.empty() ? ""
                                                   : sentenceOf({.message = ranking_.warnings[0]}));
    }

    void checkFormula() {
        const std::string text = editor_->text();
        const bool isEdited = text != formula_;
        const bool isBlank = core::trimmed(text).empty();
        lane_.cancel();
        editor_->underline({});
        add_->setEnabled(!isBlank);
        name_->setPlaceholderText(isBlank    ? ""
                                  : isEdited ? "Rule " + number(document_.rules().size() + 1)
                                             : inOneLine(qt(description_)));
        sentence_->setEnabled(!isEdited);
        remark_->setText(
            isEdited ? "The formula was edited, so the sentence above no longer describes it."
                     : "");
        result_->say(isBlank ? "" : "Checking…", LineLabel::Tone::Muted);
        if (isBlank)
            return;
        const auto refuse = [this](const core::Diagnostic& fault) {
            editor_->underline({fault});
            result_->say(sentenceOf(fault), LineLabel::Tone::Error);
        };
        const auto show = [this, refuse, text](const core::ResultPtr& result) {
            if (result->fault)
                return refuse(result->diagnosticsIn(text).front());
            const core::Tally tally = result->tally();
            result_->say(qt(core::concat(core::passRateText(tally),
                                         result->outcomes->scope() ? " in the scope: " : ": ",
                                         core::tallyText(tally))),
                         LineLabel::Tone::Normal);
            editor_->underline(result->diagnosticsIn(text));
            if (!result->warnings.empty())
                remark_->setText("⚠ " + sentenceOf(result->warnings[0]));
        };
        lane_.compute(
            [rule = rule(), analysis = analysis_.withoutPython()](core::Job& job,
                                                                  core::Evaluator& evaluator) {
                return evaluator.evaluate(analysis, rule, core::Detail::Triggers, job);
            },
            show, refuse, isEdited ? LiveCheck::debounceMilliseconds : 0);
    }

    /// The constraint, unless its formula has been edited.
    core::Rule rule() const {
        const QString typed = name_->text().trimmed();
        const std::string name = (typed.isEmpty() ? name_->placeholderText() : typed).toStdString();
        return editor_->text() == formula_
                   ? core::Rule{name, constraint_, core::RuleKind::Constraint, description_}
                   : core::Rule{name, editor_->text()};
    }

    void addRule() {
        document_.addRule(rule());
        live_.loadRule(document_.rules().size() - 1);
        emit requests_.panelRequested("why");
        emit requests_.panelRequested("rules");
        accept();
    }

    Document& document_;
    const CurrentAnalysis& analysis_;
    LiveCheck& live_;
    Requests& requests_;
    QListWidget* templates_ = named(new QListWidget, "Templates");
    ConstraintFields* fields_;
    QLabel* sentence_ = paragraph("sentence");
    LineLabel* passing_ = new LineLabel("passing");
    LineLabel* failing_ = new LineLabel("failing");
    TableView* table_ = new TableView("Candidates");
    FormulaEdit* editor_;
    LineLabel* result_ = new LineLabel("templateResult");
    QLabel* remark_ = paragraph("templateRemark");
    QLineEdit* name_ = named(new QLineEdit, "Rule name");
    QPushButton* add_ = nullptr;
    core::Ranking ranking_;
    std::string formula_; ///< What the editor holds, unless it has been edited.
    std::string constraint_;
    std::string description_;
    Lane lane_;
    Lane rankingLane_;
};

} // namespace

void openRuleForm(Document& document, const CurrentAnalysis& analysis, LiveCheck& live,
                  Lanes& lanes, Requests& requests, QWidget& parent,
                  const core::Constraint* start) {
    auto* form = new RuleForm(document, analysis, live, lanes, requests, parent);
    if (start != nullptr)
        form->startFrom(*start);
    form->open();
}

} // namespace dltl::ui

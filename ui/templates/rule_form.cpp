#include "templates/rule_form.h"

#include "base/text.h"
#include "editor/formula_edit.h"
#include "engine/activations.h"
#include "insight/counts_text.h"
#include "log/display.h"
#include "state/workbench.h"
#include "templates/constraint_fields.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QScreen>

namespace dltl::ui {

RuleForm::RuleForm(Workbench& workbench, QWidget& parent)
    : QDialog(&parent), workbench_(workbench), templates_(new QListWidget),
      fields_(new ConstraintFields(workbench.document.log())), sentence_(plainLabel()),
      passing_(new LineLabel("passing")), failing_(new LineLabel("failing")),
      table_(new TableView("Candidates")),
      editor_(new FormulaEdit("Template formula", workbench, 3, 6)),
      result_(new LineLabel("templateResult")), remark_(plainLabel()), name_(new QLineEdit),
      checker_(workbench.document.makeChecker()), rankingChecker_(workbench.document.makeChecker()),
      lane_(workbench.lanes), rankingLane_(workbench.lanes) {
    setObjectName("ruleForm");
    setWindowTitle("New Rule");
    setAttribute(Qt::WA_DeleteOnClose);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    add_ = buttons->addButton("Add the Rule", QDialogButtonBox::AcceptRole);
    add_->setObjectName("Add the Rule");
    arrange(buttons);
    add_->setDefault(true); // Which works only once it is in the dialog.
    checker_->setSupplier(workbench.propositions.idleSupplier());
    checker_->setScope(workbench.document.scope());
    rankingChecker_->setSupplier(workbench.propositions.supplier());
    rankingChecker_->setScope(workbench.document.scope());

    connect(buttons, &QDialogButtonBox::accepted, this, &RuleForm::addRule);
    connect(buttons, &QDialogButtonBox::rejected, this, &RuleForm::reject);
    connect(&workbench.document, &Document::logChanged, this, &RuleForm::reject);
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
    const core::EventLog& log = checker_->log();
    const auto isUsable = [&](const core::RuleTemplate& kind) {
        return kind.needs == core::RuleTemplate::Needs::Nothing ||
               (kind.needs == core::RuleTemplate::Needs::TimeLimit &&
                log.column(core::Role::Time) != nullptr);
    };
    templates_->setCurrentRow(static_cast<int>(
        std::ranges::find_if(core::ruleTemplates(), isUsable) - core::ruleTemplates().begin()));
}

void RuleForm::startFrom(const core::Constraint& constraint) {
    templates_->setCurrentRow(static_cast<int>(constraint.kind - core::ruleTemplates().data()));
    fields_->setActivities(constraint);
}

void RuleForm::arrange(QWidget* buttons) {
    const int line = fontMetrics().height();
    templates_->setObjectName("Templates");
    templates_->setAccessibleName("Templates");
    for (const core::RuleTemplate& kind : core::ruleTemplates()) {
        auto* item = new QListWidgetItem(qt(kind.name), templates_);
        item->setToolTip(
            plainTip(qt(core::sentenceOf({.kind = &kind, .first = "A", .second = "B"}))));
    }
    templates_->setFixedWidth(templates_->sizeHintForColumn(0) + 2 * line);
    sentence_->setObjectName("sentence");
    remark_->setObjectName("templateRemark");
    name_->setObjectName("Rule name");
    for (QLabel* label : {sentence_, remark_})
        label->setWordWrap(true);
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
    resize(
        QSize(56 * line, 48 * line).boundedTo(screen()->availableSize() - QSize(line, 3 * line)));
}

void RuleForm::followFields() {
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

void RuleForm::showConstraint(const core::Constraint& constraint) {
    description_ = core::sentenceOf(constraint);
    sentence_->setText(inOneLine(qt(description_)) + '.');
    passing_->say(qt(core::exampleOf(constraint, true)));
    failing_->say(qt(core::exampleOf(constraint, false)));
    if (constraint.isOpen())
        return withdraw({});
    translation_ = core::translate(constraint, checker_->log());
    editor_->replaceText(translation_.formula);
}

void RuleForm::withdraw(const QString& reason) {
    translation_ = {};
    editor_->replaceText({});
    checkFormula();
    result_->say(reason, LineLabel::Tone::Warning);
}

void RuleForm::rank(const core::Constraint& open) {
    table_->show();
    table_->emptyState().say("Checking each candidate…");
    rankingLane_.replace(
        computing([open, checker = rankingChecker_](
                      core::Job& job) { return core::rankCandidates(open, *checker, job); },
                  [this](core::Ranking ranking) { showRanking(std::move(ranking)); }),
        [this](const core::Diagnostic& fault) { table_->emptyState().say(sentenceOf(fault)); });
}

void RuleForm::showRanking(core::Ranking ranking) {
    table_->grid().show({}, {});
    ranking_ = std::move(ranking);
    if (ranking_.candidates.empty())
        return;
    table_->emptyState().say({});
    table_->grid().show(
        {{"A"},
         {"B"},
         {"Satisfied", Cell::Number,
          "The share of the traces that trigger the rule and satisfy it"},
         {"Vacuous", Cell::Number},
         {"Violated", Cell::Number}},
        ranking_.candidates.size(), [this](int row, int column) {
            const core::Candidate& it = ranking_.candidates[row];
            const core::Tally& tally = it.tally;
            return QList<Cell>{
                {qt(it.constraint.first.value_or(""))},
                {qt(it.constraint.second.value_or(""))},
                {qt(core::shareText(tally.of(core::Verdict::Satisfied), tally.total())),
                 Cell::Number},
                {number(tally.vacuous), Cell::Number},
                {number(tally.violated), Cell::Number}}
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

void RuleForm::checkFormula() {
    const std::string text = editor_->text();
    const bool isEdited = text != translation_.formula;
    const bool isBlank = core::trimmed(text).empty();
    lane_.cancel();
    editor_->underline({});
    add_->setEnabled(!isBlank);
    name_->setPlaceholderText(isBlank    ? ""
                              : isEdited ? "Rule " + number(workbench_.document.rules().size() + 1)
                                         : inOneLine(qt(description_)));
    sentence_->setEnabled(!isEdited);
    remark_->setText(
        isEdited ? "The formula was edited, so the sentence above no longer describes it." : "");
    result_->say(isBlank ? "" : "Checking…", LineLabel::Tone::Muted);
    if (isBlank)
        return;
    lane_.replace(
        computing(
            [text, checker = checker_](core::Job& job) {
                return core::checkWithActivations(core::onOneLine(text), *checker, job);
            },
            [this, isEdited](const core::CheckResult& result) {
                const core::Tally& tally = result.verdicts.tally();
                result_->say(
                    qt(core::concat(core::percentText(tally.satisfied, tally.total()),
                                    result.verdicts.scope() ? " of the scope pass: " : " pass: ",
                                    core::tallyText(tally))),
                    LineLabel::Tone::Normal);
                editor_->underline(result.warnings);
                if (!isEdited && !translation_.warnings.empty())
                    remark_->setText("⚠ " + sentenceOf({.message = translation_.warnings[0]}));
                else if (!result.warnings.empty())
                    remark_->setText("⚠ " + sentenceOf(result.warnings[0]));
            }),
        [this](const core::Diagnostic& fault) {
            editor_->underline({fault});
            result_->say(sentenceOf(fault), LineLabel::Tone::Error);
        },
        isEdited ? LiveCheck::debounceMilliseconds : 0);
}

void RuleForm::addRule() {
    Document& document = workbench_.document;
    const std::string formula = editor_->text();
    const QString name = name_->text().trimmed();
    document.addRule({(name.isEmpty() ? name_->placeholderText() : name).toStdString(), formula,
                      formula == translation_.formula ? description_ : ""});
    workbench_.live.loadRule(document.rules().size() - 1);
    emit workbench_.panelRequested("why");
    emit workbench_.panelRequested("rules");
    accept();
}

} // namespace dltl::ui

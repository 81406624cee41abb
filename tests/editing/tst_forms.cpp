// What the window's forms offer, and what a choice in them does.
#include "base/ranges.h"
#include "editing/editor_hints.h"
#include "editing/field_choices.h"
#include "editing/import_draft.h"
#include "editing/rule_edits.h"
#include "findings/column_choices.h"
#include "support/fixtures.h"

using namespace dltl::core;
using namespace dltl::test;

class FormsTest : public QObject {
    Q_OBJECT

private slots:
    void eachImportFieldOffersItsValue();
    void anotherSheetDropsTheColumns();
    void anOpenChoiceIsNoError();
    void onlyWhatHasAnOrderIsComparedByIt();
    void amountsNeedAColumnOfNumbers();
    void aMacroIsPreviewed();
    void aDraftStaysAConstraintOnlyIfItWasOne();
};

namespace {

std::shared_ptr<const EventLog> oneInvoice() {
    return logFrom("case,activity,vendor,amount\n1,Pay Invoice,Acme,5\n", "log.csv");
}

} // namespace

void FormsTest::eachImportFieldOffersItsValue() {
    ImportDraft draft;
    draft.source.options.dateFormat = "%Y";
    for (const ImportField& field : importFields()) {
        const std::vector<FieldChoice> choices = draft.choicesFor(field.option);
        QVERIFY(findBy(choices, &FieldChoice::value, draft.valueOf(field.option)) != nullptr);
    }
    COMPARE_TEXT(draft.choicesFor("case")[0].label, "Choose a column");
    QVERIFY(draft.optionsInPlay() == ImportDraft::OptionNames{"date-format"});
}

void FormsTest::anotherSheetDropsTheColumns() {
    ImportDraft draft;
    draft.source.options = {.caseColumns = {"Order"}, .timeZone = "UTC"};
    COMPARE_TEXT(join(draft.withChoice(secondCaseField, "Item").caseColumns, "+"), "Order+Item");
    QVERIFY(draft.withChoice("sheet", "June") ==
            (ImportOptions{.timeZone = "UTC", .sheet = "June"}));
}

void FormsTest::anOpenChoiceIsNoError() {
    ImportDraft draft;
    draft.fault = compose("choose one with ", optionFlag("table"));
    QVERIFY(draft.awaitsChoice());
    COMPARE_TEXT(draft.advice(), "Choose one with “Table”.");
    draft.source.options.table = "gone";
    QVERIFY(!draft.awaitsChoice());
    VERIFY_CONTAINS(draft.advice(), "cannot be opened yet");
}

void FormsTest::onlyWhatHasAnOrderIsComparedByIt() {
    const auto log = oneInvoice();
    const ComparisonChoices ofText = comparisonChoicesFor(*log->attributeNamed("vendor"), *log);
    QCOMPARE(ofText.relations.size(), 2U);
    COMPARE_TEXT(join(ofText.values, ","), "Acme");
    QCOMPARE(comparisonChoicesFor(*log->attributeNamed("amount"), *log).relations.size(), 6U);
}

void FormsTest::amountsNeedAColumnOfNumbers() {
    const auto log = oneInvoice();
    COMPARE_TEXT(join(amountColumnsOf(*log), ","), "amount");
    QVERIFY(!lacksAmountColumn("", *log) && !lacksAmountColumn("amount", *log));
    QVERIFY(lacksAmountColumn("price", *log) && lacksAmountColumn("vendor", *log));
}

void FormsTest::aMacroIsPreviewed() {
    COMPARE_TEXT(previewOfMacro({"?n", MacroKind::Range, "1, 3"}, nullptr), "3 values: 1,  2,  3");
    VERIFY_CONTAINS(previewOfMacro({"?a", MacroKind::List, "Pay Invoice"}, oneInvoice().get()),
                    "write 'Pay Invoice' with its quotes");
    COMPARE_TEXT(unusedMacroName({MacroDefinition{"?m"}}), "?m2");
}

void FormsTest::aDraftStaysAConstraintOnlyIfItWasOne() {
    const Rule constraint{"", "Response[a, b]", RuleKind::Constraint};
    QVERIFY(ruleOfDraft("Response[a, c]", &constraint).kind == RuleKind::Constraint);
    QVERIFY(ruleOfDraft("Response[a, c]", nullptr).kind == RuleKind::Formula);
    QVERIFY(ruleOfDraft("F a", &constraint).kind == RuleKind::Formula);
}

TEST_SUITE(FormsTest)

#include "tst_forms.moc"

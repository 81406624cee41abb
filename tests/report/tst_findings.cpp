// What the console cannot show of findings: a workbook's further sheets, and the copy of a store.
#include "findings/audit.h"
#include "findings/audit_workbook.h"
#include "support/fixtures.h"

using namespace dltl::core;
using namespace dltl::test;

class FindingsTest : public QObject {
    Q_OBJECT

private slots:
    void aFullSheetGoesOnInTheNext();
    void aCopyKeepsTheStoreThatItReplaces();
};

namespace {

struct FiveFindings {
    FiveFindings() {
        const Rule rule{"Never", "G !a"};
        all.add({rule, evaluator.evaluate(snapshotOf({log}), rule, Detail::Triggers, job)});
    }

    FindingId idOf(std::size_t finding) const { return all.rules()[0].findings.at(finding).id; }

    Job job;
    Evaluator evaluator;
    std::shared_ptr<const EventLog> log = logFrom("aE\n1,a\n2,a\n3,a\n4,a\n5,a\n");
    Register all{{log}, {}, evaluator, job};
};

} // namespace

void FindingsTest::aFullSheetGoesOnInTheNext() {
    const Folder folder;
    FiveFindings it;
    OutputFiles files;
    files.open(folder.path("f.xlsx"));
    writeAuditWorkbook({it.all}, {}, files, 3);
    files.commit();

    std::string places;
    readFindings(folder.path("f.xlsx"), it.job, [&](const FindingsRow& row) {
        appendAll(places, row.finding.caseId, " in ", split(row.place.file, '\'')[1], ':',
                  row.place.line, ", ");
    });
    COMPARE_TEXT(places, "1 in Findings:2, 2 in Findings:3, 3 in Findings 2:2, 4 in Findings 2:3, "
                         "5 in Findings 3:2, ");
}

void FindingsTest::aCopyKeepsTheStoreThatItReplaces() {
    const Folder folder;
    FiveFindings it;
    Audit(it.all, folder.path("second")).review({{it.idOf(1)}, ReviewStatus::Confirmed, "", "Bob"});
    Audit first(it.all, folder.path("first"));
    first.review({{it.idOf(0)}, ReviewStatus::Accepted, "", "Ann"});
    first.saveRun();
    ReviewStore(folder.path("first")).copyTo(folder.path("second"));

    COMPARE_TEXT(
        ReviewStore(folder.path("second.replaced-1")).histories().at(it.idOf(1)).at(0).reviewer,
        "Bob");
    Audit(it.all, folder.path("second")).applyReviews();
    QCOMPARE(it.all.counts().of(ReviewStatus::Accepted), 1U);
    QCOMPARE(it.all.counts().stillOpen, 4U);
}

TEST_SUITE(FindingsTest)
#include "tst_findings.moc"

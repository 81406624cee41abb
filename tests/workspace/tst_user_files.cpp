// The files that a window keeps for its user, and those that the user opens together.
#include "support/fixtures.h"
#include "workspace/file_kinds.h"
#include "workspace/history_file.h"
#include "workspace/recovery_copy.h"

using namespace dltl::core;
using namespace dltl::test;

class UserFilesTest : public QObject {
    Q_OBJECT

private slots:
    void theHistoryHasEachFormulaOnce();
    void aRecoveryCopyNamesNoFileElsewhere();
    void onlyOneLogIsOpened();
};

void UserFilesTest::theHistoryHasEachFormulaOnce() {
    const Folder folder;
    const std::string path = folder.write("history.json", "torn");
    for (const char* formula : {"F a", "G b", "F a"})
        changeHistory(path, [&](HistoryEntries& entries) {
            noteInHistory(entries, {formula, "log.mod", "50%", 86400});
        });
    const HistoryEntries entries = readHistory(path);
    QCOMPARE(entries.size(), 2U);
    COMPARE_TEXT(entries[0].formula, "F a");
    QCOMPARE(entries[0].time, 86400);
    VERIFY_CONTAINS(folder.read("history.json"), "1970-01-02T00:00:00Z");
}

void UserFilesTest::aRecoveryCopyNamesNoFileElsewhere() {
    const Folder folder;
    writeRecoveryCopy(folder.path("copy"), {},
                      {"/audits/own.dltlw", "digest", "../reviews.sqlite"});
    const RecoveryNotes notes = readRecoveryNotes(folder.path("copy"));
    COMPARE_TEXT(notes.origin + ' ' + notes.base + ' ' + notes.reviews,
                 "/audits/own.dltlw digest reviews.sqlite");
    removeRecoveryCopy(folder.path("copy"));
    QVERIFY(folder.entries().isEmpty());
}

void UserFilesTest::onlyOneLogIsOpened() {
    const Folder folder;
    Job job;
    SortedFiles files = sortFiles({folder.write("a.mod", "aE\nt,a\n"), folder.write("p.py", ""),
                                   folder.write("b.mod", "aE\nt,b\n")},
                                  job);
    QVERIFY(files.byKind[FileKind::Log] == std::vector{folder.path("a.mod")});
    QCOMPARE(files.byKind[FileKind::Python].size(), 1U);
    COMPARE_TEXT(files.refusals.at(0).place.file, folder.path("b.mod"));
}

TEST_SUITE(UserFilesTest)

#include "tst_user_files.moc"

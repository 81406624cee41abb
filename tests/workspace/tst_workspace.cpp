// Workspace files, and formula files read as rules.
#include "base/limits.h"
#include "base/text.h"
#include "console/script.h"
#include "support/run_console.h"
#include "workspace/file_kinds.h"
#include "workspace/workspace_file.h"

#include <set>

using namespace dltl::core;
using namespace dltl::test;

class WorkspaceTest : public QObject {
    Q_OBJECT

private slots:
    void versionOneOpensWhole();
    void whatIsWrittenIsReadBack();
    void faultsAreNamed();
    void idsAreStableAndUnique();
    void aChangeOnDiskIsNoticed();
    void aFailedSaveKeepsTheOldFile();
    void theConsoleChecksItsRules();
    void lastMonthsAsOfTimeDoesNotCutAnotherLog();
    void scriptsBecomeNamedRules();
    void scriptsBringConstraintsAndOneScope();
    void filesAreToldApart();
};

namespace {

std::string importOf(std::string_view text) {
    const Folder folder;
    const auto log = logFrom("aE\nt,a\n");
    const ScriptImport found =
        importScript(readScript(folder.write("s.txt", text)), {}, *log, Job());
    std::string said;
    for (const Rule& rule : found.rules)
        said += concat(rule.name, " = ", translate(rule, *log).formula, "; ");
    for (const MacroDefinition& macro : found.macros)
        said += concat(macro.name, ' ', macro.text, "; ");
    return said + join(found.actions, ", ") + (found.scope ? "in " + *found.scope : "");
}

} // namespace

/// This file stays as it is in every later release.
void WorkspaceTest::versionOneOpensWhole() {
    const std::string folder = sourcePath("tests/workspace/");
    const Workspace expected{
        {folder + "logs/é.csv",
         {{"c"}, "a", "t", "dmy", "comma", "tab", "UTF-16", "k", "complete", {"r", "g"}}},
        {{.name = "First", .text = "G (a ->\n F ?l)", .id = "r7e4b1b8709fe22e8"},
         {.name = "First", .id = "r602f9c351c8c72e9"}},
        {{"?l", MacroKind::List, "a, 'b c'"},
         {"?x", MacroKind::Regex, "a.*"},
         {"?n", MacroKind::Range, "1,9,2"}},
        {{"PROP", sourcePath("tests/p.py")}},
        "F (half"};
    QVERIFY(readWorkspace(folder + "version-1.dltlw").content == expected);
}

void WorkspaceTest::whatIsWrittenIsReadBack() {
    const Folder folder;
    Workspace workspace = readWorkspace(sourcePath("tests/workspace/version-1.dltlw")).content;
    workspace.log.path = folder.path("logs/a \"b\".csv");
    workspace.rules.push_back({"\t😀\\\"", "'\r\u00A0\u2028'"});
    workspace.rules.push_back({"Named", "F a", RuleKind::Formula, "a occurs at least once"});
    workspace.rules.push_back({"Paid", "Response[a, b] |A.sum > 5", RuleKind::Constraint, "",
                               "own id", RuleSeverity::High, "Zoë", "Two\nlines"});
    workspace.rules.push_back({.name = "Minor", .text = "b", .severity = RuleSeverity::Low});
    completeIds(workspace.rules);
    for (const ImportOption& option : importOptionTable())
        option.set(workspace.log.options,
                   {option.holdsPaths() ? folder.path("more.csv") : "x", folder.path("y")});
    workspace.shownColumns = {"ward"};
    workspace.scope = "F b";
    writeWorkspace(workspace, folder.path("in/w.dltlw"));
    QVERIFY(readWorkspace(folder.path("in/w.dltlw")).content == workspace);
    for (const char* member :
         {R"("version": 2)", R"("constraint": "Response[a, b] |A.sum > 5")", R"("id": "own id")",
          R"("case-table": "../more.csv")", R"("exact-names": true)", R"("severity": "high")",
          R"("owner": "Zoë")", R"("notes": "Two\nlines")"})
        VERIFY_CONTAINS(folder.read("in/w.dltlw"), member);
    VERIFY_CONTAINS(folder.read("in/w.dltlw"), R"("path": "../logs/a \"b\".csv")");
    QVERIFY(
        readWorkspace(folder.write("bom.dltlw", "\xEF\xBB\xBF{\r\n\"version\": 1}\r\n")).content ==
        Workspace{});
}

void WorkspaceTest::faultsAreNamed() {
    const Folder folder;
    for (
        const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
            {R"({"version": 3, "scope": 1})", "has version 3, from a newer"},
            {R"({"rules": []})", "lacks \"version\": 2"},
            {"{\n\"version\": 1,\n}", "not valid JSON"},
            {R"({"version": 1, "sample": "F a"})", "unknown key 'sample'"},
            {R"({"version": 1, "log": {"path": "a", "options": {"Case": "x"}}})",
             "unknown key 'Case'"},
            {R"({"version": 1, "rules": [{"name": "a"}]})", "rule 1 needs text"},
            {R"({"version": 2, "rules": [{"name": "a", "formula": "a", "constraint": "Init[a]"}]})",
             "both a formula and a constraint"},
            {R"({"version": 2, "rules": [{"name": "a", "formula": "a", "severity": "grave"}]})",
             "low, medium or high"},
            {R"({"version": 2, "rules": [{"name": "a", "formula": "a", "id": "x"},
                                         {"name": "b", "formula": "b", "id": "x"}]})",
             "two rules have the id 'x'"},
            {R"({"version": 1, "rules": {}})", "needs a list"},
            {R"({"version": 1, "macros": [{"name": "?n", "kind": "range", "values": "1"}]})",
             "in the macro '?n'"},
            {std::string(limits::workspaceBytes + 1, ' '), "limit of 4 MB"}})
        VERIFY_CONTAINS(failureOf([&, &content = text] {
                            readWorkspace(folder.write("w.dltlw", content));
                        }).message,
                        message);
}

void WorkspaceTest::idsAreStableAndUnique() {
    const auto completed = [](std::vector<Rule> rules) {
        completeIds(rules);
        return rules;
    };
    const std::vector<Rule> first = completed({{"A", "a"}, {"B", "b"}, {"A", "a"}});
    QCOMPARE((std::set{first[0].id, first[1].id, first[2].id, newRuleId(), newRuleId()}).size(),
             5U);
    COMPARE_TEXT(completed({{"New", "c"}, {"B", "edited"}})[1].id, first[1].id);

    // A renamed rule keeps its id, even from a new rule that has its old name.
    const std::vector<Rule> later = completed({{"B", "b"}, {.name = "Renamed", .id = first[1].id}});
    COMPARE_TEXT(later[1].id, first[1].id);
    QVERIFY(!later[0].id.empty() && later[0].id != later[1].id);
}

void WorkspaceTest::aChangeOnDiskIsNoticed() {
    const Folder folder;
    const std::string path = folder.path("w.dltlw");
    const auto faultOf = [&](const std::string& digest) {
        return failureOf([&] { requireUnchanged(path, digest); });
    };
    COMPARE_TEXT(faultOf("of a file that is gone").message, "");
    const std::string mine = writeWorkspace({.formula = "a"}, path).digest;
    COMPARE_TEXT(readWorkspace(path).digest, mine);
    COMPARE_TEXT(faultOf(mine).message, "");
    const std::string theirs = writeWorkspace({.formula = "b"}, path).digest;
    QCOMPARE(faultOf(mine).code, DiagnosticCode::ChangedOnDisk);
    COMPARE_TEXT(faultOf(theirs).message, "");
}

void WorkspaceTest::aFailedSaveKeepsTheOldFile() {
    const Folder folder;
    const std::string path = folder.write("w.dltlw", "old");
    VERIFY_CONTAINS(failureOf([&] {
                        writeWorkspace({.formula = std::string(limits::workspaceBytes, 'a')}, path);
                    }).message,
                    "limit");
    COMPARE_TEXT(folder.read("w.dltlw"), "old");
}

void WorkspaceTest::lastMonthsAsOfTimeDoesNotCutAnotherLog() {
    const Folder folder;
    for (const char* name : {"may.csv", "june.csv"})
        folder.write(name, "case,activity,time\n1,a,2024-05-01\n2,b,2024-06-03\n");
    folder.write("w.dltlw",
                 R"({"version": 2, "log": {"path": "may.csv", "options": {"as-of": "2024-05-31"}},
        "rules": [{"name": "A", "formula": "a"}]})");
    VERIFY_CONTAINS(runConsole(folder, {"--workspace=w.dltlw"}).out, "1,0,100.0");
    const ConsoleRun later = runConsole(folder, {"--workspace=w.dltlw", "--log-file=june.csv"});
    QCOMPARE(later.exitCode, 1);
    VERIFY_CONTAINS(later.err, "give --as-of");
    VERIFY_CONTAINS(
        runConsole(folder, {"--workspace=w.dltlw", "--log-file=june.csv", "--as-of=2024-06-30"})
            .out,
        "1,1,50.0");
}

void WorkspaceTest::theConsoleChecksItsRules() {
    const Folder folder;
    folder.write("log.mod", "aE\nt,a\nu,b\n");
    folder.write("other.mod", "aE\nv,a\n");
    folder.write("w.dltlw", R"({"version": 1, "log": {"path": "log.mod"},
        "rules": [{"name": "=A", "formula": "F\n?m"}, {"name": "Shell", "formula": "@touch proof"}],
        "macros": [{"name": "?m", "kind": "list", "values": "a"}]})");
    const ConsoleRun csv =
        runConsole(folder, {"--workspace", "w.dltlw", "--format", "csv", "--strict"});
    VERIFY_CONTAINS(csv.out, "rule,formula,satisfied,violated,percent,seconds,passed,not_"
                             "applicable,pending,unknown,failed,pass_rate\n'=A,F a,1,1,50.0");
    VERIFY_CONTAINS(csv.err, "not a formula");
    QCOMPARE(csv.exitCode, 3);
    QVERIFY(!folder.entries().contains("proof"));
    VERIFY_CONTAINS(runConsole(folder, {"--workspace", "w.dltlw", "--log-file", "other.mod"}).out,
                    "=A:\n1,0,100.0");
    QCOMPARE(runConsole(folder, {"--workspace", "absent.dltlw"}).exitCode, 1);
}

void WorkspaceTest::scriptsBecomeNamedRules() {
    COMPARE_TEXT(importOf("\xEF\xBB\xBF; Has a.\r\nF a\r\n\r\nG a\r\n_WHO\r\n"),
                 "Has a = F a; G a = G a; ");
    COMPARE_TEXT(importOf("@echo Has a:\nF a\n_WRITE\n_BYE\nG a"),
                 "Has a = F a; @echo Has a:, _WRITE");
    for (const char* multiLine : {"F\n a $\nG a $", "F\n a $\nG\n a\n"})
        COMPARE_TEXT(importOf(multiLine), "F a = F a; G a = G a; ");
    COMPARE_TEXT(importOf("_SET ?m a\nF ?m\n_SET ?m b\nG ?m"),
                 "F ?m (?m = a) = F a; G ?m = G ?m; ?m b; ");
    VERIFY_CONTAINS(failureOf([] { importOf("Dear all, see you at ten.\n"); }).message,
                    "holds no formulas");
    QCOMPARE(failureOf([] { importOf("F a\n_RANGE ?n x\n"); }).place.line, 2);
}

void WorkspaceTest::scriptsBringConstraintsAndOneScope() {
    COMPARE_TEXT(
        importOf("_SET ?m a\n_SCOPE F ?m\n; Starts\n_RULE Init[a]\n_RULE Init[any]\nF b\n_SCOPE\n"),
        "Starts = a; F b = F b; ?m a; in F a");
    const Diagnostic fault = failureOf([] { importOf("F a\n_SCOPE a\nF b\n"); });
    VERIFY_CONTAINS(fault.message, "has another scope");
    QCOMPARE(fault.place.line, 3U);
}

void WorkspaceTest::filesAreToldApart() {
    const Folder folder;
    Job job;
    QVERIFY(kindOfFile(folder.write("a.txt", "case\tactivity\n1\ta\n"), job) == FileKind::Log);
    QVERIFY(kindOfFile(folder.write("b.txt", "F activity\n"), job) == FileKind::Script);
    QVERIFY(kindOfFile(folder.path("c.XES.gz"), job) == FileKind::Log);
    QVERIFY(kindOfFile(folder.path("d.DLTLW"), job) == FileKind::Workspace);
    VERIFY_CONTAINS(failureOf([&] { kindOfFile(folder.path(), job); }).message, "folder");
}

TEST_SUITE(WorkspaceTest)
#include "tst_workspace.moc"

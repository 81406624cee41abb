#include "log/export/export.h"
#include "support/log_dump.h"

using namespace dltl::core;
using namespace dltl::test;

class ExportTest : public QObject {
    Q_OBJECT

private slots:
    void awkwardTextSurvivesXesAndCsv();
    void xesGoesBackWhole();
    void columnsWithOtherNamesKeepTheirRoles();
    void chosenColumnsDisplaceTheStandardOnes();
    void xesIsAsOtherToolsNeedIt();
    void modLogsGoBackWhole();
    void whatCannotBeHeldIsRefused();

private:
    /// Exports every trace, and returns the file's path.
    std::string exported(const LogDump& dump, const char* name) {
        Job job;
        exportLog(*dump.log, BitVector(dump.log->traceCount(), true), folder_.path(name), job);
        return folder_.path(name);
    }

    Folder folder_;
};

void ExportTest::awkwardTextSurvivesXesAndCsv() {
    const LogDump original = dumpText(
        "log.csv",
        "case:concept:name,concept:name,time:timestamp,V,@@index,B,case:Note\n"
        "NA,\"a &  <b>: \"\"é\"\", 'c'\",1960-01-01T00:00:00.000001Z,1.234,7,true,\" x\ty \"\n"
        "=1+1,@cmd,2024-01-01,,,,\"two\nlines\"\n"
        "007,''=kept,2024-01-01,-5.0,-5,false,-\n");
    QCOMPARE(original.log->traceCount(), 3U);
    for (const char* name : {"out.xes", "out.csv", "out.tsv", "out.xes.gz", "OUT.CSV.GZ"})
        COMPARE_TEXT(dumpFile(exported(original, name)).events, original.events);
    VERIFY_CONTAINS(folder_.read("out.csv"), "\n'=1+1,'@cmd,");
}

void ExportTest::xesGoesBackWhole() {
    const std::string body = R"(
	<extension name="Concept" prefix="concept" uri="http://www.xes-standard.org/concept.xesext"/>
	<global scope="event">
		<string key="concept:name" value="none"/>
	</global>
	<classifier name="Both" keys="concept:name n"/>
	<string key="source" value="test">
		<int key="version" value="2"/>
	</string>
	<trace>
		<string key="concept:name" value="z"/>
		<id key="uuid" value="1-2"/>
		<event>
			<string key="concept:name" value="a&#10;b"/>
			<int key="n" value="1">
				<date key="when" value="2024-01-01T00:00:00+01:00"/>
			</int>
			<float key="f" value="INF"/>
			<list key="l">
				<values>
					<container key="c"/>
				</values>
			</list>
		</event>
	</trace>
	<trace>
		<string key="concept:name" value="a"/>
		<event>
			<string key="concept:name" value="b"/>
			<float key="n" value="1.50"/>
			<int key="case:q" value="1"/>
		</event>
	</trace>
</log>
)";
    for (const char* classifier : {"", "Both"}) {
        const std::string written = readFile(
            exported(dumpText("log.xes", "<log>" + body, {.classifier = classifier}), "out.xes"));
        COMPARE_TEXT(written.substr(written.find("\n\t")), body);
    }
}

void ExportTest::columnsWithOtherNamesKeepTheirRoles() {
    const std::vector<std::string> shown = {"Order", "What", "time", "When"};
    const LogDump original =
        dumpText("log.csv", "Order,What,When\no1,a,2024-01-01\no1,b,2024-01-02\n",
                 {.caseColumns = {"Order"}, .activityColumn = "What", .timeColumn = "When"}, shown);
    for (const char* name : {"out.xes", "out.csv"})
        COMPARE_TEXT(dumpFile(exported(original, name), {}, shown).events, original.events);
    COMPARE_TEXT(readFile(exported(original, "out.mod")),
                 "aWhat,sOrder,sWhat,nWhen,ntime\no1,a&o1&a&1704067200.0&1704067200.0\no1,b&o1&b&"
                 "1704153600.0&1704153600.0\n");
}

void ExportTest::chosenColumnsDisplaceTheStandardOnes() {
    const LogDump original =
        dumpText("log.csv", "case:concept:name,order,concept:name,step\nc1,o,x,a\nc2,o,y,b\n",
                 {.caseColumns = {"order"}, .activityColumn = "step"});
    for (const char* name : {"out.xes", "out.csv"})
        COMPARE_TEXT(dumpFile(exported(original, name), {},
                              {"original:case:concept:name", "original:concept:name"})
                         .events,
                     "o {'a'} 'c1' 'x'\no {'b'} 'c2' 'y'\n");
}

void ExportTest::xesIsAsOtherToolsNeedIt() {
    Job job;
    const LoadedLog loaded = loadLog(
        folder_.write(
            "in.xes",
            "<log><global><string key='concept:name' value='x'/></global><trace><event>"
            "<string key='concept:name' value='a'/><date key='first' value='0001-01-01T00:00:00Z'/>"
            "<list key='l'><values><int key='i' value='1'/><int key='i' "
            "value='x1'/></values></list>"
            "</event></trace></log>"),
        {.import = {.timeZone = "America/New_York"}}, job);
    QVERIFY(std::ranges::any_of(loaded.report.findings, [](const ImportReport::Finding& it) {
        return it.message.message.ends_with("so missing: line 1 'x1'");
    }));
    for (const char* name : {"out.xes", "out.csv"}) {
        exportLog(*loaded.log, BitVector(1, true), folder_.path(name), job);
        VERIFY_CONTAINS(folder_.read(name), "0001-01-01T00:00:00+00:00");
    }
    VERIFY_CONTAINS(folder_.read("out.xes"), "<global scope=\"event\">");
}

void ExportTest::modLogsGoBackWhole() {
    const LogDump original = dumpText(
        "log.mod",
        "aE,aF,nTimestamp,bB,@S,$D,sT\nt,a&&1.5&true&u;v&k=1;on=false;s=x=y&p,q\nt,&b&2&&&&\n");
    COMPARE_TEXT(dumpFile(exported(original, "out.mod")).events, original.events);
    COMPARE_TEXT(
        dumpFile(exported(original, "out.xes"), {.import = {.atomColumns = {"F"}}},
                 {"time", "S", "D"})
            .events,
        "t {'a'} 1970-01-01T00:00:01.500+00:00 ['u', 'v'] {'k': 1.0, 'on': False, 's': 'x=y'}\n"
        "t {'b'} 1970-01-01T00:00:02+00:00 [] {}\n");
}

void ExportTest::whatCannotBeHeldIsRefused() {
    for (const auto& [row, name, reason] :
         std::vector<std::tuple<const char*, const char*, const char*>>{
             {"1,R&D,1", "old.mod", "'R&D' in 'activity', because it has no way to write '&'"},
             {"\"1,2\",a,1", "old.mod", "'1,2' in a trace id"},
             {"1,\"a\nb\",1", "old.mod", "a line break"},
             {"1,\" a\",1", "old.mod", "the spaces around ' a'"},
             {"1,a,", "old.mod", "missing values, and 'V' is missing in trace '1'"},
             {"1,a\x01,1", "old.xes", "XML cannot hold the control character"},
             {"1,a,1", "old.json", "must end in .xes, .csv, .tsv or .mod"}}) {
        folder_.write(name, "old");
        const LogDump dump = dumpText("log.csv", std::string("case,activity,V\n") + row);
        VERIFY_CONTAINS(failureOf([&, name = name] { exported(dump, name); }).message, reason);
        COMPARE_TEXT(folder_.read(name), "old");
    }
    const LogDump open = dumpFile(folder_.write("open.csv", "case,activity\n1,a\n"));
    VERIFY_CONTAINS(failureOf([&] { exported(open, "./open.csv"); }).message,
                    "overwrite the log that is open");
}

TEST_SUITE(ExportTest)
#include "log/import/load.h"
#include "tst_export.moc"

#include "base/text.h"
#include "support/log_dump.h"

using namespace dltl::core;
using namespace dltl::test;

class XesReaderTest : public QObject {
    Q_OBJECT

private slots:
    void everyTypeAtAnyDepth();
    void namespacesAndEncodings();
    void everyTraceStaysItsOwn();
    void globalsAreNotFilledIn();
    void classifiersAndLifecycle();
    void cutsInsideCommentsChangeNothing();
    void malformedFilesAreRefusedWithTheirLine();
    void externalEntitiesAreNeverOpened();
};

namespace {

std::string attribute(std::string_view type, std::string_view key, std::string_view value) {
    return concat('<', type, " key=\"", key, "\" value=\"", value, "\"/>");
}

std::string step(std::string_view name, std::string_view more = {}) {
    return concat("<event>", attribute("string", "concept:name", name), more, "</event>\n");
}

std::string trace(std::string_view name, std::string_view content) {
    return concat("<trace>", name.empty() ? "" : attribute("string", "concept:name", name), content,
                  "</trace>");
}

LogDump xes(const std::string& content, const std::vector<std::string>& attributes = {},
            const ImportOptions& options = {}) {
    return dumpText("log.xes", "<log>" + content + "</log>", options, attributes);
}

} // namespace

void XesReaderTest::everyTypeAtAnyDepth() {
    const LogDump dump = xes(trace("NA", step("a &amp; &quot;b&quot;  é", R"(
        <int key="i" value="-3"><string key="concept:name" value="nested"/><int key="i" value="9"/></int>
        <int key="big" value="9007199254740993"/> <float key="f" value="1.5E2"/> <boolean key="b" value="1"/>
        <id key="u" value="007"/> <int key="org:resource" value="007"/> <string key="s" value=""/>
        <date key="time:timestamp" value="1960-01-01T01:00:00.125+01:00"/>
        <list key="l"><string key="about" value="x"/><values><int key="n" value="1"/>
          <container key="c"><list key="old"><boolean key="b" value="false"/></list></container></values></list>)") +
                                             step("b", R"(<string key="f" value="text"/>
        <int key="i" value="many"/>)") + attribute("int", "Amount", "5")));
    COMPARE_TEXT(dump.events + dump.error,
                 "NA {'a & \"b\"  é'} b=True big=9007199254740993 case:Amount=5 "
                 "case:concept:name='NA' concept:name='a & \"b\"  é' "
                 "f=150.0 i=-3 l=[1, {'old': [False]}] org:resource='007' "
                 "time:timestamp=1960-01-01T00:00:00.125+00:00 u='007'\n"
                 "NA {'b'} case:Amount=5 case:concept:name='NA' concept:name='b' f='text'\n");
    VERIFY_CONTAINS(
        dump.report,
        "1 value of 'i' cannot be read as its declared type, so missing: line 9 'many'");

    VERIFY_CONTAINS(
        xes(trace("t", step("a", "<date key='time:timestamp' value='2020-01-01T00:00:00'><int "
                                 "key='n' value='1'/></date>") +
                           step("b", attribute("string", "time:timestamp", "2020-01-02"))),
            {"time"})
            .events,
        "2020-01-01T00:00:00+00:00\nt {'b'} 2020-01-02T00:00:00+00:00");
    std::string wide;
    for (int key = 0; key < 5'000; ++key)
        wide += attribute("int", concat(key), "1");
    VERIFY_CONTAINS(xes(trace("t", step("a", wide))).error, "limit of 5,000 attributes");

    const auto nested = [](std::size_t depth) {
        return trace("t", step("a", repeated("<container key=\"c\">", depth) +
                                        repeated("</container>", depth)));
    };
    VERIFY_CONTAINS(xes(nested(1'000)).events, "c={'c': {'c': ");
    VERIFY_CONTAINS(xes(nested(1'001)).error, "nested deeper than the limit of 1,000");
}

void XesReaderTest::namespacesAndEncodings() {
    const auto inEncoding = [](const char* encoding, const char* name) {
        return concat("<?xml version='1.0' encoding='", encoding,
                      "'?>\n<x:log xmlns:x='http://www.xes-standard.org/'>",
                      repeated(concat("<x:trace><x:event><x:string key='concept:name' value='",
                                      name, "'/></x:event></x:trace>"),
                               20),
                      "</x:log>");
    };
    const QString wide = QString::fromStdString("\uFEFF" + inEncoding("UTF-16", "é€"));
    for (const std::string& content :
         {inEncoding("UTF-8", "é€"), inEncoding("windows-1252", "\xE9\x80"),
          inEncoding("ISO-8859-1", "\xE9&#8364;"),
          std::string(reinterpret_cast<const char*>(wide.utf16()), 2 * wide.size())}) {
        const LogDump dump = dumpText("log.xes", content, {}, {"activity"});
        VERIFY_CONTAINS(dump.events + dump.error, "#20 {'é€'} 'é€'");
    }
    VERIFY_CONTAINS(dumpText("log.xes", inEncoding("UTF-8", "\xE9")).error, "--encoding");
    VERIFY_CONTAINS(dumpText("log.xes", inEncoding("UTF-8", "\xE9"), {.encoding = "latin1"}).events,
                    "{'é'}");
}

void XesReaderTest::everyTraceStaysItsOwn() {
    const std::string late = attribute("date", "time:timestamp", "2024-01-02T00:00:00");
    const std::string early = attribute("date", "time:timestamp", "2024-01-01T00:00:00");
    const LogDump dump = xes(trace("t", step("z", late) + step("a", early)) + trace("", step("b")) +
                                 trace("empty", "") + trace("t", step("c")) +
                                 trace("t#4", step("d")) + step("outside"),
                             {"activity"});
    COMPARE_TEXT(dump.events,
                 "#2 {'b'} 'b'\nt#1 {'a'} 'a'\nt#1 {'z'} 'z'\nt#4 {'d'} 'd'\nt#4#4 {'c'} 'c'\n");
    for (const char* finding : {"3 cases with no name or a repeated one", "dropped 1 empty case",
                                "reordered 1 case", "skipped 1 element", "line 6 'event'"})
        VERIFY_CONTAINS(dump.report, finding);
}

void XesReaderTest::globalsAreNotFilledIn() {
    const LogDump dump = xes(
        "<global scope='event'>" + attribute("string", "org:resource", "UNKNOWN") + "</global>" +
            trace("t", step("a", attribute("string", "org:resource", "Ann")) + step("b")),
        {"resource"});
    COMPARE_TEXT(dump.events, "t {'a'} 'Ann'\nt {'b'} None\n");
    VERIFY_CONTAINS(dump.report, "the declared value is not filled in: 'org:resource'");
}

void XesReaderTest::classifiersAndLifecycle() {
    const auto staged = [](const char* name, const char* lifecycle) {
        return step(name, attribute("string", "lifecycle:transition", lifecycle) +
                              attribute("int", "my key", "1"));
    };
    const std::string content = "<classifier name='Full name' keys=\"concept:name 'my key'\"/>" +
                                trace("t", staged("a", "START") + staged("a", "COMPLETE")) +
                                trace("u", staged("b", "start"));
    COMPARE_TEXT(
        xes(content, {"activity"}, {.classifier = "Full name", .lifecycle = "complete"}).events,
        "t {'a+1'} 'a+1'\n");
    for (const char* keys : {"my key,lifecycle:transition", "my key lifecycle:transition"})
        VERIFY_CONTAINS(xes(content, {"lifecycle"}, {.classifier = keys}).events,
                        "u {'1+start'} 'start'\n");
    const LogDump lacking = xes("<classifier name='Full' keys='concept:name absent'/>" + content,
                                {"activity"}, {.classifier = "Full"});
    VERIFY_CONTAINS(lacking.events, "u {'b'} 'b'\n");
    VERIFY_CONTAINS(lacking.report, "no event has 'absent', so the classifier does without");
    VERIFY_CONTAINS(xes(content, {}, {.classifier = "concept:name,absent"}).error,
                    "no event has the activity key");
    const LogDump filtered = xes(content, {}, {.lifecycle = "Complete"});
    QCOMPARE(filtered.log->atoms().size(), 1U);
    VERIFY_CONTAINS(filtered.report, "dropped 2 events whose lifecycle is not 'Complete'");
    VERIFY_CONTAINS(xes(content, {}, {.classifier = "nope"}).error,
                    "--classifier takes one of 'Full name', or keys among 'concept:name', ");
    VERIFY_CONTAINS(xes(content, {}, {.lifecycle = "done"}).error,
                    "this log has 'START', 'COMPLETE' and 'start'");
}

void XesReaderTest::cutsInsideCommentsChangeNothing() {
    std::string content;
    std::string expected;
    for (int i = 100; i < 200; ++i) {
        content += trace(concat(i), step("a"));
        expected += concat(i, " {'a'} 'a'\n");
        if (i % 10 == 0)
            content += "<!-- " + repeated(trace("ghost", step("ghost")), 12) + " -->";
    }
    COMPARE_TEXT(xes(content, {"activity"}).events, expected);
}

void XesReaderTest::malformedFilesAreRefusedWithTheirLine() {
    const std::string fifty = repeated(trace("t", step("a")), 50);
    for (const auto& [content, error] : std::vector<std::pair<std::string, const char*>>{
             {"", "line 1: the file ends before its XML does"},
             {"<log/>", "the log is empty"},
             {"<net/>", "this is no XES log"},
             {"<pnml/>", "this is a Petri net"},
             {"<log>" + fifty, "line 51: the file ends before its XML does; it may be truncated"},
             {"<log>" + fifty + "<trace><eve", "line 51: the file ends"},
             {"<log>" + fifty + trace("t", "<event>") + fifty + "</log>",
              "line 51: the XML is malformed: mismatched tag"},
             {"<log>" + fifty + trace("t", step("a & b")) + fifty + "</log>",
              "line 51: the XML is malformed"},
             {"<log>" + fifty + trace("t", step("a", "<int value='1'/>")) + fifty + "</log>",
              "line 51: this <int> has no key"},
             {"<log>" + fifty + "</log>" + fifty, "line 51: the XML is malformed: junk"}})
        VERIFY_CONTAINS(dumpText("log.xes", content).error, error);
}

void XesReaderTest::externalEntitiesAreNeverOpened() {
    const Folder folder;
    const std::string secret = folder.write("secret.txt", "secret");
    const std::string body = "<log>" + repeated(trace("t", step("&e;")), 30) + "</log>";
    for (const std::string& doctype :
         {"<!DOCTYPE log [<!ENTITY e SYSTEM '" + secret + "'>]>",
          "<!DOCTYPE log SYSTEM '" + secret + "'>",
          "<!DOCTYPE log [<!ENTITY % p SYSTEM '" + secret + "'> %p;]>"})
        VERIFY_CONTAINS(dumpText("log.xes", doctype + body).error, "those are never opened");
    VERIFY_CONTAINS(dumpText("log.xes", "<!DOCTYPE log [<!ENTITY e 'inner'>]>" + body).events,
                    "t#30 {'inner'}");
}

TEST_SUITE(XesReaderTest)
#include "tst_xes_reader.moc"

// Files of RDF, as they load into the store or are refused.
#include "base/text.h"
#include "graph/read/load.h"
#include "support/fixtures.h"

#include <set>

using namespace dltl::core;
using namespace dltl::test;

class RdfFilesTest : public QObject {
    Q_OBJECT

private slots:
    void loads_data();
    void loads();
    void isRefused_data();
    void isRefused();
    void blankNodesOfTwoFilesDiffer();
    void anOntologyTakesInItsNamedGraphs();
    void manyBlocksGiveTheSameOnAnyThreads();
    void loadingCanBeCancelled();
};

namespace {

GraphStore storeOf(const GraphFiles& files, int threads = 0) {
    Job job;
    return loadStore(files, threads, job);
}

/// Sorted, and split by "|".
std::string quadsOf(const GraphStore& store) {
    std::multiset<std::string> quads;
    const auto add = [&](Triples triples, std::string_view name) {
        for (const auto [subject, predicate, object] : triples)
            quads.insert(concat(store.key(subject), store.key(predicate), store.key(object), name));
    };
    for (TermId name = 0; name < store.termCount(); ++name)
        add(store.graph(name), store.key(name));
    add(store.unnamed().matching({}), "");
    add(store.ontology().matching({}), " in the ontology");
    return join({quads.begin(), quads.end()}, "|");
}

std::string rdfXml(std::string_view prolog, std::string_view body) {
    return concat("<?xml version='1.0'?>\n", prolog, "\n<rdf:RDF xmlns:e='e:' xmlns:rdf='",
                  rdfNamespace, "'>\n", body, "\n</rdf:RDF>\n");
}

void addFileColumns() {
    for (const char* name : {"name", "content", "expected"})
        QTest::addColumn<QByteArray>(name);
}

void addRow(const char* title, const char* name, std::string_view content,
            std::string_view expected) {
    QTest::newRow(title) << QByteArray(name) << QByteArrayView(content).toByteArray()
                         << QByteArrayView(expected).toByteArray();
}

} // namespace

void RdfFilesTest::loads_data() {
    constexpr const char* two = "<e:a><e:p><e:b><e:g>|<e:c><e:p>\"é\"<e:g>";
    addFileColumns();
    addRow("clean", "a.nq", "<e:a> <e:p> <e:b> <e:g> .\n<e:c> <e:p> \"é\" <e:g> .\n", two);
    addRow("an apostrophe in a comment", "a.nq",
           "# it's\n<e:a> <e:p> <e:b> <e:g> . # Ann's\n<e:c> <e:p> \"é\" <e:g> .", two);
    addRow("a mark, and Windows' line ends", "A.NQ",
           "\xEF\xBB\xBF<e:a> <e:p> <e:b> <e:g> .\r\n\r\n<e:c>\t<e:p> \"\\u00E9\" <e:g>. \r\n",
           two);
    addRow("repeats and other spellings", "a.nq",
           "<e:a><e:p><e:b><e:g>.\n<e:c> <e:p> \"é\" <e:g> .\n<e:\\u0061> <e:p> <e:b> <e:g> .\n"
           "<e:c> <e:p> \"é\"^^<http://www.w3.org/2001/XMLSchema#string> <e:g> .\n",
           two);
    addRow("a graph in two stretches", "a.nq",
           "<e:a> <e:p> <e:b> <e:g> .\n<e:a> <e:p> <e:b> .\n<e:a> <e:p> <e:a> <e:g> .\n",
           "<e:a><e:p><e:a><e:g>|<e:a><e:p><e:b>|<e:a><e:p><e:b><e:g>");
    addRow("what ends a literal", "a.nt",
           R"(<e:a#b> <e:p> "x\\" .)"
           "\n"
           R"(_:a.b <e:p> "\"> . #"@EN-gb.)",
           R"(<e:a#b><e:p>"x\"|_:f1.a.b<e:p>""> . #"@en-gb)");
    addRow("nothing", "a.ttl", "", "");
    addRow("the keyword GRAPH", "a.trig",
           "\xEF\xBB\xBFPREFIX e: <e:>\nGRAPH e:g { e:a e:p e:b }\n"
           "graph <e:g> # it's here\n{ e:c e:p 'é' . }",
           two);
    addRow("GRAPH as text and in names", "a.trig",
           "@prefix graph: <e:> . graph:g { graph:GRAPH graph:p '''GRAPH # {''' }",
           "<e:GRAPH><e:p>\"GRAPH # {\"<e:g>");
    addRow("the default graph after a named one", "a.trig",
           "<e:g> { <e:a> <e:p> <e:b> } <e:c> <e:p> <e:d> . { <e:e> <e:p> <e:f> }",
           "<e:a><e:p><e:b><e:g>|<e:c><e:p><e:d>|<e:e><e:p><e:f>");
    addRow("a directive right before the default graph", "a.trig",
           "PREFIX : <e:>\n{ :a :p :b } BASE <e:> # x\n{ :c :p :d }",
           "<e:a><e:p><e:b>|<e:c><e:p><e:d>");
    addRow("a graph named by a blank node", "a.trig",
           "PREFIX : <e:> _:g { :a :p _:g } GRAPH [ ] { :c :p '_:g {' }",
           "<e:a><e:p>_:f1.g_:f1.g|<e:c><e:p>\"_:g {\"_:f1.#g39");
    addRow(
        "languages of property attributes", "a.rdf",
        rdfXml("<!DOCTYPE rdf:RDF [<!ENTITY v 'x &#38;lt; y'>]>",
               "<rdf:Description rdf:about='e:a' xml:lang='EN-gb' e:p='&v;'>"
               "<e:q rdf:resource='e:b' e:p='a:b'/><e:q xml:lang='' rdf:resource='e:c' e:p='z'/>"
               "<e:r>two\nlines</e:r></rdf:Description>"),
        "<e:a><e:p>\"x < y\"@en-gb|<e:a><e:q><e:b>|<e:a><e:q><e:c>|<e:a><e:r>\"two\nlines\"@en-gb|"
        "<e:b><e:p>\"a:b\"@en-gb|<e:c><e:p>\"z\"");
    addRow("newer names of RDF's own", "a.owl",
           rdfXml("", "<rdf:Description rdf:about='e:a' "
                      "rdf:langRange='de'><rdf:langRange>en</rdf:langRange></rdf:Description>"),
           concat("<e:a><", rdfNamespace, "langRange>\"de\"|<e:a><", rdfNamespace,
                  "langRange>\"en\""));
    addRow("a node with no label is none of the others", "a.ttl", "_:genid1 <e:p> [] .",
           "_:f1.genid1<e:p>_:f1.#1");
    addRow("an internal entity", "a.owl",
           rdfXml("<!DOCTYPE rdf:RDF [<!ENTITY e 'e:'>]>",
                  "<rdf:Description rdf:about='&e;a'><e:p xml:lang='EN'>x</e:p></rdf:Description>"),
           "<e:a><e:p>\"x\"@en");
}

void RdfFilesTest::loads() {
    QFETCH(QByteArray, name);
    QFETCH(QByteArray, content);
    QFETCH(QByteArray, expected);
    const Folder folder;
    COMPARE_TEXT(quadsOf(storeOf({{folder.write(name.toStdString(), content.toStdString())}})),
                 expected.toStdString());
}

void RdfFilesTest::isRefused_data() {
    addFileColumns();
    const auto addLine = [](const char* line, const char* expected) {
        addRow(line, "a.nq", concat("<e:a> <e:p> <e:b> .\n", line, "\n<e:a> <e:p> <e:c> .\n"),
               concat("line 2: ", expected).c_str());
    };
    addLine("<e:a> <e:p> <e:b> <e:g>", "expected the final dot");
    addLine("<e:a> <e:p> <e:b> . <e:a> <e:p> <e:c> .", "expected the end of the line");
    addLine("<e:a> <e:p> .", "expected an object");
    addLine("\"a\" <e:p> <e:b> .", "expected a subject");
    addLine("<e:a> _:p <e:b> .", "expected a predicate");
    addLine("<e:a> <e:p> \"b .", "a literal lacks its closing");
    addLine("<e:a> <e:p> <e:b .", "an IRI lacks its closing");
    addLine("<e:a b> <e:p> <e:b> .", "'<e:a b>' is malformed");
    addLine("<e:a <e:p> <e:b> <e:g> .", "'<e:a <e:p>' is malformed");
    addLine("<a> <e:p> <e:b> .", "'<a>' is malformed");
    addLine("<> <e:p> <e:b> .", "'<>' is malformed");
    addLine("_: <e:p> <e:b> .", "'_:' is malformed");
    addLine("_:a,b <e:p> <e:b> .", "'_:a,b' is malformed");
    addLine("<e:a> <e:p> \"b\"@ .", "'\"b\"@' is malformed");
    addLine("<e:a> <e:p> \"b\"@en,x .", "'\"b\"@en,x' is malformed");
    addLine(R"(<e:a> <e:p> "\q" .)", R"('"\q"' is malformed)");
    addLine(R"(<e:a> <e:p> "a\u0000b" .)", "the character \\u0000");
    addLine("<e:a> <e:p> \"\xE9\" .", "this is not UTF-8");
    addLine("@prefix e: <e:> .", "expected a subject");
    addRow("quads as triples", "a.nt", "<e:a> <e:p> <e:b> <e:g> .", "line 1: N-Triples has three");
    addRow("graphs in Turtle", "a.ttl", "\n<e:g> { <e:a> <e:p> <e:b> }", "line 2: ");
    addRow("no prefix", "a.ttl", "# it's\n\n<e:a> <e:p> u:b .", "line 3: ");
    addRow("cut short", "a.trig", "<e:g> {\n<e:a> <e:p> <e:b> .", "syntax error");
    addRow("Latin-1", "a.ttl", "\n<e:a> <e:p> '\xE9' .", "line 2: this is not UTF-8");
    addRow("a NUL in Turtle", "a.ttl", "\n<e:a> <e:p> '\\u0000' .", "line 2: the character");
    addRow("unclosed XML", "a.rdf", rdfXml("", "<rdf:Description>"),
           "line 5: this is not well-formed");
    addRow("Turtle as .owl", "a.owl", "@prefix : <e:> .", "must end in .ttl");
    addRow("OWL/XML", "a.owl", "<Ontology xmlns='http://www.w3.org/2002/07/owl#'/>", "OWL/XML");
    addRow("other XML", "a.xml", "<log>\n<trace/></log>", "line 1: ");
    for (const char* prolog : {"<!DOCTYPE rdf:RDF [<!ENTITY % p SYSTEM 'other.dtd'> %p;]>",
                               "<!DOCTYPE rdf:RDF [<!ENTITY e SYSTEM 'other.txt'>]>",
                               "<!DOCTYPE rdf:RDF [%u; <!ENTITY % p SYSTEM 'other.dtd'> %p;]>",
                               "<!DOCTYPE rdf:RDF SYSTEM 'other.dtd'>"})
        addRow(prolog, "a.rdf", rdfXml(prolog, ""), "line 2: external DTDs");
    addRow("an unknown suffix", "a.json", "{}", "the name must say what kind");
}

void RdfFilesTest::isRefused() {
    QFETCH(QByteArray, name);
    QFETCH(QByteArray, content);
    QFETCH(QByteArray, expected);
    const Folder folder;
    const std::string path = folder.write(name.toStdString(), content.toStdString());
    const Diagnostic fault = failureOf([&] { storeOf({{path}}); });
    VERIFY_CONTAINS(fault.render(), expected.toStdString());
    COMPARE_TEXT(fault.place.file, path);
}

void RdfFilesTest::blankNodesOfTwoFilesDiffer() {
    const Folder folder;
    const std::string quad = "_:a <e:p> _:a <e:g> .";
    COMPARE_TEXT(quadsOf(storeOf({{folder.write("a.nq", quad), folder.write("b.nq", quad)}})),
                 "_:f1.a<e:p>_:f1.a<e:g>|_:f2.a<e:p>_:f2.a<e:g>");
}

void RdfFilesTest::anOntologyTakesInItsNamedGraphs() {
    const Folder folder;
    COMPARE_TEXT(
        quadsOf(storeOf({.ontologies = {folder.write("a.nq", "<e:a> <e:p> <e:b> <e:g> .")}})),
        "<e:a><e:p><e:b> in the ontology");
}

void RdfFilesTest::manyBlocksGiveTheSameOnAnyThreads() {
    constexpr std::size_t lines = 30'000;
    std::string text;
    for (std::size_t i = 0; i < lines; ++i)
        text +=
            concat("_:s", i % 7, " <e:p> \"", repeated("x", 80), i, "\" <e:g", i % 100, "> .\n");
    const Folder folder;
    const GraphFiles files{{folder.write("a.nq", text)}};
    const GraphStore store = storeOf(files, 4);
    QCOMPARE(store.quadCount(), lines);
    QCOMPARE(store.graphCount(), 100U);
    QVERIFY(quadsOf(store) == quadsOf(storeOf(files, 1)));

    folder.write("a.nq", text + "oops\n" + text + "again\n");
    QCOMPARE(failureOf([&] { storeOf(files, 4); }).place.line, lines + 1);
}

void RdfFilesTest::loadingCanBeCancelled() {
    const Folder folder;
    Job job;
    job.cancel();
    for (const char* name : {"a.nt", "a.ttl"})
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 loadStore({{folder.write(name, "<e:a> <e:p> <e:b> .")}}, 0, job));
}

/// Raptor 2.0.16 loses the IRI at which it finds a fault in Turtle.
extern "C" const char* __lsan_default_suppressions() { // NOLINT(bugprone-reserved-identifier)
    return "leak:raptor_new_uri_from_counted_string";
}

TEST_SUITE(RdfFilesTest)
#include "tst_rdf_files.moc"

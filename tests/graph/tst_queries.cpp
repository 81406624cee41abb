// The .rq format, and what the comparison with pyoxigraph cannot show.
#include "base/text.h"
#include "editing/graph_snippets.h"
#include "expr/supplier.h"
#include "graph/query_module.h"
#include "insight/graph_questions.h"
#include "support/fixtures.h"
#include "views/diagrams/event_graph.h"

#include <set>

using namespace dltl::core;
using namespace dltl::test;

class QueriesTest : public QObject {
    Q_OBJECT

private slots:
    void answers_data();
    void answers();
    void isRefused_data();
    void isRefused();
    void aFaultHasItsPlace();
    void aComputedPatternFailsTheCheck();
    void commentsDescribeDefinitions();
    void likelySlipsAreWarnedOf();
    void aLiteralParameterMayHaveADatatype();
    void aCopiedTermMatchesItself();
    void witnessesAreTheTriplesOfSolutions();
    void aConceptBecomesAConditionThatHolds();
    void threadsAgreeWithTheNaiveEngine();
};

namespace {

/// The third event has no graph.
struct Fixture {
    Folder folder;
    std::shared_ptr<const EventLog> log = logFrom("sId\nt,e:one\nt,e:two\nt,e:three\n");
    KnowledgeGraphPtr graph = std::make_shared<KnowledgeGraph>(
        log, GraphFiles{{folder.write("a.trig", R"(@prefix : <e:> .
            :one { :s :code :cat ; :size 01 ; :note "a\n"@en . :other :code <http://loinc.org/rdf/1-'2> }
            :two { :s :code :oak , <e:007> , <e:12> }
            :one :kind :first .)")},
                        {folder.write("b.ttl", "@prefix : <e:> . :cat :is :pet . :pet :is :animal ."
                                               ":pet :label 'Pet' . :dog :is :pet .")}});
    Job job;

    QueryTrial trial(std::string_view text) {
        return tryQuery(text, {{"", "e:"}}, log, graph, job);
    }

    std::string truthOf(std::string_view text) {
        const BitVector truth = trial(text).result->outcomes->truth();
        return concat(int{truth[0]}, int{truth[1]}, int{truth[2]});
    }
};

void addRow(const char* text, const char* expected) {
    QTest::newRow(text) << QString(text) << QString(expected);
}

void addColumns() {
    QTest::addColumn<QString>("text");
    QTest::addColumn<QString>("expected");
}

} // namespace

void QueriesTest::answers_data() {
    addColumns();
    addRow("GRAPH $event { }", "110");
    addRow("GRAPH $event { :dog :is :pet }", "110");
    addRow("GRAPH $event { $event :kind :first }", "000");
    addRow("$event :kind :first . :dog :is+ :animal", "100");
    addRow("GRAPH $event { [ :code ?c ; ] . ?c :is* :animal }", "100");
    addRow("GRAPH $event { :unknown :is* :unknown }", "110");
    addRow("GRAPH $event { :s :size 1 }", "000");
    addRow("GRAPH $event { :s :size 01, ?n FILTER(?n = 1.0 && ?n > -1 && ?n<+2) }", "100");
    addRow("GRAPH $event { :s :size +1 }", "000");
    addRow("GRAPH $event { :s :note ?t FILTER(?t) }", "100");
    addRow("GRAPH $event { :s :note ?t FILTER(regex(?t, 'a$')) }", "000");
    addRow("GRAPH $event { :s :note ?t FILTER(regex(?t, ' a $', 'mx')) }", "100");
    addRow("GRAPH $event { FILTER(false < true && !REGEX('a', '.', 'q')) }", "110");
    addRow("GRAPH $event { FILTER(:a <= :a || !(:a <= :a)) }", "000");
    addRow("GRAPH $event { FILTER(UCASE('é') = '\\u00C9' && 99999999999999999999 > "
           "99999999999999999998) }",
           "110");
    addRow(R"q(GRAPH $event { FILTER(REPLACE("ab", "(a)", "\\$$1$2") = """$ab""") })q", "110");
    addRow("GRAPH $event { FILTER('NaN'^^xsd:double != 'NaN'^^xsd:double && !(1 IN ())) }", "110");
    addRow("GRAPH $event { :s :code ?c { FILTER(!BOUND(?c)) } }", "110");
}

void QueriesTest::answers() {
    QFETCH(QString, text);
    QFETCH(QString, expected);
    COMPARE_TEXT(Fixture().truthOf("ASK { " + text.toStdString() + " }"), expected.toStdString());
}

void QueriesTest::isRefused_data() {
    addColumns();
    const auto addPattern = [](const char* pattern, const char* expected) {
        addRow(concat("DEFINE p(EVENT $e) ASK { GRAPH $e { ", pattern, " } }").c_str(), expected);
    };
    addPattern("SERVICE <e:x> { }", "SERVICE is not supported");
    addPattern("?a :p ?b BIND(1 AS ?c)", "BIND is not supported");
    addPattern("VALUES ?a { 1 }", "VALUES is not supported");
    addPattern("{ SELECT * { } }", "SELECT is not supported");
    addPattern("FILTER NOT EXISTS { }", "NOT EXISTS is not supported");
    addPattern("FILTER(!EXISTS { })", "EXISTS is not supported");
    addPattern("FILTER(?a -1 > 2)", "arithmetic with '-' is not supported");
    addPattern("FILTER(xsd:integer(?a))", "the function xsd:integer is not supported");
    addPattern("FILTER(NOW() > ?a)", "the function NOW is not supported");
    addPattern("?a :p/:q ?b", "a property path with '/' is not supported");
    addPattern("?a :p*|:q ?b", "a property path with '|' is not supported");
    addPattern("?a :p? ?b", "a property path with '?' is not supported");
    addPattern("?a ^:p ?b", "a property path with '^' is not supported");
    addPattern("?a :p (1 2)", "a collection in ( ) is not supported");
    addPattern("<< ?a :p ?b >> :q ?c", "a quoted triple is not supported");
    addPattern("GRAPH ?g { }", "GRAPH over anything but an EVENT parameter is not supported");
    addPattern("?a <p> ?b", "a relative IRI is not supported");
    addPattern("?a u:p ?b", "no PREFIX line declares u:");
    addPattern("?a :p ?e", "this is a parameter, which is written $e");
    addPattern("?a :p $f", "$f is no parameter");
    addPattern("?a :p ?b ?a :q ?c", "expected '.' or '}'");
    addPattern("?a :p 'b", "lacks its closing quote");
    addPattern(R"q(FILTER(REGEX(?a, "\d")))q", "a backslash is written");
    addPattern("FILTER(REGEX(?a, '('))", "the regular expression '(' cannot be used");
    addPattern("FILTER(REGEX(?a, '[a-z-[b]]'))", "'-[' is not supported");
    addPattern("FILTER(STRLEN(?a, ?b))", "STRLEN takes 1 argument");
    addRow("DEFINE p(EVENT $e) ASK FROM <e:x> { }", "FROM is not supported");
    addRow("DEFINE p(EVENT $e) ASK { GRAPH $e { } } LIMIT 0", "LIMIT is not supported");
    addRow("DEFINE p(EVENT $e) SELECT * { }", "SELECT is not supported");
    addRow("DEFINE p(EVENT $e) ASK { ?a :p ?b }", "put its patterns in GRAPH $e { }");
    addRow("DEFINE p($e) ASK { GRAPH $e { } }", "write EVENT, LITERAL or IRI before $e");
    addRow("DEFINE p(EVENT $e, IRI $e) ASK { }", "two parameters have this name");
    addRow("DEFINE p() ASK { } DEFINE p() ASK { }", "p is already defined on line 1");
    addRow("DEFINE is() ASK { }", "a keyword of Python");
    addRow("DEFINE p($e) AS p($e)", "no proposition p is defined above");
    addRow("DEFINE p() ASK { } DEFINE q($e) AS p($e)", "p takes ()");
    addRow("DEFINE p() ASK { } DEFINE q($e) AS p()", "$e is never used");
    addRow("DEFINE p(LITERAL $r) ASK { FILTER REGEX('', $r) } DEFINE q() AS p('[')",
           "cannot be used");
    addRow("ASK { }", "a line such as DEFINE");
    addRow("# Nothing", "expected DEFINE");
    for (const char* opening : {"{", "FILTER(", "[ :p ", "!"})
        QTest::newRow(opening) << "DEFINE p() ASK { " + QString(*opening == '!' ? "FILTER(" : "") +
                                      QString(*opening == 'F' ? opening : "") +
                                      QString(*opening == 'F' ? "(" : opening).repeated(100'000)
                               << "more than the limit of";
}

void QueriesTest::isRefused() {
    QFETCH(QString, text);
    QFETCH(QString, expected);
    VERIFY_CONTAINS(failureOf([&] {
                        parseDefinitions(text.toStdString(), {{"", "e:"}});
                    }).message,
                    expected.toStdString());
}

void QueriesTest::aFaultHasItsPlace() {
    COMPARE_TEXT(failureOf([] {
                     parseDefinitions("\xEF\xBB\xBF# é\r\nDEFINE p()\r\nASK { 'é' a ?x BIND }\r\n");
                 }).render(),
                 "Error: line 3, column 16: BIND is not supported in propositions\n"
                 "  ASK { 'é' a ?x BIND }\n"
                 "                 ^~~~");
}

void QueriesTest::aComputedPatternFailsTheCheck() {
    const auto faultOf = [](const std::string& call) {
        return failureOf([&] { Fixture().trial("ASK { GRAPH $event { FILTER " + call + " } }"); })
            .message;
    };
    VERIFY_CONTAINS(faultOf("REGEX('a', CONCAT('a', '('))"), "'a(' cannot be used");
    const std::string text = concat('"', repeated("a", 7'000), '"');
    VERIFY_CONTAINS(faultOf(concat("REPLACE(", text, ", '.', ", text, ')')),
                    "larger than the limit");
}

void QueriesTest::commentsDescribeDefinitions() {
    const Definitions read =
        parseDefinitions("# A title.\n\n# One,\n# two.\nDEFINE p() ASK { } # No.\n"
                         "DEFINE q() AS p()\n# Apart.\n\nDEFINE r() AS q()");
    COMPARE_TEXT(read.all[0].description, "One, two.");
    COMPARE_TEXT(read.all[1].description + read.all[2].description, "");
    QCOMPARE(read.all[2].line, 9U);
}

void QueriesTest::likelySlipsAreWarnedOf() {
    Fixture fixture;
    const auto warningOf = [&](std::string_view pattern) {
        const QueryTrial trial = fixture.trial(concat("ASK { GRAPH $event { ", pattern, " } }"));
        return trial.warnings.size() == 1 ? trial.warnings[0].message
                                          : concat(trial.warnings.size());
    };
    COMPARE_TEXT(warningOf("?s :code ?c MINUS { ?c :is :pet } FILTER(?c != :oak)"), "0");
    COMPARE_TEXT(warningOf("?s ?p ?o FILTER(isNumeric(?o) && ?o > 1 && DATATYPE(?o) != :t)"), "0");
    VERIFY_CONTAINS(warningOf("?s :code ?c FILTER(?c != :unknown)"), "':unknown', which is in no");
    VERIFY_CONTAINS(warningOf("?s :code ?c FILTER REGEX(?c, 'a', '')"),
                    "could not apply REGEX to an IRI and a string");
    VERIFY_CONTAINS(warningOf("FILTER('09:00:00'^^xsd:time < '10:00:00'^^xsd:time)"),
                    "could not apply < to an xsd:time and an xsd:time");
    VERIFY_CONTAINS(warningOf("} $event :code [] . GRAPH $event {"), "put it in GRAPH $event");
    VERIFY_CONTAINS(warningOf("?s :code ?c MINUS { ?d :is :pet }"), "removes nothing");
    VERIFY_CONTAINS(warningOf("?s :code ?code FILTER(?cod = 1)"), "?cod is in no pattern");
    VERIFY_CONTAINS(warningOf("?s :cod ?c"), "':cod', which is in no graph or ontology");
}

void QueriesTest::aLiteralParameterMayHaveADatatype() {
    const auto holds = [](std::string_view type, std::string_view argument, std::string_view test) {
        Fixture fixture;
        const std::string source =
            concat("DEFINE p(LITERAL xsd:", type, " $v) ASK { FILTER(", test, ") }");
        const auto module = std::make_shared<const SuppliedModule>(
            moduleOf(parseDefinitions(source), fixture.graph));
        return Checker(fixture.log, {}, supplierWithoutPython({{"m", module}}))
            .check(concat("x.(\"(x)m.p(", argument, ")\")"), fixture.job)
            .truth[0];
    };
    QVERIFY(holds("date", "'2024-01-02'", "$v > '2024-01-01'^^xsd:date"));
    QVERIFY(!holds("date", "'2023-01-02'", "$v > '2024-01-01'^^xsd:date"));
    QVERIFY(holds("date", "90000", "$v = '1970-01-02'^^xsd:date"));
    QVERIFY(holds("dateTime", "90000.0", "$v = '1970-01-02T01:00:00Z'^^xsd:dateTime"));
    QVERIFY(holds("dateTime", "90000.0", "$v = '1970-01-02T02:00:00+01:00'^^xsd:dateTimeStamp"));
    QVERIFY(holds("dateTime", "90000.0", "$v < '1970-01-02T01:00:01Z'^^xsd:dateTimeStamp"));
    QVERIFY(!holds("dateTime", "90000.0", "$v < '1999-01-02T01:00:01'^^xsd:dateTimeStamp"));
    QVERIFY(holds("int", "7", "sameTerm($v, '7'^^xsd:int)"));
}

void QueriesTest::aCopiedTermMatchesItself() {
    Fixture fixture;
    const EventGraph graph =
        eventGraph(*fixture.graph->load(fixture.job), 0, {}, {{"", "e:"}, {"web", "http://"}});
    QCOMPARE(graph.triples.size(), 4U);
    for (const ShownTriple& triple : graph.triples)
        COMPARE_TEXT(fixture.truthOf(concat("ASK { GRAPH $event { ?s ?p ",
                                            graph.terms[triple.object].inQuery,
                                            " FILTER(?s IN (:s, :other)) } }")),
                     "100");
}

void QueriesTest::witnessesAreTheTriplesOfSolutions() {
    Fixture fixture;
    const auto witnessesOf = [&](std::string_view pattern) {
        const QueryTrial trial = fixture.trial(concat("ASK { GRAPH $event { ", pattern, " } }"));
        const Witnesses found = witnessesAt(0, *trial.result->formula(), *fixture.log,
                                            *trial.result->analysis->supplier, fixture.job);
        const EventGraph graph =
            eventGraph(*fixture.graph->loaded(), 0, found.triples, {{"", "e:"}});
        std::set<std::string> shown;
        for (const ShownTriple& triple : graph.triples)
            if (triple.isWitness)
                shown.insert(concat(graph.terms[triple.subject].name,
                                    graph.terms[triple.object].name,
                                    triple.isOwn ? "" : " (shared)"));
        return join({shown.begin(), shown.end()}, " ");
    };
    COMPARE_TEXT(witnessesOf("?s :code ?c . ?c :is* :animal"),
                 ":cat:pet (shared) :pet:animal (shared) :s:cat");
    COMPARE_TEXT(witnessesOf("?s :code ?c MINUS { ?c :is :pet }"),
                 ":other<http://loinc.org/rdf/1-'2>");
    COMPARE_TEXT(witnessesOf("?s :code ?c ; :size 7"), "");
}

void QueriesTest::aConceptBecomesAConditionThatHolds() {
    Fixture fixture;
    const SupplierPtr supplier = supplierWithoutPython(
        {{"m", loadQueryModule(fixture.folder.write("a.rq", "DEFINE has(EVENT $e, IRI <e:> $c) "
                                                            "ASK { GRAPH $e { [] <e:code> $c } }"),
                               fixture.graph)}});
    const auto conditionOn = [&](std::string_view iri, std::string_view before = "F ") {
        return conceptSnippet("has", iri, *fixture.graph->load(fixture.job), supplier->modules(),
                              before)
            .value_or(Snippet{})
            .before;
    };
    COMPARE_TEXT(conditionOn("e:12"), R"f(x.("(x)m.has(x[Id], 12)"))f");
    COMPARE_TEXT(conditionOn("e:12", " "), R"f(F x.("(x)m.has(x[Id], 12)"))f");
    for (const char* iri : {"e:12", "e:007", "e:oak", "http://loinc.org/rdf/1-'2"})
        QCOMPARE(
            Checker(fixture.log, {}, supplier).check(conditionOn(iri), fixture.job).truth.count(),
            1U);
}

void QueriesTest::threadsAgreeWithTheNaiveEngine() {
    constexpr int events = 9'000;
    std::string rows = "sEvent,nN\n";
    std::string quads;
    for (int i = 0; i < events; ++i) {
        rows += concat('t', i / 5, ",<e:", i, ">&", i % 4, '\n');
        quads += concat("<e:s> <e:code> <e:c", i * i % 7, "> <e:", i, "> .\n");
    }
    const Folder folder;
    const auto log = logFrom(rows);
    const auto graph =
        std::make_shared<KnowledgeGraph>(log, GraphFiles{{folder.write("a.nq", quads)}});
    const std::string path = folder.write("a.rq", R"(
        DEFINE has(EVENT $e, IRI <e:c> $c) ASK { GRAPH $e { ?s ?p $c FILTER REGEX(STR($c), "[12]") } }
        DEFINE same(EVENT $e, EVENT $f) ASK { GRAPH $e { ?s ?p ?c } GRAPH $f { ?s ?p ?c } })");
    const SupplierPtr supplier = supplierWithoutPython({{"m", loadQueryModule(path, graph)}});
    Job job;
    for (const char* formula : {R"f(x.("(x)m.has(x[Event], x[N]) or m.has(x, 1)"))f",
                                R"f(x.(X F y.("(x,y)m.same(x[Event], y[Event][1:-1])")))f"}) {
        const auto truthOn = [&](const EngineOptions& options) {
            return Checker(log, options, supplier).check(formula, job).truth;
        };
        const BitVector truth = truthOn({.threads = 4});
        QVERIFY(truth.any() && truth.count() < events);
        QVERIFY(truth == truthOn({.engine = EngineKind::Naive}));
    }
}

TEST_SUITE(QueriesTest)
#include "tst_queries.moc"

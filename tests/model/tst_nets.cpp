// PNML files, and models in the console, the generator and the library.
#include <dltl/model.h>

#include "base/text.h"
#include "support/run_console.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

using namespace dltl::core;
using namespace dltl::test;

class NetsTest : public QObject {
    Q_OBJECT

private slots:
    void theRunningExample();
    void theRoadTrafficNet();
    void pnmlIsRead_data();
    void pnmlIsRead();
    void theConsoleAnswers();
    void theConsoleGivesJsonAndExitCodes();
    void theMapAndEquivalenceAsJson();
    void aWorkspacesRulesAreChecked();
    void aSyntheaModuleHasTheAtomsOfItsLog();
    void simulatedRunsAreComplete();
    void hoaHasTheRuns();
    void theExampleOfAThirdPartyWorks();
    void aFaultySpaceIsRefused();
};

namespace {

std::string purchaseNet() {
    return sourcePath("examples/purchase-to-pay/purchase-to-pay.pnml");
}

std::string named(std::string_view id, std::string_view more = {}) {
    return concat("<transition id='", id, "'><name><text>", id, "</text></name>", more,
                  "</transition>");
}

std::string arc(std::string_view source, std::string_view target, std::string_view more = {}) {
    return concat("<arc source='", source, "' target='", target, "'>", more, "</arc>");
}

std::string pnml(std::string_view page,
                 std::string_view ending = "<finalmarkings><marking>"
                                           "<place idref='o'><text>1</text></place>"
                                           "</marking></finalmarkings>") {
    return concat("<pnml><net><page>\n<place id='i'><initialMarking><text>1</text>"
                  "</initialMarking></place><place id='o'/>\n",
                  page, "</page>", ending, "</net></pnml>");
}

/// The exit code, and both streams.
std::string onModel(const std::string& model, std::vector<std::string> arguments,
                    const Folder& folder = {}) {
    arguments.insert(arguments.begin(), {"--model", model});
    const ConsoleRun run = runProgram("dltl-mc", folder, arguments, {}, Streams::Merged);
    return concat(run.exitCode, ' ', run.out);
}

std::string generated(const Folder& folder, const std::vector<std::string>& arguments) {
    const ConsoleRun run = runProgram("dltl-gen", folder, arguments, {}, Streams::Merged);
    return concat(run.exitCode, ' ', run.out);
}

} // namespace

void NetsTest::theRunningExample() {
    REQUIRE_SHARED_DATA();
    COMPARE_TEXT(onModel(sharedPath("logs/running-example.pnml"),
                         {"--formula", "G ('register request' -> F decide)", "--formula",
                          "F 'pay compensation'"}),
                 "0 holds\nviolated\n  1  register request\n  2  check ticket\n"
                 "  3  examine casually\n  4  decide\n  5  reject request\n");
}

void NetsTest::theRoadTrafficNet() {
    REQUIRE_SHARED_DATA();
    const dltl::Model model = dltl::Model::load(sharedPath("logs/road-traffic.pnml"));
    QCOMPARE(model.space().atoms().size(), 11U);
    QVERIFY(model.warnings().empty());
    QVERIFY(model.check("Create_Fine & WX G !Create_Fine").verdict() ==
            dltl::ModelResult::Verdict::Holds);
    COMPARE_TEXT(join(model.check("F Payment").counterexample(), ", "), "Create Fine");
}

void NetsTest::pnmlIsRead_data() {
    QTest::addColumn<QByteArray>("file");
    QTest::addColumn<QByteArray>("expected"); // The warnings and a shortest run, or the error.
    const auto row = [](const char* name, const std::string& file, const char* expected) {
        QTest::newRow(name) << QByteArray::fromStdString(file) << QByteArray(expected);
    };
    const std::string line = named("a") + arc("i", "a") + arc("a", "o");
    const std::string heap =
        "<place id='p'/>" + named("a") + named("b") + arc("i", "a") + arc("a", "o") + arc("p", "b");
    const auto viaSilent = [](std::string_view transition) {
        return pnml(concat("<place id='p'/>", transition, named("a"), arc("i", "t"), arc("t", "p"),
                           arc("p", "a"), arc("a", "o")));
    };
    row("plain", pnml(line), "run: a");
    row("weights", pnml(heap + arc("a", "p", "<inscription><text> 3 </text></inscription>")),
        "run: a b b b");
    row("a weight as an attribute", pnml(heap + "<arc source='a' target='p' weight='2'/>"),
        "run: a b b");
    row("tokens as an attribute",
        pnml(line + "<place id='p' initialMarking='1'/>" + named("b") + arc("p", "b")), "run: a b");
    row("tokens in another form",
        pnml(line +
             "<place "
             "id='p'><initialMarking><token><value>1</value></token></initialMarking></place>"),
        "must be in <text>, not in <token>");
    const std::string endsInP =
        line + named("b") + arc("o", "b") + arc("b", "p") +
        arc("p", "b", "<type value='inhibitor'/>") +
        "<place id='x'/><place id='p'><finalMarking><text>1</text></finalMarking></place>";
    row("the end in a place", pnml(endsInP, "<finalmarkings><marking/></finalmarkings>"),
        "run: a b");
    row("two ends that disagree", pnml(endsInP), "is not among those in <finalmarkings>");
    row("parallel arcs", pnml(heap + arc("a", "p") + arc("a", "p")), "run: a b b");
    row("reset",
        pnml(heap + arc("a", "p", "<inscription><text>9</text></inscription>") +
             arc("p", "b", "<arctype><text>reset</text></arctype>")),
        "run: a b");
    row("inhibitor", pnml(line + arc("i", "a", "<type value='inhibitor'/>")), "run: ");
    row("pages and references",
        pnml("<page><referencePlace id='r' ref='i'/>" + named("a") + arc("r", "a") + "</page>" +
             arc("a", "o")),
        "run: a");
    const auto subprocess = [](std::string_view id, const std::string& net) {
        return concat("<page id='", id, "'><net>", net, "</net></page>");
    };
    const std::string ends = "<place id='i'/><place id='o'/>";
    const std::string steps = "<place id='m'/>" + named("b") + named("c") + arc("i", "b") +
                              arc("b", "m") + arc("m", "c") + arc("c", "o");
    const std::string inner = subprocess("c", "<place id='m'/><place id='o'/>" + named("d") +
                                                  arc("m", "d") + arc("d", "o"));
    row("a subprocess", pnml(subprocess("a", ends + steps) + line), "run: b c");
    row("one inside another", pnml(line + subprocess("a", ends + steps + inner)), "run: b d");
    row("one beside another", pnml(line + inner + subprocess("a", ends + steps)), "run: b d");
    row("an empty subprocess", pnml(line + subprocess("a", ends)), "run: a");
    row("a subprocess of nothing", pnml(line + inner), "no transition has the id");
    row("a subprocess apart", pnml(line + subprocess("a", named("b"))), "lacks the place 'i'");
    row("a net beside transitions", pnml(line + "<net/>"), "the one net in a page of its own");
    row("counts as in PIPE",
        pnml(heap + arc("a", "p", "<inscription><value>Default,2</value></inscription>")),
        "run: a b b");
    row("several colours",
        pnml(heap + arc("a", "p", "<inscription><value>Default,2,Red,1</value></inscription>")),
        "not '2,Red,1'");
    row("silent as in ProM", viaSilent(named("t", "<toolspecific activity='$invisible$'/>")),
        "run: a");
    row("silent by attribute", viaSilent("<transition id='t' invisible='true'/>"), "run: a");
    row("no name", viaSilent("<transition id='t'/>"), "go by their ids: 't'\nrun: t a");
    row("tau", viaSilent("<transition id='t'><name><text>tau 1</text></name></transition>"),
        "are activities: 'tau 1'\nrun: tau 1 a");
    row("guard", viaSilent("<transition id='t' invisible='true' guard='x &gt; 1'/>"),
        "have guards");
    row("Latin-1",
        "<?xml version='1.0' encoding='ISO-8859-1'?>" +
            pnml(named("\xE9") + arc("i", "\xE9") + arc("\xE9", "o")),
        "run: é");
    row("no final marking", pnml(line, ""), "one token in 'o' is taken as that\nrun: a");
    row("an empty one", pnml(line, "<finalmarkings><marking/></finalmarkings>"),
        "taken as that\nrun: a");
    row("two ends", pnml(line + "<place id='x'/>", ""), "no final marking, and more than one");
    row("unknown node", pnml(line + '\n' + arc("a", "x")),
        "line 4: the target of this arc, 'x', is no");
    row("two places", pnml(arc("i", "o")), "this arc joins two places");
    row("an id twice", pnml(line + named("i")), "the id 'i' is used twice");
    row("a circle of references",
        pnml("<referencePlace id='r' ref='r'/>" + named("a") + arc("r", "a")), "is no place");
    row("a bad count", pnml(heap + arc("a", "p", "<inscription><text>1.5</text></inscription>")),
        "not '1.5'");
    row("another arc", pnml(line + arc("i", "a", "<type value='transport'/>")),
        "the type 'transport'");
    row("coloured", pnml(line + arc("i", "a", "<hlinscription/>")), "only place/transition nets");
    row("only silent", pnml("<transition id='t' invisible='true'/>"), "has no activity");
    row("cut off", pnml(line).substr(0, 150), "cannot be read as XML");
    row("other XML", "<definitions/>", "this is not PNML");
    row("empty", "", "cannot be read as XML");
    row("deep", pnml(repeated("<page>", 50'000)), "limit of 1000");
    row("external entity",
        "<!DOCTYPE pnml [<!ENTITY e SYSTEM 'other.txt'>]>" + pnml(named("a", "&e;")),
        "another file");
}

void NetsTest::pnmlIsRead() {
    QFETCH(const QByteArray, file);
    QFETCH(const QByteArray, expected);
    const Folder folder;
    std::string found;
    try {
        const dltl::Model model = dltl::Model::load(folder.write("net.pnml", file.toStdString()));
        for (const std::string& caveat : model.warnings())
            found += caveat + '\n';
        found += "run: " + join(model.check("false").counterexample(), " ");
    } catch (const dltl::Error& error) {
        found = error.what();
    }
    if (expected.startsWith("run:"))
        COMPARE_TEXT(found, expected.toStdString());
    VERIFY_CONTAINS(found, expected.toStdString());
}

void NetsTest::theConsoleAnswers() {
    const Folder folder;
    folder.write("rules.txt", "_SET ?a Pay_Invoice, Send_Order\nG (?a -> O Receive_Goods)\n"
                              "_RULE Init[Request Purchase]\n_WHO\n_RULE Init[any]\n"
                              "x.(\"(x)x[Amount]\")\n");
    const std::string out = onModel(purchaseNet(), {"--formula-file", "rules.txt"}, folder);
    VERIFY_CONTAINS(out, "0 holds\nviolated\n  1  Request Purchase\n");
    VERIFY_CONTAINS(out, "as a formula: 'Request Purchase'\nholds\n");
    VERIFY_CONTAINS(out, "line 4: _WHO needs a log");
    VERIFY_CONTAINS(out, "line 5: ranking the activities needs a log");
    VERIFY_CONTAINS(out, "line 6, column 4: a formula with data needs a log");
    VERIFY_CONTAINS(onModel(purchaseNet(), {"--scope", "true"}), "2 Error: --scope needs a log");
    VERIFY_CONTAINS(onModel(purchaseNet(), {"--log-file", "a"}), "2 Error: --log-file does not go");
    VERIFY_CONTAINS(onModel("net.bpmn", {}), "1 Error: net.bpmn: a model is a Petri net");
    // The log's own map lets an order skip its approval.
    VERIFY_CONTAINS(onModel(sourcePath("examples/purchase-to-pay/purchases.csv"),
                            {"--formula", "G (Send_Order -> O Approve_Request)"}),
                    "violated\n  1  Request Purchase\n  2  Send Order\n");
}

void NetsTest::theConsoleGivesJsonAndExitCodes() {
    const auto objectOf = [](const std::vector<std::string>& more) {
        std::vector<std::string> arguments = {"--model", purchaseNet(),         "--format",
                                              "json",    "--fail-on-violation", "--formula"};
        arguments.insert(arguments.end(), more.begin(), more.end());
        const ConsoleRun run = runProgram("dltl-mc", Folder(), arguments);
        const QJsonObject object = QJsonDocument::fromJson(run.out.c_str()).object();
        return QJsonDocument(QJsonArray{run.exitCode, object["holds"], object["counterexample"]})
            .toJson(QJsonDocument::Compact);
    };
    QCOMPARE(objectOf({"G (Pay_Invoice -> O Receive_Goods)"}), "[0,true,null]");
    QCOMPARE(objectOf({"F Pay_Invoice"}), "[4,false,[\"Request Purchase\",\"Reject Request\"]]");
    QCOMPARE(objectOf({"G (Pay_Invoice -> O Receive_Goods)", "--max-states", "3"}),
             "[3,null,null]");
}

void NetsTest::theMapAndEquivalenceAsJson() {
    const Folder folder;
    folder.write("log.mod", "aE\n1,a\n1,b\n");
    const std::string out = runConsole(folder, {"--log-file", "log", "--format", "json"},
                                       "_PROB <a>[0.5] T | b\nF b\n!G !b\n_DIFF\nX b\n_DIFF\n")
                                .out;
    VERIFY_CONTAINS(out, "\"states\":[\"(start)\",\"b\"]}");
    VERIFY_CONTAINS(out, "\"equivalent\":true");
    VERIFY_CONTAINS(out, "\"separating\":{\"events\":[[\"b\"]],\"passes\":\"first\"}");
}

void NetsTest::aWorkspacesRulesAreChecked() {
    const Folder folder;
    folder.write("net.pnml", readFile(purchaseNet()));
    folder.write("w.dltlw",
                 "{\"version\": 1, \"model\": {\"path\": \"net.pnml\"}, "
                 "\"rules\": [{\"name\": \"Asked\", \"formula\": \"Request_Purchase\"}]}");
    COMPARE_TEXT(runConsole(folder, {"--workspace", "w.dltlw"}).out, "Asked:\nholds\n");
    VERIFY_CONTAINS(
        onModel(purchaseNet(),
                {"--workspace", sourcePath("examples/purchase-to-pay/purchase-to-pay.dltlw")}),
        "Every order was approved first:\nviolated\n");
}

void NetsTest::aSyntheaModuleHasTheAtomsOfItsLog() {
    const Folder folder;
    folder.write(
        "m.json",
        "{\"states\": {\"Initial\": {\"type\": \"Initial\", \"distributed_transition\": ["
        "{\"distribution\": 0.9, \"transition\": \"Get Well\"},"
        "{\"distribution\": 0, \"transition\": \"Never\"},"
        "{\"distribution\": {\"attribute\": \"x\", \"default\": 0}, \"transition\": \"Rare\"}]},"
        "\"Get Well\": {\"type\": \"Terminal\"}, \"Never\": {\"type\": \"Terminal\"},"
        "\"Rare\": {\"type\": \"Terminal\"}}}");
    COMPARE_TEXT(onModel("m.json",
                         {"--formula", "G m & X at_Terminal & G !Never", "--formula", "F Get_Well"},
                         folder),
                 "0 holds\nviolated\n  1  Initial\n  2  Rare\n");
    folder.write("rest.json",
                 "{\"states\": {\"Initial\": {\"type\": \"Initial\", \"distributed_transition\": ["
                 "{\"distribution\": 0.5, \"transition\": \"A\"}, {\"distribution\": 0, "
                 "\"transition\": \"B\"}]},"
                 "\"A\": {\"type\": \"Terminal\"}, \"B\": {\"type\": \"Terminal\"}}}");
    VERIFY_CONTAINS(onModel("rest.json", {"--formula", "G !B"}, folder), "violated");
    folder.write("past.json",
                 "{\"states\": {\"Initial\": {\"type\": \"Initial\", \"distributed_transition\": ["
                 "{\"distribution\": 1, \"transition\": \"A\"}, {\"distribution\": 1, "
                 "\"transition\": \"B\"}]},"
                 "\"A\": {\"type\": \"Terminal\"}, \"B\": {\"type\": \"Terminal\"}}}");
    COMPARE_TEXT(onModel("past.json", {"--formula", "G !B"}, folder), "0 holds\n");
}

void NetsTest::simulatedRunsAreComplete() {
    const Folder folder;
    for (const std::string name : {"a.mod", "a.xes", "a.csv"}) {
        VERIFY_CONTAINS(
            generated(folder, {"--model", purchaseNet(), "--traces", "200", "--out", name}),
            "0 Wrote 200 traces");
        dltl::Session session(dltl::Log::load(folder.path(name)));
        QCOMPARE(session.check("'Request Purchase' & F ('Pay Invoice' | 'Reject Request')")
                     .satisfiedCount(),
                 200U);
        QVERIFY(session.check("F 'Pay Invoice'").violatedCount() > 20);
    }
    generated(folder, {"--model", purchaseNet(), "--traces", "200", "--out", "b"});
    COMPARE_TEXT(folder.read("b.mod"), folder.read("a.mod"));
    VERIFY_CONTAINS(generated(folder, {"--model", purchaseNet(), "--max-steps", "2", "--out", "c"}),
                    "10 traces with 20 events");
    VERIFY_CONTAINS(generated(folder, {"--model", purchaseNet(), "--max-steps", "1", "--out", "d"}),
                    "no complete run of 1 to 1 event");
    VERIFY_CONTAINS(generated(folder, {"--model", "a.mod", "--out", "e"}), "0 Wrote 10 traces");
    VERIFY_CONTAINS(generated(folder, {"--model", "a.mod", "--out", "a"}), "would overwrite");
    VERIFY_CONTAINS(generated(folder, {"--model", "a.mod", purchaseNet(), "--out", "f"}),
                    "2 Error: a Petri net or a log is simulated alone");
}

void NetsTest::hoaHasTheRuns() {
    const Folder folder;
    // Any number of `alive`, and then at most one "q".
    folder.write("n.pnml",
                 pnml(named("alive") + named("&quot;q") + "<transition id='t' invisible='true'/>" +
                      arc("i", "alive") + arc("alive", "i") + arc("i", "&quot;q") +
                      arc("&quot;q", "o") + arc("i", "t") + arc("t", "o")));
    const std::string expected = "HOA: v1\ntool: \"DLTL Workbench\"\nStates: 4\nStart: 1\nAP: 3 "
                                 "\"\\\"q\" \"alive\" \"alive_\"\n"
                                 "Alias: @ended !2\nAlias: @e1 0&!1&2\nAlias: @e0 !0&1&2\n"
                                 "acc-name: Buchi\nAcceptance: 1 Inf(0)\nproperties: trans-labels "
                                 "explicit-labels state-acc\n"
                                 "--BODY--\nState: 0 \"ended\" {0}\n[@ended] 0\n"
                                 "State: 1 \"i\"\n[@e0] 2\n[@e1] 3\n"
                                 "State: 2 \"i\"\n[@e0] 2\n[@e1] 3\n[@ended] 0\n"
                                 "State: 3 \"o\"\n[@ended] 0\n--END--\n";
    COMPARE_TEXT(generated(folder, {"--hoa", "--model", "n.pnml"}), "0 " + expected);
    generated(folder, {"--model", "n.pnml", "--hoa", "a.hoa"});
    generated(folder, {"--model", "n.pnml", "--hoa", "--out", "b"});
    COMPARE_TEXT(folder.read("a.hoa"), expected);
    COMPARE_TEXT(folder.read("b.hoa"), expected);
    VERIFY_CONTAINS(generated(folder, {"--model", "n.pnml", "--hoa", "n.pnml"}),
                    "is the name of a model");
}

void NetsTest::theExampleOfAThirdPartyWorks() {
    COMPARE_TEXT(runProgram("../tests/own_state_space", Folder(), {}).out,
                 "G (ship -> O order): undecided\n"
                 "order & X (order | ship): holds\n"
                 "G (ship -> Y order): violated by order order ship ship\n");
}

void NetsTest::aFaultySpaceIsRefused() {
    struct Faulty : dltl::StateSpace {
        std::vector<std::string> atoms() const override { return {"a"}; }
        std::string initial() const override { return {}; }
        std::unique_ptr<Successors> successors(std::string_view) const override {
            return listed({{"", {1}}});
        }
        bool mayEnd(std::string_view) const override { return true; }
        std::string describe(std::string_view) const override { return {}; }
    };
    const dltl::Model model(std::make_shared<Faulty>());
    QVERIFY_THROWS_EXCEPTION(dltl::Error, model.check("a"));
    QVERIFY_THROWS_EXCEPTION(dltl::Error, model.hoa());
    QVERIFY_THROWS_EXCEPTION(dltl::Error, model.simulate(Folder().path("log.xes")));
    QVERIFY_THROWS_EXCEPTION(dltl::Error, dltl::Model(nullptr));
}

TEST_SUITE(NetsTest)
#include "tst_nets.moc"

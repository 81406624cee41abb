// State spaces read from HOA.
#include "model/hoa/hoa_reader.h"
#include "model/hoa/hoa_writer.h"
#include "model/search/model_check.h"
#include "support/fixtures.h"
#include "support/suites.h"

#include <QTest>

using namespace dltl::core;
using namespace dltl::test;

class HoaTest : public QObject {
    Q_OBJECT

private slots:
    void whatWeWriteReadsBackAsTheSameModel();
    void spotsRewritingIsRead();
    void otherAutomataAreRefused();
};

namespace {

std::string automaton(std::string_view body, std::string_view acceptance = "1 Inf(0)") {
    return concat(
        "HOA: v1 /* a /* nested */ comment */ States: 3 Start: 0 AP: 3 \"alive\" \"a\" \"b\"\n"
        "Acceptance: ",
        acceptance, " --BODY--\nState: 2 [!0] 2 {0}\n", body, "\n--END--\n");
}

} // namespace

void HoaTest::whatWeWriteReadsBackAsTheSameModel() {
    const Folder folder;
    Job job;
    for (const char* path :
         {"examples/purchase-to-pay/purchase-to-pay.pnml", "examples/purchase-to-pay/purchases.csv",
          "examples/synthea/modules/allergy_clinic.json"}) {
        const ProcessModel model = loadModel(sourcePath(path), {}, job);
        const ProcessModel again = loadModel(folder.write("m.hoa", hoaOf(model, job)), {}, job);
        QCOMPARE(again.vocabulary->atoms(), model.vocabulary->atoms());
        std::size_t holding = 0;
        for (const std::string& atom : model.vocabulary->atoms()) {
            for (const char* start : {"F '", "G !'", "X2 !'", "G (X false -> O '"}) {
                const std::string formula = concat(start, atom, start[2] == '(' ? "')" : "'");
                const bool holds = checkModel(model, formula, 10'000, job).holds();
                QCOMPARE(checkModel(again, formula, 10'000, job).holds(), holds);
                holding += holds ? 1 : 0;
            }
        }
        QVERIFY(holding > 0 && holding < 4 * model.vocabulary->atoms().size());
    }
}

void HoaTest::spotsRewritingIsRead() {
    Job job;
    const ProcessModel model = modelOf(
        parseHoa(automaton("State: 0 [0&1&!2 | 0&!1&2] 1 State: 1 [0&!1&2] 1 [!0] 2"), job));
    QVERIFY(checkModel(model, "X G b | X false", 100, job).holds());
    QVERIFY(checkModel(model, "a", 100, job).isViolated());

    const ProcessModel nested =
        modelOf(parseHoa(automaton("State: 0 [@a | !(@ended | 1 | !2)] 1 State: 1 [@ended] 2",
                                   "1 Inf(0) Alias: @ended !0 Alias: @a !@ended&1&!2"),
                         job));
    QVERIFY(checkModel(nested, "(a <-> !b) & X false", 100, job).holds());
    QVERIFY(checkModel(nested, "a", 100, job).isViolated());
    QVERIFY(checkModel(nested, "b", 100, job).isViolated());
}

void HoaTest::otherAutomataAreRefused() {
    const auto refusal = [](const std::string& text) {
        return failureOf([&] { parseHoa(text, Job()); }).withPlace();
    };
    VERIFY_CONTAINS(refusal(automaton("State: 0 [0&1] 1")),
                    "line 4: this label is not that of one event");
    VERIFY_CONTAINS(refusal(automaton("State: 0 [0&1&2] 1&2")), "leads to one state");
    VERIFY_CONTAINS(refusal(automaton("State: 0 [!0] 1")),
                    "runs end in state 1, which must accept");
    VERIFY_CONTAINS(refusal(automaton("State: 0 [0&1&2] 7")), "there is no state 7");
    VERIFY_CONTAINS(refusal(automaton("State: 0 1 2")), "needs its label");
    VERIFY_CONTAINS(refusal(automaton("State: 4000000000")), "a state's number below 1,000,002");
    VERIFY_CONTAINS(refusal(automaton("", "1 Fin(0)")), "only Büchi");
    VERIFY_CONTAINS(refusal(automaton("").substr(0, automaton("").size() - 8)), "may be truncated");
    VERIFY_CONTAINS(refusal("HOA: v1 AP: 1 \"a\""), "no proposition \"alive\"");
}

TEST_SUITE(HoaTest)
#include "tst_hoa.moc"

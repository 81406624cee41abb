// SemanticDLTL's published results, read in place from the shared data.
#include "support/run_console.h"

using namespace dltl::test;

class ReferenceTest : public QObject {
    Q_OBJECT

    Folder folder_;

    std::string resultsOf(std::vector<std::string> arguments, std::string_view input = {}) {
        QFETCH_GLOBAL(QString, engine);
        arguments.insert(arguments.end(), {"--no-interactive", "--output-dir", ".", "--engine",
                                           engine.toStdString()});
        return afterBanner(runConsole(folder_, arguments, input).out);
    }

private slots:
    void initTestCase_data();
    void init();
    void sample();
    void sample2();
    void syntheaSession();
    void syntheaConcepts();
};

namespace {

std::string reference(const std::string& name) {
    return sharedPath("reference/" + name);
}

} // namespace

void ReferenceTest::initTestCase_data() {
    QTest::addColumn<QString>("engine");
    QTest::newRow("fast") << "fast";
    QTest::newRow("naive") << "naive";
}

void ReferenceTest::init() {
    REQUIRE_SHARED_DATA();
}

void ReferenceTest::sample() {
    for (const std::string name : {"sample.res", "sample.norm", "sample.forms"})
        folder_.write(name, "stale");
    COMPARE_TEXT(resultsOf({"--log-file", reference("sample/sample"), "--init-file",
                            reference("sample/sample.init"), "--formula-file",
                            reference("sample/formulas.txt")}),
                 readFile(reference("sample/sample.stdout")));
    for (const std::string name : {"sample.res", "sample.norm", "sample.forms"})
        COMPARE_TEXT(folder_.read(name), readFile(reference("sample/" + name)));
}

void ReferenceTest::sample2() {
    COMPARE_TEXT(resultsOf({"--log-file", reference("sample/sample2"), "--formula-file",
                            reference("sample/formulas2.txt")}),
                 readFile(reference("sample/sample2.stdout")));
}

void ReferenceTest::syntheaSession() {
    COMPARE_TEXT(resultsOf({"--log-file", reference("synthea/log_50_6_20"), "--propositions",
                            sourcePath("examples/synthea/propositions.rq"), "--formula-file",
                            reference("synthea/session-formulas.txt"), "--safe"}),
                 readFile(reference("synthea/session.stdout")));
}

void ReferenceTest::syntheaConcepts() {
    const std::string queries =
        QString::fromStdString(readFile(sourcePath("examples/synthea/propositions.rq")))
            .simplified()
            .toStdString();
    const QStringList rows =
        QString::fromStdString(readFile(reference("synthea/concepts.csv"))).simplified().split(' ');
    QCOMPARE(rows.size(), 16);
    for (QString row : rows.sliced(1))
        VERIFY_CONTAINS(queries,
                        "DEFINE " +
                            row.replace(',', "($event) AS has_code($event, ").toStdString() + ')');
}

TEST_SUITE(ReferenceTest)
#include "tst_reference.moc"

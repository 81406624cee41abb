// On XES and CSV logs, values are compared as what they plainly are, and activities are executions.
#include "base/text.h"
#include "formula/printer.h"
#include "log/import/load.h"
#include "rules/filters.h"
#include "support/fixtures.h"
#include "support/results.h"

#include <random>

using namespace dltl::core;
using namespace dltl::test;

class ValuesTest : public QObject {
    Q_OBJECT

private slots:
    void conditions_data();
    void conditions();
    void rules_data();
    void rules();
    void markersAreReported();
    void closingActivitiesAndScopes();
    void moneyAgreesWithWholeCents();
    void theLoansOfBpic2012();
};

namespace {

/// An XES log with a trace for each cell, which gives A or A|B.
std::string xesWith(std::string_view type, std::string_view cells, const char* first = "A") {
    std::string text = "<log>";
    int trace = 100;
    for (const std::string_view cell : split(cells, ';')) {
        text += concat("<trace><string key='concept:name' value='", ++trace,
                       "'/><event><string key='concept:name' value='Pay'/>");
        const char* key = first;
        for (const std::string_view value : split(cell, '|'))
            text += concat('<', type, " key='", std::exchange(key, "B"), "' value='", value, "'/>");
        text += "</event></trace>";
    }
    return text + "</log>";
}

/// Letters as outcomeLetters gives them, or a part of the refusal.
void verifyOnBothEngines(const std::string& rule, Analysis analysis, const std::string& expected) {
    for (const EngineKind engine : {EngineKind::Fast, EngineKind::Naive}) {
        analysis.engine.engine = engine;
        if (expected.find_first_not_of("+.~?x-") == std::string::npos)
            COMPARE_TEXT(outcomeLetters(rule, analysis), expected);
        else
            VERIFY_CONTAINS(outcomeLetters(rule, analysis), expected);
    }
}

} // namespace

void ValuesTest::conditions_data() {
    QTest::addColumn<QString>("type");
    QTest::addColumn<QString>("cells");
    QTest::addColumn<QString>("condition");
    QTest::addColumn<QString>("expected");
    const auto rows = [](const char* type, const char* cells,
                         std::initializer_list<std::pair<const char*, const char*>> all) {
        for (const auto& [condition, expected] : all)
            QTest::addRow("%s on %s %s", condition, type, cells)
                << type << cells << condition << expected;
    };
    rows("string", "90|1000;1000|90;100.0|100;050|60;tbd|5;NULL|5; |5",
         {{"x[A] <= x[B]", "+x++???"},
          {"x[A] > 95", "x++x???"},
          {"'95' < x[A]", "x++x???"},
          {"x[A] == x[B]", "xx+xx??"},
          {"x[A] == 50", "xxx+x??"},
          {"x[A] == '100'", "xx+xx??"},
          {"x[A] == 'tbd'", "xxxx+??"},
          {"x[A] == ''", "xxxxx++"},
          {"x[A] in (90, 'tbd')", "+xxx+??"},
          {"x[A] not in ('50', 1000)", "+x+++??"},
          {"x[A] in (x[B], 90)", "+x+xx??"},
          {"x[A] + x[B] == 1090", "++xx???"},
          {"x[A] * 2 == 180", "+xxx???"},
          {"-x[A] < -95", "x++x???"},
          {"max(x[A], x[B]) == 1000", "++xx???"},
          {"min([x[A], x[B]]) == 90", "++xx???"},
          {"(x[A], 1) == (x[B], 1)", "xx+xx??"},
          {"x[A].strip() > 95", "x++x???"},
          {"x[A] + '!' == '90!'", "+xxxx??"},
          {"str(x[A]) < '2'", "x+++x??"},
          {"x[B] < 'abc'", "cannot be ordered"}});
    rows("string", "007|7;007|007;7|7.0;12345678901234567|12345678901234568;12E3|12000",
         {{"x[A] == x[B]", "x++xx"},
          {"x[A] == '7'", "xx+xx"},
          {"x[A] in ('007', '8')", "++xxx"},
          {"x[A] == 7", "+++xx"},
          {"x[A] < x[B]", "xxx+x"},
          {"x[A][:2] == 12", "xxx++"}});
    rows("string", "1,5;1.200,5;1,234", {{"x[A] < 2", "+x+"}, {"x[A] == '1.5'", "+xx"}});
    rows("string", "1,234;$5;7", {{"x[A] < 8", "??+"}});
    rows("string", "0;1;0.0", {{"x[A]", "x+x"}});
    rows("string", "Yes|yes;No|Y;maybe|no;-|no",
         {{"x[A]", "+x??"},
          {"not x[A]", "x+??"},
          {"x[A] and x[B]", "+xxx"},
          {"x[A] == True", "+xx?"},
          {"x[A] is False", "x+x?"},
          {"x[A] == 'TRUE'", "+xx?"},
          {"x[A] == x[B]", "+xx?"},
          {"any([x[A], False])", "+x??"}});
    rows("string", "NO;DE;NA;-;FR",
         {{"x[A]", "+++++"},
          {"x[A] == 'NA'", "xx+xx"},
          {"x[A] < 'E'", "x+x+x"},
          {"x[A] == 5", "can never equal"},
          {"x[A] != 'de'", "did you mean DE"},
          {"x[A] in ('de', 'DE')", "x+xxx"},
          {"x[A] > 5", "cannot be ordered"},
          {"x[A] * 2 > 5", "cannot be combined"},
          {"x[A] == ('DE', 'FR')", "use 'in'"},
          {"x[A] == 'DE' or 'FR'", "always true"},
          {"x[A] in ('DE')", "list of one"}});
    rows("string", "2024-03-01 10:00|2024/3/2;2024-03-02|1 Mar 2024;soon|2024-03-01",
         {{"x[A] < x[B]", "+x?"}, {"x[A] <= '2024-03-01'", "+x?"}});
    rows("int", "4711;4712",
         {{"x[A] not in ('4711', '9999')", "x+"},
          {"x[A] in {'4712'}", "x+"},
          {"x[A] < '4712'", "+x"},
          {"{'4711': 1}.get(x[A], 0) == 1", "+x"},
          {"x[A] in '4711 5'.split()", "+x"},
          {"x[A] != 'abc'", "can never equal"},
          {"x[A] > None", "cannot be ordered"},
          {"str(x[A]) == 4711", "can never equal"},
          {"x[A] <= 5,000", "tuple"},
          {"not (x[A] <= 5,500)", "tuple"}});
    rows("boolean", "true;false",
         {{"x[A] == 'TRUE'", "+x"},
          {"x[A] in ('No',)", "x+"},
          {"x[A] == 'maybe'", "can never equal"}});
    rows("date", "2024-03-01T00:00:00Z;2024-03-01T10:00:00Z;2024-03-02T00:00:00Z",
         {{"x[A] != '2024-03-01'", "xx+"},
          {"x[A] <= '2024-03-01'", "++x"},
          {"x[A] > '2024-03-01 09:00'", "x++"},
          {"x[A] in ('2024-03-02', '2024-03-05')", "xx+"},
          {"x[A] > 2024-11-11", "takes quotes"},
          {"x[A] > 2024-03-01", "takes quotes"},
          {"x[A] > 11/11/2024", "takes quotes"},
          {"x[A] > 20240301", "a date is written"},
          {"x[A] > 'soon'", "a date is written"}});
    rows("date", "2024-03-18T00:30:00+01:00",
         {{"(x[A] // DAY + 3) % 7 == 0", "weekday()"},
          {"x[A] % DAY < HOUR", "hour()"},
          {"x[A] % HOUR == 30 * MINUTE", "+"}});
    rows("float", "100.00|100.01;0.1|0.2;nan|1",
         {{"abs(x[A] - x[B]) <= 0.01", "+x?"},
          {"x[A] + x[B] == 0.3", "x+?"},
          {"x[B] == 0.3 - 0.1", "x+x"},
          {"x[A] is None", "xx+"},
          {"(x[A] + x[B]) / x[A] == 3", "x+?"}});
    rows("float", "0.1|0.2;26.85120450862128|26.85120450862128",
         {{"x[A] + x[B] == 0.3", "+x"},
          {"x[A] * 1.0 == x[B]", "x+"},
          {"x[A] + 0.0 == 26.85120450862128", "x+"}});
    rows("float", "2.675;0.125;-1.005", {{"round(x[A], 2) in (2.68, 0.13, -1.01)", "+++"}});
    rows("float", "1e-12;3e-20", {{"x[A] + x[A] > 0", "++"}});
}

void ValuesTest::conditions() {
    QFETCH(QString, type);
    QFETCH(QString, cells);
    QFETCH(QString, condition);
    QFETCH(QString, expected);
    verifyOnBothEngines(concat("x.(\"(x)", condition.toStdString(), "\")"),
                        {logFrom(xesWith(type.toStdString(), cells.toStdString()), "log.xes")},
                        expected.toStdString());
}

void ValuesTest::rules_data() {
    QTest::addColumn<QString>("log");
    QTest::addColumn<QString>("rule");
    QTest::addColumn<QString>("expected");
    int count = 0;
    const auto rows = [&](const std::string& log,
                          std::initializer_list<std::pair<const char*, const char*>> all) {
        for (const auto& [rule, expected] : all)
            QTest::addRow("%d: %s", ++count, rule)
                << QString::fromStdString(log) << rule << expected;
    };
    rows("case,activity,resource\n1,Request,clerk7\n1,Pay,CLERK7\n2,pay,clerk7\n3,Request,"
         "clerk7\n3,Pay,Ann\n",
         {{"G (Pay -> O Request)", "+x+"},
          {"F pay", "+++"},
          {"_RULE By a Different Person[Request, pay]", "x.+"},
          {"F x.(Pay & \"(x)x[resource] == 'CLERK7'\")", "++x"},
          {"F x.(Pay & \"(x)x[resource] in ('CLERK7', 'Bob')\")", "++x"},
          {"_RULE Existence[Pay] |A.resource is CLERK7|", "++x"}});
    rows("case,activity,Amount,Currency,Rate\n1,a,5,EUR,1\n1,b,4,EUR,1\n2,a,5,EUR,1\n2,b,4,GBP,"
         "2\n3,a,5,GBP,2\n3,b,6,GBP,2\n",
         {{"x.(X y.(\"(x,y)y[Amount] <= x[Amount]\"))", "+?x"},
          {"x.(X y.(\"(x,y)x[Amount] + y[Amount] < 10\"))", "+?x"},
          {"x.(X y.(\"(x,y)y[Amount] * y[Rate] <= x[Amount] * x[Rate]\"))", "+xx"}});
    rows("case,activity,Valeur,Currency,Gross,Quantity\n1,a,5,EUR,5,5\n1,b,4,JPY,4,4\n",
         {{"x.(X y.(\"(x,y)y[Valeur] <= x[Valeur]\"))", "?"},
          {"x.(X y.(\"(x,y)y[Gross] <= x[Gross]\"))", "?"},
          {"x.(X y.(\"(x,y)y[Quantity] <= x[Quantity]\"))", "+"}});
    rows("case,activity,PO Amount,Bill Amount,PO Currency,Bill "
         "Currency\n1,a,1,2,EUR,JPY\n2,a,1,2,EUR,EUR\n",
         {{"x.(\"(x)x['Bill Amount'] > x['PO Amount']\")", "?+"}});
    rows("case,activity,Duration\n1,a,120:00:00\n2,a,9:30\n3,a,48:00:00\n",
         {{"x.(\"(x)x[Duration] <= '48:00:00'\")", "x++"},
          {"x.(\"(x)x[Duration] < 48 * HOUR\")", "x+x"}});
    rows("case,activity,Requesting User,Approving User\n1,a,Ann,Bob\n1,b,Bob,Bob\n",
         {{"_RULE By a Different Person[a, b]", "not clear which attribute names the person"}});
    rows("case,activity,A,B,C\n1,a,$5,4 €,$1\n2,a,$5,6 €,1 €\n",
         {{"x.(\"(x)x[A] > 4\")", "++"},
          {"x.(\"(x)x[A] > x[B]\")", "'A' is in USD and 'B' in EUR"},
          {"x.(\"(x)x[C] < 2\")", "??"}});
    rows("case,activity,time,Due\n1,a,2024-01-15,01/02/2024\n1,b,2024-01-16,02/01/2024\n",
         {{"x.(\"(x)x[time] <= x[Due]\")", "?"}, {"x.(X y.(\"(x,y)x[Due] < y[Due]\"))", "?"}});
    rows("case,activity,resource\n1,a,u1\n1,b,\n2,a,u1\n2,b,NULL\n3,a,u1\n3,b,u2\n4,a,u1\n4,b,"
         "u1\n5,a,-\n5,b,N/A\n6,a,Na\n6,b,Nan\n",
         {{R"f(G x.(a -> G y.(b -> "(x,y)x[resource] != y[resource]")))f", "??+x?+"},
          {"_RULE By a Different Person[a, b]", "??+x?+"},
          {"_RULE Response[a, b] | |A.resource != B.resource |", "??+x?+"},
          {"_RULE Not Response[a, b] ||B.resource is u1", "??+x?+"},
          {R"f(F x.("(x)x[resource] == 'NULL'"))f", "++xx+x"},
          {"_RULE Absence[b] |A.resource is U1", "did you mean u1"}});
    rows(xesWith("float", "nan;7", "org:resource"),
         {{"_RULE Existence[Pay] |A.resource is not 8", "?+"}});
    rows("case,activity,ApprovedBy\n1,a,NA\n2,a,Ann\n3,a,Bob\n",
         {{"_RULE Existence[a] |A.ApprovedBy is not Bob", "?+x"}});
    rows("case,activity,Amount\n1,Invoice,900\n1,Pay,1000\n2,Invoice,050\n3,Invoice,tbd\n3,Pay,5\n",
         {{R"f(G x.(Pay -> O y.(Invoice & "(x,y)x[Amount] <= y[Amount]")))f", "x.?"},
          {"_RULE Precedence[Invoice, Pay] ||A.Amount <= T.Amount", "x.?"},
          {"_RULE Existence[Invoice] |A.Amount > 100", "+x?"},
          {"_RULE Existence[Invoice] |A.Amount in (50, tbd)", "x++"}});
    rows("case,activity,Account\n1,Pay,4711\n2,Pay,0815\n3,Pay,815\n",
         {{R"f(G x.(Pay -> "(x)x[Account] != 4711"))f", "x++"},
          {"_RULE Existence[Pay] |A.Account is 0815", "x+x"}});
    rows("case,activity,Approved\n1,Pay,Yes\n2,Pay,No\n",
         {{R"f(G x.(Pay -> "(x)x[Approved]"))f", "+x"},
          {"_RULE Existence[Pay] |A.Approved is true", "+x"}});
    rows("case,activity,Age\n1,Register,90\n1,Test,\n2,Register,\n2,Test,\n",
         {{"_RULE Absence[Register] |A.Age > 80", "x?"},
          {"_RULE Absence[Test] |A.Age > 80", "use a scope"},
          {"_RULE Absence[Test] |A.Age != 80 or A.activity is Register", "++"},
          {"_RULE Absence[Test] |A.Aeg > 80", "did you mean"}});
    rows("case,activity,time\n1,a,2024-01-01\n1,b,2024-02-01\n",
         {{"_RULE Response[a, b] |||0,6,M", "minutes or months"},
          {"_RULE Response[a, b] |||0,31,D", "+"}});
    rows(
        "case,activity,lifecycle\n1,a,start\n1,a,COMPLETE\n1,b,start\n1,b,complete\n2,a,start\n2,a,"
        "ate_abort\n2,b,complete\n3,a,complete\n3,b,start\n4,a,complete\n4,c,start\n4,b,complete\n",
        {{"_RULE Absence2[a]", "++++"},
         {"_RULE Precedence[a, b]", "+x.+"},
         {"_RULE Chain Response[a, b]", "+.xx"},
         {"_RULE Init[b]", "x+xx"},
         {"_RULE End[a]", "xx+x"},
         {"F (a & X F a)", "++xx"}});
    rows("case,activity,lifecycle\n1,a,start\n1,a,ate_abort\n2,a,schedule\n2,a,start\n3,a,start\n3,"
         "a,withdraw\n3,a,start\n4,b,ate_abort\n",
         {{"_RULE Exactly1[a]", "x++x"}, {"_RULE Absence[b]", "++++"}, {"_RULE Init[a]", "x++x"}});
    rows("aE,sN,nV\nt,a&90&1\nt,b&1000&2\n",
         {{"_RULE Existence[a] |A.W > 1", "not an attribute"},
          {"_RULE Response[a, b] ||A.N > T.N", "by size"},
          {"_RULE Response[a, b] ||A.N != T.V", "cannot be compared"},
          {R"f(x.(X y.("(x,y)x[N] > y[N] and x[N] != 90 and 0.1 + 0.2 != 0.3")))f", "+"}});
}

void ValuesTest::rules() {
    QFETCH(QString, log);
    QFETCH(QString, rule);
    QFETCH(QString, expected);
    verifyOnBothEngines(rule.toStdString(),
                        {logFrom(log.toStdString(), log[0] == '<'   ? "log.xes"
                                                    : log[0] == 'c' ? "log.csv"
                                                                    : "log.mod")},
                        expected.toStdString());
}

void ValuesTest::markersAreReported() {
    const Folder folder;
    Job job;
    std::string notes;
    for (const auto& finding :
         loadLog(folder.write("log.xes", xesWith("string", "5|x;N/A| ;-|y")), {}, job)
             .report.findings)
        notes += finding.message.message + '\n';
    VERIFY_CONTAINS(notes, "read 2 values of 'A' as missing, such as 'N/A'");
    VERIFY_CONTAINS(notes, "read 1 blank value of 'B' as missing");
}

void ValuesTest::closingActivitiesAndScopes() {
    Analysis analysis{logFrom("case,activity,lifecycle,Code\n1,a,complete,050\n1,z,ate_abort,\n2,a,"
                              "complete,900\n2,z,complete,\n3,a,complete,\n3,b,complete,\n",
                              "log.csv")};
    analysis.activities.closing = {"z"};
    verifyOnBothEngines("_RULE Response[a, b]", analysis, "~x+");
    for (const auto& [op, expected] : {std::pair(Operator::Less, "x-?"),
                                       {Operator::NotEqual, "x-?"},
                                       {Operator::GreaterEqual, "-x?"}}) {
        analysis.scope = printFormula(*filterByAttribute(
            {.kind = Condition::Kind::Values, .left = {"Code"}, .op = op, .values = {"900"}},
            *analysis.log));
        verifyOnBothEngines("false", analysis, expected);
    }
}

void ValuesTest::moneyAgreesWithWholeCents() {
    const auto decimal = [](std::int64_t units, std::size_t places) {
        std::string digits = std::string(places, '0') + std::to_string(std::abs(units));
        digits.insert(digits.size() - places, ".");
        return concat(units < 0 ? "-" : "",
                      digits.substr(digits.find('.') > places ? places : digits.find('.') - 1));
    };
    std::mt19937 random(1);
    std::string text = "case,activity,A,B,Sum,Gap,Product,Gross,Rounded,Share,Rest,Times\n";
    constexpr std::size_t cases = 2'000;
    for (std::size_t i = 0; i < cases; ++i) {
        const auto a = static_cast<std::int64_t>(random() % (i % 2 == 0 ? 1'000 : 1'000'000'000));
        const auto b = static_cast<std::int64_t>(1 + random() % (i % 3 == 0 ? 20 : 10'000));
        text += join({concat(i), "a", decimal(a, 2), decimal(b, 2), decimal(a + b, 2),
                      decimal(a - b, 2), decimal(a * b, 4), decimal(a * 119, 4),
                      decimal((a * 119 + 50) / 100, 2), decimal(a * 19, 4), decimal(a % b, 2),
                      concat(a / b)},
                     ",") +
                '\n';
    }
    const auto log = logFrom(text, "log.csv");
    for (const char* condition :
         {"x[A] + x[B] == x[Sum]", "x[A] - x[B] == x[Gap]", "x[A] * x[B] == x[Product]",
          "x[A] * 1.19 == x[Gross]", "round(x[A] * 1.19, 2) == x[Rounded]",
          "x[A] * 19 / 100 == x[Share]", "x[A] / 100 * 19 == x[Share]", "x[A] % x[B] == x[Rest]",
          "x[A] // x[B] == x[Times]", "x[Product] / x[B] == x[A]", "x[Gross] / 1.19 == x[A]"})
        QVERIFY2(outcomeLetters(concat("x.(\"(x)", condition, "\")"), {log}) ==
                     std::string(cases, '+'),
                 condition);
}

void ValuesTest::theLoansOfBpic2012() {
    REQUIRE_SHARED_DATA();
    Job job;
    const auto log = loadLog(sharedPath("logs/bpic2012.xes.gz"), {}, job).log;
    const std::string large =
        outcomeLetters(R"f(x.("(x)int(x['case:AMOUNT_REQ']) > 20000"))f", {log});
    QVERIFY(std::ranges::count(large, '+') > 1'000);
    QVERIFY(outcomeLetters(R"f(x.("(x)x['case:AMOUNT_REQ'] > 20000"))f", {log}) == large);
    QVERIFY(outcomeLetters("_RULE Existence[A_SUBMITTED] |A.case:AMOUNT_REQ > 20000", {log}) ==
            large);
}

TEST_SUITE(ValuesTest)
#include "tst_values.moc"

#include "base/bit_vector.h"
#include "base/csv_cell.h"
#include "base/number_text.h"
#include "base/output_files.h"
#include "base/parallel.h"
#include "base/string_pool.h"
#include "base/text.h"
#include "support/fixtures.h"

#include <random>

using namespace dltl::core;
using namespace dltl::test;

class BaseTest : public QObject {
    Q_OBJECT

private slots:
    void bitRangesAgreeWithAPlainVector();
    void floatsPrintAsInPython();
    void floatsReadAsInPython();
    void poolNumbersStringsInOrderOfAppearance();
    void theEarliestFailureWinsOnAnyNumberOfThreads();
    void theCaretCountsCharactersAndFollowsALongLine();
    void textNeverRunsInASpreadsheet();
    void filesChangeOnlyOnCommit();
};

void BaseTest::bitRangesAgreeWithAPlainVector() {
    std::mt19937 random(1);
    for (const std::size_t size : {1, 63, 64, 65, 128, 200}) {
        BitVector bits(size);
        std::vector<bool> plain(size);
        for (int round = 0; round < 500; ++round) {
            const std::size_t begin = random() % (size + 1);
            const std::size_t end = begin + random() % (size + 1 - begin);
            std::vector<std::size_t> expected;
            for (std::size_t i = begin; i < end; ++i)
                if (plain[i])
                    expected.push_back(i);
            std::vector<std::size_t> visited;
            bits.forEachSet(begin, end, [&](std::size_t i) { visited.push_back(i); });
            QVERIFY(visited == expected);
            QCOMPARE(bits.count(begin, end), expected.size());
            QCOMPARE(bits.findFirst(begin, end),
                     expected.empty() ? BitVector::npos : expected.front());
            QCOMPARE(bits.findLast(begin, end),
                     expected.empty() ? BitVector::npos : expected.back());
            QCOMPARE((~bits).count(), size - bits.count());

            bits.assign(begin, end, round % 3 == 0);
            for (std::size_t i = begin; i < end; ++i)
                plain[i] = round % 3 == 0;
        }
    }
}

void BaseTest::floatsPrintAsInPython() {
    const std::vector<std::pair<double, const char*>> cases = {
        {0.0, "0.0"},     {-0.0, "-0.0"},
        {100, "100.0"},   {5.0 / 7, "0.7142857142857143"},
        {1e-4, "0.0001"}, {1e-5, "1e-05"},
        {1e16, "1e+16"},  {9999999999999998.0, "9999999999999998.0"},
        {2e-7, "2e-07"},  {1.5e300, "1.5e+300"}};
    for (const auto& [number, text] : cases)
        COMPARE_TEXT(formatFloat(number), text);
    COMPARE_TEXT(formatFloat(roundToDecimals(14.375, 2)), "14.38");
    COMPARE_TEXT(formatFloat(roundToDecimals(0.625, 2)), "0.62");
    COMPARE_TEXT(formatFloat(roundToDecimals(2.675, 2)), "2.67");
}

void BaseTest::floatsReadAsInPython() {
    for (const auto& [text, printed] :
         std::vector<std::pair<const char*, const char*>>{{"+1e3", "1000.0"},
                                                          {"1_000.5", "1000.5"},
                                                          {".5", "0.5"},
                                                          {"5.", "5.0"},
                                                          {"-Infinity", "-inf"},
                                                          {"NaN", "nan"},
                                                          {"1e999", "inf"},
                                                          {"1e-999", "0.0"}})
        COMPARE_TEXT(formatFloat(parseFloat(text).value_or(-1)), printed);
    for (const char* text :
         {"", "+", "++1", "+-1", "0x10", "1,5", "1__0", "_1", "1e", "nan(1)", "1 2"})
        QVERIFY2(!parseFloat(text), text);
}

void BaseTest::poolNumbersStringsInOrderOfAppearance() {
    StringPool pool;
    StringPool later;
    for (std::uint32_t i = 0; i < 1'000; ++i) {
        QCOMPARE(pool.intern(repeated("x", i)), i);
        later.intern(repeated("x", 1'499 - i));
    }
    const std::vector<StringPool::Code> codes = pool.merge(later);
    QCOMPARE(codes.front(), 1'000U);
    QCOMPARE(codes.back(), 500U);
    QCOMPARE(pool.size(), 1'500U);
    QVERIFY(!pool.find("y"));
}

void BaseTest::theEarliestFailureWinsOnAnyNumberOfThreads() {
    for (const int threads : {1, 2, 8})
        COMPARE_TEXT(failureOf([&] {
                         parallelFor(threads, 1'000, [](std::size_t task) {
                             if (task >= 500)
                                 throw Failure(std::to_string(task));
                         });
                     }).message,
                     "500");
}

void BaseTest::theCaretCountsCharactersAndFollowsALongLine() {
    Diagnostic diagnostic{Severity::SyntaxError, "bad", {5, 7}, "éé xy z", {"f.txt", 3}};
    COMPARE_TEXT(diagnostic.render(),
                 "Syntax error: f.txt, line 3, column 4: bad\n  éé xy z\n     ^~");
    diagnostic = {
        Severity::Error, "bad", {5'000, 5'001}, repeated("a", 5'000) + "#" + repeated("b", 500)};
    const std::string rendered = diagnostic.render();
    const std::vector<std::string_view> lines = split(rendered, '\n');
    QVERIFY(lines[1].size() < 120);
    QCOMPARE(lines[1].find('#'), lines[2].find('^'));
}

void BaseTest::textNeverRunsInASpreadsheet() {
    COMPARE_TEXT(spreadsheetCell("=1+1"), "'=1+1");
    COMPARE_TEXT(spreadsheetCell(" @SUM(A1,\"x\")"), "\"' @SUM(A1,\"\"x\"\")\"");
    COMPARE_TEXT(spreadsheetCell("-inf"), "'-inf");
    COMPARE_TEXT(spreadsheetCell("-5"), "-5");
    COMPARE_TEXT(spreadsheetCell(""), "");
}

void BaseTest::filesChangeOnlyOnCommit() {
    const Folder folder;
    folder.write("kept", "old");
    {
        OutputFiles files;
        files.open(folder.path("kept"));
        files.write("new");
    }
    COMPARE_TEXT(folder.read("kept"), "old");
    QCOMPARE(folder.entries(), QStringList{"kept"});
}

TEST_SUITE(BaseTest)
#include "tst_base.moc"

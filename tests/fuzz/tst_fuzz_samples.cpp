// Keeps the fuzz targets working, and what they found mended.
#include "fuzz/targets.h"
#include "support/fixtures.h"

#include <set>
#include <sstream>

using namespace dltl::test;

class FuzzSamplesTest : public QObject {
    Q_OBJECT

private slots:
    void eachIsAcceptedOrRefusedAsNoted();
};

namespace {

std::string unescaped(const std::string& text) {
    std::string bytes;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char escape = text[at] == '\\' ? text[++at] : '\0';
        bytes += escape == 'n'   ? '\n'
                 : escape == 'r' ? '\r'
                 : escape == 'x'
                     ? static_cast<char>(std::stoi(text.substr((at += 2) - 1, 2), nullptr, 16))
                     : text[at];
    }
    return bytes;
}

} // namespace

void FuzzSamplesTest::eachIsAcceptedOrRefusedAsNoted() {
    std::istringstream samples(readFile(sourcePath("tests/fuzz/samples.txt")));
    std::set<std::string> covered;
    for (std::string line; std::getline(samples, line);) {
        if (line.starts_with('#'))
            continue;
        const std::string name = line.substr(0, line.find(' '));
        const auto target = std::ranges::find(fuzzTargets(), name, &FuzzTarget::name);
        QVERIFY2(target != fuzzTargets().end(), line.c_str());
        QVERIFY2(target->run(unescaped(line.substr(name.size() + 3))) ==
                     (line[name.size() + 1] == '+'),
                 line.c_str());
        covered.insert(name);
    }
    QCOMPARE(covered.size(), fuzzTargets().size());
}

TEST_SUITE(FuzzSamplesTest)
#include "tst_fuzz_samples.moc"

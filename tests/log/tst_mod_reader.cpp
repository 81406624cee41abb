#include "base/limits.h"
#include "base/text.h"
#include "log/import/load.h"
#include "support/fixtures.h"
#include "support/random_formulas.h"

#include <zlib.h>

using namespace dltl::core;
using namespace dltl::test;

class ModReaderTest : public QObject {
    Q_OBJECT

private slots:
    void everyColumnType();
    void tracesAreInterleavedAndSortedAsText();
    void filesAsPeopleSaveThem();
    void badCellsWarnWithTheirLine();
    void badFilesAreRefusedWithTheirLine();
    void theLineLimitIsExact();
    void threadsAndBlocksChangeNothing();
    void gzipIsReadWholeOrNotAtAll();
    void aBarePathFindsItsFile();
};

namespace {

/// Every event as its trace id and tuple, then the warnings; or the error.
std::string dump(std::string_view content, const LoadOptions& options = {},
                 const char* name = "log.mod") {
    const Folder folder;
    std::string text;
    try {
        Job job;
        const LoadedLog loaded = loadLog(folder.write(name, content), options, job);
        Arena arena;
        for (EventIndex event = 0; event < loaded.log->eventCount(); ++event) {
            text += loaded.log->traceId(loaded.log->traceOf(event));
            for (std::size_t i = 0; i < loaded.log->tupleSize(); ++i)
                text += ' ' + repr(loaded.log->tupleItem(event, i, arena));
            text += '\n';
        }
        for (const ImportReport::Finding& finding : loaded.report.findings)
            text += concat(finding.message.place.line, ": ", finding.message.message, '\n');
    } catch (const Failure& failure) {
        return concat("error at ", failure.diagnostic().place.line, ": ", failure.what());
    }
    return text;
}

std::string gzipped(std::string text) {
    std::string packed(text.size() + 100, '\0');
    z_stream stream{};
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, 31, 8, Z_DEFAULT_STRATEGY);
    stream.next_in = reinterpret_cast<Bytef*>(text.data());
    stream.avail_in = static_cast<uInt>(text.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

} // namespace

void ModReaderTest::everyColumnType() {
    COMPARE_TEXT(dump("aE,sS,nN,bB,@A,$D,aF\n"
                      "t, go & a,b &1e3& TRUE & v ; u;;v & k = 1 ;on=False;name=Ann=B;k=2;e= &now\n"
                      "t,&&&&&&\n"),
                 "t 1 {'go', 'now'} 'a,b' 1000.0 True {'u', 'v'} {'k': 2.0, 'on': False, 'name': "
                 "'Ann=B', 'e': ''}\n"
                 "t 2 set() '' 0.0 False set() {}\n");
}

void ModReaderTest::tracesAreInterleavedAndSortedAsText() {
    COMPARE_TEXT(dump("nV\nt2,1\nt10,2\né,3\nt2,4\nZ,5\nt10,6\n"),
                 "Z 1 set() 5.0\nt10 1 set() 2.0\nt10 2 set() 6.0\n"
                 "t2 1 set() 1.0\nt2 2 set() 4.0\né 1 set() 3.0\n");
}

void ModReaderTest::filesAsPeopleSaveThem() {
    const std::string expected = "t 1 {'é'} 1.0\nt 2 {'b'} 2.0\n";
    for (const char* content :
         {"aE,nV\nt,é&1\nt,b&2", "aE,nV\r\nt,é&1\r\nt,b&2\r\n", "aE,nV\rt,é&1\rt,b&2\r",
          "\uFEFFaE,nV\nt,é&1\nt,b&2\n", "\n \naE,nV\n\nt,é&1\n \t\r\nt,b&2\n\n",
          " aE , nV \n t , é & 1 \nt,\tb\xC2\xA0&2\n"})
        for (const std::size_t blockBytes : {1, 2, 3, 7, 1'000})
            COMPARE_TEXT(dump(content, {.blockBytes = blockBytes}), expected);
}

void ModReaderTest::badCellsWarnWithTheirLine() {
    COMPARE_TEXT(dump("nN,bB,$D\n\nt,1,5&true&k=1\nt,1&yes&k\n"),
                 "t 1 set() 0.0 True {'k': 1.0}\nt 2 set() 1.0 False {}\n"
                 "3: in column N, '1,5' is not a number; using 0\n"
                 "4: in column B, 'yes' is neither true nor false; using false\n"
                 "4: in column D, 'k' is not of the form key=value; leaving it out\n");
    VERIFY_CONTAINS(dump("nN\n" + repeated("t,x\n", 1'500), {.blockBytes = 100}),
                    "\n21: in column N, 'x' is not a number; using 0\n0: 1,480 more warnings");
}

void ModReaderTest::badFilesAreRefusedWithTheirLine() {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"", "error at 0: the log is empty"},
        {"aE,nV\n\n", "error at 0: the log is empty"},
        {"\naE,xV\nt,a&1\n",
         "error at 2: column 2 of the header, 'xV', has an unknown type letter"},
        {"aE,\nt,a&\n", "error at 1: column 2 of the header, '', has an unknown"},
        {"aE,nV,sV\nt,a&1&b\n", "error at 1: the header has a duplicate column 'V'"},
        {"aE,aE\nt,a&b\n", "error at 1: the header has a duplicate column 'E'"},
        {"aE,nV\nt,a&1\n\nt,a\n", "error at 4: expected 2 values split by '&', but found 1"},
        {"aE,nV\r\nt&u,a&1&2\r\n", "error at 2: expected 2 values split by '&', but found 3"},
        {"aE,nV\nt;a&1\n", "error at 2: expected a trace id, a comma"},
        {"aE\nt,a\nt,caf\xE9\n", "error at 3: this is not UTF-8 text"},
        {std::string("a\0E\0\n\0", 6), "error at 1: this is not UTF-8 text"}};
    for (const auto& [content, message] : cases)
        VERIFY_CONTAINS(dump(content), message);
}

void ModReaderTest::theLineLimitIsExact() {
    const std::string longest = "t," + std::string(limits::lineBytes - 2, 'x');
    QCOMPARE(logFrom("sS\r\n" + longest + "\r\n")->eventCount(), 1U);
    VERIFY_CONTAINS(dump("sS\nt,a\n" + longest + "x\nt,b\n"),
                    "error at 3: the line is longer than the limit of 16 MB");
    VERIFY_CONTAINS(dump(longest + longest), "error at 1: the line is longer");
}

void ModReaderTest::threadsAndBlocksChangeNothing() {
    const std::string content = RandomFormulas(1).log({300, 5, 80}) + "t1,a&&oops&1&p&&\n";
    const std::string expected = dump(content, {.threads = 1});
    VERIFY_CONTAINS(expected, "387: in column T, 'oops'");
    for (const int threads : {2, 5}) {
        COMPARE_TEXT(dump(content, {threads, 200}), expected);
        VERIFY_CONTAINS(dump(content + "bad\n" + content, {threads, 200}), "error at 388: ");
    }
}

void ModReaderTest::gzipIsReadWholeOrNotAtAll() {
    const std::string content = RandomFormulas(2).log({40, 40});
    const std::string packed = gzipped(content);
    COMPARE_TEXT(dump(packed, {}, "log.mod.gz"), dump(content));
    COMPARE_TEXT(dump(gzipped("nV\nt,1\n") + gzipped("t,2\n")), dump("nV\nt,1\nt,2\n"));
    for (std::size_t length = 2; length < packed.size(); ++length)
        VERIFY_CONTAINS(dump(packed.substr(0, length), {.blockBytes = content.size() / 2}),
                        "truncated");
    VERIFY_CONTAINS(dump(packed.substr(0, packed.size() - 4)), "error at 82: ");
    std::string damaged = packed;
    damaged[damaged.size() - 6] ^= 1;
    VERIFY_CONTAINS(dump(damaged), "corrupt");
}

void ModReaderTest::aBarePathFindsItsFile() {
    const Folder folder;
    Job job;
    const auto pathOf = [&](const char* name) {
        return loadLog(folder.path(name), {}, job).log->path();
    };
    VERIFY_CONTAINS(failureOf([&] { pathOf("v1.2"); }).message, "v1.2.mod.gz exists");
    folder.write("v1.2.mod.gz", gzipped("aE\nt,a\n"));
    COMPARE_TEXT(pathOf("v1.2"), folder.path("v1.2.mod.gz"));
    folder.write("v1.2.mod", "aE\nt,a\n");
    COMPARE_TEXT(pathOf("v1.2"), folder.path("v1.2.mod"));
    COMPARE_TEXT(pathOf("v1.2.mod.gz"), folder.path("v1.2.mod.gz"));
    job.cancel();
    QVERIFY_THROWS_EXCEPTION(Cancelled, pathOf("v1.2"));
}

TEST_SUITE(ModReaderTest)
#include "tst_mod_reader.moc"

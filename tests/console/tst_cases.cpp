// Runs the transcripts in console/cases through the real dltl-mc. Their format:
//
//     # A comment.
//     = file NAME       The indented lines that follow are a file. Before the first case, every
//                       case gets it.
//     = case TITLE      Starts a case, which runs on log.mod.
//     = log NAME        Another log than that.
//     = args WORDS      More arguments.
//     > LINE            A line of input. The lines up to the next are the output, both streams,
//                       with no seconds in results. One that ends in ... matches by its start.
//     = saved NAME      The indented lines that follow are what the file must hold afterwards.
//     = exit CODE       If it is not 0.
#include "support/run_console.h"

#include <QDir>

#include <map>

using namespace dltl::test;

class CasesTest : public QObject {
    Q_OBJECT

private slots:
    void run_data();
    void run();
};

namespace {

struct Line {
    int number;
    QString text;
};

struct Case {
    std::map<std::string, std::string> files;
    std::vector<std::string> arguments = {"--log-file", "log"};
    std::string input;
    std::vector<Line> transcript;
    std::map<std::string, std::string> saved;
    int exitCode = 0;
};

std::vector<std::pair<QString, Case>> parseCases(const QString& name, const QString& text) {
    std::vector<std::pair<QString, Case>> cases = {{"common", {}}};
    std::string* block = nullptr;
    int number = 0;
    for (const QString& line : text.split('\n')) {
        ++number;
        Case& current = cases.back().second;
        const QString rest = line.section(' ', 2);
        if (block != nullptr && line.startsWith("    ")) {
            *block += line.sliced(4).toStdString() + '\n';
            continue;
        }
        block = nullptr;
        if (line.startsWith("= case ")) {
            cases.emplace_back(QString("%1:%2 %3").arg(name).arg(number).arg(rest),
                               Case(cases[0].second));
        } else if (line.startsWith("= file ") || line.startsWith("= saved ")) {
            block =
                &(line.startsWith("= file ") ? current.files : current.saved)[rest.toStdString()];
            block->clear();
        } else if (line.startsWith("= args ")) {
            for (const QString& word : rest.split(' '))
                current.arguments.push_back(word.toStdString());
        } else if (line.startsWith("= log ")) {
            current.arguments[1] = rest.toStdString();
        } else if (line.startsWith("= exit ")) {
            current.exitCode = rest.toInt();
        } else if (!line.isEmpty() && !line.startsWith("# ")) {
            current.input += line.startsWith('>') ? line.mid(2).toStdString() + '\n' : "";
            current.transcript.push_back({number, line});
        }
    }
    cases.erase(cases.begin());
    return cases;
}

/// The output with each prompt replaced by the line that was read there.
QStringList transcriptOf(const std::string& output, const std::string& input) {
    QStringList typed = QString::fromStdString(input).split('\n');
    QString text;
    const QStringList answers = QString::fromStdString(afterBanner(output)).split("DLTL -> ");
    for (qsizetype i = 0; i < answers.size(); ++i)
        text += (i > 0 && i < typed.size() ? "> " + typed[i - 1] + '\n' : "") + answers[i];
    return text.replace(" \n", "\n").split('\n', Qt::SkipEmptyParts);
}

} // namespace

Q_DECLARE_METATYPE(Case)

void CasesTest::run_data() {
    QTest::addColumn<Case>("expected");
    const QDir folder(QString::fromStdString(sourcePath("tests/console/cases")));
    for (const QFileInfo& file : folder.entryInfoList({"*.txt"})) {
        const QString text = QString::fromStdString(readFile(file.filePath().toStdString()));
        for (auto& [title, found] : parseCases(file.fileName(), text)) {
            QTest::newRow(qPrintable(title)) << found;
            found.arguments.insert(found.arguments.end(), {"--engine", "naive"});
            QTest::newRow(qPrintable(title + ", naive")) << found;
        }
    }
}

void CasesTest::run() {
    QFETCH(Case, expected);
    const Folder folder;
    for (const auto& [name, content] : expected.files)
        folder.write(name, content);
    const ConsoleRun run = runConsole(folder, expected.arguments, expected.input, Streams::Merged);

    QStringList actual = transcriptOf(run.out, expected.input);
    for (const auto& [number, text] : expected.transcript) {
        const QString found = actual.isEmpty() ? "(the end)" : actual.takeFirst();
        QVERIFY2(text.endsWith("...") ? found.startsWith(text.chopped(3)) : found == text,
                 qPrintable(
                     QString("line %1\nexpected: %2\nactual:   %3").arg(number).arg(text, found)));
    }
    QCOMPARE(actual.join('\n'), "");
    QCOMPARE(run.exitCode, expected.exitCode);
    for (const auto& [name, content] : expected.saved)
        COMPARE_TEXT(folder.read(name), content);
}

TEST_SUITE(CasesTest)
#include "tst_cases.moc"

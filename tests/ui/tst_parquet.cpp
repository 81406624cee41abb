// Parquet files, with the pyarrow that packaging/quickstart installs for the tests.
#include "ui/driver.h"

#include <QProcess>

using namespace dltl::test;

class ParquetTest : public QObject {
    Q_OBJECT

private slots:
    void aFileOpensOnceItsEnvironmentIsChosen();
};

void ParquetTest::aFileOpensOnceItsEnvironmentIsChosen() {
    Driver app;
    const QString environment = QString::fromStdString(sourcePath("build/test-venv"));
    const std::string path = app.folder().path("log.parquet");
    const QString program =
        "import sys, pyarrow, pyarrow.parquet as p; p.write_table("
        "pyarrow.table({'case': [1, 1, 2], 'activity': list('aba')}), sys.argv[1])";
    QCOMPARE(QProcess::execute(environment + "/bin/python", {"-c", program, path.c_str()}), 0);
    app.workbench().propositions.setEnvironment(app.folder().makeEnvironment(""));
    app.drop(app.window(), {path});
    VERIFY_CONTAINS(app.column("Import findings", 0).toStdString(), "pip install pyarrow");

    app.workbench().propositions.setEnvironment(environment);
    app.drop(app.window(), {path});
    QCOMPARE(app.column("Preview", "activity = activity"), "a|b|a");
    app.importForLogic();
    QCOMPARE(app.label("logName") + ' ' + app.label("logSummary"), "log.parquet 2 cases");
}

WINDOW_TEST_SUITE(ParquetTest)
#include "tst_parquet.moc"

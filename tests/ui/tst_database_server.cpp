// A log on a server. log/with_postgresql.py starts one, and runs this.
#include "table/database/database.h"
#include "table/database/database_url.h"
#include "ui/driver.h"

#include <QDirIterator>
#include <QLineEdit>

using namespace dltl::test;

class DatabaseServerTest : public QObject {
    Q_OBJECT

private slots:
    void fromConnectingToSomeoneElsesWorkspace();
};

void DatabaseServerTest::fromConnectingToSomeoneElsesWorkspace() {
    using namespace dltl::core;
    const std::string url = qgetenv("DLTL_TEST_SERVER").toStdString();
    const QString password = qEnvironmentVariable("DLTL_TEST_PASSWORD");
    QVERIFY(!url.empty());
    DatabaseSettings settings = settingsForReading(url);
    settings.password = password;
    const Database owner(settings);
    owner.select("CREATE TABLE other (n int); CREATE TABLE events AS SELECT 1 AS case_id, 'Order' "
                 "AS activity, date '2024-01-01' AS timestamp");

    Driver app;
    app.clickButton("Connect to a database");
    app.find<QLineEdit>("Database URL").setText(QString::fromStdString(url));
    app.clickButton("Connect");
    VERIFY_CONTAINS(app.label("importAdvice").toStdString(), "password");
    app.clickButton("Change the Connection…");
    app.find<QLineEdit>("Database password").setText(password);
    app.clickButton("Connect");
    VERIFY_CONTAINS(app.label("importAdvice").toStdString(), "has 'events' and 'other'");
    app.choose("option.table", "events");
    QCOMPARE(app.column("Preview", "activity = activity"), "Order");
    app.importForLogic();
    app.addRule("Paid", "F Order");
    app.typeFormula("G Order");

    owner.select("INSERT INTO events VALUES (2, 'Pay', '2024-01-02')");
    app.press(Qt::Key_F5);
    QCOMPARE(app.workbench().document.log()->events->traceCount(), 2U);
    app.trigger("file.saveAs");
    app.chooseFile(app.folder().path("own.dltlw"));
    const std::string saved = app.folder().read("own.dltlw");
    VERIFY_CONTAINS(saved, url);
    app.restart();
    app.open(app.folder().path("own.dltlw"));
    QCOMPARE(app.workbench().document.log()->events->traceCount(), 2U);
    for (QDirIterator files(QString::fromStdString(app.folder().path()), QDir::Files | QDir::Hidden,
                            QDirIterator::Subdirectories);
         files.hasNext();)
        QVERIFY(readFile(files.next().toStdString()).find("s3cr") == std::string::npos);

    const auto sessions = [&] {
        return owner
            .valueOf("SELECT count(*) FROM regexp_matches(pg_read_file('log.txt'), 'connection "
                     "received', 'g')")
            .toInt();
    };
    owner.select("ALTER SYSTEM SET log_connections = on");
    owner.select("SELECT pg_reload_conf(), pg_sleep(0.2)");
    Driver stranger;
    stranger.open(stranger.folder().write("theirs.dltlw", saved));
    VERIFY_CONTAINS(stranger.notices(), "Connect only if you trust that address");
    QVERIFY(!stranger.workbench().document.log());
    QCOMPARE(sessions(), 0);
    stranger.clickButton("Connect…");
    stranger.find<QLineEdit>("Database password").setText(password);
    stranger.clickButton("Connect");
    QCOMPARE(stranger.workbench().document.log()->events->traceCount(), 2U);
    QCOMPARE(stranger.workbench().document.rules().size(), 1U);
    QVERIFY(sessions() > 0);
}

WINDOW_TEST_SUITE(DatabaseServerTest)
#include "tst_database_server.moc"

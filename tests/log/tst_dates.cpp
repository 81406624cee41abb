#include "support/fixtures.h"
#include "table/dates/date_format.h"
#include "table/dates/dates.h"

#include <QDateTime>
#include <QTimeZone>

#include <random>

using namespace dltl::core;
using namespace dltl::test;

class DatesTest : public QObject {
    Q_OBJECT

private slots:
    void datesThatHaveOneReading();
    void dayAndMonthMayBeEither();
    void whatIsNoDate();
    void chosenFormats();
    void agreesWithQtAndReadsBack();
};

namespace {

std::string shown(std::optional<double> instant) {
    return instant ? formatDate(*instant).value_or("?") : "none";
}

} // namespace

void DatesTest::datesThatHaveOneReading() {
    for (const char* text :
         {"2024-03-05T14:30:00Z", "2024-03-05 14:30", "2024-03-05T16:30:00.000+02:00",
          "2024-03-05 09:00:00-0530", "2024-03-05 15:30:00+01", "2024/3/5 2:30 PM",
          "2024.03.05 14:30:00 UTC", "20240305T143000Z", "5 Mar 2024 14:30",
          "05-MAR-24 02:30:00 pm", "March 5, 2024, 2:30\u202FPM", "Tue, 05 Mar 2024 15:30:00 GMT+1",
          "5. March 2024 14:30"})
        QVERIFY2(readDate(text).certain == 1'709'649'000, text);
    COMPARE_TEXT(shown(readDate("1969-12-31T23:59:59.25").certain),
                 "1969-12-31T23:59:59.250+00:00");
    QCOMPARE(readDate("1969-12-31T23:59:59,25").certain.value_or(0), -0.75);
    QCOMPARE(readDate("2011-10-11T13:45:40.276+02:00").certain.value_or(0), 1'318'333'540.276);
    COMPARE_TEXT(shown(readDate("1980-01-01 10:00:00.1234567").certain),
                 "1980-01-01T10:00:00.1234567+00:00");
    COMPARE_TEXT(shown(readDate("0001-01-01").certain), "0001-01-01T00:00:00+00:00");
    COMPARE_TEXT(shown(readDate("1 Jan 69 12:00 AM").certain), "1969-01-01T00:00:00+00:00");
    COMPARE_TEXT(shown(readDate("2024-02-29T24:00:00").certain), "2024-03-01T00:00:00+00:00");
}

void DatesTest::dayAndMonthMayBeEither() {
    const DateReadings both = readDate("01/02/2024 8:05");
    COMPARE_TEXT(shown(both.certain) + shown(both.dayFirst) + shown(both.monthFirst),
                 "none2024-02-01T08:05:00+00:002024-01-02T08:05:00+00:00");
    QVERIFY(readDate("13.02.2024").dayFirst && !readDate("13.02.2024").monthFirst);
    QVERIFY(!readDate("2-13-24").dayFirst && readDate("2-13-24").monthFirst);
}

void DatesTest::whatIsNoDate() {
    for (const char* text : {"",
                             "2024",
                             "20240305",
                             "2023-02-29",
                             "2024-13-01",
                             "2024-03-05 25:00",
                             "2024-03-05 14",
                             "2024-03-05 14:3",
                             "2024-03-05 14:30 IST",
                             "2024-03-05 13:00 PM",
                             "2024-03-05x",
                             "1.2.3",
                             "1/2-2024",
                             "13/13/2024",
                             "May",
                             "May 2024",
                             "Mar 13 11:00:00",
                             "10.0.0.1",
                             "2024-03-05 14:30+25:00",
                             "14:30"}) {
        const DateReadings readings = readDate(text);
        QVERIFY2(!readings.certain && !readings.dayFirst && !readings.monthFirst, text);
    }
}

void DatesTest::chosenFormats() {
    for (const auto& [format, text] : std::vector<std::pair<const char*, const char*>>{
             {"dmy", "05/03/2024 14:30"},
             {"MDY", "3/5/24 2:30 PM"},
             {"%d/%m/%Y %H:%M", "05/03/2024 14:30"},
             {"dd-MM-yyyy:HH.mm", "05-03-2024:14.30"},
             {"yyyyMMddHHmmss", "20240305143000"},
             {"yyyy-MM-dd'T'HH:mm:ss.SSSXXX", "2024-03-05T15:30:00.000+01:00"},
             {"M/d/yy h:mm AP", "3/5/24 2:30 PM"},
             {"unix", "1709649000"},
             {"unix-ms", "1709649000000"},
             {"excel", "45356.6041666667"},
             {"julian", "2460375.1041666665"}})
        QVERIFY2(DateFormat(format).read(text).value_or(Moment()).instant == 1'709'649'000, format);
    QVERIFY(!DateFormat("%d/%m/%Y").read("05/03/2024 14:30"));
    for (const char* format : {"iso", "%d/%m", "dd/mm/yyyy", "%Y-%m-%d %q", "%Y-%m-%d%"})
        VERIFY_CONTAINS(failureOf([&] { DateFormat{format}; }).message, "is not dmy, mdy");
}

void DatesTest::agreesWithQtAndReadsBack() {
    std::mt19937_64 random(1);
    for (int i = 0; i < 2'000; ++i) {
        const qint64 milliseconds =
            static_cast<qint64>(random() % 10'000'000'000'000) - 5'000'000'000'000;
        const QTimeZone zone(static_cast<int>(random() % 96) * 900 - 43'200);
        const std::string text = QDateTime::fromMSecsSinceEpoch(milliseconds, zone)
                                     .toString(Qt::ISODateWithMs)
                                     .toStdString();
        const std::optional<double> instant = readDate(text).certain;
        QVERIFY2(instant == static_cast<double>(milliseconds) / 1e3, text.c_str());
        QVERIFY2(readDate(shown(instant)).certain == instant, text.c_str());
    }
}

TEST_SUITE(DatesTest)
#include "tst_dates.moc"

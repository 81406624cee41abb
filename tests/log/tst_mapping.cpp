// Tables as people really have them: which columns play which roles, and what order results.
#include "base/text.h"
#include "support/log_dump.h"

using namespace dltl::core;
using namespace dltl::test;

class MappingTest : public QObject {
    Q_OBJECT

private slots:
    void theTimeUnderAnyName();
    void severalDatesAreSortedOutOrNamed();
    void timesOfDay();
    void startsAndEnds();
    void startsFromTheLifecycle();
    void formsOfDates();
    void placeholdersAreMissing();
    void theOrderOfEvents();
    void amounts();
    void spellings();
    void chosenTypes();
    void caseIds();
    void resourcesAndLifecycles();
    void milestones();
    void identicalRows();
    void columnsThatOnlyLookLikeARole();
    void rowsThatAreNoEvents();
};

namespace {

/// The events on one line, each with these attributes, or else the error. Dates in 2024 are short.
std::string mapped(std::string_view content, const std::vector<std::string>& attributes = {"time"},
                   const ImportOptions& options = {}, const char* name = "log.csv") {
    const LogDump dump = dumpText(name, content, options, attributes);
    QString text = QString::fromStdString(dump.events).trimmed().replace('\n', "; ");
    for (const char* noise : {"{'", "'}", "2024-", ":00+00:00"})
        text.remove(noise);
    return text.toStdString() + dump.error;
}

std::string orderIn(std::string_view content, const ImportOptions& options = {},
                    const char* name = "log.csv") {
    return QString::fromStdString(mapped(content, {"nothing"}, options, name))
        .remove(" (no column)")
        .toStdString();
}

/// A row of case 1 and activity `a` for each cell.
std::string withCells(std::string_view name, std::initializer_list<std::string_view> cells) {
    std::string content = concat("case;activity;", name, '\n');
    for (const std::string_view cell : cells)
        content += concat("1;a;", cell, '\n');
    return content;
}

std::string xesTrace(std::initializer_list<std::array<const char*, 3>> events) {
    std::string text = "<log><trace><string key='concept:name' value='1'/>";
    for (const auto& [activity, transition, time] : events)
        text += concat("<event><string key='concept:name' value='", activity,
                       "'/><string key='lifecycle:transition' value='", transition,
                       "'/><date key='time:timestamp' value='", time, "'/></event>");
    return text + "</trace></log>";
}

} // namespace

void MappingTest::theTimeUnderAnyName() {
    for (const std::string header :
         {"Case ID;Activity;Posting Date", "Case ID;Activity;dd-MM-yyyy:HH.mm",
          "Fall;Aktivität;Datum", "ID cas;Activité;Horodatage", "Caso;Actividad;Fecha de registro",
          "Caso;Attività;Data", "Zaak;Activiteit;Tijdstip", "Caso;Atividade;Quando",
          "_CASE_KEY;ACTIVITY_DE;EVENTTIME"})
        COMPARE_TEXT(mapped(header + "\n1;b;2024-03-14 10:00\n1;a;2024-03-13 10:00\n"),
                     "1 a 03-13T10:00; 1 b 03-14T10:00");
    COMPARE_TEXT(mapped("case,activity,BUDAT\n1,b,20240314\n1,c,00000000\n1,a,20240313\n"),
                 "1 a 03-13T00:00; 1 b 03-14T00:00; 1 c None");
    COMPARE_TEXT(mapped("case,activity,X\n1,a,20240313150000\n"), "1 a 03-13T15:00");
    COMPARE_TEXT(mapped("case,activity,X\n1,a,20240313\n1,b,20241399\n", {"X", "time"}),
                 "1 a 20240313 (no column); 1 b 20241399 (no column)");
    COMPARE_TEXT(mapped("case,activity,Invoice No\n1,a,20240313\n", {"Invoice No"}),
                 "1 a 20240313");
    // Dates that cannot be read are never passed over.
    VERIFY_CONTAINS(mapped(withCells("Wann", {"01/02/2024"})),
                    "day and month cannot be told apart in 'Wann'");
    VERIFY_CONTAINS(mapped(withCells("Posting Date", {"45356"})), "choose --date-format excel");
    COMPARE_TEXT(mapped(withCells("Posting Date", {"45356"}), {"time"}, {.dateFormat = "excel"}),
                 "1 a 03-05T00:00");
    VERIFY_CONTAINS(mapped(withCells("Datum", {"13 marca 2024"})),
                    "line 2: the time column 'Datum' holds");
    VERIFY_CONTAINS(mapped(withCells("created_at", {"1710000100"})), "--date-format");
    VERIFY_CONTAINS(mapped(withCells("X", {"2024-03-14 10:00 XYZ"})), "the time column 'X' holds");
    VERIFY_CONTAINS(mapped("case,activity,Date,Entry Time\n1,a,2024-03-14,10.30\n"),
                    "--time-of-day none");
    VERIFY_CONTAINS(mapped(withCells("Uhrzeit", {"09:00"})), "--timestamp none");
}

void MappingTest::severalDatesAreSortedOutOrNamed() {
    const std::string rows = "\n1,b,2024-03-14,2024-04-01\n1,a,2024-03-13,2024-04-02\n";
    VERIFY_CONTAINS(mapped("case,activity,BUDAT,BLDAT" + rows),
                    "the time could be any of 'BUDAT' and 'BLDAT'; name one with --timestamp");
    COMPARE_TEXT(orderIn("case,activity,BUDAT,BLDAT" + rows, {.timeColumn = "BLDAT"}), "1 b; 1 a");
    for (const char* plan :
         {"Due Date", "Fälligkeitsdatum", "Date d'échéance", "Fecha de vencimiento", "Planned End"})
        COMPARE_TEXT(orderIn(concat("case,activity,Booked,", plan, rows)), "1 a; 1 b");
    COMPARE_TEXT(mapped("number,incident_state,opened_at,sys_updated_at,sys_updated_by\n"
                        "INC1,Closed,29/2/2024 01:16,2/3/2024 11:00,Ann\nINC1,New,29/2/2024 "
                        "01:16,29/2/2024 01:23,Bob\n",
                        {"time", "resource"}, {.activityColumn = "incident_state"}),
                 "INC1 New 02-29T01:23 'Bob'; INC1 Closed 03-02T11:00 'Ann'");
    VERIFY_CONTAINS(mapped(withCells("Delivered", {"", "", "2024-03-13"})),
                    "most rows have no date in 'Delivered'");
}

void MappingTest::timesOfDay() {
    const std::string expected = "1 a 03-13T09:00; 1 b 03-13T15:00";
    for (const char* content :
         {"case;activity;Datum;Uhrzeit\n1;b;13.03.2024;15:00:00\n1;a;13.03.2024;09:00:00\n",
          "case;activity;Jour;Heure\n1;b;13/03/2024;15h00\n1;a;13/03/2024;9h00\n",
          "case;activity;X;Y\n1;b;20240313;150000\n1;a;20240313;090000\n",
          "case;activity;UDATE;UTIME\n1;b;20240313;150000\n1;a;20240313;90000\n",
          "case;activity;Date;Time\n1;b;2024-03-13;1899-12-30 15:00\n1;a;2024-03-13;1899-12-30 "
          "09:00\n",
          "case;activity;Date;Time\n1;b;2024-03-13;0.625\n1;a;2024-03-13;0.375\n",
          "case;activity;BUDAT;POSNR;CPUDT;CPUTM\n1;b;20240301;000010;20240313;150000\n1;a;"
          "20240302;000020;20240313;090000\n"})
        COMPARE_TEXT(mapped(content), expected);
    COMPARE_TEXT(mapped("case;activity;Date;Duration\n1;a;2024-03-13;01:30:00\n"),
                 "1 a 03-13T00:00");
    COMPARE_TEXT(mapped("case;activity;Date;Amount\n1;a;2024-03-13;150000\n"), "1 a 03-13T00:00");
    // A blank or unreadable one leaves a bare day, and spoils no other row.
    COMPARE_TEXT(orderIn("case;activity;Date;Time\n1;b;2024-03-13;15:00\n1;c;2024-03-13;\n1;d;2024-"
                         "03-13;late\n1;a;2024-03-13;09:00\n"),
                 "1 a; 1 b; 1 c; 1 d");
    const std::string two = "case;activity;Date;Local;Head Office\n1;a;2024-03-13;09:00;10:00\n";
    VERIFY_CONTAINS(mapped(two),
                    "could be in 'Local' and 'Head Office'; name one with --time-of-day");
    COMPARE_TEXT(mapped(two, {"time"}, {.timeOfDayColumn = "Head Office"}), "1 a 03-13T10:00");
    VERIFY_CONTAINS(mapped("case;activity;Date;Time\n1;a;2024-03-13;noon\n"), "--time-of-day none");
}

void MappingTest::startsAndEnds() {
    for (const char* content :
         {"Case,Activity,Start Date,Start Time,End Date,End "
          "Time\n1,a,2024-03-13,23:00:00,2024-03-14,01:00:00\n",
          "Case,Activity,Startdatum,Startzeit,Enddatum,Endzeit\n1,a,13.03.2024,23:00,14.03.2024,01:"
          "00\n",
          "Case,Activity,Date,Start Time,End Time\n1,a,2024-03-13,23:00,01:00\n",
          "Case,Activity,Start Timestamp,Complete Timestamp\n1,a,2024/03/13 "
          "23:00:00.000,2024/03/14 01:00:00.000\n",
          "Case,Activity,START,STOP\n1,a,2024-03-13T23:00Z,2024-03-14T01:00Z\n",
          "Case,Activity,Date de fin,Date de début\n1,a,14/03/2024 01:00,13/03/2024 23:00\n"})
        COMPARE_TEXT(mapped(content, {"start", "time"}), "1 a 03-13T23:00 03-14T01:00");
    COMPARE_TEXT(mapped(withCells("StartTime", {"2024-03-13"}), {"start"}), "1 a (no column)");
    COMPARE_TEXT(mapped("case,activity,A,B\n1,a,2024-03-13,2024-03-14\n", {"start", "time"},
                        {.startColumn = "A"}),
                 "1 a 03-13T00:00 03-14T00:00");
}

void MappingTest::startsFromTheLifecycle() {
    const std::string content = "case,activity,time,resource,lifecycle\n1,a,2024-03-13 "
                                "08:00,Ann,start\n1,a,2024-03-13 08:30,Bob,start\n"
                                "1,a,2024-03-13 09:00,Bob,complete\n1,a,2024-03-13 "
                                "10:00,Ann,complete\n1,b,2024-03-13 11:00,Ann,complete\n";
    COMPARE_TEXT(mapped(content, {"start"}, {.lifecycle = "complete"}),
                 "1 a 03-13T08:30; 1 a 03-13T08:00; 1 b None");
    const std::string xes = xesTrace({{"a", "start", "2024-03-13T07:00:00Z"},
                                      {"a", "ate_abort", "2024-03-13T07:30:00Z"},
                                      {"a", "START", "2024-03-13T08:00:00Z"},
                                      {"a", "COMPLETE", "2024-03-13T09:00:00Z"}});
    COMPARE_TEXT(mapped(xes, {"start"}, {}, "log.xes"),
                 "1 a 03-13T07:00; 1 a None; 1 a 03-13T08:00; 1 a 03-13T08:00");
    const auto log = logFrom(xes, "log.xes");
    QCOMPARE(log->attributes().back(), log->column(Role::Start));
    // Either start could be that of the one completion.
    QVERIFY(mapped(xesTrace({{"a", "start", "2024-03-13T07:00:00Z"},
                             {"a", "start", "2024-03-13T08:00:00Z"},
                             {"a", "complete", "2024-03-13T09:00:00Z"},
                             {"b", "start", "2024-03-13T10:00:00Z"},
                             {"b", "complete", "2024-03-13T11:00:00Z"}}),
                   {"start"}, {}, "log.xes")
                .ends_with("1 a None; 1 b 03-13T10:00; 1 b 03-13T10:00"));
}

void MappingTest::formsOfDates() {
    for (const char* date :
         {"13. März 2024 10:00", "13 mars 2024 à 10h00", "13 de marzo de 2024 10:00",
          "13-mar-2024 10.00", "13 mrt. 2024 10:00", "13 de março de 2024 10:00",
          "13/Mar/24 10:00 AM", "13-03-2024:10.00", "2024-03-13/10:00:00", "2024-03-13 11:00 CET",
          "2024-03-13 06:00 EDT", "Wed Mar 13 11:00:00 CET 2024",
          "2024-03-13T11:00+01:00[Europe/Paris]", "13.03.2024 10:00 Uhr"})
        COMPARE_TEXT(mapped(withCells("time", {date})), "1 a 03-13T10:00");
    COMPARE_TEXT(mapped(withCells("time", {"14.03.2024 10:00", "2024-03-13 11:00"})),
                 "1 a 03-13T11:00; 1 a 03-14T10:00");
    VERIFY_CONTAINS(mapped(withCells("time", {"14.03.2024", "03/04/2024"})),
                    "day and month cannot be told apart");
    COMPARE_TEXT(mapped(withCells("time", {"2024-10-27 02:10 CET", "2024-10-27 02:50 CEST"})),
                 "1 a 10-27T00:50; 1 a 10-27T01:10");

    const std::string indian = withCells("time", {"2024-03-13 15:30 IST"});
    VERIFY_CONTAINS(mapped(indian), "stands for several; give the --time-zone");
    VERIFY_CONTAINS(mapped(indian, {"time"}, {.timeZone = "Europe/Lisbon"}), "stands for several");
    COMPARE_TEXT(mapped(indian, {"time"}, {.timeZone = "Asia/Kolkata"}), "1 a 03-13T10:00");

    const std::string shortYear = withCells("time", {"24/03/13"});
    VERIFY_CONTAINS(mapped(shortYear), "the year may be first or last in 'time' (line 2, "
                                       "'24/03/13'); choose --date-format dmy or mdy or ymd");
    COMPARE_TEXT(mapped(shortYear, {"time"}, {.dateFormat = "ymd"}), "1 a 03-13T00:00");
    QVERIFY(mapped(withCells("time", {"11.03.24", "12.03.24", "13.03.24", "14.03.24", "15.03.24"}))
                .starts_with("1 a 03-11T00:00; "));
}

void MappingTest::placeholdersAreMissing() {
    for (const char* none :
         {"1900-01-01 00:00", "1899-12-30", "0000-00-00 00:00:00", "00.00.0000", "00000000",
          "9999-12-31", "0001-01-01T00:00:00", "1753-01-01", "1970-01-01T01:00+01:00"})
        QVERIFY2(mapped(withCells("time", {"2024-03-13T08:00Z", none})) ==
                     "1 a 03-13T08:00; 1 a None",
                 none);
    QVERIFY(mapped(withCells("time", {"1970-01-01", "1970-01-02"})).starts_with("1 a 1970-01-01"));
    COMPARE_TEXT(
        orderIn(xesTrace({{"a", "", "2024-03-13T07:00:00Z"}, {"b", "", "1970-01-01T00:00:00Z"}}),
                {}, "log.xes"),
        "1 a; 1 b");
}

void MappingTest::theOrderOfEvents() {
    COMPARE_TEXT(orderIn("case,activity,time\n1,a,2024-03-13 14:30\n1,b,2024-03-13\n"), "1 a; 1 b");
    COMPARE_TEXT(orderIn("case,activity,time\n1,a,2024-03-13\n1,b,2024-03-13 14:30\n"), "1 a; 1 b");
    COMPARE_TEXT(orderIn("case,activity,time\n1,b,2024-03-13 14:30\n1,a,2024-03-13 00:00\n"),
                 "1 a; 1 b");
    COMPARE_TEXT(orderIn("case,activity,timestamp_start,timestamp_end\n1,b,2024-03-13 "
                         "09:00,\n1,a,2024-03-13 08:00,2024-03-13 08:10\n"),
                 "1 a; 1 b");
    const std::string newestFirst = "case,activity,time\n1,c,2024-03-13\n1,b,2024-03-13\n1,a,2024-"
                                    "03-12\n2,b,2024-03-11\n2,a,2024-03-10\n";
    COMPARE_TEXT(orderIn(newestFirst), "1 a; 1 b; 1 c; 2 a; 2 b");
    COMPARE_TEXT(orderIn(newestFirst, {.order = "file"}), "1 c; 1 b; 1 a; 2 b; 2 a");
    VERIFY_CONTAINS(orderIn(newestFirst, {.order = "up"}), "--order takes time or file");
    const std::string tied = "\n1,b,2024-03-13,100\n1,a,2024-03-13,020\n1,c,2024-03-14,001\n";
    COMPARE_TEXT(orderIn("_CASE_KEY,ACTIVITY_EN,EVENTTIME,_SORTING" + tied), "1 a; 1 b; 1 c");
    COMPARE_TEXT(orderIn("case,activity,time,Rank" + tied), "1 b; 1 a; 1 c");
    COMPARE_TEXT(orderIn("case,activity,time,Rank" + tied, {.orderBy = "Rank"}), "1 a; 1 b; 1 c");
    COMPARE_TEXT(orderIn("case,activity,Seq\n1,b,10\n1,a,9\n"), "1 a; 1 b");
    const std::string xes =
        xesTrace({{"b", "", "2024-03-20T09:00:00Z"}, {"a", "", "2024-03-13T09:00:00Z"}});
    COMPARE_TEXT(orderIn(xes, {}, "log.xes"), "1 a; 1 b");
    COMPARE_TEXT(orderIn(xes, {.order = "file"}, "log.xes"), "1 b; 1 a");
    COMPARE_TEXT(orderIn(xesTrace({{"a", "", "2024-03-13T09:00:00+01:00"},
                                   {"b", "", "2024-03-13T00:00:00+01:00"}}),
                         {}, "log.xes"),
                 "1 a; 1 b");
}

void MappingTest::amounts() {
    for (const auto& [first, second] :
         std::vector<std::pair<const char*, const char*>>{{"1.200,00 EUR", "100,50- EUR"},
                                                          {"1.200,00", "100,50-"},
                                                          {"$1,200", "($100.50)"},
                                                          {"$1,200.00", "-$100.50"},
                                                          {"€ 1 200,-", "EUR -100,50"},
                                                          {"CHF 1'200.00", "CHF (100.50)"},
                                                          {"R$ 1.200,00", "-R$ 100,50"},
                                                          {"1200", "100.50-"}})
        COMPARE_TEXT(mapped(withCells("V", {first, second}), {"V"}), "1 a 1200.0; 1 a -100.5");
    COMPARE_TEXT(mapped(withCells("V", {" $ -   ", "$ 5.00"}), {"V"}), "1 a 0.0; 1 a 5.0");
    COMPARE_TEXT(mapped(withCells("V", {"7%", "1,1 %"}), {"V"}), "1 a 0.07; 1 a 0.011");
    COMPARE_TEXT(mapped(withCells("V", {"$5", "5 €"}), {"V"}), "1 a '$5'; 1 a '5 €'");
    COMPARE_TEXT(mapped(withCells("V", {"5", "5%"}), {"V"}), "1 a '5'; 1 a '5%'");
    COMPARE_TEXT(mapped(withCells("V", {"USD-5-", "PO 5", "(5"}), {"V"}),
                 "1 a 'USD-5-'; 1 a 'PO 5'; 1 a '(5'");
    VERIFY_CONTAINS(mapped("case,activity,V\n1,a,1.200 €\n"), "may have decimals or thousands");
}

void MappingTest::spellings() {
    const std::string content =
        "case,activity,resource,Approved by\n1,pay  out,CLERK7,Na\n1,Pay "
        "Out,clerk7,Clerk7\n1,\"Pay Out \",clerk7,NONE\n"
        "1,Pay Out,?,\n1,PRÜFUNG,Jörg,JÖRG\n1,Prüfung,Jörg,\n1,Prüfung,Jorg,\n";
    COMPARE_TEXT(mapped(content, {"resource", "Approved by"}),
                 "1 Pay Out 'clerk7' 'Na'; 1 Pay Out 'clerk7' 'clerk7'; 1 Pay Out 'clerk7' None; 1 "
                 "Pay Out None None; "
                 "1 Prüfung 'Jörg' 'Jörg'; 1 Prüfung 'Jörg' None; 1 Prüfung 'Jorg' None");
    COMPARE_TEXT(mapped("case,activity,user,Anforderer\n1,a,ann,ANN\n1,b,ann,\n", {"Anforderer"}),
                 "1 a 'ann'; 1 b None");
    const auto log = logFrom(content, "log.csv");
    for (const char* name : {"Pay Out ", "pay  out", "pay out", "pay_out", "Pay_Out"})
        QVERIFY2(log->atomsFitting(name) == log->atomsFitting("Pay Out"), name);
    QCOMPARE(dumpText("log.csv", content, {.keepsExactNames = true}).log->atoms().size(), 5U);
}

void MappingTest::chosenTypes() {
    const auto typed = [](const std::string& type, std::initializer_list<std::string_view> cells) {
        return mapped(withCells("V", cells), {"V"}, {.types = {type}});
    };
    QVERIFY(typed("V=text", {"1", "2", "3", "4", "5", "6", "7", "8", "9", "4548-4"})
                .ends_with("1 a '9'; 1 a '4548-4'"));
    COMPARE_TEXT(typed("V=number", {"007", "8", "x"}), "1 a 7.0; 1 a 8.0; 1 a None");
    COMPARE_TEXT(typed("V=number", {"20240313"}), "1 a 20240313");
    COMPARE_TEXT(typed("V=date", {"20240313", "2024-03-14", "soon"}),
                 "1 a 03-13T00:00; 1 a 03-14T00:00; 1 a None");
    COMPARE_TEXT(typed("V=boolean", {"X", "nein", "1"}), "1 a True; 1 a False; 1 a True");
    VERIFY_CONTAINS(typed("V=number", {"a", "b"}), "choose another --type");
    VERIFY_CONTAINS(typed("V=number", {"$5", "€5"}), "mixes 'USD' and 'EUR'");
    VERIFY_CONTAINS(typed("V=money", {"1"}), "--type takes COLUMN=text");
    VERIFY_CONTAINS(typed("W=text", {"1"}), "--type names 'W'");
    VERIFY_CONTAINS(typed("case=number", {"1"}), "can only be text");
}

void MappingTest::caseIds() {
    COMPARE_TEXT(
        orderIn("ProcessID,Activity,StartTime\n1,a,2024-03-13\n1,b,2024-03-14\n2,a,2024-03-13\n"),
        "1 a; 1 b; 2 a");
    COMPARE_TEXT(orderIn("Event ID,EBELN,Vendor,Activity\n1,045,V,a\n2,045,V,b\n3,046,V,a\n"),
                 "045 a; 045 b; 046 a");
    const std::string items = "Order,Item,Activity\n1,10,a\n1,20,a\n1,10,b\n";
    COMPARE_TEXT(mapped("case,activity,Labels,Labels\n1,a,u,v\n", {"Labels 1", "Labels 2"}),
                 "1 a 'u' 'v'");
    VERIFY_CONTAINS(orderIn(items), "name one of 'Order' and 'Item' with --case");
    COMPARE_TEXT(orderIn(items, {.caseColumns = {"Order", "Item"}}), "1/10 a; 1/10 b; 1/20 a");
    QCOMPARE(dumpText("log.csv", "A,B,Activity\n1/2,3,a\n1,2/3,a\n", {.caseColumns = {"A", "B"}})
                 .log->traceCount(),
             2U);
    VERIFY_CONTAINS(orderIn("Vendor,Activity\nV,a\nV,b\n"), "with --case");
    for (const char* id : {"1.23457E+15", "1,23457E+15", "1E+15"})
        VERIFY_CONTAINS(orderIn(concat("case;activity\n1;a\n", id, ";a\n")),
                        "line 3: a spreadsheet has rounded the ids in 'case'");
    COMPARE_TEXT(orderIn("case;activity\n1E+15;a\n", {.types = {"case=text"}}), "1E+15 a");
}

void MappingTest::resourcesAndLifecycles() {
    for (const char* name :
         {"USNAM", "Bearbeiter", "Changed By", "Geändert von", "Modifié par", "Usuario", "Author"})
        COMPARE_TEXT(mapped(withCells(name, {"Ann", "Bob"}), {"resource"}), "1 a 'Ann'; 1 a 'Bob'");
    QVERIFY(mapped("case,activity,Owner\n1,a,Ann\n1,b,Ann\n2,a,Bob\n", {"resource"})
                .ends_with("(no column)"));
    const std::string two = "case,activity,Clerk,Manager\n1,a,Ann,Bob\n";
    VERIFY_CONTAINS(dumpText("log.csv", two).report,
                    "the resource could be any of 'Clerk' and 'Manager'");
    COMPARE_TEXT(mapped(two, {"resource"}, {.resourceColumn = "Manager"}), "1 a 'Bob'");
    COMPARE_TEXT(mapped(withCells("Status", {"START", "complete"}), {"lifecycle"}),
                 "1 a 'START'; 1 a 'complete'");
    QVERIFY(mapped("case,activity,Status\n1,a,Started\n2,a,Completed\n", {"lifecycle"})
                .ends_with("(no column)"));
    VERIFY_CONTAINS(mapped("case,activity,A,B\n1,a,start,start\n1,a,end,complete\n"),
                    "name one with --lifecycle-column");
}

void MappingTest::milestones() {
    COMPARE_TEXT(mapped("Case,Ordered,Due,Shipped,Paid\n1,2024-03-13,2024-04-01,2024-03-15,2024-03-"
                        "13\n2,2024-03-13,,,1900-01-01\n",
                        {"time", "Due"}),
                 "1 Ordered 03-13T00:00 04-01T00:00; 1 Paid 03-13T00:00 04-01T00:00; 1 Shipped "
                 "03-15T00:00 04-01T00:00; 2 Ordered 03-13T00:00 None");
    COMPARE_TEXT(mapped("Summary,Issue key,Created,Resolved,Due Date\nx,AB-1,13/Mar/24 2:30 "
                        "PM,14/Mar/24 9:00 AM,20/Mar/24 12:00 AM\n"),
                 "AB-1 Created 03-13T14:30; AB-1 Resolved 03-14T09:00");
    COMPARE_TEXT(mapped("Case,Created On,Created By,Approved,Approved "
                        "By,Paid\n1,2024-03-13,ann,2024-03-14,bob,2024-03-15\n",
                        {"resource"}),
                 "1 Created On 'ann'; 1 Approved 'bob'; 1 Paid None");
    COMPARE_TEXT(mapped("PO,Order Date,Order Time,Pay Date\n7,2024-03-13,10:00,2024-03-13\n"),
                 "7 Order Date 03-13T10:00; 7 Pay Date 03-13T00:00");
    VERIFY_CONTAINS(
        mapped("Case,What,From,To\n1,a,2024-03-13,2024-03-14\n1,b,2024-03-15,2024-03-16\n"),
        "with --activity");
}

void MappingTest::identicalRows() {
    const std::string content = "case,activity,time,V\n1,a,2024-03-13,1\n1,b,2024-03-13,1\n1,a,"
                                "2024-03-13,2\n2,a,2024-03-13,1\n1,a,2024-03-13,1\n";
    VERIFY_CONTAINS(dumpText("log.csv", content).report,
                    "kept 1 row identical to an earlier one: line 6; to count each once, use "
                    "--drop-duplicates");
    COMPARE_TEXT(orderIn(content, {.dropsDuplicates = true}), "1 a; 1 b; 1 a; 2 a");
    COMPARE_TEXT(orderIn("case,activity\n1,a\n1,b\n1,b\n1,a\n2,c\n", {.dropsDuplicates = true}),
                 "1 a; 1 b; 1 a; 2 c");
    COMPARE_TEXT(orderIn("case,A,B\n1,2024-03-13,2024-03-14\n1,2024-03-13,2024-03-14\n",
                         {.dropsDuplicates = true}),
                 "1 A; 1 B");
}

void MappingTest::columnsThatOnlyLookLikeARole() {
    const auto beside = [](const char* name, const char* first, const char* second,
                           const ImportOptions& options = {}) {
        return orderIn(concat("case,activity,Date,", name, "\n1,a,2024-03-13,", first,
                              "\n1,b,2024-03-13,", second, '\n'),
                       options);
    };
    for (const char* name : {"Time Taken", "Talk Time", "Aufwand"})
        COMPARE_TEXT(beside(name, "02:30", "00:10"), "1 a; 1 b");
    VERIFY_CONTAINS(beside("Drive Time", "02:30", "00:10"), "may hold durations");
    COMPARE_TEXT(beside("Drive Time", "02:30", "00:10", {.timeOfDayColumn = "Drive Time"}),
                 "1 b; 1 a");
    COMPARE_TEXT(beside("Time", "02:30", "00:10"), "1 b; 1 a");
    COMPARE_TEXT(beside("GL Account", "160000", "113100"), "1 a; 1 b");
    COMPARE_TEXT(beside("Created At", "2024-03-13 15:00", "2024-03-13 09:00"), "1 b; 1 a");
    VERIFY_CONTAINS(beside("created_at", "1710500000", "1710400000"), "--date-format");
    COMPARE_TEXT(orderIn("case,activity,Material\n1,a,20010105\n1,b,20010102\n"), "1 a; 1 b");
    VERIFY_CONTAINS(beside("Time,Half", "09:00,AM", "02:00,PM"),
                    "'Half' seems to be a part of the times");
    VERIFY_CONTAINS(beside("Time,Time Zone", "15:00,CET", "10:00,EST"), "a part of the times");
    COMPARE_TEXT(beside("Time,Time Zone", "15:00,CET", "10:00,CET"), "1 b; 1 a");
    COMPARE_TEXT(beside("Time,Shift", "15:00,PM", "10:00,AM"), "1 b; 1 a");
    VERIFY_CONTAINS(orderIn("Customer Order,Process,Activity\nA,O2C,a\nA,O2C,b\nB,O2C,a\n"),
                    "with --case");
    VERIFY_CONTAINS(orderIn("Vorgang,Issue Type,Activity\nA,Bug,a\nA,Bug,b\nB,Task,a\nC,Task,a\n"),
                    "with --case");
}

void MappingTest::rowsThatAreNoEvents() {
    for (const char* content :
         {"case,activity,V\n1,a,5\nTotal,,5\n", "case,activity,time\n1,a,2024-03-13\nSumme:,1,\n",
          "Case:,all,Activity:,all\ncase,activity,V,W\n1,a,5,6\n"})
        COMPARE_TEXT(orderIn(content), "1 a");
    COMPARE_TEXT(orderIn("case,activity\nTotal,a\n"), "Total a");
    VERIFY_CONTAINS(orderIn("case,activity\n1,a\n,b\n2,a\n,b\n"), "fill the ids down");

    const std::string header = "Case,Ordered,Paid\n1,2024-03-13,2024-03-14\n";
    QCOMPARE(logFrom(header + "2,,\nTotal,,\n", "log.csv")->traceCount(), 2U);
    const std::string words = header + "2,2024-03-13,no\n3,2024-03-13,no\n";
    VERIFY_CONTAINS(orderIn(words + "4,2024-03-13,no\n"), "'Paid' has words among its dates");
    COMPARE_TEXT(orderIn(words, {.types = {"Paid=date"}}),
                 "1 Ordered; 1 Paid; 2 Ordered; 3 Ordered");
}

TEST_SUITE(MappingTest)
#include "tst_mapping.moc"

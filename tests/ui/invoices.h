// A month of invoices, for the tests of the analyst's pages.
#pragma once

#include "ui/driver.h"

namespace dltl::test {

inline constexpr std::string_view invoicesOfMay =
    "Order,Activity,Time,User,Vendor,Amount\n"
    "good,Invoice,2024-05-01 09:00,Ann,Bolt,100\ngood,Pay,2024-05-04 09:00,Bob,Bolt,100\n"
    "quick,Invoice,2024-05-01 10:00,Cy,Bolt,200\nquick,Pay,2024-05-04 10:00,Bob,Bolt,200\n"
    "late,Invoice,2024-05-02 09:00,Ann,Acme,500\nlate,Pay,2024-05-20 09:00,Bob,Acme,500\n"
    "later,Invoice,2024-05-06 09:00,Ann,Acme,700.50\nlater,Pay,2024-05-31 09:00,,Acme,700.50\n"
    "never,Invoice,2024-05-07 09:00,Ann,Acme,900\n"
    "cancelled,Invoice,2024-05-08 09:00,Cy,Bolt,50\ncancelled,Block,2024-05-09 "
    "09:00,Cy,Bolt,\ncancelled,Cancel,2024-05-11 09:00,Cy,Bolt,\n"
    "young,Invoice,2024-05-30 09:00,Cy,Bolt,300\n";

inline void openInvoices(Driver& app) {
    app.drop(app.window(), {app.folder().write("may.csv", invoicesOfMay)});
    app.clickButton("Open");
}

/// It fails for late, later, never and cancelled, and young is pending.
inline void addPaidInTime(Driver& app) {
    app.workbench().navigation.startRule(R"(every "Invoice" is followed by "Pay" within 7 days)");
    app.settle();
}

} // namespace dltl::test

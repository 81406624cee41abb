// What the words in a column's name say of it, in the main European languages and in SAP's.
#pragma once

#include <string>
#include <string_view>

namespace dltl::core {

struct NameHints {
    explicit NameHints(std::string_view name);

    bool isDate = false;  ///< Posting Date, Datum, BUDAT.
    bool isClock = false; ///< Time, Uhrzeit, CPUTM.
    bool isStart = false;
    bool isEnd = false;
    bool isPlan = false; ///< A due date, a birthday or another date on which nothing was done.
    bool isDuration = false;
    bool isQuantity = false;
    bool isAmount = false; ///< Of money, in any currency.
    bool isMoney = false;  ///< In the currency of its document.
    bool isCurrency = false;
    bool isRate = false;
    bool isId = false;          ///< Of anything.
    bool isOfProcess = false;   ///< Process ID, Ticket.
    bool isOfParty = false;     ///< A vendor, a plant, a type or the like, which has many cases.
    bool isPartnerName = false; ///< That of a vendor or a customer.
    bool isStatus = false;
    bool isZone = false;
    bool isEntry = false; ///< When SAP entered or changed a document: CPUDT, UDATE.
    /// Without its words for a date or a time, so the same for End Date and End Time.
    std::string stem;
};

/// Whether a column of this name says who did something, as `user_id` and `Approved by` do.
bool namesPerson(std::string_view name);

/// Whether a cell in place of an id is the label of a row of totals.
bool labelsTotal(std::string_view text);

} // namespace dltl::core

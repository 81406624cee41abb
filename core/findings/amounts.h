// The money at stake in findings.
#pragma once

#include "findings/attribution.h"
#include "findings/finding.h"

#include <deque>

namespace dltl::core {

/// A sum for each currency, since those are never added. The key is empty if none is known.
using Money = std::map<std::string, double>;

/// Whether the column could serve as that of the amounts.
bool holdsNumbers(const Column& column, const EventLog& log);

/// "1,234.50"
std::string amountText(double amount);
/// "1,234.50 EUR and 20.00 USD"; empty if there is none.
std::string moneyText(const Money& money);

class Amounts {
public:
    /// With an empty name, no finding has an amount. Throws a Failure if the log lacks the column,
    /// or if it holds no numbers.
    Amounts(const std::string& name, const EventLog& log);

    const Column* column() const { return column_; }
    bool countsCasesOnce() const { return isOfCase_; }
    const Column* currencies() const { return currencies_; }

    /// Appends the events whose amounts are at stake. Under a rule on a case's total, those are its
    /// addends. Otherwise it is the finding's own event if the attribute belongs to its activity,
    /// else the nearest earlier one that has it, else the next. Returns whether there are any.
    bool addSources(const Finding& finding, std::vector<EventIndex>& sources) const;
    /// The first of those, which has the finding's currency.
    std::optional<EventIndex> sourceOf(const Finding& finding) const;
    Money moneyOf(const Finding& finding) const;
    /// Its amount; nothing if it has none, or has amounts in several currencies.
    std::optional<double> of(const Finding& finding) const;
    std::string_view currencyAt(EventIndex source) const;
    /// Each source counts once, and so does each event or object that several of them stand for.
    Money totalOf(std::vector<EventIndex> sources) const;

private:
    std::optional<double> at(EventIndex event) const;
    /// The finding's addends that have an amount.
    std::vector<EventIndex> addendsOf(const Finding& finding) const;

    const EventLog& log_;
    const Column* column_ = nullptr;
    const Column* currencies_ = nullptr;
    const std::vector<Value>* numbers_ = nullptr; ///< Of a coded column.
    std::optional<Attribution> attribution_;
    bool isOfCase_ = false;
};

/// The first few, by name, that are named as money and hold numbers.
std::vector<const Column*> columnsOfMoney(const EventLog& log);

/// A code for a finding's amounts: that of the chosen column, and those of `columnsOfMoney`. So a
/// review notices a changed amount whichever run asks for it.
class AmountFacts {
public:
    AmountFacts(const Amounts& chosen, const EventLog& log);

    void appendTo(std::string& code, const Finding& finding) const;
    /// Whether the amounts match the code `earlier`, in the column that is chosen now and in the
    /// one that was then.
    bool areUnchanged(std::string_view earlier, const Finding& finding);

private:
    struct NamedAmounts {
        std::string name; ///< A digest of the column's name.
        Amounts amounts;
    };

    static std::string valueOf(const NamedAmounts& known, const Finding& finding);

    const EventLog& log_;
    std::deque<NamedAmounts> known_; ///< The chosen column first, if there is one.
    /// How many of those go into a code. The rest were met in earlier codes.
    std::size_t writtenCount_ = 0;
    bool hasChosen_;
};

} // namespace dltl::core

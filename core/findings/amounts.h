// The money at stake in findings.
#pragma once

#include "findings/finding.h"

namespace dltl::core {

/// A sum for each currency, since those are never added. The key is empty if none is known.
using Money = std::map<std::string, double>;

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
    const Column* currencies() const { return currencies_; }

    /// The event whose amount is at stake: the finding's own if the attribute belongs to its
    /// activity, else the nearest earlier one that has it, else the next.
    std::optional<EventIndex> sourceOf(const Finding& finding) const;
    std::optional<double> of(const Finding& finding) const;
    std::string_view currencyAt(EventIndex source) const;
    /// Each source counts once.
    Money totalOf(std::vector<EventIndex> sources) const;

private:
    std::optional<double> at(EventIndex event) const;

    const EventLog& log_;
    const Column* column_ = nullptr;
    const Column* currencies_ = nullptr;
    const std::vector<Value>* numbers_ = nullptr; ///< Of a coded column.
    std::vector<EventIndex> having_;              ///< Empty if all events have it.
    bool isOfCase_ = false;
};

/// The column of that name or alias. Throws a Failure that says what it was wanted for.
const Column& columnCalled(const std::string& name, std::string_view purpose, const EventLog& log);

} // namespace dltl::core

#include "log/pseudonyms.h"

#include "base/string_pool.h"
#include "log/display.h"
#include "log/import/assembly.h"
#include "log/import/missing_markers.h"
#include "log/mapping/spellings.h"
#include "table/folding.h"

#include <QMessageAuthenticationCode>

namespace dltl::core {

namespace {

constexpr std::string_view pseudonymStart = "Person ";
constexpr int pseudonymDigits = 10; // Of 10,000 people, two then share one in 1 of 20,000 logs.

} // namespace

bool isPseudonym(std::string_view name) {
    return name.starts_with(pseudonymStart) &&
           name.size() == pseudonymStart.size() + pseudonymDigits;
}

void Pseudonyms::add(std::string_view name, bool isQuoted) {
    const std::string& own = known_.emplace(name, of(name)).first->second;
    if (isQuoted && !own.empty())
        quoted_.emplace(spellingKey(name), own);
}

std::string Pseudonyms::of(std::string_view name) const {
    if (const auto found = known_.find(std::string(name)); found != known_.end())
        return found->second;
    const QByteArray code = QMessageAuthenticationCode::hash(
        QByteArray::fromStdString(spellingKey(name)), QByteArray::fromStdString(secret_),
        QCryptographicHash::Sha256);
    return name.empty() ? ""
                        : concat(pseudonymStart,
                                 code.toHex().first(pseudonymDigits).toUpper().toStdString());
}

std::string Pseudonyms::inQuotes(std::string_view text) const {
    constexpr std::size_t longestName = 200;
    std::string masked;
    for (std::size_t at = 0; at < text.size();) {
        const char quote = text[at++];
        masked += quote;
        if (quote != '"' && quote != '\'')
            continue;
        // The name may hold a quote itself, as O'Brien does.
        const std::string_view rest = text.substr(at, longestName);
        for (std::size_t end = 0; (end = rest.find(quote, end + 1)) != std::string_view::npos;) {
            std::string name(rest.substr(0, end));
            std::erase(name, '\\');
            auto found = quoted_.find(spellingKey(rest.substr(0, end)));
            if (found = found != quoted_.end() ? found : quoted_.find(spellingKey(name));
                found != quoted_.end()) {
                masked += found->second;
                at += end;
                break;
            }
        }
    }
    return masked;
}

std::shared_ptr<const EventLog> withPseudonyms(const EventLog& log, std::string secret) {
    std::vector<Column> columns = log.columns();
    const std::map<Role, std::string>& roles = log.origin().roles;
    std::vector<Column*> people = columnsOfPeople(columns, roles);
    const auto plays = [&](const Column& column, Role role) {
        return roles.contains(role) && roles.at(role) == column.name;
    };
    for (Column& column : columns) {
        const bool isNamedSo = plays(column, Role::Resource) || namesPerson(column.name);
        const bool isAtomOfPeople =
            column.type == ColumnType::Atom && std::ranges::any_of(people, [&](const Column* it) {
                return column.name.find(it->name) != std::string::npos;
            });
        if (isAtomOfPeople ||
            (isNamedSo && (column.type == ColumnType::Atom || plays(column, Role::Case))))
            throw Failure(concat("pseudonyms cannot hide ", cited(column.name),
                                 ", since its people are this log's ",
                                 plays(column, Role::Case) ? "cases" : "activities or atoms"));
        if (isNamedSo && !column.holdsDates() && column.type != ColumnType::Boolean &&
            std::ranges::count(people, &column) == 0)
            people.push_back(&column);
    }
    if (people.empty())
        throw Failure(compose("no column is known to hold people, so pseudonyms would hide nobody; "
                              "name one with ",
                              optionFlag("resource")));

    const auto pseudonyms = std::make_shared<Pseudonyms>(std::move(secret));
    for (Column* column : people) {
        std::set<std::string> names;
        for (const Value value : column->values)
            names.insert(valueText(*column, value));
        for (const double number : std::set(column->numbers.begin(), column->numbers.end()))
            names.insert(numberText(number));
        for (const std::string& name : names)
            pseudonyms->add(name, !log.findAtom(name) && !log.findTrace(name));
        column->pseudonyms = pseudonyms;
    }
    return log.withColumns(std::move(columns));
}

const Pseudonyms* pseudonymsOf(const EventLog& log) {
    for (const Column* column : log.attributes())
        if (column->pseudonyms)
            return column->pseudonyms.get();
    return nullptr;
}

std::string withoutNames(std::string text, const EventLog& log) {
    const Pseudonyms* pseudonyms = pseudonymsOf(log);
    return pseudonyms != nullptr ? pseudonyms->inQuotes(text) : std::move(text);
}

std::shared_ptr<const EventLog> withNamesReplaced(const EventLog& log) {
    std::vector<Column> columns = log.columns();
    for (Column& column : columns) {
        if (!column.pseudonyms)
            continue;
        Column replaced{
            .name = column.name, .missing = column.missing, .isOfEvents = column.isOfEvents};
        StringPool names;
        names.intern("");
        for (EventIndex event = 0; event < log.eventCount(); ++event)
            replaced.codes.push_back(names.intern(valueTextAt(column, event)));
        setTextValues(replaced, names);
        column = std::move(replaced);
    }
    return log.withColumns(std::move(columns));
}

} // namespace dltl::core

#include "log/pseudonyms.h"

#include "base/qt_text.h"
#include "base/string_pool.h"
#include "log/display.h"
#include "log/import/assembly.h"
#include "log/mapping/spellings.h"
#include "table/folding.h"

#include <QMessageAuthenticationCode>
#include <QRegularExpression>

namespace dltl::core {

namespace {

constexpr std::string_view pseudonymStart = "Person ";
constexpr const char* literalPattern = R"re("(?:[^"]|"")+"|'(?:[^'\\]|\\.)+'|\d+)re";
constexpr int pseudonymDigits = 10; // Of 10,000 people, two then share one in 1 of 20,000 logs.

} // namespace

bool isPseudonym(std::string_view name) {
    return name.starts_with(pseudonymStart) &&
           name.size() == pseudonymStart.size() + pseudonymDigits;
}

Pseudonyms::Pseudonyms(std::string secret, const std::vector<std::string>& columns)
    : secret_(std::move(secret)) {
    QStringList names;
    for (const std::string& column : columns)
        names += QRegularExpression::escape(qt(column));
    comparison_ = std::make_shared<const QRegularExpression>(
        QString(
            R"re((?<!\w)(?:%1)[\])']*\s*(?:[=!]?=|contains|is|(?:is )?(?:not )?(?:in|one of))\s*\(?\K(?:%2)(?:,\s*(?:%2))*(?!\w))re")
            .arg(names.join('|'), literalPattern),
        QRegularExpression::CaseInsensitiveOption);
}

std::string Pseudonyms::inComparisons(std::string_view text) const {
    static const QRegularExpression literal(literalPattern);
    const QString whole = qt(text);
    QString masked;
    qsizetype copied = 0;
    for (const QRegularExpressionMatch& list : comparison_->globalMatch(whole)) {
        for (const QRegularExpressionMatch& each : literal.globalMatch(list.captured())) {
            const qsizetype quotes = each.captured()[0].isDigit() ? 0 : 1;
            const qsizetype start = list.capturedStart() + each.capturedStart() + quotes;
            const qsizetype length = each.capturedLength() - 2 * quotes;
            const std::string name = whole.mid(start, length).remove('\\').toStdString();
            masked += whole.mid(copied, start - copied) + qt(isPseudonym(name) ? name : of(name));
            copied = start + length;
        }
    }
    return (masked + whole.mid(copied)).toStdString();
}

std::string Pseudonyms::inFreeText(std::string_view text) const {
    constexpr int mostWords = 5;
    const std::string source = inRule(text);
    std::string masked;
    for (std::size_t at = 0; at < source.size();) {
        std::size_t taken = std::max(wordEnd(source, at), at + characterAt(source, at).bytes);
        std::string shown = source.substr(at, taken - at);
        for (std::size_t end = wordEnd(source, at), words = 0; end > at && words < mostWords;
             ++words) {
            // Short names and numbers would be found where nobody is meant.
            const std::string name = source.substr(at, end - at);
            if (const auto found = distinct_.find(spellingKey(name));
                found != distinct_.end() && name.size() > 2 && leadingDigits(name) < name.size())
                std::tie(shown, taken) = std::pair(found->second, end);
            if (end == source.size())
                break;
            end = wordEnd(source, end + characterAt(source, end).bytes);
        }
        masked += shown;
        at = taken;
    }
    return masked;
}

std::string Pseudonyms::inLabel(std::string_view label, std::string_view rule) const {
    const std::string masked = inRule(rule);
    QStringList choices = qt(label).split(", ?");
    for (QString& choice : choices)
        if (const std::string own = of(unquoted(choice.section(" = ", 1).toStdString()));
            !own.empty() && masked.find(own) != std::string::npos)
            choice = choice.section(" = ", 0, 0) + " = " + qt(own);
    return inFreeText(choices.join(", ?").toStdString());
}

void Pseudonyms::add(std::string_view name, bool isDistinct) {
    const std::string& own = known_.emplace(name, of(name)).first->second;
    if (isDistinct && !own.empty())
        distinct_.emplace(spellingKey(name), own);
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

std::string Pseudonyms::inRule(std::string_view rule) const {
    const std::string source = inComparisons(rule);
    const std::string_view text = source;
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
            auto found = distinct_.find(spellingKey(rest.substr(0, end)));
            if (found = found != distinct_.end() ? found : distinct_.find(spellingKey(name));
                found != distinct_.end()) {
                masked += found->second;
                at += end;
                break;
            }
        }
    }
    return masked;
}

void applyPseudonyms(LoadedLog& loaded, std::string secret) {
    const EventLog& log = *loaded.log;
    std::vector<Column> columns = log.columns();
    const std::map<Role, std::string>& roles = log.origin().roles;
    std::vector<Column*> people = columnsOfPeople(columns, roles);
    for (Column& column : columns) {
        const bool isNamedSo =
            columnHasRole(column.name, Role::Resource, roles) || namesPerson(column.name);
        const bool isAtomOfPeople =
            column.type == ColumnType::Atom && std::ranges::any_of(people, [&](const Column* it) {
                return column.name.find(it->name) != std::string::npos;
            });
        if (isAtomOfPeople || (isNamedSo && (column.type == ColumnType::Atom ||
                                             columnHasRole(column.name, Role::Case, roles))))
            throw Failure(concat(
                "pseudonyms cannot hide ", cited(column.name), ", since its people are this log's ",
                columnHasRole(column.name, Role::Case, roles) ? "cases" : "activities or atoms"));
        if (isNamedSo && !column.holdsDates() && column.type != ColumnType::Boolean &&
            std::ranges::count(people, &column) == 0)
            people.push_back(&column);
    }
    if (people.empty())
        throw Failure(compose("no column is known to hold people, so pseudonyms would hide nobody; "
                              "name one with ",
                              optionFlag("resource")));

    std::vector<std::string> words = {"resource", "person", "user"};
    for (const Column* column : people)
        words.push_back(column->name);
    const auto pseudonyms = std::make_shared<Pseudonyms>(std::move(secret), words);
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
    loaded.log = log.withColumns(std::move(columns));
    for (ImportReport::Finding& finding : loaded.report.findings)
        finding.message = {.severity = finding.message.severity,
                           .message = finding.summary,
                           .place = finding.message.place};
}

const Pseudonyms* pseudonymsOf(const EventLog& log) {
    for (const Column* column : log.attributes())
        if (column->pseudonyms)
            return column->pseudonyms.get();
    return nullptr;
}

std::string withoutNames(std::string rule, const EventLog& log) {
    const Pseudonyms* pseudonyms = pseudonymsOf(log);
    return pseudonyms != nullptr ? pseudonyms->inRule(rule) : std::move(rule);
}

std::string withoutAnyNames(std::string freeText, const EventLog& log) {
    const Pseudonyms* pseudonyms = pseudonymsOf(log);
    return pseudonyms != nullptr ? pseudonyms->inFreeText(freeText) : std::move(freeText);
}

std::string shownPerson(std::string name, const EventLog& log) {
    const Pseudonyms* pseudonyms = pseudonymsOf(log);
    return pseudonyms != nullptr && !isPseudonym(name) ? pseudonyms->of(name) : std::move(name);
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

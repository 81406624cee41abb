#include "table/database/query_text.h"

#include "base/diagnostic.h"
#include "base/qt_text.h"

#include <QRegularExpression>

namespace dltl::core {

// A second statement could end the read-only transaction. Dialects differ on what the marks in
// `unclear` quote, so beside one of those nothing is trusted to be text.
QString singleQuery(const std::string& text, DatabaseSettings::Driver driver) {
    static const QRegularExpression quoted(R"('[^']*'|"[^"]*"|\[[^]'"]*]|--[^\r\n]*)");
    static const QRegularExpression unclear(R"([\\$`#]|/\*|\[[^]]*['"])");
    static const QRegularExpression writing(
        R"(\b(insert|update|delete|merge|into|drop|alter|create|truncate|grant|exec|execute|commit)\b)",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression ending(R"(;\s*(--[^\r\n]*\s*)*\z)");
    static const QRegularExpression start(
        R"(\A(\s|\(|--[^\r\n]*+|/\*(?s:.*?)\*/)*+(select|with|values|table)\b)",
        QRegularExpression::CaseInsensitiveOption);
    const QString query = qt(text).remove(ending);
    if (!query.contains(start))
        throw Failure(compose("the ", optionFlag("query"),
                              " must start with SELECT or WITH, since a database is only read"));
    const QString code = query.contains(unclear) ? query : QString(query).replace(quoted, " ");
    if (code.contains(';'))
        throw Failure(compose("the ", optionFlag("query"),
                              " must be one statement, so take out its semicolon"));
    // An ODBC driver may ignore that its connection is read-only.
    if (const QString word = writing.match(code).captured();
        driver == DatabaseSettings::Driver::Odbc && !word.isEmpty())
        throw Failure(compose("the ", optionFlag("query"), " has the word ", word.toStdString(),
                              ", but a database is only read"));
    return query;
}

bool ordersItsRows(QString query) {
    static const QRegularExpression noCode(R"('[^']*'|"[^"]*"|--[^\r\n]*|/\*(?s:.*?)\*/)");
    static const QRegularExpression bracketed(R"(\((?:[^()]++|(?R))*\))");
    static const QRegularExpression orderBy(R"(\border\s+by\b)",
                                            QRegularExpression::CaseInsensitiveOption);
    return query.replace(noCode, " ").replace(bracketed, " ").contains(orderBy);
}

} // namespace dltl::core

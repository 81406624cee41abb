#include "table/database/database_url.h"

#include "base/diagnostic.h"
#include "base/qt_text.h"
#include "table/database/database.h"

#include <QRegularExpression>
#include <QUrl>
#include <QUrlQuery>
#include <map>
#include <mutex>

namespace dltl::core {
namespace {

std::mutex passwordsMutex;
std::map<std::string, std::string> passwordsByUrl;

QString passwordFor(const std::string& url) {
    const std::lock_guard lock(passwordsMutex);
    return passwordsByUrl.contains(url) ? qt(passwordsByUrl.at(url)) : QString();
}

bool fitsPattern(const QString& text, const char* pattern) {
    return text.contains(QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption));
}

QUrl parsedUrl(const std::string& text) {
    const QUrl url(qt(text));
    // A password with one of these marks would pass for a part of the address.
    if (!url.isValid() || url.hasFragment() ||
        (url.path(QUrl::FullyEncoded) + url.query(QUrl::FullyEncoded)).contains('@'))
        throw Failure(
            "a database's URL is written as postgresql://USER@HOST:PORT/DATABASE or "
            "odbc://USER@SOURCE; in a name or a password, write @ / ? # as %40 %2F %3F %23");
    return url;
}

QList<std::pair<QString, QString>> parametersOf(const QUrl& url) {
    return QUrlQuery(url).queryItems(QUrl::FullyDecoded);
}

DatabaseSettings postgreSqlSettings(const QUrl& url, DatabaseSettings settings) {
    settings.driver = DatabaseSettings::Driver::PostgreSql;
    settings.name = url.path().mid(1);
    settings.host = url.host();
    settings.port = url.port();
    settings.user = url.userName();
    // Without keepalives, a server that vanishes would be waited for over two hours.
    settings.options = "application_name=dltl;connect_timeout=15;keepalives_idle=30";
    for (auto [key, value] : parametersOf(url))
        settings.options +=
            ';' + key + "='" + value.replace('\\', R"(\\)").replace('\'', R"(\')") + '\'';
    return settings;
}

DatabaseSettings odbcSettings(const QUrl& url, DatabaseSettings settings) {
    QList<std::pair<QString, QString>> parameters = {{"DSN", url.host()}};
    parameters += parametersOf(url);
    parameters += {{"UID", url.userName()}, {"PWD", std::exchange(settings.password, {})}};
    for (auto [key, value] : parameters)
        if (!value.isEmpty())
            settings.name +=
                key + '=' +
                (fitsPattern(value, "[;{}]|^ | $") ? '{' + value.replace('}', "}}") + '}' : value) +
                ';';
    // Unless it sees one of these, Qt puts DSN= in front.
    if (!fitsPattern(settings.name, "DRIVER=|SERVER=") && fitsPattern(settings.name, "^DSN="))
        settings.name.remove(0, 4);
    settings.driver = DatabaseSettings::Driver::Odbc;
    settings.options = "SQL_ATTR_ACCESS_MODE=SQL_MODE_READ_ONLY;SQL_ATTR_LOGIN_TIMEOUT=15";
    return settings;
}

} // namespace

bool isDatabaseUrl(std::string_view source) {
    const std::string_view scheme = source.substr(0, source.find("://"));
    return scheme != source &&
           (equalsIgnoringCase(scheme, "postgresql") || equalsIgnoringCase(scheme, "postgres") ||
            equalsIgnoringCase(scheme, "odbc"));
}

bool isUrlWithPassword(const std::string& text) {
    return fitsPattern(qt(text), "^\\s*[a-z][\\w+.:-]+://([^/]*:.*@|.*(password|pwd)=)");
}

std::string takePasswordFrom(const std::string& source) {
    if (!isDatabaseUrl(source)) {
        // Taken for a path, it would be quoted with its password.
        if (fitsPattern(qt(source), "^\\s*[a-z][\\w+.:-]+://"))
            throw Failure("the URL of a log must start with postgresql:// or odbc://, and other "
                          "databases are reached through ODBC");
        return source;
    }
    QUrl url = parsedUrl(source);
    QString password = url.password();
    QUrlQuery kept(url);
    for (const auto& [key, value] : parametersOf(url)) {
        if (fitsPattern(key, "^(password|pwd)$")) {
            password = value;
            kept.removeAllQueryItems(key);
        } else if (fitsPattern(key + '=' + value, "(pass(word|wd)|pwd|secret|token)\\w*=") ||
                   !fitsPattern(key, "^[\\w -]+$")) {
            throw Failure(
                "a parameter of the database's URL is malformed or holds a secret, and the URL "
                "is saved and shown; part them with &, and give a password as USER:PASSWORD@");
        }
    }
    url.setQuery(kept);
    std::string rest =
        url.toString(QUrl::RemovePassword | (kept.isEmpty() ? QUrl::RemoveQuery : QUrl::None))
            .toStdString();
    if (!password.isEmpty())
        rememberPassword(rest, password.toStdString());
    return rest;
}

void rememberPassword(const std::string& url, const std::string& password) {
    const std::lock_guard lock(passwordsMutex);
    passwordsByUrl[url] = password;
}

void forgetPassword(const std::string& url) {
    const std::lock_guard lock(passwordsMutex);
    passwordsByUrl.erase(url);
}

std::string databaseNameOf(const std::string& url) {
    const QUrl parts(qt(url));
    QString name = !parts.fileName().isEmpty() ? parts.fileName() : parts.host();
    name.replace(QRegularExpression(R"([^\w-])", QRegularExpression::UseUnicodePropertiesOption),
                 "_");
    return name.isEmpty() ? "database" : name.toStdString();
}

DatabaseSettings settingsForReading(const std::string& source) {
    constexpr std::string_view refusal = "cannot read the database";
    if (!isDatabaseUrl(source))
        return sqliteFile(source, refusal, true);
    const QUrl url = parsedUrl(source);
    return (url.scheme() == "odbc" ? odbcSettings : postgreSqlSettings)(
        url, {.source = source, .refusal = refusal, .password = passwordFor(source)});
}

} // namespace dltl::core

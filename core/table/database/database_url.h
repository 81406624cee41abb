// The URL of a database server. Its password is taken out at once, and stays in memory alone, so
// that nothing which is saved or shown can hold it.
#pragma once

#include <string>
#include <string_view>

namespace dltl::core {

struct DatabaseSettings;

bool isDatabaseUrl(std::string_view source);
/// Of any scheme.
bool isUrlWithPassword(const std::string& text);

/// A path stays as it is. The password of a URL is remembered for the rest of it, until the program
/// ends. Throws a Failure, which does not quote it, for a malformed URL or one of another kind.
std::string takePasswordFrom(const std::string& source);
void rememberPassword(const std::string& url, const std::string& password);
void forgetPassword(const std::string& url);

/// The name of a URL's database, fit to be that of a file.
std::string databaseNameOf(const std::string& url);

/// To read a SQLite file, or a URL that has been through `takePasswordFrom`.
DatabaseSettings settingsForReading(const std::string& source);

} // namespace dltl::core

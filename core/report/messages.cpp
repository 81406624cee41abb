#include "report/messages.h"

#include "base/qt_text.h"
#include "base/ranges.h"
#include "base/text.h"
#include "table/database/database_url.h"

#include <QFileInfo>

namespace dltl::core {

std::string asSentence(const Diagnostic& diagnostic) {
    const std::string& message = diagnostic.message;
    const char* end = message.ends_with('?') || message.ends_with('.') ? "" : ".";
    if (const Place& place = diagnostic.place; !place.file.empty())
        return concat(shownNameOf(place.file),
                      place.line > 0 ? ", line " + grouped(place.line) : "", ": ", message, end);
    // A message may start with a name, whose letter case matters.
    const QString text = qt(message);
    const QString first = text.section(' ', 0, 0);
    const bool startsWithWord = first == first.toLower() && first.size() > 1;
    return (startsWithWord ? text.left(1).toUpper() + text.mid(1) : text).toStdString() + end;
}

std::string asSentences(const std::vector<Diagnostic>& diagnostics) {
    return join(transformed(diagnostics, asSentence), "\n");
}

std::string shownNameOf(std::string_view path) {
    return isDatabaseUrl(path) ? databaseNameOf(std::string(path))
                               : QFileInfo(qt(path)).fileName().toStdString();
}

const Diagnostic* firstProblemOf(const Result& result) {
    return result.fault              ? &*result.fault
           : result.warnings.empty() ? nullptr
                                     : result.warnings.data();
}

} // namespace dltl::core

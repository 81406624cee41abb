#include "views/manual_pages.h"

#include "base/qt_text.h"
#include "base/ranges.h"

#include <QDir>
#include <QRegularExpression>

namespace dltl::core {

std::vector<std::string> manualPagesIn(const std::string& folder) {
    QStringList files = {"tutorial.md",       "workbench.md", "sentences.md",    "cookbook.md",
                         "outcomes.md",       "findings.md",  "suggestions.md",  "logic.md",
                         "language.md",       "rules.md",     "analysis.md",     "process-map.md",
                         "models.md",         "graphs.md",    "propositions.md", "generator.md",
                         "cross-checking.md", "tables.md",    "formats.md",      "databases.md",
                         "ocel.md",           "synthea.md",   "console.md"};
    files += QDir(qt(folder)).entryList();
    files.removeDuplicates();
    return transformed(files, &QString::toStdString);
}

std::string anchorOfHeading(const std::string& heading) {
    return qt(heading)
        .toLower()
        .remove(QRegularExpression("[^\\w -]"))
        .replace(' ', '-')
        .toStdString();
}

std::string withoutGitHubForms(const std::string& markdown) {
    static const QRegularExpression leaving(R"(\[([^\]]*)\]\((\.\./|https:)[^)]*\))");
    // GitHub needs a bar in a table's code escaped, and Qt would show the backslash.
    return qt(markdown).replace(leaving, "\\1").replace("\\|", "|").toStdString();
}

} // namespace dltl::core

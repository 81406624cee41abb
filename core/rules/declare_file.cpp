#include "rules/declare_file.h"

#include "base/input_file.h"
#include "base/limits.h"
#include "base/qt_text.h"
#include "base/text.h"
#include "rules/constraint_text.h"
#include "rules/sentence/parser.h"
#include "rules/sentence/recognition.h"
#include "rules/settings.h"

#include <QRegularExpression>

namespace dltl::core {
namespace {

/// A comment, an activity, a binding, or an attribute's domain.
bool isDeclaration(std::string_view line, const EventLog& log) {
    const std::string_view word = splitFirstWord(line).first;
    if (line.empty() || line[0] == '#' || equalsIgnoringCase(word, "activity") ||
        equalsIgnoringCase(word, "bind"))
        return true;
    const std::string_view head = line.substr(0, line.find(':'));
    const std::string_view name = head.substr(0, head.find_first_of("[(0123456789"));
    const auto opens = [&](char open, char close) {
        return std::ranges::count(head, open) > std::ranges::count(head, close);
    };
    // `Response: a, b` is a slip, and `response: yes, no` a domain.
    const bool namesActivity =
        head != line &&
        std::ranges::any_of(split(line.substr(head.size() + 1), ','), [&](std::string_view value) {
            return log.findAtom(trimmed(value)).has_value();
        });
    const bool isConstraint = head.find('|') != head.npos || opens('[', ']') || opens('(', ')') ||
                              (findTemplate(name) != nullptr && (name != head || namesActivity)) ||
                              (head.find('[') != head.npos && closingBracket(line) != line.npos);
    return head != line && !isConstraint;
}

bool isSentence(std::string_view line) {
    return attemptSentence(splitName(line).rule, nullptr).sentence.has_value();
}

} // namespace

DeclareModel readDeclareFile(const std::string& path, const EventLog& log) {
    const std::string bytes = readSmallFile(path, limits::workspaceBytes);
    if (!isText(bytes))
        throw Failure(std::string(notTextMessage), Place{path});
    DeclareModel model;
    std::vector<Rule>& all = model.rules;
    Place place{path};
    // Qt drops a byte order mark here.
    for (const QString& typed : qt(bytes).split(QRegularExpression("\r\n|\r|\n"))) {
        ++place.line;
        const std::string line = typed.trimmed().toStdString();
        try {
            if (const auto [word, name] = splitFirstWord(line);
                equalsIgnoringCase(word, "activity"))
                model.activities.emplace_back(unquoted(name));
            if (isDeclaration(line, log) && (line.starts_with('#') || !isSentence(line)))
                continue;
            const std::string text = line.substr(0, line.find_last_not_of("| \t") + 1);
            translate(all.emplace_back(Rule{text, text, RuleKind::Constraint}), log,
                      RareValues::Ignore);
        } catch (const Failure& failure) {
            throw Failure(
                isSentence(line) || isSetting(line)
                    ? "a file with sentences or settings needs a name that ends with .rules"
                    : failure.what(),
                place);
        }
    }
    if (all.empty())
        throw Failure("this file holds no constraint, such as Response[Order, Pay]", Place{path});
    return model;
}

} // namespace dltl::core

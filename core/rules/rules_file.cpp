#include "rules/rules_file.h"

#include "base/input_file.h"
#include "base/limits.h"
#include "base/qt_text.h"
#include "base/ranges.h"
#include "base/text.h"
#include "formula/formula.h"
#include "formula/lexer.h"
#include "formula/spelling.h"
#include "rules/expansion.h"
#include "rules/macro_definitions.h"
#include "rules/sentence/parser.h"
#include "rules/sentence/printer.h"
#include "rules/sentence/recognition.h"
#include "rules/sentence/words.h"
#include "rules/templates.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace dltl::core {
namespace {

constexpr auto macroCommands = std::to_array<std::string_view>({"_SET", "_RE", "_RANGE"});

/// Whether it starts as a formula does. A lone word is more likely a heading, unless it has a name.
bool looksLikeFormula(std::string_view text, bool hasName) {
    const Token first = nextToken(text, 0);
    const Token second = nextToken(text, first.span.end);
    if (first.kind != TokenKind::Word || findOperator(first.text) != nullptr ||
        countedOperator(first.text) || first.text == scopeWord)
        return first.kind != TokenKind::End &&
               (first.kind != TokenKind::Invalid || first.text[0] == '?');
    return second.kind == TokenKind::End
               ? first.text == "true" || first.text == "false" || hasName
               : findOperator(second.text) != nullptr || second.text[0] == '?';
}

std::optional<MacroDefinition> macroOnLine(std::string_view line) {

    const auto [command, rest] = splitFirstWord(line);
    const auto found = std::ranges::find(macroCommands, command);
    if (found == macroCommands.end() && (isCommandWord(command) || line.starts_with('@')))
        throw Failure("a rules file runs no commands; only _SET, _RE and _RANGE may stand in it");
    if (found == macroCommands.end())
        return std::nullopt;
    const auto [name, values] = splitFirstWord(rest);
    return makeMacro({std::string(name), static_cast<MacroKind>(found - macroCommands.begin()),
                      std::string(values)},
                     {});
}

/// `# owner: Ann` and its like describe the next rule.
void readDetail(const QString& line, Rule& details) {
    static const QRegularExpression detail(R"(\A\s*#\s*(severity|owner|note):\s?(.*))",
                                           QRegularExpression::CaseInsensitiveOption);
    const QRegularExpressionMatch match = detail.match(line);
    const QString key = match.captured(1).toLower();
    const QString value = match.captured(2);
    const auto severity =
        std::ranges::find(ruleSeverityNames, value.trimmed().toLower().toStdString());
    if (key == "severity" && severity != ruleSeverityNames.end())
        details.severity = static_cast<RuleSeverity>(severity - ruleSeverityNames.begin());
    else if (key == "owner")
        details.owner = value.trimmed().toStdString();
    else if (key == "note")
        appendAll(details.notes, details.notes.empty() ? "" : "\n", value.toStdString());
}

/// Nothing unless it reads back as the rule.
std::optional<std::string> lineOf(const Rule& rule, const std::string& text,
                                  const std::string& name) {
    const std::string line = name.empty() ? text : concat(name, ": ", text);
    try {
        if (withoutComment(line) != line || macroOnLine(line) || isSetting(line))
            return std::nullopt;
        const Rule read = ruleOnLine(line);
        return read.kind == rule.kind && read.text == text ? std::optional(line) : std::nullopt;
    } catch (const Failure&) {
        return std::nullopt;
    }
}

std::string linesOf(const Rule& rule) {
    static const QRegularExpression marks(R"([:#"'\[\]“”‘’„@]+)");
    const std::string text(trimmed(onOneLine(rule.text)));
    const std::string name =
        rule.name == rule.text ? "" : std::string(trimmed(withoutControls(rule.name)));
    const std::string plain = qt(name).replace(marks, " ").simplified().toStdString();
    std::optional<std::string> line;
    for (const std::string& each : {name, plain, "Rule " + plain})
        line = line || text.empty() ? line : lineOf(rule, text, each);
    if (!line)
        throw Failure(
            concat("the rule ", cited(rule.name),
                   " is unfinished, or cannot stand on a line of a rules file; mend or delete it"));

    std::string lines = "\n";
    if (rule.severity != RuleSeverity::Medium)
        appendAll(lines, "# severity: ", nameOf(rule.severity), '\n');
    if (!rule.owner.empty())
        appendAll(lines, "# owner: ", withoutControls(rule.owner), '\n');
    for (const std::string_view note :
         rule.notes.empty() ? std::vector<std::string_view>() : split(rule.notes, '\n'))
        appendAll(lines, "# note: ", withoutControls(note), '\n');
    return concat(lines, *line, '\n');
}

} // namespace

Rule ruleOnLine(std::string_view line) {
    const auto [name, text] = startsWithTemplate(line) ? NamedText{{}, line} : splitName(line);
    Rule rule{std::string(name), std::string(text),
              startsWithTemplate(text)  ? RuleKind::Constraint
              : looksLikeSentence(line) ? RuleKind::Sentence
                                        : RuleKind::Formula};
    if (rule.kind == RuleKind::Sentence)
        rule = ruleTyped(line);
    if (rule.kind == RuleKind::Formula && !looksLikeFormula(text, !name.empty()))
        throw Failure("this line is no rule and no setting. A rule stands on one line and starts "
                      "with 'every' or 'no', a comment starts with #, and the settings are: time "
                      "zone, working hours, holidays, as of, activities, a case is closed after");
    if (const std::optional<Sentence> sentence =
            rule.name.empty() && rule.kind == RuleKind::Sentence && !mayUseMacros(rule.text)
                ? attemptSentence(rule.text, nullptr).sentence
                : std::nullopt)
        rule.name = printSentence(*sentence);
    else if (rule.name.empty())
        rule.name = rule.text;
    return rule;
}

bool isRulesFile(std::string_view path) {
    const QString name = qt(path).toLower();
    return name.endsWith(".rules") || name.endsWith(".rules.txt");
}

RulesFile readRulesFile(const std::string& path, Job& job) {
    InputFile file(path, job);
    file.decode("");
    const std::string bytes = file.readAll(limits::workspaceBytes);
    if (!isText(bytes))
        throw Failure(std::string(notTextMessage), Place{path});
    RulesFile found;
    Rule details;
    Place place{path};
    for (const QString& typed : qt(bytes).split(QRegularExpression("\r\n|\r|\n"))) {
        ++place.line;
        const std::string whole = typed.toStdString();
        // The values of a macro may have a # of their own, as C# does.
        const std::string_view line = trimmed(
            trimmed(whole).starts_with('_') ? std::string_view(whole).substr(0, whole.find(" # "))
                                            : withoutComment(whole));
        try {
            readDetail(typed, details);
            if (line.empty())
                continue;
            if (const std::optional<MacroDefinition> macro = macroOnLine(line)) {
                if (findMacro(found.macros, macro->name) != nullptr)
                    throw Failure(concat("the macro ", cited(macro->name), " is defined twice"));
                found.macros.push_back(*macro);
            } else if (isSetting(line)) {
                readSetting(line, QFileInfo(qt(path)).path().toStdString(), found.settings, job);
            } else {
                Rule& rule = found.rules.emplace_back(ruleOnLine(line));
                std::tie(rule.severity, rule.owner, rule.notes) =
                    std::tie(details.severity, details.owner, details.notes);
                details = {};
                found.lines.push_back(place.line);
            }
        } catch (const Failure& failure) {
            throw Failure(failure.what(), place);
        }
    }
    return found;
}

std::string rulesFileText(const RulesFile& file) {
    const RuleSettings& settings = file.settings;
    std::string text;
    const auto add = [&](std::string_view setting, const std::string& value) {
        if (!value.empty())
            appendAll(text, setting, ' ', withoutControls(value), '\n');
    };
    const auto quote = [](const std::string& name) { return quotedInSentence(name); };
    add("time zone", settings.timeZone);
    add("as of", settings.asOf);
    for (const std::string& hours : settings.calendar.workingHours)
        add("working hours", hours);
    for (const std::string& days : settings.calendar.holidays)
        add("holidays", days);
    add("a case is closed after", join(transformed(settings.closing, quote), " or "));
    add("activities", join(transformed(settings.activities, quote), ", "));
    for (const MacroDefinition& macro : file.macros)
        add(macroCommands[static_cast<std::size_t>(macro.kind)],
            concat(macro.name, ' ', macro.text));
    for (const Rule& rule : file.rules)
        text += linesOf(rule);
    return std::string(trimmedLeft(text));
}

} // namespace dltl::core

#include "rules/rules_file.h"

#include "base/input_file.h"
#include "base/limits.h"
#include "base/qt_text.h"
#include "base/text.h"
#include "formula/formula.h"
#include "formula/lexer.h"
#include "formula/spelling.h"
#include "rules/expansion.h"
#include "rules/macro_definitions.h"
#include "rules/sentence/parser.h"
#include "rules/sentence/printer.h"
#include "rules/sentence/recognition.h"
#include "rules/templates.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace dltl::core {
namespace {

bool isConstraintLine(std::string_view text) {
    const std::string_view head = text.substr(0, text.find('['));
    return head.size() < text.size() &&
           findTemplate(head.substr(0, head.find_last_not_of("0123456789 ") + 1)) != nullptr;
}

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

Rule ruleOnLine(std::string_view line) {
    const auto [name, text] = isConstraintLine(line) ? NamedText{{}, line} : splitName(line);
    Rule rule{std::string(name), std::string(text),
              isConstraintLine(text)    ? RuleKind::Constraint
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

std::optional<MacroDefinition> macroOnLine(std::string_view line) {
    constexpr auto commands = std::to_array<std::string_view>({"_SET", "_RE", "_RANGE"});
    const auto [command, rest] = splitFirstWord(line);
    const auto found = std::ranges::find(commands, command);
    if (found == commands.end() && (isCommandWord(command) || line.starts_with('@')))
        throw Failure("a rules file runs no commands; only _SET, _RE and _RANGE may stand in it");
    if (found == commands.end())
        return std::nullopt;
    const auto [name, values] = splitFirstWord(rest);
    return makeMacro(
        {std::string(name), static_cast<MacroKind>(found - commands.begin()), std::string(values)},
        {});
}

} // namespace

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
    Place place{path};
    for (const QString& typed : qt(bytes).split(QRegularExpression("\r\n|\r|\n"))) {
        ++place.line;
        const std::string whole = typed.toStdString();
        // The values of a macro may have a # of their own, as C# does.
        const std::string_view line = trimmed(
            trimmed(whole).starts_with('_') ? std::string_view(whole).substr(0, whole.find(" # "))
                                            : withoutComment(whole));
        try {
            if (line.empty())
                continue;
            if (const std::optional<MacroDefinition> macro = macroOnLine(line)) {
                if (findMacro(found.macros, macro->name) != nullptr)
                    throw Failure(concat("the macro ", cited(macro->name), " is defined twice"));
                found.macros.push_back(*macro);
            } else if (isSetting(line)) {
                readSetting(line, QFileInfo(qt(path)).path().toStdString(), found.settings, job);
            } else {
                found.rules.push_back(ruleOnLine(line));
                found.lines.push_back(place.line);
            }
        } catch (const Failure& failure) {
            throw Failure(failure.what(), place);
        }
    }
    return found;
}

} // namespace dltl::core

#include "session/completion.h"

#include "base/text.h"
#include "expr/default_propositions.h"
#include "expr/escapes.h"
#include "formula/lexer.h"
#include "formula/spelling.h"
#include "session/commands.h"

namespace dltl::core {
namespace {

std::size_t wordStart(std::string_view text) {
    std::size_t start = text.size();
    for (Character c; isWordCharacter((c = characterBefore(text, start)).value);)
        start -= c.bytes;
    return start;
}

/// The quote that is still open at the end of the text, if any.
std::optional<Token> openQuote(std::string_view text) {
    for (Token token = nextToken(text, 0); token.kind != TokenKind::End;
         token = nextToken(text, token.span.end))
        if (token.kind == TokenKind::Unclosed)
            return token;
    return std::nullopt;
}

} // namespace

Completion complete(std::string_view beforeCursor, const EventLog& log, const MacroTable& macros) {
    const std::optional<Token> quote = openQuote(beforeCursor);
    const bool isInAtom = quote && quote->text.starts_with('\'');
    Completion completion{isInAtom ? quote->span.begin : wordStart(beforeCursor)};
    const bool isMacro = !isInAtom && beforeCursor.substr(0, completion.start).ends_with('?');
    completion.start -= isMacro ? 1 : 0;

    const std::string_view before = beforeCursor.substr(0, completion.start);
    const auto offer = [&](std::string_view name, std::string_view choice) {
        if (name.starts_with(beforeCursor.substr(completion.start)))
            completion.choices.emplace_back(choice);
    };
    if (isMacro) {
        for (const Macro& macro : macros.all())
            offer(macro.name, macro.name);
    } else if (isInAtom) {
        for (const std::string& atom : log.atoms()) {
            const std::string quoted = concat('\'', escapedAtom(atom), '\'');
            offer(quoted, quoted);
        }
    } else if (quote && before.ends_with("PROP.")) {
        for (const DefaultProposition& proposition : defaultPropositions)
            offer(proposition.name, proposition.name);
    } else if (quote) {
        for (const Column* column : log.attributes())
            offer(column->name, isPlainAtom(column->name) || before.ends_with('\'')
                                    ? column->name
                                    : concat('\'', escapedForDataString(column->name), '\''));
        for (const auto& [role, alias, standardName] : roleNames)
            if (const Column* column = log.attributeNamed(alias);
                column != nullptr && column->name != alias)
                offer(alias, alias);
    } else {
        for (const Command& command : commands())
            if ((trimmed(before).empty() || trimmed(before) == "_HELP") && command.name[0] == '_')
                offer(command.name, command.name);
        for (const std::string& atom : log.atoms())
            offer(atom, atomText(atom));
    }
    return completion;
}

} // namespace dltl::core

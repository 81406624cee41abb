#include "editing/editor_hints.h"

#include "base/qt_text.h"
#include "base/text.h"
#include "editing/snippets.h"
#include "formula/glossary.h"
#include "formula/spelling.h"
#include "log/display.h"
#include "rules/macro_definitions.h"

namespace dltl::core {

Span spanToUnderline(Span span, std::string_view text) {
    if (span.begin < span.end && span.begin < text.size())
        return span;
    if (span.begin > 0 && span.begin < trimmedRight(text).size())
        return {span.begin, span.begin + characterAt(text, span.begin).bytes};
    const std::size_t end = trimmedRight(text).size();
    return {span.begin == 0 ? 0 : end - characterBefore(text, end).bytes, end};
}

bool isTypingName(std::string_view beforeCursor, const Completion& completion) {
    const std::string_view typed = beforeCursor.substr(completion.start);
    if (typed.empty())
        return beforeCursor.ends_with('[') ||
               (beforeCursor.ends_with('.') && typingPlace(beforeCursor).expression);
    if (completion.choices.size() == 1 && completion.choices[0].text == typed)
        return false;
    if (typed.find_first_of("'?_") == 0 || beforeCursor.substr(0, completion.start).ends_with('['))
        return true;
    return typed.size() > 1 && findOperator(typed) == nullptr && !countedOperator(typed);
}

std::string promptFor(const EventLog& log, const LogProfile& profile) {
    const EventRange trace = log.eventsOf(profile.naturalOrder.front());
    const std::string_view first = eventName(log, trace.begin);
    const std::string_view last = eventName(log, trace.end - 1);
    return first.empty() || last.empty() ? "Type a rule"
                                         : concat("Type a rule, such as   G (", atomText(first),
                                                  " -> F ", atomText(last), ')');
}

std::string forgottenAlwaysHint(const Result& result) {
    return result.kind == RuleKind::Formula && lacksAlways(*result.tree)
               ? "This tests only each trace's first event. For every event, put G ( ) around it."
               : "";
}

std::string previewOfMacro(const MacroDefinition& definition, const EventLog* log) {
    constexpr std::size_t mostShown = 300;
    constexpr qsizetype longest = 20'000;
    const auto atoms = log != nullptr ? std::span(log->atoms()) : std::span<const std::string>();
    std::vector<std::string> values = makeMacro(definition, atoms).values;
    const std::size_t count = values.size();
    if (count == 0)
        return "No values.";
    // The values of a list are pasted as they are, which an atom's bare name may not survive.
    const auto bare = std::ranges::find_if(values, [&](const std::string& value) {
        return definition.kind == MacroKind::List && !isPlainAtom(value) &&
               std::ranges::binary_search(atoms, value);
    });
    const std::string advice =
        bare == values.end() ? ""
                             : concat("As an atom, write ", atomText(*bare), " with its quotes.\n");
    if (count > mostShown) {
        values.resize(mostShown);
        values.emplace_back("…");
    }
    return concat(advice, counted(count, "value"), ": ",
                  qt(join(values, ",  ")).left(longest).toStdString());
}

std::string unusedMacroName(const std::vector<MacroDefinition>& macros) {
    std::string name = "?m";
    for (int i = 2; findMacro(macros, name) != nullptr; ++i)
        name = concat("?m", i);
    return name;
}

} // namespace dltl::core

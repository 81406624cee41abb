#include "rules/macro_definitions.h"

#include "base/diagnostic.h"
#include "base/limits.h"
#include "base/ranges.h"
#include "base/regex.h"
#include "base/text.h"
#include "formula/lexer.h"

#include <charconv>

namespace dltl::core {
namespace {

void checkName(std::string_view name) {
    if (name.empty())
        throw Failure("expected a macro's name, such as ?m, and then its values");
    if (name.size() < 2 || !name.starts_with('?'))
        throw Failure(concat("a macro's name is ? and at least one more character, such as ?",
                             name == "?" ? "m" : name));
    if (splitFirstWord(name).first != name)
        throw Failure("a macro's name cannot hold spaces");
}

std::int64_t parseBound(std::string_view text) {
    const std::string_view digits = trimmed(text).substr(trimmed(text).starts_with('+') ? 1 : 0);
    const char* const end = digits.data() + digits.size();
    std::int64_t number = 0;
    const auto result = std::from_chars(digits.data(), end, number);
    if (result.ec != std::errc() || result.ptr != end)
        throw Failure(concat("_RANGE takes integers of up to 64 bits, and ", cited(trimmed(text)),
                             " is not one"));
    return number;
}

void addListed(Macro& macro) {
    const std::string_view values = macro.text;
    std::size_t start = 0;
    for (std::size_t at = 0; at <= values.size(); ++at) {
        if (at == values.size() || values[at] == ',') {
            macro.values.emplace_back(trimmed(values.substr(start, at - start)));
            start = at + 1;
            continue;
        }
        // The apostrophe of O'Brien opens nothing.
        const bool opens =
            values[at] == '"' ||
            (values[at] == '\'' && !isWordCharacter(characterBefore(values, at).value));
        if (const std::size_t end = opens ? quotedEnd(values, at) : std::string_view::npos;
            end != std::string_view::npos)
            at = end - 1;
    }
}

void addMatching(Macro& macro, std::span<const std::string> atoms) {
    const std::string_view pattern = macro.text;
    if (pattern.empty())
        throw Failure("_RE takes a regular expression, as in _RE ?m at_.*");
    const Regex regex(pattern, Regex::Mode::MatchWhole);
    if (!regex.error().empty())
        throw Failure(
            concat("the regular expression ", cited(pattern), " is invalid: ", regex.error()));
    for (const std::string& atom : atoms)
        if (regex.matches(atom))
            macro.values.push_back(atom);
}

void addRange(Macro& macro) {
    const std::vector<std::string_view> parts = split(macro.text, ',');
    if (parts.size() != 2 && parts.size() != 3)
        throw Failure("_RANGE takes from,to or from,to,step, as in _RANGE ?n 1,10");
    const std::int64_t from = parseBound(parts[0]);
    const std::int64_t to = parseBound(parts[1]);
    const std::int64_t step = parts.size() == 3 ? parseBound(parts[2]) : 1;
    if (step == 0)
        throw Failure("the step of a range cannot be 0");
    if (step > 0 ? from > to : from < to)
        return;

    // Unsigned, because the distance between two 64-bit integers may not fit a signed one.
    const auto first = static_cast<std::uint64_t>(from);
    const auto last = static_cast<std::uint64_t>(to);
    const auto stride = static_cast<std::uint64_t>(step);
    const std::uint64_t steps = step > 0 ? (last - first) / stride : (first - last) / (0 - stride);
    if (steps >= limits::macroProduct)
        throw Failure(concat("the range has more than the limit of ", grouped(limits::macroProduct),
                             " values"));
    for (std::uint64_t i = 0; i <= steps; ++i)
        macro.values.push_back(std::to_string(static_cast<std::int64_t>(first + i * stride)));
}

} // namespace

Macro makeMacro(const MacroDefinition& definition, std::span<const std::string> atoms) {
    checkName(definition.name);
    Macro macro{definition};
    if (macro.kind == MacroKind::List)
        addListed(macro);
    else if (macro.kind == MacroKind::Regex)
        addMatching(macro, atoms);
    else
        addRange(macro);
    return macro;
}

MacroTable macroTableOf(const std::vector<MacroDefinition>& definitions,
                        std::span<const std::string> atoms) {
    MacroTable table;
    for (const MacroDefinition& definition : definitions)
        table.define(makeMacro(definition, atoms));
    return table;
}

const MacroDefinition* findMacro(const std::vector<MacroDefinition>& definitions,
                                 std::string_view name) {
    return findBy(definitions, &MacroDefinition::name, name);
}

} // namespace dltl::core

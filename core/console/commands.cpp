#include "console/commands.h"

#include "base/diagnostic.h"
#include "base/ranges.h"
#include "base/suggestions.h"
#include "base/text.h"

#include <algorithm>
#include <array>

namespace dltl::core {
namespace {

constexpr auto commandTable = std::to_array<Command>({
    {"_INFO", CommandId::Info, "", "describe the log"},
    {"_SET", CommandId::Set, "?m v1, v2", "define a macro by listing its values"},
    {"_RE", CommandId::Regex, "?m regex", "define a macro as the atoms that match whole"},
    {"_RANGE", CommandId::Range, "?m from,to[,step]", "define a macro as these integers"},
    {"_LOAD", CommandId::Load, "m FILE", "load a .py or .rq file afresh, as the module m"},
    {"_WHO", CommandId::Who, "", "list the traces that satisfy the last formula"},
    {"_WHO_NOT", CommandId::WhoNot, "", "list the traces that violate it"},
    {"_WHY", CommandId::Why, "TRACE", "explain that trace's verdict"},
    {"_CONTRAST", CommandId::Contrast, "", "find groups of cases that fail far more often"},
    {"_VACUITY", CommandId::Vacuity, "", "count its triggers; name parts that make no difference"},
    {"_SIMILAR", CommandId::Similar, "", "check formulas that are like it, but simpler"},
    {"_DIFF", CommandId::Diff, "", "compare the last two formulas, here and on any trace"},
    {"_PROB", CommandId::Probability, "<action>[p] f",
     "list the states of the process map where this holds"},
    {"_SCOPE", CommandId::Scope, "[formula]",
     "check only the traces that satisfy this; alone, all"},
    {"_RULE", CommandId::Rule, "Template[a, b]",
     "check a Declare constraint; any ranks all activities"},
    {"_TEMPLATES", CommandId::Templates, "", "list the templates"},
    {"_WRITE", CommandId::Write, "", "save all results as LOG.res, LOG.norm and LOG.forms"},
    {"_WRITE_LENGTHS", CommandId::WriteLengths, "", "save LOG_trace_lengths.csv"},
    {"_EXPORT", CommandId::Export, "FILE [satisfying|violating]",
     "save those traces as .xes, .csv or .mod"},
    {"_CLEAR_DATA", CommandId::ClearResults, "", "forget the checked formulas and their results"},
    {"_CLEAR_CHECKED", CommandId::ClearResults, "", "the same as _CLEAR_DATA"},
    {"_HELP", CommandId::Help, "[command]", "show this help"},
    {"_BYE", CommandId::Bye, "", "end the session"},
    {"_AGUR", CommandId::Bye, "", "the same as _BYE"},
    {"agur", CommandId::Bye, "", "the same as _BYE"},
});

constexpr std::string_view languageHelp =
    R"help(Type a rule as a sentence; Tab shows what may come next. For example:
  every "Invoice" is followed by "Pay" within 10 working days
  no "Approve" is preceded by "Request" with the same resource
  every case has total Amount of "Pay" <= total Amount of "Invoice"
  for each Vendor, no "Invoice" is preceded by "Invoice" with the same Amount within 7 days

Or type a formula. A trace satisfies it if it is true at the trace's first event.
The answer is: satisfying traces, violating traces, percent, seconds.

Formulas
  name  'any name'           the event has this atom
  !f  f & g  f | g           not, and, or
  f -> g  f <-> g            implies, if and only if
  X f  Y f                   f at the next (previous) event; X3 f is three events on
  WX f  WY f                 the same, but also true if there is no such event
  X false  Y false           this is the last (first) event
  F f  O f                   f now or at some later (earlier) event
  G f  H f                   f now and at every later (earlier) event
  F3 f  O3 f                 f at three events in a row, from (up to) this one
  f U g  f S g               f until (since) g
  f W g  f R g               f until g or to the end; g up to and including the first f
  x.(f)                      f, with x standing for this event
  PER[Vendor] f              f along the events of all cases that have this event's Vendor
  "(x,y)y[T] - x[T] <= 60"   a Python expression on attributes; x[#] is the position

  For example: G x.(order -> F y.(pay & "(x,y)y[Amount] == x[Amount]"))

Commands
  ; text                     a comment
  @ command                  run a shell command
)help";

std::string helpLine(const Command& command) {
    constexpr std::size_t effectColumn = 29;
    std::string line = concat("  ", command.name, " ", command.arguments);
    line += line.size() < effectColumn ? std::string(effectColumn - line.size(), ' ')
                                       : '\n' + std::string(effectColumn, ' ');
    return concat(line, command.effect, "\n");
}

} // namespace

std::span<const Command> commands() {
    return commandTable;
}

bool needsLog(CommandId command) {
    using enum CommandId;
    return std::ranges::count(std::array{Set, Regex, Range, Rule, Templates, Help, Bye}, command) ==
           0;
}

bool bearsOnVerdicts(CommandId command) {
    using enum CommandId;
    return std::ranges::count(std::array{Set, Regex, Range, Load, Scope, Rule}, command) > 0;
}

std::optional<CommandId> commandIn(std::string_view statement) {
    const Command* command = findBy(commandTable, &Command::name, splitFirstWord(statement).first);
    return command != nullptr ? std::optional(command->id) : std::nullopt;
}

const Command& commandNamed(std::string_view name) {
    if (const Command* command = findBy(commandTable, &Command::name, name))
        return *command;
    const auto names = transformed(commandTable, [](const Command& it) { return concat(it.name); });
    const std::vector<std::string> near = nearNames(name, names);
    throw Failure(concat("unknown command ", cited(name),
                         near.empty() ? "; _HELP lists the commands" : didYouMean(near)));
}

std::optional<MacroDefinition> macroDefinedBy(const Command& command, std::string_view arguments) {
    if (command.id != CommandId::Set && command.id != CommandId::Regex &&
        command.id != CommandId::Range)
        return std::nullopt;
    const auto [name, text] = splitFirstWord(arguments);
    return MacroDefinition{std::string(name),
                           command.id == CommandId::Set     ? MacroKind::List
                           : command.id == CommandId::Regex ? MacroKind::Regex
                                                            : MacroKind::Range,
                           std::string(text)};
}

std::string helpText(std::string_view name) {
    if (!name.empty())
        return helpLine(commandNamed(name));
    std::string text(languageHelp);
    for (const Command& command : commandTable)
        text += helpLine(command);
    return text;
}

} // namespace dltl::core

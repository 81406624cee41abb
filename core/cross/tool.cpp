#include "cross/tool.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <QFileInfo>
#include <QProcess>
#include <QStandardPaths>

namespace dltl::core {
namespace {

constexpr std::string_view placeholderLetters = "LfFMOCDIPS";

constexpr std::string_view consoleFlags =
    " --log-file %L %I %P --formula-file %S --output-dir %D --no-interactive --strict";
constexpr std::string_view peerFlags = " --log-file %C %P --formula-file %S --no-interactive";

// SemanticDLTL's program is called dltl-mc too, and its module dltl. Found by those names, it could
// be ours, and every comparison would pass.
constexpr std::string_view peerInPython =
    "python3 -c \"import importlib.metadata as m, runpy, sys; "
    "found = next(iter(m.distributions(name='semanticdltl')), None) or "
    "sys.exit('python3 has no package semanticdltl; activate its environment'); "
    "sys.path.insert(0, str(found.locate_file(''))); "
    "runpy.run_module('dltl', run_name='__main__')\"";

std::string spelledOut(std::string_view command, const std::string& ownFolder) {
    const QString program = QProcess::splitCommand(QString::fromUtf8(command)).value(0);
    const QString name = QFileInfo(program).completeBaseName();
    const bool isBare = splitFirstWord(command).first == name.toStdString();
    const auto startedBy = [&](std::string_view start, std::string_view flags) {
        const std::string_view arguments = command.substr(isBare ? name.size() : 0);
        return concat(isBare ? start : "", arguments, flags);
    };
    if (name == "dltl-mc")
        return startedBy(withoutPlaceholders(programWord(ownFolder + "/dltl-mc")), consoleFlags);
    if (name == "semanticdltl")
        return startedBy(QStandardPaths::findExecutable(name).isEmpty() ? peerInPython
                                                                        : "semanticdltl",
                         peerFlags);
    return {};
}

} // namespace

Tool parseTool(std::string_view text, const std::string& ownFolder) {
    std::string_view command = trimmed(text);
    std::string_view name = command;
    // The shell's own `{` is followed by a space.
    if (const std::size_t end = command.find('}');
        command.starts_with('{') && !command.starts_with("{ ") && end != std::string_view::npos) {
        const std::string_view given = command.substr(1, end - 1);
        command = trimmed(command.substr(end + 1));
        name = given.empty() ? command : given;
    }
    try {
        const CommandTemplate typed(command, placeholderLetters);
        if (typed.uses('O'))
            return {std::string(name), typed};
        const bool isOwnRecipe =
            typed.uses('L') || typed.uses('f') || typed.uses('F') || typed.uses('S');
        const std::string whole = isOwnRecipe ? "" : spelledOut(command, ownFolder);
        if (whole.empty())
            throw Failure(
                concat("there is no %O for the file of verdicts, and this is no shorthand",
                       command.ends_with(".csv") ? "; a table is asked for with --csv=FILE" : ""));
        return {std::string(name), CommandTemplate(whole, placeholderLetters)};
    } catch (const Failure& failure) {
        throw Failure(concat("in the tool ", cited(text), ", ", failure.what()));
    }
}

Tool referenceTool() {
    return {"reference"};
}

std::string placeholdersHelp() {
    return R"help(A tool is a shell command, or {name}command. All that is put into it is quoted:
  %L  the log
  %C  a copy of it, as .mod
  %I  the flags for reading it
  %P  --propositions, if given
  %f  the formula
  %F  a file that holds the formula
  %S  a file with the formula, and then _WRITE
  %M  the formula's name; or %[default]M
  %D  a folder for scratch files
  %O  the file for lines of id,0 or id,1
  %%  a percent sign
)help";
}

std::string shorthandsHelp() {
    return concat("A tool without %O may be one of these, with any flags of its own:\n\n"
                  "  dltl-mc\n  dltl-mc --engine naive\n      ",
                  "TOOL", consoleFlags,
                  "\n      Without a path, it is the console beside dltl-cross.\n\n"
                  "  semanticdltl\n      ",
                  "TOOL", peerFlags,
                  "\n      If no program has that name, it is the package that python3 has "
                  "installed.\n\n"
                  "In both, _WRITE saves to %O.\n");
}

} // namespace dltl::core

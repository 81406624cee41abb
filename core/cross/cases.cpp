#include "cross/cases.h"

#include "base/line_blocks.h"
#include "base/text.h"
#include "formula/parser.h"
#include "formula/shapes.h"
#include "session/commands.h"
#include "session/macro_definitions.h"
#include "session/rule_results.h"
#include "session/script.h"

#include <utility>

namespace dltl::core {
namespace {

class CaseReader {
public:
    CaseReader(const EventLog& log, const Job& job) : log_(log), job_(job) {}

    void add(const Statement& statement) {
        const std::string& text = statement.text();
        const auto [word, rest] = splitFirstWord(text);
        if (statement.isTooLong())
            throw Failure(lineTooLongMessage());
        const StatementKind kind = kindOfStatement(text);
        if (kind == StatementKind::Nothing)
            name_ = titleIn(text);
        else if (kind == StatementKind::Formula)
            addFormulas(statement);
        else if (const auto definition = kind == StatementKind::Command
                                             ? macroDefinedBy(commandNamed(word), rest)
                                             : std::nullopt)
            macros_.define(makeMacro(*definition, log_.atoms()));
        else if (!std::exchange(hasSkipped_, true))
            found.diagnostics.push_back(statement.locate(
                {Severity::Note, "this is skipped, like all but formulas and macros"}, {}));
    }

    Cases found;

private:
    void addFormulas(const Statement& statement) {
        const std::string name = std::exchange(name_, {});
        const Place place = statement.locate({}, {}).place;
        const std::string source = concat(place.file.empty() ? "-" : place.file, ':', place.line);
        for (Expansion& each : expandRule(statement.text(), macros_, job_)) {
            try {
                FormulaPtr formula = parseFormula(each.text).formula;
                // The tools read it as a statement, which a macro must not have made a command.
                if (kindOfStatement(trimmed(each.text)) != StatementKind::Formula)
                    each.text = concat('(', each.text, ')');
                found.all.push_back({source, name, std::move(each.text), std::move(formula)});
            } catch (const Failure& failure) {
                found.diagnostics.push_back(statement.locate(failure.diagnostic(), each.text));
            }
        }
    }

    const EventLog& log_;
    const Job& job_;
    MacroTable macros_;
    std::string name_;
    bool hasSkipped_ = false;
};

} // namespace

Case Case::negated() const {
    return {source, name, concat("!(", text, ')'), applied(Op::Not, {formula})};
}

Cases casesOf(const std::vector<Statement>& statements, const EventLog& log, const Job& job) {
    CaseReader reader(log, job);
    for (const Statement& statement : statements) {
        try {
            reader.add(statement);
        } catch (const Failure& failure) {
            reader.found.diagnostics.push_back(statement.locate(failure.diagnostic(), {}));
        }
    }
    return std::move(reader.found);
}

} // namespace dltl::core

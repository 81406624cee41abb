#include "cross/cases.h"

#include "base/line_blocks.h"
#include "base/text.h"
#include "console/commands.h"
#include "console/script.h"
#include "engine/checker.h"
#include "formula/parser.h"
#include "formula/shapes.h"
#include "rules/constraint_text.h"
#include "rules/expansion.h"
#include "rules/macro_definitions.h"

#include <utility>

namespace dltl::core {
namespace {

class CaseReader {
public:
    CaseReader(const std::shared_ptr<const EventLog>& log, Job& job)
        : log_(*log), job_(job), checker_(log) {}

    void add(const Statement& statement) {
        const std::string& text = statement.text();
        const auto [word, rest] = splitFirstWord(text);
        if (statement.isTooLong())
            throw Failure(lineTooLongMessage());
        const StatementKind kind = kindOfStatement(text);
        if (kind == StatementKind::Nothing)
            name_ = titleIn(text);
        else if (kind == StatementKind::Formula)
            addFormulas(text, statement);
        else if (kind == StatementKind::Shell)
            skip("@", statement);
        else if (const auto definition = macroDefinedBy(commandNamed(word), rest))
            macros_.define(makeMacro(*definition, log_.atoms()));
        else if (const auto constraint = commandIn(text) == CommandId::Rule
                                             ? std::optional(parseOpenConstraint(rest, log_))
                                             : std::nullopt;
                 constraint && !constraint->isOpen())
            addFormulas(translate(*constraint, log_).formula, statement);
        else
            skip(word, statement);
    }

    Cases found;

private:
    void sayOnce(const Diagnostic& diagnostic, const Statement& statement,
                 std::string_view source) {
        constexpr std::size_t mostSaid = 20;
        if (said_.size() < mostSaid && said_.insert(diagnostic.message).second)
            found.diagnostics.push_back(statement.locate(diagnostic, source));
    }

    void skip(std::string_view word, const Statement& statement) {
        sayOnce({Severity::Note, concat(word, " lines are skipped")}, statement, {});
    }

    /// All tools agree on a misspelt name, which shows nothing. No event is looked at here.
    void warnOfNames(const std::string& formula, const Statement& statement) {
        try {
            for (const Diagnostic& diagnostic :
                 checker_.check(formula, BitVector(log_.eventCount()), job_).warnings)
                sayOnce(diagnostic, statement, formula);
        } catch (const Failure&) {
            return; // It needs propositions, or else the tools will fail on it.
        }
    }

    void addFormulas(const std::string& text, const Statement& statement) {
        const std::string name = std::exchange(name_, {});
        const Place place = statement.locate({}, {}).place;
        const std::string source = concat(place.file.empty() ? "-" : place.file, ':', place.line);
        for (Expansion& each : expandFormula(text, macros_, job_)) {
            try {
                FormulaPtr formula = parseFormula(each.text).formula;
                warnOfNames(each.text, statement);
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
    Job& job_;
    Checker checker_;
    MacroTable macros_;
    std::string name_;
    std::set<std::string> said_;
};

} // namespace

Case Case::negated() const {
    return {source, name, concat("!(", text, ')'), applied(Op::Not, {formula})};
}

Cases casesOf(const std::vector<Statement>& statements, const std::shared_ptr<const EventLog>& log,
              Job& job) {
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

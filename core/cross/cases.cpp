#include "cross/cases.h"

#include "analysis/evaluator.h"
#include "base/text.h"
#include "console/script.h"
#include "formula/parser.h"
#include "formula/shapes.h"
#include "rules/macro_definitions.h"

namespace dltl::core {
namespace {

class CaseReader : public ScriptWalker {
public:
    /// The tools do the checking. With no trace in scope, the evaluator only gives the formulas.
    CaseReader(const std::shared_ptr<const EventLog>& log, Job& job)
        : ScriptWalker(*log), job_(job), analysis_(snapshotOf({.log = log, .scope = "false"})) {}

    Cases found;

private:
    void sayOnce(const Diagnostic& diagnostic, const Statement& statement,
                 std::string_view source) {
        constexpr std::size_t mostSaid = 20;
        if (said_.size() < mostSaid && said_.insert(diagnostic.message).second)
            found.diagnostics.push_back(statement.locate(diagnostic, source));
    }

    void addOther(const Statement& statement) override {
        const std::string_view word = splitFirstWord(statement.text()).first;
        sayOnce({Severity::Note, concat(word.starts_with('@') ? "@" : word, " lines are skipped")},
                statement, {});
    }

    void define(const MacroDefinition& definition) override {
        MacroTable macros = evaluator_.macros(*analysis_);
        macros.define(makeMacro(definition, log_.atoms()));
        analysis_ = withChanged(analysis_, &Analysis::macros, macros.definitions());
    }

    /// All tools agree on a misspelt name, which shows nothing. No event is looked at here.
    void warnOfNames(const std::string& formula, const Statement& statement) {
        try {
            for (const Diagnostic& diagnostic :
                 evaluator_.checker(*analysis_)
                     .check(formula, BitVector(log_.eventCount()), job_)
                     .warnings)
                sayOnce(diagnostic, statement, formula);
        } catch (const Failure&) {
            return; // It needs propositions, or else the tools will fail on it.
        }
    }

    void addRule(Rule rule, const Statement& statement) override {
        const Place place = statement.locate({}, {}).place;
        const std::string source = concat(place.file.empty() ? "-" : place.file, ':', place.line);
        evaluator_.forEachResult(analysis_, rule, Detail::Truth, job_, [&](const ResultPtr& each) {
            const std::string& text = each->text;
            try {
                if (text.empty() && each->choices.empty()) // The rule gave no formula.
                    each->throwIfFailed();
                FormulaPtr formula = parseFormula(text).formula;
                warnOfNames(text, statement);
                // The tools read it as a statement, which a macro must not have made a command.
                const bool isPlain = kindOfStatement(trimmed(text)) == StatementKind::Formula;
                found.all.push_back({source, rule.name, isPlain ? text : concat('(', text, ')'),
                                     std::move(formula)});
            } catch (const Failure& failure) {
                found.diagnostics.push_back(statement.locate(failure.diagnostic(), text));
            }
            return true;
        });
    }

    Job& job_;
    AnalysisPtr analysis_;
    Evaluator evaluator_;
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

// One call of `dltl.check`: its rules and settings, its log, and all that can be asked of its
// results.
#include "base/input_file.h"
#include "base/ranges.h"
#include "bindings/definitions.h"
#include "bindings/interruptible.h"
#include "bindings/native_log.h"
#include "bindings/result_frames.h"
#include "console/session.h"
#include "findings/audit.h"
#include "findings/findings_file.h"
#include "findings/store.h"
#include "log/export/export.h"
#include "log/import/load.h"
#include "python/python.h"
#include "report/html_report.h"
#include "report/notebook.h"
#include "rules/expansion.h"
#include "rules/holidays_file.h"
#include "workspace/choices.h"
#include "workspace/workspace_file.h"

#include <pybind11/stl.h>

namespace dltl::core {
namespace {

/// The keywords that are no import options, each with its values.
using Keywords = FlagValues;
/// Each a name, which may be empty, and a text.
using GivenRules = std::vector<std::pair<std::string, std::string>>;

WorkspaceChoices choicesOf(const std::string& file, const FlagValues& options, Keywords keywords) {
    const auto only = [&](const char* name) {
        return keywords[name].empty() ? "" : keywords[name][0];
    };
    WorkspaceChoices choices{.scope = only("scope"),
                             .amountColumn = only("amount"),
                             .graph = {keywords["graph"], keywords["ontology"]},
                             .import = importOptionsFrom(options),
                             .activities = {keywords["known_activity"], keywords["closed_after"]},
                             .calendar = {keywords["working_hours"]},
                             .shownColumns = keywords["show_column"]};
    std::string_view name = file;
    (removeSuffix(name, workspaceSuffix) ? choices.workspaceFile : choices.rulesFile) = file;
    Job job;
    for (const std::string& dates : keywords["holidays"])
        std::ranges::move(isFile(dates) ? readHolidays(dates, job) : std::vector{dates},
                          std::back_inserter(choices.calendar.holidays));
    calendarOf(choices.calendar);
    return choices;
}

/// What is no sentence and no constraint is a formula, whose fault the check will point at.
Rule givenRule(const std::string& name, const std::string& text) {
    Rule rule{"", onOneLine(text)};
    try {
        rule = ruleOnLine(trimmed(rule.text));
    } catch (const Failure&) {
        rule.name = rule.text;
    }
    rule.name = name.empty() ? rule.name : name;
    return rule;
}

class NativeCheck {
public:
    NativeCheck(const std::string& file, const FlagValues& options, const Keywords& keywords)
        : choices_(choicesOf(file, options, keywords)) {
        Job job;
        if (isRulesFile(file))
            file_ = readRulesFile(file, job);
    }

    /// As for `loadForPython`.
    NativeLog load(const py::object& source, std::size_t likelyRows) {
        const bool isFrame = !py::isinstance<py::str>(source);
        choices_.logFile = isFrame ? std::string(frameName) : source.cast<std::string>();
        workspace_ = workspaceOf(choices_, file_);
        // How a workspace's own file is laid out says nothing of a frame.
        for (const ImportOption& option : importOptionTable())
            if (isFrame && (option.appliesTo & Frames) == 0 &&
                option.valuesIn(choices_.import).empty())
                option.set(workspace_.log.options, {});
        log_ = loadForPython(source, likelyRows, workspace_.log.options, workspace_.graph);
        refuseOutdatedAsOf(choices_, file_, workspace_, log_.events());
        return log_;
    }

    /// For a log that is loaded already, and so cannot be read in any other way.
    void adopt(const NativeLog& log) {
        choices_.logFile = log.events().path();
        choices_.activities.add(log.activities.known);
        if (choices_.activities.closing.empty())
            choices_.activities.closing = log.activities.closing;
        workspace_ = workspaceOf(choices_, file_);
        for (const ImportOption& option : importOptionTable())
            if (const auto wanted = option.valuesIn(workspace_.log.options);
                !wanted.empty() && wanted != option.valuesIn(log.options))
                throw Failure(compose("this Log was loaded without ", optionFlag(option.name),
                                      cited(wanted[0]),
                                      "; load it so, or give its path or frame in its place"));
        if (!choices_.graph.empty())
            throw Failure("a graph is given when the Log is loaded");
        workspace_.log.options = log.options;
        log_ = log;
    }

    /// Returns the warnings. A file's Python runs only if it `isTrusted`.
    std::vector<std::string> run(const GivenRules& given, const py::object& props, bool isTrusted) {
        const Amounts mustExist(workspace_.amountColumn, log_.events());
        Analysis analysis = analysisOf(workspace_, log_.loaded.log);
        analysis.graph = log_.graph;
        addDeclareModel(choices_, workspace_, analysis);
        const bool isSafe =
            !isTrusted && !(choices_.rulesFile.empty() && choices_.workspaceFile.empty());
        analysis = withPropositions(std::move(analysis), workspace_.graph, pythonFor());
        if (isSafe && !props.is_none())
            throw Failure(
                "with props= the file's rules could run Python; allow that with trusted=True");
        analysis.supplier = withProps(analysis.supplier, props);
        session_.emplace(
            std::move(analysis),
            SessionOptions{.isSafe = isSafe, .detail = Detail::Triggers, .reportsOnGraph = false});
        for (const auto& [name, text] : given)
            workspace_.rules.push_back(givenRule(name, text));

        std::vector<std::string> warnings;
        std::optional<Diagnostic> fault;
        const ReplySink sink = [&](const Reply& reply) {
            if (const auto* checked = std::get_if<CheckedRule>(&reply);
                checked != nullptr && checked->result->outcomes)
                keep(*checked);
            else if (const auto* found = std::get_if<Diagnostic>(&reply);
                     found != nullptr && found->isError())
                fault = fault.value_or(*found);
            else if (found != nullptr && found->severity == Severity::Warning)
                warnings.push_back(textForPython(*found));
        };
        runInterruptibly("Checking", [&](Job& job) {
            for (const PropositionFile& file : workspace_.propositions)
                session_->load(file, job, sink);
            if (!fault)
                session_->checkAhead(workspace_.rules, job);
            for (std::size_t i = 0; i < workspace_.rules.size() && !fault && !job.isCancelled();
                 ++i)
                session_->check(workspace_.rules[i], job, sink,
                                i < file_.lines.size() ? Place{choices_.rulesFile, file_.lines[i]}
                                                       : Place());
        });
        if (fault && isSafe && fault->needsPython())
            fault->message += ". If you trust this file, add trusted=True";
        if (fault)
            throw Failure(*fault);
        return warnings;
    }

    /// `rule` is a name, or empty for all.
    SharedFrame table(const std::string& what, const std::string& rule, const std::string& caseId) {
        const auto busy = occupancy_.occupy("result");
        const NamedResult* named = findBy(rules_, &NamedResult::name, rule);
        if (named == nullptr && !rule.empty())
            throw py::key_error(concat("no rule is named ", cited(rule), "; the rules are ",
                                       citedList(transformed(rules_, &NamedResult::name))));
        const std::optional<std::size_t> trace = log_.events().findTrace(caseId);
        if (what == "why" && !trace)
            throw py::key_error("no case has the id " + cited(caseId));
        const NamedResults rules = named != nullptr ? NamedResults(named, 1) : rules_;
        Frame frame;
        runInterruptibly("Working", [&](Job& job) {
            Evaluator& evaluator = session_->evaluator();
            frame = what == "summary"    ? summaryFrame(rules)
                    : what == "cases"    ? casesFrame(rules, log_.events())
                    : what == "findings" ? findingsFrame(findings(job))
                    : what == "truth"    ? truthFrame(rules, log_.events(), evaluator, job)
                    : what == "why"      ? whyFrame(rules, *trace, evaluator, job)
                    : what == "causes" ? causesFrame(rules, workspace_.amountColumn, evaluator, job)
                    : what == "events"
                        ? failedEventsFrame(rules, log_.events(), job)
                        : suggestionsFrame(withoutKnown(
                              suggestRules(session_->analysis(), evaluator, job),
                              transformed(rules_, &NamedResult::result), workspace_.dismissed));
        });
        return frame;
    }

    void save(const std::string& path, bool isReport) {
        const auto busy = occupancy_.occupy("result");
        runInterruptibly("Saving", [&](Job& job) {
            const Register& all = findings(job);
            if (!isReport)
                return writeFindings({all}, path);
            refuseToOverwrite(all.log(), path);
            writeFile(path, htmlOf(Report(all)), {all.log().files()});
        });
    }

    std::vector<std::string> names() const { return transformed(rules_, &NamedResult::name); }
    std::string html() const { return notebookHtml(checked_); }
    std::vector<EventIndex> firstRows() const { return firstRowsOfCases(log_.events()); }

private:
    void keep(const CheckedRule& checked) {
        std::string name = checked.name();
        for (std::size_t number = 2; !names_.insert(name).second; ++number)
            name = concat(checked.name(), " (", number, ')');
        checked_.push_back({checked.rule, shared(checked.result->compacted())});
        rules_.push_back({std::move(name), checked_.back().result});
    }

    /// With the reviews that are stored beside the workspace or rules file.
    const Register& findings(Job& job) {
        if (!findings_) {
            Register all(log_.loaded,
                         {workspace_.log.options, workspace_.amountColumn, workspace_.shownColumns},
                         session_->evaluator(), job);
            for (const CheckedRule& rule : checked_)
                all.add(rule).result->throwIfFailed();
            const std::string& owner =
                choices_.workspaceFile.empty() ? choices_.rulesFile : choices_.workspaceFile;
            if (!owner.empty() && isFile(storeBeside(owner))) {
                Audit(all, storeBeside(owner)).applyReviews();
            }
            findings_.emplace(std::move(all));
        }
        findings_->workWith(session_->evaluator(), job);
        return *findings_;
    }

    WorkspaceChoices choices_;
    RulesFile file_;
    Workspace workspace_;
    NativeLog log_;
    std::optional<Session> session_;
    std::vector<CheckedRule> checked_;
    std::vector<NamedResult> rules_;
    std::set<std::string> names_ = {"case", "position"}; ///< Of columns in the tables.
    std::optional<Register> findings_;
    Occupancy occupancy_;
};

} // namespace

void defineCheck(py::module_& module) {
    py::class_<NativeCheck>(module, "Check")
        .def(py::init<const std::string&, const FlagValues&, const Keywords&>())
        .def("load", &NativeCheck::load)
        .def("adopt", &NativeCheck::adopt)
        .def("run", &NativeCheck::run)
        .def("table", &NativeCheck::table)
        .def("save", &NativeCheck::save)
        .def("names", &NativeCheck::names)
        .def("html", &NativeCheck::html)
        .def("first_rows", &NativeCheck::firstRows);
}

} // namespace dltl::core

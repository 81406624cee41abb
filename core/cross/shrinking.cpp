#include "cross/shrinking.h"

#include "base/text.h"
#include "formula/mutations.h"
#include "formula/parser.h"
#include "insight/comparison.h"
#include "log/export/excerpt.h"
#include "log/export/export.h"
#include "log/import/load.h"

#include <numeric>
#include <set>

namespace dltl::core {
namespace {

using Events = std::vector<EventIndex>;
using Groups = std::vector<Events>;

Events flattened(const Groups& groups) {
    Events all;
    for (const Events& group : groups)
        all.insert(all.end(), group.begin(), group.end());
    return all;
}

class Shrinker {
public:
    Shrinker(const Trial& trial, const Problem& problem, const TrialOptions& options,
             ToolRunner& runner, Job& job)
        : whole_(runner), job_(job), options_(options), status_(trial.runs[problem.first].status),
          exitCode_(trial.runs[problem.first].exitCode) {
        const TrialRun& one = trial.runs[problem.first];
        const TrialRun& other = trial.runs[problem.second];
        tools_ = {*one.tool};
        if (one.tool != other.tool)
            tools_.push_back(*other.tool);
        options_.negates = one.isNegated != other.isNegated;
        best_ = {.formula = one.formula, .problem = describe(problem, trial, runner.log())};
        if (!problem.isFailedRun())
            witness_ = shortestFirst(problem.traces, runner.log()).front();
    }

    ShrunkCase run() {
        startOnLog();
        do {
            shrinkLog();
        } while (shrinkFormula() && best_.log);
        return best_;
    }

private:
    Events eventsIn(EventRange range) const {
        Events events(range.size());
        std::iota(events.begin(), events.end(), range.begin);
        return events;
    }

    void startOnLog() {
        const EventLog& log = whole_.log();
        if (!(witness_ && failsOn(eventsIn(log.eventsOf(*witness_)))) &&
            !failsOn(eventsIn({0, static_cast<EventIndex>(log.eventCount())})))
            best_.note = "the log is left whole, because " +
                         (logFault_.empty() ? "the problem does not show once it is saved again"
                                            : logFault_);
    }

    void shrinkLog() {
        for (std::size_t before = 0; before != events_.size();) {
            before = events_.size();
            dropGroups([&](EventIndex event) { return whole_.log().traceOf(event); });
            dropGroups([](EventIndex event) { return event; });
        }
    }

    /// Tries to do without half of the groups, then a quarter, and so on down to each single one.
    template <typename Key>
    void dropGroups(const Key& keyOf) {
        Groups groups;
        for (const EventIndex event : events_) {
            if (groups.empty() || keyOf(groups.back().back()) != keyOf(event))
                groups.emplace_back();
            groups.back().push_back(event);
        }
        for (std::size_t step = groups.size() / 2; step > 0; step /= 2) {
            for (std::size_t at = 0; at < groups.size();) {
                Groups rest = groups;
                const auto from = rest.begin() + static_cast<std::ptrdiff_t>(at);
                rest.erase(from,
                           from + static_cast<std::ptrdiff_t>(std::min(step, rest.size() - at)));
                if (!rest.empty() && failsOn(flattened(rest)))
                    groups = std::move(rest);
                else
                    at += step;
            }
        }
    }

    /// Whether it got anywhere.
    bool shrinkFormula() {
        std::set<std::string> tried;
        bool hasShrunk = false;
        while (takeAMutant(tried))
            hasShrunk = true;
        return hasShrunk;
    }

    bool takeAMutant(std::set<std::string>& tried) {
        taken_.insert(best_.formula.text);
        for (const std::string& text : grind(best_.formula.formula, {.sortsBySize = true})) {
            const Case mutant{best_.formula.source, best_.formula.name, text,
                              parseFormula(text).formula};
            if (sizeOf(*mutant.formula) > sizeOf(*best_.formula.formula) || taken_.contains(text) ||
                !tried.insert(text).second || !fails(mutant, small_ ? *small_ : whole_))
                continue;
            best_.formula = mutant;
            return true;
        }
        return false;
    }

    /// If so, those events are the log from now on.
    bool failsOn(Events events) {
        // The tools read a file, so what counts is the log as that reads back.
        RunSettings settings = whole_.settings();
        settings.import = {.atomColumns = settings.import.atomColumns};
        settings.graph = withGraphBeside(whole_.log().path(), settings.graph);
        std::unique_ptr<QTemporaryDir> folder = scratchFolder();
        const std::string path =
            concat(folder->filePath("small").toStdString(), suffixFor(whole_.log()));
        std::shared_ptr<const EventLog> log;
        try {
            const std::shared_ptr<const EventLog> excerpt = excerptOf(whole_.log(), events);
            exportLog(*excerpt, BitVector(excerpt->traceCount(), true), path, job_);
            log = loadLog(path, {.import = settings.import}, job_).log;
        } catch (const Failure& failure) {
            logFault_ = failure.what();
            return false;
        }
        auto runner = std::make_unique<ToolRunner>(log, std::move(settings));
        if (!fails(best_.formula, *runner))
            return false;
        events_ = std::move(events);
        small_ = std::move(runner);
        folder_ = std::move(folder);
        best_.log = std::move(log);
        return true;
    }

    bool fails(const Case& formula, ToolRunner& runner) {
        const Trial trial = runTrial(formula, tools_, options_, runner, job_);
        for (const Problem& problem : trial.problems) {
            const TrialRun& run = trial.runs[problem.first];
            if (run.status == status_ && run.exitCode == exitCode_) {
                best_.problem = describe(problem, trial, runner.log());
                return true;
            }
        }
        return false;
    }

    ToolRunner& whole_;
    Job& job_;
    TrialOptions options_;
    RunStatus status_;
    int exitCode_;
    std::vector<Tool> tools_;
    std::optional<std::size_t> witness_;
    ShrunkCase best_;
    std::set<std::string> taken_; ///< Mutants of one size could otherwise go round in a circle.
    Events events_;               ///< Of the whole log, that the small one has.
    std::unique_ptr<QTemporaryDir> folder_;
    std::unique_ptr<ToolRunner> small_;
    std::string logFault_;
};

} // namespace

ShrunkCase shrink(const Trial& trial, const Problem& problem, const TrialOptions& options,
                  ToolRunner& runner, Job& job) {
    return Shrinker(trial, problem, options, runner, job).run();
}

std::string_view suffixFor(const EventLog& log) {
    const LogFormat format = log.origin().format;
    return format == LogFormat::Mod ? ".mod" : format == LogFormat::Xes ? ".xes" : ".csv";
}

} // namespace dltl::core

#include "bindings/native_log.h"

#include "analysis/evaluator.h"
#include "base/ranges.h"
#include "bindings/definitions.h"
#include "bindings/interruptible.h"
#include "bindings/trace_log.h"
#include "console/reply.h"
#include "graph/knowledge_graph.h"
#include "log/export/excerpt.h"
#include "log/import/load.h"
#include "python/arrow_capsule.h"
#include "python/python.h"
#include "python/python_supplier.h"
#include "report/notebook.h"
#include "rules/expansion.h"
#include "table/arrow/stream_chain.h"

#include <pybind11/stl.h>

namespace dltl::core {
namespace {

py::list tracesOf(const NativeLog& log) {
    const ToPython toPython(log.events());
    return perTrace(log.events(), [&](std::size_t trace) {
        Arena scratch;
        const EventRange range = log.events().eventsOf(trace);
        py::list events;
        for (EventIndex event = range.begin; event < range.end; ++event)
            events.append(toPython.event(event, scratch));
        return events;
    });
}

/// A byte for each event of one trace, or of each trace; and the warnings.
std::pair<py::list, std::vector<std::string>> truthPerTrace(const NativeLog& log,
                                                            const std::string& formula,
                                                            const py::object& props,
                                                            std::optional<std::size_t> onlyTrace) {
    const EventLog& events = log.events();
    Analysis analysis = log.analysis();
    analysis.supplier = withProps(analysis.supplier, props);
    analysis.onlyTrace = onlyTrace;
    Evaluator evaluator;
    std::vector<std::string> warnings;
    ResultPtr result;
    runInterruptibly(onlyTrace ? nullptr : "Checking", [&](Job& job) {
        const bool wasLoaded = log.graph && log.graph->loaded();
        result =
            evaluator.evaluateFormula(snapshotOf(analysis), onOneLine(formula), Detail::Truth, job);
        result->throwIfFailed();
        if (log.graph && !wasLoaded && log.graph->loaded())
            for (const Diagnostic& found : reportOn(*log.graph->loaded()))
                if (found.severity != Severity::Note)
                    warnings.push_back(found.message);
    });
    for (const Diagnostic& found : result->warnings)
        if (!log.isLoneTrace || found.code != DiagnosticCode::UnknownAtom)
            warnings.push_back(found.message);
    const BitVector& truth = result->outcomes->truth();
    const auto bitsOf = [&](std::size_t trace) {
        std::string bits;
        const EventRange range = events.eventsOf(trace);
        for (EventIndex event = range.begin; event < range.end; ++event)
            bits += truth[event] ? '\1' : '\0';
        return py::bytes(bits);
    };
    return {onlyTrace ? py::list(py::make_tuple(bitsOf(*onlyTrace))) : perTrace(events, bitsOf),
            warnings};
}

/// Some of its events, as one trace that means what they mean in the log.
NativeLog sliceOf(const NativeLog& log, const std::vector<EventIndex>& events) {
    if (events.empty() || std::ranges::max(events) >= log.events().eventCount())
        throw py::index_error("these are no events of the log");
    return {.loaded = {traceOf(log.loaded.log, events)},
            .graph = log.graph,
            .activities = log.activities,
            .isLoneTrace = true};
}

} // namespace

ImportOptions importOptionsFrom(const FlagValues& values) {
    ImportOptions options;
    for (const auto& [flag, given] : values)
        importOptionNamed(flag).set(options, given);
    return options;
}

Analysis NativeLog::analysis(const GraphFiles& files) const {
    return withPropositions({.log = loaded.log, .graph = graph, .activities = activities}, files,
                            pythonFor());
}

NativeLog loadForPython(const py::object& source, std::size_t likelyRows,
                        const ImportOptions& options, const GraphFiles& files) {
    std::vector<ArrowStreamPtr> parts;
    if (!py::isinstance<py::str>(source))
        for (const py::handle part : source)
            parts.push_back(takeArrowStream(part));
    const ArrowStreamPtr stream = parts.empty() ? nullptr : chainOf(std::move(parts));
    const std::string path = stream ? "" : source.cast<std::string>();
    NativeLog log{.options = options};
    runInterruptibly("Loading", [&](Job& job) {
        const LoadOptions loading{.import = options, .keepsRows = true};
        log.loaded =
            stream ? loadFrame(*stream, likelyRows, loading, job) : loadLog(path, loading, job);
        log.graph = log.analysis(files).graph;
        std::vector<Diagnostic> findings =
            files.empty() ? std::vector<Diagnostic>() : reportOn(*log.graph->load(job));
        for (const ImportReport::Finding& finding : log.loaded.report.findings)
            findings.push_back(finding.message);
        for (const Diagnostic& found : findings)
            log.report.emplace_back(found.severity != Severity::Note, textForPython(found));
    });
    return log;
}

SupplierPtr withProps(const SupplierPtr& supplier, const py::object& props) {
    return props.is_none() ? supplier
                           : static_cast<const PythonSupplier&>(*supplier).withObject(
                                 std::string(defaultModuleName), props);
}

void defineLog(py::module_& module) {
    module.attr("flags") = transformed(importOptionTable(), &ImportOption::name);
    module.def("load",
               [](const py::object& source, std::size_t likelyRows, const FlagValues& options,
                  std::vector<std::string> graphs, std::vector<std::string> ontologies) {
                   return loadForPython(source, likelyRows, importOptionsFrom(options),
                                        {std::move(graphs), std::move(ontologies)});
               });
    module.def("log_of_trace", [](const py::sequence& events, const std::vector<std::string>& names,
                                  const NativeLog* like) {
        return NativeLog{
            .loaded = {logOfTrace(events, names, like != nullptr ? like->loaded.log : nullptr)},
            .isLoneTrace = true};
    });
    py::class_<NativeLog>(module, "Log")
        .def_readonly("report", &NativeLog::report)
        .def("set_activities",
             [](NativeLog& log, std::vector<std::string> known, std::vector<std::string> closing) {
                 log.activities = {std::move(known), std::move(closing)};
             })
        .def("path", [](const NativeLog& log) { return log.events().path(); })
        .def("size",
             [](const NativeLog& log) {
                 return std::pair(log.events().traceCount(), log.events().eventCount());
             })
        .def("atoms", [](const NativeLog& log) { return log.events().atoms(); })
        .def("ids",
             [](const NativeLog& log) {
                 return perTrace(log.events(),
                                 [&](std::size_t i) { return log.events().traceId(i); });
             })
        .def("lengths",
             [](const NativeLog& log) {
                 return perTrace(log.events(),
                                 [&](std::size_t i) { return log.events().eventsOf(i).size(); });
             })
        .def("columns",
             [](const NativeLog& log) {
                 return transformed(log.events().attributes(), &Column::name);
             })
        .def("described_columns",
             [](const NativeLog& log) { return LogSummary{log.loaded.log}.columns(); })
        .def("case_column",
             [](const NativeLog& log) {
                 const Column* ids = log.events().column(Role::Case);
                 return ids != nullptr ? ids->name : "";
             })
        .def("html", [](const NativeLog& log) { return notebookHtml(log.events()); })
        .def("traces", tracesOf)
        .def("slice", sliceOf)
        .def("truth", truthPerTrace);
}

} // namespace dltl::core

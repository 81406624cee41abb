// dltl._native: what the package's Python classes are made of. _native.pyi describes it.
#include "bindings/interruptible.h"
#include "bindings/trace_log.h"
#include "python/python_supplier.h"

#include <pybind11/functional.h>
#include <pybind11/stl.h>

#include "base/ranges.h"
#include "base/text.h"
#include "console/reply_json.h"
#include "console/reply_text.h"
#include "console/session.h"
#include "formula/parser.h"
#include "graph/knowledge_graph.h"
#include "log/import/load.h"
#include "rules/expansion.h"
#include "workspace/proposition_files.h"

#include <QScopeGuard>

namespace dltl::core {
namespace {

struct NativeLog {
    std::shared_ptr<const EventLog> events;
    std::vector<std::pair<bool, std::string>> report;
    KnowledgeGraphPtr graph;
    Activities activities;
    bool isLoneTrace = false; ///< One trace is bound to lack some atoms, so that is no surprise.

    /// Each has a supplier of its own, and all share the graph.
    Analysis analysis(const GraphFiles& files = {}) const {
        return withPropositions({.log = events, .graph = graph, .activities = activities}, files,
                                pythonFor());
    }
};

NativeLog load(const std::string& path,
               const std::map<std::string, std::vector<std::string>>& options,
               std::vector<std::string> graphs, std::vector<std::string> ontologies) {
    const GraphFiles files{std::move(graphs), std::move(ontologies)};
    ImportOptions import;
    for (const ImportOption& option : importOptionTable())
        option.set(import, options.at(std::string(option.name)));
    NativeLog log;
    runInterruptibly([&](Job& job) {
        LoadedLog loaded = loadLog(path, {.import = import}, job);
        log.events = std::move(loaded.log);
        log.graph = log.analysis(files).graph;
        std::vector<Diagnostic> findings =
            files.empty() ? std::vector<Diagnostic>() : reportOn(*log.graph->load(job));
        for (const ImportReport::Finding& finding : loaded.report.findings)
            findings.push_back(finding.message);
        for (const Diagnostic& found : findings)
            log.report.emplace_back(found.severity != Severity::Note, found.render());
    });
    return log;
}

template <typename Item>
py::list perTrace(const EventLog& log, const Item& item) {
    py::list items(log.traceCount());
    for (std::size_t trace = 0; trace < log.traceCount(); ++trace)
        items[trace] = item(trace);
    return items;
}

py::list tracesOf(const NativeLog& log) {
    const ToPython toPython(*log.events);
    return perTrace(*log.events, [&](std::size_t trace) {
        Arena scratch;
        const EventRange range = log.events->eventsOf(trace);
        py::list events;
        for (EventIndex event = range.begin; event < range.end; ++event)
            events.append(toPython.event(event, scratch));
        return events;
    });
}

SupplierPtr withProps(const SupplierPtr& supplier, const py::object& props) {
    return props.is_none() ? supplier
                           : static_cast<const PythonSupplier&>(*supplier).withObject(
                                 std::string(defaultModuleName), props);
}

/// A byte for each event of one trace, or of each trace; and the warnings.
std::pair<py::list, std::vector<std::string>> truthPerTrace(const NativeLog& log,
                                                            const std::string& formula,
                                                            const py::object& props,
                                                            std::optional<std::size_t> onlyTrace) {
    const EventLog& events = *log.events;
    Analysis analysis = log.analysis();
    analysis.supplier = withProps(analysis.supplier, props);
    analysis.onlyTrace = onlyTrace;
    Evaluator evaluator;
    std::vector<std::string> warnings;
    ResultPtr result;
    runInterruptibly([&](Job& job) {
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

class NativeSession {
public:
    using Write = std::function<void(std::string)>;

    explicit NativeSession(const NativeLog& log)
        : session_(log.analysis(),
                   {.shell = ShellOptions{.capturesOutput = true, .capturesErrors = true}}) {}

    /// Replies go to `out` as text and to `collect` as JSON. Either may be empty.
    bool run(const std::string& text, bool isFormula, const py::object& props, const Write& out,
             const Write& err, const Write& collect) {
        const auto busy = occupy();
        session_.setDetail(out ? Detail::Truth : Detail::Triggers); // The text has no triggers.
        // Anew each time, since a notebook's functions and globals change between its cells.
        const SupplierPtr supplier = session_.analysis()->supplier;
        const auto current = supplier->modules().find(defaultModuleName);
        if (current == supplier->modules().end() || current->second->path.empty())
            session_.setAnalysis(
                withChanged(session_.analysis(), &Analysis::supplier, withProps(supplier, props)));
        runInterruptibly([&](Job& job) {
            const ReplySink sink = [&](const Reply& reply) {
                if (job.isCancelled())
                    return;
                if (const QJsonObject object = collect ? jsonOf(reply) : QJsonObject();
                    !object.isEmpty())
                    collect(lineOf(object));
                const Write& write = std::holds_alternative<Diagnostic>(reply) ? err : out;
                // A shell command's output need not be UTF-8.
                if (const std::string said = write ? textOf(reply) : ""; !said.empty())
                    write(isText(said) ? said : toUtf8(toCodePoints(said)));
            };
            isFormula ? session_.check({"", text}, job, sink)
                      : session_.execute(Statement(text), job, sink);
        });
        return !session_.takeEnd();
    }

    py::list results() {
        const auto busy = occupy();
        py::list all;
        for (const ResultPtr& result : session_.results())
            all.append(py::make_tuple(result->text,
                                      perTrace(result->outcomes->log(), [&](std::size_t trace) {
                                          return result->outcomes->verdictOf(trace);
                                      })));
        return all;
    }

private:
    /// Until the result is dropped.
    QScopeGuard<std::function<void()>> occupy() {
        if (std::exchange(isBusy_, true))
            throw Failure("this session is busy; it does one thing at a time");
        return QScopeGuard<std::function<void()>>([this] { isBusy_ = false; });
    }

    Session session_;
    bool isBusy_ = false; ///< Guarded by Python's lock.
};

std::string syntaxFault(const std::string& text) {
    try {
        parseFormula(onOneLine(text));
        return {};
    } catch (const Failure& failure) {
        return Statement(onOneLine(text)).locate(failure.diagnostic(), onOneLine(text)).render();
    }
}

void defineModule(py::module_& module) {
    static const py::handle error =
        py::exception<Failure>(module, "Error", PyExc_ValueError).release();
    error.attr("__module__") = "dltl";
    py::register_local_exception_translator([](std::exception_ptr thrown) {
        try {
            std::rethrow_exception(std::move(thrown));
        } catch (const Failure& failure) {
            PyErr_SetString(error.ptr(), failure.diagnostic().render().c_str());
        }
    });
    module.attr("version") = DLTL_VERSION;
    module.attr("flags") = transformed(importOptionTable(), &ImportOption::name);
    module.def("load", load);
    module.def("log_of_trace",
               [](const py::sequence& events, const std::vector<std::string>& names) {
                   return NativeLog{.events = logOfTrace(events, names), .isLoneTrace = true};
               });
    module.def("syntax_fault", syntaxFault);

    py::class_<NativeLog>(module, "Log")
        .def_readonly("report", &NativeLog::report)
        .def("set_activities",
             [](NativeLog& log, std::vector<std::string> known, std::vector<std::string> closing) {
                 log.activities = {std::move(known), std::move(closing)};
             })
        .def("path", [](const NativeLog& log) { return log.events->path(); })
        .def("atoms", [](const NativeLog& log) { return log.events->atoms(); })
        .def("ids",
             [](const NativeLog& log) {
                 return perTrace(*log.events,
                                 [&](std::size_t i) { return log.events->traceId(i); });
             })
        .def("lengths",
             [](const NativeLog& log) {
                 return perTrace(*log.events,
                                 [&](std::size_t i) { return log.events->eventsOf(i).size(); });
             })
        .def("columns",
             [](const NativeLog& log) {
                 return transformed(log.events->attributes(), &Column::name);
             })
        .def("traces", tracesOf)
        .def("truth", truthPerTrace);

    py::class_<NativeSession>(module, "Session")
        .def(py::init<const NativeLog&>())
        .def("run", &NativeSession::run)
        .def("results", &NativeSession::results);
}

} // namespace
} // namespace dltl::core

PYBIND11_MODULE(_native, module) {
    dltl::core::defineModule(module);
}

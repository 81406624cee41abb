// The console's statements, from Python.
#include "base/ranges.h"
#include "bindings/definitions.h"
#include "bindings/interruptible.h"
#include "bindings/native_log.h"
#include "console/reply_json.h"
#include "console/reply_text.h"
#include "console/session.h"
#include "rules/macro_definitions.h"

#include <pybind11/functional.h>
#include <pybind11/stl.h>

namespace dltl::core {
namespace {

class NativeSession {
public:
    using Write = std::function<void(std::string)>;

    explicit NativeSession(const NativeLog& log)
        : session_(log.analysis(),
                   {.shell = ShellOptions{.capturesOutput = true, .capturesErrors = true}}) {}

    /// Replies go to `out` as text and to `collect` as JSON. Either may be empty.
    bool run(const std::string& text, bool isFormula, const py::object& props, const Write& out,
             const Write& err, const Write& collect) {
        const auto busy = occupancy_.occupy("session");
        session_.setDetail(out ? Detail::Truth : Detail::Triggers); // The text has no triggers.
        // Anew each time, since a notebook's functions and globals change between its cells.
        const SupplierPtr supplier = session_.analysis()->supplier;
        const auto current = supplier->modules().find(defaultModuleName);
        if (current == supplier->modules().end() || current->second->path.empty())
            session_.setAnalysis(
                withChanged(session_.analysis(), &Analysis::supplier, withProps(supplier, props)));
        runInterruptibly("Checking", [&](Job& job) {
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
        const auto busy = occupancy_.occupy("session");
        py::list all;
        for (const ResultPtr& result : session_.results())
            all.append(py::make_tuple(result->text,
                                      perTrace(result->outcomes->log(), [&](std::size_t trace) {
                                          return result->outcomes->verdictOf(trace);
                                      })));
        return all;
    }

    std::vector<std::string> formulas() {
        const auto busy = occupancy_.occupy("session");
        return transformed(session_.results(), &Result::text);
    }

    py::dict macros() {
        const auto busy = occupancy_.occupy("session");
        py::dict all;
        for (const Macro& macro : session_.evaluator().macros(*session_.analysis()).all())
            all[py::str(macro.name)] = py::tuple(py::cast(macro.values));
        return all;
    }

    void setMacro(const std::string& name, const std::string& values) {
        const auto busy = occupancy_.occupy("session");
        MacroTable table = session_.evaluator().macros(*session_.analysis());
        table.define(makeMacro({name, MacroKind::List, values}, {}));
        session_.setAnalysis(
            withChanged(session_.analysis(), &Analysis::macros, table.definitions()));
    }

    /// The path of each.
    std::map<std::string, std::string> modules() {
        const auto busy = occupancy_.occupy("session");
        std::map<std::string, std::string> paths;
        for (const auto& [name, module] : session_.analysis()->supplier->modules())
            if (!module->path.empty())
                paths[name] = module->path;
        return paths;
    }

private:
    Session session_;
    Occupancy occupancy_;
};

} // namespace

void defineSession(py::module_& module) {
    py::class_<NativeSession>(module, "Session")
        .def(py::init<const NativeLog&>())
        .def("run", &NativeSession::run)
        .def("results", &NativeSession::results)
        .def("formulas", &NativeSession::formulas)
        .def("macros", &NativeSession::macros)
        .def("set_macro", &NativeSession::setMacro)
        .def("modules", &NativeSession::modules);
}

} // namespace dltl::core

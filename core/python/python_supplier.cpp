#include "python/python_supplier.h"

#include <pybind11/functional.h>
#include <pybind11/stl.h>

#include "base/input_file.h"
#include "base/limits.h"
#include "base/text.h"
#include "expr/names.h"
#include "python/graph_access.h"
#include "python/interpreter.h"

#include <QFileInfo>

namespace dltl::core {
namespace {

/// Found or compiled only once a check is about to call it.
class PythonFunction : public Proposition {
public:
    using Finder = std::function<py::object()>;

    PythonFunction(std::shared_ptr<const std::optional<ToPython>> toPython,
                   std::shared_ptr<const GraphAccess> graph, Finder find)
        : toPython_(std::move(toPython)), graph_(std::move(graph)), find_(std::move(find)) {}

    std::vector<std::string> prepare(const Expression& /*call*/, Job& /*job*/) const override {
        if (!callable_)
            callable_ = keep(find_());
        return {};
    }

protected:
    Value compute(Arguments arguments, Context& context) const override {
        py::tuple objects(arguments.size());
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            // One event is one object, so that `x is y` can be true.
            const auto isSameEvent = [event = arguments[i]](Value other) {
                return event.is(Value::Kind::Event) && other.is(Value::Kind::Event) &&
                       event.integer() == other.integer();
            };
            const std::size_t first =
                std::ranges::find_if(arguments, isSameEvent) - arguments.begin();
            objects[i] = first < i ? py::object(objects[first])
                                   : toPython_->value().value(arguments[i], context.arena());
        }
        NonesRead nones;
        const auto result = py::reinterpret_steal<py::object>(
            PyObject_Call(callable_.get(), objects.ptr(), nullptr));
        const Value value = result ? asValue(result, context) : asError(context);
        context.job.throwIfCancelled(); // The code may have caught the interruption and gone on.
        graph_->throwIfFailed();
        if (nones.all.empty())
            return value;
        return readsGap(nones, arguments, objects, context.log) ? Value::ofMissing()
               : value.isError()                                ? Value::ofFaultOfAbsence()
                                                                : value;
    }

private:
    /// By the same rule as a read in a data expression.
    static bool readsGap(const NonesRead& nones, Arguments arguments, const py::tuple& objects,
                         const EventLog& log) {
        const bool relatesEvents =
            std::ranges::count(arguments, Value::Kind::Event, &Value::kind) > 1;
        for (const auto& [object, index] : nones.all)
            for (std::size_t i = 0; i < arguments.size(); ++i)
                if (arguments[i].is(Value::Kind::Event) && objects[i].ptr() == object &&
                    (relatesEvents ||
                     log.gapsIn(
                         *log.attributes()[index -
                                           EventLog::firstAttributeIndex])[arguments[i].integer()]))
                    return true;
        return false;
    }

    static Value asValue(py::handle result, Context& context) {
        if (const std::optional<Value> value = valueOf(result, context))
            return *value;
        PyObject* const raw = result.ptr();
        if (PyCoro_CheckExact(raw))
            result.attr("close")(); // Or Python would warn that it was never awaited.
        const bool isMistake = PyCoro_CheckExact(raw) || PyGen_Check(raw) || PyFunction_Check(raw);
        const int truth = isMistake ? -1 : PyObject_IsTrue(raw); // `_dltl_truth` says why.
        PyErr_Clear();
        return Value::ofForeign(truth < 0 ? std::nullopt : std::optional(truth != 0));
    }

    static Value asError(Context& context) {
        const py::error_already_set error;
        if (context.job.isCancelled() || error.matches(PyExc_KeyboardInterrupt))
            throw Cancelled();
        return context.raise(
            runtimeModule("faults")
                .attr("describe")(error.value(), error.trace() ? error.trace() : py::none())
                .cast<std::string>());
    }

    std::shared_ptr<const std::optional<ToPython>> toPython_;
    std::shared_ptr<const GraphAccess> graph_;
    Finder find_;
    mutable Handle callable_;
};

/// From the `Loaded` of dltl._runtime.modules.
void readLoaded(py::handle loaded, SuppliedModule& module) {
    using Row = std::tuple<std::string, std::string, std::string, std::size_t>;
    for (auto& [name, parameters, description, line] :
         loaded.attr("functions").cast<std::vector<Row>>())
        module.functions.push_back({name, parameters, description, line});
    module.names = loaded.attr("names").cast<decltype(module.names)>();
    module.filesRead = loaded.attr("files").cast<std::vector<std::string>>();
    if (const auto fault = loaded.attr("fault").cast<std::string>(); !fault.empty())
        module.fault = Diagnostic{.message = fault,
                                  .code = loaded.attr("lacks_module").cast<bool>()
                                              ? DiagnosticCode::MissingPythonModule
                                              : DiagnosticCode::Other};
}

} // namespace

struct PythonSupplier::Setting {
    std::shared_ptr<const EventLog> log;
    PythonOptions options;
    // Made and used under Python's lock.
    std::optional<ToPython> toPython;
    std::string environmentFault;
    std::shared_ptr<GraphAccess> graph = std::make_shared<GraphAccess>(log, options.graph);
};

/// A module, or the scope of data expressions, with the propositions that were asked of it.
struct PythonSupplier::Namespace {
    std::shared_ptr<Handle> object = std::make_shared<Handle>();
    std::mutex mutex;
    std::map<std::string, PropositionPtr> propositions;

    PropositionPtr proposition(const std::string& key, const std::shared_ptr<Setting>& setting,
                               const std::function<py::object(py::handle)>& find) {
        const std::lock_guard lock(mutex);
        PropositionPtr& known = propositions[key];
        if (!known)
            known = std::make_shared<PythonFunction>(
                std::shared_ptr<const std::optional<ToPython>>(setting, &setting->toPython),
                setting->graph, [find, owner = object] { return find(owner->get()); });
        return known;
    }
};

PythonSupplier::PythonSupplier(std::shared_ptr<const EventLog> log, PythonOptions options)
    : setting_(std::make_shared<Setting>(Setting{std::move(log), std::move(options)})),
      expressions_(std::make_shared<Namespace>()) {}

py::handle PythonSupplier::scope() const {
    if (!*expressions_->object) {
        const EventLog& log = *setting_->log;
        const ToPython& toPython =
            setting_->toPython ? *setting_->toPython : setting_->toPython.emplace(log);
        Arena scratch;
        py::dict names;
        for (const std::string& name : constantNames(log))
            names[py::str(name)] = toPython.value(constantNamed(name, log)->constant, scratch);
        py::list columns;
        for (const Column* column : log.attributes())
            columns.append(column->name);
        py::dict modules;
        for (const auto& [name, known] : namespaces_)
            modules[py::str(name)] = *known->object
                                         ? py::reinterpret_borrow<py::object>(known->object->get())
                                         : setting_->graph->objectOf(*modules_.at(name));
        *expressions_->object = keep(runtimeModule("scope").attr("Scope")(names, columns, modules));
    }
    return expressions_->object->get();
}

void PythonSupplier::host(const std::function<void()>& work, Job& job) const {
    // All Python of formulas and files passes here, wherever in a workspace its text came from.
    if (setting_->options.mayRun && !setting_->options.mayRun())
        throw Failure(pythonWanted("this formula"));
    runInPython(
        [&] {
            setting_->environmentFault = runtimeModule("environment")
                                             .attr("use")(setting_->options.environment)
                                             .cast<std::string>();
            runtimeModule("output").attr("send_to")(setting_->options.print);
            scope().attr("activate")();
            setting_->graph->serve(work, job);
        },
        job);
}

std::vector<std::string> PythonSupplier::takeWarnings() const {
    return setting_->graph->takeWarnings();
}

SupplierPtr PythonSupplier::with(const std::string& name, SuppliedModulePtr module,
                                 Handle object) const {
    auto next = std::make_shared<PythonSupplier>(*this);
    next->modules_[name] = std::move(module);
    next->namespaces_[name] = std::make_shared<Namespace>();
    *next->namespaces_[name]->object = std::move(object);
    next->expressions_ = std::make_shared<Namespace>(); // They may call any module.
    return next;
}

SupplierPtr PythonSupplier::withNative(const std::string& name, SuppliedModulePtr module) const {
    return with(name, std::move(module), {});
}

SupplierPtr PythonSupplier::withObject(const std::string& name, py::object object) const {
    SuppliedModule module;
    module.names = runtimeModule("modules").attr("names_of")(object).cast<decltype(module.names)>();
    return with(name, std::make_shared<const SuppliedModule>(std::move(module)),
                keep(std::move(object)));
}

SupplierPtr PythonSupplier::withModule(const std::string& name, const std::string& path,
                                       Job& job) const {
    SuppliedModule module{QFileInfo(QString::fromStdString(path)).absoluteFilePath().toStdString()};
    Handle object;
    try {
        module.filesRead = {module.path};
        module.source = readSmallFile(path, limits::workspaceBytes);
        host(
            [&] {
                std::vector<std::string> others;
                for (const auto& [otherName, other] : modules_)
                    if (otherName != name && !other->fault && other->native.empty())
                        others.push_back(other->path);
                const auto clash =
                    runtimeModule("helpers").attr("clash")(module.path, others).cast<std::string>();
                if (!clash.empty())
                    throw Failure(clash);
                const py::object loaded = runtimeModule("modules").attr("load")(
                    name, module.path, py::bytes(module.source));
                job.throwIfCancelled();
                readLoaded(loaded, module);
                object = keep(loaded.attr("module"));
                if (!setting_->environmentFault.empty())
                    module.warnings.push_back(warning(setting_->environmentFault));
            },
            job);
    } catch (const Failure& failure) {
        module.fault = failure.diagnostic();
    } catch (const Cancelled&) {
        module.fault = Diagnostic{.message = concat("loading ", cited(path), " was cancelled")};
    }
    return with(name, std::make_shared<const SuppliedModule>(std::move(module)), std::move(object));
}

PropositionPtr PythonSupplier::function(std::string_view module, std::string_view name) const {
    const std::string key(name);
    return namespaces_.find(module)->second->proposition(
        key, setting_, [key](py::handle object) { return py::getattr(object, py::str(key)); });
}

PropositionPtr PythonSupplier::expression(std::string_view source,
                                          std::string_view parameters) const {
    const std::string lambda = concat("lambda ", parameters, ": (", source, "\n)");
    return expressions_->proposition(lambda, setting_, [lambda](py::handle scope) {
        py::object compiled = scope.attr("compile")(lambda);
        if (py::isinstance<py::str>(compiled))
            throw Failure::syntax(compiled.cast<std::string>(), {});
        return compiled;
    });
}

SupplierPtr pythonSupplier(std::shared_ptr<const EventLog> log, PythonOptions options) {
    return std::make_shared<PythonSupplier>(std::move(log), std::move(options));
}

std::string activeEnvironment() {
    return qEnvironmentVariable("VIRTUAL_ENV", qEnvironmentVariable("CONDA_PREFIX")).toStdString();
}

} // namespace dltl::core

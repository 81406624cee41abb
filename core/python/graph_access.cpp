#include "python/graph_access.h"

#include <pybind11/stl.h>

#include "base/text.h"
#include "expr/expression.h"
#include "graph/query/arguments.h"
#include "graph/query_module.h"
#include "python/conversion.h"

#include <QScopeGuard>

namespace dltl::core {
namespace {

Value argumentOf(py::handle object, Context& context) {
    // An event is of a subclass, for which no value stands exactly.
    const py::object plain = PyTuple_Check(object.ptr())
                                 ? py::tuple(py::list(py::iter(object)))
                                 : py::reinterpret_borrow<py::object>(object);
    const std::optional<Value> value = valueOf(plain, context);
    if (!value)
        throw py::type_error(concat("a graph cannot be asked about a ",
                                    std::string_view(Py_TYPE(object.ptr())->tp_name)));
    return *value;
}

py::tuple partsOf(std::string_view key) {
    const RdfTerm term = termOf(key);
    return py::make_tuple(static_cast<int>(term.kind), term.text, term.language, term.datatype);
}

} // namespace

GraphAccess::GraphAccess(std::shared_ptr<const EventLog> log, KnowledgeGraphPtr graph)
    : log_(std::move(log)),
      graph_(graph ? std::move(graph) : std::make_shared<KnowledgeGraph>(log_)) {}

void GraphAccess::serve(const std::function<void()>& work, Job& job) {
    const auto self = shared_from_this();
    const py::object use = runtimeModule("graph_source").attr("use");
    const py::object earlier = use(py::make_tuple(
        py::cpp_function([self](const std::string& query, const py::dict& arguments,
                                const py::set& iris) { return self->ask(query, arguments, iris); }),
        py::cpp_function([self](py::handle event) { return self->triples(event); })));
    job_ = &job;
    fault_.reset();
    warnings_.clear();
    hasNamedUnknown_ = false;
    const auto end = qScopeGuard([&] {
        context_.reset();
        prepared_.clear();
        job_ = nullptr;
        Py_XDECREF(PyObject_CallOneArg(use.ptr(), earlier.ptr()));
        PyErr_Clear();
    });
    try {
        work();
    } catch (...) {
        if (!fault_)
            throw;
    }
    throwIfFailed();
}

void GraphAccess::throwIfFailed() const {
    if (fault_)
        throw Failure(*fault_);
}

template <typename Work>
py::object GraphAccess::guarded(const Work& work) {
    if (job_ == nullptr)
        throw std::runtime_error("the graph can be used only while a formula is being checked");
    try {
        graph_->load(*job_);
        Context& context = context_ ? *context_ : context_.emplace(*log_, *job_);
        context.releaseValues();
        return work(context);
    } catch (const Failure& failure) {
        fault_ = failure.diagnostic();
    } catch (const Cancelled&) {
    }
    context_.reset();
    PyErr_SetNone(PyExc_KeyboardInterrupt); // It ends the check, and no result is remembered.
    throw py::error_already_set();
}

py::object GraphAccess::call(const PropositionPtr& proposition, const py::tuple& objects) {
    return guarded([&](Context& context) {
        if (prepared_.insert(proposition).second)
            for (std::string& message : proposition->prepare({}, *job_))
                warnings_.push_back(std::move(message));
        std::vector<Value> arguments;
        for (const py::handle object : objects)
            arguments.push_back(argumentOf(object, context));
        const Value result = proposition->call(arguments, context);
        warnings_.insert(warnings_.end(), context.caveats.messages.begin(),
                         context.caveats.messages.end());
        context.caveats.messages.clear();
        if (result.isError())
            throw py::value_error(std::string(result.text()));
        return py::bool_(result.isTruthy());
    });
}

void GraphAccess::warnIfUnknown(const std::string& key) {
    if (graph_->loaded()->store().find(key) == noTerm && !std::exchange(hasNamedUnknown_, true))
        warnings_.push_back(
            concat("Python asked about ", cited(key), ", which is in no graph or ontology"));
}

py::object GraphAccess::objectOf(const SuppliedModule& module) {
    py::dict functions;
    for (const auto& [name, proposition] : module.native)
        functions[py::str(name)] =
            runtimeModule("graph_source")
                .attr("as_function")(
                    name, py::cpp_function([self = shared_from_this(),
                                            called = proposition](const py::args& objects) {
                        return self->call(called, objects);
                    }));
    return py::module_::import("types").attr("SimpleNamespace")(**functions);
}

py::object GraphAccess::ask(const std::string& query, const py::dict& arguments,
                            const py::set& iris) {
    constexpr std::size_t mostKept = 1'000;
    if (queries_.size() > mostKept) {
        context_.reset();
        queries_.clear();
        prepared_.clear();
    }
    std::vector<QueryParameter> parameters;
    std::string key;
    for (const auto& [name, value] : arguments) {
        parameters.push_back({name.cast<std::string>(), iris.contains(name)
                                                            ? QueryParameter::Kind::Iri
                                                            : QueryParameter::Kind::Literal});
        key += concat(parameters.back().name, iris.contains(name) ? '<' : '"');
    }
    PropositionPtr& known = queries_[concat(key, '\n', query)];
    try {
        if (!known) {
            for (const std::string& name : graphNamesIn(query))
                for (QueryParameter& parameter : parameters)
                    parameter.kind =
                        parameter.name == name ? QueryParameter::Kind::Event : parameter.kind;
            const SuppliedModule module = moduleOf(parseAsk(query, parameters), graph_);
            known = module.native.begin()->second;
            for (const Diagnostic& found : module.warnings)
                warnings_.push_back("in a query, " + found.message);
        }
    } catch (const Failure& failure) {
        throw py::value_error(
            concat("in line ", failure.diagnostic().place.line, " of the query, ", failure.what()));
    }
    py::object answer = call(known, py::tuple(arguments.attr("values")()));
    for (const py::handle name : iris)
        warnIfUnknown(arguments[name].cast<std::string>());
    return answer;
}

py::object GraphAccess::triples(py::handle event) {
    return guarded([&](Context& context) {
        const EventGraphs& graphs = *graph_->loaded();
        const GraphStore& store = graphs.store();
        const QueryParameter parameter{"event", QueryParameter::Kind::Event};
        const Value value = graphs.nameIn(argumentOf(event, context));
        const std::optional<std::string> name = keyOfArgument(value, parameter, {});
        if (!name)
            throw py::type_error(argumentTypeError(value, parameter));
        if (py::isinstance<py::str>(event))
            warnIfUnknown(*name);
        py::list found;
        for (const Triple& triple : store.graph(store.find(*name)))
            found.append(py::make_tuple(partsOf(store.key(triple.subject)),
                                        partsOf(store.key(triple.predicate)),
                                        partsOf(store.key(triple.object))));
        return found;
    });
}

} // namespace dltl::core

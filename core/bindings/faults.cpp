// Failures as exceptions that say where.
#include "base/ranges.h"
#include "bindings/definitions.h"
#include "console/statement.h"
#include "formula/parser.h"
#include "rules/expansion.h"
#include "table/import_options.h"

namespace dltl::core {
namespace {

std::string syntaxFault(const std::string& text) {
    try {
        parseFormula(onOneLine(text));
        return {};
    } catch (const Failure& failure) {
        return Statement(onOneLine(text)).locate(failure.diagnostic(), onOneLine(text)).render();
    }
}

} // namespace

std::string textForPython(Diagnostic diagnostic) {
    diagnostic.message = diagnostic.worded([](std::string_view option, std::string_view value) {
        const ImportOption* known = findBy(importOptionTable(), &ImportOption::name, option);
        std::string words = concat(option, known != nullptr && known->isSwitch() ? "=True" : "=");
        std::ranges::replace(words, '-', '_');
        return value.empty() ? words : concat('"', value, '"');
    });
    return diagnostic.render();
}

void defineFaults(py::module_& module) {
    static const py::handle error =
        py::exception<Failure>(module, "Error", PyExc_ValueError).release();
    error.attr("__module__") = "dltl";
    error.attr("__doc__") = "A log or a rule that cannot be used. `source`, `line` and `column` "
                            "say where, or are None.";
    for (const char* name : {"source", "line", "column"})
        error.attr(name) = py::none();
    py::register_local_exception_translator([](std::exception_ptr thrown) {
        try {
            std::rethrow_exception(std::move(thrown));
        } catch (const Failure& failure) {
            const Diagnostic& fault = failure.diagnostic();
            const py::object raised = error(textForPython(fault));
            if (!fault.place.file.empty())
                raised.attr("source") = fault.place.file;
            if (fault.place.line > 0)
                raised.attr("line") = fault.place.line;
            if (!fault.source.empty() && fault.span != Span())
                raised.attr("column") = fault.column();
            PyErr_SetObject(error.ptr(), raised.ptr());
        }
    });
    module.def("syntax_fault", syntaxFault);
}

} // namespace dltl::core

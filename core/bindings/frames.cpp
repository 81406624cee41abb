// A table of results, for any library of data frames.
#include "bindings/definitions.h"
#include "bindings/result_frames.h"
#include "python/arrow_capsule.h"
#include "table/arrow/arrow_writer.h"

namespace dltl::core {
namespace {

py::object pythonCell(const FrameColumn& column, std::size_t row) {
    using enum FrameColumn::Type;
    if (column.isNull(row))
        return py::none();
    if (column.type() == Text)
        return py::str(column.textAt(row).data(), column.textAt(row).size());
    const double number = column.numberAt(row);
    return column.type() == Number  ? py::object(py::float_(number))
           : column.type() == Truth ? py::object(py::bool_(number != 0))
                                    : py::object(py::int_(static_cast<std::int64_t>(number)));
}

py::list pythonColumns(const SharedFrame& frame) {
    py::list columns;
    for (const FrameColumn& column : *frame.columns) {
        py::list cells(column.size());
        for (std::size_t row = 0; row < column.size(); ++row)
            cells[row] = pythonCell(column, row);
        columns.append(py::make_tuple(column.name(), column.format(), cells));
    }
    return columns;
}

} // namespace

void defineFrame(py::module_& module) {
    py::class_<SharedFrame>(module, "Table")
        .def("columns", pythonColumns)
        .def(
            "__arrow_c_stream__",
            [](const SharedFrame& frame, const py::object& /*wanted*/) {
                return capsuleOf(streamOf(frame.columns));
            },
            py::arg("requested_schema") = py::none());
}

} // namespace dltl::core

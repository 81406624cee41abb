// dltl._native: what the package's Python classes are made of.
#include "bindings/definitions.h"

#include "python/parquet.h"
#include "table/database/database.h"

PYBIND11_MODULE(_native, module) {
    using namespace dltl::core;
    module.attr("version") = DLTL_VERSION;
    readParquetWithPython([] { return std::string(); });
    module.def("add_driver_folder", addDriverFolder);
    defineFaults(module);
    defineFrame(module);
    defineLog(module);
    defineSession(module);
    defineCheck(module);
}

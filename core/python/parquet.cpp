#include "python/parquet.h"

#include "python/arrow_capsule.h" // Python.h comes first.

#include "base/diagnostic.h"
#include "python/interpreter.h"
#include "table/arrow/arrow_reader.h"

namespace dltl::core {

void readParquetWithPython(std::function<std::string()> environment) {
    setParquetOpener(
        [folder = std::move(environment)](const std::string& path, bool isPreview, Job& job) {
            ParquetFile file;
            const std::string packages = folder();
            runInPython(
                [&] {
                    const py::object found =
                        runtimeModule("parquet").attr("read")(path, isPreview, packages);
                    if (py::isinstance<py::str>(found))
                        throw Failure(found.cast<std::string>());
                    file = {takeArrowStream(found), py::len(found)};
                },
                job);
            return file;
        });
}

} // namespace dltl::core

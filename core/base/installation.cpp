#include "base/installation.h"

#include <QCoreApplication>
#include <QDir>

namespace dltl::core {
namespace {

/// The first of these paths that exists, from the running program's folder; or empty.
std::string firstFolder(std::initializer_list<const char*> paths) {
    const QDir programs(QCoreApplication::applicationDirPath());
    for (const char* path : paths)
        if (programs.exists(path))
            return QDir::cleanPath(programs.filePath(path)).toStdString();
    return {};
}

} // namespace

std::string examplesFolder() {
    return firstFolder({DLTL_TO_DATA "/examples", "../share/dltl-workbench/examples"});
}

std::string pythonPackagesFolder() {
    return firstFolder({DLTL_TO_PYTHON, "../python"});
}

std::string bundledPythonHome() {
    return firstFolder({DLTL_TO_PRIVATE "/cpython"});
}

std::string bundledGraphvizPlugins() {
    return firstFolder({DLTL_TO_PRIVATE "/graphviz"});
}

} // namespace dltl::core

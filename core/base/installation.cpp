#include "base/installation.h"

#include <QCoreApplication>
#include <QDir>

namespace dltl::core {
namespace {

/// The ways lead from the running program's folder. Empty if there is nothing at their end.
std::string firstFolder(std::initializer_list<const char*> ways) {
    const QDir programs(QCoreApplication::applicationDirPath());
    for (const char* way : ways)
        if (programs.exists(way))
            return QDir::cleanPath(programs.filePath(way)).toStdString();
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

#include "support/suites.h"

#include <QFileInfo>

#include <iostream>
#include <map>

namespace {

std::map<std::string, dltl::test::SuiteRunner>& suites() {
    static std::map<std::string, dltl::test::SuiteRunner> all;
    return all;
}

} // namespace

bool dltl::test::registerSuite(const char* file, SuiteRunner run) {
    return suites().emplace(QFileInfo(file).baseName().section('_', 1).toStdString(), run).second;
}

int main(int argc, char** argv) {
    const auto suite = suites().find(argc > 1 ? argv[1] : "");
    if (suite == suites().end()) {
        std::cerr << "Name a suite, and then any arguments of Qt Test. The suites are:\n";
        for (const auto& [name, run] : suites())
            std::cerr << "  " << name << '\n';
        return 2;
    }
    argv[1] = argv[0];
    return suite->second(argc - 1, argv + 1);
}

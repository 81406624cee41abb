// A test program holds the suites of one folder, and runs the one that its first argument names.
#pragma once

#include <QTest>

namespace dltl::test {

using SuiteRunner = int (*)(int argc, char** argv);

/// The suite is named after its file, tst_NAME.cpp.
bool registerSuite(const char* file, SuiteRunner run);

template <typename Suite>
int runSuite(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    Suite suite;
    return QTest::qExec(&suite, argc, argv);
}

} // namespace dltl::test

#define TEST_SUITE(Suite)                                                                          \
    [[maybe_unused]] const bool is##Suite##Registered =                                            \
        dltl::test::registerSuite(__FILE__, dltl::test::runSuite<Suite>);

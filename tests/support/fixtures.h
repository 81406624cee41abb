// Files and logs for tests.
#pragma once

#include "base/diagnostic.h"
#include "log/event_log.h"
#include "support/suites.h"

#include <QTemporaryDir>

#include <functional>

namespace dltl::test {

/// A temporary folder, whose name has a space and an accent as users' folders do.
class Folder {
public:
    Folder();

    std::string path(std::string_view name = {}) const;
    /// Returns the file's path.
    std::string write(std::string_view name, std::string_view content) const;
    std::string read(std::string_view name) const;
    QStringList entries() const;
    /// Makes a virtual environment with the module `installed`, and returns its path.
    QString makeEnvironment(std::string_view source) const;

private:
    QTemporaryDir folder_;
};

std::string readFile(const std::string& path);
std::string sourcePath(std::string_view relative);

/// In the folder of real data beside the checkout, or where DLTL_SHARED_DIR says.
std::string sharedPath(std::string_view relative);
bool hasSharedData();

std::shared_ptr<const core::EventLog> logFrom(std::string_view text, const char* name = "log.mod");

/// The diagnostic of the Failure that `action` throws; its message is empty if it throws none.
core::Diagnostic failureOf(const std::function<void()>& action);

std::string repeated(std::string_view text, std::size_t times);

/// Empty if `part` is in `text`, else what to show of the two.
QString unlessItContains(std::string_view text, std::string_view part);

} // namespace dltl::test

#define COMPARE_TEXT(actual, expected)                                                             \
    QCOMPARE(QString::fromStdString(std::string(actual)),                                          \
             QString::fromStdString(std::string(expected)))

#define VERIFY_CONTAINS(text, part)                                                                \
    do {                                                                                           \
        const QString missed_ = dltl::test::unlessItContains(text, part);                          \
        QVERIFY2(missed_.isEmpty(), qPrintable(missed_));                                          \
    } while (false)

/// CI sets DLTL_REQUIRE_SHARED, so that a test cannot go unrun there.
#define REQUIRE_SHARED_DATA()                                                                      \
    do {                                                                                           \
        if (!dltl::test::hasSharedData() && qEnvironmentVariableIsSet("DLTL_REQUIRE_SHARED"))      \
            QFAIL("the shared data is required, but missing");                                     \
        if (!dltl::test::hasSharedData())                                                          \
            QSKIP("the shared data is not beside this checkout");                                  \
    } while (false)

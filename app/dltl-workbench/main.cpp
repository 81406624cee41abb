#include "base/allocator.h"
#include "base/installation.h"
#include "window/main_window.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QStandardPaths>

#include <thread>

namespace {

/// Before there is a QApplication, so that --help and --version need no display.
QStringList filesToOpen(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("Checks event logs against rules in DLTL.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument(
        "FILE",
        "A log or a database's URL, a workspace (.dltlw), a model, a graph, or a file of rules or "
        "propositions.",
        "[FILE...]");
    parser.process(application);
    return parser.positionalArguments();
}

} // namespace

int main(int argc, char** argv) {
    QCoreApplication::setApplicationName("dltl-workbench");
    QCoreApplication::setApplicationVersion(DLTL_VERSION);
    const QStringList files = filesToOpen(argc, argv);

    const QApplication application(argc, argv);
    QApplication::setDesktopFileName("org.dltl.Workbench");
    dltl::core::keepFreedMemory();
    dltl::ui::MainWindow window(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation),
                                QString::fromStdString(dltl::core::examplesFolder()));
    window.show();
    window.open(files);
    const int status = QApplication::exec();
    // The window waits for its work to stop, and Python's compiled extensions cannot be made to.
    std::thread([status] {
        std::this_thread::sleep_for(std::chrono::seconds(30));
        std::_Exit(status);
    }).detach();
    return status;
}

// The command line of dltl-mc.
#pragma once

#include "audit_flags.h"
#include "console/session.h"
#include "log/import/import.h"

#include <QCommandLineParser>

namespace dltl::console {

enum class Format { Text, Json, Csv };

struct Arguments {
    std::string logFile;
    std::string initFile;
    std::string formulaFile;
    std::string propositionsFile;
    std::string workspaceFile;
    std::string rulesFile;
    std::string reportFile;
    std::string scope;
    std::string modelFile;
    std::vector<std::string> formulas;
    core::GraphFiles graph;
    core::ImportOptions import;
    core::Activities activities;
    core::CalendarSettings calendar;
    AuditArguments audit;
    std::vector<std::string> appended;
    bool forgetsOptions = false;
    std::vector<std::string> shownColumns;
    core::EngineOptions engine;
    std::size_t mostStates = core::limits::searchedStates;
    core::SessionOptions session;
    Format format = Format::Text;
    bool suggests = false;
    bool isInteractive = true;
    bool isMultiLine = false;
    bool isStrict = false;
    bool failsOnViolation = false;
};

/// Throws a core::Failure if any of them makes no sense on a model.
void refuseWhatNeedsLog(const Arguments& arguments);

void describeConsole(QCommandLineParser& parser);

// These throw a core::Failure on wrong usage.

/// With SemanticDLTL's abbreviations and its `key=value` written as flags.
QStringList respelled(QStringList commandLine);
Arguments argumentsOf(const QCommandLineParser& parser);

} // namespace dltl::console

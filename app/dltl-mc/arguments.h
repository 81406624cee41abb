// The command line of dltl-mc.
#pragma once

#include "audit_flags.h"
#include "console/session.h"
#include "workspace/choices.h"

#include <QCommandLineParser>

namespace dltl::console {

enum class Format { Text, Json, Csv };

struct Arguments : core::WorkspaceChoices {
    std::string initFile;
    std::string formulaFile;
    std::string reportFile;
    std::vector<std::string> formulas;
    AuditArguments audit;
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

// Diagnostics and paths as a window shows them.
#pragma once

#include "analysis/result.h"

namespace dltl::core {

/// The message as a sentence, after its file's name and line if it has them.
std::string asSentence(const Diagnostic& diagnostic);
/// One a line.
std::string asSentences(const std::vector<Diagnostic>& diagnostics);

/// The name of a file without its folder, or that of a database without its server.
std::string shownNameOf(std::string_view path);

/// Its fault, or else its first warning; null if it has neither.
const Diagnostic* firstProblemOf(const Result& result);

} // namespace dltl::core

// Streams an XES file through several XML parsers at once.
//
// The file is cut after what looks like a trace's end tag. A thread parses each piece behind a copy
// of the file's prolog, on the guess that it is a run of whole traces. One parser, the main one,
// takes every piece for which that guess fails: the start and the end of the file, a cut inside a
// comment, a trace longer than a piece, and whatever is malformed.
#pragma once

#include "base/input_file.h"
#include "log/import/import.h"

namespace dltl::core {

LoadedLog readXes(InputFile& file, const LoadOptions& options, Job& job);

} // namespace dltl::core

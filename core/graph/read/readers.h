// One reader for each family of RDF syntaxes. A fault is a Failure with its line.
#pragma once

#include "base/input_file.h"
#include "graph/read/load.h"
#include "graph/store_builder.h"

namespace dltl::core {

/// N-Quads and N-Triples, on several threads.
void readLines(InputFile& file, RdfFormat format, int threads, StoreBuilder& builder);

/// Turtle, TriG and RDF/XML.
void readDocument(InputFile& file, RdfFormat format, Job& job, StoreBuilder& builder);

void addSyntheaGraphs(const EventLog& log, int threads, Job& job, StoreBuilder& builder);

/// Throws a Failure unless the XML is well formed and refers to no other file.
void checkXml(std::string_view document);

} // namespace dltl::core

// Documents of RDF, reworded where Raptor would misread them. Each keeps its lines.
#pragma once

#include "graph/files.h"

#include <string>

namespace dltl::core {

/// Starts the IRI that stands for a blank node as the name of a graph. Its label follows. With
/// none, it stands for the default graph.
inline constexpr std::string_view blankGraphMark = "urn:x-dltl-blank:";
/// Starts the value of a property attribute that has a language. That follows, and then a colon.
inline constexpr std::string_view languageMark = "urn:x-dltl-language:";

/// Turtle or TriG. Throws a Failure for what Raptor cannot be made to read.
std::string turtleForRaptor(std::string text, RdfFormat format);
/// The document must have passed `checkXml`.
std::string rdfXmlForRaptor(std::string document);

} // namespace dltl::core

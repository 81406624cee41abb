// Raptor opens the files that parameter entities name, whatever its options say, and reads other
// external entities as empty. So expat, which opens nothing, goes over the document first.
#include "base/diagnostic.h"
#include "base/text.h"
#include "graph/read/readers.h"
#include "table/xml_position.h"

namespace dltl::core {

void checkXml(std::string_view document) {
    const std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser(XML_ParserCreate(nullptr),
                                                                         XML_ParserFree);
    XML_UseParserAsHandlerArg(parser.get());
    XML_SetStartDoctypeDeclHandler(
        parser.get(), [](void* self, const char*, const char* systemId, const char*, int) {
            if (systemId != nullptr)
                XML_StopParser(static_cast<XML_Parser>(self), XML_FALSE);
        });
    XML_SetEntityDeclHandler(parser.get(),
                             [](void* self, const char*, int isParameter, const char*, int,
                                const char*, const char* systemId, const char*, const char*) {
                                 if (isParameter != 0 || systemId != nullptr)
                                     XML_StopParser(static_cast<XML_Parser>(self), XML_FALSE);
                             });
    // After an undeclared parameter entity expat would pass over the remaining declarations.
    XML_SetNotStandaloneHandler(parser.get(), [](void*) { return int{XML_STATUS_ERROR}; });
    std::string root;
    XML_SetUserData(parser.get(), &root);
    XML_SetStartElementHandler(parser.get(), [](void* self, const char* name, const char**) {
        auto& first = *static_cast<std::string*>(XML_GetUserData(static_cast<XML_Parser>(self)));
        if (first.empty())
            first = name;
    });
    const bool isWellFormed = XML_Parse(parser.get(), document.data(),
                                        static_cast<int>(document.size()), 1) == XML_STATUS_OK;
    if (root == "Ontology")
        throw Failure("this is OWL/XML, which is not RDF; save it as RDF/XML or Turtle");
    if (isWellFormed)
        return;
    const XML_Error error = XML_GetErrorCode(parser.get());
    throw Failure(error == XML_ERROR_ABORTED || error == XML_ERROR_NOT_STANDALONE
                      ? "external DTDs, external entities and parameter entities are refused, "
                        "since they can read other files"
                      : concat("this is not well-formed XML: ", XML_ErrorString(error),
                               root.empty() ? "; if it is Turtle, its name must end in .ttl" : ""),
                  Place{.line = currentLineOf(parser.get())});
}

} // namespace dltl::core

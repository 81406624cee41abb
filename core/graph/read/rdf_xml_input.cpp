// Raptor forgets xml:lang where a property is written as an attribute.
#include "base/text.h"
#include "graph/read/raptor_input.h"
#include "graph/term.h"
#include "table/xml_position.h"

#include <memory>
#include <optional>
#include <set>
#include <vector>

namespace dltl::core {
namespace {

/// Writes the document again, with a mark in each property attribute that has a language.
class LanguageMarker {
public:
    std::optional<std::string> rewrite(std::string_view document) {
        XML_SetUserData(expat_.get(), this);
        XML_SetElementHandler(
            expat_.get(),
            [](void* self, const char* name, const char** pairs) {
                static_cast<LanguageMarker*>(self)->start(name, pairs);
            },
            [](void* self, const char* name) { static_cast<LanguageMarker*>(self)->end(name); });
        XML_SetCharacterDataHandler(expat_.get(), [](void* self, const char* text, int length) {
            static_cast<LanguageMarker*>(self)->addText({text, static_cast<std::size_t>(length)});
        });
        XML_Parse(expat_.get(), document.data(), static_cast<int>(document.size()), 1);
        return hasMarks_ ? std::optional(std::move(result_)) : std::nullopt;
    }

private:
    struct Context {
        std::string language;
        std::set<std::string, std::less<>> rdfPrefixes;
        bool isLiteral = false; ///< Within XML that is a value, and no RDF.

        /// Empty unless the name is in RDF's namespace, as one without a prefix may be taken to be.
        std::string_view rdfNameOf(std::string_view name) const {
            const std::size_t colon = name.find(':');
            return colon == std::string_view::npos || rdfPrefixes.contains(name.substr(0, colon))
                       ? name.substr(colon + 1)
                       : "";
        }
    };

    void start(std::string_view element, const char** pairs) {
        static const std::set<std::string_view> syntax = {"about",     "aboutEach", "bagID",
                                                          "datatype",  "ID",        "nodeID",
                                                          "parseType", "resource",  "type"};
        Context context = open_.back();
        for (const char** pair = pairs; *pair != nullptr; pair += 2) {
            const std::string name = pair[0];
            if (name == "xml:lang")
                context.language = pair[1];
            else if (name.starts_with("xmlns:"))
                pair[1] == rdfNamespace ? void(context.rdfPrefixes.insert(name.substr(6)))
                                        : void(context.rdfPrefixes.erase(name.substr(6)));
        }
        appendAll(result_, '<', element);
        for (const char** pair = pairs; *pair != nullptr; pair += 2) {
            const std::string_view name = pair[0];
            const std::string_view value = pair[1];
            appendAll(result_, ' ', name, "=\"");
            if (!open_.back().isLiteral && !context.language.empty() && !name.starts_with("xml") &&
                !syntax.contains(context.rdfNameOf(name))) {
                addText(concat(languageMark, context.language, ':'));
                hasMarks_ = true;
            }
            addText(value);
            result_ += '"';
            context.isLiteral = context.isLiteral || (context.rdfNameOf(name) == "parseType" &&
                                                      value != "Resource" && value != "Collection");
        }
        open_.push_back(std::move(context));
        closeTag();
    }

    void end(std::string_view element) {
        open_.pop_back();
        appendAll(result_, "</", element);
        closeTag();
    }

    /// Line breaks go inside tags, where they mean nothing.
    void closeTag() {
        for (const std::size_t wanted = currentLineOf(expat_.get()); line_ < wanted; ++line_)
            result_ += '\n';
        result_ += '>';
    }

    void addText(std::string_view text) {
        for (const char c : text)
            std::string_view("<>&\"\t\r\n").find(c) == std::string_view::npos
                ? void(result_ += c)
                : appendAll(result_, "&#", int{c}, ';');
    }

    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> expat_{XML_ParserCreate(nullptr),
                                                                   XML_ParserFree};
    std::vector<Context> open_ = {Context()};
    std::string result_;
    std::size_t line_ = 1;
    bool hasMarks_ = false;
};

} // namespace

std::string rdfXmlForRaptor(std::string document) {
    if (std::optional<std::string> marked = LanguageMarker().rewrite(document))
        return std::move(*marked);
    return document;
}

} // namespace dltl::core

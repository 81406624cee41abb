#include "graph/read/raptor.h"

#include "base/text.h"
#include "graph/term.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <mutex>

namespace dltl::core {
namespace {

/// Worlds are made one at a time and never freed, since both steps touch libxml2's globals.
class Worlds {
public:
    static Worlds& all() {
        static auto* const worlds = new Worlds;
        return *worlds;
    }

    raptor_world* borrow() {
        const std::lock_guard lock(mutex_);
        if (idle_.empty())
            return open();
        raptor_world* const world = idle_.back();
        idle_.pop_back();
        return world;
    }

    void giveBack(raptor_world* world) {
        const std::lock_guard lock(mutex_);
        idle_.push_back(world);
    }

private:
    static raptor_world* open() {
        raptor_world* const world = raptor_new_world();
        raptor_world_set_flag(world, RAPTOR_WORLD_FLAG_URI_INTERNING, 0);
        raptor_world_set_flag(world, RAPTOR_WORLD_FLAG_WWW_SKIP_INIT_FINISH, 1);
        raptor_world_set_flag(world, RAPTOR_WORLD_FLAG_LIBXML_GENERIC_ERROR_SAVE, 0);
        raptor_world_set_flag(world, RAPTOR_WORLD_FLAG_LIBXML_STRUCTURED_ERROR_SAVE, 0);
        if (raptor_world_open(world) != 0)
            throw Failure("the RDF library Raptor2 did not start");
        return world;
    }

    std::mutex mutex_;
    std::vector<raptor_world*> idle_;
};

std::string_view view(const unsigned char* text, std::size_t size) {
    return {reinterpret_cast<const char*>(text), size};
}

std::string_view view(raptor_uri* uri) {
    std::size_t size = 0;
    const unsigned char* text = uri != nullptr ? raptor_uri_as_counted_string(uri, &size) : nullptr;
    return view(text, size);
}

/// Raptor also warns of what RDF allows, and then reads it rightly. After other warnings it skips.
bool isMereAdvice(std::string_view message) {
    constexpr auto advice = std::to_array<std::string_view>(
        {"is an unknown RDF namespaced element", "Unknown RDF namespace property attribute",
         "without the RDF namespace has been deprecated", "Unknown rdf:parseType value",
         "not in Unicode Normal Form"});
    return std::ranges::any_of(advice, [&](std::string_view words) {
        return message.find(words) != std::string_view::npos;
    });
}

} // namespace

Raptor::Raptor(std::string blankScope)
    : world_(Worlds::all().borrow()), blankScope_(std::move(blankScope)) {
    raptor_world_set_log_handler(world_, this, [](void* self, raptor_log_message* message) {
        std::optional<Diagnostic>& fault = static_cast<Raptor*>(self)->fault_;
        const int line = message->locator != nullptr ? message->locator->line : 0;
        if (!fault && message->level >= (isMereAdvice(message->text) ? RAPTOR_LOG_LEVEL_ERROR
                                                                     : RAPTOR_LOG_LEVEL_WARN))
            fault = Diagnostic{.message = toUtf8(toCodePoints(trimmed(message->text)))};
        // An unknown prefix has no line, but the syntax error that it causes does.
        if (fault && fault->place.line == 0 && line > 0)
            fault->place.line = line;
    });
    // Raptor's own labels for `[]` could be those of the file's other nodes. Ours start with #,
    // which no label in a file can.
    raptor_world_set_generate_bnodeid_handler(world_, this, [](void* self, unsigned char* given) {
        if (given != nullptr)
            return given;
        const std::string label = concat('#', ++static_cast<Raptor*>(self)->anonymousCount_);
        return static_cast<unsigned char*>(
            std::memcpy(raptor_alloc_memory(label.size() + 1), label.c_str(), label.size() + 1));
    });
}

Raptor::~Raptor() {
    Worlds::all().giveBack(world_);
}

std::string Raptor::keyOfTerm(const raptor_term& term) const {
    if (term.type == RAPTOR_TERM_TYPE_URI)
        return iriKey(view(term.value.uri));
    if (term.type == RAPTOR_TERM_TYPE_BLANK)
        return keyOf({RdfTerm::Kind::Blank,
                      concat(blankScope_, reinterpret_cast<const char*>(term.value.blank.string))});
    const raptor_term_literal_value& literal = term.value.literal;
    return keyOf({.text = view(literal.string, literal.string_len),
                  .language = view(literal.language, literal.language_len),
                  .datatype = view(literal.datatype)});
}

Raptor::TermPtr Raptor::termOf(std::string_view text, std::string_view whole) {
    buffer_ = text; // Raptor decodes in place.
    TermPtr term(raptor_new_term_from_counted_string(
                     world_, reinterpret_cast<unsigned char*>(buffer_.data()), buffer_.size()),
                 raptor_free_term);
    if (fault_ || !term)
        throw Failure(concat(cited(whole), " is malformed", fault_ ? ": " + fault_->message : ""));
    return term;
}

std::string Raptor::keyOfText(std::string_view text) {
    if (findEscapedNul(text) != std::string_view::npos)
        throw Failure(std::string(escapedNulMessage));
    const bool mayBeTyped = text.starts_with('"') && text.ends_with('>');
    const std::size_t quote = mayBeTyped ? text.rfind("\"^^<") : std::string_view::npos;
    if (quote == std::string_view::npos)
        return keyOfTerm(*termOf(text, text));
    // Given both at once, Raptor leaks the datatype.
    const TermPtr literal = termOf(text.substr(0, quote + 1), text);
    const TermPtr datatype = termOf(text.substr(quote + 3), text);
    return keyOf({.text = view(literal->value.literal.string, literal->value.literal.string_len),
                  .datatype = view(datatype->value.uri)});
}

std::size_t findEscapedNul(std::string_view text) {
    for (std::size_t at = 0; (at = text.find('\\', at)) != std::string_view::npos; at += 2)
        if (text.substr(at).starts_with("\\u0000") || text.substr(at).starts_with("\\U00000000"))
            return at;
    return std::string_view::npos;
}

} // namespace dltl::core

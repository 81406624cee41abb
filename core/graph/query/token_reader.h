// What the parsers of queries share: the next token, prefixes, constant terms, and errors.
#pragma once

#include "base/diagnostic.h"
#include "graph/lexer.h"
#include "graph/term.h"

#include <optional>
#include <vector>

namespace dltl::core {

class TokenReader {
public:
    /// `rdf:`, `rdfs:` and `xsd:` need no declaration.
    explicit TokenReader(std::string_view source, Prefixes prefixes = {});

    const RdfToken& peek() const { return next_; }
    RdfToken peekSecond() const { return RdfLexer(lexer_).next(); }
    bool sees(RdfToken::Kind kind) const { return next_.kind == kind; }
    RdfToken take();
    /// Takes the symbol or keyword if it comes next.
    bool accept(std::string_view spelling);
    void expect(std::string_view spelling);
    RdfToken expect(RdfToken::Kind kind, std::string_view what);

    /// Takes `(item, item, ...)`, which may be empty.
    template <typename TakeItem>
    void takeList(const TakeItem& takeItem) {
        expect("(");
        if (!peek().is(")"))
            do
                takeItem();
            while (accept(","));
        expect(")");
    }

    /// The comment lines right above the next token, joined.
    const std::string& comment() const { return comment_; }

    void takePrefixes();
    const Prefixes& prefixes() const { return prefixes_; }
    /// An IRI in brackets or with a prefix, if one comes next.
    std::optional<std::string> takeIri();
    /// The key of the IRI or literal, if one comes next.
    std::optional<std::string> takeConstant();

    // Each of these throws a Failure at the token.
    [[noreturn]] void fail(const std::string& message, const RdfToken& token) const;
    /// Names the feature instead, if the next token starts one of SPARQL that is not supported.
    [[noreturn]] void failExpecting(std::string_view what) const;
    [[noreturn]] void refuse(std::string_view feature, const RdfToken& token) const;

    void warn(const std::string& message, const RdfToken& token);
    std::vector<Diagnostic> warnings;

private:
    Diagnostic locate(Diagnostic diagnostic, const RdfToken& token) const;
    std::string decode(std::string_view escaped, const RdfToken& token) const;
    std::string takeString();
    std::string takeNumber();

    std::string_view source_;
    RdfLexer lexer_;
    RdfToken next_{.line = 0};
    std::string comment_;
    Prefixes prefixes_;
};

} // namespace dltl::core

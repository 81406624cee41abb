#include "graph/query/filters.h"

#include "base/percent_encoding.h"
#include "base/ranges.h"
#include "base/text.h"
#include "expr/context.h"
#include "expr/letter_case.h"
#include "graph/query/literals.h"

#include <QByteArray>

#include <cmath>

namespace dltl::core {
namespace {

using Terms = std::span<const RdfTerm>;
using TermKind = RdfTerm::Kind;

FilterValue truth(std::optional<bool> value) {
    return value ? FilterValue(xsdKey(*value ? "true" : "false", "boolean")) : std::nullopt;
}

FilterValue negated(std::optional<bool> value) {
    return value ? truth(!*value) : std::nullopt;
}

/// A text in the language of the string that it was made of.
FilterValue inLanguageOf(const RdfTerm& source, std::string_view text) {
    return source.isString() ? FilterValue(keyOf({.text = text, .language = source.language}))
                             : std::nullopt;
}

FilterValue plainIf(bool isValid, std::string_view text) {
    return isValid ? FilterValue(keyOf({.text = text})) : std::nullopt;
}

bool areComparableStrings(Terms two) {
    return two[0].isString() && two[1].isString() &&
           (two[1].language.empty() || two[1].language == two[0].language);
}

FilterValue stringTest(Terms two, bool outcome) {
    return areComparableStrings(two) ? truth(outcome) : std::nullopt;
}

template <typename Relation>
FilterValue compare(Terms two, Regexes& /*regexes*/) {
    const std::optional<std::partial_ordering> order = orderOf(two[0], two[1]);
    if (!order)
        return std::nullopt;
    return truth(*order != std::partial_ordering::unordered &&
                 Relation()(std::is_lt(*order) ? -1 : int{std::is_gt(*order)}, 0));
}

template <TermKind Wanted>
FilterValue isKind(Terms one, Regexes& /*regexes*/) {
    return truth(one[0].kind == Wanted);
}

template <bool IsAfter>
FilterValue textBeforeOrAfter(Terms two, Regexes& /*regexes*/) {
    const std::string_view text = two[0].text;
    const std::size_t at = text.find(two[1].text);
    if (!areComparableStrings(two) || at == std::string_view::npos)
        return plainIf(areComparableStrings(two), "");
    return inLanguageOf(two[0],
                        IsAfter ? text.substr(at + two[1].text.size()) : text.substr(0, at));
}

FilterValue datatype(Terms one, Regexes& /*regexes*/) {
    const RdfTerm& term = one[0];
    if (term.kind != TermKind::Literal)
        return std::nullopt;
    return iriKey(!term.language.empty() ? concat(rdfNamespace, "langString")
                  : term.isString()      ? concat(xsdNamespace, "string")
                                         : std::string(term.datatype));
}

FilterValue languageMatches(Terms two, Regexes& /*regexes*/) {
    if (!two[0].isPlainString() || !two[1].isPlainString())
        return std::nullopt;
    return truth(two[1].text == "*"
                     ? !two[0].text.empty()
                     : (lowered(two[0].text) + '-').starts_with(lowered(two[1].text) + '-'));
}

FilterValue substring(Terms terms, Regexes& /*regexes*/) {
    const std::u32string text = toCodePoints(terms[0].text);
    const auto size = static_cast<double>(text.size());
    const std::optional<double> start = numberOf(terms[1]);
    const std::optional<double> length = terms.size() > 2 ? numberOf(terms[2]) : HUGE_VAL;
    if (!start || !length)
        return std::nullopt;
    const double first = std::floor(*start + 0.5) - 1;
    const double begin = std::max(first, 0.0);
    const double end = std::min(first + std::floor(*length + 0.5), size);
    return inLanguageOf(terms[0], begin < end
                                      ? toUtf8(text.substr(static_cast<std::size_t>(begin),
                                                           static_cast<std::size_t>(end - begin)))
                                      : "");
}

FilterValue concatenation(Terms terms, Regexes& /*regexes*/) {
    std::string text;
    std::string_view language = terms.empty() ? "" : terms[0].language;
    for (const RdfTerm& term : terms) {
        if (!term.isString())
            return std::nullopt;
        text += term.text;
        language = term.language == language ? language : "";
    }
    return keyOf({.text = text, .language = language});
}

FilterValue regex(Terms terms, Regexes& regexes) {
    return terms[0].isString() ? truth(regexes.matches(terms[0].text, terms[1], terms[2]))
                               : std::nullopt;
}

FilterValue replace(Terms terms, Regexes& regexes) {
    const std::optional<std::string> text =
        regexes.replaced(terms[0].text, terms[1], terms[2].text, terms[3]);
    return text && terms[2].isPlainString() ? inLanguageOf(terms[0], *text) : std::nullopt;
}

FilterValue encodeForUri(Terms one, Regexes& /*regexes*/) {
    return plainIf(one[0].isString(), percentEncoded(one[0].text));
}

FilterValue length(Terms one, Regexes& /*regexes*/) {
    return one[0].isString() ? FilterValue(xsdKey(concat(characterCount(one[0].text)), "integer"))
                             : std::nullopt;
}

constexpr auto functions = std::to_array<FilterFunction>({
    {"||"},
    {"&&"},
    {"IN", 1, std::string_view::npos},
    {"BOUND", 1, 1},
    {"!", 1, 1, [](Terms t, Regexes&) { return negated(truthOf(t[0])); }},
    {"=", 2, 2, [](Terms t, Regexes&) { return truth(areEqual(t[0], t[1])); }},
    {"!=", 2, 2, [](Terms t, Regexes&) { return negated(areEqual(t[0], t[1])); }},
    {"<", 2, 2, compare<std::less<>>},
    {"<=", 2, 2, compare<std::less_equal<>>},
    {">", 2, 2, compare<std::greater<>>},
    {">=", 2, 2, compare<std::greater_equal<>>},
    {"SAMETERM", 2, 2, [](Terms t, Regexes&) { return truth(keyOf(t[0]) == keyOf(t[1])); }},
    {"ISIRI", 1, 1, isKind<TermKind::Iri>},
    {"ISURI", 1, 1, isKind<TermKind::Iri>},
    {"ISBLANK", 1, 1, isKind<TermKind::Blank>},
    {"ISLITERAL", 1, 1, isKind<TermKind::Literal>},
    {"ISNUMERIC", 1, 1, [](Terms t, Regexes&) { return truth(numberOf(t[0]).has_value()); }},
    {"STR", 1, 1,
     [](Terms t, Regexes&) { return plainIf(t[0].kind != TermKind::Blank, t[0].text); }},
    {"LANG", 1, 1,
     [](Terms t, Regexes&) { return plainIf(t[0].kind == TermKind::Literal, t[0].language); }},
    {"DATATYPE", 1, 1, datatype},
    {"LANGMATCHES", 2, 2, languageMatches},
    {"STRLEN", 1, 1, length},
    {"SUBSTR", 2, 3, substring},
    {"UCASE", 1, 1, [](Terms t, Regexes&) { return inLanguageOf(t[0], uppered(t[0].text)); }},
    {"LCASE", 1, 1, [](Terms t, Regexes&) { return inLanguageOf(t[0], lowered(t[0].text)); }},
    {"STRSTARTS", 2, 2,
     [](Terms t, Regexes&) { return stringTest(t, t[0].text.starts_with(t[1].text)); }},
    {"STRENDS", 2, 2,
     [](Terms t, Regexes&) { return stringTest(t, t[0].text.ends_with(t[1].text)); }},
    {"CONTAINS", 2, 2,
     [](Terms t, Regexes&) {
         return stringTest(t, t[0].text.find(t[1].text) != std::string_view::npos);
     }},
    {"STRBEFORE", 2, 2, textBeforeOrAfter<false>},
    {"STRAFTER", 2, 2, textBeforeOrAfter<true>},
    {"CONCAT", 0, std::string_view::npos, concatenation},
    {"ENCODE_FOR_URI", 1, 1, encodeForUri},
    {"REGEX", 2, 3, regex},
    {"REPLACE", 3, 4, replace},
});

std::string typeNameOf(const RdfTerm& term) {
    if (term.kind != TermKind::Literal)
        return term.kind == TermKind::Iri ? "an IRI" : "a blank node";
    if (term.isString())
        return term.language.empty() ? "a string" : "a string with a language";
    return term.xsdType().empty() ? "a literal of another datatype"
                                  : concat("an xsd:", term.xsdType());
}

class FilterEvaluator {
public:
    FilterEvaluator(const std::function<std::string_view(Slot)>& keyAt, Regexes& regexes)
        : keyAt_(keyAt), regexes_(regexes) {}

    std::optional<bool> holds(const Filter& filter) const {
        const FilterValue key = valueOf(filter);
        return key ? truthOf(termOf(*key)) : std::nullopt;
    }

    const std::string& typeError() const { return typeError_; }

private:
    FilterValue valueOf(const Filter& filter) const {
        if (filter.function == nullptr)
            return keyAt_(filter.slot).empty() ? std::nullopt : FilterValue(keyAt_(filter.slot));
        if (filter.function->name == "BOUND")
            return truth(valueOf(filter.operands[0]).has_value());
        if (filter.function->name == "IN")
            return membership(filter.operands);
        if (filter.function->call == nullptr)
            return junction(filter.operands, filter.function->name == "||",
                            [this](const Filter& operand) { return holds(operand); });

        std::vector<std::string> keys;
        for (const Filter& operand : filter.operands) {
            FilterValue key = valueOf(operand);
            if (!key)
                return std::nullopt;
            checkComputedSize(static_cast<double>(key->size()));
            keys.push_back(std::move(*key));
        }
        const std::vector<RdfTerm> terms = transformed(keys, termOf);
        FilterValue value = filter.function->call(terms, regexes_);
        if (!value)
            typeError_ = concat(filter.function->name, " to ",
                                join(transformed(terms, typeNameOf), " and "));
        return value;
    }

    FilterValue membership(std::span<const Filter> operands) const {
        const FilterValue sought = valueOf(operands[0]);
        return junction(operands.subspan(1), true, [&](const Filter& operand) {
            const FilterValue choice = valueOf(operand);
            return sought && choice ? areEqual(termOf(*sought), termOf(*choice)) : std::nullopt;
        });
    }

    /// `&&` or `||`. If one operand decides the result, an error in another is ignored.
    template <typename Test>
    static FilterValue junction(std::span<const Filter> operands, bool deciding, const Test& test) {
        bool hasError = false;
        for (const Filter& operand : operands) {
            const std::optional<bool> value = test(operand);
            if (value == deciding)
                return truth(deciding);
            hasError = hasError || !value;
        }
        return hasError ? std::nullopt : truth(!deciding);
    }

    const std::function<std::string_view(Slot)>& keyAt_;
    Regexes& regexes_;
    mutable std::string typeError_;
};

} // namespace

const FilterFunction* findFilterFunction(std::string_view name) {
    return findBy(functions, &FilterFunction::name, name);
}

bool passes(const Filter& filter, const std::function<std::string_view(Slot)>& keyAt,
            Regexes& regexes, std::set<std::string>& typeErrors) {
    const FilterEvaluator evaluator(keyAt, regexes);
    const std::optional<bool> outcome = evaluator.holds(filter);
    if (!outcome && !evaluator.typeError().empty())
        typeErrors.insert(evaluator.typeError());
    return outcome.value_or(false);
}

} // namespace dltl::core

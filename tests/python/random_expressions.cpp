#include "python/random_expressions.h"

#include "base/text.h"

#include <map>

namespace dltl::test {
namespace {

/// Alternatives are split by semicolons.
struct Grammar {
    std::string_view leaves;
    std::string_view native;
    std::string_view pythonOnly;
};

// Exponents and repeats are small literals (a unary plus refuses strings), so that CPython answers
// at once.
const std::map<char, Grammar> grammars = {
    {'#',
     {"0;1;-1;2;-3;7;-7;0.0;-0.0;0.5;-2.5;0.1;1e308;5e-324;True;False;9007199254740993;"
      "9007199254740992.0;9223372036854775807;-9223372036854775807;4294967296;"
      "18446744073709551616;float('nan');float('inf');x[V];y[V];x[V];y[V];x[I_POS];y[B]",
      "# + #;# - #;+# * +#;# / #;# // #;# % #;# // #;# % #;# ** 2;# ** -1;# ** 0.5;# ** 5;-#;~#;"
      "# & #;# | #;# ^ #;# << 33;# >> 2;abs(#);int(#);float(#);round(#);round(#, 1);round(#, -1);"
      "min(#, #);max(#, #);len($);len(?);int($);float($);$.find($);$.count($)",
      "sum([#, #]);divmod(#, #)[1];pow(#, 3);sum(1 for x in ?);sum(y[V] for c in $)"}},
    {'$',
     {"'';'a';'Ann';'é';'É';'ß';'日本';'😀';' 12 ';'1_0';'1e3';'nan';',';'k';x[S];y[S];x[S];y['S']",
      "$ + $;$ * 2;$[#];$[1:];$[::-1];$[-3:#];$.upper();$.lower();$.title();$.casefold();"
      "$.strip();$.strip($);$.replace($, $);$.zfill(6);str(#);str(None);min($, $);$.join([$, $])",
      "'%s' % #;'{}'.format(#);repr($);''.join(sorted($));f'{x[V]}{y[S]}'"}},
    {'?',
     {"();[1, 2.0];('a', None);{1, 'u'};{'u'};x[A];y[A];x[D];y[D];x[I_ATOM];{'k': 1}",
      "[$, $];($, 1);{$ + '', $[:]};? | ?;? & ?;? - ?;? + "
      "?;$.split();$.split($);$.partition($);set($);"
      "list($)[1:]",
      "[c for c in $];sorted($);frozenset(?);tuple(range(2))"}},
    {'@',
     {"None;x[D].get('k');y[D].get('s');x[D]['k'];x[V];y[S]",
      "#;#;#;#;$;$;?;# < #;# <= # < #;# == #;# != #;$ < $;$ == $;$ in $;$ in ?;# not in ?;? <= ?;"
      "? == ?;@ == @;@ < @;@ and @;@ or @;not @;@ if @ else @;@ is None;bool(@);$.isdigit();"
      "$.isalpha();$.startswith($);any(?);x == y;?.get(#);?.union($);?.index($)",
      "isinstance(@, float);(lambda v: not v)(@);all(c < $ for c in $)"}}};

} // namespace

std::string RandomExpressions::expand(std::string_view pattern, int depth) {
    constexpr std::string_view wrongTypes = "#$";
    std::string text;
    for (const char symbol : pattern) {
        if (!grammars.contains(symbol)) {
            text += symbol;
            continue;
        }
        const bool isMistyped = symbol != '@' && random_() % 15 == 0;
        const Grammar& grammar = grammars.at(isMistyped ? wrongTypes[random_() % 2] : symbol);
        const bool isPythonOnly = syntax_ == Syntax::AllOfPython && random_() % 6 == 0;
        const bool isLeaf = depth <= 0 || random_() % 6 == 0;
        const auto choices = core::split(isLeaf         ? grammar.leaves
                                         : isPythonOnly ? grammar.pythonOnly
                                                        : grammar.native,
                                         ';');
        const std::string_view choice = choices[random_() % choices.size()];
        const bool isNone = isMistyped && random_() % 3 == 0;
        text +=
            '(' + (isNone ? "None" : expand(choice, choice.size() > 1 ? depth - 1 : depth)) + ')';
    }
    return text;
}

} // namespace dltl::test

#include "support/random_formulas.h"

#include "base/text.h"

#include <set>

namespace dltl::test {

using core::concat;

// Every draw is a statement of its own, or stands between braces: the order in which arguments are
// evaluated differs between compilers, and a seed must give the same case everywhere.

std::string RandomFormulas::log(const std::vector<int>& lengths) {
    std::string text = "aE,aR,nT,nV,sK,$D,@S\n";
    for (std::size_t trace = 0; trace < lengths.size(); ++trace) {
        const bool isSorted = below(3) > 0;
        const bool isClean = below(2) > 0;
        std::size_t time = 0;
        for (int i = 0; i < lengths[trace]; ++i) {
            time = isSorted ? time + below(4) : below(60);
            const std::vector<std::string> cells = {
                pick({"a", "a", "b", "b", "c", ""}),
                below(12) == 0 ? "rare" : "",
                concat(time / 10, '.', time % 10),
                isClean ? pick({"0", "1", "2", "3", "-1"})
                        : pick({"0", "-0", "1", "2", "nan", "inf", "-inf", "1e308",
                                "9007199254740993"}),
                pick({"p", "p", "q", "r", ""}),
                isClean ? pick({"k=1", "k=2", "k=true", "k=2;j=1", "j=1;k=2"})
                        : pick({"k=1", "k=2", "k=p", "k=q", "k=nan", "j=1", ""}),
                pick({"p", "p;q", "q;p", ""})};
            text += concat('t', trace, ',', core::join(cells, "&"), '\n');
        }
    }
    return text;
}

std::string RandomFormulas::sparseCsvLog(const std::vector<int>& lengths) {
    logKind_ = LogKind::SparseCsv;
    std::string text = "case,activity,T,V,K,D,S\n";
    for (std::size_t trace = 0; trace < lengths.size(); ++trace)
        for (int i = 0; i < lengths[trace]; ++i)
            text += core::join({concat(trace), pick({"a", "a", "b", "b", "c", "rare"}),
                                below(8) == 0 ? "" : concat(i / 10, '.', i % 10),
                                pick({"", "0", "1", "2", "-1"}), pick({"", "p", "q"}), "",
                                pick({"", "pq"})},
                               ",") +
                    '\n';
    return text;
}

std::string RandomFormulas::moneyCsvLog(const std::vector<int>& lengths) {
    logKind_ = LogKind::MoneyCsv;
    std::string text = "case,activity,M,N,K,L,Y\n";
    for (std::size_t trace = 0; trace < lengths.size(); ++trace) {
        const bool isClean = trace % 2 == 0;
        for (int i = 0; i < lengths[trace]; ++i)
            text += core::join({concat(trace), pick({"a", "a", "b", "b", "c", "rare"}),
                                pick({"0.1", "0.2", "0.3", "0.4", "1", "1.1", "-0.7", "100.01",
                                      "100.11", isClean ? "0" : ""}),
                                pick({"0.1", "0.3", "0.30000000000000004", "0.3333333333333333",
                                      "0.4", "1e15"}),
                                pick({"0.1", "0.30", "0.3", "1", "01", "2", "10",
                                      isClean ? "9" : "tbd", isClean ? "0.4" : "NULL"}),
                                pick({"1", "1.0", "2", "002", "10", "0.2", isClean ? "9" : "$5"}),
                                pick({"Yes", "no", "Y", isClean ? "No" : "maybe"})},
                               ",") +
                    '\n';
    }
    return text;
}

std::string RandomFormulas::moneyPattern() {
    return pick({"@[M] - %[M] ~ ^",
                 "abs(@[M] - %[M]) ~ ^",
                 "max(@[M], %[M]) ~ 1.5 * min(@[M], %[M])",
                 "@[M] + %[M] ~ ^",
                 "@[M] ~ %[M] + ^",
                 "@[M] * %[M] ~ 0.03",
                 "(@[M] - %[M]) * 1.19 ~ 0.119",
                 "(@[M] + %[K]) / 100 ~ 0.003",
                 "@[M] / %[M] ~ 3",
                 "@[M] // 0.1 ~ %[L]",
                 "round(@[M] * 1.5, 1) ~ %[M]",
                 "@[N] - %[M] ~ ^",
                 "%[N] + @[N] ~ 0.7",
                 "@[K] ~ %[K]",
                 "@[K] == %[K]",
                 "@[K] == %[L]",
                 "@[K] == %[M]",
                 "@[K] == %[M] and @[K] == %[K]",
                 "%[L] ~ @[M]",
                 "@[K] - %[L] ~ ^",
                 "@[K] + %[K] ~ ^",
                 "@[K] ~ ^",
                 "@[K] ~ '1'",
                 "%[K] in (1, '0.3', 'tbd')",
                 "@[L] in (%[K], 2)",
                 "max(@[K], %[L]) ~ ^",
                 "@[K].strip() ~ %[L]",
                 "@[Y]",
                 "@[Y] == %[Y]"});
}

std::string RandomFormulas::formula(int size, int temporalDepth) {
    return below(4) == 0 ? subformula(size, temporalDepth, "")
                         : concat("x.(", subformula(size, temporalDepth, "x"), ")");
}

std::string RandomFormulas::partnerSearch() {
    const auto side = [&] {
        return core::join(
            {"y.(", pick({"b &", "b ->", "!c &", "rare &", "a |", "", ""}), data("xy"),
             below(3) == 0 ? core::join({pick({"&", "|", "->"}), data("xy")}, " ") : "", ")"},
            " ");
    };
    const std::string search =
        below(3) == 0
            ? core::join({below(2) == 0 ? side() : pick({"!rare", "a"}), pick({"U", "S", "W", "R"}),
                          side()},
                         " ")
            : core::join(
                  {pick({"F", "G", "O", "H", "X F", "Y O", "X G", "Y H", "F5", "O40"}), side()},
                  " ");
    return concat("x.(", pick({"", "a -> ", "b & "}), "(", search, "))");
}

std::string RandomFormulas::subformula(int size, int temporalDepth, const std::string& bound) {
    if (size <= 1) {
        if (bound.empty() || below(3) == 0)
            return pick(
                {"a", "b", "c", "rare", "true", "false", "absent", "(X false)", "(Y false)"});
        const std::string variable = pick({"x", "y", "z"});
        return below(4) == 0 ? data(bound) : concat(variable, ".(", data(bound + variable), ")");
    }
    const bool searches = temporalDepth > 0 && below(2) == 0;
    const int depth = temporalDepth - (searches ? 1 : 0);
    switch (below(5)) {
    case 0: {
        const std::string variable = pick({"x", "y", "z"});
        return concat(variable, ".(", subformula(size - 1, temporalDepth, bound + variable), ")");
    }
    case 1:
    case 2:
        return core::join({searches
                               ? pick({"F", "G", "O", "H", "F", "G", "O", "H", "F1", "O1", "F2",
                                       "O3", "F65", "O64"})
                               : pick({"!", "!", "X", "Y", "WX", "WY", "X2", "Y3", "X64", "Y63"}),
                           subformula(size - 1, depth, bound)},
                          " ");
    default:
        const int left = 1 + static_cast<int>(below(size - 1));
        return core::join(
            {"(", subformula(left, depth, bound),
             searches ? pick({"U", "S", "W", "R"}) : pick({"&", "&", "|", "|", "->", "<->"}),
             subformula(size - left, depth, bound), ")"},
            " ");
    }
}

std::string RandomFormulas::data(const std::string& bound) {
    std::vector<std::string> variables;
    for (const char letter : std::set(bound.begin(), bound.end()))
        variables.emplace_back(1, letter);
    return concat("\"(", core::join(variables, ","), ")", condition(2, bound), "\"");
}

std::string RandomFormulas::condition(int depth, const std::string& bound) {
    const std::size_t shape = depth == 0 ? 9 : below(10);
    if (shape == 0)
        return concat("not (", condition(depth - 1, bound), ")");
    if (shape > 3)
        return comparison(bound);
    return core::join({"(", condition(depth - 1, bound), shape == 1 ? "or" : "and",
                       condition(depth - 1, bound), ")"},
                      " ");
}

std::string RandomFormulas::plainPattern() {
    return pick({
        "@[V] ~ %[V]",
        "%[K] ~ @[K]",
        "@[K] == %[K]",
        "@[V] == %[V]",
        "@[K] != %[K]",
        "@[T] - %[T] ~ ^",
        "%[T] - @[T] ~ ^",
        "^ ~ @[T] - %[T] ~ ^",
        "abs(@[T] - %[T]) ~ ^",
        "max(@[V], %[V], ^) ~ 2 * min(%[V], @[V])",
        "@[T] ~ %[T] + ^",
        "@[#] ~ %[#] + 3",
        "@[#] - %[#] ~ 2",
        "-(@[V] - %[T]) * ^ ~ @[T]",
        "@[V] / %[V] ~ ^",
        "%[T] / @[V] ~ ^",
        "@[V] * %[V] ~ ^",
        "@[V] + %[V] ~ %[T]",
        "@[#] + 9007199254740990 - %[#] ~ 9007199254740993",
        "@[D]['k'] ~ %[D]['k']",
        "@[D].get('k') ~ %[D].get('k')",
        "@[D].get('k') - %[V] ~ ^",
        "@[V] - %[V] ~ %[D].get('k')",
        "@[D] == %[D]",
        "@[S] ~ %[S]",
        "%[K] in @[S]",
        "@ != %",
        "'p' in @[S]",
        // Only on a .mod log may text plainly meet a number.
        logKind_ == LogKind::Mod ? "@[K] ~ %[V]" : "@[K].lower() ~ %[V]",
        "(@[K], @[V]) == (%[K], %[V])",
        "@[I_ATOM] == %[I_ATOM]",
        "@[K] + %[K] ~ 'pq'",
        "PROP.SAME_KEY_VALUE(@[D], %[D], 'k')",
        "PROP.diff_pos(%, @, 2)",
        "%[V] ~ ^",
        "@[V] ~ ^",
        "%[D]['k'] ~ 1",
        "@[K] == 'p'",
        "%[V]",
        "1 / 0",
    });
}

/// In the patterns, @ is the innermost variable, % is any, ~ a comparison and ^ a number.
std::string RandomFormulas::comparison(const std::string& bound) {
    const std::string pattern = logKind_ == LogKind::MoneyCsv ? moneyPattern() : plainPattern();
    const char other = bound[below(std::max<std::size_t>(bound.size() - 1, 1))];
    std::string text;
    for (const char c : pattern) {
        if (c == '~')
            text += pick({"==", "!=", "<", "<=", ">", ">="});
        else if (c == '^')
            text += pick({"0", "0.1", "0.3", "1", "2", "-1", "0.7"});
        else
            text += c == '@' ? bound.back() : c == '%' ? other : c;
    }
    return text;
}

} // namespace dltl::test

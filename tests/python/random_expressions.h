// Seeded data expressions over the events x and y, that dwell on Python's corners.
#pragma once

#include <random>
#include <string>
#include <vector>

namespace dltl::test {

class RandomExpressions {
public:
    enum class Syntax { Native, AllOfPython };

    static constexpr std::string_view log = "aE,nV,sS,@A,$D,bB\n"
                                            "t,a&4&Héllo Ann&u;v&k=1;s=é;on=true&true\n"
                                            "t,b&-2.5&&&k=-7&false\n"
                                            "t,a&0&12&v&&true\n"
                                            "t,c&nan&ǅß İ&é&k=x&false\n"
                                            "t,b&-0.0&日本語&u&k=0;s=&true\n"
                                            "t,a&1e18&-3.5&u;é&on=false&false\n"
                                            "t,c&-inf&a,b&&k=3&true\n";

    explicit RandomExpressions(unsigned seed, Syntax syntax = Syntax::Native)
        : random_(seed), syntax_(syntax) {}

    std::string any(int depth) { return expand("@", depth); }

private:
    /// `#` stands for a number, `$` a string, `?` a container and `@` anything; mostly.
    std::string expand(std::string_view pattern, int depth);

    std::mt19937 random_;
    Syntax syntax_;
};

} // namespace dltl::test

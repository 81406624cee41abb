#include "engine/kernels.h"

namespace dltl::core {
namespace {

using Word = BitVector::Word;
constexpr std::size_t wordBits = BitVector::wordBits;

/// result[i] = g[i] | (passes[i] & result[i - 1]), which is how a carry moves through an addition.
template <typename Passes>
void carryUp(std::span<Word> g, Passes passes) {
    Word carry = 0;
    for (std::size_t w = 0; w < g.size(); ++w) {
        const Word p = passes(w);
        const Word either = g[w] | p;
        const Word carriesIn = (either + g[w] + carry) ^ either ^ g[w];
        g[w] |= p & carriesIn;
        carry = g[w] >> (wordBits - 1);
    }
}

/// result[i] = g[i] | (passes[i] & result[i + 1]). No adder runs this way, so the reach of each
/// bit is doubled six times.
template <typename Passes>
void carryDown(std::span<Word> g, Passes passes) {
    Word carry = 0;
    for (std::size_t w = g.size(); w-- > 0;) {
        Word result = g[w];
        Word blocked = ~passes(w);
        if (blocked == 0 && (carry != 0 || result == 0)) { // Usual on long traces.
            g[w] = 0 - carry;
            continue;
        }
        for (std::size_t reach = 1; reach < wordBits; reach *= 2) {
            result |= ~blocked & (result >> reach);
            blocked |= blocked >> reach;
        }
        g[w] = result | (~blocked & (0 - carry));
        carry = g[w] & 1;
    }
}

template <typename Passes>
void carry(Direction direction, BitVector& g, Passes passes) {
    if (direction == Direction::Future)
        carryDown(g.words(), passes);
    else
        carryUp(g.words(), passes);
    g.clearTail();
}

} // namespace

Kernels::Kernels(const EventLog& log, Direction direction)
    : direction_(direction),
      ends_(direction == Direction::Future ? log.lastEvents() : log.firstEvents()) {}

BitVector Kernels::step(const BitVector& f, std::size_t k) const {
    return k == 1 ? shifted(f, 1) - ends_ : shifted(f, k) & allOfNext(~ends_, k);
}

BitVector Kernels::run(const BitVector& f, std::size_t k) const {
    return k == 1 ? f : allOfNext(f, k) & allOfNext(~ends_, k - 1);
}

BitVector Kernels::until(const BitVector& f, BitVector g, bool isWeak) const {
    if (isWeak)
        g |= f & ends_;
    carry(direction_, g,
          [f = f.words(), ends = ends_.words()](std::size_t w) { return f[w] & ~ends[w]; });
    return g;
}

BitVector Kernels::eventually(BitVector g) const {
    carry(direction_, g, [ends = ends_.words()](std::size_t w) { return ~ends[w]; });
    return g;
}

BitVector Kernels::within(const BitVector& g, std::size_t k) const {
    return eventually(g) - allOfNext(~g, k);
}

BitVector Kernels::shifted(const BitVector& bits, std::size_t k) const {
    BitVector result(bits.size());
    const std::span<const Word> in = bits.words();
    const std::span<Word> out = result.words();
    const std::size_t skipped = k / wordBits;
    const std::size_t offset = k % wordBits;
    if (skipped >= in.size())
        return result;
    // Shifting in two steps gives 0 for an offset of 0, where a shift by 64 would be undefined.
    const std::size_t last = in.size() - 1 - skipped;
    if (direction_ == Direction::Future) {
        for (std::size_t w = 0; w < last; ++w)
            out[w] = in[w + skipped] >> offset | in[w + skipped + 1] << 1
                                                                     << (wordBits - 1 - offset);
        out[last] = in.back() >> offset;
    } else {
        out[skipped] = in[0] << offset;
        for (std::size_t w = 1; w <= last; ++w)
            out[w + skipped] = in[w] << offset | in[w - 1] >> 1 >> (wordBits - 1 - offset);
    }
    result.clearTail();
    return result;
}

BitVector Kernels::allOfNext(BitVector bits, std::size_t k) const {
    for (std::size_t covered = 1; covered < k;) {
        const std::size_t more = std::min(covered, k - covered);
        bits &= shifted(bits, more);
        covered += more;
    }
    return bits;
}

} // namespace dltl::core

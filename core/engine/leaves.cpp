#include "engine/leaves.h"

#include "base/parallel.h"
#include "engine/binding.h"
#include "expr/comparison.h"

#include <atomic>
#include <cstring>

namespace dltl::core {
namespace {

using Word = BitVector::Word;
constexpr std::size_t wordBits = BitVector::wordBits;

/// The word whose bits say which of up to 64 cells match. Compilers vectorise the comparison into
/// bytes, and one multiplication gathers the low bits of eight bytes.
template <typename Cell, typename Matches>
Word packMatches(const Cell* cells, std::size_t count, const Matches& matches) {
    static_assert(std::endian::native == std::endian::little);
    std::array<std::uint8_t, wordBits> flags{};
    for (std::size_t i = 0; i < count; ++i)
        flags[i] = matches(cells[i]) ? 1 : 0;
    Word word = 0;
    for (std::size_t i = 0; i < wordBits; i += 8) {
        Word eight = 0;
        std::memcpy(&eight, &flags[i], sizeof eight);
        word |= (eight * 0x0102040810204080 >> 56) << i;
    }
    return word;
}

template <typename Cell, typename Matches>
void setMatching(const std::vector<Cell>& cells, const Run& run, BitVector& bits, Matches matches) {
    constexpr std::size_t wordsPerTask = 4'096;
    const std::span<Word> words = bits.words();
    const std::size_t fullWords = cells.size() / wordBits;
    const std::size_t tasks = (fullWords + wordsPerTask - 1) / wordsPerTask;
    parallelFor(run.options.threads, tasks, [&](std::size_t task) {
        const Matches local = matches; // No store can alias this copy.
        const std::size_t end = std::min(fullWords, (task + 1) * wordsPerTask);
        for (std::size_t w = task * wordsPerTask; w < end; ++w)
            words[w] |= packMatches(&cells[w * wordBits], wordBits, local);
    });
    if (fullWords < words.size())
        words.back() |= packMatches(&cells[fullWords * wordBits], cells.size() % wordBits, matches);
}

/// `x[N] < 3` and the like, which cannot raise and so need not mind where they matter.
std::optional<BitVector> compareWithConstant(const PlanNode& node, const Run& run) {
    const Expression& test = *node.test;
    if (test.kind != Expression::Kind::Compare || test.op > Operator::GreaterEqual)
        return std::nullopt;
    const Column* column = test.operand(0).column;
    const Value constant = test.operand(1).constant;
    if (column == nullptr || column->isCoded() || !constant.isExactAsFloat())
        return std::nullopt;
    BitVector bits(run.log.eventCount());
    setMatching(column->numbers, run, bits,
                [op = test.op, bound = constant.real(), expected = node.expected](double number) {
                    return compareAs(op, number, bound) == expected;
                });
    return bits;
}

enum class Outcome : std::uint8_t { Unknown, Passes, DoesNotPass, Raises };

/// Evaluates a test at the events of one chunk, in order.
class ChunkTester {
public:
    ChunkTester(const PlanNode& test, const Run& run, Faults& faults)
        : test_(test), context_(run.log, run.job), faults_(faults) {}

    Outcome at(EventIndex event) {
        context_.job.throwIfCancelled();
        context_.bindings[presentVariable] = event;
        const Value value = evaluateAt(test_.span, *test_.test, context_);
        if (!value.isError())
            return value.isTruthy() == test_.expected ? Outcome::Passes : Outcome::DoesNotPass;
        faults_.add(test_, event, value.text());
        return Outcome::Raises;
    }

    /// The same, through a memory that all chunks share for the event's value.
    Outcome at(EventIndex event, std::atomic<Outcome>& remembered) {
        Outcome outcome = remembered.load(std::memory_order_relaxed);
        if (outcome == Outcome::Unknown || (outcome == Outcome::Raises && faults_.empty()))
            remembered.store(outcome = at(event), std::memory_order_relaxed);
        return outcome;
    }

private:
    const PlanNode& test_;
    Context context_;
    Faults& faults_;
};

} // namespace

BitVector eventsWithAtoms(const std::vector<AtomId>& atoms, const Run& run) {
    std::map<const Column*, std::vector<std::uint32_t>> codesOfColumn;
    for (const AtomId atom : atoms)
        for (const AtomSource source : run.log.sourcesOf(atom))
            codesOfColumn[source.column].push_back(source.code);

    BitVector bits(run.log.eventCount());
    for (const auto& [column, codes] : codesOfColumn) {
        if (codes.size() == 1) {
            setMatching(column->codes, run, bits,
                        [wanted = codes[0]](std::uint32_t code) { return code == wanted; });
            continue;
        }
        std::vector<std::uint8_t> isWanted(column->values.size());
        for (const std::uint32_t code : codes)
            isWanted[code] = 1;
        setMatching(column->codes, run, bits,
                    [table = isWanted.data()](std::uint32_t code) { return table[code] != 0; });
    }
    return bits;
}

BitVector eventsPassing(const PlanNode& test, const BitVector& care, const Run& run,
                        Faults& faults) {
    constexpr std::size_t worthThreads = 8'192;
    if (std::optional<BitVector> bits = compareWithConstant(test, run))
        return std::move(*bits) & care;

    const Column* column = onlyColumnRead(*test.test);
    const bool isPerValue = column != nullptr && column->isCoded();
    std::vector<std::atomic<Outcome>> outcomes(isPerValue ? column->values.size() : 0);

    BitVector bits(care.size());
    forEachChunk(run, care, worthThreads, faults, [&](EventRange chunk, Faults& found) {
        ChunkTester tester(test, run, found);
        care.forEachSet(chunk.begin, chunk.end, [&](std::size_t index) {
            const auto event = static_cast<EventIndex>(index);
            const Outcome outcome =
                isPerValue ? tester.at(event, outcomes[column->codes[event]]) : tester.at(event);
            bits.words()[index / wordBits] |= Word{outcome == Outcome::Passes}
                                              << (index % wordBits);
        });
    });
    return bits;
}

} // namespace dltl::core

#include "engine/leaves.h"

#include "base/parallel.h"

#include <atomic>
#include <cstring>

namespace dltl::core {
namespace {

using Word = BitVector::Word;

/// The word whose bits say which of up to 64 cells match. Compilers vectorise the comparison into
/// bytes, and one multiplication gathers the low bits of eight bytes.
template <typename Cell, typename Matches>
Word packMatches(const Cell* cells, std::size_t count, const Matches& matches) {
    static_assert(std::endian::native == std::endian::little);
    std::array<std::uint8_t, BitVector::wordBits> flags{};
    for (std::size_t i = 0; i < count; ++i)
        flags[i] = matches(cells[i]) ? 1 : 0;
    Word word = 0;
    for (std::size_t i = 0; i < BitVector::wordBits; i += 8) {
        Word eight = 0;
        std::memcpy(&eight, &flags[i], sizeof eight);
        word |= (eight * 0x0102040810204080 >> 56) << i;
    }
    return word;
}

template <typename Cell, typename Matches>
void setMatching(const std::vector<Cell>& cells, const CheckState& check, BitVector& bits,
                 Matches matches) {
    constexpr std::size_t wordsPerTask = 4'096;
    const std::span<Word> words = bits.words();
    const std::size_t fullWords = cells.size() / BitVector::wordBits;
    const std::size_t tasks = (fullWords + wordsPerTask - 1) / wordsPerTask;
    parallelFor(check.options.threads, tasks, [&](std::size_t task) {
        const Matches local = matches; // No store can alias this copy.
        const std::size_t end = std::min(fullWords, (task + 1) * wordsPerTask);
        for (std::size_t w = task * wordsPerTask; w < end; ++w) {
            // The processor's own prefetching stops at the end of each page.
            const Cell* ahead = &cells[std::min(w + 16, end - 1) * BitVector::wordBits];
            for (std::size_t i = 0; i < BitVector::wordBits; i += 64 / sizeof(Cell))
                __builtin_prefetch(ahead + i);
            words[w] |= packMatches(&cells[w * BitVector::wordBits], BitVector::wordBits, local);
        }
    });
    if (fullWords < words.size())
        words.back() |= packMatches(&cells[fullWords * BitVector::wordBits],
                                    cells.size() % BitVector::wordBits, matches);
}

/// `x[N] < 3` and the like, which cannot raise where there is a value, and so need not mind where
/// they matter.
std::optional<BitVector> compareWithConstant(const PlanNode& node, const CheckState& check) {
    const Expression& test = *node.test;
    if (test.kind != Expression::Kind::Compare || !isRelational(test.op))
        return std::nullopt;
    const Column* column = test.operand(0).column;
    const Value constant = test.operand(1).constant;
    if (column == nullptr || column->isCoded() || !constant.isExactAsFloat())
        return std::nullopt;
    BitVector bits(check.log.eventCount());
    // A loop for each operator, so that none asks at every cell which it is.
    const auto setIf = [&](auto holds) {
        setMatching(column->numbers, check, bits, [holds, bound = constant.real()](double number) {
            return holds(number, bound);
        });
    };
    switch (test.op) {
    case Operator::Equal:
        setIf(std::equal_to());
        break;
    case Operator::NotEqual:
        setIf(std::not_equal_to());
        break;
    case Operator::Less:
        setIf(std::less());
        break;
    case Operator::LessEqual:
        setIf(std::less_equal());
        break;
    case Operator::Greater:
        setIf(std::greater());
        break;
    default:
        setIf(std::greater_equal());
    }
    return node.expected ? bits : ~bits;
}

BitVector passingInBatches(const PlanNode& test, const BitVector& care, const CheckState& check,
                           Faults& faults) {
    constexpr std::size_t worthThreads = 32'768;
    BitVector bits(care.size());
    forEachChunk(
        check, care, worthThreads, faults, [&](EventRange chunk, Context& context, Faults& found) {
            forEachBatch(care, chunk, check.job, [&](std::span<const EventIndex> events) {
                std::array<bool, batchSize> passes;
                runTests(test, {events.size(), events.data()}, 0, context, found, passes.data());
                setWhere(events, passes.data(), bits);
            });
        });
    return bits;
}

/// `column` is the only one that the test reads, and has a value throughout `care`; or null.
BitVector passingAmong(const PlanNode& test, const Column* column, const BitVector& care,
                       const CheckState& check, Faults& faults) {
    constexpr std::size_t worthThreads = 8'192;
    if (std::optional<BitVector> bits = compareWithConstant(test, check))
        return std::move(*bits) & care;

    const bool isPerValue = column != nullptr && column->isCoded();
    if (!isPerValue && suitsBatches(*test.test))
        return passingInBatches(test, care, check, faults);
    std::vector<std::atomic<TestRun>> outcomes(isPerValue ? column->values.size() : 0);

    BitVector bits(care.size());
    forEachChunk(
        check, care, worthThreads, faults, [&](EventRange chunk, Context& context, Faults& found) {
            forEachEvent(care, chunk, check.job, [&](EventIndex event) {
                // The chunks share what they learn of each value, but each records its own first
                // fault.
                std::atomic<TestRun>* const known =
                    isPerValue ? &outcomes[column->codes[event]] : nullptr;
                TestRun outcome =
                    isPerValue ? known->load(std::memory_order_relaxed) : TestRun::NotRun;
                if (outcome == TestRun::NotRun || (outcome == TestRun::Raises && found.empty())) {
                    outcome = runTest(test, event, context, found);
                    if (isPerValue)
                        known->store(outcome, std::memory_order_relaxed);
                }
                bits.words()[event / BitVector::wordBits] |= Word{outcome == TestRun::Passes}
                                                             << (event % BitVector::wordBits);
            });
        });
    return bits;
}

} // namespace

BitVector eventsWithAtoms(const std::vector<AtomId>& atoms, const CheckState& check) {
    std::map<const Column*, std::vector<std::uint32_t>> codesOfColumn;
    BitVector bits(check.log.eventCount());
    for (const AtomId atom : atoms) {
        if (atom >= check.log.atoms().size())
            bits |= *check.standIn;
        else
            for (const AtomSource source : check.log.sourcesOf(atom))
                codesOfColumn[source.column].push_back(source.code);
    }
    for (const auto& [column, codes] : codesOfColumn) {
        if (codes.size() == 1) {
            setMatching(column->codes, check, bits,
                        [wanted = codes[0]](std::uint32_t code) { return code == wanted; });
            continue;
        }
        std::vector<std::uint8_t> isWanted(column->values.size());
        for (const std::uint32_t code : codes)
            isWanted[code] = 1;
        setMatching(column->codes, check, bits,
                    [table = isWanted.data()](std::uint32_t code) { return table[code] != 0; });
    }
    return bits;
}

BitVector eventsPassing(const PlanNode& test, const BitVector& care, const CheckState& check,
                        Faults& faults) {
    const Column* column = onlyColumnRead(*test.test);
    if (column == nullptr || !column->hasMissing())
        return passingAmong(test, column, care, check, faults);
    BitVector bits = passingAmong(test, column, care - column->missing, check, faults);
    // Without the value, all that matters is whether it belongs to the event.
    const BitVector& gaps = check.log.gapsIn(*column);
    Context context(check.log, check.job, &check.aggregates);
    for (const BitVector& alike : {care & gaps, (care & column->missing) - gaps})
        if (const std::size_t first = alike.findFirst(0, alike.size());
            first != BitVector::npos &&
            runTest(test, static_cast<EventIndex>(first), context, faults) == TestRun::Passes)
            bits |= alike;
    faults.add(context.caveats);
    return bits;
}

} // namespace dltl::core

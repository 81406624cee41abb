#include "engine/check_state.h"

#include "base/parallel.h"
#include "expr/evaluate.h"

#include <cstring>

namespace dltl::core {

void Faults::add(const PlanNode& test, EventIndex event, std::string_view message) {
    if (message.empty())
        return void(gaps_.insert(test.id));
    const auto known = faults_.find(test.id);
    if (known == faults_.end() || event < known->second.event)
        faults_[test.id] = {&test, event, std::string(message)};
}

void Faults::merge(const Faults& other) {
    add(other.caveats_);
    gaps_.insert(other.gaps_.begin(), other.gaps_.end());
    for (const auto& [id, fault] : other.faults_)
        add(*fault.test, fault.event, fault.message);
}

TestRun runTest(const PlanNode& test, EventIndex event, Context& context, Faults& faults) {
    context.job.throwIfCancelled();
    context.bindings[presentVariable] = event;
    const Value value = evaluateCondition(test.span, *test.test, context);
    if (!value.isError())
        return value.isTruthy() == test.expected ? TestRun::Passes : TestRun::DoesNotPass;
    faults.add(test, event, value.text());
    return TestRun::Raises;
}

void runTests(const PlanNode& test, const Batch& batch, VariableSet variables, Context& context,
              Faults& faults, bool* passes) {
    std::array<BatchTruth, batchSize> truths;
    truthsOf(*test.test, batch, context, truths.data());
    const auto wanted = static_cast<BatchTruth>(test.expected);
    for (std::size_t i = 0; i < batch.size; ++i)
        passes[i] = truths[i] == wanted;
    const BatchTruth* const end = truths.data() + batch.size;
    if (std::memchr(truths.data(), static_cast<int>(BatchTruth::Open), batch.size) == nullptr)
        return;
    for (const BatchTruth* truth = truths.data();
         (truth = std::find(truth, end, BatchTruth::Open)) != end; ++truth) {
        const std::ptrdiff_t i = truth - truths.data();
        for (VariableSet rest = variables; rest != 0; rest &= rest - 1)
            context.bindings[std::countr_zero(rest)] = batch.anchors[i];
        passes[i] = runTest(test, batch.present[i], context, faults) == TestRun::Passes;
    }
}

void setWhere(std::span<const EventIndex> places, const bool* flags, BitVector& bits) {
    // Each word is gathered in a register, since reading back what was just stored is slow.
    BitVector::Word* const words = bits.words().data();
    std::size_t index = places.empty() ? 0 : places[0] / BitVector::wordBits;
    BitVector::Word word = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
        if (const std::size_t own = places[i] / BitVector::wordBits; own != index)
            words[std::exchange(index, own)] |= std::exchange(word, 0);
        word |= BitVector::Word{flags[i]} << places[i] % BitVector::wordBits;
    }
    if (word != 0)
        words[index] |= word;
}

void forEachChunk(const CheckState& check, const BitVector& events, std::size_t worthThreads,
                  Faults& faults, const std::function<void(EventRange, Context&, Faults&)>& work) {
    constexpr std::size_t wantedChunks = 32;
    constexpr std::size_t mostWords = 512;
    const std::size_t eventCount = events.count();
    // Work for one thread gains nothing from small chunks, and each has a cost.
    const std::size_t length =
        BitVector::wordBits *
        (eventCount < worthThreads
             ? mostWords
             : std::clamp<std::size_t>(events.words().size() / wantedChunks, 1, mostWords));

    std::vector<EventRange> chunks;
    for (std::size_t begin = 0; begin < events.size(); begin += length) {
        const std::size_t end = std::min(begin + length, events.size());
        if (events.findFirst(begin, end) != BitVector::npos)
            chunks.push_back({static_cast<EventIndex>(begin), static_cast<EventIndex>(end)});
    }

    std::vector<Faults> found(chunks.size());
    check.job.beginStage(eventCount);
    parallelFor(eventCount < worthThreads ? 1 : check.options.threads, chunks.size(),
                [&](std::size_t i) {
                    check.job.throwIfCancelled();
                    Context context(check.log, check.job, &check.aggregates);
                    work(chunks[i], context, found[i]);
                    found[i].add(context.caveats);
                });
    for (const Faults& some : found)
        faults.merge(some);
}

} // namespace dltl::core

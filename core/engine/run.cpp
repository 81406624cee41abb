#include "engine/run.h"

#include "base/parallel.h"

namespace dltl::core {

void Faults::add(const PlanNode& test, EventIndex event, std::string_view message) {
    const auto known = faults_.find(test.id);
    if (known == faults_.end() || event < known->second.event)
        faults_[test.id] = {&test, event, std::string(message)};
}

void Faults::merge(const Faults& other) {
    for (const auto& [id, fault] : other.faults_)
        add(*fault.test, fault.event, fault.message);
}

void forEachChunk(const Run& run, const BitVector& events, std::size_t worthThreads, Faults& faults,
                  const std::function<void(EventRange, Faults&)>& work) {
    constexpr std::size_t wantedChunks = 32;
    constexpr std::size_t mostWords = 512;
    const std::size_t length =
        BitVector::wordBits *
        std::clamp<std::size_t>(events.words().size() / wantedChunks, 1, mostWords);

    std::vector<EventRange> chunks;
    std::size_t eventCount = 0;
    for (std::size_t begin = 0; begin < events.size(); begin += length) {
        const std::size_t end = std::min(begin + length, events.size());
        if (events.findFirst(begin, end) == BitVector::npos)
            continue;
        chunks.push_back({static_cast<EventIndex>(begin), static_cast<EventIndex>(end)});
        eventCount += eventCount < worthThreads ? events.count(begin, end) : 0;
    }

    std::vector<Faults> found(chunks.size());
    run.job.beginStage(chunks.size());
    parallelFor(eventCount < worthThreads ? 1 : run.options.threads, chunks.size(),
                [&](std::size_t i) {
                    run.job.throwIfCancelled();
                    work(chunks[i], found[i]);
                    run.job.advance(1);
                });
    for (const Faults& some : found)
        faults.merge(some);
}

} // namespace dltl::core

// Read in order, parse on every core, commit in order: how a file is loaded in parallel.
#pragma once

#include "base/parallel.h"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace dltl::core {

/// `read(Block&)` refills a block and returns false at the end; `parse(Block&)` turns it into a
/// part; `commit(Part&)` takes the parts in reading order. Only `parse` runs on several threads at
/// once. Of several exceptions, that of the earliest block is rethrown.
template <typename Block, typename Read, typename Parse, typename Commit>
void runOrderedPipeline(int threads, Read read, Parse parse, Commit commit) {
    struct Slot {
        Block block;
        std::optional<std::invoke_result_t<Parse, Block&>> part;
        std::exception_ptr failure;
        bool isParsed = false;
    };
    // A thread goes on to another block while its part waits, since a commit may take long.
    std::vector<Slot> slots(threadCount(threads) == 1 ? 1 : threadCount(threads) + 4);
    std::mutex readMutex;
    std::size_t blocksRead = 0;
    bool exhausted = false;

    std::mutex commitMutex;
    std::condition_variable turnChanged;
    std::size_t turn = 0;
    std::exception_ptr firstFailure;

    const auto commitInTurn = [&](Slot& parsed) {
        std::unique_lock lock(commitMutex);
        parsed.isParsed = true;
        while (std::exchange(slots[turn % slots.size()].isParsed, false)) {
            Slot& slot = slots[turn % slots.size()];
            const bool isWanted = slot.part && !firstFailure;
            lock.unlock();
            try {
                if (isWanted)
                    commit(*slot.part);
            } catch (...) {
                slot.failure = std::current_exception();
            }
            slot.part.reset();
            lock.lock();
            if (!firstFailure)
                firstFailure = slot.failure;
            ++turn;
            turnChanged.notify_all();
        }
    };
    parallelFor(threads, threadCount(threads), [&](std::size_t) {
        for (;;) {
            std::unique_lock reading(readMutex);
            std::unique_lock waiting(commitMutex);
            turnChanged.wait(waiting, [&] { return blocksRead < turn + slots.size(); });
            if (exhausted || firstFailure)
                return;
            waiting.unlock();
            Slot& slot = slots[blocksRead++ % slots.size()];
            try {
                exhausted = true; // It stays so if reading throws.
                const bool isRead = read(slot.block);
                exhausted = !isRead;
                reading.unlock();
                if (isRead)
                    slot.part.emplace(parse(slot.block));
            } catch (...) {
                slot.failure = std::current_exception();
            }
            reading = {};
            commitInTurn(slot);
        }
    });
    if (firstFailure)
        std::rethrow_exception(firstFailure);
}

} // namespace dltl::core

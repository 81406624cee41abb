// Read in order, parse on every core, commit in order: how a file is loaded in parallel.
#pragma once

#include "base/parallel.h"

#include <condition_variable>
#include <exception>
#include <mutex>
#include <optional>
#include <type_traits>

namespace dltl::core {

/// `read(Block&)` refills a block and returns false at the end; `parse(Block&)` turns it into a
/// part; `commit(Part&)` takes the parts in reading order. Only `parse` runs on several threads at
/// once. Of several exceptions, that of the earliest block is rethrown.
template <typename Block, typename Read, typename Parse, typename Commit>
void runOrderedPipeline(int threads, Read read, Parse parse, Commit commit) {
    std::mutex readMutex;
    std::size_t blocksRead = 0;
    bool exhausted = false;

    std::mutex commitMutex;
    std::condition_variable turnChanged;
    std::size_t turn = 0;
    std::exception_ptr firstFailure;

    parallelFor(threads, threadCount(threads), [&](std::size_t) {
        Block block;
        for (bool more = true; more;) {
            std::size_t ticket = 0;
            std::optional<std::invoke_result_t<Parse, Block&>> part;
            std::exception_ptr failure;
            try {
                std::unique_lock reading(readMutex);
                if (exhausted)
                    return;
                ticket = blocksRead++;
                exhausted = true; // It stays so if reading throws.
                exhausted = !read(block);
                more = !exhausted;
                reading.unlock();
                if (more)
                    part.emplace(parse(block));
            } catch (...) {
                failure = std::current_exception();
            }

            std::unique_lock committing(commitMutex);
            turnChanged.wait(committing, [&] { return turn == ticket; });
            try {
                if (part && !firstFailure)
                    commit(*part);
            } catch (...) {
                failure = std::current_exception();
            }
            if (!firstFailure)
                firstFailure = failure;
            more = more && !firstFailure;
            ++turn;
            turnChanged.notify_all();
        }
    });
    if (firstFailure)
        std::rethrow_exception(firstFailure);
}

} // namespace dltl::core

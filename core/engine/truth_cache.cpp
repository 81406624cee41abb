#include "engine/truth_cache.h"

namespace dltl::core {
namespace {

std::size_t bytesOf(const TruthCache::Entry& entry) {
    return sizeof entry + entry.truth.words().size_bytes() + entry.known.words().size_bytes();
}

} // namespace

const TruthCache::Entry* TruthCache::find(const PlanNode& node) {
    const auto found = entryOfNode_.find(&node);
    if (found == entryOfNode_.end())
        return nullptr;
    entries_.splice(entries_.begin(), entries_, found->second);
    return &found->second->second;
}

void TruthCache::store(const PlanNode& node, Entry entry) {
    if (const auto old = entryOfNode_.find(&node); old != entryOfNode_.end())
        erase(old->second);
    usedBytes_ += bytesOf(entry);
    entries_.emplace_front(&node, std::move(entry));
    entryOfNode_[&node] = entries_.begin();
    while (usedBytes_ > budgetBytes_)
        erase(std::prev(entries_.end()));
}

void TruthCache::erase(Entries::iterator entry) {
    usedBytes_ -= bytesOf(entry->second);
    entryOfNode_.erase(entry->first);
    entries_.erase(entry);
}

} // namespace dltl::core

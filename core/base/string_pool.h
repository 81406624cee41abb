// Distinct strings, numbered in order of first appearance. Loading spends most of its time here.
#pragma once

#include "base/arena.h"
#include "base/hash_index.h"
#include "base/hashed_text.h"

#include <optional>
#include <span>
#include <vector>

namespace dltl::core {

class StringPool {
public:
    using Code = std::uint32_t;

    Code intern(std::string_view text) { return internHashed(HashedText(text)); }

    /// Gives the text a new code without looking for it, which is quicker where few repeat. `find`
    /// will not see it; a pool that merges this one will.
    Code append(std::string_view text) { return store(HashedText(text)); }

    /// Quicker than one by one in a large pool. `codes` has room for them.
    void internAll(std::span<const HashedText> texts, Code* codes);
    /// Interns each string of `other`, and returns their codes here.
    std::vector<Code> merge(const StringPool& other);

    std::optional<Code> find(std::string_view text) const {
        const HashedText wanted(text);
        const Code code =
            index_.find(wanted.hash(), [&](Code it) { return entries_[it] == wanted; });
        return code == HashIndex::absent ? std::nullopt : std::optional(code);
    }

    std::size_t size() const { return entries_.size(); }
    std::string_view operator[](std::size_t code) const { return entries_[code].text(); }

    /// Owns the characters, for those who keep the strings longer than the pool.
    const std::shared_ptr<Arena>& storage() const { return storage_; }

private:
    Code internHashed(const HashedText& text) {
        return index_.findOrAdd(
            text.hash(), [&](Code it) { return entries_[it] == text; },
            [&] { return store(text); });
    }

    Code store(HashedText text);

    std::shared_ptr<Arena> storage_ = std::make_shared<Arena>();
    std::vector<HashedText> entries_;
    HashIndex index_;
};

} // namespace dltl::core

// A small table of results, as an Arrow stream of one batch.
#pragma once

#include "table/arrow/abi.h"

#include <array>
#include <memory>
#include <string>
#include <vector>

namespace dltl::core {

/// A column in Arrow's own layout.
class FrameColumn {
public:
    enum class Type : std::uint8_t { Text, Number, Integer, Truth, Time };

    /// A time without a zone is on the local clock.
    FrameColumn(std::string name, Type type, const std::string& zone = {});

    // Only those that suit its type may be called.
    void addNull();
    void addText(std::string_view text);
    /// Also a truth value, or a time in seconds.
    void addNumber(double number);

    const std::string& name() const { return name_; }
    Type type() const { return type_; }
    std::size_t size() const { return size_; }
    bool isNull(std::size_t row) const { return (valid_[row / 8] >> row % 8 & 1) == 0; }
    std::string_view textAt(std::size_t row) const;
    /// A time is in microseconds.
    double numberAt(std::size_t row) const;
    const std::string& format() const { return format_; }

    /// Its buffers are the column's own.
    ArrowArray array(std::array<const void*, 3>& buffers) const;

private:
    void beginCell(bool isValid);

    std::string name_;
    Type type_;
    std::string format_;
    std::size_t size_ = 0;
    std::size_t nullCount_ = 0;
    std::vector<std::uint8_t> valid_ = {0};
    std::vector<std::int64_t> words_; ///< Integers, the bits of numbers, or where each text ends.
    std::string bytes_;               ///< Texts, or a bit for each truth value.
};

using Frame = std::vector<FrameColumn>;

/// The stream, and what it gives, keep the frame alive.
ArrowStream streamOf(std::shared_ptr<const Frame> frame);

} // namespace dltl::core

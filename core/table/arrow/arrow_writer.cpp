#include "table/arrow/arrow_writer.h"

#include <bit>
#include <cmath>
#include <utility>

namespace dltl::core {
namespace {

/// What one exported schema or array owns. Each child owns its own, since it may be moved out.
template <typename Structure>
struct Exported {
    std::shared_ptr<const Frame> frame;
    std::vector<std::unique_ptr<ArrowOwner<Structure>>> owned;
    std::vector<Structure*> children;
    std::array<const void*, 3> buffers{};

    void adopt(Structure child) {
        children.push_back(
            owned.emplace_back(std::make_unique<ArrowOwner<Structure>>(child)).get());
    }

    static Structure handedOver(Structure made, std::unique_ptr<Exported> parts) {
        made.childCount = std::ssize(parts->children);
        made.children = parts->children.data();
        made.privateData = parts.release();
        made.release = [](Structure* it) {
            delete static_cast<Exported*>(it->privateData);
            it->release = nullptr;
        };
        return made;
    }
};

template <typename Structure>
std::unique_ptr<Exported<Structure>> partsOf(const std::shared_ptr<const Frame>& frame) {
    return std::make_unique<Exported<Structure>>(Exported<Structure>{frame});
}

ArrowSchema schemaOf(const std::shared_ptr<const Frame>& frame) {
    auto whole = partsOf<ArrowSchema>(frame);
    for (const FrameColumn& column : *frame)
        whole->adopt(Exported<ArrowSchema>::handedOver(
            {column.format().c_str(), column.name().c_str(), nullptr, ArrowSchema::nullable},
            partsOf<ArrowSchema>(frame)));
    return Exported<ArrowSchema>::handedOver({"+s", ""}, std::move(whole));
}

ArrowArray batchOf(const std::shared_ptr<const Frame>& frame) {
    auto whole = partsOf<ArrowArray>(frame);
    for (const FrameColumn& column : *frame) {
        auto parts = partsOf<ArrowArray>(frame);
        const ArrowArray array = column.array(parts->buffers);
        whole->adopt(Exported<ArrowArray>::handedOver(array, std::move(parts)));
    }
    const ArrowArray batch{.length = static_cast<std::int64_t>(frame->front().size()),
                           .bufferCount = 1,
                           .buffers = whole->buffers.data()};
    return Exported<ArrowArray>::handedOver(batch, std::move(whole));
}

struct FrameCursor {
    std::shared_ptr<const Frame> frame;
    bool isAtEnd = false;
};

} // namespace

FrameColumn::FrameColumn(std::string name, Type type, const std::string& zone)
    : name_(std::move(name)), type_(type),
      format_(type == Type::Time ? "tsu:" + zone
                                 : std::string(1, "Uglb"[static_cast<std::size_t>(type)])),
      words_(type == Type::Text ? 1 : 0) {
    words_.reserve(1); // Some readers refuse a null buffer, even of an empty column.
}

void FrameColumn::beginCell(bool isValid) {
    valid_.resize(size_ / 8 + 1);
    valid_[size_ / 8] |= static_cast<std::uint8_t>((isValid ? 1 : 0) << size_ % 8);
    nullCount_ += isValid ? 0 : 1;
    if (type_ == Type::Truth)
        bytes_.resize(valid_.size());
    ++size_;
}

void FrameColumn::addNull() {
    beginCell(false);
    words_.push_back(type_ == Type::Text ? words_.back() : 0);
}

void FrameColumn::addText(std::string_view text) {
    beginCell(true);
    words_.push_back(std::ssize(bytes_ += text));
}

void FrameColumn::addNumber(double number) {
    const std::size_t row = size_;
    beginCell(true);
    if (type_ == Type::Truth && number != 0)
        bytes_[row / 8] = static_cast<char>(bytes_[row / 8] | 1 << row % 8);
    words_.push_back(type_ == Type::Number
                         ? std::bit_cast<std::int64_t>(number)
                         : std::llround(type_ == Type::Time ? number * 1e6 : number));
}

std::string_view FrameColumn::textAt(std::size_t row) const {
    return {bytes_.data() + words_[row], bytes_.data() + words_[row + 1]};
}

double FrameColumn::numberAt(std::size_t row) const {
    return type_ == Type::Number ? std::bit_cast<double>(words_[row])
                                 : static_cast<double>(words_[row]);
}

ArrowArray FrameColumn::array(std::array<const void*, 3>& buffers) const {
    buffers = {valid_.data(),
               type_ == Type::Truth ? static_cast<const void*>(bytes_.data()) : words_.data(),
               bytes_.data()};
    return {.length = static_cast<std::int64_t>(size_),
            .nullCount = static_cast<std::int64_t>(nullCount_),
            .bufferCount = type_ == Type::Text ? 3 : 2,
            .buffers = buffers.data()};
}

ArrowStream streamOf(std::shared_ptr<const Frame> frame) {
    static constexpr auto cursorOf = [](ArrowStream* stream) {
        return static_cast<FrameCursor*>(stream->privateData);
    };
    return {[](ArrowStream* stream, ArrowSchema* schema) {
                *schema = schemaOf(cursorOf(stream)->frame);
                return 0;
            },
            [](ArrowStream* stream, ArrowArray* batch) {
                *batch = std::exchange(cursorOf(stream)->isAtEnd, true)
                             ? ArrowArray()
                             : batchOf(cursorOf(stream)->frame);
                return 0;
            },
            [](ArrowStream* /*stream*/) -> const char* { return nullptr; },
            [](ArrowStream* stream) {
                delete cursorOf(stream);
                stream->release = nullptr;
            },
            new FrameCursor{std::move(frame)}};
}

} // namespace dltl::core

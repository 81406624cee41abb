#include "table/arrow/stream_chain.h"

namespace dltl::core {
namespace {

struct StreamChain {
    std::vector<ArrowStreamPtr> streams;
    std::size_t place = 0;

    static StreamChain& of(ArrowStream* stream) {
        return *static_cast<StreamChain*>(stream->privateData);
    }
    ArrowStream* current() const { return streams[place].get(); }

    int next(ArrowArray* batch) {
        for (;; ++place)
            if (const int code = current()->getNext(current(), batch);
                code != 0 || batch->release != nullptr || place + 1 == streams.size())
                return code;
    }
};

} // namespace

ArrowStreamPtr chainOf(std::vector<ArrowStreamPtr> streams) {
    const auto chain = std::make_shared<ArrowOwner<ArrowStream>>();
    chain->getSchema = [](ArrowStream* self, ArrowSchema* schema) {
        ArrowStream* const part = StreamChain::of(self).current();
        return part->getSchema(part, schema);
    };
    chain->getNext = [](ArrowStream* self, ArrowArray* batch) {
        return StreamChain::of(self).next(batch);
    };
    chain->getLastError = [](ArrowStream* self) {
        ArrowStream* const part = StreamChain::of(self).current();
        return part->getLastError(part);
    };
    chain->privateData = new StreamChain{std::move(streams)};
    chain->release = [](ArrowStream* self) {
        delete &StreamChain::of(self);
        self->release = nullptr;
    };
    return chain;
}

} // namespace dltl::core

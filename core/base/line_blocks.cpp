#include "base/line_blocks.h"

#include "base/limits.h"
#include "base/text.h"

#include <utility>

namespace dltl::core {
namespace {

/// The length of the whole lines in `text`, looking for their end from `from` on. A final "\r"
/// ends no line yet, because its "\n" may follow.
std::size_t wholeLinesLength(std::string_view text, std::size_t from) {
    for (std::size_t end = text.size(); end > from; --end)
        if (text[end - 1] == '\n' || (text[end - 1] == '\r' && end < text.size()))
            return end;
    return 0;
}

void replaceLoneCarriageReturns(std::string& block) {
    for (std::size_t at = 0; (at = block.find('\r', at)) != std::string::npos; ++at)
        if (at + 1 == block.size() || block[at + 1] != '\n')
            block[at] = '\n';
}

} // namespace

bool LineBlocks::next(std::string& block) {
    std::size_t filled = unfinishedLine_.size();
    block.resize(std::max(block.size(), filled));
    unfinishedLine_.copy(block.data(), filled);

    std::size_t length = 0;
    while (length == 0 && !atEnd_) {
        const std::size_t searched = filled > 0 ? filled - 1 : 0;
        block.resize(filled + blockBytes_);
        const std::size_t count = file_.read({block.data() + filled, blockBytes_});
        filled += count;
        length = wholeLinesLength({block.data(), filled}, searched);
        atEnd_ = count < blockBytes_ || (length == 0 && filled > limits::lineBytes + blockBytes_);
    }
    if (atEnd_)
        length = filled;
    unfinishedLine_.assign(block, length, filled - length);
    block.resize(length);

    if (std::exchange(atStart_, false) && block.starts_with(byteOrderMark))
        block.erase(0, byteOrderMark.size());
    if (block.empty())
        return false;
    replaceLoneCarriageReturns(block);
    if (block.back() != '\n')
        block += '\n';
    return true;
}

std::string lineTooLongMessage() {
    return concat("the line is longer than the limit of ", limits::lineBytes >> 20, " MB");
}

} // namespace dltl::core

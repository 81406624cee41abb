// Cuts a text file into blocks of whole lines, so that threads can parse them side by side.
#pragma once

#include "base/input_file.h"

#include <string>

namespace dltl::core {

class LineBlocks {
public:
    LineBlocks(InputFile& file, std::size_t blockBytes) : file_(file), blockBytes_(blockBytes) {}

    /// Replaces `block` with the next lines; false at the end of the file. A byte order mark is
    /// dropped. Each line ends with "\n" or "\r\n", whatever it ended with in the file. A line past
    /// the length limit is cut soon after the limit, for the parser to refuse with its number.
    bool next(std::string& block);

    void setBlockBytes(std::size_t blockBytes) { blockBytes_ = blockBytes; }

private:
    InputFile& file_;
    std::size_t blockBytes_;
    std::string unfinishedLine_;
    bool atStart_ = true;
    bool atEnd_ = false;
};

std::string lineTooLongMessage();

} // namespace dltl::core

// Puts names from the log into formulas so that each stays one atom or one string.
//
// How a name must be written depends on its place, which is known only once every other macro has
// been expanded. Until then it travels as a marker, made of bytes that UTF-8 never uses.
#pragma once

#include "base/string_pool.h"

#include <string>

namespace dltl::core {

class LogText {
public:
    std::string markerFor(std::string_view name);

    /// The formula with each marker replaced. Throws a Failure if a name cannot stand in its place.
    std::string paste(std::string formula) const;
    /// The same for a sentence, where a name is in double quotes.
    std::string pasteInSentence(std::string_view sentence) const;

private:
    StringPool names_;
};

} // namespace dltl::core

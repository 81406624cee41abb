// XML, written straight to UTF-8. QXmlStreamWriter goes through UTF-16, and takes twenty times as
// long.
#pragma once

#include "base/diagnostic.h"

#include <vector>

namespace dltl::core {

/// Elements with attributes and no text, each on a line of its own. Names must need no escapes.
class XmlText {
public:
    /// The name must last until its `end`.
    void start(std::string_view element);
    /// Throws a Failure if XML cannot hold the value.
    void attribute(std::string_view name, std::string_view value);
    void end();

    /// For more that is well formed, within an element whose start tag is closed by this.
    std::string& text();
    /// As if so many elements were open already.
    void setDepth(std::size_t depth) { outerDepth_ = depth; }

private:
    void closeStartTag();

    std::string text_;
    std::vector<std::string_view> open_;
    std::size_t outerDepth_ = 0;
    bool isInStartTag_ = false;
};

} // namespace dltl::core

#include "expr/context.h"

#include "base/limits.h"
#include "base/text.h"

namespace dltl::core {

std::string needsPythonMessage(std::string_view feature) {
    return concat(feature, " needs Python, which is not supported in this version");
}

void throwNeedsPython(std::string_view feature) {
    throw Failure(needsPythonMessage(feature));
}

void throwIntegerTooLarge() {
    throwNeedsPython("an integer beyond 64 bits");
}

void checkComputedSize(double items) {
    if (items > static_cast<double>(limits::computedItems))
        throw Failure(concat("a computed value is longer than the limit of ",
                             grouped(limits::computedItems), " items"));
}

} // namespace dltl::core

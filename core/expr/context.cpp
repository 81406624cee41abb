#include "expr/context.h"

#include "base/limits.h"
#include "base/text.h"

namespace dltl::core {

void throwNeedsPython(std::string_view feature) {
    throw Failure(pythonWanted(feature));
}

void throwIntegerTooLarge() {
    throwNeedsPython("an integer beyond 64 bits");
}

void checkComputedSize(double bytes) {
    if (bytes > static_cast<double>(limits::computedBytes))
        throw Failure(concat("a computed value is larger than the limit of ",
                             limits::computedBytes >> 20, " MB"));
}

} // namespace dltl::core

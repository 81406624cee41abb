#include "expr/supplier.h"

#include "expr/comparison.h"

namespace dltl::core {

Value Proposition::call(Arguments arguments, Context& context) const {
    std::string key;
    for (const Value argument : arguments)
        appendIdentityKey(argument, key);
    const std::lock_guard lock(mutex_);
    if (const auto known = results_.find(key); known != results_.end())
        return known->second;
    context.job.throwIfCancelled();
    const Value result = deepCopy(compute(arguments, context), resultStorage_);
    results_.emplace(std::move(key), result);
    return result;
}

} // namespace dltl::core

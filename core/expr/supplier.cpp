#include "expr/supplier.h"

#include "base/limits.h"
#include "base/text.h"
#include "expr/comparison.h"

namespace dltl::core {
namespace {

/// Events with the same position and cells are the same tuple, in whichever traces they are.
void appendEventKey(EventIndex event, const EventLog& log, std::string& key) {
    const auto append = [&](const auto& number) {
        key.append(reinterpret_cast<const char*>(&number), sizeof number);
    };
    append(Value::Kind::Event);
    append(static_cast<EventIndex>(log.positionOf(event)));
    for (const Column& column : log.columns())
        column.isCoded() ? append(column.codes[event]) : appendIdentityKey(column.at(event), key);
}

class SupplierWithoutPython : public PropositionSupplier {
public:
    explicit SupplierWithoutPython(SuppliedModules modules) : modules_(std::move(modules)) {}

    const SuppliedModules& modules() const override { return modules_; }

    SupplierPtr withModule(const std::string& /*name*/, const std::string& path,
                           Job& /*job*/) const override {
        throwNeedsPython(concat("loading ", cited(path)));
    }

    SupplierPtr withNative(const std::string& name, SuppliedModulePtr module) const override {
        SuppliedModules modules = modules_;
        modules[name] = std::move(module);
        return supplierWithoutPython(std::move(modules));
    }

    PropositionPtr function(std::string_view module, std::string_view name) const override {
        throwNeedsPython(concat(module, '.', name, "()"));
    }

    PropositionPtr expression(std::string_view /*source*/,
                              std::string_view /*parameters*/) const override {
        return nullptr;
    }

private:
    SuppliedModules modules_;
};

} // namespace

Value Proposition::call(Arguments arguments, Context& context) const {
    constexpr std::size_t bytesPerEntry = 64;
    if (isNative())
        return compute(arguments, context);
    const std::lock_guard lock(mutex_);
    key_.clear();
    for (const Value argument : arguments)
        argument.is(Value::Kind::Event)
            ? appendEventKey(static_cast<EventIndex>(argument.integer()), context.log, key_)
            : appendIdentityKey(argument, key_);
    if (const std::optional<StringPool::Code> known = keys_.find(key_))
        return results_[*known];
    context.job.throwIfCancelled();
    const Value result = compute(arguments, context);
    if (rememberedBytes_ < limits::rememberedBytes) {
        rememberedBytes_ += bytesPerEntry + key_.size() + sizeof result + deepBytes(result);
        keys_.intern(key_);
        results_.push_back(deepCopy(result, *keys_.storage()));
    }
    return result;
}

SupplierPtr supplierWithoutPython(SuppliedModules modules) {
    return std::make_shared<SupplierWithoutPython>(std::move(modules));
}

} // namespace dltl::core

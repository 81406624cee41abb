// The supplier behind python.h, for code that has Python's own objects at hand.
#pragma once

#include "python/conversion.h"

#include "expr/supplier.h"
#include "python/python.h"

namespace dltl::core {

class PythonSupplier : public PropositionSupplier {
public:
    PythonSupplier(std::shared_ptr<const EventLog> log, PythonOptions options);

    /// Like `withModule`, for an object that the caller made. Needs Python's lock.
    SupplierPtr withObject(const std::string& name, py::object object) const;

    const SuppliedModules& modules() const override { return modules_; }
    SupplierPtr withModule(const std::string& name, const std::string& path,
                           Job& job) const override;
    SupplierPtr withNative(const std::string& name, SuppliedModulePtr module) const override;
    PropositionPtr function(std::string_view module, std::string_view name) const override;
    PropositionPtr expression(std::string_view source, std::string_view parameters) const override;
    void host(const std::function<void()>& work, Job& job) const override;
    std::vector<std::string> takeWarnings() const override;

private:
    struct Setting;
    struct Namespace;

    SupplierPtr with(const std::string& name, SuppliedModulePtr module, Handle object) const;
    py::handle scope() const;

    std::shared_ptr<Setting> setting_; ///< Shared with the suppliers made from this one.
    SuppliedModules modules_;
    std::map<std::string, std::shared_ptr<Namespace>, std::less<>> namespaces_; ///< Of the modules.
    std::shared_ptr<Namespace> expressions_;
};

} // namespace dltl::core

#include "session/proposition_files.h"

#include "base/text.h"

namespace dltl::core {
namespace {

class RefusingSupplier : public PropositionSupplier {
public:
    explicit RefusingSupplier(std::vector<PropositionFile> files) : files_(std::move(files)) {}

    bool hasModule(std::string_view module) const override {
        return std::any_of(files_.begin(), files_.end(),
                           [&](const PropositionFile& file) { return file.module == module; });
    }

    PropositionPtr function(std::string_view module, std::string_view /*name*/) override {
        throw Failure(needsPythonMessage(concat("the workspace's proposition file for ", module)));
    }

    PropositionPtr expression(std::string_view /*source*/,
                              std::string_view /*variables*/) override {
        return nullptr;
    }

private:
    std::vector<PropositionFile> files_;
};

} // namespace

std::shared_ptr<PropositionSupplier> supplierOf(std::vector<PropositionFile> files) {
    return files.empty() ? nullptr : std::make_shared<RefusingSupplier>(std::move(files));
}

} // namespace dltl::core

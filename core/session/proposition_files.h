// The propositions of a workspace's files.
#pragma once

#include "expr/supplier.h"
#include "session/workspace.h"

namespace dltl::core {

/// This version runs no Python, so each call of such a module fails its formula. Without that, a
/// file that replaces PROP would silently give way to the default one.
std::shared_ptr<PropositionSupplier> supplierOf(std::vector<PropositionFile> files);

} // namespace dltl::core

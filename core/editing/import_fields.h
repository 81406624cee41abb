// The fields of a form for import options, and messages in their words.
#pragma once

#include "base/diagnostic.h"

#include <span>

namespace dltl::core {

struct ImportField {
    std::string_view option;
    std::string_view label;
    bool takesAnyText = false;
    /// Shown only on request, once it is set, or after a message has named it.
    bool isRare = false;
};

/// Stands for the second of the columns that make the case.
inline constexpr std::string_view secondCaseField = "second-case";

/// In the order in which they are shown.
std::span<const ImportField> importFields();

struct FieldChoice {
    std::string label;
    std::string value;
};

/// Those that are the same for every log.
std::vector<FieldChoice> fixedChoicesFor(std::string_view option);

/// As a sentence that names these fields, and not the console's flags.
std::string inWordsOfFields(Diagnostic diagnostic);

} // namespace dltl::core

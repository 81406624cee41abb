// An explanation as rich text.
#pragma once

#include "insight/explanation.h"
#include "report/markup.h"

namespace dltl::core {

/// As CSS writes them.
struct ExplanationColours {
    std::string headline;
    std::string text;
    std::string muted;
};

/// Each event that decides gets a link, whose fragment is its index in the log.
Markup markupOfExplanation(const Explanation& explanation, const EventLog& log,
                           const ExplanationColours& colours);

} // namespace dltl::core

// What else a user could have chosen when a log was loaded.
#pragma once

#include "log/event_log.h"

namespace dltl::core {

struct ImportChoices {
    struct Classifier {
        std::string name;
        std::string keys;
    };

    std::vector<Classifier> classifiers; ///< Those that an XES log declares for its events.
    std::vector<std::string> lifecycles; ///< Sorted, each once whatever its letter case.

    std::vector<std::string> objectTypes;
    std::vector<std::string> attributes; ///< Those of text, which could be atoms as well.
    /// Whether any of them gives other events or activities than the default does.
    bool makeADifference = false;
};

ImportChoices importChoicesOf(const EventLog& log);

} // namespace dltl::core

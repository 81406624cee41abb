#pragma once

#include "base/diagnostic.h"
#include "base/job.h"

#include <QScopeGuard>
#include <functional>
#include <utility>

namespace dltl::core {

/// Lets Python's other threads run meanwhile, and raises KeyboardInterrupt after Ctrl-C. If it
/// takes long, `dltl.progress` hears of it under the label, which may be null.
void runInterruptibly(const char* label, const std::function<void(Job&)>& work);

/// For an object that does one thing at a time, though Python's lock is let go meanwhile.
class Occupancy {
public:
    /// Until the result is dropped. It is called with that lock.
    QScopeGuard<std::function<void()>> occupy(std::string_view what) {
        if (std::exchange(isBusy_, true))
            throw Failure(concat("this ", what, " is busy; it does one thing at a time"));
        return QScopeGuard<std::function<void()>>([this] { isBusy_ = false; });
    }

private:
    bool isBusy_ = false;
};

} // namespace dltl::core

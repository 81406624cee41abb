// The errors and warnings of the formula and of every rule. A click goes to one.
#pragma once

#include "base/diagnostic.h"

#include <QWidget>

namespace dltl::ui {

class MessageList;
class Workbench;

/// Its window title counts them.
class ProblemsPanel : public QWidget {
public:
    explicit ProblemsPanel(Workbench& workbench);

private:
    struct Problem {
        core::Severity severity;
        QString text;
        std::optional<std::size_t> rule; ///< None for the editor's formula.
        std::size_t expansion = 0;
        core::Span span;
        bool operator==(const Problem&) const = default;
    };

    void follow();
    void goTo(int row);

    Workbench& workbench_;
    MessageList* list_;
    std::vector<Problem> problems_;
};

} // namespace dltl::ui

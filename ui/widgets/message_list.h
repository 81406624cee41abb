// Messages with an icon each, wrapped so that all of their words show.
#pragma once

#include "base/diagnostic.h"

#include <QListWidget>

namespace dltl::ui {

class EmptyState;

class MessageList : public QListWidget {
public:
    explicit MessageList(const QString& name);

    EmptyState& emptyState() { return *emptyState_; }
    void add(core::Severity severity, const QString& text);

private:
    EmptyState* emptyState_;
};

} // namespace dltl::ui

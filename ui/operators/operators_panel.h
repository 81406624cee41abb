// Every operator in plain words. A double click types it.
#pragma once

#include "state/requests.h"

#include <QWidget>

namespace dltl::ui {

class OperatorsPanel : public QWidget {
public:
    explicit OperatorsPanel(Requests& requests);
};

} // namespace dltl::ui

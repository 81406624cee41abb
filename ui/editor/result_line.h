// The verdicts of the editor's formula, in one line.
#pragma once

#include "engine/verdicts.h"
#include <QWidget>

namespace dltl::ui {

class Workbench;

class ResultLine : public QWidget {
public:
    explicit ResultLine(Workbench& workbench);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Words {
        QString percent;
        core::Tally tally;
        QString activations;
        QString state; ///< Why the counts are missing or out of date.
    };

    Words words() const;

    Workbench& workbench_;
};

} // namespace dltl::ui

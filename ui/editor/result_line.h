// The verdicts of the editor's formula, in one line.
#pragma once

#include "analysis/outcomes.h"
#include "state/live_check.h"
#include <QWidget>

namespace dltl::ui {

class ResultLine : public QWidget {
public:
    ResultLine(const Document& document, const LiveCheck& live);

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

    const Document& document_;
    const LiveCheck& live_;
};

} // namespace dltl::ui

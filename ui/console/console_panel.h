// The console of dltl-mc, on the window's log and macros.
#pragma once

#include "state/console_session.h"

#include <QWidget>

class QPlainTextEdit;

namespace dltl::ui {

class FormulaEdit;

class ConsolePanel : public QWidget {
public:
    ConsolePanel(const Document& document, const Propositions& propositions,
                 ConsoleSession& console);

protected:
    void changeEvent(QEvent* event) override;

private:
    bool takeKey(const QKeyEvent& event);
    void recall(int step);
    void printSome();

    const Document& document_;
    ConsoleSession& console_;
    QPlainTextEdit* output_;
    FormulaEdit* input_;
    std::deque<ConsoleLine> lines_; ///< The latest ones, whether printed or not.
    std::size_t unprinted_ = 0;     ///< At the end of `lines_`.
    QTimer printer_;
    QStringList typed_{""}; ///< Earlier statements, and last the one being typed.
    qsizetype recalled_ = 0;
};

} // namespace dltl::ui

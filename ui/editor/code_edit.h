// A text field in a fixed-width font, whose colours follow the palette.
#pragma once

#include "editor/highlighter.h"
#include "widgets/text.h"

#include <QPlainTextEdit>

#include <functional>

namespace dltl::ui {

class CodeEdit : public QPlainTextEdit {
public:
    explicit CodeEdit(const QString& name) { named(this, name)->setFont(codeFont(font())); }

    void highlightAs(Language language) {
        highlightWith([=, this] { return makeHighlighter(*document(), palette(), language); });
    }

protected:
    /// It is called again for each new palette.
    void highlightWith(std::function<QSyntaxHighlighter*()> make) {
        makeHighlighter_ = std::move(make);
        delete highlighter_;
        highlighter_ = makeHighlighter_();
    }

    bool event(QEvent* event) override {
        const bool hasNewPalette = event->type() == QEvent::PaletteChange;
        const bool wasHandled = QPlainTextEdit::event(event);
        if (hasNewPalette && makeHighlighter_)
            highlightWith(makeHighlighter_);
        return wasHandled;
    }

private:
    std::function<QSyntaxHighlighter*()> makeHighlighter_;
    QSyntaxHighlighter* highlighter_ = nullptr;
};

} // namespace dltl::ui

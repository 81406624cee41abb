// Shows a page of the manual, which is compiled into the program.
#pragma once

#include <QTextBrowser>

namespace dltl::ui {

class ManualPage : public QTextBrowser {
public:
    ManualPage();

    /// `link` is as between the pages: "console.md#macros".
    void go(const QString& link);
    /// The page's file name.
    const QString& page() const { return page_; }

    QVariant loadResource(int type, const QUrl& name) override;

protected:
    void changeEvent(QEvent* event) override;

private:
    QString page_;
};

} // namespace dltl::ui

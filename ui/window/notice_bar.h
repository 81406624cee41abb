// The notices, one above the other at the top of the window.
#pragma once

#include <QWidget>

namespace dltl::ui {

class Notices;
struct Notice;

class NoticeBar : public QWidget {
public:
    explicit NoticeBar(Notices& notices);

private:
    void post(const Notice& notice);
    void withdraw(const QString& topic);
    void showLatest();

    QList<std::pair<QString, QWidget*>> rows_; ///< With their topics, the oldest first.
};

} // namespace dltl::ui

// A question to the map in probabilistic logic: its field, its answer, its parts and those asked
// before.
#pragma once

#include "state/history.h"
#include "views/diagrams/map_view.h"

#include <QWidget>

class QLabel;
class QLineEdit;
class QStandardItemModel;

namespace dltl::ui {

class TreeView;

class QuestionBox : public QWidget {
public:
    /// `ask` gets the question, and the part of it that is picked.
    QuestionBox(History& history,
                const std::function<void(const QString&, std::optional<std::size_t>)>& ask);

    /// Shows itself, and asks this unless it is empty.
    void open(const QString& question = {});
    /// The view is null, or that of the last question.
    void showAnswer(std::shared_ptr<const core::MapView> view);

protected:
    void changeEvent(QEvent* event) override;

private:
    void showParts();
    void noteInHistory();

    History& history_;
    QLineEdit* field_;
    QLabel* answer_;
    TreeView* tree_;
    QStandardItemModel* parts_;
    std::shared_ptr<const core::MapView> view_;
    bool isAnswered_ = true;
    /// The user has left the field, and the history has yet to hear of it.
    bool isFinished_ = false;
};

} // namespace dltl::ui

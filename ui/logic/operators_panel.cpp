// Every operator in plain words. A double click types it.
#include "panels.h"

#include "editing/status_lines.h"
#include "formula/glossary.h"
#include "state/requests.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

namespace dltl::ui {

QWidget* makeOperatorsPanel(Requests& requests) {
    auto* panel = new QWidget;
    auto* table = new TableView("Operators");
    QLabel* meaning = paragraph(
        "operatorMeaning", "Click an operator to read what it means. A double click types it.");
    stack(*panel, {table, toolRow({meaning})}, table);

    QList<QList<Cell>> rows;
    for (const core::GlossaryEntry& entry : core::glossary())
        rows.append({{.text = qt(entry.usage), .style = Cell::Code},
                     {.text = qt(entry.words), .tip = qt(entry.meaning)}});
    table->grid().show({{"Write"}, {"To say"}}, rows);
    table->setColumnWidth(0, panel->fontMetrics().height() * 5);

    QObject::connect(table->selectionModel(), &QItemSelectionModel::currentRowChanged, panel,
                     [meaning](const QModelIndex& index) {
                         if (index.isValid())
                             meaning->setText(qt(core::meaningText(core::glossary()[index.row()])));
                     });
    table->onActivated = [&requests](const QModelIndex& index) {
        emit requests.insertionRequested([op = core::glossary()[index.row()].op](auto before) {
            return core::operatorSnippet(op, before);
        });
    };
    return panel;
}

} // namespace dltl::ui

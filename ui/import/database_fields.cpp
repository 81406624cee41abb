// What only a database needs on its way in: a connection, and a query.
#include "import/import_parts.h"
#include "state/log_import.h"
#include "table/database/database_url.h"
#include "widgets/cards.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QShortcut>

namespace dltl::ui {

QWidget* makeQueryField(LogImport& import) {
    auto* query = named(new QPlainTextEdit, "Query");
    query->setPlaceholderText("Or write a query, such as SELECT * FROM events WHERE year = 2025");
    query->setFixedHeight(7 * query->fontMetrics().height());
    query->setTabChangesFocus(true);
    const auto run = [query, &import] {
        core::ImportOptions options = import.source().options;
        options.query = query->toPlainText().trimmed().toStdString();
        options.table.clear();
        import.setOptions(std::move(options));
    };
    QObject::connect(
        new QShortcut(QKeySequence("Ctrl+Return"), query, nullptr, nullptr, Qt::WidgetShortcut),
        &QShortcut::activated, query, run);
    QWidget* row = fieldRow({query, new Pill("Run the Query", Pill::Look::Plain, run)});
    QObject::connect(
        &import, &LogImport::changed, row, [=, &import, shown = std::string()]() mutable {
            row->setVisible(import.isActive() && import.draft().outline.kind == core::Databases);
            // What is being typed stays while the last query loads.
            if (std::exchange(shown, import.source().options.query) !=
                    import.source().options.query ||
                !import.isActive())
                query->setPlainText(qt(shown));
        });
    return row;
}

void askToConnect(QWidget& parent, const std::string& url,
                  const std::function<void(const std::string&)>& connect) {
    auto* dialog = new QDialog(&parent);
    dialog->setWindowTitle("Connect to a Database");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setMinimumWidth(36 * parent.fontMetrics().height());
    auto* address = named(new QLineEdit(qt(url)), "Database URL");
    address->setPlaceholderText("postgresql://USER@HOST/DATABASE or odbc://USER@SOURCE");
    auto* password = named(new QLineEdit, "Database password");
    password->setEchoMode(QLineEdit::Password);
    QLabel* note = paragraph(
        "connectionNote",
        "The database is only read. The password is kept until you quit, and never saved.");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton("Connect", QDialogButtonBox::AcceptRole);
    auto* form = new QFormLayout(dialog);
    form->addRow("&URL", address);
    form->addRow("&Password", password);
    form->addRow(note);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, [=] {
        try {
            const std::string typed = address->text().trimmed().toStdString();
            core::forgetPassword(typed); // With none, the driver looks for its own.
            const std::string chosen = core::takePasswordFrom(typed);
            if (!core::isDatabaseUrl(chosen))
                throw core::Failure("the URL must start with postgresql:// or odbc://; a SQLite "
                                    "file is opened like any other");
            if (!password->text().isEmpty())
                core::rememberPassword(chosen, password->text().toStdString());
            dialog->accept();
            connect(chosen);
        } catch (const core::Failure& failure) {
            note->setText("⚠ " + sentenceOf(failure.diagnostic()));
        }
    });
    (url.empty() ? address : password)->setFocus();
    dialog->show();
}

} // namespace dltl::ui

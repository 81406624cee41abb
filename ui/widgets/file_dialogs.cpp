#include "widgets/file_dialogs.h"

#include <QFileDialog>
#include <QRegularExpression>

namespace dltl::ui {
namespace {

QFileDialog* dialogFor(QWidget& parent, const FileQuestion& question) {
    auto* dialog = new QFileDialog(parent.window(), question.title, question.start);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setNameFilters(question.filters);
    return dialog;
}

} // namespace

void askToOpen(QWidget& parent, const FileQuestion& question,
               const std::function<void(const QStringList&)>& use) {
    QFileDialog* dialog = dialogFor(parent, question);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    QObject::connect(dialog, &QFileDialog::filesSelected, &parent, use);
    dialog->open();
}

void askForFolder(QWidget& parent, const FileQuestion& question,
                  const std::function<void(const QString&)>& use) {
    QFileDialog* dialog = dialogFor(parent, question);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setFilter(QDir::AllDirs | QDir::Hidden | QDir::NoDotAndDotDot); // Such as .venv
    // While a path is typed, Qt's dialog selects a parent too, and then never emits fileSelected.
    QObject::connect(dialog, &QFileDialog::filesSelected, &parent,
                     [use](const QStringList& folders) { use(folders.last()); });
    dialog->open();
}

void askToSave(QWidget& parent, const FileQuestion& question,
               const std::function<void(const QString&)>& use) {
    QFileDialog* dialog = dialogFor(parent, question);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    const auto followFilter = [dialog](const QString& filter) {
        static const QRegularExpression firstSuffix(R"(\*\.([\w.]+))");
        dialog->setDefaultSuffix(firstSuffix.match(filter).captured(1));
    };
    followFilter(question.filters.front());
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog, followFilter);
    QObject::connect(dialog, &QFileDialog::fileSelected, &parent, use);
    dialog->open();
}

} // namespace dltl::ui

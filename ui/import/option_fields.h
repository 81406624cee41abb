// A field for each import option that the log's format has.
#pragma once

#include "log/import/import.h"

#include <QWidget>

#include <map>

class QComboBox;
class QLabel;

namespace dltl::ui {

class LogImport;

/// For an option's name as a flag.
QString fieldLabel(std::string_view option);
QString choiceLabel(std::string_view option, std::string_view value);

class OptionFields : public QWidget {
public:
    explicit OptionFields(LogImport& import);

    /// Shows the import's options, and what was worked out for those left open.
    void follow();

private:
    struct Field {
        QLabel* label;
        QComboBox* box;
    };
    /// The words shown, and the option's value.
    using Choices = QList<std::pair<QString, QString>>;

    Choices choicesFor(std::string_view option) const;
    QString valueOf(std::string_view option) const;
    void choose(std::string_view option, const QString& value);

    LogImport& import_;
    std::vector<Field> fields_;
};

} // namespace dltl::ui

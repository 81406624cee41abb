#include "import/import_parts.h"

#include "base/text.h"
#include "calendar/time_zone.h"
#include "log/import/import.h"
#include "panels.h"
#include "state/document.h"
#include "state/log_import.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QAction>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

namespace dltl::ui {
namespace {

struct FieldSpec {
    std::string_view option;
    const char* label;
    bool isForCsv;
    bool isForXes;
    bool takesAnyText;
};

constexpr FieldSpec specs[] = {{"case", "Case", true, false, false},
                               {"activity", "Activity", true, false, false},
                               {"timestamp", "Time", true, false, false},
                               {"date-format", "Date format", true, false, true},
                               {"separator", "Separator", true, false, true},
                               {"decimal", "Decimal mark", true, false, false},
                               {"classifier", "Classifier", false, true, true},
                               {"lifecycle", "Lifecycle", true, true, true},
                               {"atom", "Further atoms", true, true, false},
                               {"encoding", "Encoding", true, true, true},
                               {"time-zone", "Time zone", true, true, true},
                               {"as-of", "As of", true, true, true}};

struct FixedChoice {
    std::string_view option;
    std::string_view value;
    const char* label;
};

constexpr FixedChoice fixedChoices[] = {{"date-format", "dmy", "Day, month, year"},
                                        {"date-format", "mdy", "Month, day, year"},
                                        {"date-format", "unix", "Seconds since 1970"},
                                        {"date-format", "unix-ms", "Milliseconds since 1970"},
                                        {"date-format", "excel", "Excel's day numbers"},
                                        {"date-format", "yy/MM/dd HH:mm", "yy/MM/dd HH:mm"},
                                        {"separator", "comma", "Comma"},
                                        {"separator", "semicolon", "Semicolon"},
                                        {"separator", "tab", "Tab"},
                                        {"decimal", "point", "Point, as in 1.5"},
                                        {"decimal", "comma", "Comma, as in 1,5"}};

std::optional<core::Role> roleOf(std::string_view option) {
    return option == "case"        ? core::Role::Case
           : option == "activity"  ? core::Role::Activity
           : option == "timestamp" ? std::optional(core::Role::Time)
                                   : std::nullopt;
}

/// For an option's name as a flag.
QString fieldLabel(std::string_view option) {
    for (const FieldSpec& spec : specs)
        if (spec.option == option)
            return spec.label;
    return qt(option);
}

QString choiceLabel(std::string_view option, std::string_view value) {
    for (const FixedChoice& choice : fixedChoices)
        if (choice.option == option && choice.value == value)
            return choice.label;
    return qt(value);
}

/// A field for each import option that the log's format has.
class OptionFields : public QWidget {
public:
    explicit OptionFields(LogImport& import) : import_(import) {
        (new QGridLayout(this))->setContentsMargins(0, 0, 0, 0);
        connect(&import, &LogImport::changed, this, [this] {
            if (import_.isActive() && import_.isAsking())
                follow();
        });
        for (const FieldSpec& spec : specs) {
            auto* box = new QComboBox(this);
            QLabel* label = plainLabel(spec.label);
            label->setParent(this);
            label->setBuddy(box);
            box->setObjectName("option." + qt(spec.option));
            box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            box->setEditable(spec.takesAnyText);
            box->setInsertPolicy(QComboBox::NoInsert);
            fields_.push_back({label, box});
            connect(box, &QComboBox::activated, this, [this, box, &spec](int index) {
                choose(spec.option, box->itemData(index).toString());
            });
            if (!spec.takesAnyText)
                continue;
            box->setCompleter(nullptr);
            connect(box->lineEdit(), &QLineEdit::textEdited, this,
                    [this, box, &spec](const QString& text) {
                        const int listed = box->findText(text);
                        choose(spec.option, listed >= 0 ? box->itemData(listed).toString() : text);
                    });
        }
    }

private:
    struct Field {
        QLabel* label;
        QComboBox* box;
    };
    /// The words shown, and the option's value.
    using Choices = QList<std::pair<QString, QString>>;

    /// Shows the import's options, and what was worked out for those left open.
    void follow() {
        constexpr int fieldsInRow = 3;
        auto& grid = *static_cast<QGridLayout*>(layout());
        int shown = 0;
        for (std::size_t i = 0; i < fields_.size(); ++i) {
            const auto [label, box] = fields_[i];
            const FieldSpec& spec = specs[i];
            const bool applies =
                import_.format() == core::LogFormat::Csv ? spec.isForCsv : spec.isForXes;
            label->setVisible(applies);
            box->setVisible(applies);
            if (!applies)
                continue;
            const int column = 2 * (shown % fieldsInRow);
            grid.addWidget(label, shown / fieldsInRow, column, Qt::AlignRight);
            grid.addWidget(box, shown++ / fieldsInRow, column + 1);
            grid.setColumnStretch(column + 1, 1);
            if (spec.takesAnyText && box->hasFocus() && box->lineEdit()->isModified())
                continue;

            const QString value = valueOf(spec.option);
            Choices choices = choicesFor(spec.option);
            if (std::ranges::count(choices, value, &Choices::value_type::second) == 0)
                choices.prepend({value.isEmpty() ? "Choose a column" : value, value});
            box->clear();
            for (const auto& [words, meaning] : choices)
                box->addItem(words, meaning);
            box->setCurrentIndex(box->findData(value));
            if (spec.takesAnyText)
                box->lineEdit()->setCursorPosition(0);
        }
    }

    Choices choicesFor(std::string_view option) const {
        Choices choices;
        const auto addNamed = [&](const std::string& name) {
            choices.append({inOneLine(qt(name)), qt(name)});
        };
        if (const auto role = roleOf(option)) {
            if (role == core::Role::Time)
                choices.emplace_back("None: keep the file's order", "none");
            if (import_.mapping())
                std::ranges::for_each(import_.mapping()->columns, addNamed);
        } else if (option == "date-format" || option == "separator" || option == "decimal") {
            choices = {{"Automatic", ""}};
            for (const auto& [owner, value, label] : fixedChoices)
                if (owner == option)
                    choices.emplace_back(label, qt(value));
        } else if (option == "encoding") {
            choices = {
                {import_.format() == core::LogFormat::Xes ? "As the file says" : "UTF-8", ""},
                {"windows-1252", "windows-1252"},
                {"UTF-16", "UTF-16"}};
        } else if (option == "time-zone") {
            static const std::vector<std::string> zones = core::TimeZone::names();
            choices = {{"As the file says", ""}};
            std::for_each(zones.begin(), zones.end(), addNamed);
        } else if (option == "as-of") {
            choices = {{"The latest event", ""}};
        } else if (option == "classifier") {
            choices = {{"The event's name", ""}};
            for (const auto& [name, keys] : import_.choices().classifiers)
                choices.append({inOneLine(qt(name + " (" + keys + ')')), qt(name)});
        } else if (option == "lifecycle") {
            choices = {{"Keep all events", ""}};
            for (const std::string& lifecycle : import_.choices().lifecycles)
                choices.append({"Keep only " + inOneLine(qt(lifecycle)), qt(lifecycle)});
        } else {
            choices = {{"None", ""}};
            std::ranges::for_each(import_.choices().attributes, addNamed);
        }
        return choices;
    }

    QString valueOf(std::string_view option) const {
        const core::ImportOptions& options = import_.source().options;
        const auto role = roleOf(option);
        const auto& mapping = import_.mapping();
        if (const std::string chosen =
                core::join(core::importOptionNamed(option).valuesIn(options), ", ");
            !chosen.empty() || !role || !mapping)
            return qt(chosen);
        const auto found = mapping->roles.find(*role);
        return found != mapping->roles.end() ? qt(mapping->columns[found->second])
               : role == core::Role::Time    ? "none"
                                             : "";
    }

    void choose(std::string_view option, const QString& value) {
        core::ImportOptions options = import_.source().options;
        const core::ImportOption& field = core::importOptionNamed(option);
        // The entry for several columns stands for what is chosen already.
        if (field.valuesIn(options).size() < 2 || value != valueOf(option))
            field.set(options, {value.toStdString()});
        // Another separator makes other columns.
        if (option == "separator")
            for (const core::ImportOption& other : core::importOptionTable())
                if (other.valueName.starts_with("COLUMN"))
                    other.set(options, {});
        import_.setOptions(std::move(options));
    }

    LogImport& import_;
    std::vector<Field> fields_;
};

} // namespace

QWidget* makeOptionFields(LogImport& import) {
    return new OptionFields(import);
}

QString withFieldNames(core::Diagnostic diagnostic) {
    diagnostic.message = diagnostic.worded([](std::string_view option, std::string_view value) {
        return ("“" + (value.empty() ? fieldLabel(option) : choiceLabel(option, value)) + "”")
            .toStdString();
    });
    return sentenceOf(diagnostic);
}

void showReport(MessageList& list, const core::ImportReport& report) {
    list.clear();
    for (const bool wantsWarnings : {true, false})
        for (const auto& [topic, count, message, summary] : report.findings)
            if ((message.severity != core::Severity::Note) == wantsWarnings)
                list.add(message.severity, withFieldNames(message));
}

/// Its window title counts the warnings.
QWidget* makeImportReportPanel(const Document& document, Actions& actions) {
    auto* panel = new QWidget;
    auto* list = new MessageList("Import report");
    auto* path = new LineLabel("logPath", LineLabel::Tone::Muted);
    QAction* change = actions["file.options"];
    stack(*panel, {toolRow({path, nullptr, buttonFor(change, "Change the Options…")}), list}, list);

    const auto follow = [=, &document] {
        const OpenLogPtr& log = document.log();
        const core::ImportReport report = log ? log->report : core::ImportReport{};
        showReport(*list, report);
        path->say(log ? qt(log->source.path) : "");
        list->emptyState().say(list->count() > 0 ? ""
                               : log             ? "The log was read as it stands."
                                                 : "No log is open.");
        const std::size_t warnings = report.warningCount();
        panel->setWindowTitle(warnings == 0 ? "Import" : "Import (" + number(warnings) + ')');
    };
    QObject::connect(&document, &Document::logChanged, panel, follow);
    follow();
    return panel;
}

} // namespace dltl::ui

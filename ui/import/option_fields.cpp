// The fields of the import page, and messages in their words.
#include "import/import_parts.h"

#include "base/ranges.h"
#include "base/text.h"
#include "calendar/time_zone.h"
#include "log/import/import.h"
#include "panels.h"
#include "state/log_import.h"
#include "widgets/cards.h"
#include "widgets/controls.h"
#include "widgets/file_dialogs.h"
#include "widgets/text.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>

#include <QFileInfo>
#include <set>

namespace dltl::ui {
namespace {

struct FieldSpec {
    std::string_view option;
    const char* label;
    bool takesAnyText = false;
    bool isRare =
        false; ///< Shown only on request, once it is set, or after a message has named it.
};

/// Stands for the second of the columns that make the case.
constexpr std::string_view secondCase = "second-case";

constexpr FieldSpec specs[] = {{"sheet", "Sheet", false, true},
                               {"table", "Table"},
                               {"object-type", "Case"},
                               {"case", "Case"},
                               {"activity", "Activity"},
                               {"timestamp", "Time"},
                               {"resource", "Person"},
                               {"date-format", "Date format", true},
                               {"classifier", "Classifier", true},
                               {"lifecycle", "Lifecycle", true, true},
                               {"time-zone", "Time zone", true},
                               {secondCase, "Case, second part", false, true},
                               {"separator", "Separator", true, true},
                               {"decimal", "Decimal mark", false, true},
                               {"encoding", "Encoding", true, true},
                               {"as-of", "As of", true, true},
                               {"time-of-day", "Time of day", false, true},
                               {"start", "Start", false, true},
                               {"lifecycle-column", "Lifecycle column", false, true},
                               {"order-by", "Order by", false, true},
                               {"order", "Order", false, true},
                               {"type", "Column type", false, true},
                               {"exact-names", "Exact names", false, true},
                               {"drop-duplicates", "Drop duplicates", false, true},
                               {"merge-overlap", "Merge overlapping files", false, true},
                               {"skip-bad-rows", "Skip bad rows", false, true},
                               {"case-table", "Case table", false, true},
                               {"atom", "Names for formulas", false, true}};

constexpr const char* askForFile = "?";

struct FixedChoice {
    std::string_view option;
    std::string_view value;
    const char* label;
};

constexpr FixedChoice fixedChoices[] = {{"date-format", "dmy", "Day, month, year"},
                                        {"date-format", "mdy", "Month, day, year"},
                                        {"date-format", "ymd", "Year, month, day"},
                                        {"date-format", "unix", "Seconds since 1970"},
                                        {"date-format", "unix-ms", "Milliseconds since 1970"},
                                        {"date-format", "excel", "Excel's day numbers"},
                                        {"date-format", "julian", "Julian days"},
                                        {"date-format", "yy/MM/dd HH:mm", "yy/MM/dd HH:mm"},
                                        {"separator", "comma", "Comma"},
                                        {"separator", "semicolon", "Semicolon"},
                                        {"separator", "tab", "Tab"},
                                        {"order", "time", "By time"},
                                        {"order", "file", "As in the file"},
                                        {"decimal", "point", "Point, as in 1.5"},
                                        {"decimal", "comma", "Comma, as in 1,5"}};

std::optional<core::Role> roleOf(std::string_view option) {
    return option == "case"        ? core::Role::Case
           : option == "activity"  ? core::Role::Activity
           : option == "resource"  ? core::Role::Resource
           : option == "timestamp" ? std::optional(core::Role::Time)
                                   : std::nullopt;
}

/// For an option's name as a flag.
QString fieldLabel(std::string_view option) {
    for (const FieldSpec& spec : specs)
        if (spec.option == option)
            return spec.label;
    return option == "query" ? "Query" : qt(option);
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
        (new QGridLayout(this))->setContentsMargins(0, 4, 0, 0);
        more_->setParent(this);
        connect(&import, &LogImport::changed, this, [this] {
            if (!import_.isActive())
                std::tie(named_, showsAll_) = std::pair(decltype(named_)(), false);
            else if (import_.isAsking())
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

    void noteNamedOptions() {
        const auto note = [&](const core::Diagnostic& message) {
            for (const core::Mention& mention : message.mentions)
                named_.insert(mention.option);
        };
        if (import_.fault())
            note(*import_.fault());
        if (import_.loaded())
            for (const core::ImportReport::Finding& finding : import_.loaded()->report.findings)
                note(finding.message);
        if (import_.outline().sheets.size() > 1 && import_.outline().kind != core::Databases)
            named_.insert("sheet");
        if (import_.source().options.caseColumns.size() > 1)
            named_.emplace(secondCase);
        for (const core::ImportOption& option : core::importOptionTable())
            if (!option.valuesIn(import_.source().options).empty())
                named_.emplace(option.name);
    }

    bool isShown(const FieldSpec& spec) const {
        const unsigned kind = import_.outline().kind;
        const bool isUsual =
            !spec.isRare || (spec.option == "lifecycle" && import_.choices().lifecycles.size() > 1);
        const bool applies =
            (core::importOptionNamed(spec.option == secondCase ? "case" : spec.option).appliesTo &
             kind) != 0 &&
            (!roleOf(spec.option) || kind != core::XesLogs);
        return named_.contains(spec.option) || (applies && (isUsual || showsAll_));
    }

    /// Shows the import's options, and what was worked out for those left open.
    void follow() {
        constexpr int fieldsInRow = 3;
        auto& grid = *static_cast<QGridLayout*>(layout());
        int shown = 0;
        noteNamedOptions();
        for (std::size_t i = 0; i < fields_.size(); ++i) {
            const auto [label, box] = fields_[i];
            const FieldSpec& spec = specs[i];
            const bool applies = isShown(spec);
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
                choices.prepend({value.isEmpty()
                                     ? roleOf(spec.option) ? "Choose a column" : "Choose one"
                                     : value,
                                 value});
            box->clear();
            for (const auto& [words, meaning] : choices)
                box->addItem(words, meaning);
            box->setCurrentIndex(box->findData(value));
            if (spec.takesAnyText)
                box->lineEdit()->setCursorPosition(0);
        }
        more_->say(showsAll_ ? "Fewer options" : "More options");
        grid.addWidget(more_, (shown - 1) / fieldsInRow + 1, 2 * fieldsInRow - 1, Qt::AlignRight);
    }

    std::vector<std::string> columns() const {
        return import_.mapping() ? import_.mapping()->columns
               : import_.loaded()
                   ? core::transformed(import_.loaded()->events->attributes(), &core::Column::name)
                   : std::vector<std::string>();
    }

    Choices choicesFor(std::string_view option) const {
        Choices choices;
        const auto addNamed = [&](const std::string& name) {
            choices.append({inOneLine(qt(name)), qt(name)});
        };
        if (const auto role = roleOf(option); role || option == secondCase) {
            if (role == core::Role::Time)
                choices = {{"Automatic", ""}, {"None: keep the file's order", "none"}};
            if (role == core::Role::Resource)
                choices = {{"Automatic", ""}, {"None", "none"}};
            if (option == secondCase)
                choices = {{"None", ""}};
            std::ranges::for_each(columns(), addNamed);
        } else if (option == "atom") {
            choices = {{"None", ""}};
            std::ranges::for_each(import_.choices().attributes, addNamed);
        } else if (core::importOptionNamed(option).isSwitch()) {
            choices = {{"No", ""}, {"Yes", "yes"}};
        } else if (option == "table") {
            choices = {
                {import_.source().options.query.empty() ? "Automatic" : "None: the query", ""}};
            std::ranges::for_each(import_.outline().sheets, addNamed);
        } else if (option == "object-type") {
            std::ranges::for_each(import_.choices().objectTypes, addNamed);
            for (const core::Mention& it : import_.fault() && choices.isEmpty()
                                               ? import_.fault()->mentions
                                               : std::vector<core::Mention>())
                if (it.option == option && !it.value.empty())
                    addNamed(it.value);
        } else if (option == "sheet") {
            choices = {{"Automatic", ""}};
            std::ranges::for_each(import_.outline().sheets, addNamed);
        } else if (core::importOptionNamed(option).valueName.starts_with("COLUMN")) {
            choices = {{"Automatic", ""}};
            if (option != "type")
                choices.emplace_back("None", "none");
            for (const std::string& column : columns())
                for (const char* type :
                     option == "type" ? QList{"=text", "=number", "=date", "=boolean"} : QList{""})
                    addNamed(column + type);
        } else if (option == "date-format" || option == "separator" || option == "decimal" ||
                   option == "order") {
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
        } else if (option == "case-table") {
            choices = {{"None", ""}, {"Choose a file…", askForFile}};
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
        }
        return choices;
    }

    QString valueOf(std::string_view option) const {
        const core::ImportOptions& options = import_.source().options;
        if (option == secondCase)
            return options.caseColumns.size() > 1 ? qt(options.caseColumns[1]) : "";
        const std::vector<std::string> chosen = core::importOptionNamed(option).valuesIn(options);
        if (!chosen.empty())
            return qt(option == "case" ? chosen[0] : core::join(chosen, ", "));
        if (option == "object-type" && import_.loaded())
            return qt(import_.loaded()->events->origin().objects.caseType);
        const std::map<core::Role, std::size_t> roles = import_.roles();
        const auto role = roleOf(option);
        return role && roles.contains(*role) ? qt(import_.mapping()->columns[roles.at(*role)]) : "";
    }

    void chooseCase(std::size_t part, const QString& column) {
        core::ImportOptions options = import_.source().options;
        std::vector<std::string>& columns = options.caseColumns;
        if (columns.empty())
            columns = {valueOf("case").toStdString()};
        columns.resize(std::max(columns.size(), part + 1));
        columns[part] = column.toStdString();
        std::erase(columns, "");
        import_.setOptions(std::move(options));
    }

    void choose(std::string_view option, const QString& value) {
        if (option == "case" || option == secondCase)
            return chooseCase(option == "case" ? 0 : 1, value);
        if (option == "case-table" && value == askForFile) {
            follow();
            return askToOpen(
                *this,
                {"The Table of Cases",
                 QFileInfo(qt(import_.source().path)).path(),
                 {"Tables (*.csv *.csv.gz *.tsv *.xlsx *.parquet *.zip)"}},
                [this](const QStringList& paths) { choose("case-table", paths.first()); });
        }
        core::ImportOptions options = import_.source().options;
        const core::ImportOption& field = core::importOptionNamed(option);
        std::vector<std::string> values = {value.toStdString()};
        // An entry for several values stands for those, and a type leaves other columns' alone.
        if (field.valuesIn(options).size() > 1 && value == valueOf(option))
            return;
        if (option == "type")
            values = core::typesWith(options.types, value.toStdString());
        field.set(options, std::move(values));
        if (option == "table" && !value.isEmpty())
            options.query.clear();
        // Each of these gives other columns.
        if (option == "separator" || option == "sheet" || option == "table")
            for (const core::ImportOption& other : core::importOptionTable())
                if (other.valueName.starts_with("COLUMN"))
                    other.set(options, {});
        import_.setOptions(std::move(options));
    }

    LogImport& import_;
    std::vector<Field> fields_;
    Pill* more_ = new Pill("More options", Pill::Look::Link, [this] {
        showsAll_ = !showsAll_;
        follow();
    });
    bool showsAll_ = false;
    std::set<std::string, std::less<>> named_; ///< Options that have been set or mentioned.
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
    return sentenceOf(diagnostic).replace("” “", ": ");
}

} // namespace dltl::ui

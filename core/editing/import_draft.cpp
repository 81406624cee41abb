#include "editing/import_draft.h"

#include "base/ranges.h"
#include "base/text.h"
#include "calendar/time_zone.h"
#include "report/messages.h"

#include <span>

namespace dltl::core {
namespace {

std::optional<Role> roleOfOption(std::string_view option) {
    return option == "case"        ? Role::Case
           : option == "activity"  ? Role::Activity
           : option == "resource"  ? Role::Resource
           : option == "timestamp" ? std::optional(Role::Time)
                                   : std::nullopt;
}

bool takesColumn(const ImportOption& option) {
    return option.valueName.starts_with("COLUMN");
}

std::vector<std::string> columnNamesOf(const ImportDraft& draft) {
    return draft.mapping      ? draft.mapping->columns
           : draft.loaded.log ? transformed(draft.loaded.log->attributes(), &Column::name)
                              : std::vector<std::string>();
}

std::vector<FieldChoice> withNamesAfter(std::vector<FieldChoice> choices,
                                        const std::vector<std::string>& names) {
    for (const std::string& name : names)
        choices.push_back({name, name});
    return choices;
}

std::vector<std::string> objectTypesOf(const ImportDraft& draft) {
    std::vector<std::string> types = draft.choices.objectTypes;
    if (types.empty() && draft.fault)
        for (const Mention& mention : draft.fault->mentions)
            if (mention.option == "object-type" && !mention.value.empty())
                types.push_back(mention.value);
    return types;
}

std::vector<FieldChoice> usualChoicesFor(std::string_view option, const ImportDraft& draft) {
    const FieldChoice automatic{"Automatic", ""};
    const FieldChoice none{"None", ""};
    if (option == "case" || option == "activity")
        return withNamesAfter({}, columnNamesOf(draft));
    if (option == secondCaseField)
        return withNamesAfter({none}, columnNamesOf(draft));
    if (option == "timestamp")
        return withNamesAfter({automatic, {"None: keep the file's order", "none"}},
                              columnNamesOf(draft));
    if (option == "atom")
        return withNamesAfter({none}, draft.choices.attributes);
    if (option == "table")
        return withNamesAfter(
            {draft.source.options.query.empty() ? automatic : FieldChoice{"None: the query", ""}},
            draft.outline.sheets);
    if (option == "sheet")
        return withNamesAfter({automatic}, draft.outline.sheets);
    if (option == "object-type")
        return withNamesAfter({}, objectTypesOf(draft));
    if (option == "encoding")
        return withNamesAfter(
            {FieldChoice{draft.outline.format == LogFormat::Xes ? "As the file says" : "UTF-8",
                         ""}},
            {"windows-1252", "UTF-16"});
    if (option == "time-zone") {
        static const std::vector<std::string> zones = TimeZone::names();
        return withNamesAfter({FieldChoice{"As the file says", ""}}, zones);
    }
    if (option == "case-table")
        return {none, {"Choose a file…", std::string(ImportDraft::fileToChoose)}};
    if (option == "as-of")
        return {FieldChoice{"The latest event", ""}};
    if (importOptionNamed(option).isSwitch())
        return {FieldChoice{"No", ""}, FieldChoice{"Yes", "yes"}};

    std::vector<FieldChoice> choices = {automatic};
    if (option == "type") {
        for (const std::string& column : columnNamesOf(draft))
            for (const char* type : {"=text", "=number", "=date", "=boolean"})
                choices.push_back({column + type, column + type});
    } else if (option == "classifier") {
        choices[0].label = "The event's name";
        for (const auto& [name, keys] : draft.choices.classifiers)
            choices.push_back({concat(name, " (", keys, ')'), name});
    } else if (option == "lifecycle") {
        choices[0].label = "Keep all events";
        for (const std::string& lifecycle : draft.choices.lifecycles)
            choices.push_back({"Keep only " + lifecycle, lifecycle});
    } else if (takesColumn(importOptionNamed(option))) {
        return withNamesAfter({automatic, {"None", "none"}}, columnNamesOf(draft));
    } else {
        std::ranges::move(fixedChoicesFor(option), std::back_inserter(choices));
    }
    return choices;
}

} // namespace

void ImportDraft::setOptions(ImportOptions options) {
    if (options.sheet != source.options.sheet || options.table != source.options.table ||
        options.query != source.options.query)
        mapping.reset();
    source.options = std::move(options);
}

void ImportDraft::setLoaded(LoadedLog log, ImportChoices found) {
    loaded = std::move(log);
    // A filtered log no longer shows the other lifecycles.
    if (found.lifecycles.size() < choices.lifecycles.size())
        found.lifecycles = choices.lifecycles;
    choices = std::move(found);
}

std::string ImportDraft::filesText() const {
    const std::vector<std::string>& more = source.options.moreFiles;
    std::string text = shownNameOf(source.path);
    if (!more.empty())
        text += " with " + shownNameOf(more.back());
    if (more.size() > 1)
        text += " and " + counted(more.size() - 1, "more file");
    return text;
}

ImportPreview ImportDraft::preview() const {
    ImportPreview shown;
    std::vector<std::size_t> order;
    for (const auto& [role, column] : roles()) {
        order.push_back(column);
        shown.headings.push_back(concat(roleNames[static_cast<std::size_t>(role)].alias, " = ",
                                        mapping->columns[column]));
    }
    shown.roleCount = order.size();
    for (std::size_t column = 0; column < mapping->columns.size(); ++column) {
        if (std::ranges::count(std::span(order).first(shown.roleCount), column) == 0) {
            order.push_back(column);
            shown.headings.push_back(mapping->columns[column]);
        }
    }
    for (const std::vector<std::string>& cells : mapping->firstRows)
        shown.rows.push_back(transformed(
            order, [&](std::size_t column) { return column < cells.size() ? cells[column] : ""; }));
    return shown;
}

std::map<Role, std::size_t> ImportDraft::roles() const {
    if (!mapping)
        return {};
    std::map<Role, std::size_t> found = mapping->roles;
    if (loaded.log)
        for (const auto& [role, name] : loaded.log->origin().roles)
            if (const auto column = std::ranges::find(mapping->columns, name);
                column != mapping->columns.end())
                found[role] = column - mapping->columns.begin();
    return found;
}

bool ImportDraft::awaitsChoice() const {
    const ImportOptions& options = source.options;
    return fault && std::ranges::any_of(fault->mentions, [&](const Mention& it) {
               return (it.option == "object-type" && options.objectType.empty()) ||
                      (it.option == "table" && options.table.empty() && options.query.empty()) ||
                      (it.option == "sheet" && options.sheet.empty());
           });
}

std::string ImportDraft::advice() const {
    if (fault && !awaitsChoice())
        return "⚠ The log cannot be opened yet. " + inWordsOfFields(*fault);
    if (outline.format == LogFormat::Ocel)
        return "Choose the type of object that is a case. You can switch on the Data page.";
    if (fault)
        return inWordsOfFields(*fault);
    if (outline.format == LogFormat::Table)
        return "Check the columns. The case is what the steps belong to, such as an order; the "
               "activity is what was done.";
    if (outline.format == LogFormat::Synthea)
        return "Each patient is a case. Its activities are descriptions, and kinds such as "
               "Encounter.";
    return "Choose what names an activity, and which events to keep.";
}

std::vector<Mention> ImportDraft::remedies() const {
    constexpr std::size_t mostOffered = 8;
    std::vector<Mention> found = fault ? fault->mentions : std::vector<Mention>();
    std::erase_if(found, [](const Mention& it) {
        return (it.option != "encoding" && it.option != "object-type") || it.value.empty();
    });
    found.resize(std::min(found.size(), mostOffered));
    return found;
}

ImportDraft::OptionNames ImportDraft::optionsInPlay() const {
    OptionNames names;
    const auto note = [&](const Diagnostic& message) {
        for (const Mention& mention : message.mentions)
            names.insert(mention.option);
    };
    if (fault)
        note(*fault);
    for (const ImportReport::Finding& finding : loaded.report.findings)
        note(finding.message);
    if (outline.sheets.size() > 1 && outline.kind != Databases)
        names.insert("sheet");
    if (source.options.caseColumns.size() > 1)
        names.emplace(secondCaseField);
    for (const ImportOption& option : importOptionTable())
        if (!option.valuesIn(source.options).empty())
            names.emplace(option.name);
    return names;
}

bool ImportDraft::offers(const ImportField& field, bool wantsAll) const {
    const bool isUsual =
        !field.isRare || (field.option == "lifecycle" && choices.lifecycles.size() > 1);
    const ImportOption& option =
        importOptionNamed(field.option == secondCaseField ? "case" : field.option);
    return (option.appliesTo & outline.kind) != 0 &&
           (!roleOfOption(field.option) || outline.kind != XesLogs) && (isUsual || wantsAll);
}

std::string ImportDraft::valueOf(std::string_view option) const {
    const ImportOptions& options = source.options;
    if (option == secondCaseField)
        return options.caseColumns.size() > 1 ? options.caseColumns[1] : "";
    const std::vector<std::string> chosen = importOptionNamed(option).valuesIn(options);
    if (!chosen.empty())
        return option == "case" ? chosen[0] : join(chosen, ", ");
    if (option == "object-type" && loaded.log)
        return loaded.log->origin().objects.caseType;
    const std::map<Role, std::size_t> columns = roles();
    const std::optional<Role> role = roleOfOption(option);
    return role && columns.contains(*role) ? mapping->columns[columns.at(*role)] : "";
}

std::vector<FieldChoice> ImportDraft::choicesFor(std::string_view option) const {
    std::vector<FieldChoice> all = usualChoicesFor(option, *this);
    const std::string value = valueOf(option);
    const char* prompt = roleOfOption(option) ? "Choose a column" : "Choose one";
    if (findBy(all, &FieldChoice::value, value) == nullptr)
        all.insert(all.begin(), FieldChoice{value.empty() ? prompt : value, value});
    return all;
}

ImportOptions ImportDraft::withChoice(std::string_view option, const std::string& value) const {
    ImportOptions options = source.options;
    if (option == "case" || option == secondCaseField) {
        const std::size_t part = option == "case" ? 0 : 1;
        std::vector<std::string>& columns = options.caseColumns;
        if (columns.empty())
            columns = {valueOf("case")};
        columns.resize(std::max(columns.size(), part + 1));
        columns[part] = value;
        std::erase(columns, "");
        return options;
    }
    const ImportOption& field = importOptionNamed(option);
    // An entry for several values stands for those, and a type leaves other columns' alone.
    if (field.valuesIn(options).size() > 1 && value == valueOf(option))
        return options;
    field.set(options, option == "type" ? typesWith(options.types, value) : std::vector{value});
    if (option == "table" && !value.empty())
        options.query.clear();
    // Each of these gives other columns.
    if (option == "separator" || option == "sheet" || option == "table")
        for (const ImportOption& other : importOptionTable())
            if (takesColumn(other))
                other.set(options, {});
    return options;
}

} // namespace dltl::core

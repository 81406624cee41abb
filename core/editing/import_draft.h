// A log on its way in: what is known of it so far, and what can be chosen next.
#pragma once

#include "editing/import_fields.h"
#include "log/import/import_choices.h"
#include "log/import/load.h"
#include "workspace/workspace.h"

#include <map>
#include <set>

namespace dltl::core {

/// The first rows of a table. The columns that play a role come first, so that they are in view.
struct ImportPreview {
    std::vector<std::string> headings;
    std::size_t roleCount = 0;
    std::vector<std::vector<std::string>> rows;
};

struct ImportDraft {
    using OptionNames = std::set<std::string, std::less<>>;

    /// The value of a choice that asks for a file.
    static constexpr std::string_view fileToChoose = "?";

    LogSource source;
    LogOutline outline;
    std::optional<ProposedMapping> mapping;
    ImportChoices choices;
    LoadedLog loaded; ///< Its log is null while loading, and after a fault.
    std::optional<Diagnostic> fault;

    /// The mapping goes if they choose other rows.
    void setOptions(ImportOptions options);
    void setLoaded(LoadedLog log, ImportChoices found);

    /// "may.csv with july.csv and 1 more file"
    std::string filesText() const;
    /// It needs the mapping.
    ImportPreview preview() const;
    /// Among the columns of the mapping: as the content has settled them or, until then, as the
    /// names suggest.
    std::map<Role, std::size_t> roles() const;

    /// Whether the fault only says that a table, a sheet or a type of object is yet to be chosen.
    /// Nothing is wrong then.
    bool awaitsChoice() const;
    /// What the user is to do next.
    std::string advice() const;
    /// The encodings or types of object that the fault proposes.
    std::vector<Mention> remedies() const;

    /// Those that are set, or that a message names. Their fields are shown, however rare.
    OptionNames optionsInPlay() const;
    /// Whether the field applies to this log, and is usual unless the user `wantsAll`.
    bool offers(const ImportField& field, bool wantsAll) const;

    // These take the `option` of a field.
    /// What was chosen or, if it was left open, worked out.
    std::string valueOf(std::string_view option) const;
    /// That value is among them.
    std::vector<FieldChoice> choicesFor(std::string_view option) const;
    /// It drops the choices that lose their meaning, as columns do on another sheet.
    ImportOptions withChoice(std::string_view option, const std::string& value) const;
};

} // namespace dltl::core

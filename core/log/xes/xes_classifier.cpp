#include "log/xes/xes_classifier.h"

#include "base/ranges.h"
#include "base/string_pool.h"
#include "base/text.h"
#include "log/import/assembly.h"

namespace dltl::core {
namespace {

/// XES splits keys at spaces and quotes those that hold one. Older files do not quote, so words
/// are also joined until they make a key of the log.
std::vector<std::string> splitKeys(std::string_view text, const std::vector<Column>& columns) {
    std::vector<std::string> keys;
    while (!(text = trimmed(text)).empty()) {
        const bool isQuoted = text[0] == '\'' && text.find('\'', 1) != std::string_view::npos;
        std::size_t end =
            isQuoted ? text.find('\'', 1) : std::min(text.find_first_of(" ,"), text.size());
        for (std::size_t longer = end; !isQuoted && longer <= text.size(); ++longer)
            if ((longer == text.size() || text[longer] == ' ' || text[longer] == ',') &&
                findColumn(columns, text.substr(0, longer)) != nullptr)
                end = longer;
        if (end > 0)
            keys.emplace_back(text.substr(0, end).substr(isQuoted ? 1 : 0));
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return keys;
}

Column joinedColumn(const std::vector<const Column*>& sources) {
    Column joined{std::string(classifiedColumn), ColumnType::Text};
    StringPool texts;
    texts.intern({});
    for (EventIndex event = 0; event < sources[0]->rowCount(); ++event) {
        std::string text;
        for (const Column* source : sources)
            text.append(textOf(source->at(event))).append(1, '+');
        text.pop_back();
        joined.codes.push_back(text.size() < sources.size() ? 0 : texts.intern(text));
    }
    setTextValues(joined, texts);
    joined.isDerived = true;
    return joined;
}

} // namespace

std::string applyClassifier(const XesHeader& header, std::string_view choice,
                            std::vector<Column>& columns, ImportReport& report) {
    const std::string standard = standardNameOf(Role::Activity);
    std::string_view keyText = choice.empty() ? standard : choice;
    std::vector<std::string> classifiers;
    bool isExact = false;
    bool isDeclared = false;
    for (const XesHeader::Element& element : header.elements) {
        if (!element.isEventClassifier())
            continue;
        const std::string_view name = classifiers.emplace_back(element.property("name"));
        if (!choice.empty() && !isExact && equalsIgnoringCase(name, choice)) {
            keyText = element.property("keys");
            isExact = name == choice;
            isDeclared = true;
        }
    }

    const std::vector<std::string> names = transformed(columns, &Column::name);
    std::vector<std::string> keys = splitKeys(keyText, columns);
    // Such a key has one value throughout, its default, and so tells no events apart.
    const auto absent = std::ranges::stable_partition(
        keys, [&](const std::string& key) { return findColumn(columns, key) != nullptr; });
    if (isDeclared && !absent.empty() && absent.size() < keys.size()) {
        report.warn(ImportReport::Topic::Columns,
                    concat("no event has ", citedList({absent.begin(), absent.end()}),
                           ", so the classifier does without"),
                    absent.size());
        keys.erase(absent.begin(), absent.end());
    }
    std::vector<const Column*> sources;
    for (const std::string& key : keys)
        sources.push_back(findColumn(columns, key));
    if (keys.empty() || std::count(sources.begin(), sources.end(), nullptr) > 0)
        throw Failure(
            compose("no event has the activity key ", cited(keyText), "; ",
                    optionFlag("classifier"), " takes ",
                    classifiers.empty() ? "" : concat("one of ", citedList(classifiers), ", or "),
                    "keys among ", citedList(names)));
    if (keys.size() == 1)
        return keys[0];

    Column joined = joinedColumn(sources);
    while (findColumn(columns, joined.name) != nullptr)
        joined.name += '+';
    report.note(ImportReport::Topic::Columns,
                concat("an activity is the values of ", citedList(keys), ", joined by +"));
    return columns.emplace_back(std::move(joined)).name;
}

} // namespace dltl::core

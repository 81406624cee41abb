#include "model/synthea/synthea_module.h"

#include "base/diagnostic.h"
#include "base/input_file.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/number_text.h"
#include "base/text.h"

#include <QDir>
#include <QJsonArray>

#include <algorithm>

namespace dltl::core {
namespace {

using Choices = std::vector<std::pair<QString, double>>;

constexpr double impossible = -1;

std::string jsonText(const QJsonValue& value) {
    return value.isDouble() && value.toInteger(-1) >= 0
               ? concat(value.toInteger())
               : value.toVariant().toString().toStdString();
}

/// As Synthea does: what is past 1 is ignored, and the last option gets whatever is left.
Choices distributed(const QJsonArray& options, const char* key) {
    constexpr double rounding = 1e-9;
    Choices choices;
    double left = 1;
    double mostLeft = 1; // A patient's attribute, or a table, may set other chances.
    for (const auto& option : options) {
        const QJsonValue given = option.toObject().value(key);
        const QJsonValue written = given.isObject() ? given["default"] : given;
        const double weight = written.isString()
                                  ? parseFloat(written.toString().toStdString()).value_or(-1)
                                  : written.toDouble(-1);
        if (!(weight >= 0))
            throw Failure(concat("has a transition whose ", cited(key), " is no number from 0 up"));
        const bool varies = given.isObject() || option.toObject().contains("lookup_table_name");
        const bool isLast = std::ssize(choices) + 1 == options.size();
        const double chance = left <= rounding ? 0 : isLast ? left : std::min(weight, left);
        const bool isPossible = mostLeft > rounding && (weight > 0 || varies || isLast);
        choices.emplace_back(option.toObject().value("transition").toString(),
                             isPossible ? chance : impossible);
        left -= chance;
        mostLeft -= varies ? 0 : weight;
    }
    return choices;
}

Choices transitionsOf(const QJsonObject& state) {
    if (state.contains("direct_transition"))
        return {{state["direct_transition"].toString(), 1}};
    if (state.contains("distributed_transition"))
        return distributed(state["distributed_transition"].toArray(), "distribution");
    if (state.contains("lookup_table_transition"))
        return distributed(state["lookup_table_transition"].toArray(), "default_probability");
    Choices choices;
    for (const auto& target : state["type_of_care_transition"].toObject())
        choices.emplace_back(target.toString(), 1);
    for (const char* key : {"conditional_transition", "complex_transition"}) {
        for (const auto& item : state[key].toArray()) {
            const QJsonObject branch = item.toObject();
            const Choices some =
                branch.contains("transition")
                    ? Choices{{branch["transition"].toString(), 1}}
                    : distributed(branch["distributions"].toArray(), "distribution");
            choices.insert(choices.end(), some.begin(), some.end());
        }
    }
    if (choices.empty())
        throw Failure("has no transition, and its type is not Terminal");
    return choices;
}

std::vector<ClinicalCode> codesOf(const QJsonObject& state) {
    QJsonArray all = state["codes"].toArray();
    if (const QJsonArray activities = state["activities"].toArray(); !activities.isEmpty())
        all.append(activities.first());
    all.append(state["code"]);
    if (state["type"] == "SetAttribute")
        all.append(state["value_code"]);
    std::vector<ClinicalCode> codes;
    for (const auto& item : std::as_const(all))
        if (const QJsonObject code = item.toObject(); !code.isEmpty())
            codes.push_back(
                {jsonText(code["system"]), jsonText(code["code"]), jsonText(code["display"])});
    return codes;
}

std::vector<std::pair<std::string, std::string>> factsOf(const QJsonObject& state) {
    std::vector<std::pair<std::string, std::string>> facts;
    const auto add = [&](const char* property, const std::string& text) {
        if (!text.empty())
            facts.emplace_back(property, text);
    };
    add("hasCategory", jsonText(state["category"]));
    add("managesAttribute", jsonText(state["assign_to_attribute"]));
    add("managesAttribute", jsonText(state["attribute"]));
    add("referencesVariable", jsonText(state["referenced_by_attribute"]));
    if (const QJsonValue range = state["range"]; range.isObject()) {
        add("hasRange", concat(jsonText(range["low"]), '-', jsonText(range["high"])));
        add("hasUnit", state.contains("unit") ? jsonText(state["unit"]) : "score");
    }
    add("clinicalRemark", state["remarks"].toVariant().toStringList().join(' ').toStdString());
    return facts;
}

SyntheaState readState(const QString& name, const QJsonObject& state, const QStringList& names) {
    SyntheaState read{name.toStdString(), jsonText(state["type"]), codesOf(state), factsOf(state)};
    try {
        if (read.type.empty())
            throw Failure("has no type");
        for (const auto& [target, weight] :
             read.type == "Terminal" ? Choices{} : transitionsOf(state)) {
            if (!names.contains(target))
                throw Failure(
                    concat("leads to ", cited(target.toStdString()), ", which is no state"));
            if (weight != impossible)
                read.transitions.push_back(
                    {static_cast<std::uint32_t>(names.indexOf(target)), weight});
        }
    } catch (const Failure& failure) {
        throw Failure(concat("the state ", cited(read.name), ' ', failure.what()));
    }
    return read;
}

} // namespace

SyntheaModule::SyntheaModule(const std::string& path)
    : name_(QFileInfo(QString::fromStdString(path)).completeBaseName().toStdString()) {
    try {
        const std::string bytes = readSmallFile(path, limits::workspaceBytes);
        const QJsonObject states = parseJsonObject(bytes, "a Synthea module")["states"].toObject();
        const QStringList names = states.keys();
        if (!names.contains("Initial"))
            throw Failure(R"(this is not a Synthea module: it has no state "Initial" in "states")");
        for (const QString& name : names)
            states_.push_back(readState(name, states[name].toObject(), names));
        entry_ = static_cast<std::uint32_t>(names.indexOf("Initial"));
    } catch (const Failure& failure) {
        throw Failure(failure.what(), Place{path, failure.diagnostic().place.line});
    }
    const auto isUsualEnd = [](const SyntheaState& state) {
        return state.name == "Terminal" && state.type == "Terminal";
    };
    terminal_ =
        static_cast<std::uint32_t>(std::ranges::find_if(states_, isUsualEnd) - states_.begin());
    if (terminal_ == states_.size())
        states_.push_back({"Terminal", "Terminal"});
}

std::vector<std::string> SyntheaModule::atoms() const {
    std::vector<std::string> names;
    for (const SyntheaState& state : states_) {
        names.push_back(asModCell(state.name));
        names.push_back("at_" + asModCell(state.type));
    }
    names.push_back(asModCell(name_));
    return names;
}

StateSpace::Step SyntheaModule::stepTo(SyntheaState::Transition transition) const {
    const std::size_t activity = 2 * std::size_t{transition.target};
    return {numberedState(transition.target),
            {activity, activity + 1, atomCount() - 1},
            transition.weight};
}

std::unique_ptr<StateSpace::Successors> SyntheaModule::successors(std::string_view state) const {
    if (numberOfState(state) == beforeFirstEvent())
        return listed({stepTo({entry_})});
    std::vector<Step> steps;
    for (const SyntheaState::Transition transition : states_[numberOfState(state)].transitions)
        steps.push_back(stepTo(transition));
    return listed(std::move(steps));
}

bool SyntheaModule::mayEnd(std::string_view state) const {
    return numberOfState(state) != beforeFirstEvent() &&
           states_[numberOfState(state)].type == "Terminal";
}

std::string SyntheaModule::describe(std::string_view state) const {
    return numberOfState(state) == beforeFirstEvent() ? "(start)"
                                                      : states_[numberOfState(state)].name;
}

std::string underscored(std::string_view text, std::u32string_view others) {
    std::u32string characters = toCodePoints(text);
    std::ranges::replace_if(
        characters,
        [&](char32_t c) { return c < U' ' || isSpace(c) || others.find(c) != others.npos; }, U'_');
    return toUtf8(characters);
}

std::vector<SyntheaModule> readSyntheaModules(const std::vector<std::string>& paths) {
    std::vector<SyntheaModule> modules;
    for (const std::string& path : paths) {
        const QDir folder(QString::fromStdString(path));
        if (path.empty() || !folder.exists()) {
            modules.emplace_back(path);
            continue;
        }
        QStringList names = folder.entryList({"*.json"}, QDir::Files);
        if (names.isEmpty())
            throw Failure("this folder has no .json files", Place{path});
        names.sort();
        for (const QString& name : names)
            modules.emplace_back(folder.filePath(name).toStdString());
    }
    return modules;
}

} // namespace dltl::core

#include "rules/macros.h"

#include "base/diagnostic.h"
#include "base/limits.h"
#include "base/text.h"
#include "rules/log_text.h"

#include <algorithm>

namespace dltl::core {
namespace {

std::string replaced(std::string_view text, std::string_view name, std::string_view value) {
    std::string out;
    for (std::size_t at = 0; (at = text.find(name)) != std::string_view::npos;) {
        out.append(text.substr(0, at)).append(value);
        text.remove_prefix(at + name.size());
        if (out.size() + text.size() > limits::lineBytes)
            throw Failure(concat("the macros expand to a formula longer than the limit of ",
                                 limits::lineBytes >> 20, " MB"));
    }
    return out.append(text);
}

class Expander {
public:
    Expander(const MacroTable& table, const Job& job, bool isSentence)
        : table_(table), job_(job), isSentence_(isSentence) {}

    /// Depth first, on a stack of its own: a formula may hold any number of macros.
    std::vector<Expansion> expand(std::string_view text) {
        visit(std::string(text));
        while (!path_.empty()) {
            job_.throwIfCancelled();
            Choice& choice = path_.back();
            const Macro& macro = *choice.macro;
            if (choice.nextValue == macro.values.size()) {
                pathBytes_ -= choice.text.size();
                path_.pop_back();
                continue;
            }
            const std::string& value = macro.values[choice.nextValue++];
            visit(replaced(choice.text, macro.name,
                           macro.holdsLogText() ? logText_.markerFor(value) : value));
        }
        return std::move(formulas_);
    }

private:
    struct Choice {
        std::string text;
        const Macro* macro;
        std::size_t nextValue = 0;
    };

    void visit(std::string text) {
        const Macro* macro = table_.firstToExpand(text);
        if ((macro == nullptr || macro->values.empty()) && ++endCount_ > limits::macroProduct)
            throw Failure(concat("the macros expand to more than the limit of ",
                                 grouped(limits::macroProduct), " formulas"));
        if (macro == nullptr) {
            Expansion& formula = formulas_.emplace_back(Expansion{
                isSentence_ ? logText_.pasteInSentence(text) : logText_.paste(std::move(text))});
            for (const Choice& choice : path_)
                formula.choices.push_back(
                    {static_cast<std::size_t>(choice.macro - table_.all().data()),
                     choice.nextValue - 1});
            formulaBytes_ += formula.text.size() + formula.choices.size() * sizeof(MacroChoice);
        } else {
            checkForCycle(*macro);
            pathBytes_ += text.size();
            path_.push_back({std::move(text), macro});
        }
        if (formulaBytes_ + pathBytes_ > limits::expansionBytes)
            throw Failure(concat("the macros expand to more than the limit of ",
                                 limits::expansionBytes >> 20, " MB of formulas"));
    }

    /// A macro may come up twice with no cycle, when a shorter name's value brings it back. But
    /// each time takes another macro, so coming up more often than there are macros is a cycle.
    void checkForCycle(const Macro& macro) const {
        const auto isThis = [&](const Choice& choice) { return choice.macro == &macro; };
        const auto times =
            static_cast<std::size_t>(std::count_if(path_.begin(), path_.end(), isThis));
        if (times <= table_.all().size() && !(times > 0 && holdsItself(macro)))
            return;
        std::string cycle = macro.name;
        for (auto choice = std::find_if(path_.rbegin(), path_.rend(), isThis).base();
             choice != path_.end(); ++choice)
            cycle += " -> " + choice->macro->name;
        throw Failure(concat("the macros form a cycle: ", cycle, " -> ", macro.name));
    }

    /// Whether the values now chosen lead from the macro back to it. This finds a cycle before
    /// one that doubles its text has run into the limit on size.
    bool holdsItself(const Macro& macro) const {
        std::vector<const Macro*> reached = {&macro};
        for (std::size_t i = 0; i < reached.size(); ++i) {
            const auto choice = std::find_if(path_.rbegin(), path_.rend(), [&](const Choice& c) {
                return c.macro == reached[i];
            });
            if (choice == path_.rend() || reached[i]->holdsLogText())
                continue;
            std::string value = reached[i]->values[choice->nextValue - 1];
            while (const Macro* inner = table_.firstToExpand(value)) {
                if (inner == &macro)
                    return true;
                if (std::find(reached.begin(), reached.end(), inner) == reached.end())
                    reached.push_back(inner);
                value = replaced(value, inner->name, " ");
            }
        }
        return false;
    }

    const MacroTable& table_;
    const Job& job_;
    bool isSentence_;
    LogText logText_;
    std::vector<Choice> path_;
    std::vector<Expansion> formulas_;
    std::size_t endCount_ = 0;
    std::size_t pathBytes_ = 0;
    std::size_t formulaBytes_ = 0;
};

} // namespace

void MacroTable::define(Macro macro) {
    const auto known = std::find_if(macros_.begin(), macros_.end(),
                                    [&](const Macro& other) { return other.name == macro.name; });
    if (known == macros_.end())
        macros_.push_back(std::move(macro));
    else
        *known = std::move(macro);
}

const Macro* MacroTable::firstToExpand(std::string_view text) const {
    text.remove_prefix(std::min(text.find('?'), text.size()));
    const Macro* best = nullptr;
    for (const Macro& macro : macros_)
        if ((best == nullptr || characterCount(macro.name) > characterCount(best->name)) &&
            text.find(macro.name) != std::string_view::npos)
            best = &macro;
    return best;
}

std::vector<Expansion> MacroTable::expansions(std::string_view text, const Job& job,
                                              bool isSentence) const {
    return Expander(*this, job, isSentence).expand(text);
}

std::string MacroTable::describe(const Expansion& expansion) const {
    std::vector<std::string> choices;
    for (const auto& [macro, value] : expansion.choices)
        choices.push_back(concat(macros_[macro].name, " = ", macros_[macro].values[value]));
    return join(choices, ", ");
}

} // namespace dltl::core

#include "editing/completion.h"

#include "base/qt_text.h"
#include "base/text.h"
#include "console/commands.h"
#include "editing/sentence_completion.h"
#include "editing/snippets.h"
#include "expr/default_propositions.h"
#include "expr/local_dates.h"
#include "expr/rule_functions.h"
#include "formula/lexer.h"
#include "formula/spelling.h"
#include "log/display.h"
#include "rules/sentence/recognition.h"
#include "rules/sentence/words.h"

#include <QRegularExpression>

namespace dltl::core {
namespace {

std::size_t wordStart(std::string_view text) {
    std::size_t start = text.size();
    for (Character c; isWordCharacter((c = characterBefore(text, start)).value);)
        start -= c.bytes;
    return start;
}

/// Two atoms never stand side by side, so in `F IV Anti` the name began at `IV`.
std::size_t unquotedNameStart(std::string_view text, std::size_t start) {
    if (start == text.size() || findOperator(text.substr(start)) != nullptr)
        return start;
    while (text.substr(0, start).ends_with(' ')) {
        const std::size_t earlier = wordStart(text.substr(0, start - 1));
        if (!isPlainAtom(text.substr(earlier, start - 1 - earlier)) ||
            text.substr(0, earlier).ends_with('?'))
            break;
        start = earlier;
    }
    return start;
}

class Completer {
public:
    Completer(std::string_view beforeCursor, const EventLog& log, const SuppliedModules& modules,
              Matching matching)
        : log_(log), modules_(modules), matching_(matching), place_(typingPlace(beforeCursor)) {
        std::size_t start = place_.quote.value_or(wordStart(beforeCursor));
        isMacro_ = !place_.quote && beforeCursor.substr(0, start).ends_with('?');
        start -= isMacro_ ? 1 : 0;
        if (matching == Matching::Anywhere && !isMacro_ && !place_.quote && !place_.expression)
            start = unquotedNameStart(beforeCursor, start);
        before_ = beforeCursor.substr(0, start);
        typed_ = beforeCursor.substr(start + (place_.quote ? 1 : 0));
        wanted_ = qt(typed_);
    }

    Completion run(const std::vector<MacroDefinition>& macros) {
        if (isMacro_) {
            for (const MacroDefinition& macro : macros)
                offer(macro.name, macro.name, "macro");
        } else if (place_.expression) {
            offerInExpression();
        } else {
            offerInFormula();
        }
        first_.insert(first_.end(), later_.begin(), later_.end());
        return {before_.size(), std::move(first_)};
    }

private:
    /// A list for a window is made while the user types, and so must be quick on any log.
    bool isFull() const {
        constexpr std::size_t mostChoices = 200;
        constexpr std::size_t mostTried = 20'000;
        return matching_ == Matching::Anywhere &&
               (first_.size() >= mostChoices || tried_ >= mostTried);
    }

    void offer(std::string_view name, std::string_view text, std::string_view detail) {
        ++tried_;
        const qsizetype at = matching_ == Matching::Prefix
                                 ? (name.starts_with(typed_) ? 0 : -1)
                                 : qt(name).indexOf(wanted_, 0, Qt::CaseInsensitive);
        if (at == 0 || (at > 0 && wanted_.size() > 1))
            (at == 0 ? first_ : later_).push_back({std::string(text), std::string(detail)});
    }

    void offerInFormula() {
        if (!place_.quote && (trimmed(before_).empty() || trimmed(before_) == "_HELP"))
            for (const Command& command : commands())
                if (command.name[0] == '_' &&
                    (matching_ == Matching::Prefix || typed_.starts_with('_')))
                    offer(command.name, command.name, command.effect);
        if (!place_.quote && trimmed(before_).empty() && typed_.size() > 1)
            for (const std::string_view start : {"every", "for each", "in cases"})
                if (start.starts_with(typed_))
                    later_.push_back({std::string(start), "a sentence"});
        // Atoms are sorted, so starting here reaches the best ones even if there are very many.
        const std::vector<std::string>& atoms = log_.atoms();
        const std::size_t first =
            matching_ == Matching::Prefix
                ? 0
                : std::lower_bound(atoms.begin(), atoms.end(), typed_) - atoms.begin();
        for (std::size_t i = 0; i < atoms.size() && !isFull(); ++i) {
            const std::string& atom = atoms[(first + i) % atoms.size()];
            offer(atom, place_.quote ? concat('\'', escapedAtom(atom), '\'') : atomText(atom),
                  "atom");
        }
    }

    void offerInExpression() {
        const std::string_view expression = before_.substr(place_.expression.value_or(0));
        if (expression.find(')') == std::string_view::npos) {
            if (expression.find('(') != std::string_view::npos)
                offerVariables(place_.boundVariables);
        } else if (!place_.quote && before_.ends_with('.')) {
            const std::string_view beforeDot = before_.substr(0, before_.size() - 1);
            offerFunctions(beforeDot.substr(wordStart(beforeDot)));
        } else if (place_.quote && !before_.ends_with('[')) {
            offerValues(expression);
        } else if (before_.ends_with('[')) {
            offerAttributes();
        } else if (!typed_.empty() && !isAsciiDigit(typed_[0])) {
            offerVariables(place_.listedVariables);
            for (const std::string_view unit : {"MINUTE", "HOUR", "DAY"})
                offer(unit, unit, "in seconds");
            if (!log_.isClassic() && std::ranges::any_of(log_.attributes(), &Column::holdsDates))
                for (const DatePart part : datePartFunctions)
                    offer(functionNameOf(part), concat(functionNameOf(part), '('), "in local time");
            for (const RuleFunction& function : ruleFunctions())
                if (typed_.size() > 2 && function.name.starts_with(typed_))
                    later_.push_back({concat(function.name, '('), std::string(function.usage)});
            if (!modules_.contains(defaultModuleName))
                offer(defaultModuleName, concat(defaultModuleName, '.'), "propositions");
            for (const auto& [name, module] : modules_)
                offer(name, name + '.', "propositions");
            offerAttributes();
        } else if (typed_.empty()) {
            offerVariables(place_.listedVariables);
        }
    }

    void offerFunctions(std::string_view module) {
        if (const auto loaded = modules_.find(module); loaded != modules_.end()) {
            for (const SuppliedFunction& function : loaded->second->functions)
                offer(function.name, function.name,
                      trimmed(concat(function.parameters, "  ",
                                     split(function.description, '\n').front())));
        } else if (module == defaultModuleName) {
            for (const DefaultProposition& proposition : defaultPropositions)
                offer(proposition.name, proposition.name, concat('(', proposition.parameters, ')'));
        }
    }

    void offerVariables(std::string_view letters) {
        for (const char& letter : letters)
            offer({&letter, 1}, {&letter, 1}, "variable");
    }

    void offerAttributes() {
        for (const Column* column : log_.attributes()) {
            const std::string key =
                place_.quote ? literalOf(Value::ofStr(column->name)) : attributeKey(*column, log_);
            const std::size_t countBefore = first_.size() + later_.size();
            offer(column->name, key, typeText(*column));
            for (const auto& [role, alias, standardName] : roleNames)
                if (!place_.quote && role != Role::Case && log_.column(role) == column &&
                    countBefore == first_.size() + later_.size())
                    offer(alias, alias, typeText(*column));
        }
    }

    /// After `x[attribute] == '`.
    void offerValues(std::string_view expression) {
        static const QRegularExpression comparison(R"(\[\s*('?)([^\[\]]+?)\1\s*\]\s*[=!]=\s*$)");
        const std::string name = comparison.match(qt(expression)).captured(2).toStdString();
        const Column* column = log_.attributeNamed(name);
        for (std::size_t i = 0; column != nullptr && i < column->values.size() && !isFull(); ++i)
            if (const Value value = column->values[i]; value.is(Value::Kind::Str))
                offer(value.text(), literalOf(value), "value");
    }

    const EventLog& log_;
    const SuppliedModules& modules_;
    Matching matching_;
    TypingPlace place_;
    bool isMacro_ = false;
    std::string_view before_; ///< What precedes the name.
    std::string_view typed_;  ///< Of the name, without its quote.
    QString wanted_;
    std::size_t tried_ = 0;
    std::vector<Completion::Choice> first_;
    std::vector<Completion::Choice> later_;
};

} // namespace

Completion complete(std::string_view beforeCursor, const EventLog& log,
                    const std::vector<MacroDefinition>& macros, const SuppliedModules& modules,
                    Matching matching) {
    if (std::optional<Completion> inSentence = completeSentence(beforeCursor, log, matching))
        return std::move(*inSentence);
    return Completer(beforeCursor, log, modules, matching).run(macros);
}

std::size_t completedEnd(std::string_view text, std::size_t cursor) {
    if (looksLikeSentence(text)) {
        for (std::size_t at = 0, end = 0;
             at < cursor && (end = enclosedEnd(text, at)) != std::string_view::npos;
             at = std::max(end, at + 1))
            if (end > cursor)
                return end;
        return wordEnd(text, cursor);
    }
    const TypingPlace place = typingPlace(text.substr(0, cursor));
    if (!place.quote)
        return wordEnd(text, cursor);
    const std::string_view scope = place.expression ? text.substr(0, text.find('"', cursor)) : text;
    // If the quotes do not pair up, the next one opens another name.
    return typingPlace(scope).quote ? cursor
                                    : std::min(quotedEnd(scope, *place.quote), scope.size());
}

} // namespace dltl::core

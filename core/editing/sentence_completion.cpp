#include "editing/sentence_completion.h"

#include "base/qt_text.h"
#include "base/text.h"
#include "log/display.h"
#include "rules/sentence/parser.h"
#include "rules/sentence/recognition.h"

namespace dltl::core {
namespace {

bool startsSentence(std::string_view text) {
    const auto [word, rest] = splitFirstWord(trimmedLeft(text));
    const bool isStarter = std::ranges::any_of(
        std::array{"every", "each", "no", "in", "for"},
        [&, first = word](const char* it) { return equalsIgnoringCase(first, it); });
    return looksLikeSentence(text) ||
           (isStarter && rest.empty() && word.size() < trimmedLeft(text).size());
}

/// Where the word starts that is being typed: at its quote or bracket, if that is open.
std::size_t typedWordStart(std::string_view text) {
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t end = enclosedEnd(text, at);
        if (end == std::string_view::npos)
            return at;
        const Character here = characterAt(text, at);
        const bool isInWord =
            end == at && (isWordCharacter(here.value) || (here.value == U':' && start < at));
        at = std::max(end, at + std::max<std::size_t>(here.bytes, 1));
        start = isInWord ? start : at;
    }
    return start;
}

class SentenceCompleter {
public:
    SentenceCompleter(std::string_view typed, const EventLog& log, Matching matching)
        : log_(log), matching_(matching), opener_(characterAt(typed, 0).value),
          isEnclosed_(!typed.empty() && !isWordCharacter(opener_)),
          wanted_(qt(typed.substr(isEnclosed_ ? characterAt(typed, 0).bytes : 0))) {}

    std::vector<Completion::Choice> choicesFor(const std::vector<Expectation>& expected) {
        using enum Expectation::Kind;
        for (const auto& [kind, text] : expected) {
            if (kind == Words && !isEnclosed_)
                offer(text, text, "");
            else if (kind == Activity && opener_ != U'[')
                for (const std::string& name : log_.isClassic() ? log_.atoms() : activitiesOf(log_))
                    offer(name, quotedInSentence(name), "activity");
            else if (kind == Attribute && (!isEnclosed_ || opener_ == U'['))
                offerAttributes();
            else if (kind == Value && opener_ != U'[')
                offerValues(text);
        }
        first_.insert(first_.end(), later_.begin(), later_.end());
        return std::move(first_);
    }

private:
    void offer(std::string_view name, std::string text, std::string_view detail) {
        constexpr std::size_t mostChoices = 200;
        if (matching_ == Matching::Anywhere && first_.size() >= mostChoices)
            return;
        const qsizetype at = qt(name).indexOf(wanted_, 0, Qt::CaseInsensitive);
        if (at == 0 || (at > 0 && wanted_.size() > 1 && matching_ == Matching::Anywhere &&
                        !detail.empty() && later_.size() < mostChoices))
            (at == 0 ? first_ : later_).push_back({std::move(text), std::string(detail)});
    }

    void offerAttributes() {
        for (const Column* column : log_.attributes()) {
            const auto role = std::ranges::find_if(
                roleNames, [&](const RoleNames& it) { return log_.column(it.role) == column; });
            const bool goesByRole = role != roleNames.end() && !isEnclosed_ &&
                                    qt(role->alias).startsWith(wanted_, Qt::CaseInsensitive);
            const bool isHidden =
                role == roleNames.end() &&
                std::ranges::count(roleNames, column->name, &RoleNames::alias) > 0;
            offer(goesByRole ? role->alias : column->name,
                  goesByRole ? std::string(role->alias)
                             : attributeInSentence(column->name, isEnclosed_ || isHidden),
                  typeText(*column));
        }
    }

    void offerValues(const std::string& attribute) {
        constexpr std::size_t mostTried = 20'000;
        const Column* column = log_.attributeNamed(attribute);
        for (std::size_t i = 0; column != nullptr && i < std::min(column->values.size(), mostTried);
             ++i) {
            if (const Value value = column->values[i]; value.is(Value::Kind::Str))
                offer(value.text(), quotedInSentence(value.text()), "value");
            else if (const char* truth = value.isTruthy() ? "true" : "false";
                     value.is(Value::Kind::Bool) && !isEnclosed_)
                offer(truth, truth, "value");
        }
    }

    const EventLog& log_;
    Matching matching_;
    char32_t opener_;
    bool isEnclosed_;
    QString wanted_;
    std::vector<Completion::Choice> first_;
    std::vector<Completion::Choice> later_;
};

} // namespace

std::optional<Completion> completeSentence(std::string_view beforeCursor, const EventLog& log,
                                           Matching matching) {
    const NamedText named = splitName(beforeCursor);
    const std::size_t begin =
        named.name.empty()   ? 0
        : named.rule.empty() ? beforeCursor.size()
                             : static_cast<std::size_t>(named.rule.data() - beforeCursor.data());
    const std::string_view text = beforeCursor.substr(begin);
    const std::size_t start = typedWordStart(text);
    if ((!startsSentence(text) && (named.name.empty() || start > 0)) ||
        text.substr(0, start).ends_with('?'))
        return std::nullopt;
    const SentenceAttempt attempt = attemptSentence(text.substr(0, start), &log);
    Completion completion{begin + start};
    if (attempt.furthest.kind == Word::Kind::End)
        completion.choices =
            SentenceCompleter(text.substr(start), log, matching).choicesFor(attempt.expected);
    return completion;
}

} // namespace dltl::core

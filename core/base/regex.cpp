#include "base/regex.h"

#include "base/diagnostic.h"
#include "base/qt_text.h"
#include "base/text.h"

#include <QRegularExpression>

#include <cctype>

namespace dltl::core {
namespace {

/// Respells what Python and PCRE read differently, and refuses the escapes that only PCRE knows.
class Translator {
public:
    explicit Translator(std::string_view pattern) : rest_(pattern) {
        while (!rest_.empty() && error.empty())
            translateNext();
    }

    std::string pcre;
    std::string error;

private:
    void replace(std::size_t length, std::string_view spelling) {
        pcre += spelling;
        rest_.remove_prefix(std::min(length, rest_.size()));
    }

    void keep(std::size_t length) { replace(length, rest_.substr(0, length)); }

    void translateNext() {
        if (rest_[0] == '\\' && rest_.size() > 1) {
            translateEscape(rest_[1]);
        } else if (inClass_) {
            inClass_ = rest_[0] != ']';
            rest_[0] == '[' ? replace(1, "\\[") : keep(1); // Python has no [[:alpha:]].
        } else if (rest_[0] == '[') {
            inClass_ = true;
            keep(rest_.starts_with("[^") ? 2 : 1);
            if (rest_.find_first_of("]:.=") == 0)
                replace(1, concat('\\', rest_[0]));
        } else if (rest_.starts_with("{,") && isBound(rest_.substr(2))) {
            replace(2, "{0,");
        } else if (rest_.starts_with("(?<") && rest_.find_first_of("=!", 3) != 3) {
            error = "a named group is written (?P<name>...)";
        } else if (const char flag = pythonOnlyFlag(); flag != 0) {
            refuse(concat("the flag (?", flag, ")"));
        } else if (rest_.starts_with("(*")) {
            error = "nothing to repeat";
        } else {
            keep(1);
        }
    }

    void translateEscape(char letter) {
        if (letter == 'Z' && !inClass_)
            replace(2, "\\z");
        else if (letter == 'N')
            refuse("\\N{...}");
        else if (letter == 'v')
            replace(2, "\\x0B");
        else if (letter == 'x' || letter == 'u' || letter == 'U')
            translateCodePoint(letter == 'x' ? 2 : letter == 'u' ? 4 : 8);
        else if (std::isalpha(static_cast<unsigned char>(letter)) != 0 &&
                 std::string_view("AbBdDsSwWafnrt").find(letter) == std::string_view::npos)
            error = concat("bad escape \\", letter);
        else
            keep(2);
    }

    void translateCodePoint(std::size_t length) {
        const std::string_view digits = rest_.substr(2, length);
        if (digits.size() < length)
            error = "incomplete escape";
        replace(2 + length, concat("\\x{", digits, "}"));
    }

    char pythonOnlyFlag() const {
        const std::size_t at =
            rest_.starts_with("(?") ? rest_.find_first_not_of("imsx", 2) : rest_.size();
        return at < rest_.size() && (rest_[at] == 'a' || rest_[at] == 'u') ? rest_[at] : '\0';
    }

    /// For what is valid in Python, where an error would turn into a wrong verdict.
    [[noreturn]] static void refuse(std::string_view feature) {
        throw Failure(
            Diagnostic{.message = concat(feature, " is not supported in regular expressions"),
                       .code = DiagnosticCode::NeedsPython});
    }

    static bool isBound(std::string_view text) {
        const std::size_t end = text.find_first_not_of("0123456789");
        return end != std::string_view::npos && text[end] == '}';
    }

    std::string_view rest_;
    bool inClass_ = false;
};

} // namespace

Regex::Regex(std::string_view pattern, Mode mode) {
    const Translator translation(pattern);
    const QString pcre = QString::fromStdString(translation.pcre);
    QRegularExpression::PatternOptions options = QRegularExpression::UseUnicodePropertiesOption;
    if (mode == Mode::SearchIgnoringCase)
        options |= QRegularExpression::CaseInsensitiveOption;

    // Checked before it is anchored, because the anchors' parentheses could balance a stray pair.
    QRegularExpression compiled(pcre, options);
    if (!translation.error.empty())
        error_ = translation.error;
    else if (!compiled.isValid())
        error_ = compiled.errorString().toStdString();
    if (mode == Mode::MatchWhole)
        compiled.setPattern(QRegularExpression::anchoredPattern(pcre));
    compiled_ = std::make_shared<const QRegularExpression>(std::move(compiled));
}

bool Regex::matches(std::string_view text) const {
    // A null QString would not match even the empty pattern.
    const QString subject = text.empty() ? QStringLiteral("") : qt(text);
    const QRegularExpressionMatch match = compiled_->match(subject);
    if (!match.isValid())
        throw Failure(concat("the regular expression backtracks too much on ", cited(text)));
    return match.hasMatch();
}

} // namespace dltl::core

#include "cross/command_template.h"

#include "base/diagnostic.h"
#include "base/text.h"

#include <algorithm>
#include <utility>

namespace dltl::core {
namespace {

#ifdef _WIN32
constexpr bool isPosix = false;
#else
constexpr bool isPosix = true;
#endif

std::string posixWord(std::string_view text) {
    return concat('\'', withEscapes(text, "'", R"('\')"), '\'');
}

/// Quoted for the program's own splitting, and then escaped for cmd.exe.
std::string windowsWord(std::string_view text) {
    std::string word = "^\"";
    std::size_t backslashes = 0;
    for (const char c : text) {
        if (c == '"')
            word.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        if (std::string_view("()%!^\"<>&|").find(c) != std::string_view::npos)
            word += '^';
        word += c == '\n' || c == '\r' ? ' ' : c;
    }
    return word.append(backslashes, '\\') + "^\"";
}

/// Follows the quotes and brackets that the shell has open.
class Quoting {
public:
    void read(char c) {
        const char before = std::exchange(last_, c);
        if (std::exchange(isEscaped_, false))
            last_ = 0;
        else if (!isPosix)
            readOnWindows(c);
        else if (c == closers_.back())
            closers_.pop_back();
        else if (closers_.back() != '\'')
            readOutsideSingleQuotes(c, before);
    }

    /// Why no quoting is safe here; empty if some is.
    std::string_view obstacle() const {
        if (!trap_.empty())
            return trap_;
        return isEscaped_ || (last_ == '$' && closers_.back() != '\'') ? "right after \\ or $" : "";
    }

    std::string openQuote() const {
        const char last = closers_.back();
        return last == '"' || last == '\'' ? std::string(1, last) : "";
    }

private:
    void readOnWindows(char c) {
        if (c == '"')
            closers_.back() == c ? closers_.pop_back() : closers_.push_back(c);
    }

    void readOutsideSingleQuotes(char c, char before) {
        const bool isQuoted = closers_.back() == '"';
        isEscaped_ = c == '\\';
        if (c == '<' && before == '<' && !isQuoted)
            trap_ = "after <<";
        if (c == '#' && !isQuoted && static_cast<unsigned char>(before) <= ' ')
            trap_ = "after a comment";
        if (c == '(' && before == '(' && !isQuoted)
            trap_ = "after ((";
        if (c == '"' || c == '`' || (c == '\'' && !isQuoted))
            closers_ += c;
        else if (c == '(' && (before == '$' || !isQuoted))
            closers_ += ')';
    }

    std::string closers_{'\0'};
    char last_ = 0;
    bool isEscaped_ = false;
    std::string_view trap_; ///< A construct with rules of its own has begun.
};

} // namespace

std::string programWord(std::string_view path) {
    // cmd.exe would end the name at a space between escaped quotes.
    return isPosix ? posixWord(path) : concat('"', path, '"');
}

std::string shellWord(std::string_view text) {
    return isPosix ? posixWord(text) : windowsWord(text);
}

std::string withoutPlaceholders(std::string_view text) {
    return withEscapes(text, "%", "%");
}

CommandTemplate::CommandTemplate(std::string_view text, std::string_view letters) {
    Quoting quoting;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] != '%' || text.substr(at).starts_with("%%")) {
            quoting.read(rest_.append(1, text[at]).back());
            at += text[at] == '%' ? 1 : 0;
            continue;
        }
        const std::size_t start = at++;
        std::string fallback;
        if (const std::size_t end = text.find(']', at);
            text.substr(at).starts_with('[') && end != std::string_view::npos) {
            fallback = text.substr(at + 1, end - at - 1);
            at = end + 1;
        }
        const std::string written =
            cited(text.substr(start, at - start + characterAt(text, at).bytes));
        if (at == text.size() || letters.find(text[at]) == std::string_view::npos)
            throw Failure(concat(written, " is no placeholder; a percent sign is written %%"));
        if (!quoting.obstacle().empty())
            throw Failure(concat(written, " cannot be quoted ", quoting.obstacle()));
        placeholders_.push_back(
            {std::exchange(rest_, {}), text[at], std::move(fallback), quoting.openQuote()});
    }
}

bool CommandTemplate::uses(char letter) const {
    return std::ranges::count(placeholders_, letter, &Placeholder::letter) > 0;
}

std::string CommandTemplate::filled(const std::function<Words(char)>& wordsOf) const {
    // The text goes into variables first. The shell never reads their values as code, even in a
    // place whose quoting we misjudge.
    std::string assignments;
    std::string command;
    std::size_t number = 0;
    for (const auto& [before, letter, fallback, openQuote] : placeholders_) {
        Words words = wordsOf(letter);
        for (std::string& word : words) {
            word = shellWord(word.empty() ? fallback : word);
            if (const std::string name = concat("dltl_", letter, ++number); isPosix)
                assignments +=
                    concat(name, '=', std::exchange(word, concat("\"$", name, '"')), "; ");
        }
        command += concat(before, openQuote, join(words, " "), openQuote);
    }
    return assignments + command + rest_;
}

} // namespace dltl::core

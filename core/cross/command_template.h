// A shell command with placeholders such as `%f`, for which text is put that stays text.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace dltl::core {

/// The text as one word of the shell.
std::string shellWord(std::string_view text);
/// The same for the path that starts a command.
std::string programWord(std::string_view path);

/// Text that a template takes as it is.
std::string withoutPlaceholders(std::string_view text);

class CommandTemplate {
public:
    using Words = std::vector<std::string>;

    /// Throws a Failure for a placeholder that is not among `letters`, or cannot be quoted where it
    /// stands.
    CommandTemplate(std::string_view text, std::string_view letters);

    bool uses(char letter) const;
    /// An empty word gives way to the default of `%[default]M`.
    std::string filled(const std::function<Words(char letter)>& wordsOf) const;

private:
    struct Placeholder {
        std::string before;
        char letter = 0;
        std::string fallback;
        std::string openQuote; ///< The template's own, if it stands in one.
    };

    std::vector<Placeholder> placeholders_;
    std::string rest_;
};

} // namespace dltl::core

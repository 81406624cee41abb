// Regular expressions in the dialect of Python's `re`, run by Qt.
#pragma once

#include <memory>
#include <string>
#include <string_view>

class QRegularExpression;

namespace dltl::core {

class Regex {
public:
    enum class Mode { Search, SearchIgnoringCase, MatchWhole };

    /// Throws a Failure for the few features of Python that Qt lacks.
    Regex(std::string_view pattern, Mode mode);

    /// Why the pattern is invalid; empty if it is valid.
    const std::string& error() const { return error_; }

    /// Throws a Failure if matching backtracks too much to finish.
    bool matches(std::string_view text) const;

private:
    std::shared_ptr<const QRegularExpression> compiled_;
    std::string error_;
};

} // namespace dltl::core

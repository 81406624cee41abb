// The prompt on a terminal: line editing, history and completion, through GNU Readline.
#pragma once

#include "console/session.h"

#include <cstdio>

namespace dltl::console {

/// Readline's state is global, so there is one editor at a time. While it lives, Ctrl-C cancels
/// `job` or drops the line being typed, and does not end the program.
class LineEditor {
public:
    LineEditor(const core::Session& session, core::Job& job);
    ~LineEditor();
    LineEditor(const LineEditor&) = delete;
    LineEditor& operator=(const LineEditor&) = delete;

    /// Nothing at the end of input, and an empty line after Ctrl-C.
    std::optional<std::string> readLine(const char* prompt);

    /// Whether Ctrl-C was pressed during the last `readLine`.
    bool wasInterrupted() const { return wasInterrupted_; }

    /// Called from the handler of Ctrl-C, after it has cancelled the job.
    static inline void (*alsoOnInterrupt)() = nullptr;
    static bool hasCancelled();

private:
    static void onInterrupt(int signal);
    static int readKey(std::FILE* input);
    static int onTab(int count, int key);

    const core::Session& session_;
    core::Job& job_;
    std::string historyPath_;
    bool wasInterrupted_ = false;
};

} // namespace dltl::console

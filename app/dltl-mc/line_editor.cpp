#include "line_editor.h"

#include "base/ranges.h"
#include "base/text.h"
#include "editing/completion.h"
#include "expr/supplier.h"

#include <QDir>
#include <QStandardPaths>

#include <csignal>
#include <cstdio>

#include <readline/history.h>
#include <readline/readline.h>
#ifndef _WIN32
#include <poll.h>
#endif

namespace dltl::console {
namespace {

constexpr int historyLength = 1'000;

std::atomic<LineEditor*> activeEditor = nullptr;

std::string commonPrefix(const std::vector<std::string>& choices) {
    std::string prefix = choices.front();
    for (const std::string& choice : choices)
        prefix.erase(std::ranges::mismatch(prefix, choice).in1, prefix.end());
    while (!core::isText(prefix)) // It ends in the middle of a character.
        prefix.pop_back();
    return prefix;
}

void listChoices(std::vector<std::string> choices) {
    std::vector<char*> entries = {choices.front().data()}; // Readline skips the first.
    std::size_t widest = 0;
    for (std::string& choice : choices) {
        entries.push_back(choice.data());
        widest = std::max(widest, choice.size());
    }
    entries.push_back(nullptr);
    rl_display_match_list(entries.data(), static_cast<int>(choices.size()),
                          static_cast<int>(widest));
    rl_forced_update_display();
}

} // namespace

LineEditor::LineEditor(const core::Session& session, core::Job& job)
    : session_(session), job_(job) {
    const QDir folder(QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation));
    core::makePrivateFolder(folder.path().toStdString());
    historyPath_ = QFile::encodeName(folder.filePath("history")).toStdString();
    stifle_history(historyLength);
    read_history(historyPath_.c_str());

    activeEditor = this;
    rl_readline_name = "dltl-mc";
    rl_outstream = stderr;
#ifndef _WIN32
    rl_getc_function = readKey;
#endif
    rl_bind_key('\t', onTab);
    std::signal(SIGINT, onInterrupt);
}

LineEditor::~LineEditor() {
    std::signal(SIGINT, SIG_DFL);
    activeEditor = nullptr;
}

std::optional<std::string> LineEditor::readLine(const char* prompt) {
    wasInterrupted_ = false;
    job_.restart();
    const std::unique_ptr<char, decltype(&rl_free)> line(readline(prompt), rl_free);
    if (!line) {
        rl_crlf();
        return std::nullopt;
    }
    if (wasInterrupted_)
        return "";
    if (!core::trimmed(line.get()).empty()) {
        add_history(line.get());
        write_history(historyPath_.c_str());
    }
    return line.get();
}

void LineEditor::onInterrupt(int signal) {
    std::signal(signal, onInterrupt); // Windows resets the handler each time.
    if (LineEditor* editor = activeEditor)
        editor->job_.cancel();
    if (alsoOnInterrupt != nullptr)
        alsoOnInterrupt();
}

bool LineEditor::hasCancelled() {
    const LineEditor* editor = activeEditor;
    return editor != nullptr && editor->job_.isCancelled();
}

#ifndef _WIN32
/// Readline's own reader goes on waiting after Ctrl-C, in whatever mode it was. This one types
/// Ctrl-G, which leaves a search, and then Enter, for `readLine` to drop the line.
int LineEditor::readKey(std::FILE* input) {
    LineEditor& editor = *activeEditor;
    if (editor.wasInterrupted_)
        return '\r';
    // With a time limit, because the signal may come just before the wait begins.
    for (pollfd ready{fileno(input), POLLIN, 0}; rl_check_signals(), !editor.job_.isCancelled();)
        if (poll(&ready, 1, 200) > 0)
            return rl_getc(input);
    editor.wasInterrupted_ = true;
    return RL_ISSTATE(RL_STATE_ISEARCH | RL_STATE_NSEARCH | RL_STATE_MULTIKEY) ? CTRL('G') : '\r';
}
#endif

int LineEditor::onTab(int /*count*/, int /*key*/) {
    const core::Analysis& analysis = *activeEditor.load()->session_.analysis();
    const std::string_view typed(rl_line_buffer, rl_point);
    const core::Completion completion =
        core::complete(typed, *analysis.log, analysis.macros, analysis.supplier->modules(),
                       core::Matching::Prefix);
    const auto choices = core::transformed(completion.choices, &core::Completion::Choice::text);
    if (choices.empty())
        return rl_ding();
    const std::string prefix = commonPrefix(choices);
    if (choices.size() > 1 && prefix.size() <= typed.size() - completion.start) {
        listChoices(choices);
        return 0;
    }
    rl_delete_text(static_cast<int>(completion.start), rl_point);
    rl_point = static_cast<int>(completion.start);
    rl_insert_text(prefix.c_str());
    return 0;
}

} // namespace dltl::console

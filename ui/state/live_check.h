// The formula in the editor, checked again whenever it, a macro or the log changes.
#pragma once

#include "state/current_analysis.h"

namespace dltl::ui {

class LiveCheck : public QObject {
    Q_OBJECT

public:
    enum class State { Empty, Pending, Done, Failed, Cancelled };

    /// Which of the text's formulas is shown.
    struct Choice {
        std::size_t index = 0;
        std::size_t count = 1;
        QString label; ///< The values of its macros.
    };

    static constexpr int debounceMilliseconds = 120;

    LiveCheck(Document& document, const CurrentAnalysis& analysis, Lanes& lanes);

    const std::string& text() const { return document_.workspace().formula; }
    State state() const { return state_; }
    /// Whether it has no result only because Python has not run.
    bool awaitsPython() const {
        return state_ == State::Failed && diagnostics_.front().needsPython();
    }
    /// The latest result on the open log, or null. It is the text's own only in the state Done.
    const core::ResultPtr& result() const { return result_; }
    core::ResultPtr currentResult() const { return state_ == State::Done ? result_ : nullptr; }
    /// Their spans point into `text`.
    const std::vector<core::Diagnostic>& diagnostics() const { return diagnostics_; }
    const Choice& choice() const { return choice_; }
    /// The counts for all formulas of a text with macros; null until they are known.
    const core::RuleResultsPtr& sweep() const { return sweep_; }
    bool isSweeping() const { return sweepLane_.isBusy(); }
    /// The rule that the text came from, whether or not it has been edited since.
    std::optional<std::size_t> rule() const { return document_.findRule(document_.formulaRule()); }

    /// From the editor.
    void type(std::string text);
    /// From the sentence editor: the chosen rule becomes this at once.
    void typeSentence(std::string_view text);
    /// Into the editor. An expansion past the last one means the last.
    void load(std::string text, std::size_t expansion = 0, core::RuleId rule = {});
    /// The same, but as if it had been typed: no Python runs until the user asks.
    void propose(std::string text);
    /// The same, for a text that has just been checked elsewhere.
    void adopt(std::string text, const core::ResultPtr& result);
    void loadRule(std::size_t index, std::size_t expansion = 0);
    void choose(std::size_t expansion);
    /// Checks at once, and emits `confirmed` if that gives a result.
    void confirm();

signals:
    void aboutToLoad();
    void loaded();
    void changed();
    void sweepChanged();
    void confirmed();

private:
    void replaceText(std::string text, std::size_t expansion, core::RuleId rule);
    void accept(const core::ResultPtr& result);
    void restart(int delayMilliseconds = 0);
    void startCheck(int delayMilliseconds);
    void startSweep();
    void finish(State state, std::vector<core::Diagnostic> diagnostics);
    void followRule();
    core::AnalysisPtr analysis() const;

    Document& document_;
    const CurrentAnalysis& analysis_;
    bool isAskedFor_ = false; ///< Python runs only then, and so never on half-typed text.
    State state_ = State::Empty;
    core::ResultPtr result_;
    std::vector<core::Diagnostic> diagnostics_;
    Choice choice_;
    core::RuleResultsPtr sweep_;
    std::string ruleFormula_; ///< The text that the rule gave when it was last seen.
    bool isConfirming_ = false;
    Lane lane_;
    Lane sweepLane_;
};

} // namespace dltl::ui

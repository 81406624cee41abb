// One case as a vertical timeline, under what its findings say.
#pragma once

#include "state/findings.h"
#include "views/case_story.h"
#include "widgets/controls.h"
#include "widgets/views.h"

namespace dltl::ui {

class CasePanel : public QWidget {
public:
    /// `name` is that of its table. With `namesRules`, each reason follows its rule's name.
    CasePanel(const QString& name, bool namesRules, Lanes& lanes);

    /// `findings` is null if there are none to speak of.
    void showCase(const OpenLogPtr& log, std::size_t trace, const FindingsPtr& findings,
                  std::vector<core::FindingRef> about);
    void showNothing(const QString& whyEmpty);

    std::function<void(core::EventIndex)> onEventPicked;

private:
    void unfold(core::EventIndex wanted);
    void adopt(OpenLogPtr log, core::CaseStory story);

    bool namesRules_;
    OpenLogPtr log_;
    core::CaseStory story_;
    LineLabel* title_;
    LineLabel* description_ = new LineLabel("caseDescription", LineLabel::Tone::Muted);
    QLabel* reasons_;
    TableView* table_;
    Lane lane_;
};

} // namespace dltl::ui

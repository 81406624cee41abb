// The selected trace's verdict, explained in a few lines.
#include "panels.h"

#include "state/explaining.h"
#include "views/explanation_markup.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"
#include "widgets/views.h"

#include <QEvent>
#include <QTextBrowser>

namespace dltl::ui {
namespace {

class WhyPanel : public QWidget {
public:
    WhyPanel(Browsing& browsing, const Explaining& explaining)
        : browsing_(browsing), explaining_(explaining) {
        text_->setOpenLinks(false);
        text_->setFrameShape(QFrame::NoFrame);
        text_->document()->setDocumentMargin(8);
        stack(*this, {text_}, text_);
        connect(text_, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
            if (explaining_.explanation() != nullptr)
                browsing_.selectEvent(link.fragment().toUInt());
        });
        connect(&explaining, &Explaining::changed, this, &WhyPanel::follow);
        connect(&browsing, &Browsing::staleChanged, this, &WhyPanel::follow);
        follow();
    }

protected:
    void changeEvent(QEvent* event) override {
        if (event->type() == QEvent::PaletteChange)
            follow();
    }

private:
    QString htmlOf(const core::Explanation& explanation) const {
        const auto shown = [this](const QColor& colour) {
            const double opacity = browsing_.isStale() ? staleOpacity : 1;
            return mixed(palette().color(QPalette::Base), colour, opacity).name().toStdString();
        };
        const core::ExplanationColours colours{
            shown(truthColour(markOf(explanation.outcome), palette())),
            shown(palette().color(QPalette::Text)), shown(mutedColour(palette()))};
        return qt(
            core::markupOfExplanation(explanation, browsing_.listing()->events(), colours).bytes());
    }

    void follow() {
        const core::Explanation* explanation = explaining_.explanation();
        text_->setHtml(explanation == nullptr ? "" : htmlOf(*explanation));
        emptyState_->say(explanation != nullptr || explaining_.isWorking() ? ""
                         : !explaining_.fault().isEmpty()
                             ? explaining_.fault()
                             : "Pick a rule and a trace, and its verdict is explained here.");
    }

    Browsing& browsing_;
    const Explaining& explaining_;
    QTextBrowser* text_ = named(new QTextBrowser, "Why");
    EmptyState* emptyState_ = new EmptyState(*text_->viewport());
};

} // namespace

QWidget* makeWhyPanel(Browsing& browsing, const Explaining& explaining) {
    return new WhyPanel(browsing, explaining);
}

} // namespace dltl::ui

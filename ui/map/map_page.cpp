// Where does it go wrong? The process map of the listed cases, coloured by where the failed ones
// go.
#include "panels.h"

#include "canvas/canvas.h"
#include "editing/rule_kinds.h"
#include "map/question_box.h"
#include "state/browsing.h"
#include "state/navigation.h"
#include "state/requests.h"
#include "views/diagrams/map_diagram.h"
#include "widgets/actions.h"
#include "widgets/cards.h"
#include "widgets/controls.h"
#include "widgets/file_dialogs.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QComboBox>
#include <QEvent>
#include <QMenu>
#include <QPicture>
#include <QSlider>
#include <QToolButton>

namespace dltl::ui {
namespace {

struct MapScene : core::MapView {
    ListingPtr listing;
    DiagramPtr diagram;
};

using MapScenePtr = std::shared_ptr<const MapScene>;

std::optional<std::string> activityAt(const MapScene& scene, std::size_t node) {
    return scene.map.nodes[node].isActivity ? std::optional(scene.map.nodes[node].name)
                                            : std::nullopt;
}

QSlider* mapSlider(const QString& name, const QString& tip) {
    auto* slider = named(new QSlider(Qt::Horizontal), name);
    slider->setToolTip(tip);
    slider->setPageStep(5);
    slider->setMaximumWidth(12 * slider->fontMetrics().height());
    return slider;
}

void showSlider(QSlider& slider, LineLabel& label, const core::MapSlider& shown) {
    const QSignalBlocker quiet(slider);
    slider.setRange(static_cast<int>(shown.least), static_cast<int>(shown.most));
    slider.setValue(static_cast<int>(shown.value));
    slider.setEnabled(shown.least < shown.most);
    label.say(qt(shown.label));
}

class MapPage : public PageWidget {
public:
    MapPage(const Document& document, LiveCheck& live, Browsing& browsing, Navigation& navigation,
            History& history, Requests& requests, Lanes& lanes, Notices& notices, Actions& actions)
        : PageWidget("mapPage"), document_(document), live_(live), browsing_(browsing),
          navigation_(navigation), notices_(notices), actions_(actions),
          question_(new QuestionBox(history,
                                    [this](const QString& text, std::optional<std::size_t> part) {
                                        choices_.question = text.toStdString();
                                        choices_.part = part;
                                        redraw(part ? 0 : LiveCheck::debounceMilliseconds);
                                    })),
          lane_(lanes, "Drawing the map"), exportLane_(lanes) {
        addActions();
        arrange();
        canvas_->onClicked =
            canvas_->onMenu = [this](DiagramPart part, QPoint place) { showMenu(part, place); };
        const auto choose = [this](auto& choice, auto value) {
            choice = std::move(value);
            redraw(LiveCheck::debounceMilliseconds);
        };
        connect(activities_, &QSlider::valueChanged, this,
                [=, this](int count) { choose(choices_.activities, count); });
        connect(paths_, &QSlider::valueChanged, this,
                [=, this](int count) { choose(choices_.sparePaths, count); });
        connect(labels_, &QComboBox::currentIndexChanged, this,
                [=, this](int index) { choose(choices_.showsWaits, index == 1); });
        connect(&requests, &Requests::questionRequested, this, [this](const QString& text) {
            navigation_.show(Page::Map);
            ask_->hide();
            question_->open(text);
        });
        // This follows each new listing too.
        connect(&browsing, &Browsing::staleChanged, this, &MapPage::follow);
        connect(&document, &Document::logChanged, this, [this] {
            choices_.activities = choices_.sparePaths = std::nullopt;
            adopt(nullptr, {});
            follow();
        });
        connect(&lane_, &Lane::cancelledByUser, this, [this] { adopt(nullptr, "Cancelled."); });
        adopt(nullptr, {});
    }

protected:
    void refresh() override {
        if (!lacksLog(!document_.isShowingOwnLog()))
            redraw();
    }

    void changeEvent(QEvent* event) override {
        if (event->type() != QEvent::PaletteChange)
            return;
        QPalette colours;
        colours.setColor(QPalette::WindowText, truthColour(Truth::False, palette()));
        swatch_->setPalette(colours);
    }

private:
    void arrange() {
        labels_->addItems({"Counts", "Median waits"});
        legend_ = fieldRow({swatch_, plainLabel("more in failed cases")});
        legend_->setToolTip(
            "A larger share of the failed cases goes there than of the passed ones");
        for (LineLabel* label : {activityCount_, pathCount_})
            label->setMinimumWidth(fontMetrics().horizontalAdvance("000 of 000"));
        QWidget* top =
            fieldRow({makeRuleChoice(document_, live_),
                      makeCaseNarrowing(browsing_, "mapSubset", true), nullptr, legend_});
        auto* card =
            new Card({},
                     {plainLabel("Activities"), activities_, activityCount_, plainLabel("Paths"),
                      paths_, pathCount_, labels_, nullptr, buttonFor(actions_["map.zoomOut"]),
                      buttonFor(actions_["map.zoomIn"]), buttonFor(actions_["map.fit"], "Fit"),
                      buttonFor(actions_["export.map"], "Export")},
                     {canvas_, sideBySide({{finding_, 1}, {ask_, 0}}), question_}, canvas_);
        setContent(oneAboveAnother({{top, 0}, {card, 1}}));
        setFocusProxy(canvas_);
    }

    void addActions() {
        addZoomActions(actions_, *canvas_, "map", "Map");
        actions_.add({"export.map", "The Process &Map as PNG or SVG…", {}, "export"}, [this] {
            const Listing& listing = *scene_->listing;
            QStringList caption;
            for (const std::string& line :
                 core::captionOfMap(*scene_, choices_, listing.events(), listing.result.get(),
                                    browsing_.filter().subsetLabel.toStdString()))
                caption.append(inOneLine(qt(line)));
            exportPicture(canvas_->picture(caption.join('\n')), "Map", *this, document_,
                          exportLane_, notices_);
        });
    }

    void redraw(int delayMilliseconds = 0) {
        lane_.cancel();
        const ListingPtr listing = browsing_.listing();
        if (!listing || !listing->list.traces.any())
            return adopt(nullptr, listing ? "No case matches." : "");
        // While a new result is on its way the old colours stay, so that typing does not flicker.
        const LiveCheck::State state = live_.state();
        const bool isColoured =
            state == LiveCheck::State::Done || state == LiveCheck::State::Pending;
        finding_->setEnabled(!browsing_.isStale());
        lane_.compute(
            [listing, isColoured, choices = choices_, font = font(),
             earlier = canvas_->diagram()](core::Job& job) {
                MapScene scene{core::viewOfMap(listing->events(), listing->list.traces,
                                               isColoured ? listing->result.get() : nullptr,
                                               choices, job),
                               listing};
                scene.diagram =
                    layOut(core::diagramOfMap(scene, choices.showsWaits), font, earlier, job);
                return std::make_shared<const MapScene>(std::move(scene));
            },
            [this](MapScenePtr scene) { adopt(std::move(scene), {}); },
            [this](const core::Diagnostic& fault) { adopt(nullptr, sentenceOf(fault)); },
            delayMilliseconds);
    }

    void adopt(MapScenePtr scene, const QString& whyEmpty) {
        scene_ = std::move(scene);
        canvas_->setDiagram(scene_ ? scene_->diagram : nullptr);
        const bool mayRetry =
            !scene_ && browsing_.listing() && browsing_.listing()->list.traces.any();
        const bool isNarrowed = !scene_ && !mayRetry && browsing_.listing();
        emptyState_->say(whyEmpty,
                         mayRetry     ? "Try Again"
                         : isNarrowed ? "Show All Cases"
                                      : "",
                         [=, this] { mayRetry ? redraw() : browsing_.setFilter({}); });
        for (const char* id : {"map.zoomIn", "map.zoomOut", "map.fit", "export.map"})
            actions_[id]->setEnabled(scene_ != nullptr);
        const bool isColoured = scene_ && !scene_->finding.empty();
        legend_->setVisible(isColoured);
        finding_->setText(isColoured ? qt(scene_->finding)
                          : scene_
                              ? "Click an activity or a path to list its cases, or start a rule."
                              : "");
        labels_->setEnabled(scene_ && (choices_.showsWaits || scene_->listing->events().column(
                                                                  core::Role::Time) != nullptr));
        showSlider(*activities_, *activityCount_,
                   scene_ ? core::activitySliderOf(*scene_) : core::MapSlider());
        showSlider(*paths_, *pathCount_, scene_ ? core::pathSliderOf(*scene_) : core::MapSlider());
        question_->showAnswer(scene_);
    }

    void showMenu(DiagramPart part, QPoint onScreen) {
        if (!scene_)
            return;
        QMenu* menu = transientMenu(*this);
        menu->setObjectName("mapMenu");
        if (part.box >= 0) {
            offerActions(*menu, part.box, {});
        } else if (part.arrow >= 0 && part.arrow < std::ssize(scene_->excerpt.paths)) {
            const core::MapPath& path = scene_->map.paths[scene_->excerpt.paths[part.arrow]];
            offerActions(*menu, path.from, path.to);
        } else {
            menu->addActions({actions_["map.fit"], actions_["export.map"]});
        }
        menu->popup(onScreen);
    }

    /// For a node or, given a `next`, the path from it.
    void offerActions(QMenu& menu, std::size_t node, std::optional<std::size_t> next) {
        const MapScenePtr scene = scene_;
        const core::BitVector& listed = scene->listing->list.traces;
        const core::BitVector through =
            core::tracesThrough(scene->listing->events(), listed, scene->map, node, next);
        const QString name =
            qt(next ? scene->nameOfPath(node, *next) : scene->map.nodes[node].name);
        const auto add = [&](const QString& text, const std::function<void()>& run) {
            QAction* action = menu.addAction(withoutMnemonics(inOneLine(text)), &menu, run);
            // The log may change under an open menu.
            connect(&document_, &Document::logChanged, action,
                    [action] { action->setEnabled(false); });
            return action;
        };
        for (const bool isThrough : {true, false}) {
            const auto traces =
                std::make_shared<const core::BitVector>(isThrough ? through : listed & ~through);
            const QString label = (isThrough ? "with " : "without ") + name;
            add("List the " + counted(traces->count(), "case") + ' ' + label, [this, scene, traces,
                                                                               label] {
                const TraceFilter& filter = browsing_.filter();
                const bool hasVerdict = filter.query.verdict != core::VerdictFilter::All;
                navigation_.showCases(
                    traces,
                    (filter.subset ? filter.subsetLabel + ", and " : "") + label +
                        (filter.search.isEmpty() ? "" : ", that match “" + filter.search + "”"),
                    filter.query.verdict, hasVerdict ? scene->listing->result : filter.subsetBasis);
            })->setEnabled(traces->any());
        }
        menu.addSeparator();
        for (const std::string& sentence : core::sentencesAbout(
                 activityAt(*scene, node), next ? activityAt(*scene, *next) : std::nullopt,
                 next.has_value()))
            add("New Rule: " + qt(sentence), [this, sentence] { navigation_.startRule(sentence); });
    }

    const Document& document_;
    LiveCheck& live_;
    Browsing& browsing_;
    Navigation& navigation_;
    Notices& notices_;
    Actions& actions_;
    Canvas* canvas_ = new Canvas("Process map");
    EmptyState* emptyState_ = new EmptyState(*canvas_);
    QSlider* activities_ = mapSlider("Activities shown", "Move left to hide the rarer activities");
    QSlider* paths_ = mapSlider("Paths shown", "Move left to hide the rarer paths");
    LineLabel* activityCount_ = new LineLabel("mapActivities");
    LineLabel* pathCount_ = new LineLabel("mapPaths");
    QComboBox* labels_ = picker("Labels of the paths", 11);
    QuestionBox* question_;
    Pill* ask_ = new Pill("Ask in probabilistic logic", Pill::Look::Link, [this] {
        ask_->hide();
        question_->open();
    });
    QLabel* finding_ = wrappedLabel("mapFinding");
    QLabel* swatch_ = swatch(truthColour(Truth::False, palette()));
    QWidget* legend_;
    core::MapChoices choices_;
    MapScenePtr scene_;
    Lane lane_;
    Lane exportLane_;
};

} // namespace

QWidget* makeMapPage(const Document& document, LiveCheck& live, Browsing& browsing,
                     Navigation& navigation, History& history, Requests& requests, Lanes& lanes,
                     Notices& notices, Actions& actions) {
    return new MapPage(document, live, browsing, navigation, history, requests, lanes, notices,
                       actions);
}

} // namespace dltl::ui

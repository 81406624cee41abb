// The RDF graph of the selected event, as a drawing or a table, beside a SPARQL editor.
#include "panels.h"

#include "base/text.h"
#include "canvas/canvas.h"
#include "editing/graph_snippets.h"
#include "graph/vocabulary.h"
#include "logic/rdf/graph_source.h"
#include "logic/rdf/graph_tools.h"
#include "state/requests.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/file_dialogs.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QPicture>
#include <QSplitter>
#include <QStackedWidget>
#include <QToolButton>

namespace dltl::ui {
namespace {

QWidget* codeSystemLegend() {
    auto* legend = new QWidget;
    auto* row = new QHBoxLayout(legend);
    row->setContentsMargins(0, 0, 0, 0);
    for (std::size_t i = 0; i < core::codeSystems.size(); ++i) {
        row->addWidget(swatch(categoryColour(static_cast<int>(i))));
        row->addWidget(plainLabel(qt(core::codeSystems[i].name)));
    }
    legend->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    return legend;
}

class GraphPanel : public WatchedPanel {
public:
    GraphPanel(Document& document, Graphs& graphs, const Propositions& propositions,
               Browsing& browsing, const Inspection& inspection, Lanes& lanes, Notices& notices,
               Requests& requests, Actions& actions, QString examplesFolder)
        : document_(document), graphs_(graphs), propositions_(propositions), browsing_(browsing),
          notices_(notices), requests_(requests), actions_(actions),
          examplesFolder_(std::move(examplesFolder)),
          source_(graphs, propositions, browsing, inspection, lanes, notices, font()),
          query_(
              makeQueryEditor(document, graphs, propositions, browsing, lanes, notices, source_)),
          codes_(
              makeCodeList(graphs, lanes, notices,
                           [this](const std::string& iri) { insertConceptCall("has_code", iri); })),
          exportLane_(lanes) {
        addActions();
        views_->addWidget(canvas_);
        views_->addWidget(table_);
        auto* both = new QSplitter;
        both->addWidget(views_);
        both->addWidget(query_);
        both->addWidget(codes_);
        both->setSizes({3000, 1800, 5000});
        codes_->hide();
        query_->hide();
        for (LineLabel* label : {title_, status_})
            label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        stack(*this,
              {toolRow({buttonFor(actions["graph.previous"]), buttonFor(actions["graph.next"]),
                        title_, buttonFor(actions["graph.zoomOut"]),
                        buttonFor(actions["graph.zoomIn"]), buttonFor(actions["graph.fit"], "Fit"),
                        buttonFor(actions["graph.table"], "Table"),
                        buttonFor(actions["graph.codes"], "Codes"),
                        buttonFor(actions["graph.query"], "SPARQL"),
                        graphFilesButton(*this, document, graphs, actions),
                        buttonFor(actions["export.graph"])},
                       1),
               both, toolRow({status_, codeSystemLegend()}, 1)},
              both);
        setFocusProxy(canvas_);

        canvas_->onActivated = [this](int box) { insertHasCode(source_.scene()->termOfBox(box)); };
        canvas_->onMenu = [this](DiagramPart part, QPoint place) {
            showMenu(part.box < 0 ? nullptr : &source_.scene()->termOfBox(part.box), place);
        };
        table_->onActivated = [this](const QModelIndex& cell) {
            const core::ShownTerm& term = source_.scene()->termOfCell(cell.row(), cell.column());
            insertHasCode(term.codeSystem ? term : source_.scene()->termOfCell(cell.row(), 2));
        };
        connect(&source_, &GraphSource::changed, this, &GraphPanel::showScene);
        showScene();
    }

    void setWatched(bool isWatched) override { source_.setWatched(isWatched); }

private:
    void addActions() {
        const auto addToggle = [this](const Actions::Spec& spec,
                                      const std::function<void(bool)>& set) {
            QAction* action =
                actions_.add(spec, [this] { emit requests_.panelRequested("graph"); });
            action->setCheckable(true);
            connect(action, &QAction::toggled, this, set);
        };
        actions_.add({"graph.previous", "&Previous Event", QKeySequence("Ctrl+["), "left"},
                     [this] { step(false); });
        actions_.add({"graph.next", "&Next Event", QKeySequence("Ctrl+]"), "right"},
                     [this] { step(true); });
        addZoomActions(actions_, *canvas_, "graph", "Graph");
        addToggle({"graph.table", "&Table of Triples"}, [this](bool isOn) {
            views_->setCurrentIndex(isOn ? 1 : 0);
            showScene();
        });
        addToggle({"graph.codes", "List of &Codes"}, [this](bool isOn) {
            codes_->setVisible(isOn);
            setFocusProxy(isOn ? codes_ : views_->currentWidget());
        });
        addToggle({"graph.query", "&SPARQL Editor"}, [this](bool isOn) {
            query_->setVisible(isOn);
            setFocusProxy(isOn ? query_ : views_->currentWidget());
        });
        actions_.add({"export.graph", "The Event's &Graph as PNG or SVG…", {}, "export"}, [this] {
            exportPicture(canvas_->picture(), "Graph", *this, document_, exportLane_, notices_);
        });
    }

    void step(bool isForward) {
        const std::optional<core::EventIndex> event = browsing_.selectedEvent();
        if (!event)
            return;
        const core::EventLog& log = browsing_.listing()->events();
        if (!(isForward ? log.lastEvents() : log.firstEvents())[*event])
            browsing_.selectEvent(isForward ? *event + 1 : *event - 1);
    }

    void showScene() {
        const GraphScenePtr& scene = source_.scene();
        const bool isDrawn = scene && scene->diagram && !scene->diagram->boxes.empty();
        canvas_->setDiagram(isDrawn ? scene->diagram : nullptr);
        actions_["export.graph"]->setEnabled(isDrawn);
        for (const char* id : {"graph.zoomIn", "graph.zoomOut", "graph.fit"})
            actions_[id]->setEnabled(isDrawn && views_->currentWidget() == canvas_);
        title_->say(scene ? qt(scene->title) : "");
        status_->say(scene ? qt(scene->status()) : "");
        showTriples();
        showWhyEmpty();
    }

    void showTriples() {
        const GraphScenePtr scene = views_->currentWidget() == table_ ? source_.scene() : nullptr;
        table_->grid().show({{"Subject"}, {"Predicate"}, {"Object"}},
                            scene ? scene->graph.triples.size() : 0, [scene](int row, int column) {
                                const core::ShownTriple& triple = scene->graph.triples[row];
                                const core::ShownTerm& term = scene->termOfCell(row, column);
                                Cell cell{qt(term.name), triple.isOwn ? Cell::Plain : Cell::Muted};
                                if (term.codeSystem)
                                    cell.aside = qt(term.label);
                                if (triple.isWitness)
                                    cell.tint = Truth::True;
                                if (triple.isWitness && column == 0)
                                    cell.mark = Truth::True;
                                return cell;
                            });
        table_->fitColumns(44);
    }

    void showWhyEmpty() {
        const GraphScenePtr& scene = source_.scene();
        const auto say = [this](const QString& sentence, const QString& button = {},
                                const char* id = "") {
            for (EmptyState* each : {emptyState_, &table_->emptyState()})
                each->say(sentence, button, [this, id] { actions_[id]->trigger(); });
        };
        if (!graphs_.graph() || !graphs_.graph()->exists())
            say("This log has no graph. Drop an N-Quads or TriG file here.", "Add a Graph File…",
                "graph.addGraph");
        else if (graphs_.fault())
            say(sentenceOf(*graphs_.fault()), "Load It Again", "graph.reload");
        else if (!graphs_.loaded())
            graphs_.isLoading() ? say("Loading the graph…")
                                : say("The graph is not loaded.", "Load It", "graph.reload");
        else if (!browsing_.selectedEvent())
            say("The graph of the selected event appears here.");
        else
            say(scene && scene->graph.triples.empty() ? "This event has no graph." : "");
        if (scene && !scene->drawingFault.isEmpty())
            emptyState_->say(scene->drawingFault, "Show the Table",
                             [this] { actions_["graph.table"]->trigger(); });
    }

    void showMenu(const core::ShownTerm* term, QPoint onScreen) {
        QMenu* menu = transientMenu(*this);
        if (term != nullptr && term->codeSystem) {
            menu->addAction("Insert “Has This Code”", menu,
                            [this, iri = term->text] { insertConceptCall("has_code", iri); });
            menu->addAction("Insert “Has Any Kind of This”", menu,
                            [this, iri = term->text] { insertConceptCall("has_kind_of", iri); });
        }
        if (term != nullptr)
            menu->addAction("Copy for a Query", menu, [text = qt(term->inQuery)] {
                QGuiApplication::clipboard()->setText(text);
            });
        menu->addSeparator();
        menu->addActions({actions_["graph.fit"], actions_["export.graph"]});
        menu->popup(onScreen);
    }

    /// If no .rq file defines the function, it loads one that does.
    void insertConceptCall(const char* function, const std::string& iri) {
        const auto snippetAfter = [&](std::string_view beforeCursor) {
            const core::EventGraphsPtr& loaded = graphs_.loaded();
            return loaded ? core::conceptSnippet(function, iri, *loaded, propositions_.modules(),
                                                 beforeCursor)
                          : std::nullopt;
        };
        const std::string example = (examplesFolder_ + "/synthea/propositions.rq").toStdString();
        if (!snippetAfter("") && std::ranges::count(document_.workspace().propositions, example,
                                                    &core::PropositionFile::path) == 0) {
            // As PROP, it would hide the default functions from the rules that call them.
            std::string name = "SYNTHEA";
            for (int number = 2; propositions_.modules().contains(name); ++number)
                name = core::concat("SYNTHEA", number);
            document_.setPropositionFile({name, example});
            emit notices_.mentioned("Loaded the Synthea example's propositions as " + qt(name) +
                                    '.');
            emit requests_.panelRequested("graph"); // The new Propositions tab has turned the tabs.
        }
        if (snippetAfter(""))
            emit requests_.insertionRequested(
                [&](std::string_view before) { return *snippetAfter(before); });
        else
            notices_.note(
                "concept",
                QString("To ask about a code, load an .rq file that defines %1.").arg(function));
    }

    void insertHasCode(const core::ShownTerm& term) {
        if (term.codeSystem)
            insertConceptCall("has_code", term.text);
    }

    Document& document_;
    Graphs& graphs_;
    const Propositions& propositions_;
    Browsing& browsing_;
    Notices& notices_;
    Requests& requests_;
    Actions& actions_;
    QString examplesFolder_;
    GraphSource source_;
    Canvas* canvas_ = new Canvas("Event graph");
    EmptyState* emptyState_ = new EmptyState(*canvas_);
    TableView* table_ = new TableView("Triples");
    QStackedWidget* views_ = new QStackedWidget;
    QWidget* query_;
    QWidget* codes_;
    LineLabel* title_ = new LineLabel("graphTitle");
    LineLabel* status_ = new LineLabel("graphStatus", LineLabel::Tone::Muted);
    Lane exportLane_;
};

} // namespace

WatchedPanel* makeGraphPanel(Document& document, Graphs& graphs, const Propositions& propositions,
                             Browsing& browsing, const Inspection& inspection, Lanes& lanes,
                             Notices& notices, Requests& requests, Actions& actions,
                             const QString& examplesFolder) {
    return new GraphPanel(document, graphs, propositions, browsing, inspection, lanes, notices,
                          requests, actions, examplesFolder);
}

} // namespace dltl::ui

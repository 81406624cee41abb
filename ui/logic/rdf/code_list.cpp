// The codes that the log's events have, to search and to make conditions of.
#include "views/diagrams/code_list.h"
#include "logic/rdf/graph_tools.h"
#include "views/name_search.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QLineEdit>

namespace dltl::ui {
namespace {

class CodeList : public QWidget {
public:
    CodeList(Graphs& graphs, Lanes& lanes, Notices& notices,
             std::function<void(const std::string&)> choose)
        : graphs_(graphs), notices_(notices), lane_(lanes) {
        stack(*this, {toolRow({search_}), table_, hintRow("Click a code to test for it.")}, table_);
        setFocusProxy(search_);
        table_->makeSortable();
        table_->leadTo(
            [this, use = std::move(choose)](int row, int) { use(std::string(found_[row].iri)); });
        connect(search_, &QLineEdit::textChanged, this, &CodeList::showFound);
        connect(&graphs, &Graphs::changed, this, &CodeList::follow);
    }

protected:
    void showEvent(QShowEvent* /*event*/) override {
        graphs_.want();
        follow();
    }

private:
    void follow() {
        const core::EventGraphsPtr& loaded = graphs_.loaded();
        if (!isVisible() || (loaded && loaded == listed_.lock()))
            return;
        listed_ = loaded;
        lane_.cancel();
        codes_.reset();
        showFound();
        if (loaded)
            lane_.compute([loaded](core::Job& job) { return core::codesOf(*loaded, job); },
                          [this](std::vector<core::ListedCode> codes) {
                              codes_ = std::move(codes);
                              showFound();
                          },
                          notices_.onFailure("codes"));
    }

    void showFound() {
        found_ = core::codesMatching(search_->text().toStdString(),
                                     codes_.value_or(std::vector<core::ListedCode>()));
        QList<QList<Cell>> rows;
        for (const core::ListedCode& code : found_)
            rows.append({{qt(code.label), Cell::Link},
                         {.text = qt(code.code), .style = Cell::Muted, .tip = qt(code.system)},
                         countCell(code.eventCount, Cell::Plain),
                         countCell(code.caseCount, Cell::Plain)});
        table_->emptyState().say(!codes_           ? "The codes appear once the graph has loaded."
                                 : codes_->empty() ? "No event has a code."
                                 : rows.isEmpty()  ? "No code matches."
                                                   : "");
        table_->grid().show({{"Name"}, {"Code"}, {"Events", Cell::Number}, {"Cases", Cell::Number}},
                            std::move(rows));
        table_->fitAround(0, 15);
    }

    Graphs& graphs_;
    Notices& notices_;
    std::weak_ptr<const core::EventGraphs> listed_;
    std::optional<std::vector<core::ListedCode>> codes_;
    std::vector<core::ListedCode> found_;
    QLineEdit* search_ = searchField("codeSearch", "Search the codes");
    TableView* table_ = new TableView("Codes");
    Lane lane_;
};

} // namespace

QWidget* makeCodeList(Graphs& graphs, Lanes& lanes, Notices& notices,
                      std::function<void(const std::string&)> choose) {
    return new CodeList(graphs, lanes, notices, std::move(choose));
}

} // namespace dltl::ui

#include "files/module_offer.h"

#include "common/text.h"
#include "session/proposition_files.h"
#include "state/workbench.h"

#include <QFileInfo>

namespace dltl::ui {

void offerModule(Workbench& workbench, const QString& path) {
    Notice notice{"module " + path, core::Severity::Warning,
                  QFileInfo(path).fileName() +
                      " is Python, which can do anything that you can on this computer. Under "
                      "which name should formulas call it?"};
    for (const std::string& name : core::moduleNamesFor(path.toStdString()))
        notice.buttons.append(
            {"Run It as " + qt(name), [&workbench, name, path] {
                 workbench.document.setPropositionFile({name, path.toStdString()});
                 workbench.propositions.refresh();
                 emit workbench.panelRequested("propositions");
             }});
    notice.outlastsWorkspace = true; // It may have been dropped along with one.
    emit workbench.notices.posted(notice);
}

} // namespace dltl::ui

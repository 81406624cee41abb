#include "state/reviews.h"

#include <QFile>
#include <QUuid>

namespace dltl::ui {

Reviews::Reviews(QString folder, Document& document, Lanes& lanes)
    : folder_(std::move(folder)), document_(document), lane_(lanes) {
    connect(&document, &Document::replaced, this, [this] {
        dropDraft();
        begin();
    });
    begin();
}

void Reviews::begin() {
    const bool isDraft = document_.path().isEmpty();
    draftName_ = QUuid::createUuid().toString(QUuid::Id128) + ".sqlite";
    place_ = std::make_shared<core::ReviewPlace>(
        core::ReviewPlace{isDraft ? (folder_ + '/' + draftName_).toStdString()
                                  : core::storeBeside(document_.path().toStdString()),
                          isDraft});
}

void Reviews::adoptDraft(const QString& name) {
    const QString path = folder_ + '/' + name;
    if (name.isEmpty() || !document_.path().isEmpty() || !QFile::exists(path))
        return;
    draftName_ = name;
    lane_.runNext([place = place_, path] { place->path = path.toStdString(); },
                  [](const core::Diagnostic&) {});
    document_.noteUnsavedReviews();
}

void Reviews::dropDraft() {
    lane_.runNext([place = place_] { place->dropDraft(); }, [](const core::Diagnostic&) {});
}

} // namespace dltl::ui

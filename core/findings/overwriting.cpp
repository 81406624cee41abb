#include "findings/overwriting.h"

#include "base/input_file.h"
#include "base/qt_text.h"
#include "findings/review_import.h"

#include <QFile>
#include <unordered_set>

namespace dltl::core {
namespace {

/// Whether it is empty, or each row has the empty review as we write it. This needs no memory,
/// however long the file is.
bool isPlainlyUnreviewed(const std::string& path) {
    QFile file(qt(path));
    if (!file.open(QIODevice::ReadOnly))
        return false;
    for (bool isFirst = true; !file.atEnd(); isFirst = false)
        if (const QByteArray line = file.readLine();
            !line.contains(",open,,,,") && !line.contains(R"("status":"open","comment":null)") &&
            !(isFirst && line.contains(",status,comment,reviewer,reviewed,")))
            return false;
    return true;
}

} // namespace

void refuseToLoseReviews(const std::string& path, const FindingList& list) {
    if (!isFile(path) || isPlainlyUnreviewed(path))
        return;
    const ReviewHistories& histories = list.all.histories();
    std::unordered_set<FindingId> listed;
    for (std::size_t rule = 0; rule < list.all.rules().size(); ++rule)
        for (const Finding& finding : list.of(rule))
            if (histories.contains(finding.id))
                listed.insert(finding.id);
    std::size_t lost = 0;
    try {
        readFindings(path, list.all.job(), [&](const FindingsRow& row) {
            const auto keepsIt = [&](const Review& it) {
                return (it.isStored || listed.contains(it.finding)) &&
                       (it.saysTheSameAs(reviewIn(row, histories)) ||
                        (!row.isEdited() && it.stamp() == row.shown.stamp));
            };
            if (row.hasReview() &&
                std::ranges::none_of(historyIn(histories, row.finding.id), keepsIt))
                ++lost;
        });
    } catch (const Failure& failure) {
        if (failure.diagnostic().code != DiagnosticCode::NoFindingsFile)
            throw Failure(
                concat("this file is not replaced, since it may hold reviews and cannot be read: ",
                       failure.what(), ". Remove it, or choose another name"),
                failure.diagnostic().place);
    }
    if (lost > 0)
        throw Failure(compose("this file is not replaced, since it holds ", counted(lost, "review"),
                              " that nothing else has; take them in with ",
                              optionFlag("import-reviews"), ", or choose another name"),
                      Place{path});
}

} // namespace dltl::core

#include "state/notices.h"

#include "widgets/text.h"

namespace dltl::ui {

Lane::OnFailure Notices::onFailure(const QString& topic) {
    return [this, topic](const core::Diagnostic& fault) {
        emit posted({topic, core::Severity::Error, sentenceOf(fault)});
    };
}

} // namespace dltl::ui

#include "findings/review.h"

#include "base/limits.h"
#include "base/qt_text.h"
#include "findings/keys.h"

#include <QDateTime>
#include <ranges>

namespace dltl::core {

ReviewStatus reviewStatusNamed(std::string_view name) {
    for (std::size_t i = 0; i < reviewStatusNames.size(); ++i)
        if (equalsIgnoringCase(trimmed(name), reviewStatusNames[i]))
            return static_cast<ReviewStatus>(i);
    throw Failure(concat("a status is open, confirmed, accepted or resolved, not ", cited(name)));
}

std::string plainComment(std::string_view comment) {
    if (characterCount(comment) > limits::commentCharacters)
        throw Failure(concat("a comment is longer than the limit of ",
                             grouped(limits::commentCharacters), " characters"));
    return qt(trimmed(comment)).replace("\r\n", "\n").replace('\r', '\n').toStdString();
}

Review Review::asOutOfDate() const {
    Review shown = *this;
    shown.status = ReviewStatus::Open;
    shown.comment =
        concat("Out of date (was ", nameOf(status), ')', comment.empty() ? "" : ": ", comment);
    return shown;
}

std::uint32_t Review::stamp() const {
    return static_cast<std::uint32_t>(
        Digest().add(static_cast<double>(time)).add(nameOf(status)).add(comment).take());
}

const Review* reviewInForce(const ReviewHistories& histories, FindingId finding) {
    if (const auto found = histories.find(finding); found != histories.end())
        for (const Review& review : found->second | std::views::reverse)
            if (!review.isSetAside)
                return &review;
    return nullptr;
}

std::int64_t secondsNow() {
    return QDateTime::currentSecsSinceEpoch();
}

std::string usualReviewer() {
    return qEnvironmentVariable("USER", qEnvironmentVariable("USERNAME")).toStdString();
}

} // namespace dltl::core

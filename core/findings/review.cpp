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

std::uint32_t ShownReview::digestOfComment(std::string_view comment) {
    return comment.empty() ? 0 : static_cast<std::uint32_t>(Digest().add(comment).take());
}

std::string ShownReview::text() const {
    return concat(idText(std::uint64_t{stamp} << 32 | comment), static_cast<int>(status));
}

ShownReview ShownReview::parse(std::string_view text) {
    const std::optional<FindingId> both = parseFindingId(text.substr(0, text.size() - 1));
    return both && text.back() >= '0' && text.back() <= '3'
               ? ShownReview{static_cast<std::uint32_t>(*both >> 32),
                             static_cast<ReviewStatus>(text.back() - '0'),
                             static_cast<std::uint32_t>(*both)}
               : ShownReview();
}

std::span<const Review> historyIn(const ReviewHistories& histories, FindingId finding) {
    const auto found = histories.find(finding);
    return found == histories.end() ? std::span<const Review>() : found->second;
}

const Review* reviewInForce(const ReviewHistories& histories, FindingId finding) {
    for (const Review& review : historyIn(histories, finding) | std::views::reverse)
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

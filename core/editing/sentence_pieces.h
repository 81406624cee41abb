// The parts of a sentence that an editor colours, and offers a list for. It reads half-typed text
// too, so it goes by the words alone; what a sentence means is for the parser to say.
#pragma once

#include "base/diagnostic.h"
#include "log/event_log.h"
#include "report/log_profile.h"

namespace dltl::core {

struct Piece {
    enum class Kind : std::uint8_t { Activities, Attribute, Value, Number, Length, Comparison };

    Kind kind = Kind::Activities;
    Span span;
    bool isBlank = false; ///< Such as ‹activity›, which no sentence can have and still be checked.
    /// The activities; or the attribute, which a value is compared with.
    std::vector<std::string> names;
};

std::vector<Piece> piecesOf(std::string_view sentence, const EventLog& log);

/// Without a look at the log.
bool hasBlanks(std::string_view sentence);

struct PieceChoice {
    std::string label;
    std::string detail;
    std::string text; ///< As it stands in a sentence.
};

/// What may stand there, the likeliest first. A number has no choices.
std::vector<PieceChoice> choicesFor(const Piece& piece, std::string_view sentence,
                                    const EventLog& log, const LogProfile& profile);

/// What some typed text may stand for there, beside those.
std::vector<PieceChoice> choicesTyped(const Piece& piece, std::string_view typed);

/// With this in place of the piece. The other blanks that have its label are filled too.
std::string withPiece(std::string_view sentence, const Piece& piece, std::string_view text);

/// With something in each blank that the grammar allows there.
std::string withBlanksFilled(std::string sentence);

} // namespace dltl::core

#include "log/xes/xes_reader.h"

#include "base/pipeline.h"
#include "log/xes/xes_tables.h"

#include <utility>

namespace dltl::core {
namespace {

struct Piece {
    std::string bytes;
    bool mayBeWholeTraces = false;
};

/// The offset just past the last `</trace>` or `</prefix:trace>`, or 0.
std::size_t lastTraceEnd(std::string_view bytes) {
    constexpr std::string_view tail = "trace>";
    for (std::size_t at = bytes.size();
         at > 0 && (at = bytes.rfind(tail, at - 1)) != std::string_view::npos;) {
        const std::string_view before = bytes.substr(0, at).substr(at > 32 ? at - 32 : 0);
        if (before.ends_with("</") ||
            (before.ends_with(':') &&
             before.substr(std::min(before.rfind('<'), before.size())).starts_with("</")))
            return at + tail.size();
    }
    return 0;
}

class PieceCutter {
public:
    PieceCutter(InputFile& file, std::size_t pieceBytes) : file_(file), pieceBytes_(pieceBytes) {}

    bool next(Piece& piece) {
        std::string& bytes = piece.bytes;
        bytes.resize(rest_.size() + pieceBytes_);
        rest_.copy(bytes.data(), rest_.size());
        bytes.resize(rest_.size() + file_.read({bytes.data() + rest_.size(), pieceBytes_}));
        const std::size_t cut = lastTraceEnd(bytes);
        piece.mayBeWholeTraces = std::exchange(isAfterCut_, cut > 0) && cut > 0;
        rest_.assign(bytes, cut > 0 ? cut : bytes.size());
        bytes.resize(bytes.size() - rest_.size());
        return !bytes.empty();
    }

private:
    InputFile& file_;
    std::size_t pieceBytes_;
    std::string rest_;
    bool isAfterCut_ = false;
};

struct ParsedPiece {
    std::string_view bytes;
    std::optional<XesPart> part; ///< If the piece was whole traces, and nothing else.
    std::size_t firstLine = 0;   ///< In the part's own line numbers.
    std::size_t lineBreaks = 0;
};

class XesReader {
public:
    XesReader(const LoadOptions& options, bool isConverted)
        : options_(options), isConverted_(isConverted), main_(isConverted) {}

    XesTables read(InputFile& file) {
        // expat copies each piece, which should then still be in the processor's cache.
        PieceCutter cutter(file, std::min(options_.blockBytes, std::size_t{256} << 10));
        for (Piece piece; main_.prologLength() == 0 && cutter.next(piece);) {
            feedMain(piece.bytes);
            prolog_ += piece.bytes;
        }
        prolog_.resize(main_.prologLength());
        runOrderedPipeline<Piece>(
            options_.threads, [&](Piece& piece) { return cutter.next(piece); },
            [&](const Piece& piece) { return parseSpeculatively(piece); },
            [&](ParsedPiece& found) { commit(found); });
        feedMain({}, true);
        tables_.header = std::move(main_.header());
        return std::move(tables_);
    }

private:
    ParsedPiece parseSpeculatively(const Piece& piece) const {
        ParsedPiece found{piece.bytes};
        if (!piece.mayBeWholeTraces)
            return found;
        try {
            XesParser parser(isConverted_);
            parser.feed(prolog_);
            found.firstLine = parser.line();
            found.lineBreaks = parser.feedLastTraces(piece.bytes);
            if (parser.isBetweenTraces() && parser.header().elements.empty() &&
                parser.header().attributes == XesHeader().attributes)
                found.part = parser.takePart();
        } catch (const Failure&) {
            // The main parser will tell whether the piece is at fault, or the cut.
        }
        return found;
    }

    void commit(ParsedPiece& found) {
        if (!found.part || !main_.isBetweenTraces())
            return feedMain(found.bytes);
        tables_.add(std::move(*found.part), linesPassedOver_ + main_.line() - found.firstLine);
        linesPassedOver_ += found.lineBreaks;
    }

    void feedMain(std::string_view bytes, bool isLast = false) {
        try {
            main_.feed(bytes, isLast);
        } catch (const Failure& failure) {
            throw Failure(failure.diagnostic(),
                          Place{.line = linesPassedOver_ + failure.diagnostic().place.line});
        }
        if (main_.isBetweenTraces() || isLast)
            tables_.add(main_.takePart(), linesPassedOver_);
    }

    const LoadOptions& options_;
    bool isConverted_;
    XesParser main_;
    std::string prolog_;
    std::size_t linesPassedOver_ = 0; ///< Those of the pieces that the main parser never saw.
    XesTables tables_;
};

} // namespace

LoadedLog readXes(InputFile& file, const LoadOptions& options, Job& job) {
    return buildXesLog(file.path(), XesReader(options, file.isConverted()).read(file), options,
                       job);
}

} // namespace dltl::core

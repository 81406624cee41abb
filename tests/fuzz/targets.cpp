#include "fuzz/targets.h"

#include "base/text.h"
#include "engine/checker.h"
#include "formula/parser.h"
#include "formula/printer.h"
#include "graph/query/definitions.h"
#include "graph/read/load.h"
#include "graph/read/raptor_input.h"
#include "graph/read/readers.h"
#include "log/display.h"
#include "log/import/load.h"
#include "model/hoa/hoa_reader.h"
#include "model/map/probability.h"
#include "model/search/model_check.h"
#include "rules/declare_file.h"
#include "table/database/database_url.h"
#include "table/dates/date_format.h"
#include "table/dates/dates.h"

#include <QFile>
#include <QTemporaryDir>

#include <cmath>
#include <stdexcept>

namespace dltl::test {
namespace {

using namespace core;

void require(bool holds, const char* claim) {
    if (!holds)
        throw std::logic_error(claim);
}

std::string fileWith(const char* name, std::string_view bytes) {
    static const QTemporaryDir folder;
    QFile file(folder.filePath(name));
    const auto size = static_cast<qint64>(bytes.size());
    require(file.open(QIODevice::WriteOnly) && file.write(bytes.data(), size) == size,
            "the input can be saved");
    return file.fileName().toStdString();
}

/// Nothing if it fails, which it must do with a message that can be shown.
template <typename Work>
auto unlessRefused(std::string_view source, const Work& work) -> std::optional<decltype(work())> {
    try {
        return work();
    } catch (const Failure& failure) {
        Diagnostic shown = failure.diagnostic();
        shown.source = source.empty() ? shown.source : source;
        require(!shown.message.empty() && !shown.render().empty(), "a refusal has a message");
        require(source.empty() || shown.span.begin <= source.size(),
                "a refusal points into its text");
        return std::nullopt;
    }
}

const std::shared_ptr<const EventLog>& smallLog() {
    static const auto log = [] {
        Job job;
        return loadLog(fileWith("small.mod", "aE,ntime,nV,sK,bB,@S,$D\n"
                                             "1,a&0&1&p&true&p;q&k=1\n"
                                             "1,b&60&nan&&false&&k=p;j=2\n"
                                             "1,a&90&-2.5&é q&true&q&\n"
                                             "2,b&5&1e308&p&false&p&k=true\n"),
                       {}, job)
            .log;
    }();
    return log;
}

std::optional<BitVector> truthOf(std::string_view text, EngineKind engine) {
    return unlessRefused(text, [&] {
        Job job;
        return Checker(smallLog(), {.engine = engine, .threads = 1, .alwaysIndex = true})
            .check(text, job)
            .truth;
    });
}

/// The engines may differ in whether they reach a part that needs Python.
bool checksAlike(std::string_view text) {
    const std::optional<BitVector> fast = truthOf(text, EngineKind::Fast);
    const std::optional<BitVector> naive = truthOf(text, EngineKind::Naive);
    require(!fast || !naive || fast == naive, "both engines agree");
    return fast.has_value();
}

bool formula(std::string_view input) {
    constexpr std::uint32_t tallestChecked = 14; // The naive engine's time is exponential in it.
    // A session lets nothing else through.
    const auto parsed = isText(input)
                            ? unlessRefused(input, [&] { return parseFormula(input).formula; })
                            : std::nullopt;
    if (!parsed)
        return false;
    const std::string printed = printFormula(**parsed);
    const auto again = unlessRefused(printed, [&] { return parseFormula(printed).formula; });
    if ((*parsed)->height > tallestChecked)
        return true;
    require(again && printFormula(**again) == printed, "a printed formula reads back");
    require(truthOf(printed, EngineKind::Fast) == truthOf(input, EngineKind::Fast),
            "it keeps its meaning");
    return checksAlike(input);
}

bool expression(std::string_view input) {
    return isText(input) && input.find('"') == std::string_view::npos &&
           checksAlike(concat("x.(F y.(\"(x,y)", input, "\"))"));
}

bool modLog(std::string_view input) {
    const std::string path = fileWith("input.mod", input);
    const auto load = [&](std::size_t blockBytes) {
        return unlessRefused({}, [&] {
            Job job;
            const auto log = loadLog(path, {.threads = 1, .blockBytes = blockBytes}, job).log;
            std::string cells;
            for (EventIndex event = 0; event < log->eventCount(); ++event)
                for (const Column& column : log->columns())
                    cells += concat(log->traceId(log->traceOf(event)), valueTextAt(column, event));
            return cells;
        });
    };
    const std::optional<std::string> whole = load(1 << 14);
    require(whole == load(16), "the size of blocks changes nothing");
    return whole.has_value();
}

bool declareModel(std::string_view input) {
    const auto formulas = unlessRefused({}, [&] {
        std::vector<std::string> all;
        for (const auto& each : readDeclareFile(fileWith("input.decl", input), *smallLog()).rules) {
            const Translation translation = translate(each, *smallLog());
            require(!translation.description.empty(), "a constraint has words");
            all.push_back(translation.formula);
        }
        return all;
    });
    for (const std::string& text : formulas.value_or(std::vector<std::string>()))
        require(truthOf(text, EngineKind::Fast).has_value(),
                "a constraint makes a formula with a result");
    return formulas.has_value();
}

bool sentence(std::string_view input) {
    const auto read = [](std::string_view text) {
        return unlessRefused(text, [&] {
            return translate({"", std::string(text), RuleKind::Sentence}, *smallLog());
        });
    };
    const std::optional<Translation> first = isText(input) ? read(input) : std::nullopt;
    if (!first)
        return false;
    const std::optional<Translation> again = read(first->description);
    require(again && again->formula == first->formula, "a printed sentence reads back");
    checksAlike(first->formula);
    return true;
}

bool queries(std::string_view input) {
    return isText(input) && unlessRefused({}, [&] { return parseDefinitions(input); });
}

bool quads(std::string_view input) {
    return unlessRefused({},
                         [&] {
                             Job job;
                             return loadStore({{fileWith("input.nq", input)}}, 1, job);
                         })
        .has_value();
}

bool net(std::string_view input) {
    return unlessRefused({},
                         [&] {
                             Job job;
                             return checkModel(loadModel(fileWith("input.pnml", input), {}, job),
                                               "F a", 200, job);
                         })
        .has_value();
}

bool hoa(std::string_view input) {
    return unlessRefused({},
                         [&] {
                             Job job;
                             return checkModel(modelOf(parseHoa(input, job)), "F a", 200, job);
                         })
        .has_value();
}

/// A log of any kind that is known by its content, with a rule across its cases.
bool anyLog(std::string_view input) {
    return !input.starts_with("SQLite") &&
           unlessRefused({}, [&] {
               Job job;
               const LoadedLog loaded = loadLog(fileWith("input.csv", input), {.threads = 1}, job);
               loadStore({}, 1, job, loaded.log.get());
               const auto truthBy = [&](EngineKind engine) {
                   return Checker(loaded.log, {.engine = engine, .threads = 1})
                       .check("PER[activity] X true", job)
                       .truth;
               };
               require(truthBy(EngineKind::Fast) == truthBy(EngineKind::Naive),
                       "the engines agree");
               return true;
           }).has_value();
}

bool graphDocument(std::string_view input) {
    return unlessRefused(
               {},
               [&] {
                   std::string text(input);
                   if (!input.starts_with("<rdf"))
                       return turtleForRaptor(text, RdfFormat::TriG);
                   checkXml(text);
                   text = rdfXmlForRaptor(text);
                   require(unlessRefused({}, [&] { return checkXml(text), true; }).has_value(),
                           "the rewritten XML is well formed");
                   return text;
               })
        .has_value();
}

bool databaseUrl(std::string_view input) {
    const std::string url = concat("postgresql://u:s3cr3t", input, "@h/d");
    const auto kept = isText(input) && input.find("s3cr3t") == std::string_view::npos
                          ? unlessRefused({}, [&] { return takePasswordFrom(url); })
                          : std::nullopt;
    require(!kept || kept->find("s3cr3t") == std::string::npos, "the password is gone");
    return kept.has_value();
}

bool probability(std::string_view input) {
    const EventLog& log = *smallLog();
    const ProcessMap map = mineMap(log, BitVector(log.traceCount(), true), nullptr, Job());
    return isText(input) &&
           unlessRefused(input, [&] { return statesSatisfying(input, map, log, Job(), true); });
}

/// A format on the first line, and a date on the second.
bool date(std::string_view input) {
    const std::size_t end = input.find('\n');
    const std::string_view text = input.substr(end + 1);
    const DateReadings readings = readDate(text);
    const auto format = unlessRefused({}, [&] { return DateFormat(input.substr(0, end)); });
    bool isRead = false;
    for (const std::optional<Moment> moment :
         {readings.moment(readings.certain), readings.moment(readings.dayFirst),
          readings.moment(readings.monthFirst), format ? format->read(text) : std::nullopt}) {
        const std::optional<std::string> written = moment ? formatDate(*moment) : std::nullopt;
        if (!written)
            continue;
        isRead = true;
        require(!dateText(*moment).empty(), "a date can be shown");
        require(std::abs(readDate(*written).certain.value_or(NAN) - moment->instant) < 1e-3,
                "a written date reads back");
    }
    return isRead;
}

constexpr auto targets = std::to_array<FuzzTarget>({{"formula", formula},
                                                    {"expression", expression},
                                                    {"mod", modLog},
                                                    {"decl", declareModel},
                                                    {"sentence", sentence},
                                                    {"rq", queries},
                                                    {"nquads", quads},
                                                    {"pnml", net},
                                                    {"hoa", hoa},
                                                    {"log", anyLog},
                                                    {"rdf", graphDocument},
                                                    {"url", databaseUrl},
                                                    {"prob", probability},
                                                    {"date", date}});

} // namespace

std::span<const FuzzTarget> fuzzTargets() {
    return targets;
}

} // namespace dltl::test

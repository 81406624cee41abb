#include "model/process_model.h"

#include "base/input_file.h"
#include "base/ranges.h"
#include "base/text.h"
#include "log/import/assembly.h"
#include "log/import/load.h"
#include "model/hoa/hoa_reader.h"
#include "model/map/process_map.h"
#include "model/petri/pnml_reader.h"
#include "model/synthea/synthea_module.h"
#include "table/database/database_url.h"

#include <numeric>

namespace dltl::core {
namespace {

/// Any walk from the map's start to its end is a run. The weights are the counts of the paths.
class MapSpace : public StateSpace {
public:
    explicit MapSpace(const ProcessMap& map)
        : names_(transformed(map.nodes, &MapNode::name)), steps_(map.nodes.size()) {
        for (const MapPath& path : map.paths) {
            Step& step = steps_[path.from].emplace_back();
            step.target = numberedState(static_cast<std::uint32_t>(path.to));
            if (path.to != ProcessMap::end)
                step.atoms = {path.to - ProcessMap::firstActivity};
            step.weight = static_cast<double>(path.count);
        }
    }

    std::vector<std::string> atoms() const override {
        return {names_.begin() + ProcessMap::firstActivity, names_.end()};
    }
    std::string initial() const override { return numberedState(ProcessMap::start); }
    std::unique_ptr<Successors> successors(std::string_view state) const override {
        return listed(steps_[numberOfState(state)]);
    }
    bool mayEnd(std::string_view state) const override {
        return numberOfState(state) == ProcessMap::end;
    }
    std::string describe(std::string_view state) const override {
        return names_[numberOfState(state)];
    }

private:
    std::vector<std::string> names_;
    std::vector<std::vector<Step>> steps_;
};

Traces tracesFor(const std::vector<Run>& runs, std::string_view name) {
    const auto storage = std::make_shared<Arena>();
    Traces traces{.starts = {0}, .storage = storage};
    const std::size_t digits = concat(runs.size()).size(); // Ids must be in their order as text.
    for (const Run& run : runs) {
        const std::string number = concat(traces.ids.size() + 1);
        traces.ids.push_back(copyInto(
            *storage, runs.size() == 1
                          ? std::string(name)
                          : concat(name, '_', std::string(digits - number.size(), '0'), number)));
        traces.starts.push_back(traces.starts.back() + static_cast<EventIndex>(run.size()));
    }
    traces.fileOrder.resize(runs.size());
    std::iota(traces.fileOrder.begin(), traces.fileOrder.end(), 0);
    return traces;
}

} // namespace

ModelFormat modelFormatOf(std::string_view path) {
    removeSuffix(path, ".gz");
    return removeSuffix(path, ".pnml") || removeSuffix(path, ".apnml") ? ModelFormat::PetriNet
           : removeSuffix(path, ".hoa")                                ? ModelFormat::Hoa
           : removeSuffix(path, ".json")                               ? ModelFormat::Synthea
                                                                       : ModelFormat::MapOfLog;
}

ProcessModel loadModel(const std::string& source, const ImportOptions& options, Job& job) {
    const std::string path = takePasswordFrom(source);
    const ModelFormat format = modelFormatOf(path);
    std::vector<Diagnostic> warnings;
    if (format == ModelFormat::MapOfLog) {
        if (!splitLogFileName(path).format && !isFile(path + ".mod") && !isFolder(path))
            throw Failure("a model is a Petri net (.pnml), a Synthea module (.json), a state space "
                          "(.hoa), or a log "
                          "(.xes, .csv, .mod) that stands for its process map",
                          Place{path});
        if (!options.atomColumns.empty())
            throw Failure(compose("the events of a process map have only their activity, so ",
                                  optionFlag("atom"), " does not apply"),
                          Place{path});
        const LoadedLog loaded = loadLog(path, {.import = options}, job);
        for (const ImportReport::Finding& finding : loaded.report.findings)
            warnings.push_back(finding.message);
        const BitVector all(loaded.log->traceCount(), true);
        return modelOf(std::make_shared<MapSpace>(mineMap(*loaded.log, all, nullptr, job)),
                       loaded.log->path(), std::move(warnings));
    }
    if (options != ImportOptions{})
        throw Failure("the options for reading a log do not apply to this model", Place{path});
    if (format == ModelFormat::Synthea)
        return modelOf(std::make_shared<SyntheaModule>(path), path);
    if (format == ModelFormat::Hoa)
        return modelOf(readHoa(path, job), path);
    auto net = std::make_shared<PetriNet>(readPnml(path, warnings, job));
    return modelOf(std::move(net), path, std::move(warnings));
}

ProcessModel modelOf(std::shared_ptr<const StateSpace> space, std::string path,
                     std::vector<Diagnostic> warnings) {
    ProcessModel model{std::move(space), std::move(path), std::move(warnings)};
    Run eachAtom;
    for (const std::string& name :
         model.space ? model.space->atoms() : std::vector<std::string>{}) {
        if (name.empty() || !isText(name))
            throw Failure(concat("atom number ", eachAtom.size(),
                                 " of the model is empty, or is not UTF-8 text"),
                          Place{model.path});
        eachAtom.push_back({eachAtom.size()});
    }
    if (eachAtom.empty())
        throw Failure("the model has no activity", Place{model.path});
    model.vocabulary = logOfRuns(model, {eachAtom}, "atoms");
    return model;
}

std::shared_ptr<const EventLog> logOfRuns(const ProcessModel& model, const std::vector<Run>& runs,
                                          std::string_view name) {
    StringPool names;
    names.intern({});
    std::vector<std::uint32_t> codes;
    for (const std::string& atom : model.space->atoms())
        codes.push_back(names.intern(atom));
    std::size_t width = 1;
    for (const Run& run : runs)
        for (const std::vector<std::size_t>& event : run)
            width = std::max(width, event.size());

    std::vector<Column> columns(width);
    for (std::size_t i = 0; i < width; ++i) {
        columns[i] = {i == 0 ? "Activity" : concat("Atom", i + 1), ColumnType::Atom};
        setTextValues(columns[i], names);
        for (const Run& run : runs)
            for (const std::vector<std::size_t>& event : run)
                columns[i].codes.push_back(i < event.size() ? codes[event[i]] : 0);
    }
    // Not as a .mod log, so that `_` may stand for a space in a name.
    return std::make_shared<EventLog>(Origin{model.path, LogFormat::Table}, tracesFor(runs, name),
                                      std::move(columns));
}

} // namespace dltl::core

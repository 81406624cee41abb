#include <dltl/model.h>

#include "api/access.h"
#include "model/export/simulation.h"
#include "model/hoa/hoa_writer.h"
#include "model/search/model_check.h"

namespace dltl {

using detail::Access;
using detail::attempt;

static_assert(SearchOptions().maxStates == core::limits::searchedStates);

struct Model::Data : core::ProcessModel {};
struct ModelResult::Data : core::Result {};

ModelResult::Verdict ModelResult::verdict() const {
    return data_->onModel->isViolated() ? Verdict::Violated
           : data_->onModel->holds()    ? Verdict::Holds
                                        : Verdict::Undecided;
}

std::vector<std::string> ModelResult::counterexample() const {
    return data_->onModel->activities;
}

std::size_t ModelResult::stateCount() const {
    return data_->onModel->search.states;
}

std::vector<std::string> ModelResult::warnings() const {
    return detail::rendered(data_->warnings, data_->text);
}

Model Model::load(const std::string& path, const ImportOptions& options, const Progress& progress) {
    return Access::wrap<Model>(attempt({}, [&] {
        return core::loadModel(path, detail::inCore(options), Access::dataOf(progress));
    }));
}

Model::Model(std::shared_ptr<const StateSpace> space)
    : Model(Access::wrap<Model>(attempt({}, [&] { return core::modelOf(std::move(space)); }))) {}

const StateSpace& Model::space() const {
    return *data_->space;
}

std::vector<std::string> Model::warnings() const {
    return detail::rendered(data_->warnings, {});
}

ModelResult Model::check(const std::string& formula, const SearchOptions& options,
                         const Progress& progress) const {
    core::Evaluator evaluator;
    const core::AnalysisPtr analysis = core::snapshotOf(
        {.log = data_->vocabulary, .model = data_, .mostStates = options.maxStates});
    return Access::wrap<ModelResult>(detail::evaluate(analysis, formula, evaluator, progress));
}

void Model::simulate(const std::string& path, const SimulationOptions& options,
                     const Progress& progress) const {
    attempt({}, [&] {
        core::writeSimulatedLog(
            *data_, {options.traces, options.minEvents, options.maxEvents, options.seed}, path,
            Access::dataOf(progress));
    });
}

std::string Model::hoa(const Progress& progress) const {
    return attempt({}, [&] { return core::hoaOf(*data_, Access::dataOf(progress)); });
}

} // namespace dltl

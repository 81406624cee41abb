// A state space from a file or from another program, with what formulas need to speak of it.
#pragma once

#include "base/job.h"
#include "log/import/import.h"
#include "model/state_space.h"

namespace dltl::core {

struct ProcessModel {
    std::shared_ptr<const StateSpace> space;
    std::string path; ///< Empty if it came from no file.
    std::vector<Diagnostic> warnings;
    /// One trace with an event for each atom. Names are looked up here, as in any log.
    std::shared_ptr<const EventLog> vocabulary;
};

using ProcessModelPtr = std::shared_ptr<const ProcessModel>;

enum class ModelFormat { PetriNet, Synthea, Hoa, MapOfLog };

/// The format that the path's suffix stands for.
ModelFormat modelFormatOf(std::string_view path);

/// The options apply only if the file is a log. Throws Failure or Cancelled.
ProcessModel loadModel(const std::string& source, const ImportOptions& options, Job& job);

/// Throws a Failure if it declares no atom, or one that is no text.
ProcessModel modelOf(std::shared_ptr<const StateSpace> space, std::string path = {},
                     std::vector<Diagnostic> warnings = {});

/// A log with the runs, none of them empty, as its traces. It knows all of the model's atoms. One
/// run is called `name`, and several are numbered after it.
std::shared_ptr<const EventLog> logOfRuns(const ProcessModel& model, const std::vector<Run>& runs,
                                          std::string_view name);

} // namespace dltl::core

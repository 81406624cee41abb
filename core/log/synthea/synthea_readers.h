// One reader for each of Synthea's exports. They throw Failure or Cancelled.
#pragma once

#include "log/import/source.h"
#include "log/synthea/patient_records.h"

namespace dltl::core {

/// `patients` for .../patients.csv, and so on; empty unless it is one of the tables that are read.
std::string syntheaTableOf(std::string_view path);

void readSyntheaTables(const std::vector<Source>& sources, const LoadOptions& options,
                       PatientRecords& records, Job& job, ImportReport& report);
void readFhirBundles(const std::vector<Source>& sources, PatientRecords& records, Job& job,
                     ImportReport& report);

} // namespace dltl::core

// How an analysis gets its propositions: their supplier, their files, and the graph that they
// query.
#pragma once

#include "expr/supplied_module.h"
#include "workspace/workspace.h"

#include <functional>

namespace dltl::core {

/// Such as `pythonFor` gives. This layer does not depend on Python.
using SupplierMaker = std::function<SupplierPtr(std::shared_ptr<const EventLog>,
                                                std::shared_ptr<const KnowledgeGraph>)>;

/// With a graph of these files unless it has one, and with a new supplier if there is a maker. The
/// graph is not loaded yet.
Analysis withPropositions(Analysis analysis, const GraphFiles& graph,
                          const SupplierMaker& makeSupplier);

/// PROP, and the file's own name if that can name a module.
std::vector<std::string> moduleNamesFor(const std::string& path);

/// The supplier with the file, Python or SPARQL, loaded afresh. Throws a Failure unless formulas on
/// this log could call a module by that name.
SupplierPtr withFile(const PropositionSupplier& supplier, const PropositionFile& file,
                     const EventLog& log, const std::shared_ptr<const KnowledgeGraph>& graph,
                     Job& job);

/// The same for the supplier of an analysis.
AnalysisPtr withFile(const AnalysisPtr& analysis, const PropositionFile& file, Job& job);

/// As far as it is known before it has run.
std::shared_ptr<const SuppliedModule> unloadedModule(const std::string& path);

/// Of the Python that the user has agreed to, by path.
using Fingerprints = std::map<std::string, std::string>;

/// Of these modules as they ran, with their folders and what they imported.
void addFingerprints(Fingerprints& agreed, const SuppliedModules& modules);
/// Whether they cover all Python among these files, and nothing has changed since.
bool isAsAgreed(const Fingerprints& agreed, const std::vector<PropositionFile>& files);

} // namespace dltl::core

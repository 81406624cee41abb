// Files that join the open workspace as modules or as its graph.
#pragma once

#include <QStringList>

namespace dltl::ui {

class Workbench;

/// Asks under which name a file is to be loaded, and so whether Python may run.
void offerModule(Workbench& workbench, const QString& path);

/// An .rq file becomes PROP, unless that is taken. RDF that can name graphs holds the events'
/// graphs, and any other is an ontology.
void addGraphFiles(Workbench& workbench, const QStringList& paths);

} // namespace dltl::ui

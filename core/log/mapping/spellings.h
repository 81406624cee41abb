// One name for an activity or a person that was typed in several ways.
#pragma once

#include "log/mapping/mapping.h"

namespace dltl::core {

/// Among the activities, and among the people of all columns together, texts that differ only in
/// letter case or spacing become the commonest of them.
void mergeSpellings(const Mapping& mapping);

/// A column of text holds people if its name says so, or if it shares its values with one that
/// does.
std::vector<Column*> columnsOfPeople(std::vector<Column>& columns,
                                     const std::map<Role, std::string>& roles);

/// The same as `mergeSpellings` for people, and for each column of vendors or customers.
void mergePeople(std::vector<Column>& columns, const std::map<Role, std::string>& roles,
                 ImportReport& report);

} // namespace dltl::core

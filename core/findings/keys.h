// What rules and findings are known by. Reviews are stored under these keys, so any change here
// needs a migration.
#pragma once

#include "findings/finding.h"

#include <QCryptographicHash>

namespace dltl::core {

/// Makes 64 bits of some values, the same on every machine.
class Digest {
public:
    Digest& add(std::string_view text);
    Digest& add(double number);
    /// As what it plainly is, so that neither the file's format nor a zone matters.
    Digest& add(const Column& column, EventIndex event);

    /// It starts afresh afterwards.
    std::uint64_t take();

private:
    std::string bytes_;
    QCryptographicHash hash_{QCryptographicHash::Md5}; // For speed; it guards nothing.
};

/// Fills in the key, the title and the meaning.
void nameRule(RuleFindings& rule);

/// The attributes that the rule or its scope reads, by name, without the case, activity and time.
std::vector<const Column*> columnsRead(const Result& result);

/// The attributes that the rule itself speaks of, by name. Unlike those that its formula reads,
/// they do not depend on the log.
std::vector<const Column*> columnsNamed(const Result& result);

void assignIds(RuleFindings& rule, Job& job);
FindingId idOfPassedCase(const RuleFindings& rule, std::size_t trace);

} // namespace dltl::core

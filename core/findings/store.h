// Reviews, saved runs and the secret of pseudonyms, in a SQLite file beside the workspace.
// docs/findings.md has the format.
#pragma once

#include "findings/register.h"

namespace dltl::core {

class Database;

/// For a workspace or a rules file.
std::string storeBeside(const std::string& path);

/// Each change is one transaction, and no review is ever changed or deleted. Every fault throws a
/// Failure. It serves one thread.
class ReviewStore {
public:
    /// The file is made by the first change, as private as the `sources`.
    explicit ReviewStore(std::string path, std::vector<std::string> sources = {});
    ReviewStore(const ReviewStore&) = delete;
    ReviewStore& operator=(const ReviewStore&) = delete;
    ~ReviewStore();

    std::vector<KnownRule> knownRules();
    ReviewHistories histories();
    /// `choose` gets the histories, which nobody else can change meanwhile.
    void addReviews(std::span<const RuleFindings> rules,
                    const std::function<std::vector<Review>(ReviewHistories)>& choose);

    /// Those of the last run, and the earlier ones that it could say nothing of. Nothing if no run
    /// was saved.
    std::optional<std::vector<KnownFinding>> knownFindings();
    Trends trends();
    /// The register must have been compared with `knownFindings`.
    void saveRun(const Register& all);

    /// It is made when first asked for.
    std::string pseudonymSecret();

    /// A store that is there already belongs to another workspace, and is kept under another name.
    void copyTo(const std::string& path);

private:
    /// Null if there is nothing to read.
    const Database* reading();
    void change(const std::function<void(const Database&)>& work);

    std::string path_;
    std::vector<std::string> sources_;
    std::unique_ptr<Database> database_;
};

/// For a check without a workspace or rules file: a store in the user's own settings.
std::string storeOfUser();

/// The store of a workspace that is being edited. Until that is saved, it is a draft elsewhere.
struct ReviewPlace {
    std::string path;
    bool isDraft = false;

    /// For a workspace that has just been written there.
    void moveBeside(const std::string& workspace);
    void dropDraft() const;
};

} // namespace dltl::core

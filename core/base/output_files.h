// Files that replace their old versions only once all of them are completely written.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

class QSaveFile;
struct z_stream_s;

namespace dltl::core {

enum class ExistingFile { Replace, Refuse };

struct OutputPolicy {
    /// Those that the content comes from. The new file is closed to whoever may not read them all.
    std::vector<std::string> sources;
    ExistingFile existing = ExistingFile::Replace;
    bool isPrivate = false; ///< Only its owner may read it, whatever the source.
};

/// Every fault throws a Failure that names the file. Without `commit`, the old files stay.
class OutputFiles {
public:
    explicit OutputFiles(OutputPolicy policy = {});
    ~OutputFiles();

    /// Starts the next file, making its folder if need be. `write` then goes to this file.
    void open(const std::string& path, bool isGzipped = false);
    void write(std::string_view bytes);

    /// Returns the paths written.
    std::vector<std::string> commit();

private:
    void writeBytes(std::string_view bytes);
    void pack(std::string_view bytes, bool isLast);

    OutputPolicy policy_;
    std::vector<std::unique_ptr<QSaveFile>> files_;
    std::shared_ptr<z_stream_s> packer_; ///< Of the last file, until it is complete.
};

/// One file, in the same way.
void writeFile(const std::string& path, std::string_view bytes, OutputPolicy policy = {});

/// For a file that is changed in place. One that exists stays as it is.
void createEmptyFile(const std::string& path, const OutputPolicy& policy);

/// Makes the folder if need be, and closes it to all but its owner.
void makePrivateFolder(const std::string& path);

} // namespace dltl::core

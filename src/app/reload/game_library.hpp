#pragma once

#include "file_handle.hpp"

#include <weft/core/detail/type_generation.hpp>
#include <weft/core/hash.hpp>

#include <filesystem>

namespace weft::detail {

/// One build of a game, copied into memory. The next build can overwrite the file, and nothing is left on disk.
class GameLibrary {
public:
    /// Throws if the file cannot be read.
    explicit GameLibrary(const std::filesystem::path& file);

    [[nodiscard]] Hash hash() const { return hash_; }
    /// Where this process, its children and a debugger find the copy.
    [[nodiscard]] std::string path() const;

    /// Loads it, calls its `main`, and unloads it. Returns the exit code. Throws if it cannot be loaded, or an `Error`
    /// in place of whatever `main` throws.
    int run(int argc, char** argv);
    /// Makes `known_types` list its types, and no other build's.
    void select_types() const { select_type_generation(types_); }

private:
    void unload(void* handle);

    FileHandle copy_;
    Hash hash_ = 0;
    TypeGeneration types_ = TypeGeneration::Program;
};

/// Loads a library, prints why if that fails, and ends the process with 0 or 1. A global's constructor that throws or
/// crashes cannot be recovered from, so each build is first tried in a process that can be spared.
[[noreturn]] void try_library_and_exit(const char* path);

} // namespace weft::detail

#pragma once

#include "target.hpp"

#include <filesystem>
#include <fstream>

namespace fuzz {

/// For readers that want files. It is in memory where the system has such a place.
class Folder {
public:
    Folder() {
        const std::filesystem::path memory = "/dev/shm";
        std::string name = (is_directory(memory) ? memory : std::filesystem::temp_directory_path()) / "weft-XXXXXX";
        require(mkdtemp(name.data()) != nullptr, "there is room for files", name);
        top_ = name;
        create_directories(path());
    }
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder() {
        std::error_code ignored;
        remove_all(top_, ignored);
    }

    /// It lies deep enough for a path to go up once and stay within this.
    [[nodiscard]] std::filesystem::path path() const { return top_ / "game" / "assets"; }

    void put(const std::filesystem::path& name, std::string_view bytes) const {
        create_directories((path() / name).parent_path());
        std::ofstream(path() / name, std::ios::binary) << bytes;
    }

private:
    std::filesystem::path top_;
};

/// Whether the text seems to hold an absolute path, or one that climbs far. What a reader made of that would depend on
/// the machine.
inline bool may_leave_folder(std::string_view text) {
    for (std::size_t at = 0; at + 2 < text.size(); ++at) {
        const bool quote = text[at] == '"' || text[at] == '\'';
        const bool slash = text[at + 1] == '/' || text.substr(at + 1, 2) == "\\\\" || text.substr(at + 1, 2) == "\\/";
        if (quote && slash && text[at + 2] != '>') return true;
        if (text.substr(at, 2) == ".." && text.substr(at + 2, 4).find("..") != std::string_view::npos) return true;
    }
    return false;
}

} // namespace fuzz

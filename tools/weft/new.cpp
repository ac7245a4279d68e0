#include "commands.hpp"
#include "game_name.hpp"
#include "template_files.hpp"

#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>

#include <filesystem>
#include <string>

namespace tool {
namespace {

namespace fs = std::filesystem;

std::string with_game_name(const TemplateFile& file, std::string_view name) {
    constexpr std::string_view placeholder = "my_game";
    std::string text(file.contents);
    if (file.path.starts_with("assets/")) return text;
    for (auto at = text.find(placeholder); at != std::string::npos; at = text.find(placeholder, at + name.size()))
        text.replace(at, placeholder.size(), name);
    return text;
}

/// Removes the files and folders that it has made, unless they are kept.
class NewFiles {
public:
    NewFiles() = default;
    NewFiles(const NewFiles&) = delete;
    NewFiles& operator=(const NewFiles&) = delete;
    ~NewFiles() {
        std::error_code ignored;
        for (; !made_.empty(); made_.pop_back()) fs::remove(made_.back(), ignored);
    }

    void write(const fs::path& path, std::string_view contents) {
        make_folder(path.parent_path());
        weft::write_file(path, std::as_bytes(std::span(contents))).value();
        made_.push_back(path);
    }
    void keep() { made_.clear(); }

private:
    void make_folder(const fs::path& folder) {
        std::error_code error;
        if (folder.empty() || fs::is_directory(folder, error)) return;
        make_folder(folder.parent_path());
        if (fs::create_directory(folder, error)) made_.push_back(folder);
        if (error) throw weft::Error(weft::concat(folder.string(), ": cannot make the folder: ", error.message()));
    }

    std::vector<fs::path> made_;
};

void check_unused(const fs::path& folder) {
    std::error_code error;
    if (!fs::exists(fs::symlink_status(folder, error))) return;
    const bool is_folder = fs::is_directory(folder, error);
    if (is_folder && fs::is_empty(folder, error)) return;
    const std::string cause = !is_folder ? "it exists and is not a folder"
                              : error    ? error.message()
                                         : "the folder is not empty";
    throw weft::Error(weft::concat(folder.string(), ": ", cause, ", so nothing was written"));
}

std::string shell_word(const fs::path& path) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./";
    std::string text = (path.string().starts_with('-') ? "." / path : path).string();
    if (text.find_first_not_of(plain) == std::string::npos) return text;
    std::string word = "'";
    for (const char character : text) word += character == '\'' ? "'\\''" : std::string(1, character);
    return word + "'";
}

/// The commands that configure a game against the Weft that this tool came with.
std::string configure_commands() {
    std::error_code error;
    const fs::path home = fs::read_symlink("/proc/self/exe", error).parent_path().parent_path();
    if (fs::exists(home / "CMakeCache.txt", error)) {
        return weft::concat("    cmake --build ", shell_word(home), " --target weft_installables\n    cmake --install ",
                            shell_word(home),
                            " --prefix ~/.local\n    cmake -B build -DCMAKE_PREFIX_PATH=\"$HOME/.local\"\n");
    }
    const bool searched = home == "/usr" || home == "/usr/local";
    if (searched || !fs::exists(home / "include/weft", error)) return "    cmake -B build\n";
    return weft::concat("    cmake -B build -DCMAKE_PREFIX_PATH=", shell_word(home), "\n");
}

} // namespace

int new_game(const Arguments& arguments) {
    const fs::path given = arguments.operands[0];
    // So that `pong/` and `.` have names too.
    fs::path folder = given.empty() ? given : fs::weakly_canonical(fs::absolute(given));
    if (!folder.has_filename()) folder = folder.parent_path();
    const bool named = given.has_filename() && given.filename() != "." && given.filename() != "..";
    const std::string name = (named ? given : folder).filename().string();
    check_game_name(name).value();
    check_unused(given);
    check_unused(folder);

    NewFiles files;
    for (const TemplateFile& file : template_files()) files.write(folder / file.path, with_game_name(file, name));
    files.keep();

    print(weft::concat("Made the game ", name, ". To play it:\n\n    cd ", shell_word(given), "\n",
                       configure_commands(), "    cmake --build build -j\n    build/", name,
                       "\n\nIts README.md says how to test it, edit it while it runs, and ship it.\n"));
    return 0;
}

} // namespace tool

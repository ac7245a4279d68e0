// Gives a fuzz target each file in a folder, without libFuzzer. One whose name starts with "good-" must be taken, so
// that a seed cannot go stale unseen, and one that starts with "bad-" must be refused.

#include "target.hpp"

#include <weft/core/log.hpp>

#include <filesystem>
#include <fstream>

namespace {

int write_seeds(const std::filesystem::path& folder) {
    if (&fuzz::make_seeds == nullptr) {
        std::cerr << "this target's seeds are not generated\n";
        return 2;
    }
    for (const auto& [name, bytes] : fuzz::make_seeds())
        if (!(std::ofstream(folder / name, std::ios::binary) << bytes << std::flush)) return 1;
    return 0;
}

int try_folder(const std::filesystem::path& folder) {
    int inputs = 0;
    int wrong = 0;
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        std::cout << entry.path().string() << '\n' << std::flush;
        std::ifstream file(entry.path(), std::ios::binary);
        // With no terminator, so that the sanitizers see a read of one byte too many.
        const std::vector<char> read(std::istreambuf_iterator<char>(file), {});
        const std::vector<char> bytes(read.begin(), read.end());
        const fuzz::Verdict verdict = fuzz::try_input({bytes.data(), bytes.size()});
        const std::string name = entry.path().filename().string();
        ++inputs;
        if ((name.starts_with("good-") && verdict != fuzz::Verdict::Taken) ||
            (name.starts_with("bad-") && verdict != fuzz::Verdict::Refused)) {
            std::cout << "    is not what its name says; see docs/hardening.md\n";
            ++wrong;
        }
    }
    return inputs > 0 && wrong == 0 ? 0 : 1;
}

} // namespace

int main(int argc, char** argv) {
    weft::log::set_level(weft::log::Level::Off);
    if (argc == 2) return try_folder(argv[1]);
    if (argc == 3 && std::string_view(argv[1]) == "--seed") return write_seeds(argv[2]);
    std::cerr << "usage: " << argv[0] << " [--seed] FOLDER\n";
    return 2;
}

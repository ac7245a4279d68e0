#include "builder.hpp"

#include <weft/assets/files.hpp>

#include <dlfcn.h>

namespace weft::detail {
namespace {

/// An editor's save is several changes, and "save all" is many. They are over when none has come for this long.
constexpr std::chrono::milliseconds quiet_time{100};

std::filesystem::path engine_file() {
    Dl_info found{};
    if (dladdr(&quiet_time, &found) == 0) throw Error("cannot find the engine's library");
    return std::filesystem::absolute(found.dli_fname);
}

Hash hash_of_file(const std::filesystem::path& file) {
    return hash_bytes(read_file(file).value());
}

/// The lines of a build's output that are worth the room on screen.
std::string first_errors(std::string_view output) {
    constexpr int most_lines = 4;
    std::string errors;
    for (int kept = 0; !output.empty() && kept < most_lines;) {
        const std::string_view line = output.substr(0, output.find('\n'));
        output.remove_prefix(std::min(line.size() + 1, output.size()));
        for (const std::string_view sign : {"error: ", "CMake Error", "undefined reference", "multiple definition"}) {
            const std::size_t at = line.find(sign);
            if (at == std::string_view::npos) continue;
            // The file's name says enough without its folders.
            const std::size_t slash = line.rfind('/', std::min(at, line.find(':')));
            errors += concat('\n', line.substr(slash == std::string_view::npos ? 0 : slash + 1));
            ++kept;
            break;
        }
    }
    return errors;
}

} // namespace

Builder::Builder(const WatchSetup& setup)
    : command_(setup.build.begin(), setup.build.end()), library_(setup.library), engine_(engine_file()),
      engine_time_(last_write_time(engine_)), engine_hash_(hash_of_file(engine_)), sources_(setup.sources) {}

BuildNews Builder::poll() {
    try {
        return advance();
    } catch (const std::exception& error) {
        child_.reset();
        on_trial_.reset();
        return BuildFailed{error.what()};
    }
}

BuildNews Builder::advance() {
    if (sources_.changed()) {
        due_ = Stopwatch::now() + quiet_time;
        // Left to finish, a compiler would write an object that is newer than the source that it has not seen.
        if (child_) child_->cancel();
    }
    if (child_ && !child_->finished()) return {};

    if (due_) {
        child_.reset();
        on_trial_.reset();
        if (Stopwatch::now() < *due_) return {};
        due_.reset();
        child_.emplace(command_, true);
        return BuildBegan{};
    }
    if (!child_) return {};
    if (!on_trial_) return after_build(*child_);

    if (!child_->succeeded()) {
        const std::string& said = child_->output();
        throw Error(concat("the new build does not load: ", said.empty() ? concat("it ", child_->ending()) : said));
    }
    child_.reset();
    return *std::exchange(on_trial_, std::nullopt);
}

BuildNews Builder::after_build(const ChildProcess& build) {
    if (!build.succeeded()) throw Error(concat("the build failed", first_errors(build.output())));
    child_.reset();
    if (engine_changed()) return EngineChanged{};
    on_trial_.emplace(library_);
    child_.emplace(std::vector<std::string>{"/proc/self/exe", std::string(try_library_flag), on_trial_->path()}, false);
    return {};
}

bool Builder::engine_changed() {
    const std::filesystem::file_time_type written = last_write_time(engine_);
    // By its contents, so that undoing the edit is enough.
    if (written != engine_time_ && hash_of_file(engine_) != engine_hash_) return true;
    engine_time_ = written;
    return false;
}

} // namespace weft::detail

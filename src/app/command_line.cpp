#include "command_line.hpp"

#include "flag_parser.hpp"
#include "tooling.hpp"

#include <weft/core/job_pool.hpp>
#include <weft/core/log.hpp>

#include <array>

namespace weft::detail {
namespace {

bool same_file(const std::filesystem::path& one, const std::filesystem::path& other) {
    if (one.empty() || other.empty()) return false;
    std::error_code unknown;
    const std::filesystem::path place = weakly_canonical(absolute(one, unknown), unknown);
    // Any number of outputs may go to a device.
    return !place.empty() && !is_other(place, unknown) && place == weakly_canonical(absolute(other, unknown), unknown);
}

/// A game may be saved where it was loaded from. Any other sharing of a name would lose a file.
Result<> check_files_apart(const RunPlan& plan) {
    struct File {
        std::string_view flag;
        std::string_view path;
    };
    const std::array<File, 3> written{
        {{"--record", plan.record_path}, {"--save", plan.save_path}, {"--screenshot", plan.screenshot_path}}};
    std::vector<File> taken{{"--replay", plan.replay_path}, {"--load", plan.load_path}};
    for (const File& file : written) {
        for (const File& other : taken) {
            const bool resumed = file.flag == "--save" && other.flag == "--load";
            if (!resumed && same_file(file.path, other.path))
                return Error(concat(file.flag, " would write over ", file.path, ", which ", other.flag,
                                    " also names; give each a file of its own"));
        }
        taken.push_back(file);
    }
    return {};
}

class CommandLine {
public:
    explicit CommandLine(const AppOptions& options) : plan_{.options = options} {
        if (options.name.empty()) plan_.options.name = options.title;
        plan_.game = {plan_.options.name, options.version};
        plan_.launch = {plan_.options.name, options.fullscreen};
        for (const Flag& flag : options.flags) parser_.add(flag);
        add_engine_flags();
        offline_flags_ = parser_.size();
        online_.add_to(parser_);
    }

    RunPlan read(std::string_view program, std::span<const std::string> arguments) && {
        if (const Result<> parsed = parser_.parse(arguments); !parsed) return fail(parsed.error(), exit_bad_usage);
        if (help_) {
            plan_.help =
                concat(plan_.options.title, "\nusage: ", program, " [FLAG...]\n\n", parser_.help(0, offline_flags_));
            plan_.online.help = parser_.help(offline_flags_, parser_.size());
            return std::move(plan_);
        }
        if (const Result<> opened = open_devtools(); !opened) return fail(opened.error(), exit_bad_usage);
        if (parser_.given(&ticks_)) plan_.ticks = ticks_;
        if (parser_.given(&monkey_)) plan_.monkey = monkey_;
        if (const Result<> read = online_.read(parser_, plan_); !read) return fail(read.error(), exit_bad_usage);
        if (const Result<> apart = check_files_apart(plan_); !apart) return fail(apart.error(), exit_bad_usage);
        if (parser_.given(&threads_)) plan_.options.threads = static_cast<unsigned>(threads_);
        plan_.launch.display_flag_given = windowed_ || parser_.given(&plan_.options.fullscreen);
        if (windowed_) plan_.options.fullscreen = false;
        if (no_vsync_) plan_.options.vsync = false;
        if (!plan_.replay_path.empty())
            if (const Result<> opened = open_replay(); !opened) return fail(opened.error(), exit_failure);
        plan_.game.flags = parser_.recorded();
        return std::move(plan_);
    }

private:
    void add_engine_flags() {
        const auto add_file = [&](const char* name, std::string& path, const char* help) {
            parser_.add({.name = name, .target = &path, .help = help, .value_name = "FILE"});
        };
        parser_.add({"--headless", &plan_.options.headless, "no window: one frame a tick, as fast as possible"});
        parser_.add({"--ticks", &ticks_, "stop when the world has run N ticks in all"});
        parser_.add({"--seed", &plan_.options.seed, "the simulation's seed"});
        parser_.add({"--threads", &threads_, "threads in all, the main one included", 1, JobPool::max_threads});
        parser_.add({"--monkey", &monkey_, "play at random, in a way that N decides"});
        add_file("--record", plan_.record_path, "write a replay of the run");
        add_file("--replay", plan_.replay_path, "play a replay to its end, and fail if it diverges");
        add_file("--save", plan_.save_path, "write the world at exit, as JSON if the name ends in .json");
        add_file("--load", plan_.load_path, "start from a save");
        parser_.add({"--hash", &plan_.print_hash, "print 'tick N hash H' last"});
        parser_.add({"--check-determinism", &plan_.check_determinism, "run every tick twice, and fail if they differ"});
        add_file("--screenshot", plan_.screenshot_path, "write the last frame as PNG");
        parser_.add({"--stats", &plan_.print_stats, "print frame, tick and system times at exit"});
        parser_.add({"--devtools", &devtools_, "start with the developer's tools open; F1 opens and closes them"});
        parser_.add({"--fullscreen", &plan_.options.fullscreen, "start in full screen; F11 or Alt+Enter changes it"});
        parser_.add({"--windowed", &windowed_, "start in a window"});
        parser_.add({"--no-vsync", &no_vsync_, "draw frames without waiting for the display"});
        parser_.add({"--help", &help_, "print this"});
    }

    Result<> open_devtools() {
        if (!devtools_) return {};
        if (!devtools_built())
            return Error("--devtools: this program was built without the tools; configure it with -DWEFT_DEVTOOLS=ON");
        if (!plan_.options.devtools.enabled) return Error("--devtools: this game has turned the tools off");
        plan_.options.devtools.open = true;
        return {};
    }

    Result<> open_replay() {
        Result<Replay> replay = load_replay(plan_.replay_path);
        if (!replay) return replay.error();
        if (const Result<> restored = parser_.restore(replay->game.flags); !restored)
            return Error(concat(plan_.replay_path, ": ", restored.error().what()));

        const bool other_seed = parser_.given(&plan_.options.seed) && plan_.options.seed != replay->seed;
        if (other_seed) log::warning("--seed is ignored: the replay has its own");
        if (plan_.monkey) log::warning("--monkey is ignored: the replay has its own input");
        if (!plan_.load_path.empty()) log::warning("--load is ignored: the replay has its own start");
        plan_.monkey.reset();
        plan_.load_path.clear();
        plan_.options.seed = replay->seed;
        plan_.replay = *std::move(replay);
        return {};
    }

    RunPlan fail(const Error& error, int exit_code) {
        plan_.fault = error;
        plan_.exit_code = exit_code;
        return std::move(plan_);
    }

    RunPlan plan_;
    FlagParser parser_;
    OnlineFlagReader online_;
    std::size_t offline_flags_ = 0; ///< How many the parser has before the online ones.
    std::uint64_t ticks_ = 0;
    std::uint64_t monkey_ = 0;
    int threads_ = 0;
    bool windowed_ = false;
    bool no_vsync_ = false;
    bool devtools_ = false;
    bool help_ = false;
};

} // namespace

RunPlan read_command_line(const AppOptions& options, int argc, const char* const* argv) {
    if (argc < 1 || argv == nullptr) return CommandLine(options).read("", {});
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    return CommandLine(options).read(std::filesystem::path(argv[0]).filename().string(), arguments);
}

} // namespace weft::detail

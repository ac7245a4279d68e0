#include "trials.hpp"

#include <weft/core/text.hpp>

#include <charconv>
#include <cstdio>

namespace determinism {
namespace {

using weft::concat;

constexpr const char* usage = R"(usage: determinism COMMAND [--threads N] [--recordings FOLDER]

  check [SCENE...]       compare these scenes, or all, with their recordings
  record [SCENE...]      replace their recordings
  save SCENE TICK FILE   save the world after that many ticks, for `weft diff`
)";

enum class Command : std::uint8_t { Check, Record, Save };

struct Request {
    Command command = Command::Check;
    Setup setup{.folder = WEFT_RECORDINGS};
    std::vector<Scene> scenes;
    weft::Tick tick = 0;
    std::filesystem::path file;
};

unsigned number_in(std::string_view word) {
    unsigned number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc{} || end != word.data() + word.size())
        throw weft::Error(concat('\'', word, "' is not a whole number"));
    return number;
}

Scene scene_named(std::string_view name) {
    std::string names;
    for (const Scene& scene : scenes()) {
        if (scene.name == name) return scene;
        names += concat(' ', scene.name);
    }
    throw weft::Error(concat("there is no scene '", name, "'; there are:", names));
}

Request parse(std::span<char* const> arguments) {
    Request request;
    std::vector<std::string_view> words;
    for (std::size_t index = 1; index < arguments.size(); ++index) {
        const std::string_view word = arguments[index];
        if (!word.starts_with('-'))
            words.push_back(word);
        else if (word == "--threads" && index + 1 < arguments.size())
            request.setup.threads = number_in(arguments[++index]);
        else if (word == "--recordings" && index + 1 < arguments.size())
            request.setup.folder = arguments[++index];
        else
            throw weft::Error(concat('\'', word, "' is not a flag, or lacks its value"));
    }
    if (words.size() == 4 && words[0] == "save")
        return {Command::Save, request.setup, {scene_named(words[1])}, number_in(words[2]), words[3]};
    if (words.empty() || (words[0] != "check" && words[0] != "record")) throw weft::Error("no such command");
    request.command = words[0] == "check" ? Command::Check : Command::Record;
    for (const std::string_view name : std::span(words).subspan(1)) request.scenes.push_back(scene_named(name));
    if (request.scenes.empty()) request.scenes.assign(scenes().begin(), scenes().end());
    return request;
}

std::string carry_out(const Request& request, const Scene& scene) {
    if (request.command == Command::Save) {
        save_at(scene, request.setup, request.tick, request.file);
        return concat("saved tick ", request.tick, " as ", request.file.string());
    }
    if (request.command == Command::Record) record(scene, request.setup);
    return concat(request.command == Command::Record ? "recorded, " : "agrees, ", check(scene, request.setup));
}

int run(const Request& request) {
    int status = 0;
    for (const Scene& scene : request.scenes) {
        std::string outcome;
        try {
            outcome = carry_out(request, scene);
        } catch (const weft::Error& error) {
            outcome = concat("FAILED: ", error.what());
            status = 1;
        }
        const unsigned threads = request.setup.threads;
        std::puts(concat(WEFT_CONFIGURATION, " on ", threads, threads == 1 ? " thread" : " threads", ", scene ",
                         scene.name, ": ", outcome)
                      .c_str());
    }
    return status;
}

} // namespace
} // namespace determinism

int main(int count, char** arguments) {
    try {
        return determinism::run(determinism::parse({arguments, static_cast<std::size_t>(count)}));
    } catch (const weft::Error& error) {
        std::fprintf(stderr, "determinism: %s\n\n%s", error.what(), determinism::usage);
        return 2;
    }
}

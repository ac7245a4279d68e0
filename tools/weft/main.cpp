#include "commands.hpp"

#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <system_error>

namespace tool {
namespace {

using weft::concat;
using Words = std::span<const std::string_view>;

constexpr int trouble = 2;

struct Option {
    std::string_view flag;
    bool takes_value = true;
};

struct Command {
    std::string_view name;
    std::string_view operands;
    std::size_t operand_count;
    std::string_view summary;
    int (*run)(const Arguments& arguments);
    std::span<const Option> options;
};

constexpr std::array render_options{Option{"--frame"}, Option{"--level"}, Option{"--no-objects", false}};

constexpr std::array commands{
    Command{"new", "NAME", 1, "Makes the folder NAME, with a small game of that name to build on.", new_game},
    Command{"inspect", "FILE", 1, "Prints a save, a replay, a sprite sheet or a summary of a level as JSON.", inspect},
    Command{"diff", "A B", 2, "Compares two saves by entity, component and field. Exits 0 if alike, and 1 if not.",
            diff},
    Command{"render", "FILE OUT.png [--frame N] [--no-objects] [--level NAME]", 2,
            "Draws an image, a sheet's frame counted from 0, a Tiled map or an LDtk level, at 1:1 on a transparent "
            "background.",
            render, render_options},
};

std::string usage_of(const Command& command) {
    return concat("weft ", command.name, " ", command.operands, "\n    ", command.summary, "\n");
}

std::string usage() {
    std::string text;
    for (const Command& command : commands) text += usage_of(command);
    return text + "weft --help, weft --version\n\nA file named - is standard input. Trouble exits 2.\n";
}

bool asks_for_help(std::string_view argument) {
    return argument == "--help" || argument == "-h";
}

int refuse(std::string_view cause, std::string_view help) {
    std::fputs(concat("weft: ", cause, "\n", help).c_str(), stderr);
    return trouble;
}

weft::Result<Arguments> parse(const Command& command, Words words) {
    Arguments arguments;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::string_view word = words[index];
        const std::string_view flag = word.substr(0, word.find('='));
        const auto option = std::ranges::find(command.options, flag, &Option::flag);
        if (!word.starts_with("--"))
            arguments.operands.push_back(word);
        else if (option == command.options.end())
            return weft::Error(concat(command.name, " has no option ", flag));
        else if (!option->takes_value && flag != word)
            return weft::Error(concat(flag, " takes no value"));
        else if (!option->takes_value || flag != word)
            arguments.options[flag] = word.substr(std::min(flag.size() + 1, word.size()));
        else if (++index < words.size())
            arguments.options[flag] = words[index];
        else
            return weft::Error(concat(flag, " needs a value"));
    }
    if (arguments.operands.size() != command.operand_count)
        return weft::Error(concat(command.name, " takes ", command.operands));
    return arguments;
}

int run(Words arguments) {
    if (arguments.empty()) return refuse("give a command", usage());
    if (asks_for_help(arguments[0]) || arguments[0] == "help" || arguments[0] == "--version") {
        print(arguments[0] == "--version" ? "weft " WEFT_VERSION "\n" : usage());
        return 0;
    }
    const auto* const command = std::ranges::find(commands, arguments[0], &Command::name);
    if (command == commands.end()) return refuse(concat("there is no command '", arguments[0], "'"), usage());
    const Words operands = arguments.subspan(1);
    if (std::ranges::any_of(operands, asks_for_help)) {
        print(usage_of(*command));
        return 0;
    }
    const weft::Result<Arguments> parsed = parse(*command, operands);
    return parsed ? command->run(*parsed) : refuse(parsed.error().what(), usage_of(*command));
}

} // namespace

std::vector<std::byte> read_input(std::string_view path) {
    return weft::read_file(path == "-" ? "/dev/stdin" : path).value();
}

void print(std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw weft::Error("cannot write the output: " + std::generic_category().message(errno));
}

} // namespace tool

int main(int count, char** words) {
    try {
        return tool::run(std::vector<std::string_view>(words + 1, words + count));
    } catch (const std::exception& error) {
        return tool::refuse(error.what(), {});
    }
}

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

constexpr int trouble = 2;

struct Command {
    std::string_view name;
    std::string_view operands;
    std::size_t operand_count;
    std::string_view summary;
    int (*run)(Arguments arguments);
};

constexpr std::array commands{
    Command{"inspect", "FILE", 1, "Prints a save or a replay as JSON.", inspect},
    Command{"diff", "A B", 2, "Compares two saves by entity, component and field. Exits 0 if alike, and 1 if not.",
            diff},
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

int run(Arguments arguments) {
    if (arguments.empty()) return refuse("give a command", usage());
    if (asks_for_help(arguments[0]) || arguments[0] == "help" || arguments[0] == "--version") {
        print(arguments[0] == "--version" ? "weft " WEFT_VERSION "\n" : usage());
        return 0;
    }
    const auto* const command = std::ranges::find(commands, arguments[0], &Command::name);
    if (command == commands.end()) return refuse(concat("there is no command '", arguments[0], "'"), usage());
    const Arguments operands = arguments.subspan(1);
    if (std::ranges::any_of(operands, asks_for_help)) {
        print(usage_of(*command));
        return 0;
    }
    if (operands.size() != command->operand_count)
        return refuse(concat(command->name, " takes ", command->operands), usage_of(*command));
    return command->run(operands);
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

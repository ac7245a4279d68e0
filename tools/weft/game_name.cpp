#include "game_name.hpp"

#include <weft/core/text.hpp>

#include <array>
#include <string>

namespace tool {
namespace {

constexpr std::size_t longest_name = 64;
constexpr std::string_view name_characters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";

struct Reserved {
    std::string_view names; ///< With a space on each side of each.
    std::string_view reason;
};

constexpr std::array reserved_names{
    Reserved{" all clean help install test package package_source preinstall edit_cache rebuild_cache depend "
             "default_target cmake_force cmake_check_build_system list_install_components ALL_BUILD ZERO_CHECK "
             "RUN_TESTS INSTALL PACKAGE ",
             "CMake has a target of that name"},
    Reserved{" assets lib pack watch CMakeFiles Makefile makefile GNUmakefile Testing ",
             "the program would lie beside a file or folder of that name"},
    // Those of the commands that the name is passed to.
    Reserved{
        " APPEND APPEND_STRING ARGS BYPRODUCTS COMMAND COMMAND_EXPAND_LISTS COMMENT CONFIGURATIONS DEPENDS DEPFILE "
        "IMPLICIT_DEPENDS JOB_POOL MAIN_DEPENDENCY NAME OUTPUT OUTPUTS POST_BUILD PRE_BUILD PRE_LINK PROPERTIES "
        "PROPERTY SOURCE TARGET USES_TERMINAL VERBATIM WORKING_DIRECTORY BRIEF_DOCS DEFINED FULL_DOCS SET DIRECTORY "
        "TARGET_DIRECTORY NOT AND OR ",
        "it is a keyword of CMake"},
};

} // namespace

weft::Result<> check_game_name(std::string_view name) {
    const auto refusal = [&](std::string_view reason) {
        return weft::Error(weft::concat("a game cannot be called '", name, "': ", reason));
    };
    if (name.empty() || name.find_first_not_of(name_characters) != std::string_view::npos || name.front() == '-')
        return refusal("use only ASCII letters, digits, _ and -, as in space_race. Its title can be anything");
    if (name.size() > longest_name) return refusal(weft::concat("that is over ", longest_name, " characters"));
    if (name == "weft" || name.starts_with("weft_")) return refusal("Weft's own targets are named so");
    for (const Reserved& reserved : reserved_names) {
        if (reserved.names.find(weft::concat(" ", name, " ")) != std::string_view::npos)
            return refusal(weft::concat(reserved.reason, "; try ", name, "_game"));
    }
    return {};
}

} // namespace tool

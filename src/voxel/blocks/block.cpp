#include <weft/voxel/block.hpp>

#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft::voxel {
namespace {

constexpr std::size_t longest_name = 64;

bool suits_a_name(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter >= '0' && letter <= '9') ||
           letter == '_' || letter == '-' || letter == '.' || letter == ':';
}

/// A NUL would end the message, and other control characters would garble it.
std::string printable_name(std::string_view name) {
    std::string shown(name.substr(0, longest_name));
    std::ranges::replace_if(shown, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, '?');
    return shown;
}

} // namespace

Block::Block(std::string_view name) {
    // Dots alone would be taken for a folder by the table of names.
    if (name.find_first_not_of('.') == std::string_view::npos || name.size() > longest_name ||
        !std::ranges::all_of(name, suits_a_name))
        throw Error(concat("a block cannot be named \"", printable_name(name), "\"; a name is 1 to ", longest_name,
                           " ASCII letters, digits, '_', '-', '.' and ':'"));
    if (name != "air") name_ = name;
}

std::string_view Block::name() const {
    return name_ ? name_.path() : "air";
}

} // namespace weft::voxel

#include "loose_names.hpp"

#include <weft/save/detail/authoring.hpp>

namespace weft::detail::tilemap {
namespace {

bool is_capital(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

bool is_small(char letter) {
    return letter >= 'a' && letter <= 'z';
}

bool parts_words(char letter) {
    return letter == ' ' || letter == '_' || letter == '-';
}

} // namespace

bool is_slip_for(std::string_view written, std::string_view meant) {
    const std::string wanted = loose(meant);
    return wanted.size() >= 4 && edit_distance(loose(written), wanted) == 1;
}

std::string snake_case(std::string_view name) {
    std::string words;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const bool before_small = at + 1 < name.size() && is_small(name[at + 1]);
        const bool begins_word = at > 0 && is_capital(name[at]) && (is_small(name[at - 1]) || before_small);
        if ((begins_word || parts_words(name[at])) && !words.ends_with('_') && !words.ends_with('/')) words += '_';
        if (!parts_words(name[at])) words += lower_case(name[at]);
    }
    return words;
}

} // namespace weft::detail::tilemap

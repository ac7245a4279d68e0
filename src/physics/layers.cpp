#include <weft/core/text.hpp>
#include <weft/physics/collider.hpp>

#include <algorithm>
#include <bit>
#include <charconv>

namespace weft {
namespace {

constexpr unsigned layer_count = 32;

/// Empty at the end of the text.
std::string_view take_layer_word(std::string_view& text) {
    constexpr std::string_view gaps = " ,\t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(gaps), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(gaps));
    text.remove_prefix(word.size());
    return word;
}

} // namespace

std::string Layers::to_text() const {
    if (*this == None) return "none";
    if (*this == All) return "all";
    const bool most = std::popcount(bits_) > int{layer_count / 2};
    std::string text = most ? "all but" : "";
    for (std::uint32_t left = most ? ~bits_ : bits_; left != 0; left &= left - 1)
        text += concat(text.empty() ? "" : " ", std::countr_zero(left));
    return text;
}

Layers Layers::from_text(std::string_view text) {
    std::string_view rest = text;
    const auto refuse = [&] {
        return Error(concat('"', text, R"(" is not a set of collision layers; write numbers from 0 to 31, as in )",
                            R"("0 3 5", or "all", "all but 2" or "none")"));
    };
    std::string_view word = take_layer_word(rest);
    const bool all = word == "all";
    if (all || word == "none") {
        word = take_layer_word(rest);
        if (word.empty()) return all ? All : None;
        if (!all || word != "but") throw refuse();
        word = take_layer_word(rest);
        if (word.empty()) throw refuse();
    }
    Layers named;
    for (; !word.empty(); word = take_layer_word(rest)) {
        unsigned number = 0;
        const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
        if (error != std::errc{} || end != word.data() + word.size() || number >= layer_count) throw refuse();
        named = named | layers(number);
    }
    return all ? ~named : named;
}

} // namespace weft

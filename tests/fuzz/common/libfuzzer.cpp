// What libFuzzer calls. Its own mutations seldom leave JSON or XML well formed, and a reader's deeper parts lie beyond
// the parser, so most mutations of such text here change whole numbers, strings, members and elements.

#include "target.hpp"

#include <weft/core/log.hpp>

#include <algorithm>
#include <array>
#include <random>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);
// NOLINTEND(readability-identifier-naming)

namespace {

constexpr std::array edge_numbers{"0",
                                  "1",
                                  "-1",
                                  "2",
                                  "3",
                                  "7",
                                  "64",
                                  "255",
                                  "256",
                                  "0.5",
                                  "-0.0",
                                  "1e-30",
                                  "1e-45",
                                  "65535",
                                  "65536",
                                  "1048577",
                                  "16777216",
                                  "-16777216",
                                  "1e9",
                                  "1073741824",
                                  "2147483647",
                                  "2147483648",
                                  "4294967295",
                                  "4294967296",
                                  "-2147483648",
                                  "3e38",
                                  "-3e38",
                                  "1e39",
                                  "1e308",
                                  "9223372036854775807",
                                  "-9223372036854775808",
                                  "18446744073709551615"};
constexpr std::array edge_values{"null", "true",    "false",   "{}",       "[]",    "\"\"",
                                 "[[]]", "\"nan\"", "\"inf\"", "\"-inf\"", "[0,0]", "[null]"};

/// Each lies in the text that it was found in.
struct Pieces {
    std::vector<std::string_view> numbers;
    std::vector<std::string_view> strings; ///< Without their quotes.
    std::vector<std::string_view> values;  ///< Of JSON's members.
    std::vector<std::string_view> items;   ///< JSON's members and elements with their commas, or XML's with their tags.
};

void find_words(std::string_view text, Pieces& pieces) {
    for (std::size_t at = 0; (at = text.find_first_of("-0123456789", at)) != std::string_view::npos;) {
        pieces.numbers.push_back(text.substr(at, text.find_first_not_of("0123456789.e", at + 1) - at));
        at += pieces.numbers.back().size();
    }
    for (std::size_t at = 0; (at = text.find('"', at)) < text.size() - 1;) {
        pieces.strings.push_back(text.substr(at + 1, text.find('"', at + 1) - at - 1));
        at += pieces.strings.back().size() + 2;
    }
}

void find_json_items(std::string_view text, Pieces& pieces) {
    struct Open {
        std::size_t item = 0;
        std::size_t value = 0;
    };
    std::vector<Open> open;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"') at = std::min(text.find('"', at + 1), text.size());
        if (letter == '{' || letter == '[') open.push_back({at + 1, at + 1});
        if (open.empty()) continue;
        if (letter == ':') open.back().value = at + 1;
        if (letter != ',' && letter != '}' && letter != ']') continue;
        const auto [item, value] = std::exchange(open.back(), {at + 1, at + 1});
        pieces.values.push_back(text.substr(value, at - value));
        if (letter == ',')
            pieces.items.push_back(text.substr(item, at + 1 - item));
        else
            open.pop_back();
    }
}

void find_xml_items(std::string_view text, Pieces& pieces) {
    std::vector<std::size_t> open;
    for (std::size_t at = 0; (at = text.find('<', at)) != std::string_view::npos; ++at) {
        const std::size_t end = text.find('>', at);
        if (end == std::string_view::npos) return;
        const bool closes = text[at + 1] == '/';
        if (!closes) open.push_back(at);
        if (open.empty() || (!closes && text[end - 1] != '/')) continue;
        pieces.items.push_back(text.substr(open.back(), end + 1 - open.back()));
        open.pop_back();
    }
    for (std::size_t at = 0; (at = text.find("=\"", at)) != std::string_view::npos; ++at)
        if (const std::size_t start = text.rfind(' ', at); start != std::string_view::npos)
            pieces.items.push_back(text.substr(start, text.find('"', at + 2) + 1 - start));
}

std::string with_a_piece_changed(std::string_view text, std::minstd_rand& random) {
    Pieces pieces;
    find_words(text, pieces);
    find_json_items(text, pieces);
    find_xml_items(text, pieces);
    const auto any = [&](const auto& choices) -> std::string_view {
        return choices.empty() ? text.substr(0, 0) : std::string_view(choices[random() % choices.size()]);
    };
    const auto replaced = [&](std::string_view old, std::string_view fresh) {
        return std::string(text).replace(static_cast<std::size_t>(old.data() - text.data()), old.size(), fresh);
    };
    const std::string_view item = any(pieces.items);
    switch (random() % 12) {
    case 0: return replaced(any(pieces.numbers), any(pieces.numbers));
    case 1: return replaced(any(pieces.strings), any(pieces.strings));
    case 2: return replaced(any(pieces.values), any(pieces.values));
    case 3: return replaced(any(pieces.values), any(edge_values));
    case 4: return replaced(item, "");
    case 5: return replaced(item.substr(0, 0), item);
    case 6: return replaced(item.substr(0, 0), any(pieces.items));
    case 7: {
        const std::string_view old = any(pieces.strings);
        std::string fresh = std::string(old) + std::string(24, ' ');
        fresh.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(fresh.data()), old.size(), fresh.size()));
        return replaced(old, fresh);
    }
    default: return replaced(any(pieces.numbers), any(edge_numbers));
    }
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    const std::string_view text(reinterpret_cast<const char*>(data), size);
    std::minstd_rand random(seed);
    random.discard(1);
    if ((!text.starts_with('{') && !text.starts_with('<')) || random() % 6 == 0)
        return LLVMFuzzerMutate(data, size, max_size);
    const std::string changed = with_a_piece_changed(text, random);
    if (changed.size() > max_size) return LLVMFuzzerMutate(data, size, max_size);
    return changed.copy(reinterpret_cast<char*>(data), max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    weft::log::set_level(weft::log::Level::Off);
    return fuzz::try_input({reinterpret_cast<const char*>(data), size}) == fuzz::Verdict::Skipped ? -1 : 0;
}
// NOLINTEND(readability-identifier-naming)

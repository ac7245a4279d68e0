#include "moving_ai.hpp"

#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <charconv>

namespace moving_ai {
namespace {

using weft::concat;

constexpr std::string_view blanks = " \t";

/// A text file's lines that are not blank. What goes wrong is thrown.
class Lines {
public:
    explicit Lines(const std::filesystem::path& file) : name_(file.string()), bytes_(weft::read_file(file).value()) {
        rest_ = {reinterpret_cast<const char*>(bytes_.data()), bytes_.size()};
        if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
        if (rest_.find('\0') != std::string_view::npos) fail("this is not ASCII or UTF-8 text; save it as that");
    }

    /// Without the blanks around it. Empty at the end of the file.
    std::string_view next() {
        while (!rest_.empty()) {
            const std::string_view line = rest_.substr(0, rest_.find_first_of("\r\n"));
            rest_.remove_prefix(line.size());
            if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
            ++line_;
            const std::size_t first = line.find_first_not_of(blanks);
            if (first != std::string_view::npos) return line.substr(first, line.find_last_not_of(blanks) + 1 - first);
        }
        return {};
    }

    std::vector<std::string_view> next_words() {
        std::vector<std::string_view> words;
        for (std::string_view line = next(); !line.empty();) {
            line.remove_prefix(line.find_first_not_of(blanks));
            words.push_back(line.substr(0, line.find_first_of(blanks)));
            line.remove_prefix(words.back().size());
        }
        return words;
    }

    template <class Number>
    Number number(std::string_view word, std::string_view what) const {
        Number value{};
        const auto [end, error] = std::from_chars(std::to_address(word.begin()), std::to_address(word.end()), value);
        if (error == std::errc() && end == std::to_address(word.end())) return value;
        const char* cause = std::is_integral_v<Number> ? "not a whole number" : "not a number";
        if (error == std::errc::result_out_of_range) cause = "too large";
        fail(concat("the ", what, " is \"", word.substr(0, 40), "\", which is ", cause));
    }

    [[nodiscard]] int line() const { return std::max(line_, 1); }
    [[noreturn]] void fail(const std::string& cause) const {
        throw weft::Error(concat(name_, ':', line(), ": ", cause));
    }

private:
    std::string name_;
    std::vector<std::byte> bytes_;
    std::string_view rest_;
    int line_ = 0;
};

weft::IVec2 read_header(Lines& lines) {
    std::vector<std::string_view> words = lines.next_words();
    if (words.size() != 2 || words[0] != "type") lines.fail("a map must begin with \"type octile\"");
    if (words[1] != "octile")
        lines.fail(concat("the type is \"", words[1].substr(0, 40), "\"; only \"octile\" is read"));
    weft::IVec2 size;
    for (words = lines.next_words(); words.size() != 1 || words[0] != "map"; words = lines.next_words()) {
        if (words.size() != 2 || (words[0] != "width" && words[0] != "height"))
            lines.fail(R"(expected "height N", "width N" or "map")");
        int& side = words[0] == "width" ? size.x : size.y;
        side = lines.number<int>(words[1], words[0]);
        if (side < 1 || side > weft::PathGrid::max_side)
            lines.fail(concat("the ", words[0], " is ", side, ", but must be from 1 to ", weft::PathGrid::max_side));
    }
    if (size.x == 0 || size.y == 0) lines.fail(concat("the header gives no ", size.x == 0 ? "width" : "height"));
    return size;
}

Map read_cells(Lines& lines, weft::IVec2 size) {
    std::vector<std::string> land;
    std::vector<std::string> water;
    for (int y = 0; y < size.y; ++y) {
        const std::string_view row = lines.next();
        if (row.empty()) lines.fail(concat("the map ends after ", y, " rows, but its height is ", size.y));
        const std::size_t odd = row.find_first_not_of(".GSW@OT");
        if (odd != std::string_view::npos) {
            const bool printable = row[odd] >= ' ' && row[odd] <= '~';
            lines.fail(concat("cell ", odd, " is ", printable ? concat('\'', row[odd], '\'') : "an odd character",
                              ", but the terrains are . G S W @ O and T"));
        }
        if (std::ssize(row) != size.x)
            lines.fail(concat("the row has ", row.size(), " cells, but the width is ", size.x));
        land.emplace_back(row.size(), '#');
        water.emplace_back(row.size(), '#');
        for (std::size_t x = 0; x < row.size(); ++x) {
            if (row[x] == '.' || row[x] == 'G' || row[x] == 'S') land.back()[x] = '.';
            if (row[x] == 'W') water.back()[x] = '.';
        }
    }
    if (!lines.next().empty()) lines.fail(concat("the map has more rows than its height of ", size.y));
    Map map;
    map.land = weft::PathGrid::from_rows(land, {1, 1});
    map.water = weft::PathGrid::from_rows(water, {1, 1});
    return map;
}

Problem read_problem(const Lines& lines, std::span<const std::string_view> words, weft::IVec2 map_size) {
    if (words.size() < 9) {
        lines.fail(concat("a problem has 9 fields, and this has ", words.size(),
                          ": bucket, map, width, height, start x and y, goal x and y, and length"));
    }
    lines.number<int>(words[0], "bucket");
    words = words.last(7); // The map's name may have spaces.
    const weft::IVec2 size{lines.number<int>(words[0], "width"), lines.number<int>(words[1], "height")};
    if (size != map_size) {
        lines.fail(concat("the problem is for a map of ", size.x, " by ", size.y, ", but this map is ", map_size.x,
                          " by ", map_size.y));
    }
    return {.start = {lines.number<int>(words[2], "start's x"), lines.number<int>(words[3], "start's y")},
            .goal = {lines.number<int>(words[4], "goal's x"), lines.number<int>(words[5], "goal's y")},
            .length = lines.number<double>(words[6], "length"),
            .line = lines.line()};
}

} // namespace

weft::Result<Map> read_map(const std::filesystem::path& file) try {
    Lines lines(file);
    return read_cells(lines, read_header(lines));
} catch (const weft::Error& error) {
    return error;
}

weft::Result<std::vector<Problem>> read_scenario(const std::filesystem::path& file, weft::IVec2 map_size) try {
    Lines lines(file);
    std::vector<std::string_view> words = lines.next_words();
    if (words.size() != 2 || words[0] != "version" || (words[1] != "1" && words[1] != "1.0"))
        lines.fail(R"(a scenario must begin with "version 1" or "version 1.0")");
    std::vector<Problem> problems;
    for (words = lines.next_words(); !words.empty(); words = lines.next_words())
        problems.push_back(read_problem(lines, words, map_size));
    return problems;
} catch (const weft::Error& error) {
    return error;
}

} // namespace moving_ai

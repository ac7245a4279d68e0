// Compares `weft render` with Tiled's own rasterizer, on the public maps and on ours for what those lack.

#include <support/process.hpp>

#include <weft/assets/assets.hpp>
#include <weft/core/text.hpp>
#include <weft/platform/image.hpp>
#include <weft/tilemap/level.hpp>

#include <gtest/gtest.h>

#include <cstring>

namespace {

namespace fs = std::filesystem;
using weft::Color, weft::concat, weft::Image, weft::IVec2;

struct Likeness {
    bool objects = false;
    int rounding = 0; ///< Of a channel, once it is multiplied by alpha.
    int reach = 0;    ///< How far off a pixel's match may be, since a turned picture's texels have no exact edges.
};

int difference(Color ours, Color theirs) {
    int most = std::abs(ours.a - theirs.a);
    for (const auto channel : {&Color::r, &Color::g, &Color::b})
        most = std::max(most, (std::abs(ours.*channel * ours.a - theirs.*channel * theirs.a) + 127) / 255);
    return most;
}

bool has_match(Color color, const Image& image, int x, int y, Likeness likeness) {
    for (int row = std::max(y - likeness.reach, 0); row <= std::min(y + likeness.reach, image.size().y - 1); ++row)
        for (int at = std::max(x - likeness.reach, 0); at <= std::min(x + likeness.reach, image.size().x - 1); ++at)
            if (difference(color, image.at(at, row)) <= likeness.rounding) return true;
    return false;
}

/// Empty if they are alike.
std::string contrast(const Image& ours, const Image& theirs, Likeness likeness) {
    const IVec2 size = ours.size();
    if (size != theirs.size())
        return concat("it is ", size.x, " x ", size.y, ", and Tiled's is ", theirs.size().x, " x ", theirs.size().y);
    int wrong = 0;
    std::string first;
    for (int y = 0; y < size.y; ++y) {
        const auto row_of = [&](const Image& image) {
            return image.pixels().subspan(std::size_t(y) * std::size_t(size.x), std::size_t(size.x));
        };
        if (std::memcmp(row_of(ours).data(), row_of(theirs).data(), row_of(ours).size_bytes()) == 0) continue;
        for (int x = 0; x < size.x; ++x) {
            const int apart = difference(ours.at(x, y), theirs.at(x, y));
            if (apart <= likeness.rounding) continue;
            if (has_match(ours.at(x, y), theirs, x, y, likeness) && has_match(theirs.at(x, y), ours, x, y, likeness))
                continue;
            if (wrong++ == 0) first = concat(" pixels differ, the first at (", x, ", ", y, ") by ", apart);
        }
    }
    return wrong > 0 ? concat(wrong, first) : "";
}

class Rasterizer : public testing::Test {
protected:
    void SetUp() override {
        if (support::Process({"sh", "-c", "command -v tmxrasterizer"}, folder.path()).wait().exit_code != 0)
            GTEST_SKIP() << "tmxrasterizer is not installed";
    }

    [[nodiscard]] std::string compare(const fs::path& map, Likeness likeness,
                                      std::vector<std::string> tiled_flags = {}) const {
        tiled_flags.insert(tiled_flags.begin(),
                           {"QT_QPA_PLATFORM=offscreen", "tmxrasterizer", "--no-smoothing", map, "theirs.png"});
        std::vector<std::string> render{WEFT_TOOL, "render", map, "ours.png"};
        if (!likeness.objects) render.emplace_back("--no-objects");
        support::Process theirs(tiled_flags, folder.path());
        support::Process ours(render, folder.path());
        for (support::Process* process : {&theirs, &ours})
            if (const support::Outcome outcome = process->wait(); outcome.exit_code != 0)
                return "failed: " + outcome.errors;
        return contrast(*weft::load_image(folder / "ours.png"), *weft::load_image(folder / "theirs.png"), likeness);
    }

    void expect_alike(const std::string& attributes, const std::string& inside, Likeness likeness = {}) const {
        folder.put("map.tmx", concat("<map version='1.8' ", attributes, ">", inside, "</map>"));
        EXPECT_EQ(compare(folder / "map.tmx", likeness), "") << attributes;
    }

    /// Blocks of colour that no flip or turn leaves alike, with clear and magenta ones among them.
    void put_image(const std::string& name, IVec2 size, int block = 1) const {
        Image image(size);
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x) {
                const auto noise = static_cast<std::uint32_t>(weft::hash_text(concat(name, x / block, ',', y / block)));
                const std::uint32_t sort = noise >> 29U;
                image.at(x, y) = sort == 0 ? weft::colors::transparent : Color::from_hex(sort == 1 ? 0xff00ff : noise);
            }
        }
        weft::save_png(image, folder / name).value();
    }

    /// Four tiles in a row.
    [[nodiscard]] std::string tileset(int first, IVec2 size, const std::string& inside = "",
                                      const std::string& attributes = "", int block = 1) const {
        const std::string name = concat("tiles", first, ".png");
        put_image(name, {size.x * 4, size.y}, block);
        return concat("<tileset firstgid='", first, "' tilewidth='", size.x, "' tileheight='", size.y, "' ", attributes,
                      "><image source='", name, "'/>", inside, "</tileset>");
    }

    /// For 7 by 5 cells, and with each of the sixteen sets of flags that `flags` allows.
    static std::string tiles(std::uint32_t ids, std::uint32_t flags = 0) {
        std::string text;
        for (std::uint32_t cell = 0; cell < 35; ++cell)
            text += concat(cell > 0 ? "," : "", (1 + (cell * 5 + cell / 16) % ids) | (cell & flags) << 28U);
        return text;
    }

    static std::string layer(const std::string& data, const std::string& attributes = "") {
        return concat("<layer width='7' height='5' ", attributes, "><data encoding='csv'>", data, "</data></layer>");
    }

    static std::string chunks(const std::string& data) {
        return layer(concat("<chunk x='-19' y='-3' width='7' height='5'>", data, "</chunk>",
                            "<chunk x='3' y='14' width='7' height='5'>", data, "</chunk>"));
    }

    static std::string grid(std::string_view orientation, IVec2 cell) {
        return concat("orientation='", orientation, "' width='7' height='5' tilewidth='", cell.x, "' tileheight='",
                      cell.y, "' ");
    }

    support::ScratchFolder folder;
};

TEST_F(Rasterizer, AgreesOnEveryPublicMap) {
    const char* data = std::getenv("WEFT_TEST_DATA");
    const fs::path root = fs::absolute(data != nullptr ? data : "/nonexistent") / "tiled";
    if (!fs::exists(root)) GTEST_SKIP() << "WEFT_TEST_DATA has no tiled folder";
    int compared = 0;
    for (const auto& entry : fs::recursive_directory_iterator(root)) {
        const fs::path& map = entry.path();
        if (map.extension() != ".tmx" && map.extension() != ".tmj" && map.extension() != ".json") continue;
        // Debian's Tiled is older than the sub-rectangles that this one uses.
        if (map.filename() == "forest.tmx") continue;
        const auto file = weft::load_levels(weft::Assets({root}), map.lexically_relative(root).string());
        if (!file && std::string_view(file.error().what()).find(", not a map") != std::string_view::npos) continue;
        std::vector<std::string> hidden;
        for (const weft::LevelLayer& each : file->levels.at(0).layers)
            if (each.kind == weft::LevelLayer::Kind::Objects) hidden.insert(hidden.end(), {"--hide-layer", each.name});
        EXPECT_EQ(compare(map, {.rounding = 2}, hidden), "") << map;
        ++compared;
    }
    EXPECT_GE(compared, 47);
}

TEST_F(Rasterizer, AgreesOnEveryFlipOfOblongAndOversizeTilesInEachRenderOrder) {
    const std::string sets = tileset(1, {12, 8}) + tileset(5, {18, 26}, "<tileoffset x='-3' y='2'/>");
    for (const char* order : {"right-down", "right-up", "left-down", "left-up"})
        expect_alike(grid("orthogonal", {12, 8}) + concat("renderorder='", order, "'"), sets + layer(tiles(8, 15)));
}

TEST_F(Rasterizer, AgreesOnIsometricMapsThatAreOffsetOrInfinite) {
    const std::string sets = tileset(1, {16, 8}) + tileset(5, {16, 22}, "<tileoffset x='2' y='3'/>");
    expect_alike(grid("isometric", {16, 8}), sets + layer(tiles(8, 15)) + layer(tiles(3), "offsetx='-9' offsety='14'"));
    // Tiled before 1.9 frames it wrongly, unless the map's height is the sum of the chunks' top and bottom.
    expect_alike("orientation='isometric' width='7' height='16' tilewidth='16' tileheight='8' infinite='1'",
                 sets + chunks(tiles(8, 15)));
}

TEST_F(Rasterizer, AgreesOnStaggeredAndHexagonalMapsOnBothAxesAndIndices) {
    const std::string sets = tileset(1, {20, 16}) + tileset(5, {22, 24});
    for (const std::string stagger : {"staggeraxis='x' staggerindex='odd' ", "staggeraxis='x' staggerindex='even' ",
                                      "staggeraxis='y' staggerindex='odd' ", "staggeraxis='y' staggerindex='even' "}) {
        expect_alike(grid("staggered", {20, 16}) + stagger, sets + layer(tiles(8, 15)));
        expect_alike(grid("hexagonal", {21, 17}) + stagger + "hexsidelength='8'", sets + layer(tiles(8, 12)));
        expect_alike(grid("hexagonal", {20, 16}) + stagger + "hexsidelength='6' infinite='1'", sets + chunks(tiles(8)));
    }
}

TEST_F(Rasterizer, AgreesOnTurnedHexagons) {
    const std::string sets = tileset(1, {40, 32}, "", "", 8);
    for (const char* axis : {"x", "y"}) {
        expect_alike(grid("hexagonal", {60, 60}) + concat("hexsidelength='30' staggeraxis='", axis, "'"),
                     sets + layer(tiles(4, 15)), {.reach = 1});
    }
}

TEST_F(Rasterizer, AgreesOnNestedGroupsWithTintAndOpacity) {
    put_image("picture.png", {30, 20});
    expect_alike(grid("orthogonal", {8, 8}),
                 concat(tileset(1, {8, 8}), layer(tiles(4)), "<group offsetx='5' opacity='0.8' tintcolor='#ffc080'>",
                        layer(tiles(3)), "<group offsety='-7' opacity='0.5' tintcolor='#80ffff'>",
                        layer(tiles(2), "offsetx='2' tintcolor='#e0e0ff'"),
                        "<imagelayer offsetx='40'><image source='picture.png'/></imagelayer></group></group>",
                        "<group visible='0'>", layer(tiles(1), "offsety='3'"), "</group>"),
                 {.rounding = 3});
}

TEST_F(Rasterizer, AgreesOnColourKeysMarginsCollectionsAndRepeats) {
    put_image("picture.png", {13, 9});
    put_image("sheet.png", {23, 24});
    const std::string sets = "<tileset firstgid='1' tilewidth='8' tileheight='8' margin='3' spacing='2'><image "
                             "source='sheet.png' trans='ff00ff'/>"
                             "</tileset><tileset firstgid='5' tilewidth='23' tileheight='24'><tile id='0'><image "
                             "source='picture.png'/></tile>"
                             "<tile id='1'><image source='sheet.png'/></tile></tileset>";
    for (const char* repeat : {"", "repeatx='1'", "repeaty='1'", "repeatx='1' repeaty='1'"}) {
        expect_alike(grid("orthogonal", {12, 12}),
                     concat(sets, "<imagelayer offsetx='-4' offsety='55' ", repeat,
                            "><image source='picture.png' trans='ff00ff'/></imagelayer>", layer(tiles(6))));
    }
}

TEST_F(Rasterizer, AgreesOnTileObjectsAlignedFlippedStretchedAndTurned) {
    std::string sets;
    int first = 1;
    for (const char* alignment : {"unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft",
                                  "bottom", "bottomright"}) {
        sets += tileset(first, {24, 16}, first % 8 == 1 ? "<tileoffset x='3' y='-2'/>" : "",
                        concat("objectalignment='", alignment, "'"), 8);
        first += 4;
    }
    for (const int degrees : {90, 25}) {
        std::string objects;
        for (std::uint32_t at = 0; at < 40; ++at) {
            objects += concat("<object gid='", (at + 1) | (at / 3 % 8) << 29U, "' x='", 40 + at % 8 * 36, "' y='",
                              40 + at / 8 * 52 + at % 8 * 2, "' rotation='", static_cast<int>(at % 5) * degrees,
                              at % 3 == 0 ? "' width='48' height='48'/>" : "'/>");
        }
        const Likeness likeness{.objects = true, .reach = degrees == 90 ? 0 : 1};
        expect_alike(grid("orthogonal", {64, 64}), concat(sets, "<objectgroup>", objects, "</objectgroup>"), likeness);
        expect_alike(grid("isometric", {128, 64}),
                     concat(sets, "<objectgroup draworder='index' offsetx='4'>", objects, "</objectgroup>"), likeness);
    }
}

} // namespace

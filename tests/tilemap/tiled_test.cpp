#include <support/errors.hpp>
#include <support/scratch_folder.hpp>

#include <weft/assets/assets.hpp>
#include <weft/core/text.hpp>
#include <weft/core/value.hpp>
#include <weft/scene/image_ids.hpp>
#include <weft/tilemap/level.hpp>

#include <gmock/gmock.h>

namespace {

using support::mentions;
using testing::ElementsAre, testing::IsEmpty;
using weft::concat, weft::Figure, weft::IVec2, weft::Level, weft::LevelObject, weft::Property, weft::Rect, weft::Tile,
    weft::TileGrid, weft::Vec2;

constexpr std::string_view square = R"(orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16")";

std::string sheet(std::string_view inside = "", std::string_view attributes = "") {
    return concat(R"(<tileset firstgid="1" name="s" tilewidth="16" tileheight="16" )", attributes,
                  R"(><image source="sheet.png"/>)", inside, "</tileset>");
}

std::string layer(std::string_view data, std::string_view how = R"(encoding="csv")", std::string_view inside = "") {
    return concat(R"(<layer name="ground" width="2" height="2">)", inside, "<data ", how, ">", data, "</data></layer>");
}

std::string objects(std::string_view inside) {
    return concat(R"(<objectgroup name="things" draworder="index">)", inside, "</objectgroup>");
}

std::string flag(std::string_view name, bool value = true) {
    return concat(R"(<properties><property type="bool" name=")", name, R"(" value=")", value, R"("/></properties>)");
}

std::string tmx(std::string_view inside, std::string_view attributes = square) {
    return concat("<map ", attributes, ">\n", inside, "\n</map>\n");
}

std::string tmj(std::string_view members) {
    return concat(R"({"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 16, "tileheight": 16, )",
                  members, "}");
}

const TileGrid& grid_of(const Level& level, std::size_t index = 0) {
    return level.layers.at(index).planes.at(0).grid;
}

weft::TileArt art_of(const Level& level, std::uint32_t id) {
    return level.layers.at(0).planes.at(0).look.tileset->find(id).value();
}

class Tiled : public testing::Test {
protected:
    Tiled() { put_image("sheet.png", 64, 32); }

    /// Only its header, which is all that a reader looks at.
    void put_image(std::string_view name, int width, int height) const {
        std::string png("\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16);
        for (const int side : {width, height})
            for (const int shift : {24, 16, 8, 0}) png += static_cast<char>(side >> shift);
        folder.put(name, png + std::string(9, '\0'));
    }

    Level load(std::string_view text, std::string_view name = "map.tmx") {
        folder.put(name, text);
        weft::LevelFile file = weft::load_levels(weft::Assets({folder.path()}), name).value();
        warnings = file.warnings;
        return file.levels.at(0);
    }

    std::string error_of(std::string_view text, std::string_view name = "map.tmx") {
        return support::error_from([&] { load(text, name); });
    }

    support::ScratchFolder folder;
    std::vector<std::string> warnings;
};

TEST_F(Tiled, EveryEncodingGivesTheSameTilesInBothSyntaxes) {
    std::vector<std::string> maps{
        tmx(sheet() + layer("\r\n1,2,\r\n0,2147483651\r\n")),
        tmx(sheet() + layer(R"(<tile gid="1"/><tile gid="2"/><tile/><tile gid="2147483651"/>)", ""))};
    const auto add_json = [&](std::string_view members) {
        maps.push_back(tmj(concat(R"("tilesets": [{"firstgid": 1, "image": "sheet.png", "tilewidth": 16, )",
                                  R"("tileheight": 16}], "layers": [{"type": "tilelayer", )", members, "}]")));
    };
    add_json(R"("data": [1, 2, 0, 2147483651])");
    add_json(R"("data": [1.0, 2, 0, -2147483645])");
    const std::pair<const char*, const char*> packings[]{{"", "AQAAAAIAAAAAAAAAAwAAgA=="},
                                                         {"zlib", "eJxjZGBgYGKAAGYGhgYAAMQAhw=="},
                                                         {"gzip", "H4sIAAAAAAACA2NkYGBgYoAAZgaGBgCVaOVREAAAAA=="},
                                                         {"zstd", "KLUv/QRogQAAAQAAAAIAAAAAAAAAAwAAgCeJdEA="}};
    for (const auto& [compression, data] : packings) {
        maps.push_back(tmx(sheet() + layer(concat("\n  ", data, "\n"),
                                           concat(R"(encoding="base64" compression=")", compression, '"'))));
        add_json(concat(R"("encoding": "base64", "compression": ")", compression, R"(", "data": ")", data, '"'));
    }
    for (const std::string& map : maps) {
        const TileGrid grid = grid_of(load(map));
        EXPECT_THAT((std::array{grid.get({0, 0}), grid.get({1, 0}), grid.get({0, 1}), grid.get({1, 1})}),
                    ElementsAre(Tile{1}, Tile{2}, Tile{}, Tile{.id = 3, .flip_x = true}))
            << map;
    }
}

TEST_F(Tiled, WrongDataNamesTheFileTheLineTheLayerAndTheCause) {
    const auto packed = [](const char* how) { return concat(R"(encoding="base64" compression=")", how, '"'); };
    const std::pair<std::string, const char*> cases[]{
        {layer("1,2,3"), "has 3 tiles, but its size is 2 x 2 = 4"},
        {layer(""), "has 0 tiles"},
        {layer("1,2,3,4,5"), "has more tiles than its size"},
        {layer("1,2,x,4"), R"(has "x" for a tile id, in column 0 of row 1)"},
        {layer("1,2,3,4294967296"), "for a tile id"},
        {layer("1,2,3,905"), "uses tile 905, but the tilesets end at 8; see cell (1, 1)"},
        {layer("1", R"(encoding="hex")"), "one of csv, base64"},
        {layer("AA", packed("lzma")), "one of zstd, zlib, gzip"},
        {layer("AA*A", packed("")), "does not belong in base64"},
        {layer("AQAAAAIAAAAAAAAAAwA=", packed("")), "has 3 tiles and part of another"},
        {layer("AQAAAAIAAAAAAAAAAwAAgA==", packed("zlib")), "damaged"},
        {layer("AQAAAAIAAAAAAAAAAwAAgA==", packed("zstd")), "damaged"},
        {layer("eJxjZGBgYGKAAGYGhg==", packed("zlib")), "cut short"},
        {layer("KLUv/QRogQAAAQAAAAIAAAAAAAAAAwA=", packed("zstd")), "cut short"},
        {layer("eJxjZGBgYGKAAGYGhgYAAMQAh3h4", packed("zlib")), "more after the end"},
        {layer("eNrtwTEBAAAAwqD1T20JT6AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAD4GdTAAAQ==", packed("zlib")),
         "has more tiles"},
        {layer("KLUv/QRoTAAACAABAPz/ORACAgAQAAIAEAACABAAAgAQAAIAEAACABAAAwAQAPE+FuE=", packed("zstd")),
         "has more tiles"},
        {R"(<layer name="ground"/>)", "has no data"},
        {R"(<layer name="ground" width="1000000" height="1000000"><data>1</data></layer>)", "past the limit"},
        {R"(<layer name="ground" width="-2"><data>1</data></layer>)", "a whole number from 0 to 1048576"},
        {R"(<layer name="ground" opacity="0,5"/>)", R"(has opacity "0,5", which must be a number)"},
        {R"(<layer name="ground" offsetx="1e30"/>)", "within a billion"},
        {R"(<layer name="ground" tintcolor="#12"/>)", "#RRGGBB"},
        {layer(R"(<chunk x="1048576" y="0" width="2" height="1">1,1</chunk>)"), "cells from the origin"},
        {R"(<imagelayer name="ground"><image source="sky.png"/></imagelayer>)", "sky.png"},
        {R"(<objectgroup name="ground"><object id="4" gid="9"/></objectgroup>)", "object 4 uses tile 9"},
        {R"(<objectgroup name="ground"><object x="nan"/></objectgroup>)", "must be a number"},
        {R"(<objectgroup name="ground"><object template="gone.tx"/></objectgroup>)", "gone.tx"},
        {R"(<objectgroup name="ground"><object><polygon points="0,0 1"/></object></objectgroup>)",
         "lacks its x or its y"},
    };
    for (const auto& [text, cause] : cases)
        EXPECT_THAT(error_of(tmx(sheet() + "\r\n" + text)), mentions(R"(map.tmx:3: layer "ground")", cause));
}

TEST_F(Tiled, AMissingOrWrongFileIsNamedWithWhatAskedForIt) {
    const std::string map = tmx(R"(<tileset firstgid="1" source="sets/a.tsx"/>)");
    EXPECT_THAT(error_of(map), mentions("map.tmx:2:", "sets/a.tsx"));
    folder.put("sets/a.tsx", "<tileset name='a' tilewidth='8' tileheight='8'>\n\n<image source='a.png'/></tileset>");
    EXPECT_THAT(error_of(map), mentions("map.tmx:2:", R"(sets/a.tsx:3: tileset "a")", "sets/a.png"));
    folder.put("sets/a.tsx", map);
    EXPECT_THAT(error_of(map), mentions("sets/a.tsx: is a Tiled map, not a tileset"));

    EXPECT_THAT(error_of(sheet()), mentions("is a Tiled tileset, not a map"));
    EXPECT_THAT(error_of("<template><object/></template>"), mentions("is a Tiled template, not a map"));
    EXPECT_THAT(error_of(R"({"tilewidth": 8, "image": "a.png"})"), mentions("is a Tiled tileset, not a map"));
    EXPECT_THAT(error_of(R"({"maps": []})"), mentions("is a Tiled world, not a map"));
    EXPECT_THAT(error_of(R"({"folders": ["."]})"), mentions("is a Tiled project, not a map"));
    EXPECT_THAT(error_of("<map>\n<layer>\n</map>\n<a/>"), mentions("map.tmx:3: is not valid XML"));
    EXPECT_THAT(error_of("<map>\n<layer na"), mentions("map.tmx:2: is truncated"));
    EXPECT_THAT(error_of(tmx("", "orientation='isometrc'")), mentions("did you mean 'isometric'"));
    EXPECT_THAT(error_of(tmx("", "width='1' height='1' tilewidth='0'")), mentions("the map has tilewidth"));
}

TEST_F(Tiled, EndlessNestingAndCopyingAreRefused) {
    const auto times = [](int count, std::string_view text) {
        std::string all;
        for (int done = 0; done < count; ++done) all += text;
        return all;
    };
    EXPECT_THAT(error_of(tmx(times(101, "<group>") + times(101, "</group>"))), mentions("more than 100 deep"));
    EXPECT_THAT(error_of(tmx(times(20'000, "<group>") + times(20'000, "</group>"))), mentions("too deeply"));
    EXPECT_THAT(error_of(tmj(concat(R"("properties": {"a": )", times(40, "["), times(40, "]"), "}"))),
                mentions("more than 32 deep"));
    put_image("sheet.png", 65'536, 65'536);
    EXPECT_THAT(error_of(tmx(sheet() + layer("1,1,1,1", "", flag("solid")))), mentions("limit of 512 MiB"));
}

TEST_F(Tiled, EncodingsBackslashesAndAccentsChangeNothing) {
    put_image("é/art/é.png", 16, 16);
    const auto map = [](std::string_view accent) {
        return tmx(
            concat("<imagelayer name='", accent, "'>\r\n<image source='..\\art\\", accent, ".png'/></imagelayer>"));
    };
    std::string little = "\xff\xfe";
    std::string big = "\xfe\xff";
    for (const char letter : map("\xe9")) {
        little += {letter, '\0'};
        big += {'\0', letter};
    }
    for (const std::string& text : {"\xef\xbb\xbf" + map("é"), little, big, map("&#233;"),
                                    "<?xml version='1.0' encoding='windows-1252'?>" + map("\xe9"),
                                    "<?xml version='1.0' encoding='utf-16'?><!DOCTYPE map>" + map("é")}) {
        const weft::LevelLayer read = load(text, "é/maps/é.tmx").layers.at(0);
        EXPECT_EQ(read.name, "é");
        EXPECT_EQ(read.line, 2);
        EXPECT_EQ(read.image.value().image.path(), "é/art/é.png");
    }
    EXPECT_THAT(error_of(map("\xe9")), mentions("map.tmx:2: has text that is not UTF-8"));
}

TEST_F(Tiled, TheSameFlagsTransposeASquareAndTurnAHexagon) {
    const std::string tiles = sheet() + layer("536870913,268435457,1879048193,2147483648");
    const TileGrid plain = grid_of(load(tmx(tiles)));
    EXPECT_EQ(plain.get({0, 0}), (Tile{.id = 1, .transpose = true}));
    EXPECT_EQ(plain.get({1, 0}), Tile{1});
    EXPECT_EQ(plain.get({1, 1}), Tile{});

    const Level level =
        load(tmx(tiles, R"(orientation="hexagonal" width="2" height="2" tilewidth="15" tileheight="13" )"
                        R"(hexsidelength="6" staggeraxis="x" staggerindex="even")"));
    EXPECT_EQ(grid_of(level).get({0, 0}), (Tile{.id = 1, .sixths = 1}));
    EXPECT_EQ(grid_of(level).get({1, 0}), (Tile{.id = 1, .sixths = 2}));
    EXPECT_EQ(grid_of(level).get({0, 1}), (Tile{.id = 1, .flip_y = true, .sixths = 3}));
    EXPECT_EQ(grid_of(level).box_of({0, 1}), (Rect{{0, 18}, {14, 12}}));
    EXPECT_EQ(level.bounds, (Rect{{0, 0}, {24, 30}}));
}

TEST_F(Tiled, AnInfiniteMapCoversTheChunksThatHoldTiles) {
    const std::string chunks = R"(<chunk x="-18" y="3" width="2" height="1">0,5</chunk>)"
                               R"(<chunk x="64" y="64" width="1" height="1">0</chunk>)"
                               R"(<chunk x="0" y="16" width="1" height="1">6</chunk>)";
    const Level level = load(tmx(sheet() + layer(chunks) + layer(""), concat(square, R"( infinite="1")")));
    EXPECT_EQ(grid_of(level).get({-17, 3}), Tile{5});
    EXPECT_EQ(level.bounds, (Rect{{-32 * 16, 0}, {48 * 16, 32 * 16}}));
}

TEST_F(Tiled, AnObliqueMapStandsPicturesOnTheCornersOfItsSkewedCells) {
    const Level level = load(tmx(sheet() + layer("1,1,1,1") + objects(R"(<object x="16" y="32"><point/></object>)"),
                                 R"(orientation="oblique" width="2" height="2" tilewidth="16" tileheight="16" )"
                                 R"(skewx="-4" skewy="2")"));
    const weft::TilePlane& plane = level.layers[0].planes[0];
    const Vec2 corner = plane.offset + plane.grid.box_of({1, 1}).position + Vec2{0, 16} + art_of(level, 1).offset;
    EXPECT_EQ(corner, (Vec2{8, 34}));
    EXPECT_EQ(level.layers[1].objects.at(0).transform.position, corner);
    EXPECT_EQ(plane.grid.cell_at(corner + Vec2{1, -1} - plane.offset), (IVec2{1, 1}));
    EXPECT_EQ(plane.grid.cell_at(corner + Vec2{-1, 1} - plane.offset), (IVec2{0, 2}));
    EXPECT_EQ(level.bounds, (Rect{{-8, 0}, {40, 36}}));
}

TEST_F(Tiled, TheImageDecidesHowASheetIsCut) {
    put_image("sheet.png", 53, 36);
    const Level level = load(tmx(
        sheet("<tileoffset x='2' y='-3'/>", R"(margin="1" spacing="2" columns="9" tilecount="1")") + layer("1,2,3,6")));
    EXPECT_EQ(art_of(level, 6).region, (Rect{{37, 19}, {16, 16}}));
    EXPECT_EQ(art_of(level, 6).offset, (Vec2{2, -3}));
    EXPECT_THAT(warnings, ElementsAre(mentions("saved with 9 columns, but its image now has 3")));
}

TEST_F(Tiled, ACollectionHasGapsPartsOfImagesAndEmbeddedOnes) {
    const std::string tileset =
        R"(<tileset firstgid="10" name="props" tilerendersize="grid" fillmode="preserve-aspect-fit">
        <tile id="7" x="8" y="4" width="8" height="4"><image source="sheet.png" trans="ff00ff"/></tile>
        <tile id="0"><image format="png"><data encoding="base64">iVBORw0KGgoAAAANSUhEUgAAACAAAAAQCAYAAAA=</data></image>
            <animation><frame tileid="7" duration="250"/><frame tileid="3" duration="1"/></animation></tile></tileset>)";
    const Level level = load(tmx(tileset + layer("10,17,0,0")));
    const weft::TileArt part = art_of(level, 17);
    EXPECT_EQ(part.image, weft::with_color_key("sheet.png", weft::Color::from_hex(0xff00ff)));
    EXPECT_EQ(part.region, (Rect{{8, 4}, {8, 4}}));
    EXPECT_EQ(part.size, (Vec2{16, 8}));
    EXPECT_EQ(part.offset, (Vec2{0, -4}));
    const weft::TileArt embedded = art_of(level, 10);
    EXPECT_EQ(weft::detail::source_of(embedded.image).bytes.size(), 29U);
    ASSERT_EQ(embedded.frames.size(), 1U);
    EXPECT_EQ(embedded.frames[0].region, part.region);
    EXPECT_EQ(embedded.frames[0].seconds, 0.25F);
    EXPECT_THAT(warnings, ElementsAre(mentions("animated with tile 3")));

    EXPECT_THAT(error_of(tmx(tileset + layer("10,12,0,0"))),
                mentions(R"(layer "ground" uses tile 12, but tileset "props" has a gap)"));
    EXPECT_THAT(error_of(tmx(tileset + layer("9,0,0,0"))), mentions("the tilesets start at 10"));
}

TEST_F(Tiled, GroupsPassTheirLooksDown) {
    const Level level =
        load(tmx(R"(<group id="5" offsetx="3" opacity="0.5" tintcolor="#ff8000" parallaxx="0.5" visible="0">
        <group offsety="2" parallaxx="0.5"><imagelayer id="5" x="10" y="20" opacity="0.5" repeatx="1" mode="add">
        <image source="sheet.png"/></imagelayer></group></group><imagelayer name="over" mode="overlay" tintcolor="123456"/>)",
                 concat(square, R"( parallaxoriginy="7" backgroundcolor="#80102030")")));
    const weft::LevelLayer& image = level.layers.at(2);
    EXPECT_EQ(image.group, 1);
    EXPECT_EQ(image.offset, (Vec2{13, 22}));
    EXPECT_EQ(image.tint, (weft::Color{255, 128, 0, 64}));
    EXPECT_EQ(image.parallax, (weft::Parallax{{0.25F, 1}, {0, 7}}));
    EXPECT_EQ(image.blend, weft::Blend::Additive);
    EXPECT_TRUE(!image.visible && image.image.value().repeat_x && !image.image->repeat_y);
    EXPECT_TRUE(level.layers.at(3).visible && !level.layers[3].group && !level.layers[3].image);
    EXPECT_EQ(level.layers[3].tint, weft::colors::white);
    EXPECT_EQ(level.background, (weft::Color{0x10, 0x20, 0x30, 0x80}));
    EXPECT_THAT((std::array{level.layers[0].id, level.layers[1].id, image.id}), ElementsAre("5", "6", "7"));
    EXPECT_THAT(warnings, ElementsAre(mentions("123456", "ignored"), mentions(R"("over")", "overlay"),
                                      mentions("a second layer has the id 5")));
}

TEST_F(Tiled, ShapesTurnAboutTheirCornerAndAreMeasuredFromTheirMiddle) {
    const auto read = load(tmx(objects(R"(<object x="10" y="20" width="8" height="4" rotation="90" class="Zone"/>
        <object width="8" height="4"><ellipse/></object><object width="8" height="4"><capsule/></object>
        <object x="1" y="2"/><object x="5" y="6"><polyline points="0,0 3.5,-4"/></object>
        <object width="40" height="10"><text halign="right" valign="center" italic="1" pixelsize="9">a &amp;
b</text></object>)")))
                          .layers[0]
                          .objects;
    ASSERT_EQ(read.size(), 6U);
    const Rect box{{-4, -2}, {8, 4}};
    EXPECT_EQ(read[0].type, "Zone");
    EXPECT_EQ(read[0].transform, (weft::Transform{{8, 24}, weft::math::radians(90)}));
    EXPECT_THAT(read[0].outline.figures, ElementsAre(Figure{Figure::Kind::Rectangle, box}));
    EXPECT_THAT(read[1].outline.figures, ElementsAre(Figure{Figure::Kind::Ellipse, box}));
    EXPECT_THAT(read[2].outline.figures, ElementsAre(Figure{Figure::Kind::Capsule, box}));
    EXPECT_THAT(read[3].outline.figures, ElementsAre(Figure{Figure::Kind::Point}));
    EXPECT_EQ(read[4].transform.position, (Vec2{5, 6}));
    EXPECT_THAT(read[4].outline.figures, ElementsAre(Figure{Figure::Kind::Polyline, {}, {{0, 0}, {3.5F, -4}}}));
    const weft::Caption caption = read[5].caption.value();
    EXPECT_EQ(caption.text, "a &\nb");
    EXPECT_EQ(caption.box, (Rect{{-20, -5}, {40, 10}}));
    EXPECT_TRUE(caption.align == weft::Align::End && caption.vertical_align == weft::Align::Center &&
                caption.size == 9);
    EXPECT_THAT(warnings, ElementsAre(mentions("italic")));
}

TEST_F(Tiled, AnIsometricRectangleIsTheDiamondOfItsCell) {
    const Level level = load(tmx(sheet() + layer("0,0,0,0") + objects(R"(<object x="16" width="16" height="16"/>)"),
                                 R"(orientation="isometric" width="2" height="2" tilewidth="32" tileheight="16")"));
    const LevelObject& object = level.layers[1].objects.at(0);
    EXPECT_EQ(object.transform.position, level.layers[0].planes[0].offset + grid_of(level).box_of({1, 0}).center());
    EXPECT_EQ(object.transform.position, (Vec2{48, 16}));
    EXPECT_THAT(object.outline.figures.at(0).points,
                testing::UnorderedElementsAre(Vec2{0, -8}, Vec2{16, 0}, Vec2{0, 8}, Vec2{-16, 0}));
}

TEST_F(Tiled, TileObjectsAreSortedByTheirFeetAndCarryTheirTilesShapes) {
    const std::string tile =
        R"(<tile id="0" type="Crate"><objectgroup><object width="4" height="8"/></objectgroup></tile>)";
    const weft::LevelLayer read = load(tmx(sheet(tile) + R"(<objectgroup>
        <object id="1" gid="2147483649" y="50" width="32" height="64" opacity="0.5"/><object id="2" gid="2" y="40"/>
        </objectgroup>)"))
                                      .layers.at(0);
    ASSERT_TRUE(read.y_sort);
    const LevelObject& small = read.objects.at(0);
    const LevelObject& large = read.objects.at(1);
    EXPECT_EQ(small.transform.position, (Vec2{8, 32}));
    EXPECT_EQ(small.outline.figures.at(0).box, (Rect{{-8, -8}, {16, 16}}));
    EXPECT_EQ(large.type, "Crate");
    EXPECT_EQ(large.transform.position.y + large.sprite.value().order, 50);
    EXPECT_TRUE(large.sprite->flip_x && large.sprite->tint.a == 128);
    EXPECT_EQ(large.outline.figures.at(0).box, (Rect{{8, -32}, {8, 32}}));
}

TEST_F(Tiled, AnObjectOverridesItsTemplateWhichOverridesItsTileInAnyMixOfSyntaxes) {
    folder.put("sets/s.tsj", R"({"type": "tileset", "tilewidth": 16, "tileheight": 16, "image": "../sheet.png",
        "objectalignment": "center", "tiles": [{"id": 1, "class": "Coin", "properties": [
            {"name": "a", "type": "file", "value": "ping.wav"}, {"name": "b", "value": "tile"}]}]})");
    folder.put("kinds/t.tx", R"(<template><tileset firstgid="5" source="../sets/s.tsj"/>
        <object name="gold" gid="6" width="8" height="6" rotation="45"><properties>
        <property name="b" value="template"/><property name="c" value="template"/></properties></object></template>)");
    const auto read = load(tmj(R"("layers": [{"type": "objectgroup", "objects": [{"template": "kinds/t.tx", "x": 3},
        {"template": "kinds\\t.tx", "name": "own", "type": "Gem", "rotation": 0, "width": 2, "height": 2,
         "visible": false, "properties": [{"name": "c", "value": "own"}]}]}])"))
                          .layers[0]
                          .objects;
    ASSERT_EQ(read.size(), 2U);
    EXPECT_EQ(concat(read[0].name, ' ', read[0].type, ' ', read[1].name, ' ', read[1].type), "gold Coin own Gem");
    EXPECT_EQ(read[0].transform, (weft::Transform{{3, 0}, weft::math::radians(45)}));
    EXPECT_EQ(read[0].sprite.value().region, (Rect{{16, 0}, {16, 16}}));
    EXPECT_EQ(read[0].sprite->size, (Vec2{8, 6}));
    EXPECT_EQ(read[1].sprite.value().size, (Vec2{2, 2}));
    EXPECT_TRUE(read[1].transform.rotation == 0 && !read[1].visible);
    const weft::Properties& properties = read[1].properties;
    EXPECT_THAT((std::array{properties.text("a"), properties.text("b"), properties.text("c")}),
                ElementsAre("sets/ping.wav", "template", "own"));
}

TEST_F(Tiled, PropertiesKeepTheirTypesInBothSyntaxes) {
    const weft::Properties xml = load(tmx(R"(<properties><property name="a" type="int" value="-3"/>
        <property name="b" type="color" value="#80ff0000"/><property name="c" type="color" value=""/>
        <property name="d" type="object" value="12"/><property name="e" type="object" value="0"/>
        <property name="f">x)"
                                          "\r\n"
                                          R"(y</property><property name="g" type="class" propertytype="G"><properties>
            <property name="on" type="bool" value="true"/><property name="speed" type="float" value="1.5"/>
        </properties></property>
        <property name="h" type="list"><item type="list"><item type="file" value="../x.png"/></item></property>
        </properties>)"),
                                      "maps/m.tmx")
                                     .properties;
    const weft::Properties json = load(tmj(R"("properties": [{"name": "b", "type": "color", "value": "#80ff0000"},
        {"name": "a", "type": "int", "value": -3}, {"name": "c", "type": "color", "value": ""},
        {"name": "d", "type": "object", "value": 12}, {"name": "e", "type": "object", "value": 0},
        {"name": "f", "type": "string", "value": "x\ny"},
        {"name": "g", "type": "class", "value": {"speed": 1.5, "on": true}},
        {"name": "h", "type": "list", "value": [{"type": "list", "value": [{"type": "file", "value": "../x.png"}]}]}])"),
                                       "maps/m.tmj")
                                      .properties;
    EXPECT_EQ(weft::to_string(weft::value_of(xml)), weft::to_string(weft::value_of(json)));
    std::vector<Property::Kind> kinds;
    kinds.reserve(xml.all.size());
    for (const Property& property : xml.all) kinds.push_back(property.kind);
    using enum Property::Kind;
    ASSERT_THAT(kinds, ElementsAre(Int, Color, None, Object, None, Text, Class, List));
    EXPECT_EQ(xml.number("a"), -3);
    EXPECT_EQ(xml.all[1].color, (weft::Color{255, 0, 0, 128}));
    EXPECT_EQ(xml.all[3].text, "12");
    EXPECT_EQ(xml.text("f"), "x\ny");
    EXPECT_EQ(xml.all[6].parts.at(1).number, 1.5);
    EXPECT_EQ(xml.all[7].parts.at(0).parts.at(0).text, "x.png");
    EXPECT_THAT(error_of(tmx("<properties><property name='hp' type='int' value='many'/></properties>")),
                mentions(R"(map.tmx:2: the map, property "hp" has value "many")"));
}

TEST_F(Tiled, OldJsonHasDictionariesAndLayersThatAreMovedByCells) {
    const Level level = load(tmj(R"("version": 1, "properties": {"hp": "7", "tag": "7"}, "propertytypes": {"hp": "int"},
        "tilesets": [{"firstgid": 1, "image": "sheet.png", "tilewidth": 16, "tileheight": 16,
            "tiles": {"1": {"type": "Lava", "terrain": [0, 0, 0, 0]}}, "tileproperties": {"1": {"heat": 2, "solid": "true"}},
            "tilepropertytypes": {"1": {"heat": "float"}}}],
        "layers": [{"type": "tilelayer", "x": 3, "y": 1, "data": [2, 0, 0, 0]}])"));
    EXPECT_EQ(level.properties.number("hp"), 7);
    EXPECT_EQ(level.properties.text("tag"), "7");
    const weft::TileNote* note = level.layers[0].planes[0].notes.find(grid_of(level).get({3, 1}));
    ASSERT_NE(note, nullptr);
    EXPECT_EQ(note->type, "Lava");
    EXPECT_EQ(note->properties.all.at(0).kind, Property::Kind::Float);
    EXPECT_NE(grid_of(level).shape(2), nullptr);
}

TEST_F(Tiled, CollisionShapesArePartsOfTheTilesPicture) {
    const std::string tiles = concat(
        R"(<tile id="0"><objectgroup><object y="16"><polygon points="0,0 16,-16 16,0"/></object><object><point/></object></objectgroup></tile>)",
        R"(<tile id="1"><objectgroup><object y="4"><polyline points="0,0 16,0"/>)", flag("one_way"),
        "</object></objectgroup></tile>",
        R"(<tile id="2"><objectgroup><object x="8" width="16" height="4" rotation="90"/></objectgroup></tile>)");
    const TileGrid grid = grid_of(load(tmx(sheet(tiles) + layer("0,0,0,0"))));
    const Rect cell{{0, 0}, {16, 16}};
    ASSERT_TRUE(grid.shape(1) && grid.shape(2) && grid.shape(3));
    EXPECT_EQ(*grid.shape(1), (weft::TileShape{{{{0, 1}, {1, 0}, {1, 1}}}, false, cell}));
    EXPECT_EQ(*grid.shape(2), (weft::TileShape{{{{0, 0.25F}, {1, 0.25F}, {1, 0.3125F}, {0, 0.3125F}}}, true, cell}));
    EXPECT_THAT(grid.shape(3)->polygons.at(0),
                testing::UnorderedElementsAre(Vec2{0.25F, 0}, Vec2{0.5F, 0}, Vec2{0.5F, 1}, Vec2{0.25F, 1}));

    const std::string on_diamond = R"(<tileoffset x="1"/><grid orientation="isometric" width="16" height="8"/>
        <tile id="0"><objectgroup><object width="8" height="8"/></objectgroup></tile>)";
    const TileGrid tall =
        grid_of(load(tmx(sheet(on_diamond) + layer("0,0,0,0"),
                         R"(orientation="isometric" width="2" height="2" tilewidth="16" tileheight="8")")));
    ASSERT_NE(tall.shape(1), nullptr);
    EXPECT_EQ(tall.shape(1)->picture, (Rect{{1, -8}, {16, 16}}));
    EXPECT_THAT(tall.shape(1)->polygons.at(0),
                testing::UnorderedElementsAre(Vec2{0.5F, 0.5F}, Vec2{1, 0.75F}, Vec2{0.5F, 1}, Vec2{0, 0.75F}));
}

TEST_F(Tiled, AFileThatHoldsNoDocumentSaysWhatItHolds) {
    const std::string conflict = "<<<<<<< HEAD\n1,1,1,1\n=======\n2,2,2,2\n>>>>>>> theirs\n";
    EXPECT_THAT(error_of(tmx(sheet() + layer("\n" + conflict))), mentions("map.tmx:3: has a merge conflict"));
    folder.put("torn.tsj", "{\r\n" + conflict + "}");
    folder.put("empty.tsx", "");
    folder.put("far.tsx", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n");
    for (const auto& [file, cause] : {std::pair("torn.tsj", "torn.tsj:2: has a merge conflict"),
                                      {"empty.tsx", "empty.tsx: is empty"},
                                      {"far.tsx", "git lfs pull"},
                                      {"sheet.png", "sheet.png: is an image"}})
        EXPECT_THAT(error_of(tmx(concat("<tileset firstgid='1' source='", file, "'/>"))), mentions("map.tmx:2", cause));
}

TEST_F(Tiled, ATilesetThatIsBuiltIntoTheEditorIsLeftOut) {
    const Level level = load(tmx(sheet() + "<tileset firstgid='9' source=':/automap-tiles.tsx'/>" + layer("1,2,3,8")));
    EXPECT_EQ(grid_of(level).get({1, 1}).id, 8U);
    EXPECT_THAT(warnings, testing::ElementsAre(mentions("map.tmx:2", ":/automap-tiles.tsx", "built into Tiled")));
}

TEST_F(Tiled, SolidAndOneWayPropertiesShapeWholeCells) {
    const std::string tiles = concat("<tile id='0'>", flag("solid"), "</tile><tile id='1'>", flag("one_way"),
                                     "</tile><tile id='2'>", flag("solid", false), "</tile>");
    const auto with = [](std::string_view properties) { return layer("1,2,3,4", "", properties); };
    const Level level = load(tmx(concat(sheet(tiles), with(""), with(""), with(flag("solid")), with(flag("one_way")),
                                        "<group>", flag("solid", false), with(""), "</group>")));
    const auto shapes = [&](std::size_t index) {
        std::string letters;
        for (std::uint32_t id = 1; id <= 5; ++id) {
            const weft::TileShape* shape = grid_of(level, index).shape(id);
            letters += shape == nullptr                        ? '.'
                       : *shape == weft::TileShape::solid()    ? '#'
                       : *shape == weft::TileShape::platform() ? '-'
                                                               : '?';
        }
        return letters;
    };
    EXPECT_THAT((std::array{shapes(0), shapes(2), shapes(3), shapes(5)}),
                ElementsAre("#-...", "#-.##", "--.--", "....."));
    EXPECT_TRUE(grid_of(level, 0).shares_shapes_with(grid_of(level, 1)));
    EXPECT_TRUE(level.layers[0].planes[0].look.tileset.shares_with(level.layers[5].planes[0].look.tileset));
    EXPECT_THAT(warnings, IsEmpty());
}

TEST(TiledSamples, EveryPublicMapLoads) {
    const char* data = std::getenv("WEFT_TEST_DATA");
    const std::filesystem::path root = std::filesystem::path(data != nullptr ? data : "/nonexistent") / "tiled";
    if (!std::filesystem::exists(root)) GTEST_SKIP() << "WEFT_TEST_DATA has no tiled folder";
    int maps = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root)) {
        const std::string ending = entry.path().extension();
        if (ending != ".tmx" && ending != ".tmj" && ending != ".json") continue;
        const auto file = weft::load_levels(weft::Assets({root}), entry.path().lexically_relative(root).string());
        if (file)
            ++maps;
        else
            EXPECT_THAT(file.error().what(), testing::ContainsRegex("json: is a Tiled (tileset|template), not a map"));
    }
    EXPECT_GE(maps, 48);
}

} // namespace

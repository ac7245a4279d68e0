#include <support/errors.hpp>
#include <support/scratch_folder.hpp>

#include <weft/assets/assets.hpp>
#include <weft/core/text.hpp>
#include <weft/tilemap/level.hpp>

namespace {

using namespace std::string_literals;
using support::mentions, weft::concat, weft::Level, weft::LevelFile, weft::Rect, weft::Tile, weft::Vec2;
using Kind = weft::Property::Kind;

/// Only as much of one as gives its size.
std::string png_header(char width, char height) {
    return "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0"s + width + "\0\0\0"s + height;
}

std::string replaced(std::string text, std::string_view old, std::string_view fresh) {
    return text.replace(text.find(old), old.size(), fresh);
}

// The sheet is 3 tiles by 2.
constexpr const char* definitions = R"("defs": {
  "tilesets": [{"uid": 1, "identifier": "Sheet", "relPath": "..\\art/tiles.png", "pxWid": 34, "pxHei": 24,
    "tileGridSize": 8, "spacing": 2, "padding": 3, "customData": [{"tileId": 4, "data": "hot\nstuff"}],
    "enumTags": [{"enumValueId": "Lava", "tileIds": [4]}, {"enumValueId": "Glows", "tileIds": [0, 4]}]},
    {"uid": 9, "identifier": "Unused", "relPath": "gone.png", "pxWid": 8, "pxHei": 8, "tileGridSize": 8}],
  "layers": [{"uid": 2, "tilePivotX": 0, "intGridValuesGroups": [{"uid": 1, "identifier": "wet"}], "intGridValues": [
    {"value": 3, "identifier": "water", "color": "#0000FF", "groupUid": 1}, {"value": 1, "color": "#ff0000"}]}],
  "entities": [{"uid": 5, "width": 6, "height": 10, "pivotX": 0.5, "pivotY": 1, "tileRenderMode": "Stretch",
    "tileOpacity": 0.5, "nineSliceBorders": [1, 2, 3, 4]}]})";

std::string layer_of(std::string_view type, std::string_view rest) {
    return concat(
        R"({"__identifier": "Ground", "iid": "g", "layerDefUid": 2, "__gridSize": 8, "__cWid": 3, "__cHei": 2, "__type": ")",
        type, "\", ", rest, '}');
}

std::string tiles_of(std::string_view tiles) {
    return layer_of("Tiles", concat(R"("__tilesetDefUid": 1, "gridTiles": [)", tiles, ']'));
}

std::string entity_of(std::string_view rest) {
    return layer_of(
        "Entities",
        concat(R"("__pxTotalOffsetX": 100, "entityInstances": [{"__identifier": "Door", "defUid": 5, "px": [12, 16], )",
               rest, "}]"));
}

std::string level_of(std::string_view name, std::string_view rest = R"("layerInstances": [])") {
    return concat(R"({"identifier": ")", name, R"(", "iid": "id-)", name, R"(", "pxWid": 24, "pxHei": 16, )", rest,
                  '}');
}

std::string project_of(std::string_view rest) {
    return concat(R"({"jsonVersion": "1.5.3", )", definitions, ",\n", rest, '}');
}

/// The layers are on line 10.
std::string with_layers(std::string_view layers) {
    return project_of(concat(R"("levels": [)", level_of("Cave", concat(R"("layerInstances": [)", layers, ']')), ']'));
}

class Ldtk : public testing::Test {
protected:
    Ldtk() { folder.put("art/tiles.png", png_header(34, 24)); }

    [[nodiscard]] weft::Result<LevelFile> read(std::string_view project) const {
        folder.put("maps/game.ldtk", project);
        return weft::load_levels(weft::Assets({folder.path()}), "maps/game.ldtk");
    }
    [[nodiscard]] weft::LevelLayer layer(std::string_view project) const {
        return read(project).value().levels.at(0).layers.at(0);
    }
    [[nodiscard]] std::string error(std::string_view project) const {
        const weft::Result<LevelFile> result = read(project);
        return result ? "(it was read)" : result.error().what();
    }

    support::ScratchFolder folder;
};

TEST_F(Ldtk, TilesSitOffTheGridStackInOneCellAndComeFromASheetWithSpacingAndPadding) {
    const auto planes = layer(with_layers(tiles_of(R"(
        {"px": [8, 0], "src": [13, 13], "t": 4, "f": 1}, {"px": [8, 0], "t": 0, "f": 2},
        {"px": [0, 8], "t": 2}, {"px": [26, 7], "t": 4, "a": 0.5})")))
                            .planes;
    ASSERT_EQ(planes.size(), 2U);
    EXPECT_EQ(planes[0].grid.get({1, 0}), (Tile{.id = 5, .flip_x = true}));
    EXPECT_EQ(planes[1].grid.get({1, 0}), (Tile{.id = 1, .flip_y = true}));
    EXPECT_EQ(planes[0].grid.get({0, 1}), Tile{3});
    EXPECT_EQ(planes[0].look.tileset->find(5)->image, "art/tiles.png");
    EXPECT_EQ(planes[0].look.tileset->find(5)->region, (Rect{{13, 13}, {8, 8}}));

    const Tile stray = planes[0].grid.get({3, 1});
    const weft::TileArt art = planes[0].look.tileset->find(stray.id).value();
    EXPECT_EQ(art.region, (Rect{{13, 13}, {8, 8}}));
    EXPECT_EQ(art.offset, (Vec2{2, -1}));
    EXPECT_EQ(art.tint.a, 128);
    ASSERT_NE(planes[0].notes.find(stray), nullptr);
    EXPECT_EQ(planes[0].notes.find(stray)->type, "Lava");
}

TEST_F(Ldtk, OverlappingTilesShareAPlaneOnlyIfRowsDrawThemInOrder) {
    EXPECT_EQ(layer(with_layers(tiles_of(R"({"px": [2, 0], "t": 0}, {"px": [8, 0], "t": 1})"))).planes.size(), 1U);
    EXPECT_EQ(layer(with_layers(tiles_of(R"({"px": [8, 0], "t": 1}, {"px": [2, 0], "t": 0})"))).planes.size(), 2U);
    EXPECT_EQ(layer(with_layers(tiles_of(R"({"px": [8, 0], "t": 1}, {"px": [0, 0], "t": 0})"))).planes.size(), 1U);
}

TEST_F(Ldtk, ATileOfAnotherSizeThanItsCellLiesByTheLayersPivot) {
    std::string project = with_layers(tiles_of(R"({"px": [0, 0], "t": 0})"));
    project = replaced(replaced(project, R"("tilePivotX": 0)", R"("tilePivotX": 0.5, "tilePivotY": 1)"),
                       R"("__gridSize": 8)", R"("__gridSize": 4)");
    const weft::TilePlane plane = layer(project).planes.at(0);
    EXPECT_EQ(plane.grid.get({0, 0}), Tile{1});
    EXPECT_EQ(plane.look.tileset->find(1)->offset, (Vec2{-2, 0}));
}

TEST_F(Ldtk, AnIdThatEachEntityWouldCopyMustBeShort) {
    for (const char* id : {R"("g")", R"("Ground")", R"("id-Cave")", R"("Cave")"}) {
        EXPECT_THAT(error(replaced(with_layers(tiles_of("")), id, concat('"', std::string(257, 'x'), '"'))),
                    mentions("game.ldtk:10:", "at most 256 bytes"));
    }
}

TEST_F(Ldtk, EnumTagsAndCustomDataAreNotes) {
    const weft::TileNotes notes = layer(with_layers(tiles_of(""))).planes.at(0).notes;
    EXPECT_EQ(notes.find({2}), nullptr);
    EXPECT_EQ(notes.find({1})->type, "Glows");
    EXPECT_TRUE(notes.find({5})->properties.flag("Lava") && notes.find({5})->properties.flag("Glows"));
    EXPECT_EQ(notes.find({5})->properties.text("customData"), "hot\nstuff");
}

TEST_F(Ldtk, AnIntGridsValuesAreItsFirstPlaneAndShowOnlyWithoutAutoTiles) {
    const std::string values = R"("intGridCsv": [0, 1, 0, 0, 0, 3])";
    const auto plain = layer(with_layers(layer_of("IntGrid", values))).planes;
    ASSERT_EQ(plain.size(), 1U);
    EXPECT_EQ(plain[0].grid.get({1, 0}), Tile{1});
    EXPECT_EQ(plain[0].grid.get({2, 1}), Tile{3});
    EXPECT_EQ(plain[0].grid.shape(1), nullptr);
    EXPECT_EQ(plain[0].notes.find({3})->type, "water");
    EXPECT_EQ(plain[0].notes.find({3})->properties.text("group"), "wet");
    EXPECT_EQ(plain[0].look.tileset->find(3)->tint, weft::Color::from_hex(0x0000ff));
    EXPECT_TRUE(plain[0].look.visible);

    const auto ruled =
        layer(with_layers(layer_of("IntGrid",
                                   values + R"(, "__tilesetDefUid": 1, "autoLayerTiles": [{"px": [8, 0], "t": 5}])")))
            .planes;
    ASSERT_EQ(ruled.size(), 2U);
    EXPECT_FALSE(ruled[0].look.visible);
    EXPECT_EQ(ruled[1].grid.get({1, 0}), Tile{6});
}

TEST_F(Ldtk, LayersComeLowestFirstWithTheirOffsetOpacityAndVisibility) {
    const Level level =
        read(with_layers(
                 layer_of("Entities", R"("__opacity": 0.2, "visible": false, "pxOffsetY": 1, "__pxTotalOffsetY": -3)") +
                 ',' + tiles_of("")))
            .value()
            .levels.at(0);
    ASSERT_EQ(level.layers.size(), 2U);
    EXPECT_EQ(level.layers[1].kind, weft::LevelLayer::Kind::Objects);
    EXPECT_EQ(level.layers[1].offset, (Vec2{0, -3}));
    EXPECT_EQ(level.layers[1].tint.a, 51);
    EXPECT_FALSE(level.layers[1].visible);
    EXPECT_NE(level.layers[0].id, level.layers[1].id);
}

TEST_F(Ldtk, AParallaxLayerShrinksOrElseRestsOnItsMiddle) {
    const std::string project = replaced(with_layers(tiles_of("")), R"("tilePivotX": 0)",
                                         R"("parallaxFactorX": 0.75, "parallaxScaling": true)");
    const weft::LevelLayer scaled = layer(project);
    EXPECT_EQ(scaled.parallax, (weft::Parallax{{0.25F, 1}, {}}));
    EXPECT_EQ(scaled.planes.at(0).grid.cell_size, (Vec2{2, 2}));
    EXPECT_EQ(scaled.planes.at(0).look.tileset->find(1)->size, (Vec2{2, 2}));
    const weft::LevelLayer whole = layer(replaced(project, "true", "false"));
    EXPECT_EQ(whole.parallax, (weft::Parallax{{0.25F, 1}, {12, 8}}));
    EXPECT_EQ(whole.planes.at(0).grid.cell_size, (Vec2{8, 8}));
}

TEST_F(Ldtk, ABackgroundImageIsCroppedScaledAndRepeated) {
    const std::string project = project_of(concat(R"("levels": [)", level_of("Cave", R"("layerInstances": [],
        "bgRelPath": "../art/tiles.png", "bgPos": "Cover",
        "__bgPos": {"topLeftPx": [1, 2], "scale": [0.5, 2], "cropRect": [4, 0, 20, 8]})"),
                                                  ']'));
    const weft::LevelLayer background = layer(project);
    EXPECT_EQ(background.offset, (Vec2{1, 2}));
    EXPECT_EQ(background.image.value().region, (Rect{{4, 0}, {20, 8}}));
    EXPECT_EQ(background.image->size, (Vec2{10, 16}));
    EXPECT_FALSE(background.image->repeat_x);
    EXPECT_TRUE(layer(replaced(project, "Cover", "Repeat")).image.value().repeat_x);
}

TEST_F(Ldtk, AnEntityHasItsPivotItsSizeItsTagsAndEveryKindOfField) {
    const weft::LevelObject door =
        layer(with_layers(entity_of(R"("iid": "d", "width": 20, "__tags": ["solid"], "fieldInstances": [
        {"__identifier": "int", "__type": "Int", "__value": -16777217},
        {"__identifier": "float", "__type": "Float", "__value": 0.1},
        {"__identifier": "bool", "__type": "Bool", "__value": true},
        {"__identifier": "text", "__type": "Multilines", "__value": "a\nb"},
        {"__identifier": "enum", "__type": "ExternEnum.Item", "__value": "Key"},
        {"__identifier": "color", "__type": "Color", "__value": "#D63C3c"},
        {"__identifier": "file", "__type": "FilePath", "__value": "../sound/creak.ogg"},
        {"__identifier": "none", "__type": "Int", "__value": null},
        {"__identifier": "to", "__type": "EntityRef", "__value": {"entityIid": "far", "levelIid": "other"}},
        {"__identifier": "route", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 2}, null]},
        {"__identifier": "tile", "__type": "Tile", "__value": {"tilesetUid": 1, "x": 3, "y": 13, "w": 18, "h": 8}}])")))
            .objects.at(0);
    EXPECT_EQ(door.id + door.type, "dDoor");
    EXPECT_EQ(door.transform.position, (Vec2{12, 16}));
    EXPECT_EQ(door.outline.figures.at(0).box, (Rect{{-10, -10}, {20, 10}}));
    const weft::Properties& fields = door.properties;
    ASSERT_EQ(fields.all.size(), 12U);
    EXPECT_EQ(fields.number("int"), -16777217);
    EXPECT_EQ(fields.number("float"), 0.1);
    EXPECT_TRUE(fields.flag("bool"));
    EXPECT_EQ(concat(fields.text("text"), fields.text("enum"), fields.text("file")), "a\nbKeysound/creak.ogg");
    EXPECT_EQ(fields.find("color")->color, weft::Color::from_hex(0xd63c3c));
    EXPECT_EQ(fields.find("none")->kind, Kind::None);
    EXPECT_EQ(fields.find("to")->kind, Kind::Object);
    EXPECT_EQ(fields.find("to")->text, "far");
    EXPECT_EQ(fields.find("route")->parts.at(0).point, (Vec2{112, 20}));
    EXPECT_EQ(fields.find("route")->parts.at(1).kind, Kind::None);
    EXPECT_EQ(fields.find("tile")->parts.at(0).text, "art/tiles.png");
    EXPECT_EQ(fields.find("tile")->parts.at(1).parts.at(1).parts.at(0).number, 18);
    EXPECT_EQ(fields.find("__tags")->parts.at(0).text, "solid");
}

TEST_F(Ldtk, AnEntitysTileFillsItAsItsRenderModeSays) {
    const std::string project = with_layers(
        entity_of(R"("width": 4, "height": 16, "__tile": {"tilesetUid": 1, "x": 3, "y": 3, "w": 8, "h": 8})"));
    const auto check = [&](const char* mode, Rect region, Vec2 size) {
        const weft::Sprite sprite = layer(replaced(project, "Stretch", mode)).objects.at(0).sprite.value();
        EXPECT_EQ(sprite.region, region) << mode;
        EXPECT_EQ(sprite.size, size) << mode;
        EXPECT_EQ(sprite.pivot, (Vec2{0.5F, 1}));
        EXPECT_EQ(sprite.tint.a, 128);
        return sprite;
    };
    const Rect whole{{3, 3}, {8, 8}};
    check("Stretch", whole, {4, 16});
    check("FitInside", whole, {4, 4});
    check("Cover", {{6, 3}, {2, 8}}, {4, 16});
    check("FullSizeCropped", {{5, 3}, {4, 8}}, {4, 8});
    check("FullSizeUncropped", whole, {8, 8});
    EXPECT_EQ(check("NineSlice", whole, {4, 16}).nine_slice,
              (weft::Insets{.left = 4, .top = 1, .right = 2, .bottom = 3}));
    EXPECT_THAT(read(replaced(project, "Stretch", "Repeat")).value().warnings.at(0), mentions("Door", "repeats"));
}

TEST_F(Ldtk, EachWorldLaysOutItsOwnLevels) {
    const std::string unplaced = R"("worldX": -1, "worldY": -1, "layerInstances": [])";
    const LevelFile file = read(project_of(concat(R"("levels": [], "worlds": [
        {"identifier": "Row", "worldLayout": "LinearHorizontal", "levels": [)",
                                                  level_of("A", unplaced), ',', level_of("B", unplaced), R"(]},
        {"identifier": "Tower", "worldLayout": "LinearVertical", "levels": [)",
                                                  level_of("C", unplaced), ',', level_of("D", unplaced), R"(]},
        {"identifier": "Map", "worldLayout": "GridVania", "levels": [)",
                                                  level_of("E", R"("worldX": -256, "worldY": 512,
        "worldDepth": -1, "__neighbours": [{"levelIid": "x", "dir": "ne"}], "layerInstances": [], "__bgColor": "#010203",
        "fieldInstances": [{"__identifier": "music", "__type": "String", "__value": "calm"}])"),
                                                  "]}]")))
                               .value();
    std::string places;
    for (const Level& level : file.levels) {
        places += concat(level.world, '/', level.name, ' ', level.world_position.x, ',', level.world_position.y);
        for (const weft::LevelNeighbor& neighbor : level.neighbors)
            places += concat(' ', neighbor.side, ':', neighbor.id);
        places += "; ";
    }
    EXPECT_EQ(places,
              "Row/A 0,0 e:id-B; Row/B 24,0 w:id-A; Tower/C 0,0 s:id-D; Tower/D 0,16 n:id-C; Map/E -256,512 ne:x; ");
    const Level& last = *file.find("Map/E").value();
    EXPECT_EQ(last.world_depth, -1);
    EXPECT_EQ(last.background, weft::Color::from_hex(0x010203));
    EXPECT_EQ(last.properties.text("music"), "calm");
    EXPECT_EQ(file.find("id-C").value()->name + file.find("").value()->name, "CA");
    EXPECT_THAT(file.find("Nowhere").error().what(), mentions("maps/game.ldtk: has no level 'Nowhere'", "'A', 'B'"));
}

TEST_F(Ldtk, ALevelsOwnFileIsReadThroughItsProjectOrAlone) {
    const std::string project =
        project_of(concat(R"("levels": [)", level_of("A"), ',',
                          level_of("B", R"("layerInstances": null, "externalRelPath": "game/Bé.ldtkl")"), ']'));
    EXPECT_THAT(error(project), mentions("maps/game.ldtk:10: level \"B\"", "maps/game/Bé.ldtkl: no such file"));
    const std::string level =
        level_of("B", concat(R"("layerInstances": [)", tiles_of(R"({"px": [0, 0], "t": 1})"), ']'));
    folder.put("maps/game/Bé.ldtkl", "\xef\xbb\xbf\r\n" + level);
    const LevelFile file = read(project).value();
    EXPECT_EQ(file.sources, (std::vector<weft::AssetId>{"maps/game.ldtk", "maps/game/Bé.ldtkl"}));
    EXPECT_EQ(file.levels.at(1).file, "maps/game/Bé.ldtkl");

    const LevelFile alone = weft::load_levels(weft::Assets({folder / "maps/game"}), "Bé.ldtkl").value();
    ASSERT_EQ(alone.levels.size(), 1U);
    EXPECT_EQ(alone.levels[0].world_position, (Vec2{24, 0}));
    EXPECT_EQ(alone.levels[0].layers.at(0).planes.at(0).look.tileset->find(2)->image, "../../art/tiles.png");

    EXPECT_THAT(error(level), mentions("is one level of an LDtk project", "give the project"));
    folder.put("maps/game/Bé.ldtkl", replaced(level, R"("t": 1)", R"("t": 6)"));
    EXPECT_THAT(error(project), mentions("maps/game/Bé.ldtkl:1: layer \"Ground\" of level \"B\" uses tile 6"));
}

TEST_F(Ldtk, FilesFromBeforeIidsAndCsvAreRead) {
    const LevelFile file = read(R"({"jsonVersion": "0.6.2", "worldLayout": "Free", "defs": {
      "tilesets": [{"uid": 1, "relPath": "../art/tiles.png", "pxWid": 34, "pxHei": 24, "tileGridSize": 8}],
      "layers": [{"uid": 2, "autoTilesetDefUid": 1, "intGridValues": [{"identifier": "wall", "color": "#000000"}]}],
      "entities": [{"uid": 5, "width": 6, "height": 10, "pivotX": 0.5, "pivotY": 1}]},
      "levels": [{"identifier": "Old", "uid": 7, "pxWid": 16, "pxHei": 16, "__neighbours": [{"levelUid": 8, "dir": "e"}],
        "layerInstances": [
          {"__identifier": "Things", "__type": "Entities", "__gridSize": 8, "layerDefUid": 3, "entityInstances": [
            {"__identifier": "Door", "defUid": 5, "px": [3, 10], "__tile": {"tilesetUid": 1, "srcRect": [8, 0, 8, 8]}},
            {"__identifier": "Door", "defUid": 5, "px": [9, 10]}]},
          {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 8, "__cWid": 2, "__cHei": 2, "layerDefUid": 2,
           "intGrid": [{"coordId": 3, "v": 0}], "autoLayerTiles": [{"px": [8, 8], "src": [16, 8], "f": 0}]}]},
        {"identifier": "Next", "uid": 8, "pxWid": 16, "pxHei": 16, "worldX": 16, "layerInstances": []}]})")
                               .value();
    const Level& level = file.levels.at(0);
    EXPECT_EQ(level.neighbors.at(0).id, file.levels.at(1).id);
    const auto& planes = level.layers.at(0).planes;
    EXPECT_EQ(planes.at(0).grid.get({1, 1}), Tile{1});
    EXPECT_EQ(planes.at(0).notes.find({1})->type, "wall");
    EXPECT_EQ(planes.at(1).look.tileset->find(planes[1].grid.get({1, 1}).id).value().region, (Rect{{16, 8}, {8, 8}}));
    const auto& doors = level.layers.at(1).objects;
    EXPECT_NE(doors.at(0).id, doors.at(1).id);
    EXPECT_EQ(doors[0].outline.figures.at(0).box, (Rect{{-3, -10}, {6, 10}}));
    EXPECT_EQ(doors[0].sprite.value().region, (Rect{{8, 0}, {8, 8}}));
    EXPECT_TRUE(file.warnings.empty());
}

TEST_F(Ldtk, WhatCannotBeShownIsReadWithAWarning) {
    const LevelFile icons =
        read(replaced(with_layers(tiles_of(R"({"px": [0, 0], "t": 1})")), R"("..\\art/tiles.png")", "null")).value();
    EXPECT_THAT(icons.warnings.at(0), mentions("tileset \"Sheet\" has no image file"));
    EXPECT_EQ(icons.levels[0].layers[0].planes.at(0).grid.get({0, 0}), Tile{2});
    EXPECT_FALSE(icons.levels[0].layers[0].planes[0].look.tileset->find(2));
    EXPECT_THAT(read(with_layers(layer_of("IntGrid", R"("intGridCsv": [0, 7, 0, 0, 0, 7])"))).value().warnings.at(0),
                mentions("the value 7"));
    const LevelFile twins = read(with_layers(entity_of(R"("iid": "d")") + ',' + entity_of(R"("iid": "d")"))).value();
    EXPECT_THAT(twins.warnings.at(0), mentions("has the iid d"));
    EXPECT_NE(twins.levels[0].layers[0].objects.at(0).id, twins.levels[0].layers[1].objects.at(0).id);
}

TEST_F(Ldtk, BadInputNamesTheFileTheLineTheLayerAndTheCause) {
    std::string pile = R"({"px": [0, 0], "t": 0})";
    for (int more = 0; more < 256; ++more) pile += R"(, {"px": [0, 0], "t": 0})";
    const std::string grid = layer_of("IntGrid", R"("intGridCsv": [1, 1])");
    const std::vector<std::pair<std::string, const char*>> cases{
        {tiles_of(R"({"px": [0, 0], "t": 6})"), "uses tile 6, but tileset \"Sheet\" has 6 tiles"},
        {tiles_of(R"({"px": [0, 0], "t": 0, "src": [33, 3]})"), "uses the tile at 33, 3"},
        {tiles_of(R"({"px": [0], "t": 0})"), "has [0] in \"px\", which must be a list of 2 numbers"},
        {tiles_of(R"({"px": [1e30, 0], "t": 0})"), "which must be a number from"},
        {tiles_of(R"({"px": [16000000, 0], "t": 0})"), "has a tile in cell 2000000, 0"},
        {tiles_of(R"({"t": 0})"), "lacks \"px\" in \"gridTiles\""},
        {tiles_of(pile), "the limit is 256 deep"},
        {layer_of("Tiles", R"("__tilesetDefUid": 4)"), "uses tileset 4, which the project does not define"},
        {layer_of("Tiles", R"("__tilesetDefUid": 9)"), "maps/gone.png: no such file"},
        {layer_of("Tiles", R"("gridTiles": [{}])"), "has tiles, but no tileset"},
        {layer_of("Voxels", R"("visible": true)"), "has the type \"Voxels\""},
        {grid, "has 2 values, but its 3 x 2 cells need 6"},
        {replaced(grid, R"(3, "__cHei": 2)", R"(1000000, "__cHei": 1000000)"), "is too large"},
        {replaced(grid, R"("__gridSize": 8)", R"("__gridSize": 0)"), "has 0 in \"__gridSize\""},
        {layer_of("IntGrid", R"("intGrid": [{"coordId": 6, "v": 0}])"), "from 0 to 5"},
        {entity_of(R"("__tile": {"tilesetUid": 1, "x": 40, "y": 0, "w": 8, "h": 8})"), "whose image is 34 x 24"},
        {entity_of(R"("fieldInstances": [{"__identifier": "hp", "__type": "Int", "__value": "7"}])"),
         "field \"hp\" of entity \"Door\""}};
    for (const auto& [text, cause] : cases)
        EXPECT_THAT(error(with_layers(text)),
                    mentions("maps/game.ldtk:10: ", "layer \"Ground\" of level \"Cave\"", cause));
}

TEST_F(Ldtk, AFileThatIsNoLevelSaysWhatItIs) {
    EXPECT_EQ(error(""), "maps/game.ldtk: is empty");
    EXPECT_THAT(error("version https://git-lfs.github.com/spec/v1\n"), mentions("git lfs pull"));
    EXPECT_THAT(error("Dear diary"), mentions("is neither a Tiled map nor an LDtk project"));
    EXPECT_THAT(error(png_header(1, 1)), mentions("is an image"));
    EXPECT_THAT(error("{\n\"jsonVersion\": "), mentions("maps/game.ldtk:2: "));
}

TEST_F(Ldtk, ImagesAreMeasuredWithoutJoiningTheRecordsAndCanBeAnywhere) {
    const std::string project =
        project_of(concat(R"("levels": [)", level_of("Cave", R"("layerInstances": [], "bgRelPath": "sky")"), ']'));
    const auto size_of = [&](std::string_view path) {
        return layer(replaced(project, "sky", path)).image.value().size;
    };
    const std::string frame = "\xff\xc2\0\x0b\x08\0\x05\x01\x00"s;
    const std::string turned = "\xff\xe1\0\x1e"
                               "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0"s;
    folder.put("maps/late.jpg", "\xff\xd8\xff\xfe\x20\x02"s + std::string(0x2000, '\xff') + frame);
    folder.put("maps/turned.jpg", "\xff\xd8" + turned + frame);
    // Some cameras pad the label with another byte, or give the orientation four.
    folder.put("maps/padded.jpg", "\xff\xd8" + std::string(turned).replace(9, 1, "\xff") + frame);
    folder.put("maps/long.jpg",
               "\xff\xd8\xff\xe1\0\x1e"s + turned.substr(4, 18) + "\0\x04\0\0\0\x01\0\0\0\x06"s + frame);
    folder.put("maps/down.bmp", "BM" + std::string(12, '\0') + "\x28\0\0\0\x07\0\0\0\xfd\xff\xff\xff"s);
    folder.put("maps/cut.png", png_header(1, 1).substr(0, 20));
    EXPECT_EQ(size_of("late.jpg"), (Vec2{256, 5}));
    for (const char* name : {"turned.jpg", "padded.jpg", "long.jpg"}) EXPECT_EQ(size_of(name), (Vec2{5, 256})) << name;
    EXPECT_EQ(size_of("down.bmp"), (Vec2{7, 3}));
    EXPECT_EQ(size_of("../art/tiles.aseprite"), (Vec2{34, 24}));
    EXPECT_EQ(size_of((folder / "art/tiles.png").string()), (Vec2{34, 24}));
    EXPECT_THAT(error(replaced(project, "sky", "cut.png")), mentions("maps/cut.png: is damaged"));
    EXPECT_THAT(error(replaced(project, "sky", "sky.aseprite")), mentions("export that as a PNG"));
    EXPECT_THAT(error(replaced(project, "sky", "../Art/Tiles.png")), mentions("'art/tiles.png'", "letter case"));

    folder.put("maps/game.ldtk", with_layers(tiles_of("")));
    const weft::Assets assets({folder.path()});
    EXPECT_TRUE(weft::load_levels(assets, (folder / "art/../maps/game.ldtk").string()));
    EXPECT_EQ(assets.records().size(), 1U);
}

TEST(LooksLikeLevel, TellsLevelsFromOtherFilesEvenWhenTheyAreCutShort) {
    const auto looks = [](std::string_view text) { return weft::looks_like_level(std::as_bytes(std::span(text))); };
    EXPECT_TRUE(looks("\xef\xbb\xbf<?xml version=\"1.0\"?>\r\n<!-- <svg> --><map "));
    EXPECT_TRUE(looks("\xff\xfe<\0m\0a\0p\0>\0"s));
    EXPECT_TRUE(looks(R"({"height": 2, "layers": [{"da)"));
    EXPECT_TRUE(looks(R"({"__header__": {)"));
    EXPECT_FALSE(looks(R"({"frames": [], "name": "layers", "meta": {"layers": []}})"));
    EXPECT_FALSE(looks(R"({"weft": "save", "levels": 1})"));
    EXPECT_FALSE(looks("<svg><map>"));
    EXPECT_FALSE(looks("{\"\\"));
    EXPECT_FALSE(looks(""));
}

} // namespace

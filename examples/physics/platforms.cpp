// A character, and all that it can stand on.

#include "site.hpp"

#include <weft/scene/tile_grid.hpp>

#include <string_view>

namespace physics_scenes {
namespace {

using weft::TileShape;

// `a` and `b` rise gently, `c` and `d` are the same flipped, `<` and `>` are steep, and `=` is one-way.
constexpr std::array<std::string_view, 21> map{
    "#                                      #", "#                                      #",
    "#                                      #", "#                                      #",
    "#                                      #", "#                                      #",
    "########                    ======     #", "######                                 #",
    "###                                    #", "#                             ====     #",
    "#                                      #", "#                                      #",
    "#   =====                 =====        #", "#                                      #",
    "#                                      #", "#  ====                                #",
    "#                                      #", "#             ab###>                   #",
    "#           ab######>          <#cd    #", "#         ab#########>        <#####   #",
    "########################################",
};

weft::Tile tile_of(char letter) {
    switch (letter) {
    case '#': return {1};
    case '=': return {2};
    case 'a': return {3};
    case 'b': return {4};
    case 'c': return {.id = 4, .flip_x = true};
    case 'd': return {.id = 3, .flip_x = true};
    case '<': return {5};
    case '>': return {.id = 5, .flip_x = true};
    default: return {};
    }
}

weft::TileGrid level() {
    weft::TileGrid grid({1, 1});
    grid.set_shape(1, TileShape::solid());
    grid.set_shape(2, TileShape::platform());
    grid.set_shape(3, TileShape::slope(0, 0.5F));
    grid.set_shape(4, TileShape::slope(0.5F, 1));
    grid.set_shape(5, TileShape::slope(0, 1));
    int y = 0;
    for (const std::string_view row : map) {
        int x = 0;
        for (const char letter : row) grid.set({x++, y}, tile_of(letter));
        ++y;
    }
    return grid;
}

} // namespace

Entity platforms(World& world, Vec2 origin) {
    const Site site{&world, origin};
    world.spawn(Transform{origin - Vec2{20, 20}}, level());
    site.shuttle({17.5F, -0.3F}, {17.5F, -14}, 4, {Box{{2.6F, 0.4F}}});
    site.shuttle({-9.5F, -13.8F}, {5.5F, -13.8F}, 5, {.shape = Box{{4, 0.4F}}, .one_way = true});
    site.body({{-9.5F, -14.5F}}, {Box{{1, 1}}});

    const Entity seesaw = site.body({{-2.5F, -8}}, {Box{{9, 0.4F}}});
    world.spawn(weft::RevoluteJoint{
        .ends = site.ends({}, seesaw, {-2.5F, -8}), .spring = {0.7F, 0.4F}, .limits = {-0.4F, 0.4F}});

    for (const Vec2 at : {Vec2{-13, -0.5F}, {5, -0.5F}, {6.1F, -0.5F}, {5.5F, -1.5F}, {-14, -8.5F}, {0, -8.7F}})
        site.body({at}, {.shape = Box{{1, 1}}, .density = 0.5F});
    site.body({{-2.5F, -3.6F}}, {.shape = Circle{0.6F}, .density = 0.3F});
    site.fixture({-17, -15.2F}, {.shape = Circle{0.6F}, .trigger = true});

    const Collider hero{Capsule{{0, -0.4F}, {0, 0.4F}, 0.4F}};
    return world.spawn(Transform{origin + Vec2{-16, -0.85F}}, Velocity{}, hero,
                       weft::Character{.jump_height = 5.3F, .gravity_scale = 3});
}

} // namespace physics_scenes

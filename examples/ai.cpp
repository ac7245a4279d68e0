// Three rooms, with one idea in each: steering, paths and sight, and a flow field.
#include <weft/ai.hpp>
#include <weft/draw/debug_ai.hpp>
#include <weft/weft.hpp>

using weft::Commands, weft::PathGrid, weft::Phase, weft::Query, weft::Rect, weft::Shape, weft::Steering,
    weft::Transform, weft::Vec2, weft::With;
namespace colors = weft::colors;

constexpr float cell = 20;
constexpr Rect rooms[] = {{{20, 20}, {380, 480}}, {{420, 20}, {380, 480}}, {{820, 20}, {380, 480}}};

struct Fish {};
struct Thief {};
struct Bait {};

Vec2 somewhere_in(const Rect& room, const PathGrid& grid, weft::Random& random) {
    while (true) {
        const weft::IVec2 spot = grid.cell_at(room.position + Vec2{random.unit(), random.unit()} * room.size);
        if (!grid.is_blocked(spot)) return grid.center_of(spot);
    }
}

PathGrid floor_plan() {
    PathGrid grid({61, 26}, {cell, cell});
    grid.fill({0, 0}, {60, 25}, PathGrid::blocked);
    for (const int left : {1, 21, 41}) grid.fill({left, 1}, {left + 18, 24}, 1);
    constexpr weft::IVec2 walls[][2] = {
        {{24, 4}, {25, 5}},   {{29, 4}, {36, 4}},   {{36, 5}, {36, 9}},   {{21, 10}, {26, 10}}, {{30, 9}, {31, 10}},
        {{26, 14}, {26, 20}}, {{27, 20}, {30, 20}}, {{31, 14}, {32, 15}}, {{36, 14}, {39, 14}}, {{34, 19}, {35, 21}},
        {{41, 6}, {47, 6}},   {{50, 6}, {56, 6}},   {{44, 12}, {59, 12}}, {{50, 16}, {50, 21}}, {{44, 18}, {46, 19}}};
    for (const auto& [first, last] : walls) grid.fill(first, last, PathGrid::blocked);
    grid.fill({53, 16}, {56, 19}, 6); // mud
    return grid;
}

// Steering: behaviours are components, and their wishes add up.

void stock_pond(Commands commands, const PathGrid& grid, weft::Random& random) {
    const weft::StayWithin pond{.area = rooms[0].grown(-8)};
    const weft::Entity pike = commands.spawn(Transform{rooms[0].center()}, Steering{.max_speed = 60}, weft::Wander{},
                                             pond, Shape::circle(11, colors::red));
    for (int count = 0; count < 220; ++count) {
        commands.spawn(Transform{somewhere_in(rooms[0], grid, random)}, Fish{},
                       Steering{.max_speed = 130, .acceleration = 400, .turn_speed = 10}, weft::Wander{.weight = 0.5F},
                       weft::Flee{.entity = pike, .range = 110, .weight = 2}, weft::Separation{20, 1}, pond);
    }
}

// Paths and sight: guards walk from place to place, and make for the thief when they see it.

void post_guards(Commands commands, const PathGrid& grid, weft::Random& random) {
    commands.spawn(Transform{{770, 470}}, Thief{}, Steering{.max_speed = 110}, weft::Wander{}, weft::AvoidWalls{6},
                   Shape::circle(6, colors::white));
    for (int count = 0; count < 3; ++count) {
        commands.spawn(Transform{somewhere_in(rooms[1], grid, random)}, Steering{.max_speed = 60},
                       weft::Path{.radius = 8}, weft::FollowPath{}, weft::AvoidWalls{8},
                       weft::ViewCone{.range = 150, .angle = weft::math::radians(75), .turn_speed = 4},
                       Shape::circle(8, colors::gold));
    }
}

void patrol(Query<weft::Path, Shape, const weft::ViewCone, const Transform> guards,
            Query<const Transform, With<Thief>> thieves, const PathGrid& grid, weft::Random& random) {
    const Vec2 thief = thieves.get<Transform>(thieves.single()).position;
    for (auto [guard, path, shape, cone, eye] : guards) {
        const bool sees = weft::can_see(cone, eye, thief, grid);
        shape.color = sees ? colors::red : colors::gold;
        if (sees) path.goal = thief;
        if (!path.goal || path.arrived()) path.goal = somewhere_in(rooms[1], grid, random);
    }
}

// A flow field: one search serves the whole swarm. The bait moves on when the swarm has had time to reach it.

void release_swarm(Commands commands) {
    commands.spawn(Transform{{1150, 460}}, Bait{}, Shape::circle(6, colors::white));
    for (int count = 0; count < 400; ++count) {
        commands.spawn(Transform{{1010, 60}}, Steering{.max_speed = 90}, weft::FollowFlow{}, weft::Separation{11},
                       weft::AvoidWalls{3}, Shape::circle(2.5F, colors::pink));
    }
}

void lure(Query<Transform, With<Bait>> baits, weft::FlowField& field, const PathGrid& grid, weft::Random& random,
          const weft::Time& time) {
    Transform& bait = baits.get<Transform>(baits.single());
    if (time.tick % 720 == 719) bait.teleport(somewhere_in(rooms[2], grid, random));
    field.goals = {bait.position};
}

void show(weft::Canvas& canvas, const weft::World& world, const weft::Interpolation& interpolation) {
    weft::debug::ai(canvas, world,
                    {.interpolation = &interpolation,
                     .colors = {.blocked = colors::dark_gray, .flow_far = colors::blue.with_alpha(0.3F)},
                     .layer = -1});
    for (auto [fish, transform] : world.query<const Transform, With<Fish>>()) {
        const Transform at = interpolation.of(fish, transform);
        canvas.triangle(at.apply({6, 0}), at.apply({-5, 3.5F}), at.apply({-5, -3.5F}), {.color = colors::sky});
    }
    const char* captions[] = {"Wander, flee and separation", "Paths and view cones", "A flow field"};
    for (std::size_t room = 0; room < 3; ++room)
        weft::debug::label(canvas, captions[room], {rooms[room].center().x, 540}, {.size = 20});
}

int main(int argc, char** argv) {
    weft::App app({.title = "AI", .size = {1220, 564}}, argc, argv);
    weft::add_ai(app);
    app.world().insert_resource(floor_plan());
    app.world().insert_resource(weft::FlowField{});
    app.add_system<stock_pond>(Phase::Start);
    app.add_system<post_guards>(Phase::Start);
    app.add_system<release_swarm>(Phase::Start);
    app.add_system<patrol>(Phase::Update);
    app.add_system<lure>(Phase::Update);
    app.add_system<show>(Phase::Draw);
    return app.run();
}

// Guards on a state machine and a thief on a tree share a small budget for paths, while a swarm follows a flow field
// that takes several ticks to build, and doors open and shut.

#include <determinism/scene.hpp>

#include <weft/ai.hpp>
#include <weft/scene/motion.hpp>

namespace hunt {
namespace {

using weft::Path, weft::PathGrid, weft::Query, weft::Random, weft::Steering, weft::Transform, weft::Vec2;

struct Creature {
    Path& path;
    Steering& steering;
    const PathGrid& grid;
    Random& random;
    bool alarmed = false;
    Vec2 enemy;
};

void pick_a_goal(Creature& self) {
    const int x = self.random.range(0, self.grid.size().x);
    const int y = self.random.range(0, self.grid.size().y);
    self.path.goal = self.grid.center_of({x, y});
}

bool is_alarmed(Creature& self) {
    return self.alarmed;
}

weft::StateMachine<Creature> guard_machine() {
    const auto chase = [](Creature& self) { self.path.goal = self.enemy; };
    const auto lost = [](Creature& self) { return !self.alarmed; };
    weft::StateMachine<Creature>::Definition guard{.name = "guard"};
    guard.states.push_back({.name = "calm", .transitions = {{.to = "chase", .when = is_alarmed}}});
    guard.states.push_back(
        {.name = "patrol", .parent = "calm", .enter = pick_a_goal, .transitions = {{.to = "patrol", .after = 0.7F}}});
    guard.states.push_back(
        {.name = "chase", .update = chase, .transitions = {{.to = "calm", .when = lost, .after = 0.3F}}});
    return weft::StateMachine<Creature>(guard);
}

weft::BehaviorTree<Creature> thief_tree() {
    using Tree = weft::BehaviorTree<Creature>;
    const auto pace = [](float speed) { return [speed](Creature& self) { self.steering.max_speed = speed; }; };
    const Tree::Node bolt = Tree::sequence(
        "bolt", {Tree::condition("alarmed", is_alarmed), Tree::action("run", pace(220)), Tree::wait(0.2F)});
    const Tree::Node prowl =
        Tree::sequence("prowl", {Tree::action("walk", pace(120)), Tree::action("pick", pick_a_goal), Tree::wait(0.6F)});
    return {"thief", Tree::selector("", {Tree::cooldown(0.5F, bolt), prowl})};
}

void populate(weft::World& world) {
    world.insert_resource(PathGrid::from_rows({"......#.........", "..33..#..##..9..", "..33.....##..9..",
                                               "......#.........", "###.#####.######", "......#.........",
                                               ".#..#.#...#..2..", "..........#..2..", "......#........."}));
    world.insert_resource(weft::PathBudget{.nodes_per_tick = 25});
    world.insert_resource(weft::FlowField{.nodes_per_tick = 40});
    const weft::Entity thief = world.spawn(Transform{{120, 24}}, Steering{}, Path{.radius = 5}, weft::FollowPath{},
                                           weft::AvoidWalls{5}, weft::TreeProgress{});
    for (const Vec2 post : {Vec2{8, 8}, {230, 10}, {120, 56}, {200, 130}})
        world.spawn(Transform{post}, Steering{90, 500}, Path{.radius = 6}, weft::FollowPath{}, weft::AvoidWalls{6},
                    weft::Separation{14}, weft::ViewCone{.range = 110, .turn_speed = 7}, weft::MachineProgress{});
    for (int count = 0; count < 40; ++count)
        world.spawn(Transform{{40, 120}}, Steering{.turn_speed = 9}, weft::FollowFlow{}, weft::Separation{6},
                    weft::Wander{.weight = 0.3F}, weft::AvoidWalls{2});
    const weft::Rect yard{{0, 0}, {256, 144}};
    world.spawn(Transform{{100, 30}}, Steering{}, weft::Wander{}, weft::Flee{.entity = thief, .range = 60},
                weft::StayWithin{yard});
    world.spawn(Transform{}, Steering{}, weft::Arrive{.entity = thief, .distance = 10});
    world.spawn(Transform{}, weft::Velocity{{700, 430}}, Steering{}, weft::Seek{.entity = thief},
                weft::BounceWithin{yard, 0.8F});
}

void work_doors(PathGrid& grid, const weft::Time& time) {
    grid.set_cost({3, 4}, time.tick % 50 < 30 ? 1 : PathGrid::blocked);
    grid.set_cost({6, 2}, time.tick % 37 < 12 ? PathGrid::blocked : 1);
}

struct Think {
    weft::StateMachine<Creature> machine = guard_machine();
    weft::BehaviorTree<Creature> tree = thief_tree();

    void update(Query<weft::MachineProgress, Path, Steering, const weft::ViewCone, const Transform> guards,
                Query<weft::TreeProgress, Path, Steering, const Transform> thieves, weft::FlowField& field,
                const PathGrid& grid, Random& random, const weft::Time& time) const {
        const Vec2 thief = thieves.get<Transform>(thieves.single()).position;
        field.goals = {thief};
        bool seen = false;
        for (auto [entity, progress, path, steering, cone, eye] : guards) {
            const bool sees = weft::can_see(cone, eye, thief, grid);
            seen = seen || sees;
            machine.update(progress, Creature{path, steering, grid, random, sees, thief}, time);
        }
        for (auto [entity, progress, path, steering, place] : thieves)
            tree.tick(progress, Creature{path, steering, grid, random, seen}, time);
    }
};

void build(weft::Simulation& simulation) {
    weft::add_ai(simulation);
    simulation.add_system<populate>(weft::Phase::Start);
    simulation.add_system<work_doors>(weft::Phase::Update);
    simulation.add_system(weft::Phase::Update, Think{});
}

const determinism::Registration registration({.name = "hunt", .build = build, .ticks = 180});

} // namespace
} // namespace hunt

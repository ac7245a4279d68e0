// Guards on a state machine and a hound on a behaviour tree watch a thief. F1 and then Brains shows what they think.
#include <weft/ai.hpp>
#include <weft/weft.hpp>

struct Thief {
    weft::Vec2 position;
};

struct Post {
    weft::Vec2 home;
};

/// All that a state or a leaf can reach. It is made afresh for each entity in each tick.
struct Watcher {
    weft::Transform& place;
    weft::Shape& look;
    weft::Vec2 home;
    weft::Vec2 thief;
    float dt;

    /// True on arriving.
    bool walk(weft::Vec2 to, float speed) {
        place.position = weft::move_towards(place.position, to, speed * dt);
        return place.position == to;
    }
};

// A tree's file can set the fields of these two.

struct Near {
    float range = 140;

    bool operator()(const Watcher& self) const { return weft::distance(self.place.position, self.thief) < range; }
};

struct Run {
    float speed = 90;
    float seconds = 60;

    weft::NodeStatus operator()(Watcher& self, weft::Elapsed elapsed) const {
        return self.walk(self.thief, speed) || elapsed.passed(seconds) ? weft::NodeStatus::Success
                                                                       : weft::NodeStatus::Running;
    }
};

weft::NodeStatus go_home(Watcher& self) {
    return self.walk(self.home, 70) ? weft::NodeStatus::Success : weft::NodeStatus::Running;
}

const weft::StateMachine<Watcher> guard({
    .name = "guard",
    .states = {{.name = "calm", .transitions = {{.to = "alert", .when = Near{}}}},
               {.name = "return",
                .parent = "calm",
                .update = go_home,
                .transitions = {{.to = "watch",
                                 .when = [](Watcher& self) { return self.place.position == self.home; }}}},
               {.name = "watch", .parent = "calm"},
               {.name = "alert",
                .enter = [](Watcher& self) { self.look.color = weft::colors::red; },
                .exit = [](Watcher& self) { self.look.color = weft::colors::sky; },
                .transitions = {{.to = "calm", .when = std::not_fn(Near{200}), .after = 1}}},
               {.name = "shout", .parent = "alert", .transitions = {{.to = "chase", .after = 0.5F}}},
               {.name = "chase", .parent = "alert", .update = Run{}}},
});

using Tree = weft::BehaviorTree<Watcher>;
const Tree::Leaves leaves{Tree::condition("near", Near{}), Tree::action("run", Run{}),
                          Tree::action("go_home", go_home)};

void sneak(Thief& thief, const weft::Time& time) {
    const auto phase = static_cast<float>(time.seconds()) / 2;
    thief.position = {640 + 300 * weft::math::sin(phase), 320 + 170 * weft::math::sin(2 * phase)};
}

void run_guards(weft::Query<weft::MachineProgress, weft::Transform, weft::Shape, const Post> guards, const Thief& thief,
                const weft::Time& time) {
    for (auto [entity, progress, place, look, post] : guards)
        guard.update(progress, Watcher{place, look, post.home, thief.position, time.dt}, time);
}

void run_hounds(weft::Query<weft::TreeProgress, weft::Transform, weft::Shape, const Post> hounds, const Thief& thief,
                const weft::Trees& trees, const weft::Time& time) {
    const Tree hound = trees.get<Watcher>("hound.json", leaves).value();
    for (auto [entity, progress, place, look, post] : hounds)
        hound.tick(progress, Watcher{place, look, post.home, thief.position, time.dt}, time);
}

void populate(weft::World& world) {
    world.insert_resource(Thief{});
    for (const weft::Vec2 home : {weft::Vec2{450, 130}, {860, 140}, {470, 480}, {850, 480}})
        world.spawn(weft::Transform{home}, weft::Shape::circle(14, weft::colors::sky), Post{home},
                    weft::MachineProgress{});
    const weft::Vec2 kennel{660, 440};
    world.spawn(weft::Transform{kennel}, weft::Shape::rectangle({28, 20}, weft::colors::orange), Post{kennel},
                weft::TreeProgress{});
}

void draw_thief(weft::Canvas& canvas, const Thief& thief) {
    canvas.circle(thief.position, 9);
}

int main(int argc, char** argv) {
    weft::App app({.title = "Brains", .size = {1280, 720}}, argc, argv);
    weft::add_ai(app);
    app.add_system<populate>(weft::Phase::Start);
    app.add_system<sneak>(weft::Phase::Update);
    app.add_system<run_guards>(weft::Phase::Update);
    app.add_system<run_hounds>(weft::Phase::Update);
    app.add_system<draw_thief>(weft::Phase::Draw);
    return app.run();
}

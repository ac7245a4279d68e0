#include "journey.hpp"

#include "hero.hpp"
#include "rooms.hpp"
#include "walls.hpp"

#include <weft/net/players.hpp>
#include <weft/net/replication.hpp>
#include <weft/save/prefab.hpp>
#include <weft/sim/input.hpp>
#include <weft/sim/messages.hpp>
#include <weft/tilemap/levels.hpp>

#include <set>

namespace dungeon {
namespace {

using weft::MessageReader, weft::net::Players;

constexpr float seconds_of_victory = 4;
constexpr float seconds_of_ending = 5;
constexpr float seconds_of_grace = 2;
constexpr float shrine_reach = 44;
constexpr Vec2 before_shrine{0, 14};

/// Just inside its left wall.
Vec2 way_into(World& world, AssetId map, const std::string& name) {
    std::string names;
    for (auto [entity, from, room, outline, transform] :
         world.query<const weft::FromLevel, const Room, const weft::Outline, const Transform>()) {
        const Rect bounds = bounds_of(outline, transform);
        if (from.name == name) return {bounds.left() + 40, bounds.center().y};
        names += (names.empty() ? "" : ", ") + from.name;
    }
    throw weft::Error(weft::concat(map.path(), " has no room '", name, "'; it has ", names));
}

struct StageSetter {
    AssetId map;
    std::string first_room;

    void update(World& world, const weft::Levels& levels) const {
        const Screen screen = world.resource<State<Screen>>().current;
        if (screen == Screen::Ending) return;
        for (auto [entity] : world.query<With<Transform>>()) world.destroy(entity);
        world.resource<Party>() = {};
        if (screen == Screen::Playing) {
            levels.spawn(world, map);
            const Entity start = world.query<With<Start>>().first();
            if (!start) throw weft::Error(weft::concat(map.path(), " has no object of class \"Start\""));
            if (!first_room.empty()) world.get<Transform>(start).position = way_into(world, map, first_room);
        }
        survey(world);
    }
};

bool pressed_by_anyone(const Players& players, const weft::Input& input) {
    for (const int player : players.present)
        if (input.player(player).pressed(Action::Slash) || input.player(player).pressed(Action::Dodge)) return true;
    return false;
}

void obey_menus(MessageReader<NewGame> new_games, MessageReader<ShowTitle> titles, const Players& players,
                const weft::Input& input, const Party& party, const Time& time, State<Screen>& screen) {
    const bool wanted = !new_games.empty() || (screen.current == Screen::Title && pressed_by_anyone(players, input));
    if (wanted && can_begin(screen, time)) screen.set(Screen::Playing);
    if (screen.current == Screen::Playing && party.won && seconds_since(*party.won, time) >= seconds_of_victory)
        screen.set(Screen::Ending);
    if (!titles.empty()) screen.set(Screen::Title);
}

/// Beside the nearest hero who stands, or else at the last shrine.
Vec2 rallying_point(World& world, Vec2 from = {}) {
    if (const auto companion = nearest_hero(world.query<const Hero, const Health, const Transform>(), from))
        return companion->place;
    if (const auto* shrine = world.try_get<const Transform>(world.resource<Party>().shrine))
        return shrine->position + before_shrine;
    const auto* start = world.try_get<const Transform>(world.query<With<Start>>().first());
    return start != nullptr ? start->position : Vec2{};
}

/// Gives each player a hero, and takes away those of players who have left.
void muster(World& world, const weft::Prefabs& prefabs) {
    const std::vector<int>& present = world.resource<Players>().present;
    std::set<int> missing(present.begin(), present.end());
    for (auto [entity, hero] : world.query<const Hero>())
        if (missing.erase(hero.player) == 0) world.destroy(entity);
    // In company, a newcomer may be put into a fight.
    const float mercy = present.size() > 1 ? seconds_of_grace : 0.5F;
    for (const int player : missing) {
        const Vec2 place = rallying_point(world);
        prefabs.spawn(world, "prefabs/hero.json", Transform{.position = place}, weft::net::Owner{player},
                      weft::Override(&Hero::player, player),
                      weft::Override(&Health::safe_until, tick_after(mercy, world.resource<Time>())));
    }
}

void raise_the_fallen(World& world) {
    const Time& time = world.resource<Time>();
    Party& party = world.resource<Party>();
    const auto heroes = world.query<const Hero, const Health, const Transform>();
    const bool one_stands = nearest_hero(heroes, {}).has_value();
    if (one_stands || heroes.empty() || party.won) {
        party.defeated.reset();
    } else if (!party.defeated) {
        party.defeated = time.tick;
        ++party.defeats;
    }
    if (one_stands && !party.won) ++party.ticks;

    const bool retry =
        can_retry(party, time) && pressed_by_anyone(world.resource<Players>(), world.resource<weft::Input>());
    for (auto [entity, hero, health, pose, transform] : world.query<Hero, Health, Pose, Transform>()) {
        const bool rested = one_stands && pose.act == Act::Fall && pose.seconds(time) >= Hero::seconds_to_rise;
        if (health.alive() || !(retry || rested || party.won)) continue;
        if (!party.won) transform.teleport(rallying_point(world, transform.position));
        health.points = retry ? health.most : health.most / 2;
        health.safe_until = tick_after(seconds_of_grace, time);
        hero.arrows = math::max(hero.arrows, Hero::most_arrows / 2);
        hero.can_attack = hero.can_dodge = tick_after(0.2F, time);
        pose.begin(Act::Idle, time);
        world.send(Happening{What::Rise, transform.position, {}, entity});
    }
}

void outfit_heroes(Query<Hero, Health> heroes, const Party& party) {
    for (auto [entity, hero, health] : heroes) {
        if (party.boots) hero.speed = 112;
        if (health.most == 2 * party.hearts) continue;
        health.most = 2 * party.hearts;
        if (health.alive()) health.points = health.most;
    }
}

void tend_shrines(Query<Shrine, const Transform> shrines, Query<Hero, Health, const Transform> heroes, Party& party,
                  EventWriter<Happening> happenings, EventWriter<Milestone> milestones) {
    for (auto [entity, shrine, place] : shrines) {
        for (auto [visitor, hero, health, transform] : heroes) {
            if (!health.alive() || weft::distance(place.position, transform.position) > shrine_reach) continue;
            if (shrine.lit && health.points == health.most && hero.arrows == Hero::most_arrows) continue;
            if (!shrine.lit || health.points < health.most) {
                happenings.send({What::Shrine, place.position, {}, visitor});
                milestones.send({});
            }
            if (!shrine.lit) party.shrine = entity;
            shrine.lit = true;
            health.points = health.most;
            hero.arrows = Hero::most_arrows;
        }
    }
}

} // namespace

bool can_begin(const State<Screen>& screen, const Time& time) {
    const bool has_ended =
        screen.current == Screen::Ending && static_cast<float>(screen.age) * time.dt >= seconds_of_ending;
    return screen.current == Screen::Title || has_ended;
}

bool can_retry(const Party& party, const Time& time) {
    return party.defeated && seconds_since(*party.defeated, time) >= 1.5F;
}

void add_journey(Simulation& simulation, AssetId map, const std::string& first_room) {
    simulation.add_state(first_room.empty() ? Screen::Title : Screen::Playing);
    simulation.world().insert_resource(Party{});

    const auto entering = weft::Condition::on<State<Screen>>([](const State<Screen>& now) { return now.age == 0; });
    const auto past_the_title =
        weft::Condition::on<State<Screen>>([](const State<Screen>& now) { return now.current != Screen::Title; });
    const weft::SystemOptions playing{.when = weft::in_state(Screen::Playing)};
    simulation.add_system(Phase::Input, StageSetter{map, first_room}, {.when = entering});
    simulation.add_system<muster>(Phase::Input, {.when = past_the_title});
    simulation.add_system<raise_the_fallen>(Phase::Input, playing);
    simulation.add_system<outfit_heroes>(Phase::Input);
    simulation.add_system<tend_shrines>(Phase::Update);
    simulation.add_system<obey_menus>(Phase::Update);
}

} // namespace dungeon

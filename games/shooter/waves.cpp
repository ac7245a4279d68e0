#include "waves.hpp"

#include "collision.hpp"
#include "enemies.hpp"
#include "flight.hpp"
#include "match.hpp"

#include <algorithm>

namespace shooter {
namespace {

void spawn_wave(int number, const weft::Prefabs& prefabs, const Commands& commands) {
    const weft::Prefab file = prefabs.get("campaign.json").value();
    const auto* campaign = file.try_get<Campaign>();
    if (campaign == nullptr || campaign->waves.empty()) throw weft::Error("campaign.json lists no waves");
    prefabs.spawn(commands, campaign->waves[static_cast<std::size_t>(number - 1) % campaign->waves.size()]);
}

void call_off_waves(Query<With<Wave>> waves, Commands commands) {
    waves.each([&](Entity wave) { commands.destroy(wave); });
}

void begin_campaign(Progress& progress, const weft::Prefabs& prefabs, Commands commands) {
    progress.wave = progress.first_wave;
    spawn_wave(progress.wave, prefabs, commands);
}

void send_next(Squad& squad, const weft::Prefab& prefab, weft::Random& random, const Commands& commands) {
    const float x = squad.x + squad.step * static_cast<float>(squad.sent) + squad.scatter * random.range(-1.0F, 1.0F);
    const auto* collider = prefab.try_get<Collider>();
    const float out_of_sight = arena.top() - 2 * (collider == nullptr ? 0 : radius_of(*collider));
    const auto enter = [&](float side) {
        prefab.spawn(commands, Transform{.position = {arena.center().x + x * side, out_of_sight}},
                     veered(prefab, squad.veer * side));
    };
    enter(1);
    if (squad.mirrored) enter(-1);
    ++squad.sent;
}

void send_squads(Query<Wave> waves, const weft::Time& time, weft::Random& random, const weft::Prefabs& prefabs,
                 Commands commands) {
    for (auto [entity, wave] : waves) {
        wave.age += time.dt;
        for (Squad& squad : wave.squads) {
            while (squad.sent < squad.count && wave.age >= squad.at + squad.gap * static_cast<float>(squad.sent))
                send_next(squad, prefabs.get(squad.prefab).value(), random, commands);
        }
    }
}

void advance_when_clear(Query<const Wave> waves, Query<With<Enemy>> enemies, Progress& progress,
                        const weft::Prefabs& prefabs, Commands commands) {
    if (!enemies.empty()) return;
    for (auto [entity, wave] : waves) {
        if (std::ranges::any_of(wave.squads, [](const Squad& squad) { return squad.sent < squad.count; })) continue;
        commands.destroy(entity);
        ++progress.wave;
        spawn_wave(progress.wave, prefabs, commands);
    }
}

} // namespace

void add_waves(weft::App& app, int first_wave) {
    app.world().insert_resource(Progress{.first_wave = first_wave});
    app.add_system<call_off_waves>(Phase::Update, {.when = weft::on_exit(Screen::Playing)});
    app.add_system<begin_campaign>(Phase::Update, {.when = weft::on_enter(Screen::Playing)});
    app.add_system<send_squads>(Phase::Update);
    app.add_system<advance_when_clear>(Phase::Update);
}

} // namespace shooter

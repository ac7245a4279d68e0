#include "dots.hpp"

#include <weft/app/online.hpp>
#include <weft/ecs.hpp>
#include <weft/scene/transform.hpp>
#include <weft/sim/input.hpp>
#include <weft/sim/messages.hpp>

namespace dots {
namespace {

using weft::EventReader, weft::Phase, weft::Query, weft::Transform;

void seat(EventReader<weft::net::PlayerJoined> arrivals, EventReader<weft::net::PlayerLeft> departures,
          Query<const Dot> all, weft::Commands commands) {
    for (const auto& [player] : departures)
        for (auto [entity, dot] : all)
            if (dot.player == player) commands.destroy(entity);
    for (const auto& [player] : arrivals) commands.spawn(Dot{player}, Transform{}, weft::net::Owner{player});
}

void steer(Query<const Dot, Transform> all, const weft::Input& input) {
    for (auto [entity, dot, at] : all) at.position += input.player(dot.player).axis2(Action::Move) * 5;
}

void warp(weft::MessageReader<Warp> warps, Query<const Dot, Transform> all, Board& board) {
    for (const auto& [player, wish] : warps) {
        ++board.warps;
        for (auto [entity, dot, at] : all)
            if (dot.player == player) at = {.position = wish.to, .teleports = at.teleports + 1};
    }
}

void beat(const weft::Time& time, weft::EventWriter<Beat> beats) {
    beats.send({time.tick});
}

} // namespace

void add_game(weft::App& app, Model model, float keep_seat) {
    app.bind(Action::Move, weft::arrow_keys);
    app.add_system(Phase::Start, [](weft::World& world) { world.insert_resource(Board{}); });
    app.add_system<seat>(Phase::Update);
    app.add_system<steer>(Phase::Update);
    app.add_system<warp>(Phase::Update);
    app.add_system<beat>(Phase::Update);
    if (model == Model::Rollback) {
        weft::add_rollback(app, {.max_players = 3, .reconnect_for = keep_seat});
        return;
    }
    weft::net::Replication shared;
    shared.appearance().components<Dot>().resources<Board>().messages<Warp>().authority_only<seat, warp>();
    weft::add_replication(app, shared, {.reconnect_for = keep_seat});
}

} // namespace dots

#include "game.hpp"

namespace net = weft::net;
using weft::App, weft::Commands, weft::EventReader, weft::Phase, weft::Query, weft::add_rollback;

namespace {

void seat_players(EventReader<net::PlayerJoined> arrivals, EventReader<net::PlayerLeft> departures,
                  Query<const Paddle> paddles, Commands commands) {
    for (const auto& [player] : arrivals)
        if (player != 0) spawn_paddle(commands, player); // The court comes with the first.
    for (const auto& [player] : departures)
        for (auto [entity, paddle] : paddles)
            if (player != 0 && paddle.player == player) commands.destroy(entity);
}

} // namespace

void add_online(App& app) {
    add_rollback(app, {.max_players = 2});
    app.add_system<seat_players>(Phase::Update);
}

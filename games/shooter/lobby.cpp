// The title screen's way into a match, and what it shows in one.

#include "match.hpp"
#include "menus.hpp"
#include "view.hpp"

#include <weft/app/online.hpp>
#include <weft/app/settings_screen.hpp>

namespace shooter {
namespace {

using weft::Online, weft::Ui;

constexpr std::uint16_t usual_port = 7777;

void offer_matches(Lobby& lobby, Online& online, Ui& ui) {
    // Also when a match has ended by itself, to say why.
    if (!online.problem().empty()) lobby.open = true;
    if (!lobby.open || online.in_match()) return;

    const auto menu = ui.panel("online", menu_at(300));
    if (ui.button("Host a match")) online.host({.port = usual_port});
    const bool entered = ui.text_input("", lobby.address, {.id = "Address", .hint = "The host's address"}).submitted;
    if (ui.button("Join", {.enabled = !lobby.address.empty()}) || entered) {
        const bool has_port = lobby.address.find(':') != std::string::npos;
        online.join({.address = has_port ? lobby.address : weft::concat(lobby.address, ':', usual_port)});
    }
    if (ui.button("Back") || ui.back()) {
        lobby.open = false;
        // Which clears the problem.
        online.leave();
    }
    if (!online.problem().empty()) ui.label(online.problem(), {.color = weft::colors::orange, .size = 16, .wrap = 280});
}

/// The simulation knows of nobody until its first tick, which waits for them.
std::vector<int> company(const weft::net::Players& players, const Online& online) {
    if (online.status().stage != weft::net::Stage::Waiting) return players.present;
    std::vector<int> known{online.local_player()};
    for (const weft::net::PeerStatus& peer : online.status().peers)
        if (peer.player >= 0) known.push_back(peer.player);
    return known;
}

void show_company(const weft::net::Players& players, const Online& online, const weft::FrameTime& frame,
                  weft::Canvas& canvas, Ui& ui) {
    if (!online.in_match()) return;
    constexpr std::array<float, player_count> places{-280, 280, -480, 480};
    for (const int player : company(players, online)) {
        const float aside = places.at(static_cast<std::size_t>(player));
        draw_idling_ship(canvas, player, arena.center().x + aside, frame);
        const std::string name = weft::concat("PLAYER ", player + 1);
        const auto caption = ui.panel(name, text_at({aside, 520}));
        ui.label(name, {.color = color_of_player(player), .size = 20, .bold = true});
        if (player == online.local_player()) ui.label("You", {.size = 16});
    }
}

void offer_to_start(Online& online, Ui& ui, weft::Messages& messages, weft::SettingsScreen& settings) {
    if (!online.in_match()) return;
    const bool waiting = online.status().stage == weft::net::Stage::Waiting;
    // Two panels, so that Start has the focus when it comes.
    const auto menu = ui.panel(waiting ? "waiting" : "match", menu_at(330));
    if (!waiting && ui.button("Start")) messages.send(NewGame{});
    if (ui.button("Settings")) settings.open = true;
    if (ui.button("Leave the match")) online.leave();
    if (!waiting && online.port() != 0)
        ui.label(weft::concat("Hosting on port ", online.port()), {.color = dim_text, .size = 16});
}

} // namespace

void add_lobby(weft::App& app) {
    app.view().insert_resource(Lobby{});
    const weft::SystemOptions on_title{.when = weft::in_state(Screen::Title)};
    app.add_system<offer_matches>(Phase::Draw, on_title);
    app.add_system<show_company>(Phase::Draw, on_title);
    app.add_system<offer_to_start>(Phase::Draw, on_title);
}

} // namespace shooter

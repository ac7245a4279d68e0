#include "match.hpp"

#include "controls.hpp"

#include <weft/net/players.hpp>

#include <algorithm>

namespace shooter {
namespace {

using weft::MessageReader, weft::State;

constexpr int starting_lives = 3;
constexpr int seconds_to_mourn = 2;

void join(Pilot& pilot) {
    pilot = {.player = pilot.player, .joined = true, .lives = starting_lives};
}

void obey_menus(MessageReader<NewGame> new_games, MessageReader<Restart> restarts, MessageReader<ShowTitle> titles,
                Crew& crew, State<Screen>& screen) {
    for (const auto& [sender, game] : new_games) {
        for (Pilot& pilot : crew.pilots) pilot.joined = pilot.player < game.players;
        screen.set(Screen::Playing);
    }
    if (!restarts.empty()) screen.set(Screen::Playing);
    if (!titles.empty()) screen.set(Screen::Title);
}

/// Fire joins the game, and starts one if none is going on.
void obey_fire_buttons(const weft::Input& input, const weft::Time& time, Crew& crew, State<Screen>& screen) {
    if (screen.current == Screen::GameOver && !can_play_again(screen, time)) return;
    for (Pilot& pilot : crew.pilots) {
        if (!input.player(pilot.player).pressed(Action::Fire)) continue;
        if (!pilot.joined) join(pilot);
        if (screen.current != Screen::Playing) screen.set(Screen::Playing);
    }
}

/// Whoever comes online is in the game at once, and whoever leaves takes their ship along.
void follow_players(EventReader<weft::net::PlayerJoined> arrivals, EventReader<weft::net::PlayerLeft> departures,
                    const weft::net::Players& players, State<Screen>& screen, Crew& crew, Commands commands) {
    for (const auto& [player] : departures) {
        if (crew.pilot(player).ship) commands.destroy(crew.pilot(player).ship);
        crew.pilot(player) = {.player = player};
    }
    // A dedicated server is left ready for the next to come.
    if (!departures.empty() && players.present.empty()) screen.set(Screen::Title);
    // The first player is at the title offline too, where it takes a press of fire to join.
    for (const auto& [player] : arrivals)
        if ((player > 0 || screen.current != Screen::Title) && !crew.pilot(player).joined) join(crew.pilot(player));
}

void clear_arena(Query<With<Transform>> everything, Commands commands) {
    everything.each([&](Entity entity) { commands.destroy(entity); });
}

void dismiss_crew(Crew& crew) {
    crew.pilots = Crew().pilots;
}

void ready_crew(const weft::net::Players& players, Crew& crew) {
    const bool online = players.present != std::vector{0};
    for (Pilot& pilot : crew.pilots) {
        if (online ? players.has(pilot.player) : pilot.joined)
            join(pilot);
        else
            pilot = {.player = pilot.player};
    }
}

void record_best_score(Crew& crew) {
    for (const Pilot& pilot : crew.pilots) crew.best_score = std::max(crew.best_score, pilot.score);
}

void end_when_all_are_lost(const Crew& crew, State<Screen>& screen) {
    const bool lost = std::ranges::all_of(crew.pilots, [](const Pilot& pilot) { return pilot.lives == 0; });
    if (lost && !screen.next) screen.set(Screen::GameOver);
}

} // namespace

bool can_play_again(const State<Screen>& screen, const weft::Time& time) {
    return screen.current == Screen::GameOver && screen.age >= seconds_to_mourn * time.rate;
}

void add_match(weft::App& app) {
    app.add_state(Screen::Title);
    app.world().insert_resource(Crew{});

    app.add_system<record_best_score>(Phase::Input, {.when = weft::on_exit(Screen::Playing)});
    app.add_system<clear_arena>(Phase::Input, {.when = weft::on_enter(Screen::Title)});
    app.add_system<dismiss_crew>(Phase::Input, {.when = weft::on_enter(Screen::Title)});
    app.add_system<clear_arena>(Phase::Input, {.when = weft::on_enter(Screen::Playing)});
    app.add_system<ready_crew>(Phase::Input, {.when = weft::on_enter(Screen::Playing)});
    app.add_system<follow_players>(Phase::Input);
    app.add_system<obey_fire_buttons>(Phase::Input);
    app.add_system<obey_menus>(Phase::Input);
    app.add_system<end_when_all_are_lost>(Phase::Late, {.priority = 1, .when = weft::in_state(Screen::Playing)});
}

} // namespace shooter

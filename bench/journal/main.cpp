// What a journal adds to a game's ticks at each pace, and how long it takes to read one.

#include <shooter/game.hpp>
#include <weft/sim/field_history.hpp>
#include <weft/sim/monkey.hpp>
#include <weft/weft.hpp>

#include <cstdio>
#include <ctime>

namespace {

using weft::JournalPace, weft::Tick;

/// Of this process, so that a busy machine matters less. Everything runs on one thread.
template <class Work>
double milliseconds_of(const Work& work) {
    const auto now = [] {
        std::timespec time{};
        clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
    };
    const double start = now();
    work();
    return now() - start;
}

void build_shooter(weft::App& app) {
    app.assets().add_root(SHOOTER_ASSETS);
    shooter::add_game(app);
}

struct Position {
    float x = 0, y = 0;
};
struct Speed {
    float x = 1, y = 2;
};

/// The first loop of examples/million.cpp, as a game.
void build_million(weft::App& app) {
    constexpr std::size_t movers = 1'000'000;
    app.world().spawn_many(std::vector<Position>(movers), std::vector<Speed>(movers));
    app.add_system(weft::Phase::Update, [](weft::Query<Position, const Speed> moving, const weft::Time& time) {
        moving.each([dt = time.dt](Position& position, const Speed& speed) {
            position.x += speed.x * dt;
            position.y += speed.y * dt;
        });
    });
}

void measure(const char* game, void (*build)(weft::App&), Tick ticks, JournalPace pace) {
    weft::App app({.headless = true, .threads = 1});
    build(app);
    weft::Simulation& simulation = app.simulation();
    auto& actions = app.view().resource<weft::Actions>();
    app.view().resource<weft::Bindings>().apply(actions);
    const weft::Monkey monkey{1, actions.declared()};
    simulation.start();

    std::optional<weft::Journal> journal;
    const double begin =
        milliseconds_of([&] { journal.emplace(simulation, weft::JournalOptions{.pace = pace, .new_game = true}); });
    double in_ticks = 0;
    double in_journal = 0;
    double worst = 0;
    for (Tick tick = 0; tick < ticks; ++tick) {
        const weft::TickInput input{monkey.play(tick)};
        double own = 0;
        const auto run = [&] {
            own = milliseconds_of([&] { simulation.tick(input).value(); });
            return weft::Result<>();
        };
        const double whole = milliseconds_of([&] { journal->tick(input, run).value(); });
        in_ticks += own;
        in_journal += whole - own;
        worst = std::max(worst, whole - own);
    }
    const double to_microseconds_each = 1e3 / static_cast<double>(ticks);
    std::printf("%-8s %-10s tick %6.1f us, journal %6.2f us, worst %5.2f ms, start %5.2f ms, %5.1f MiB", game,
                to_string(weft::value_of(pace)).c_str(), in_ticks * to_microseconds_each,
                in_journal * to_microseconds_each, worst, begin, static_cast<double>(journal->bytes()) / (1U << 20U));
    if (pace == JournalPace::Rare) {
        weft::FieldHistory history(*journal, {{}, "weft::Random"});
        std::printf(", a field's history %.0f ms", milliseconds_of([&] { history.update().value(); }));
        std::printf(", seek to the middle %.1f ms", milliseconds_of([&] { journal->seek(ticks / 2 - 1).value(); }));
    }
    std::printf("\n");
}

} // namespace

int main() {
    for (const JournalPace pace : {JournalPace::InputOnly, JournalPace::Rare, JournalPace::Frequent}) {
        measure("shooter", build_shooter, 36'000, pace);
        measure("million", build_million, 3'600, pace);
    }
}

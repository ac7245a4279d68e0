// Prints what a server's tick takes, and what a client is sent, while heroes run about a room and do not fight.

#include "../expedition.hpp"

#include <dungeon/swarm.hpp>

#include <iomanip>
#include <iostream>
#include <numeric>

namespace dungeon {
namespace {

constexpr int measured_seconds = 3;
constexpr int whole_swarm = 1100;

void measure(const char* room, int players) {
    Expedition party(room, players, {.lag = 0.1F});
    const auto received = [&] {
        return static_cast<double>(party.clients[0].session->status().peers.at(0).bytes_received) / 1000;
    };
    std::cout << std::fixed << std::setprecision(2) << "joining: " << std::chrono::duration<double>(party.now).count()
              << " s and " << received() << " kB\n";

    for (auto [entity, infestation] : party.server.world.query<Infestation>())
        infestation.pouring = whole_swarm - static_cast<int>(party.server.count<Beetle>());
    for (Machine& client : party.clients) client.roams = true;
    party.run(120);

    const double before = received();
    std::vector<double> milliseconds(std::size_t{60} * measured_seconds);
    for (double& tick : milliseconds) {
        party.run();
        tick = 1000 * party.server_seconds;
    }
    std::ranges::sort(milliseconds);
    const double mean =
        std::reduce(milliseconds.begin(), milliseconds.end()) / static_cast<double>(milliseconds.size());
    std::cout << "beetles: " << party.server.count<Beetle>() << "\nthe server's tick: " << mean << " ms, and "
              << milliseconds[milliseconds.size() * 99 / 100]
              << " at the 99th percentile\nto a client: " << (received() - before) / measured_seconds << " kB/s\n";
}

} // namespace
} // namespace dungeon

int main(int argc, char** argv) {
    try {
        if (argc != 3) throw weft::Error("usage: dungeon_load ROOM CLIENTS");
        dungeon::measure(argv[1], std::stoi(argv[2]));
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

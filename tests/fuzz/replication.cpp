// Messages from an admitted peer, towards a server or a client that is in the middle of a game.

#include "net/endpoint.hpp"
#include "net/replication/wire.hpp"

#include <weft/core/log.hpp>
#include <weft/net.hpp>
#include <weft/scene/systems.hpp>
#include <weft/scene/tile_grid.hpp>
#include <weft/scene/transform.hpp>
#include <weft/sim/messages.hpp>
#include <weft/sim/simulation.hpp>

#include <cstdlib>

namespace {

using namespace weft::net;
using detail::Endpoint, detail::PeerEvent, detail::Side;
namespace replica = detail::replica;

enum class Mood { Calm, Wild };

struct Diary {
    bool open = false;
    std::string text;
    weft::Entity about;
    std::vector<weft::Entity> friends;
};

void write_diaries(weft::MessageReader<Diary> diaries, weft::EventReader<PlayerJoined> joined, weft::Commands commands,
                   weft::EventWriter<Diary> events) {
    for (const auto& [player] : joined) commands.spawn(Owner{player}, weft::Transform{}, Diary{.text = "new"});
    for (const auto& [player, diary] : diaries) {
        commands.spawn(weft::Transform{}, diary);
        events.send(diary);
    }
}

Replication set_up(weft::Simulation& simulation) {
    weft::add_scene_systems(simulation);
    add_players(simulation);
    simulation.add_state(Mood::Calm);
    simulation.add_system<write_diaries>(weft::Phase::Update);
    Replication shared;
    shared.components<weft::Transform, weft::TileGrid, Diary>().quantize<weft::Transform>("position", 0.125);
    return shared.resources<Diary>().event_at<Diary>("about").messages<Diary>().area(100);
}

/// What lets the peer's next words count: a hello, or a welcome and an update that starts the game.
void open_honestly(Endpoint& endpoint, PeerId peer, bool as_server) {
    replica::BitWriter opening = replica::begin_message(as_server ? replica::Topic::Welcome : replica::Topic::Hello);
    if (as_server) opening.number(0, 3);
    opening.bits(1, 64);
    opening.number(2, 2);
    endpoint.send(peer, Delivery::Reliable, opening.written());
    if (!as_server) return;
    replica::BitWriter update = replica::begin_message(replica::Topic::Update);
    replica::write_update_header(update, {.tick = 1, .ready = true, .transit = 40});
    update.bit(false);
    endpoint.send(peer, Delivery::Reliable, update.written());
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, // NOLINT(readability-identifier-naming)
                                      std::size_t size) {
    weft::log::set_level(weft::log::Level::Off);
    if (size == 0) return 0;
    const bool as_server = (data[0] & 1U) != 0;
    weft::Simulation simulation;
    weft::Simulation other;
    const Replication shared = set_up(simulation);
    const std::string model = replica::Schema(set_up(other), other).model();

    TestNetwork network;
    std::unique_ptr<Link> host = network.listen();
    std::unique_ptr<Link> guest = network.dial();
    if (as_server) host.swap(guest);
    const std::unique_ptr<Session> victim = as_server ? join_replication(simulation, shared, std::move(host))
                                                      : host_replication(simulation, shared, std::move(host));
    Endpoint sender(std::move(guest), as_server ? Side::Host : Side::Guest, other, {}, model);

    Instant now{};
    std::optional<PeerId> peer;
    const auto run_frame = [&] {
        now += Instant(16'667);
        while (const std::optional<PeerEvent> event = sender.receive(now)) {
            if (event->kind != PeerEvent::Kind::Admitted) continue;
            peer = event->peer;
            open_honestly(sender, *peer, as_server);
        }
        sender.flush();
        const weft::Result<int> due = victim->advance(now);
        bool fine = static_cast<bool>(due);
        for (int left = fine ? *due : 0; fine && left > 0; --left) fine = static_cast<bool>(victim->tick({}));
        // A client may give up on its server, but nothing that a client says may stop a server.
        if (!fine && !as_server) std::abort();
        victim->flush();
    };
    for (int frame = 0; frame < 8; ++frame) run_frame();
    if (!peer || victim->status().stage != Stage::Playing) std::abort();

    // Each message has a byte for the frames that follow it, and one for its length.
    for (std::span<const std::byte> rest = std::as_bytes(std::span(data, size)).subspan(1); rest.size() > 2;) {
        const std::size_t length = std::min(std::to_integer<std::size_t>(rest[1]), rest.size() - 2);
        sender.send(*peer, Delivery::Reliable, rest.subspan(2, length));
        for (auto frames = std::to_integer<unsigned>(rest[0]) % 4; frames > 0; --frames) run_frame();
        rest = rest.subspan(2 + length);
    }
    for (int frame = 0; frame < 8; ++frame) run_frame();
    return 0;
}

// Messages from an admitted peer, towards a server or a client that is in the middle of a game. One byte chooses which.
// Each message then has two bytes: eleven bits of length, and above those the frames that follow it.

#include "common/target.hpp"
#include "net/endpoint.hpp"
#include "net/replication/wire.hpp"

#include <weft/net.hpp>
#include <weft/scene/systems.hpp>
#include <weft/scene/tile_grid.hpp>
#include <weft/scene/transform.hpp>
#include <weft/sim/messages.hpp>
#include <weft/sim/simulation.hpp>

namespace fuzz {
namespace {

using namespace weft::net;
using detail::Endpoint, detail::PeerEvent, detail::Side;
namespace replica = detail::replica;

constexpr Instant frame_time(16'667);
constexpr unsigned length_bits = 11;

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

struct Game : weft::Simulation {
    Game() {
        weft::add_scene_systems(*this);
        weft::add_players(*this);
        add_state(Mood::Calm);
        add_system<write_diaries>(weft::Phase::Update);
        shared.components<weft::Transform, weft::TileGrid, Diary>().quantize<weft::Transform>("position", 0.125);
        shared.resources<Diary>().event_at<Diary>("about").messages<Diary>().area(100);
    }

    Replication shared;
};

/// It passes for a server or a client of the game, and says what it is told to.
Endpoint make_puppet(std::unique_ptr<Link> link, Side side) {
    static Game game;
    static const std::string model = replica::Schema(game.shared, game).model();
    return {std::move(link), side, game, {}, model};
}

/// What lets the peer's next words count: a hello, or a welcome and an update that starts the game.
void open_honestly(Endpoint& endpoint, PeerId peer, bool as_server) {
    replica::BitWriter opening = replica::begin_message(as_server ? replica::Topic::Welcome : replica::Topic::Hello);
    if (as_server) opening.number(0, 3);
    opening.bits(1, 64);
    opening.number(2, 2);
    opening.bits(0, replica::era_bits);
    endpoint.send(peer, Delivery::Reliable, opening.written());
    if (!as_server) return;
    replica::BitWriter update = replica::begin_message(replica::Topic::Update);
    replica::write_update_header(update, {.tick = 1, .ready = true, .transit = 40});
    update.bit(false);
    endpoint.send(peer, Delivery::Reliable, update.written());
}

bool run_frame(Session& session, Instant now, const weft::TickInput& input = {}) {
    const weft::Result<int> due = session.advance(now);
    bool fine = static_cast<bool>(due);
    for (int left = fine ? *due : 0; fine && left > 0; --left) fine = static_cast<bool>(session.tick(input));
    session.flush();
    return fine;
}

/// Passes on what one end says, and adds it to a seed.
void relay(Endpoint& from, Endpoint& to, Instant now, std::string& seed) {
    while (const std::optional<PeerEvent> event = from.receive(now)) {
        if (event->kind != PeerEvent::Kind::Message) continue;
        to.send(PeerId{1}, event->delivery, event->bytes);
        replica::BitReader reader(event->bytes);
        const replica::Topic topic = replica::read_topic(reader);
        if (topic == replica::Topic::Hello || topic == replica::Topic::Welcome) continue;
        const std::size_t heading = event->bytes.size() | 1U << length_bits;
        seed += {static_cast<char>(heading), static_cast<char>(heading >> 8U)};
        seed += text_of(event->bytes);
    }
    to.flush();
}

} // namespace

Verdict try_input(std::string_view input) {
    if (input.empty()) return Verdict::Refused;
    const bool as_server = (input[0] & 1) != 0;
    Game game;
    TestNetwork network;
    std::unique_ptr<Link> host = network.listen();
    std::unique_ptr<Link> guest = network.dial();
    if (as_server) host.swap(guest);
    const std::unique_ptr<Session> victim = as_server ? join_replication(game, game.shared, std::move(host))
                                                      : host_replication(game, game.shared, std::move(host));
    Endpoint sender = make_puppet(std::move(guest), as_server ? Side::Host : Side::Guest);

    Instant now{};
    std::optional<PeerId> peer;
    bool parted = false;
    const auto run_frames = [&](std::size_t count) {
        for (; count > 0; --count) {
            now += frame_time;
            while (const std::optional<PeerEvent> event = sender.receive(now)) {
                parted |= event->kind == PeerEvent::Kind::Parted;
                if (event->kind != PeerEvent::Kind::Admitted) continue;
                peer = event->peer;
                open_honestly(sender, *peer, as_server);
            }
            sender.flush();
            require(run_frame(*victim, now) || as_server, "nothing that a client says stops a server");
        }
    };
    run_frames(8);
    require(peer && victim->status().stage == Stage::Playing, "an honest peer is let in");

    for (std::span<const std::byte> rest = bytes_of(input).subspan(1); rest.size() > 2 && !parted;) {
        const std::size_t heading = std::to_integer<std::size_t>(rest[0]) | std::to_integer<std::size_t>(rest[1]) << 8U;
        const std::size_t length = std::min(heading % (1U << length_bits), rest.size() - 2);
        sender.send(*peer, Delivery::Reliable, rest.subspan(2, length));
        run_frames((heading >> length_bits) % 4);
        rest = rest.subspan(2 + length);
    }
    run_frames(parted ? 1 : 8);
    bool has_heard = false;
    game.world().query<const Diary>().each([&](const Diary& diary) { has_heard |= diary.open; });
    return has_heard && !parted ? Verdict::Taken : Verdict::Refused;
}

/// What a real server and client say to each other in half a second.
std::vector<Seed> make_seeds() {
    Game served;
    Game shown;
    TestNetwork upstream;
    TestNetwork downstream;
    const std::unique_ptr<Session> server = host_replication(served, served.shared, upstream.listen());
    Endpoint facing_server = make_puppet(upstream.dial(), Side::Guest);
    Endpoint facing_client = make_puppet(downstream.listen(), Side::Host);
    const std::unique_ptr<Session> client = join_replication(shown, shown.shared, downstream.dial());

    weft::World& world = served.world();
    world.insert_resource(Diary{.text = "of all"});
    const weft::Entity map = world.spawn(weft::Transform{}, weft::TileGrid{}, Diary{.text = std::string(1500, 'a')});
    const weft::Entity walker = world.spawn(weft::Transform{}, Diary{.about = map});
    const weft::Entity visitor = world.spawn(weft::Transform{}, Diary{.friends = {map, walker}});
    world.set_parent(visitor, walker);

    Seed to_server{"good-to-a-server", {'\0'}};
    Seed to_client{"good-to-a-client", {'\1'}};
    for (int frame = 1; frame <= 30; ++frame) {
        world.get<weft::Transform>(walker).position.x += 1.5F;
        if (frame % 8 == 0) world.get<weft::TileGrid>(map).set({frame, 2}, {3});
        if (frame == 20) world.destroy(visitor);
        weft::TickInput input{{{.held = frame % 3 == 0, .steps = {frame, -1}}}};
        const Diary diary{.open = true, .text = "hi"};
        if (frame % 6 == 0) input.messages.push_back(weft::Message::from(weft::value_of(diary)));
        require(run_frame(*server, frame * frame_time), "an honest server runs");
        relay(facing_server, facing_client, frame * frame_time, to_client.bytes);
        require(run_frame(*client, frame * frame_time, input), "an honest client runs");
        relay(facing_client, facing_server, frame * frame_time, to_server.bytes);
    }
    return {to_server, to_client};
}

} // namespace fuzz

// An admitted peer's messages, towards a rollback host or guest.

#include "common/target.hpp"
#include "net/endpoint.hpp"
#include "net/rollback/packets.hpp"

#include <weft/net/players.hpp>
#include <weft/net/test_network.hpp>
#include <weft/save/save_file.hpp>
#include <weft/sim/messages.hpp>
#include <weft/sim/simulation.hpp>

#include <map>

namespace rollback_fuzz {

using namespace weft::net;
using detail::RollbackPacket, detail::Side;

struct Say {
    bool loudly = false;
    std::string words;
    std::map<int, std::vector<int>> numbers;
};

void hear(weft::World& world, weft::MessageReader<Say> said) {
    for (const auto& [player, say] : said) world.spawn(say);
}

struct Game : weft::Simulation {
    Game() : Simulation({.confirm_ticks = false}) {
        weft::add_players(*this);
        add_system<hear>(weft::Phase::Update);
    }
};

std::unique_ptr<Session> open_session(Game& game, std::unique_ptr<Link> link, bool hosting, bool host_plays) {
    const RollbackOptions options{.session = {.timeout = 1}, .local_player = host_plays, .desync_folder = ""};
    return (hosting ? host_rollback : join_rollback)(game, std::move(link), options);
}

class Trial {
public:
    Trial(bool towards_host, bool host_plays) : towards_host_(towards_host), host_plays_(host_plays) {
        std::unique_ptr<Link> hosts = network_.listen();
        std::unique_ptr<Link> guests = network_.dial();
        session_ = open_session(victim_, std::move(towards_host ? hosts : guests), towards_host, host_plays);
        puppet_.emplace(std::move(towards_host ? guests : hosts), towards_host ? Side::Guest : Side::Host, model_,
                        SessionOptions{}, "rollback at 60 ticks a second");
        model_.start();
        run(6);
    }

    /// The honest first word, after which the victim takes input.
    void open() {
        weft::ByteWriter packet;
        detail::begin_packet(packet, towards_host_ ? RollbackPacket::Hello : RollbackPacket::Welcome);
        if (!towards_host_) {
            packet.write(static_cast<std::uint8_t>(host_plays_ ? 1 : detail::host_has_no_seat));
            packet.write(std::uint64_t{1});
        }
        packet.write(std::uint64_t{0});
        if (!towards_host_) {
            packet.write_varint(0);
            packet.write(model_.world().hash());
        }
        say(packet.bytes(), !towards_host_);
        run(2);
    }

    /// No fuzzer would hit on a save's checksum, so it can have a good one added.
    void say(std::span<const std::byte> bytes, bool with_save) {
        weft::ByteWriter packet;
        packet.write_bytes(bytes);
        if (with_save) packet.write_bytes(weft::world_to_bytes(model_.world()).value());
        puppet_->send(peer_, Delivery::Reliable, packet.bytes());
        puppet_->flush();
    }

    void run(unsigned frames) {
        for (; frames > 0; --frames) {
            now_ += std::chrono::milliseconds(17);
            const weft::Result<int> due = session_->advance(now_);
            bool failed = !due;
            for (int tick = 0; !failed && tick < *due; ++tick) failed = !session_->tick({});
            fuzz::require(!failed || !towards_host_, "nothing that a guest says ends the host's match");
            session_->flush();
            while (const std::optional<detail::PeerEvent> event = puppet_->receive(now_)) {
                peer_ = event->peer;
                if (event->kind != detail::PeerEvent::Kind::Parted) continue;
                parted_ = true;
                fuzz::show_refusal(event->reason);
            }
            puppet_->flush();
        }
    }

    [[nodiscard]] bool parted() const { return parted_; }

private:
    bool towards_host_;
    bool host_plays_;
    bool parted_ = false;
    TestNetwork network_;
    Game victim_;
    Game model_;
    std::unique_ptr<Session> session_;
    std::optional<detail::Endpoint> puppet_;
    PeerId peer_{};
    Instant now_{};
};

} // namespace rollback_fuzz

// One byte chooses the side, whether the host plays, and the opening. Each message then has a byte for what follows it,
// and one for its length.
fuzz::Verdict fuzz::try_input(std::string_view input) {
    if (input.empty()) return Verdict::Refused;
    const auto setup = static_cast<std::uint8_t>(input[0]);
    rollback_fuzz::Trial trial((setup & 1U) == 0, (setup & 2U) == 0);
    if ((setup & 0xF0U) != 0xF0U) trial.open();
    for (auto rest = bytes_of(input).subspan(1); rest.size() >= 2;) {
        const auto how = std::to_integer<unsigned>(rest[0]);
        const std::size_t length = std::min(std::to_integer<std::size_t>(rest[1]), rest.size() - 2);
        trial.say(rest.subspan(2, length), (how & 0x80U) != 0);
        trial.run(how & 15U);
        rest = rest.subspan(2 + length);
    }
    return trial.parted() ? Verdict::Refused : Verdict::Taken;
}

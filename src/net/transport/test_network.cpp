#include <weft/net/test_network.hpp>

#include "packet_size.hpp"

#include <weft/core/error.hpp>

#include <deque>
#include <map>
#include <utility>
#include <vector>

namespace weft::net {

struct TestNetwork::Wires {
    struct Parcel {
        LinkEvent::Kind kind;
        PeerId peer;
        std::size_t guest;
        Delivery delivery = Delivery::Reliable;
        std::vector<std::byte> bytes;
    };
    struct Guest {
        std::deque<Parcel> inbox;
        bool present = true;
        bool cut = false;
        std::vector<std::pair<Parcel, bool>> held; ///< What waits for a cut to be mended, and whether for the host.
    };

    std::optional<std::deque<Parcel>> host_inbox;
    std::deque<Guest> guests;
    std::uint32_t connections = 0;

    Guest& guest(std::size_t index) {
        if (index >= guests.size()) throw Error(concat("the test network has no guest ", index));
        return guests[index];
    }

    void carry(Parcel parcel, bool to_host) {
        Guest& end = guests[parcel.guest];
        if (end.cut) {
            if (parcel.delivery == Delivery::Reliable) end.held.emplace_back(std::move(parcel), to_host);
        } else if (to_host) {
            if (host_inbox) host_inbox->push_back(std::move(parcel));
        } else if (end.present) {
            end.inbox.push_back(std::move(parcel));
        }
    }
};

class TestNetwork::End final : public Link {
public:
    /// With no number, it is the host's.
    End(std::shared_ptr<Wires> wires, std::optional<std::size_t> guest) : wires_(std::move(wires)), guest_(guest) {
        redial();
    }

    ~End() override {
        // Those who have called, and are yet to be heard, are hung up on too.
        while (receive({})) {
        }
        while (!open_.empty()) disconnect(open_.begin()->first);
        if (guest_)
            wires_->guests[*guest_].present = false;
        else
            wires_->host_inbox.reset();
    }

    std::optional<LinkEvent> receive(Instant /*now*/) override {
        std::deque<Wires::Parcel>& inbox = guest_ ? wires_->guests[*guest_].inbox : *wires_->host_inbox;
        while (!inbox.empty()) {
            latest_ = std::move(inbox.front());
            inbox.pop_front();
            if (latest_.kind == LinkEvent::Kind::Connected && !guest_) open_[latest_.peer] = latest_.guest;
            if (!open_.contains(latest_.peer)) continue;
            if (latest_.kind == LinkEvent::Kind::Disconnected) open_.erase(latest_.peer);
            return LinkEvent{latest_.kind, latest_.peer, latest_.delivery, latest_.bytes};
        }
        return std::nullopt;
    }

    void send(PeerId peer, Delivery delivery, std::span<const std::byte> bytes) override {
        detail::check_packet_size(bytes);
        if (const auto found = open_.find(peer); found != open_.end())
            wires_->carry({LinkEvent::Kind::Packet, peer, found->second, delivery, {bytes.begin(), bytes.end()}},
                          guest_.has_value());
    }

    void flush() override {}

    void disconnect(PeerId peer) override {
        if (const auto closed = open_.extract(peer))
            wires_->carry({LinkEvent::Kind::Disconnected, peer, closed.mapped()}, guest_.has_value());
    }

    void redial() override {
        if (!guest_ || !open_.empty()) return;
        const PeerId peer{++wires_->connections};
        open_[peer] = *guest_;
        Wires::Guest& self = wires_->guests[*guest_];
        const bool answered = wires_->host_inbox && !self.cut;
        self.inbox.push_back({answered ? LinkEvent::Kind::Connected : LinkEvent::Kind::Disconnected, peer, *guest_});
        if (answered) wires_->host_inbox->push_back({LinkEvent::Kind::Connected, peer, *guest_});
    }

    [[nodiscard]] std::size_t backlog(PeerId /*peer*/) const override { return 0; }

private:
    std::shared_ptr<Wires> wires_;
    std::optional<std::size_t> guest_;
    std::map<PeerId, std::size_t> open_; ///< The guest of each connection.
    Wires::Parcel latest_{};
};

TestNetwork::TestNetwork() : wires_(std::make_shared<Wires>()) {}

std::unique_ptr<Link> TestNetwork::listen() {
    if (wires_->host_inbox) throw Error("the test network has a host already");
    wires_->host_inbox.emplace();
    return std::make_unique<End>(wires_, std::nullopt);
}

std::unique_ptr<Link> TestNetwork::dial(const Faults& faults) {
    wires_->guests.emplace_back();
    return with_faults(std::make_unique<End>(wires_, wires_->guests.size() - 1), faults);
}

void TestNetwork::cut(std::size_t guest) {
    wires_->guest(guest).cut = true;
}

void TestNetwork::mend(std::size_t guest) {
    Wires::Guest& end = wires_->guest(guest);
    end.cut = false;
    for (auto& [parcel, to_host] : std::exchange(end.held, {})) wires_->carry(std::move(parcel), to_host);
}

} // namespace weft::net

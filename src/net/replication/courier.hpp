#pragma once

#include "area.hpp"
#include "ledger.hpp"

namespace weft::net::detail::replica {

/// An event of the server's, ready for any client.
struct Happening {
    Tick tick = 0;
    std::size_t type = 0;
    Bytes bytes;
    std::optional<IVec2> cell;
    Entity entity;
};

/// Keeps one client up to date, within its budget.
class Courier {
public:
    using Send = FunctionRef<void(Delivery delivery, std::span<const std::byte> bytes)>;

    struct Round {
        UpdateHeader header;    ///< With what the courier cannot know.
        bool refreshed = false; ///< The catalogue has been, since the last round.
        double allowance = 0;   ///< Bytes.
        bool congested = false; ///< Reliable messages are piling up.
        std::span<const Happening> events;
    };

    Courier(Catalogue& catalogue, int player, int tick_rate)
        : catalogue_(&catalogue), area_(catalogue, player), player_(player), patience_(max_lead(tick_rate) / 2) {}

    void hear(const ControlsHeader& header, Tick now) { ledger_.hear(header.receipts, header.bulk_records, now); }
    /// Sends one update, and what goes with it.
    void deliver(const Round& round, Send send);

    /// Whether the client has the level, so that its player will not stand helpless for long.
    [[nodiscard]] bool loaded() const { return joining_ >= Joining::Entering; }
    [[nodiscard]] std::optional<Tick> idle_at() const { return ledger_.idle_at(); }

private:
    enum class Joining : std::uint8_t {
        Unbegun,
        Loading,  ///< What goes to everyone.
        Entering, ///< The ticks before the next round let its player in.
        Arriving, ///< What that has brought: its own entities and their area.
        Done,
    };

    struct Parcel {
        Ledger::Entry* entry = nullptr;
        float claim = 0;
        std::size_t packet = 0;
    };
    struct Load {
        BitWriter records;
        bool urgent = false;
    };

    [[nodiscard]] const PicturePointer& wanted(RecordId id) const;
    /// Null for a removal.
    const BitWriter* body_of(const Ledger::Entry& entry, RecordHeader& header);
    [[nodiscard]] bool concerns(const Happening& event) const;
    [[nodiscard]] bool withholds_owned(Tick now);
    void go_on_joining();
    void list_parcels(Tick now);
    void choose_parcels(Tick now, double bytes);
    void add_to_bulk(Ledger::Entry& entry, Tick now);
    void send_packets(UpdateHeader header, Send send);
    void send_bulk(Send send);
    void send_events(const Round& round, Send send);

    Catalogue* catalogue_;
    Area area_;
    Ledger ledger_;
    int player_;
    Tick patience_;
    std::optional<Tick> withheld_since_;
    std::uint64_t updates_ = 0;
    Joining joining_ = Joining::Unbegun;
    bool all_sent_ = false;
    bool owned_awaits_bulk_ = false;
    bool told_of_missed_events_ = false;
    double credit_ = 0; ///< Bytes. One record may overdraw it, so that a large one is not passed over for ever.
    std::vector<Parcel> parcels_;
    Bytes bulk_;
    std::size_t bulk_sent_ = 0;
};

} // namespace weft::net::detail::replica

#pragma once

#include "archive.hpp"
#include "orders.hpp"

namespace weft::net::detail::replica {

/// Turns what a client has heard into orders for its world.
class Presenter {
public:
    struct Correction {
        Bytes orders;
        Hash digest = 0; ///< What `digest_of_predicted` gives for a world that agrees.
        Hash ranks = 0;  ///< Of the entities among their siblings, which a world does not hold.
    };

    Presenter(const Schema& schema, const World& world, int tick_rate)
        : schema_(&schema), handles_(world, orders_), tick_rate_(tick_rate) {}
    Presenter(const Presenter&) = delete;
    Presenter& operator=(const Presenter&) = delete;
    ~Presenter() = default;

    /// Brings the entities that are not predicted on by `step` ticks, to `tick`. One whose news is late waits for it
    /// and then hurries, so that it never jumps. Throws for a damaged value.
    void show(Archive& archive, double tick, double step);
    /// What the player owned once the server had run so many ticks.
    [[nodiscard]] Correction owned_at(Archive& archive, Tick tick);
    void reset() { write_order(orders_, Order::Reset); }

    /// Those that these calls, and new handles, have made since the last.
    [[nodiscard]] Bytes take_orders();
    [[nodiscard]] Handles& handles() { return handles_; }

private:
    void advance_clock(Track& track, double tick, double step) const;
    void show_track(RecordId id, Track& track, const PicturePointer& picture, const Picture* next, double part);
    void stop_showing(RecordId id, Track& track);
    [[nodiscard]] Entity handle_of(RecordId id, const Picture& picture);
    [[nodiscard]] OwnedValue local_value(Slot slot, const Part& part, Precision precision);

    const Schema* schema_;
    ByteWriter orders_;
    Handles handles_;
    int tick_rate_;
};

/// Of every entity that is not `Remote`, in all that is replicated.
[[nodiscard]] Hash digest_of_predicted(const Schema& schema, const World& world);

} // namespace weft::net::detail::replica

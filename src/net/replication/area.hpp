#pragma once

#include "catalogue.hpp"

namespace weft::net::detail::replica {

/// Which records one client should hold. It follows changes, so what stays where it is costs nothing.
class Area {
public:
    Area(const Catalogue& catalogue, int player) : catalogue_(&catalogue), player_(player) {}

    /// Call it after each of the catalogue's refreshes. Tells of each record that has come, gone or changed.
    void follow(FunctionRef<void(RecordId id)> touched);

    [[nodiscard]] bool holds(RecordId id) const { return id < held_.size() && held_[id]; }
    /// In cells, from the nearest viewer.
    [[nodiscard]] int distance_to(IVec2 cell) const;

private:
    struct Claim {
        Entity nearby; ///< The entity, if it has come close and not yet gone far.
        RecordId parent = no_record;
        std::uint32_t children = 0; ///< Those that are held, for which it must be.
    };

    void move_viewers();
    void sweep(std::span<const IVec2> around, std::span<const IVec2> except, int cells);
    void reconsider(RecordId id, FunctionRef<void(RecordId id)> touched);

    const Catalogue* catalogue_;
    int player_;
    bool begun_ = false;
    std::vector<IVec2> viewers_; ///< The cells of what the player owns, or last owned.
    std::vector<bool> held_;
    std::unordered_map<RecordId, Claim> claims_;
    std::vector<RecordId> doubtful_;
};

} // namespace weft::net::detail::replica

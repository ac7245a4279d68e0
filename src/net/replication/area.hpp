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
    /// Of a record that is held with its parent, or for its children.
    struct Ties {
        RecordId parent = no_record;
        std::uint32_t children = 0;
    };

    void move_viewers();
    void sweep(std::span<const IVec2> around, std::span<const IVec2> except, int cells);
    void reconsider(RecordId id, FunctionRef<void(RecordId id)> touched);
    void tie(RecordId child, RecordId parent);

    const Catalogue* catalogue_;
    int player_;
    bool begun_ = false;
    std::vector<IVec2> viewers_; ///< The cells of what the player owns, or last owned.
    std::vector<bool> held_;
    std::vector<bool> nearby_; ///< It has come close, and not yet gone far.
    std::vector<bool> tied_;   ///< Spares the rest a search.
    std::unordered_map<RecordId, Ties> ties_;
    std::vector<RecordId> doubtful_;
};

} // namespace weft::net::detail::replica

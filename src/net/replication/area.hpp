#pragma once

#include "catalogue.hpp"

#include <unordered_map>

namespace weft::net::detail::replica {

/// Which records one client should hold. It follows changes, so what stays where it is costs nothing.
class Area {
public:
    Area(const Catalogue& catalogue, int player) : catalogue_(&catalogue), player_(player) {}

    /// Call it after each of the catalogue's refreshes. Gives each record that has come, gone or changed.
    [[nodiscard]] std::span<const RecordId> follow();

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
    void reconsider(RecordId id);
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
    std::vector<RecordId> touched_;
    std::vector<RecordId> entered_;
};

} // namespace weft::net::detail::replica

#pragma once

// The server's picture of its own world, made once for all clients.

#include "pooled_map.hpp"
#include "records.hpp"

#include <weft/ecs/detail/change_feed.hpp>

namespace weft::net::detail::replica {

/// An area reaches so many cells from a viewer's, and keeps what it has for two more. One would not do, since the
/// viewer and the entity may both waver across a border.
inline constexpr int inner_cells = 8;
inline constexpr int outer_cells = 10;

struct RecordChange {
    RecordId id = 0;
    bool regrouped = false; ///< Its standing has changed.
};

class Catalogue {
public:
    explicit Catalogue(const Schema& schema);

    /// Costs as much as what may have changed since the last call.
    void refresh(const World& world, Tick now);
    /// For a game that has been put at another tick.
    void forget_ticks();
    /// Those that the last `refresh` found.
    [[nodiscard]] std::span<const RecordChange> changes() const { return changes_; }

    [[nodiscard]] const Record& operator[](RecordId id) const { return records_[id]; }
    [[nodiscard]] std::size_t size() const { return records_.size(); }
    [[nodiscard]] RecordId id_of(Entity entity) const { return entity.index() + schema_->resource_count(); }
    [[nodiscard]] IVec2 cell_at(Vec2 position) const;
    [[nodiscard]] bool has_areas() const { return schema_->reach > 0; }

    /// Only those whose audience is `Nearby`.
    void append_residents(std::span<const IVec2> cells, std::vector<RecordId>& ids) const;
    [[nodiscard]] std::span<const RecordId> owned_by(int player) const;

    /// The bits that take a client from `base` to one of the record's present pictures. Valid until the next call.
    [[nodiscard]] const BitWriter& encoding(RecordId id, const PicturePointer& base, const Picture& picture);

    [[nodiscard]] const Records& records() const { return records_; }

private:
    struct Move {
        RecordId id = 0;
        std::optional<IVec2> from;
        std::optional<IVec2> to;
    };

    void expect_cells(std::span<const IVec2> cells) const;
    void move_between_cells();
    void mark_stale(RecordId id, std::uint64_t types);
    void rank_children(const World& world);
    void refresh_resource(const World& world, RecordId id);
    void refresh_entity(const World& world, RecordId id);
    void mark_carried_stale(const World& world, Entity parent);
    [[nodiscard]] PicturePointer picture_of(const World& world, const Record& record, Entity entity,
                                            Precision precision);
    [[nodiscard]] Record::Standing standing_of(const World& world, Entity entity, const Picture& picture) const;
    void publish(RecordId id, PicturePointer for_all, PicturePointer for_owner, const Record::Standing& standing);
    void regroup(RecordId id, const Record::Standing& standing);

    const Schema* schema_;
    weft::detail::ChangeFeed feed_;
    Records records_;
    std::vector<RecordId> stale_;
    std::vector<Move> moves_;
    std::vector<RecordChange> changes_;
    PooledMap<std::vector<RecordId>> cells_;
    std::vector<std::vector<RecordId>> owned_;
    std::vector<Picture::Piece> pieces_;
    Tick now_ = 0;
    Tick before_ = 0;
};

} // namespace weft::net::detail::replica

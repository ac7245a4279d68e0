#pragma once

// The server's picture of its own world, made once for all clients.

#include "wire.hpp"

#include <weft/ecs/detail/change_feed.hpp>

#include <unordered_map>

namespace weft::net::detail::replica {

inline constexpr RecordId no_record = ~RecordId{0};
/// An area reaches so many cells from a viewer's, and keeps what it has for two more. One would not do, since the
/// viewer and the entity may both waver across a border.
inline constexpr int inner_cells = 8;
inline constexpr int outer_cells = 10;

struct Record {
    /// What decides who holds it.
    struct Standing {
        Entity entity; ///< None if it is not replicated.
        int owner = -1;
        Audience audience = Audience::Nobody;
        std::optional<IVec2> cell;
        RecordId parent = no_record;

        friend bool operator==(const Standing&, const Standing&) = default;
    };
    struct Encoding {
        PicturePointer base;
        Precision precision = Precision::Rounded;
        BitWriter bits;
    };

    Standing standing;
    PicturePointer for_all;
    PicturePointer for_owner;
    float priority = 1;
    Tick changed = 0;
    Tick rested = 0;
    std::vector<Encoding> encodings; ///< Of its present pictures.

    std::uint64_t rank = 0;
    std::size_t place_in_cell = 0;
    Entity newcomer;         ///< Whoever was last reported alive with this index.
    std::uint64_t stale = 0; ///< Bit N is for each watched type whose place is N modulo 64.
};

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
    [[nodiscard]] std::span<const RecordId> in_cell(IVec2 cell) const;
    [[nodiscard]] std::span<const RecordId> owned_by(int player) const;

    /// The bits that take a client from `base` to one of the record's present pictures. Valid until the next call.
    [[nodiscard]] const BitWriter& encoding(RecordId id, const PicturePointer& base, const Picture& picture);

private:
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
    std::vector<Record> records_;
    std::vector<RecordId> stale_;
    std::vector<RecordChange> changes_;
    std::unordered_map<std::uint64_t, std::vector<RecordId>> cells_;
    std::vector<std::vector<RecordId>> owned_;
    std::vector<Picture::Piece> pieces_;
    Tick now_ = 0;
    Tick before_ = 0;
};

} // namespace weft::net::detail::replica

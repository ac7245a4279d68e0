#pragma once

#include "faults.hpp"
#include "form.hpp"
#include "places.hpp"
#include "spatial_hash.hpp"
#include "team.hpp"
#include "tolerances.hpp"
#include "tracing.hpp"

#include <weft/physics/collider.hpp>

#include <deque>
#include <memory>
#include <span>

namespace weft::detail::physics {

/// A place in `Layout::parts`.
using PartIndex = std::uint32_t;

/// One collider, placed in the world.
struct Part {
    Form form;
    Entity entity;
    Entity owner; ///< The entity whose `Body` or `Character` it belongs to, or else `entity`.
    Layers layer = Layers::Default;
    Layers mask = Layers::All;
    float density = 0;
    float friction = 0;
    float restitution = 0;
    Vec2 up{0, -1};           ///< Its entity's -y in the world: the side from which a one-way part or tile is solid.
    std::uint16_t number = 0; ///< Among its entity's colliders.
    bool trigger = false;
    bool one_way = false;
    bool events = true;
    bool of_character = false;
};

/// Whether the two have different owners, and layers that meet.
[[nodiscard]] inline bool can_meet(const Part& a, const Part& b) {
    return (a.layer & b.mask) != Layers::None && (b.layer & a.mask) != Layers::None && a.owner != b.owner;
}

/// The least cosine between a one-way surface's `up` and the normal of a contact that it holds.
inline constexpr float one_way_cosine = 0.5F;

/// What is wrong with where an entity is, or null.
[[nodiscard]] inline const char* fault_of_place(const Transform& place) {
    if (math::abs(place.position.x) <= max_coordinate && math::abs(place.position.y) <= max_coordinate)
        return math::is_finite(place.rotation) ? nullptr : "its rotation is NaN or infinite";
    return is_finite(place.position) ? "its position is more than 1e9 from the origin"
                                     : "its position is NaN or infinite";
}

/// Every sound collider of a world at one moment. It follows from the world's value alone, and points into no world.
class Layout {
public:
    /// O(colliders). Leaves out, and reports, the entities that have a part which is not sound.
    void read(const World& world, Faults& faults);
    void read(const World& world, Faults& faults, Team& team);
    /// Reads again only the parts that a step can move. None may have come or gone.
    void follow(const World& world, Faults& faults, Team& team);
    /// Moves a part until the next `read` or `follow`.
    void put(PartIndex index, const Pose& pose);

    /// By their entity's index, and then their number.
    [[nodiscard]] std::span<const Part> parts() const { return parts_; }
    [[nodiscard]] std::span<const Bounds> bounds() const { return bounds_; }
    [[nodiscard]] PartIndex index_of(const Part& part) const { return static_cast<PartIndex>(&part - parts_.data()); }
    /// O(1).
    [[nodiscard]] std::span<const Part> parts_of(Entity entity) const {
        if (entity.index() >= extents_.size()) return {};
        const auto [first, count] = extents_[entity.index()];
        if (first >= parts_.size() || parts_[first].entity != entity) return {};
        return {&parts_[first], count};
    }
    /// The parts that its descendants give to a body or a character, in order.
    [[nodiscard]] std::span<const PartIndex> parts_given_to(Entity owner) const;
    [[nodiscard]] bool left_out(Entity entity) const {
        return !left_out_.empty() && std::ranges::binary_search(left_out_, entity);
    }
    /// No part of an entity that has a `Velocity` or a parent is thinner than twice this.
    [[nodiscard]] float thinnest_mover() const { return thinnest_mover_; }
    [[nodiscard]] bool has_triggers() const { return has_triggers_; }

    /// Readies the searches, which any number of threads may then make. Cheap if no bounds have changed.
    void prepare_searches();
    /// Visits, once each and in no fixed order, the parts on a layer of `mask` whose bounds overlap `bounds`.
    void search(const Bounds& bounds, Layers mask, FunctionRef<void(PartIndex)> visit) const;
    /// The same for at least those that `bounds` meets as it moves. It costs as much as the way is long.
    void search_along(const Bounds& bounds, Vec2 motion, Layers mask, FunctionRef<void(PartIndex)> visit) const;

private:
    struct Extent {
        PartIndex first = 0;
        std::uint32_t count = 0;
    };

    /// Some rows of one table. A column that it lacks is null.
    struct alignas(64) Rows {
        std::span<const Entity> entities;
        const Transform* transforms = nullptr;
        const Collider* colliders = nullptr;
        const Compound* compounds = nullptr;
        const TileGrid* grids = nullptr;
        const Outline* outlines = nullptr; ///< Also null if every collider has a shape of its own.
        bool children = false;
        bool movable = false;
        bool characters = false;
        float thinnest = max_coordinate; ///< Half the thickness of the thinnest of its plain rows.
        bool has_triggers = false;
        bool unfinished = false; ///< Some row needs `place_row`, which only one thread may run.

        /// Whether each row is just one `Collider` with a shape.
        [[nodiscard]] bool single() const { return compounds == nullptr && grids == nullptr && outlines == nullptr; }
        [[nodiscard]] bool is_traced(std::size_t row) const {
            return outlines != nullptr && is_shapeless(colliders[row]);
        }
        [[nodiscard]] std::size_t count_colliders(std::size_t row) const;
        [[nodiscard]] const Collider& part(std::size_t row, std::size_t number) const;
    };

    void list_rows(const World& world);
    void trace_outlines(const World& world);
    [[nodiscard]] std::size_t count_parts(const Rows& rows, std::size_t row) const;
    bool update_roll();
    void number_parts();
    void place(const World& world, Faults& faults, Team& team, bool first_time);
    void place_plain_rows(Rows& rows);
    std::string place_row(const World& world, const Rows& rows, std::size_t row, bool first_time);
    void close_gaps();

    std::vector<Part> parts_;
    std::vector<Bounds> bounds_;
    std::vector<Extent> extents_;        ///< By entity index. Stale for an entity with no parts.
    std::vector<std::uint64_t> present_; ///< A bit for each entity index.
    std::vector<PartIndex> given_;       ///< The parts that have another owner, by that.
    std::vector<std::byte> roll_; ///< The entities that are numbered, and how many parts those with several have.
    std::vector<Entity> left_out_;
    std::deque<FormData> form_data_;
    std::size_t form_data_used_ = 0;
    std::vector<std::unique_ptr<Tracing>> tracings_; ///< By entity index. Stale for an entity that needs none.
    float thinnest_mover_ = 0;
    bool has_triggers_ = false;

    std::vector<Rows> rows_;
    Places places_;

    // Apart, so that the many that stand still are not filed again for the few that move.
    SpatialHash still_;
    SpatialHash moving_;
    std::vector<Bounds> filed_bounds_;
    std::vector<std::uint8_t> has_moved_;
    std::vector<Proxy> proxies_;
};

} // namespace weft::detail::physics

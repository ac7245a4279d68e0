#pragma once

// From an `Outline` to the forms that its collider has.

#include "region.hpp"

#include <weft/physics/collider.hpp>
#include <weft/scene/outline.hpp>

#include <deque>

namespace weft::detail::physics {

/// Whether it takes its entity's `Outline`.
[[nodiscard]] inline bool is_shapeless(const Collider& collider) {
    const auto* circle = std::get_if<Circle>(&collider.shape);
    return circle != nullptr && circle->radius == 0;
}

/// It follows from the constructor's arguments alone. Its forms point into it, so it stays where it is.
class Tracing {
public:
    /// What the solver or a walker moves must be `convex` forms. For anything else, closed figures make one region.
    Tracing(const Outline& outline, bool convex);
    Tracing(const Tracing&) = delete;
    Tracing& operator=(const Tracing&) = delete;

    [[nodiscard]] bool is_of(const Outline& outline, bool convex) const {
        return convex == convex_ && outline == outline_;
    }
    /// Measured from the entity. There are none if it has a fault.
    [[nodiscard]] std::span<const Form> forms() const { return forms_; }
    [[nodiscard]] const std::string& fault() const { return fault_; }

private:
    struct Area {
        const Figure* figure;
        std::vector<ConvexPiece> pieces;
    };

    std::string trace();
    bool add(const Geometry& shape);
    bool add_whole(const Area& area);
    void add_pieces(const Area& area);
    void add_region(const std::vector<Area>& areas);

    Outline outline_;
    bool convex_;
    std::vector<Form> forms_;
    std::deque<FormData> data_;
    std::optional<Region> region_;
    std::string fault_;
};

} // namespace weft::detail::physics

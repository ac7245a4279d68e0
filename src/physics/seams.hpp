#pragma once

// A face taken alone has ends that stick out, on which a sliding form would catch. Its neighbours say which normals
// it can truly give: its own, and at a convex joint those between its own and the next. Any other is a ghost.

#include "face.hpp"

namespace weft::detail::physics {

/// A convex form's core in a terrain's frame.
struct Stance {
    /// `form` is measured from `origin`.
    Stance(const Form& form, Vec2d origin);

    /// How far it is in front of the plane through `point`.
    [[nodiscard]] double height(Vec2d point, Vec2d normal) const {
        return hull.along(normal).low - radius - dot(point, normal);
    }

    struct Over {
        double from_start;
        double from_end;
    };
    /// How far it reaches along a face from each of its ends. One is below 0 if it lies beside the face.
    [[nodiscard]] Over over(const Face& face) const {
        const Extent along = hull.along(face.tangent);
        return {along.high + radius - dot(face.from, face.tangent), dot(face.to, face.tangent) - along.low + radius};
    }

    Hull hull;
    Vec2d center;
    double radius;
};

/// A convex form as a terrain sees it. The convex algorithms are given it, and each face, along the terrain's axes but
/// about the form's own middle, so that floats lose nothing far from the origin.
struct Visitor {
    Visitor(const Form& target, const Form& visiting);

    /// All that comes within `reach` of it as it goes by `motion`, which is along the terrain's axes.
    [[nodiscard]] Lane lane(float reach, Vec2 motion = {}) const;
    /// A face as a form beside `form`.
    [[nodiscard]] Form segment(const Face& face) const;

    [[nodiscard]] Vec2 point_in_world(Vec2 point) const { return in_world.to_world(point); }
    [[nodiscard]] Vec2 normal_in_world(Vec2 normal) const { return turned(normal, in_world.turn); }

    Pose in_world; ///< Of the frame that `form` is in.
    Vec2d origin;  ///< Of that frame, in the terrain's.
    Form form;
};

/// Visits the exposed faces of any terrain.
void each_face(const Form& terrain, const Lane& lane, VisitFace visit);

struct Verdict {
    enum Kind : std::uint8_t {
        Sound,   ///< The normal stands.
        Ghost,   ///< The form meets `side` as if it had no ends.
        Nothing, ///< The form is behind the face, or is a neighbour's to stop.
    };

    Kind kind = Nothing;
    Face side; ///< The face, turned round if the form is at a chain's back.
};

/// Judges the normal that a face alone gave for a form within `reach` of it, which has yet to go by `onward`.
[[nodiscard]] Verdict judge(const Form& terrain, const Face& face, Vec2d normal, const Stance& stance, double reach,
                            Vec2d onward = {});

/// The manifold from a face with no ends to what of the form lies over it, in the frame of `origin`.
[[nodiscard]] Manifold press_on(const Face& face, const Stance& stance, Vec2d origin, float margin);

} // namespace weft::detail::physics

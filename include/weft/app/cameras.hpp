#pragma once

#include <weft/draw/view.hpp>
#include <weft/ecs/entity.hpp>

#include <optional>
#include <vector>

namespace weft {
namespace detail {
class CameraRig;
}

struct ShakeOptions {
    float seconds = 0.4F; ///< Until it has died away.
    float frequency = 24; ///< Jolts a second.
    float roll = 0;       ///< The most that it turns the picture, in radians.
    Entity camera;        ///< With none, it shakes them all.
};

/// What the view knows of the entities that have a `Camera`: a resource of the view.
///
///     void feel_blasts(weft::EventReader<Blast> blasts, weft::Cameras& cameras) {
///         for (const Blast& blast : blasts) cameras.shake(blast.radius / 8);
///     }
class Cameras {
public:
    static constexpr bool view = true;

    /// Moves the picture by up to `strength` screen units, less and less. Of several at once the strongest shows.
    /// It changes no `Transform`, and works with no camera too. Throws for a number that is negative or not finite.
    void shake(float strength, const ShakeOptions& options = {});
    void stop_shaking() { shakes_.clear(); }

    /// How a camera was last aimed, after following, bounds and shake, or nothing if it was not in use. Give it to
    /// `Canvas::screen_to_world`, `world_to_screen` or `visible_world`.
    [[nodiscard]] std::optional<CameraView> view_of(Entity camera) const;

private:
    friend class detail::CameraRig;

    struct Shake {
        float strength = 0;
        ShakeOptions options;
        float age = 0;

        /// From 1 down to 0.
        [[nodiscard]] float share() const;
    };

    void apply_shake(Entity camera, float scale, CameraView& seen) const;
    void age_shakes(float dt);

    std::vector<Shake> shakes_;
    double seconds_ = 0;
    std::vector<Entity> used_;
    std::vector<CameraView> views_; ///< One for each of those.
};

} // namespace weft

#pragma once

#include "index_set.hpp"

#include <weft/draw/canvas.hpp>
#include <weft/ecs/world.hpp>
#include <weft/scene/interpolation.hpp>

namespace weft::detail {

/// Draws the few entities of one world that are more than a sprite and a shape: those with tiles, a backdrop, a
/// caption, a flipbook or parallax, and those that a pixel-art camera moves with.
class SceneryPainter {
public:
    /// Finds them afresh. `other` is the other world, whose cameras may follow entities of this one.
    void find(const World& world, const World& other, const Interpolation& interpolation, double seconds);
    /// Their indices.
    [[nodiscard]] const IndexSet& found() const { return found_; }
    /// All of one of them, with its sprite and its shape.
    void paint(std::uint32_t index, const World& world, const Interpolation& interpolation, Canvas& canvas) const;

private:
    struct Scenery {
        Entity entity;
        double seconds = 0; ///< It stands still while the entity is `Paused`.
        std::optional<Vec2> anchor;
    };

    Scenery& add(Entity entity, const World& world);
    template <class Component>
    void add_each_with(const World& world);
    void add_followed(const World& cameras, const World& world, const Interpolation& interpolation);
    void anchor_family(Entity root, const World& world, const Interpolation& interpolation);

    IndexSet found_;
    std::vector<Scenery> by_index_;
    std::vector<Entity> to_anchor_;
    double seconds_ = 0;
};

} // namespace weft::detail

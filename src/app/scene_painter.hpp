#pragma once

#include <weft/draw/canvas.hpp>
#include <weft/ecs/system_param.hpp>
#include <weft/scene.hpp>

namespace weft::detail {

/// The frame system that aims the camera and draws both worlds' sprites and shapes.
class ScenePainter {
public:
    void update(const World& simulation, ViewWorld view, const Interpolation& interpolation, Canvas& canvas);

private:
    struct Item {
        const Shape* shape = nullptr;
        const Sprite* sprite = nullptr;
        Transform transform;
    };

    void aim_camera(const World& simulation, const World& view, const Interpolation& interpolation, Canvas& canvas);
    template <class Look>
    void gather(const World& world, const Interpolation& interpolation, const Look* Item::* slot);
    void paint(const World& world, const Interpolation& interpolation, Canvas& canvas);

    // Rows move when other entities die, and an entity's index does not, so entities are drawn by index.
    std::vector<Item> items_;
    std::vector<std::uint64_t> gathered_; ///< A bit for each index.
    bool had_camera_ = false;
};

} // namespace weft::detail

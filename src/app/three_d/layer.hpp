#pragma once

#include <weft/draw/renderer.hpp>

#include <functional>
#include <memory>
#include <string>

namespace weft::detail {

/// All that an app's loop needs of 3D. It calls it only through this, so a 2D game links no 3D renderer.
class Layer3 {
public:
    Layer3() = default;
    Layer3(const Layer3&) = delete;
    Layer3& operator=(const Layer3&) = delete;
    virtual ~Layer3() = default;

    virtual void begin_frame() = 0;
    // In place of the renderer's own calls, these put this frame's 3D picture beneath the canvas. It must be the same
    // renderer each time.
    virtual void draw(Renderer& flat) = 0;
    [[nodiscard]] virtual Result<Image> capture(Renderer& flat) = 0;

    [[nodiscard]] virtual std::size_t command_count() const = 0;
    /// A line for `--stats`, about the last picture.
    [[nodiscard]] virtual std::string report() const = 0;
};

/// A resource of the view: the way from `add_3d` to the app's loop.
struct OptIn3 {
    static constexpr bool view = true;

    std::function<void(std::unique_ptr<Layer3>)> adopt;
};

} // namespace weft::detail

#pragma once

#include <weft/core/color.hpp>
#include <weft/core/vec.hpp>
#include <weft/platform/image.hpp>
#include <weft/platform/window.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

namespace weft::gpu {
namespace detail {
class Object;
struct DeviceState;
} // namespace detail

class Mesh;
class Shader;
class Target;
class Texture;

/// Pixels of a texture, a target or the window, from its top left.
struct Region {
    IVec2 position;
    IVec2 size;

    [[nodiscard]] constexpr bool empty() const { return size.x <= 0 || size.y <= 0; }
    friend constexpr bool operator==(const Region&, const Region&) = default;
};

/// The pixels that both hold.
[[nodiscard]] Region intersection(Region a, Region b);

enum class Blend : std::uint8_t {
    Replace,
    Premultiplied,
    Multiply, ///< By a premultiplied colour. The target keeps its alpha.
};

/// Everything that one draw depends on, so that no state passes from one to the next.
struct Draw {
    const Target* target = nullptr; ///< The window, if null.
    Region viewport;                ///< Where clip space lands. Nothing is drawn outside it.
    std::optional<Region> clip;     ///< Narrows that further.
    Blend blend = Blend::Premultiplied;
    std::span<const Texture* const> textures; ///< For the shader's samplers, in order.
    std::uint32_t first_index = 0;
    std::uint32_t index_count = 0;
    std::uint32_t instance_count = 1;
};

/// One window's OpenGL context. Copies are the same device. What is made from it keeps it alive, so things may be
/// destroyed in any order, and the devices of several windows may be used in turn. Use it on the window's thread.
class Device {
public:
    explicit Device(const Window& window);

    /// The longest side a texture may have.
    [[nodiscard]] int texture_limit() const;
    /// The driver's name for the GPU.
    [[nodiscard]] std::string name() const;

    /// Tells the device how large the window's picture is now. Call it before drawing to the window.
    void set_window_size(IVec2 size);

    /// Fills a region of the target, or of the window if that is null. The colour is stored as given.
    void clear(const Target* target, Region region, Color color);
    /// Draws indexed triangles. Throws if the mesh has too few indices.
    void draw(const Shader& shader, const Mesh& mesh, const Draw& draw);
    /// The stored values of the target, or of the window before it is presented. Waits for the GPU.
    [[nodiscard]] Image read(const Target* target) const;

    /// How many draws this device has ever made.
    [[nodiscard]] std::uint64_t draw_calls() const;

private:
    friend class detail::Object;
    void make_current() const;
    void bind(const Target* target, Region region) const;
    void cut_to(const Target* target, Region region) const;
    [[nodiscard]] int first_row(const Target* target, Region region) const;

    std::shared_ptr<detail::DeviceState> state_;
};

} // namespace weft::gpu

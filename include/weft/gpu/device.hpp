#pragma once

#include <weft/core/color.hpp>
#include <weft/core/vec.hpp>
#include <weft/gpu/draw.hpp>
#include <weft/platform/image.hpp>
#include <weft/platform/window.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace weft::gpu {
namespace detail {
class Object;
struct DeviceState;
} // namespace detail

class Mesh;
class Shader;

/// How pixels are stored.
enum class Format : std::uint8_t {
    Rgba8,
    Rgba32Float, ///< Never filtered.
    Rgba32Uint,  ///< Never filtered.
    Srgba8,      ///< Bytes in sRGB, which shaders read and write as linear light.
    Rgba16Float, ///< Written from 32-bit floats.
    Depth,       ///< 24 bits, from 0 to 1. Only a `Target` fills it.
};

/// One window's OpenGL context. Copies are the same device. What is made from it keeps it alive, so things may be
/// destroyed in any order, and the devices of several windows may be used in turn. Use it on the window's thread.
class Device {
public:
    explicit Device(const Window& window);

    /// The longest side a texture may have.
    [[nodiscard]] int max_texture_side() const;
    /// The driver's name for the GPU.
    [[nodiscard]] std::string name() const;
    /// Whether the CPU does the drawing, as with llvmpipe or SwiftShader.
    [[nodiscard]] bool is_software() const;
    /// Whether a target's colour may have this format. Floats need an extension on OpenGL ES 3.0.
    [[nodiscard]] bool can_draw_to(Format format) const;
    /// For targets of linear light: Rgba16Float, or failing that Srgba8, which stops at white.
    [[nodiscard]] Format light_format() const;
    /// The most layers a texture array may have, which is at least 256.
    [[nodiscard]] int max_layers() const;

    /// Tells the device how large the window's picture is now. Call it before drawing to the window.
    void set_window_size(IVec2 size);

    /// Fills a region of the target, or of the window if that is null. The colour is stored as given.
    void clear(const Target* target, Region region, Color color);
    /// The same with what a shader would write, which in a float target may pass 1.
    void clear(const Target* target, Region region, Vec4 color);
    /// Throws unless the target has a depth buffer.
    void clear_depth(const Target& target, Region region, float depth = 1);
    /// Throws if it runs past its indices, vertices or instances, or uses depth where there is none.
    void draw(const Shader& shader, const Mesh& mesh, const Draw& draw);
    /// Averages a multisampled target's colour into its texture. Does nothing to any other.
    void resolve(const Target& target);

    /// The stored values of the target, or of the window before it is presented. Waits for the GPU.
    [[nodiscard]] Image read(const Target* target) const;
    /// The same, row by row, and without rounding or clamping floats.
    [[nodiscard]] std::vector<Vec4> read_floats(const Target& target) const;

    /// How many draws this device has ever made.
    [[nodiscard]] std::uint64_t draw_calls() const;

private:
    friend class detail::Object;
    void make_current() const;
    void bind(const Target* target, Region region) const;
    void bind_to_read(const Target* target) const;
    void bind_inputs(const Mesh& mesh, const Draw& draw) const;
    void blit_samples(const Target& target) const;
    static void check(const Mesh& mesh, const Draw& draw);

    std::shared_ptr<detail::DeviceState> state_;
};

} // namespace weft::gpu

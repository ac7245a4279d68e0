#pragma once

#include <weft/gpu/mesh.hpp>
#include <weft/gpu/post_effects.hpp>
#include <weft/gpu/shader.hpp>
#include <weft/gpu/target.hpp>

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace weft::gpu {

/// Passes a picture with premultiplied alpha through effects, one after another. It keeps its targets for as long as
/// the size stays the same, and compiles each effect when it is first used.
class PostChain {
public:
    /// Where the last pass draws.
    struct Output {
        const Target* target = nullptr; ///< The window, if null.
        Region viewport;
    };

    /// For a shader of one's own. It gives the fragment stage `in vec2 place`, from (0, 0) at the top left to (1, 1).
    static const std::string_view vertex_stage;

    explicit PostChain(const Device& device);

    /// The target to clear and draw the picture into. Exactly `passes` of the calls below must follow, since the last
    /// goes straight to the output. Each throws if none is due.
    [[nodiscard]] const Target& begin(const Output& output, std::size_t passes);

    void apply(const Bloom& bloom);
    /// The radius is in pixels here.
    void apply(const Blur& blur);
    void apply(const Vignette& vignette);
    void apply(const ColorGrade& grade);
    /// The picture so far is the shader's first texture, and `others` follow it. Throws if they are more than 15.
    void apply(Shader& shader, std::span<const Texture* const> others = {});
    /// A pass that changes nothing.
    void skip();

private:
    enum class Stage : std::uint8_t { Copy, Bright, Gather, Shrink, Enlarge, Glow, Gaussian, Vignette, Grade, Count };

    /// The picture's size halved some number of times. A pass cannot read what it draws to, hence two targets.
    struct Level {
        IVec2 size;
        std::array<std::optional<Target>, 2> targets;
    };

    [[nodiscard]] Shader& shader(Stage stage);
    [[nodiscard]] const Target& target(std::size_t level, std::size_t side = 0);
    [[nodiscard]] const Target& picture();
    [[nodiscard]] Output next_output();
    void filter(Shader& shader, const Target& from, const Target& to);
    void draw(Shader& shader, std::span<const Texture* const> textures, const Output& output);

    Device device_;
    Mesh triangle_;
    std::array<std::optional<Shader>, static_cast<std::size_t>(Stage::Count)> shaders_;
    std::vector<Level> levels_;
    Output output_;
    std::size_t passes_left_ = 0;
    std::size_t side_ = 0; ///< Of the first level, that holds the picture so far.
};

} // namespace weft::gpu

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

/// Turns linear light into sRGB for a screen. Light up to 0.8 keeps its colour exactly; what is brighter keeps its hue
/// and eases towards white.
struct ToneMap {
    float exposure = 1; ///< Multiplies the light first.
    bool dither = true; ///< Hides the bands of slow gradients.
};

/// Passes a picture with premultiplied alpha through effects, one after another. It keeps its targets for as long as
/// the size stays the same, and compiles each effect when it is first used.
class PostChain {
public:
    /// Where the last pass draws.
    struct Output {
        const Target* target = nullptr; ///< The window, if null.
        Region viewport;
        Blend blend = Blend::Replace;
    };

    /// For a shader of one's own. It gives the fragment stage `in vec2 place`, from (0, 0) at the top left to (1, 1).
    static const std::string_view vertex_stage;

    explicit PostChain(const Device& device);

    /// The target to clear and draw the picture into. Exactly `passes` of the calls below must follow, since the last
    /// goes straight to the output. Each throws if none is due.
    [[nodiscard]] const Target& begin(const Output& output, std::size_t passes);
    /// Starts from a picture of linear light with no upper bound, which must outlive the passes and is left as it is.
    /// They work in `Device::light_format` at its size, and the last is stretched over the output.
    void begin(const Texture& light, const Output& output, std::size_t passes);

    /// On linear light, the threshold may pass 1, which is white. Just before a `ToneMap` it shares that one's pass.
    void apply(const Bloom& bloom);
    void apply(const ToneMap& tone_map);
    /// The radius is in pixels here.
    void apply(const Blur& blur);
    void apply(const Vignette& vignette);
    void apply(const ColorGrade& grade);
    /// The picture so far is the shader's first texture, and `others` follow it. Throws if they are more than 15.
    void apply(Shader& shader, std::span<const Texture* const> others = {});
    /// A pass that changes nothing.
    void skip();

private:
    enum class Stage : std::uint8_t {
        Copy,
        Bright,
        Gather,
        Shrink,
        Enlarge,
        Glow,
        Gaussian,
        Vignette,
        Grade,
        LightBright,
        LightGather,
        LightEnlarge,
        LightGlow,
        Tone,
        GlowAndTone,
        Count
    };

    /// The picture's size halved some number of times. A pass cannot read what it draws to, hence two targets.
    struct Level {
        IVec2 size;
        std::array<std::optional<Target>, 2> targets;
    };

    [[nodiscard]] Shader& shader(Stage stage);
    [[nodiscard]] const Target& target(std::size_t level, std::size_t side = 0);
    void start(const Output& output, std::size_t passes, IVec2 size, Format format);
    [[nodiscard]] const Texture& picture();
    [[nodiscard]] const Texture& sum_levels(const Bloom& bloom);
    [[nodiscard]] Output next_output();
    [[nodiscard]] Output other_side();
    void filter(Shader& shader, const Texture& from, const Target& to);
    void draw(Shader& shader, std::span<const Texture* const> textures, const Output& output);

    Device device_;
    Mesh triangle_;
    std::array<std::optional<Shader>, static_cast<std::size_t>(Stage::Count)> shaders_;
    std::vector<Level> levels_;
    Output output_;
    std::size_t passes_left_ = 0;
    std::size_t side_ = 0; ///< Of the first level, that holds the picture so far.
    Format format_ = Format::Rgba8;
    const Texture* given_ = nullptr; ///< The picture so far, until a pass has drawn one.
    bool linear_ = false;
    const Texture* glow_ = nullptr; ///< A bloom that is yet to be added to the picture.
    float glow_gain_ = 0;
};

} // namespace weft::gpu

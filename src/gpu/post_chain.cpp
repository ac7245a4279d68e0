#include <weft/gpu/post_chain.hpp>

#include "light_stages.hpp"
#include "post_stages.hpp"

#include <weft/core/text.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace weft::gpu {
namespace {

/// The fewest that OpenGL 3.3 and ES 3.0 promise a fragment stage.
constexpr std::size_t most_textures = 16;

// Bloom is made of the levels whose shorter sides lie between these, so its width is a share of the picture's.
constexpr float finest_bloom = 720;
constexpr float coarsest_bloom = 8;
/// What makes an intensity of 1 a clear glow that does not wash the picture out.
constexpr float bloom_gain = 0.6F;
constexpr float light_bloom_gain = 0.5F;
constexpr float brightest_light = 60000;

/// A wider blur is done on a smaller picture.
constexpr float widest_gaussian = 4;
/// The blur that shrinking and enlarging bring of themselves, in the small picture's pixels squared.
constexpr float resampling_variance = 0.4F;

/// NaN counts as `low`.
float held(float value, float low, float high) {
    return value > low ? std::min(value, high) : low;
}

float shorter_side(IVec2 size) {
    return static_cast<float>(std::min(size.x, size.y));
}

Vec4 shares_of(Color color) {
    const auto share = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    return {share(color.r), share(color.g), share(color.b), share(color.a)};
}

Mesh covering_triangle(const Device& device) {
    Mesh mesh(device, sizeof(Vec2), std::array{Attribute{AttributeType::Vec2, 0}});
    constexpr std::array corners{Vec2{0, 0}, Vec2{2, 0}, Vec2{0, 2}};
    mesh.set_vertices(std::as_bytes(std::span(corners)));
    mesh.set_indices(std::array{0U, 1U, 2U});
    return mesh;
}

} // namespace

const std::string_view PostChain::vertex_stage = R"(
layout(location = 0) in vec2 corner;
uniform float clip_down;
out vec2 place;

void main() {
    place = corner;
    gl_Position = vec4((corner * 2.0 - 1.0) * vec2(1.0, clip_down), 0.0, 1.0);
}
)";

PostChain::PostChain(const Device& device) : device_(device), triangle_(covering_triangle(device)) {}

const Target& PostChain::begin(const Output& output, std::size_t passes) {
    start(output, passes, output.viewport.size, Format::Rgba8);
    return target(0);
}

void PostChain::begin(const Texture& light, const Output& output, std::size_t passes) {
    start(output, passes, light.size(), device_.light_format());
    given_ = &light;
    linear_ = true;
}

void PostChain::start(const Output& output, std::size_t passes, IVec2 size, Format format) {
    if (passes == 0) throw Error("a post-processing chain needs at least one pass");
    if (levels_.empty() || levels_.front().size != size || format_ != format) {
        levels_.clear();
        levels_.push_back({size});
        while (size.x > 1 || size.y > 1) {
            size = (size + IVec2{1, 1}) / 2;
            levels_.push_back({size});
        }
    }
    format_ = format;
    output_ = output;
    passes_left_ = passes;
    side_ = 0;
    given_ = nullptr;
    glow_ = nullptr;
    linear_ = false;
}

void PostChain::apply(const Bloom& bloom) {
    const Texture& source = picture();
    if (levels_.size() == 1) return skip();
    Shader& bright = shader(linear_ ? Stage::LightBright : Stage::Bright);
    bright.set("threshold", held(bloom.threshold, 0, linear_ ? brightest_light : 0.999F));
    filter(bright, source, target(1));

    const Texture& sum = sum_levels(bloom);
    const float gain = held(bloom.intensity, 0, 1000) * (linear_ ? light_bloom_gain : bloom_gain);
    if (linear_ && passes_left_ > 1) {
        glow_ = &sum;
        glow_gain_ = gain;
        --passes_left_;
        return;
    }
    Shader& glow = shader(linear_ ? Stage::LightGlow : Stage::Glow);
    glow.set("gain", gain);
    apply(glow, std::array{&sum});
}

// A pyramid of ever smaller copies is summed from the top down, which gives a bright core with a long tail.
const Texture& PostChain::sum_levels(const Bloom& bloom) {
    std::size_t level = 1;
    for (; shorter_side(levels_[level].size) >= 2 * coarsest_bloom; ++level)
        filter(shader(linear_ ? Stage::LightGather : Stage::Gather), target(level).texture(), target(level + 1));
    const Texture* sum = &target(level).texture();
    for (; level > 1; --level) {
        Shader& enlarge = shader(linear_ ? Stage::LightEnlarge : Stage::Enlarge);
        const float counts = held(std::log2(finest_bloom / shorter_side(levels_[level - 1].size)), 0, 1);
        enlarge.set("share", math::lerp(1, held(bloom.spread, 0, 1), counts));
        const Target& next = target(level - 1, 1);
        draw(enlarge, std::array{sum, &target(level - 1).texture()}, {&next, {{}, next.size()}});
        sum = &next.texture();
    }
    return *sum;
}

void PostChain::apply(const ToneMap& tone_map) {
    const Texture* glow = std::exchange(glow_, nullptr);
    Shader& stage = shader(glow != nullptr ? Stage::GlowAndTone : Stage::Tone);
    stage.set("gain", glow_gain_);
    stage.set("exposure", held(tone_map.exposure, 0, brightest_light));
    stage.set("dither", tone_map.dither ? 1.0F : 0.0F);
    apply(stage, std::array{glow});
    linear_ = false;
}

void PostChain::apply(const Blur& blur) {
    const Texture* source = &picture();
    float deviation = held(blur.radius, 0, static_cast<float>(Image::max_side));
    if (deviation < 0.1F) return skip();

    std::size_t level = 0;
    for (; deviation > widest_gaussian && level + 1 < levels_.size(); deviation /= 2) {
        filter(shader(Stage::Shrink), *source, target(++level));
        source = &target(level).texture();
    }
    if (level > 0) deviation = std::sqrt(deviation * deviation - resampling_variance);

    Shader& gaussian = shader(Stage::Gaussian);
    const Target& spare = target(level, level == 0 ? 1 - side_ : 1);
    gaussian.set("deviation", std::min(deviation, widest_gaussian));
    gaussian.set("along", Vec2{1, 0});
    filter(gaussian, *source, spare);
    gaussian.set("along", Vec2{0, 1});
    if (level == 0) {
        side_ = 1 - side_;
        given_ = nullptr;
        return apply(gaussian);
    }
    filter(gaussian, spare.texture(), target(level));
    draw(shader(Stage::Copy), std::array{source}, next_output());
}

void PostChain::apply(const Vignette& vignette) {
    Shader& stage = shader(Stage::Vignette);
    Vec4 shade = shares_of(vignette.color);
    shade.w *= held(vignette.strength, 0, 1);
    stage.set("shade", shade);
    stage.set("radius", held(vignette.radius, 0, 0.999F));
    apply(stage);
}

void PostChain::apply(const ColorGrade& grade) {
    Shader& stage = shader(Stage::Grade);
    stage.set("brightness", held(grade.brightness, 0, 1000));
    stage.set("contrast", held(grade.contrast, 0, 1000));
    stage.set("saturation", held(grade.saturation, 0, 1000));
    stage.set("tint", shares_of(grade.tint));
    apply(stage);
}

void PostChain::apply(Shader& shader, std::span<const Texture* const> others) {
    if (others.size() >= most_textures)
        throw Error(concat("a pass has ", others.size(), " more textures, and the limit is ", most_textures - 1));
    std::array<const Texture*, most_textures> textures{&picture()};
    std::ranges::copy(others, textures.begin() + 1);
    draw(shader, std::span(textures).first(others.size() + 1), next_output());
}

void PostChain::skip() {
    apply(shader(Stage::Copy));
}

Shader& PostChain::shader(Stage stage) {
    namespace post = detail::post;
    constexpr std::array stages{post::copy,       post::bright,       post::gather,       post::shrink,
                                post::enlarge,    post::glow,         post::gaussian,     post::vignette,
                                post::grade,      post::light_bright, post::light_gather, post::light_enlarge,
                                post::light_glow, post::tone,         post::glow_and_tone};
    static_assert(stages.size() == static_cast<std::size_t>(Stage::Count));
    constexpr std::array samplers{"picture", "other"};

    const auto index = static_cast<std::size_t>(stage);
    if (!shaders_[index]) {
        const std::string prelude = concat(post::common, stage >= Stage::LightBright ? post::light_common : "");
        const ShaderSource source{.name = "a built-in effect",
                                  .vertex = vertex_stage,
                                  .fragment = stages[index],
                                  .samplers = samplers,
                                  .fragment_prelude = prelude};
        shaders_[index] = Shader::compile(device_, source).value();
    }
    return *shaders_[index];
}

const Target& PostChain::target(std::size_t level, std::size_t side) {
    std::optional<Target>& kept = levels_[level].targets[side];
    return kept ? *kept : kept.emplace(device_, levels_[level].size, TargetOptions{.color = format_});
}

const Texture& PostChain::picture() {
    if (passes_left_ == 0) throw Error("a post-processing chain was given more passes than `begin` announced");
    const auto so_far = [&] { return given_ != nullptr ? given_ : &target(0, side_).texture(); };
    if (const Texture* glow = std::exchange(glow_, nullptr)) {
        const std::array textures{so_far(), glow};
        shader(Stage::LightGlow).set("gain", glow_gain_);
        draw(shader(Stage::LightGlow), textures, other_side());
    }
    return *so_far();
}

PostChain::Output PostChain::next_output() {
    return --passes_left_ == 0 ? output_ : other_side();
}

PostChain::Output PostChain::other_side() {
    side_ = 1 - side_;
    given_ = nullptr;
    return {&target(0, side_), {{}, levels_.front().size}};
}

void PostChain::filter(Shader& shader, const Texture& from, const Target& to) {
    draw(shader, std::array{&from}, {&to, {{}, to.size()}});
}

void PostChain::draw(Shader& shader, std::span<const Texture* const> textures, const Output& output) {
    shader.set("clip_down", -clip_up(output.target));
    shader.set("texel", Vec2{1, 1} / to_vec2(textures.front()->size()));
    device_.draw(shader, triangle_,
                 {.target = output.target,
                  .viewport = output.viewport,
                  .blend = output.blend,
                  .textures = textures,
                  .index_count = 3});
}

} // namespace weft::gpu

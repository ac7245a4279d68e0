#pragma once

#include "gpu_table.hpp"
#include "quad_shader.hpp"
#include "shader_cache.hpp"

#include <weft/core/rect.hpp>
#include <weft/draw/renderer.hpp>
#include <weft/gpu.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace weft::detail {

/// How far past an edge its anti-aliasing reaches, in pixels, with some to spare.
inline constexpr float fringe = 0.75F;

struct Style {
    Fill fill = Fill::Image;
    Vec4 numbers;
    bool sharp = false; ///< Neither filtered nor anti-aliased.
    bool whole = false; ///< The source is all of an image, so filtering can reach nothing else.

    [[nodiscard]] constexpr Repertoire repertoire() const {
        if (fill > Fill::Glyph) return Repertoire::Paths;
        if (fill > Fill::Mask) return Repertoire::Shapes;
        return whole && !sharp ? Repertoire::WholeImages : Repertoire::Images;
    }
};

/// A parallelogram in pixels of the viewport.
struct Corners {
    Vec2 origin;
    Vec2 across;
    Vec2 down;

    /// `area` is along `across` and `down`, from `origin`.
    [[nodiscard]] static Corners of(Rect area, Vec2 origin, Vec2 across, Vec2 down) {
        return {origin + across * area.left() + down * area.top(), across * area.size.x, down * area.size.y};
    }
};

/// All about a quad but where it is and its colour, so that many may share it. It lasts until the next flush.
enum class Form : std::uint32_t {};

/// What the GPU is sent for each quad.
struct Quad {
    Vec2 origin;
    Color color;
    Form form{};
};

/// What a run of quads has in common, besides its texture.
struct QuadState {
    gpu::Region clip; ///< In pixels of the viewport.
    gpu::Blend blend = gpu::Blend::Premultiplied;
    std::uint32_t shader = 0; ///< As in `DrawScope`.

    friend bool operator==(const QuadState&, const QuadState&) = default;
};

/// Collects quads, and draws them with one call for each run that shares a texture and a state.
class QuadBatch {
public:
    /// The most quads that wait at once, and the most edges that one may have. Both tables then stay within the 2048
    /// rows that every GPU allows.
    static constexpr std::size_t most_quads = std::size_t{1} << 18U;
    static constexpr std::size_t most_edges = std::size_t{1} << 15U;

    /// `shader` knows `Repertoire::Shapes`. The others are compiled when they are first needed.
    QuadBatch(const gpu::Device& device, gpu::Shader shader);

    /// Quads go here from now on, unclipped. Any that have not been flushed are dropped.
    void begin(const gpu::Target* target, gpu::Region viewport);
    /// What `QuadState::shader` refers to. Both are borrowed.
    void set_shaders(ShaderCache& cache, const EffectList& effects);
    void set_state(const QuadState& state);
    /// Draws what waits. Call it before changing texels that those quads use.
    void flush();

    /// False too if any coordinate is NaN.
    [[nodiscard]] bool in_view(const Corners& quad) const {
        const Vec2 offset = (quad.origin - view_.position) * 2 + quad.across + quad.down - view_.size;
        return math::abs(offset.x) < view_.size.x + math::abs(quad.across.x) + math::abs(quad.down.x) &&
               math::abs(offset.y) < view_.size.y + math::abs(quad.across.y) + math::abs(quad.down.y);
    }
    /// The clip.
    [[nodiscard]] Rect view() const { return view_; }

    /// The upright box around the quads that wait, within the clip. O(quads).
    [[nodiscard]] Rect waiting_bounds() const;

    /// `source` is in texels. For a box, which has no texture, it is in pixels from its centre, and for a path in
    /// those of its edges. Left to itself, GCC stops inlining this once the module's sources are joined.
    [[gnu::always_inline]] void add(const gpu::Texture* texture, const Corners& quad, Rect source, Color color,
                                    const Style& style = {}, std::span<const Vec4> edges = {}) {
        Quad* next = room(1);
        use(texture, style.repertoire());
        *next = {quad.origin, color, add_form(quad.across, quad.down, source, style, edges)};
        commit(1);
    }

    // The parts of `add`, for a loop whose quads share forms.

    /// Flushes if `count` more quads, each with a form of its own, might not fit.
    [[nodiscard]] Quad* room(std::size_t count) {
        if (quads_.size() + count > most_quads || forms_.size() > 4 * most_quads) [[unlikely]]
            flush();
        return quads_.room(count);
    }
    /// For the quads committed from now on.
    void use(const gpu::Texture* texture, Repertoire repertoire) {
        if (texture != runs_.back().texture && texture != nullptr) [[unlikely]]
            switch_to(texture);
        if (repertoire > runs_.back().repertoire) [[unlikely]]
            runs_.back().repertoire = repertoire;
    }
    [[nodiscard]] Form add_form(Vec2 across, Vec2 down, Rect source, const Style& style,
                                std::span<const Vec4> edges = {}) {
        const std::size_t index = forms_.size();
        Vec4* parts = forms_.room(3 + edges.size());
        parts[0] = {across.x, across.y, down.x, down.y};
        parts[1] = {source.position.x, source.position.y, source.size.x, source.size.y};
        parts[2] = style.numbers;
        for (std::size_t i = 0; i < edges.size(); ++i) parts[3 + i] = edges[i];
        forms_.commit(style.fill == Fill::Image ? 2 : 3 + edges.size());
        return static_cast<Form>(index << 4U | (style.sharp ? 8U : 0U) | static_cast<std::size_t>(style.fill));
    }
    void commit(std::size_t count) { quads_.commit(count); }
    /// Changes whenever the forms are forgotten.
    [[nodiscard]] std::uint64_t generation() const { return generation_; }

    /// What has been drawn since this was last called.
    RenderStats take_stats();

private:
    struct Run {
        QuadState state;
        const gpu::Texture* texture = nullptr;
        Repertoire repertoire = Repertoire::WholeImages;
        std::size_t first = 0;
    };

    void switch_to(const gpu::Texture* texture);
    void restart(const Run& run);
    [[nodiscard]] ReadyShader shader_for(const Run& run);

    gpu::Device device_;
    std::array<std::optional<gpu::Shader>, 4> shaders_; ///< By `Repertoire`.
    ShaderCache* shader_cache_ = nullptr;
    const EffectList* effects_ = nullptr;
    gpu::Mesh mesh_;
    GpuTable<Quad> quads_;
    GpuTable<Vec4> forms_;
    std::vector<Run> runs_{1};
    const gpu::Target* target_ = nullptr;
    gpu::Region viewport_;
    Rect view_;
    std::uint64_t generation_ = 0;
    RenderStats stats_;
};

} // namespace weft::detail

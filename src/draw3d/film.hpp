#pragma once

#include <weft/draw3d/canvas3.hpp>
#include <weft/gpu/post_chain.hpp>

#include <memory>

namespace weft::detail::draw3d {

/// The targets of one view, which are kept for as long as its size is.
class Film {
public:
    explicit Film(const gpu::Device& device) : device_(device), post_(device), enlarger_(device) {}

    /// Where to draw, in linear light and with depth, a picture that will be shown at this size.
    [[nodiscard]] const gpu::Target& load(const Quality3& quality, IVec2 pixels);
    /// Blooms that picture, maps its tones and stretches it over the output.
    void develop(const Camera3& camera, const Quality3& quality, const gpu::PostChain::Output& output);

private:
    gpu::Device device_;
    std::unique_ptr<gpu::Target> scene_;
    int samples_ = 0;                     ///< That were asked for.
    std::unique_ptr<gpu::Target> mapped_; ///< The tone-mapped picture, if it is stretched in a pass of its own.
    gpu::PostChain post_;
    gpu::PostChain enlarger_;
};

} // namespace weft::detail::draw3d

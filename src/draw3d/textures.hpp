#pragma once

#include <weft/assets/live.hpp>
#include <weft/draw3d/model.hpp>
#include <weft/gpu/texture.hpp>

#include <map>

namespace weft::detail::draw3d {

/// What an image's bytes stand for.
enum class Texels : std::uint8_t {
    Color,
    SeeThrough, ///< Colour that is premultiplied on the GPU, so that what is transparent does not darken the edges.
    Data,       ///< Numbers, such as normals, and not sRGB.
};

struct Sampling {
    Texels texels = Texels::Color;
    ImageFilter filter = ImageFilter::Linear;
    gpu::Wrap wrap_u = gpu::Wrap::Repeat;
    gpu::Wrap wrap_v = gpu::Wrap::Repeat;
    bool cheap = false; ///< One mipmap at a time, and no anisotropy.

    friend auto operator<=>(const Sampling&, const Sampling&) = default;
};

/// With its mipmaps. Fails for a size that the GPU cannot hold, with an error that starts with `name`.
[[nodiscard]] Result<gpu::Texture> make_texture(const gpu::Device& device, const Image& image, const Sampling& sampling,
                                                std::string_view name);

/// The images that materials name. Each starts to load on first use, and then follows its file.
class TextureCache {
public:
    TextureCache(gpu::Device device, const Assets& assets) : device_(std::move(device)), assets_(assets) {}

    /// Null while it loads, and the placeholder if it has never been good. The address holds until `end_picture`.
    [[nodiscard]] const gpu::Texture* get(AssetId id, const Sampling& sampling, bool wait);
    /// Magenta and black squares.
    [[nodiscard]] const gpu::Texture& placeholder();
    /// Lets go of what has long been unused.
    void end_picture();

private:
    struct Entry {
        Live<Image> file; ///< None, for an embedded image.
        std::optional<Color> key;
        std::uint32_t version = 0;
        std::optional<gpu::Texture> texture;
        std::uint64_t last_used = 0;
    };

    void open(Entry& entry, AssetId id, const Sampling& sampling);
    void store(Entry& entry, Image image, const Sampling& sampling, std::string_view name);

    gpu::Device device_;
    Assets assets_;
    std::map<std::pair<AssetId, Sampling>, Entry> entries_;
    std::optional<gpu::Texture> placeholder_;
    std::uint64_t picture_ = 0;
};

} // namespace weft::detail::draw3d

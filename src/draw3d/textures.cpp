#include "textures.hpp"

#include "pass.hpp"

#include <weft/core/log.hpp>
#include <weft/platform/live_image.hpp>
#include <weft/scene/image_ids.hpp>

#include <algorithm>
#include <utility>

namespace weft::detail::draw3d {
namespace {

Image premultiplied_as_light(Image image) {
    for (Color& pixel : image.pixels()) {
        if (pixel.a == 255) continue;
        const Vec3 light = linear(pixel) * share_of(pixel.a);
        pixel = srgb_of(light, share_of(pixel.a));
    }
    return image;
}

} // namespace

Result<gpu::Texture> make_texture(const gpu::Device& device, const Image& image, const Sampling& sampling,
                                  std::string_view name) {
    const IVec2 size = image.size();
    if (image.pixels().empty() || std::max(size.x, size.y) > device.max_texture_side())
        return Error(concat(name, ": is ", size.x, " x ", size.y, " pixels, and this GPU takes from 1 to ",
                            device.max_texture_side(), " a side"));
    const bool smooth = sampling.filter == ImageFilter::Linear;
    // Anisotropy blurs the texels of a sharp image on some GPUs, and is very slow without one.
    const bool anisotropic = smooth && !sampling.cheap && !device.is_software();
    gpu::Texture texture(device, size,
                         {.format = sampling.texels == Texels::Data ? gpu::Format::Rgba8 : gpu::Format::Srgba8,
                          .filter = sampling.filter,
                          .wrap_u = sampling.wrap_u,
                          .wrap_v = sampling.wrap_v,
                          .mipmaps = sampling.cheap ? gpu::Mipmaps::Nearest : gpu::Mipmaps::Linear,
                          .anisotropy = anisotropic ? 8.0F : 1.0F});
    if (sampling.texels == Texels::SeeThrough) {
        const Image premultiplied = premultiplied_as_light(image);
        texture.write({{}, size}, std::as_bytes(premultiplied.pixels()));
    } else {
        texture.write({{}, size}, std::as_bytes(image.pixels()));
    }
    texture.make_mipmaps();
    return texture;
}

const gpu::Texture* TextureCache::get(AssetId id, const Sampling& sampling, bool wait) {
    const auto [known, is_new] = entries_.try_emplace({id, sampling});
    Entry& entry = known->second;
    entry.last_used = picture_;
    if (is_new || (entry.file.id() && entry.file.unloaded())) open(entry, id, sampling);
    if (entry.file.id()) {
        if (wait) entry.file.wait();
        if (entry.file.state() == LoadState::Loading && !entry.texture) return nullptr;
        const std::uint32_t version = entry.file.version();
        if (std::exchange(entry.version, version) != version)
            store(entry, *entry.file.get(), sampling, entry.file.id().path());
    }
    return entry.texture ? &*entry.texture : &placeholder();
}

const gpu::Texture& TextureCache::placeholder() {
    if (!placeholder_) {
        Image squares({4, 4});
        for (int y = 0; y < 4; ++y)
            for (int x = 0; x < 4; ++x) squares.at(x, y) = (x + y) % 2 == 0 ? Color{255, 0, 255, 255} : colors::black;
        placeholder_ = make_texture(device_, squares, {.filter = ImageFilter::Nearest}, "the placeholder").value();
    }
    return *placeholder_;
}

void TextureCache::end_picture() {
    ++picture_;
    std::erase_if(entries_,
                  [&](const auto& entry) { return picture_ - entry.second.last_used > pictures_kept_unused; });
}

void TextureCache::open(Entry& entry, AssetId id, const Sampling& sampling) {
    const detail::ImageSource source = detail::source_of(id);
    entry.key = source.key;
    entry.version = 0;
    constexpr std::string_view name = "an embedded image";
    if (source.file)
        entry.file = load_live_image(assets_, source.file);
    else if (Result<Image> image = decode_image(source.bytes, name))
        store(entry, *std::move(image), sampling, name);
    else
        log::warning(image.error().what(), "; drawing a placeholder");
}

void TextureCache::store(Entry& entry, Image image, const Sampling& sampling, std::string_view name) {
    if (entry.key) {
        for (Color& pixel : image.pixels())
            if (Color{pixel.r, pixel.g, pixel.b, 255} == *entry.key) pixel = colors::transparent;
    }
    if (Result<gpu::Texture> texture = make_texture(device_, image, sampling, name))
        entry.texture = *std::move(texture);
    else
        log::warning(texture.error().what(),
                     entry.texture ? "; keeping the last good version" : "; drawing a placeholder");
}

} // namespace weft::detail::draw3d

#include "level_file.hpp"

#include <weft/core/text.hpp>
#include <weft/scene/image_ids.hpp>

#include <algorithm>
#include <cmath>

namespace tool {
namespace {

using weft::Canvas, weft::Color, weft::concat, weft::Image, weft::IVec2, weft::Transform, weft::Vec2;

constexpr int piece_side = 2048; // Every GPU's textures can be this large.

/// A stretch of one axis, in whole pixels. Doubles, since nothing has checked yet that it is of a sane size.
struct Span {
    double from = 0;
    double to = 0;
};

/// What tmxrasterizer 1.8 covers: the map, and a margin for the farthest that a layer is moved, hidden or not.
Span tiled_span(const weft::Level& level, float Vec2::* axis) {
    const auto along = [&](Vec2 vector) { return static_cast<double>(vector.*axis); };
    const Span span{std::floor(along(level.bounds.position)), std::ceil(along(level.bounds.bottom_right()))};
    Span margin;
    for (const weft::LevelLayer& layer : level.layers) {
        if (layer.kind == weft::LevelLayer::Kind::Group) continue;
        const double offset = along(layer.offset);
        margin = {std::min(margin.from, std::floor(offset)), std::max(margin.to, std::ceil(offset))};
    }
    return {span.from + margin.from, span.to + margin.to};
}

/// Here and not in the renderer, which would draw a placeholder for one that is broken.
weft::Result<Image> load(const weft::Assets& assets, weft::AssetId id) {
    const weft::detail::ImageSource source = weft::detail::source_of(id);
    const weft::Result<weft::Asset> file = source.file ? assets.read(source.file) : weft::Asset{source.bytes};
    if (!file) return file.error();
    weft::Result<Image> image = weft::decode_image(file->bytes, source.file ? source.file.path() : "an embedded image");
    if (image && source.key)
        for (Color& pixel : image->pixels())
            if (pixel.with_alpha(1) == source.key->with_alpha(1)) pixel = weft::colors::transparent;
    return image;
}

void draw_sprite(Canvas& canvas, const weft::LevelObject& object, const Transform& at, const weft::LevelLayer& layer) {
    const weft::Sprite& sprite = *object.sprite;
    const std::vector<weft::TileFrame>& frames = *object.flipbook.frames;
    canvas.sprite(frames.empty() ? sprite.image : frames.front().image, at.position,
                  {.tint = sprite.tint * layer.tint,
                   .region = frames.empty() ? sprite.region : frames.front().region,
                   .size = sprite.size,
                   .scale = at.scale,
                   .pivot = sprite.pivot,
                   .rotation = at.rotation,
                   .flip_x = sprite.flip_x,
                   .flip_y = sprite.flip_y,
                   .blend = layer.blend,
                   .filter = weft::ImageFilter::Nearest,
                   .turned = sprite.turned,
                   .nine_slice = sprite.nine_slice});
}

void draw_caption(Canvas& canvas, const weft::Caption& caption, const Transform& at, float opacity) {
    const Vec2 side = Vec2{static_cast<float>(caption.align), static_cast<float>(caption.vertical_align)} / 2;
    canvas.text(caption.text, at.apply(caption.box.position + side * caption.box.size),
                {.color = caption.color.faded(opacity),
                 .size = caption.size,
                 .bold = caption.bold,
                 .align = caption.align,
                 .vertical_align = caption.vertical_align,
                 .wrap = caption.wrap ? caption.box.size.x : 0,
                 .rotation = at.rotation});
}

void draw_figure(Canvas& canvas, const weft::Figure& figure, const Transform& at, float opacity) {
    const Color color = weft::colors::magenta.faded(opacity);
    std::vector<Vec2> points = figure.path(48);
    for (Vec2& point : points) point = at.apply(point);
    if (std::ranges::all_of(points, [&](Vec2 point) { return point == points.front(); }))
        canvas.circle(points.empty() ? at.position : points.front(), 3, {.color = color});
    else if (figure.kind == weft::Figure::Kind::Polyline || (figure.points.empty() && figure.box.empty()))
        canvas.polyline(points, {.color = color});
    else
        canvas.polygon(points, {.color = color, .outline = 1});
}

void draw_object(Canvas& canvas, const weft::LevelObject& object, const Transform& at, const weft::LevelLayer& layer) {
    const float opacity = static_cast<float>(layer.tint.a) / 255;
    if (object.sprite)
        draw_sprite(canvas, object, at, layer);
    else if (object.caption)
        draw_caption(canvas, *object.caption, at, opacity);
    else
        for (const weft::Figure& figure : object.outline.figures) draw_figure(canvas, figure, at, opacity);
}

/// Everything has one `layer` and `order` on the canvas, so the order of the calls decides.
void draw_layer(Canvas& canvas, const weft::LevelLayer& layer, Vec2 corner) {
    const Transform place{.position = layer.offset / layer.parallax_scale - corner,
                          .scale = Vec2{1, 1} / layer.parallax_scale};
    const auto shown = [&](auto look) {
        look.tint = look.tint * layer.tint;
        look.layer = 0;
        look.order = 0;
        look.blend = layer.blend;
        look.filter = weft::ImageFilter::Nearest;
        return look;
    };
    if (layer.image && layer.image->visible) canvas.backdrop(shown(*layer.image), place);
    for (const weft::TilePlane& plane : layer.planes)
        if (plane.look.visible) canvas.tiles(plane.grid, shown(plane.look), combine(place, {plane.offset}));
    for (const weft::LevelObject& object : layer.objects)
        if (object.visible) draw_object(canvas, object, combine(place, object.transform), layer);
}

bool is_translucent(Color color) {
    return color.a > 0 && color.a < 255;
}

void make_solid(Color& color) {
    if (color.a > 0) color.a = 255;
}

/// `topmost`'s colour with `drawn`'s alpha, if only rounding tells that from `drawn`.
Color restored(Color drawn, Color topmost) {
    const auto alike = [&](std::uint8_t Color::* channel) {
        return std::abs(drawn.*channel - topmost.*channel) * drawn.a <= 255;
    };
    if (!is_translucent(drawn) || !alike(&Color::r) || !alike(&Color::g) || !alike(&Color::b)) return drawn;
    return {topmost.r, topmost.g, topmost.b, drawn.a};
}

} // namespace

LevelPicture::LevelPicture(const OpenLevels& levels, std::string_view name, bool with_objects)
    : level_(*levels.file.find(name).value()) {
    Span across{0, static_cast<double>(level_.bounds.size.x)};
    Span down{0, static_cast<double>(level_.bounds.size.y)};
    if (levels.file.editor == weft::LevelFile::Editor::Tiled) {
        across = tiled_span(level_, &Vec2::x);
        down = tiled_span(level_, &Vec2::y);
    }
    const double width = across.to - across.from;
    const double height = down.to - down.from;
    if (!(width >= 1 && height >= 1 && width <= Image::max_side && height <= Image::max_side))
        throw weft::Error(concat(level_.file.path(), ": level \"", level_.name, "\" would be a picture of ",
                                 weft::math::to_int(width), " x ", weft::math::to_int(height),
                                 " pixels, but a side must be from 1 to ", Image::max_side));
    origin_ = {static_cast<float>(across.from), static_cast<float>(down.from)};
    size_ = {static_cast<int>(width), static_cast<int>(height)};

    std::erase_if(level_.layers, [&](const weft::LevelLayer& layer) {
        return !layer.visible || (!with_objects && layer.kind == weft::LevelLayer::Kind::Objects);
    });
    for (const weft::LevelLayer& layer : level_.layers) {
        for (const weft::AssetId id : images_of(layer)) {
            if (images_.contains(id)) continue;
            weft::Result<Image> image = load(levels.assets, id);
            if (!image)
                throw weft::Error(concat(level_.file.path(), ':', layer.line, ": layer \"", layer.name,
                                         "\" needs an image that cannot be read: ", image.error().what()));
            images_.emplace(id, *std::move(image));
        }
    }
}

Image LevelPicture::draw(weft::Renderer& renderer) && {
    Image picture(size_);
    const auto pass = [&](std::span<const IVec2> corners, const auto& merge) {
        for (const auto& [id, image] : images_) renderer.set_image(id, image);
        for (const IVec2 corner : corners) {
            const Image piece = draw_piece(renderer, corner);
            for (int y = 0; y < piece.size().y; ++y)
                for (int x = 0; x < piece.size().x; ++x)
                    merge(picture.at(corner.x + x, corner.y + y), piece.at(x, y), corner);
        }
    };
    std::vector<IVec2> pieces;
    for (int y = 0; y < size_.y; y += piece_side)
        for (int x = 0; x < size_.x; x += piece_side) pieces.push_back({x, y});
    std::vector<IVec2> faint;
    pass(pieces, [&](Color& pixel, Color drawn, IVec2 corner) {
        pixel = drawn;
        if (is_translucent(drawn) && (faint.empty() || faint.back() != corner)) faint.push_back(corner);
    });
    if (faint.empty()) return picture;

    // The renderer multiplies colours by their alpha, which in 8 bits loses most of a faint pixel's colour.
    make_opaque();
    pass(faint, [](Color& pixel, Color topmost, IVec2) { pixel = restored(pixel, topmost); });
    return picture;
}

Image LevelPicture::draw_piece(weft::Renderer& renderer, IVec2 corner) const {
    Canvas canvas({std::min(piece_side, size_.x - corner.x), std::min(piece_side, size_.y - corner.y)});
    canvas.set_clear_color(weft::colors::transparent);
    for (const weft::LevelLayer& layer : level_.layers) draw_layer(canvas, layer, origin_ + to_vec2(corner));
    return renderer.capture(canvas).value();
}

void LevelPicture::make_opaque() {
    for (auto& [id, image] : images_) std::ranges::for_each(image.pixels(), make_solid);
    for (weft::LevelLayer& layer : level_.layers) {
        make_solid(layer.tint);
        for (weft::LevelObject& object : layer.objects)
            if (object.sprite) make_solid(object.sprite->tint);
        for (weft::TilePlane& plane : layer.planes)
            if (std::ranges::any_of(plane.look.tileset->tiles,
                                    [](const auto& tile) { return is_translucent(tile.second.tint); }))
                for (auto& [id, art] : plane.look.tileset.write().tiles) make_solid(art.tint);
    }
}

} // namespace tool

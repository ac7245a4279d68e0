#include "commands.hpp"
#include "level_file.hpp"
#include "sheet_file.hpp"

#include <weft/assets/files.hpp>
#include <weft/core/text.hpp>
#include <weft/draw/renderer.hpp>
#include <weft/scene/image_ids.hpp>

#include <algorithm>
#include <charconv>
#include <fstream>

namespace tool {
namespace {

using weft::concat, weft::Error, weft::Image;

/// What to draw, and the pixels of the image that it is part of.
struct Subject {
    weft::SheetFrame frame;
    Image source;
    weft::IVec2 size;
};

std::size_t frame_number(std::string_view word) {
    std::size_t number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc{} || end != word.data() + word.size())
        throw Error(concat("--frame takes a number from 0, not '", word, '\''));
    return number;
}

Subject whole(Image image) {
    const weft::IVec2 size = image.size();
    return {{}, std::move(image), size};
}

Subject frame_of(const SheetFile& file, std::string_view name, std::size_t number) {
    if (number >= file.sheet.frames.size())
        throw Error(
            concat(name, ": there is no frame ", number, "; its frames are from 0 to ", file.sheet.frames.size() - 1));
    const weft::SheetFrame& frame = file.sheet.frames[number];
    const std::string place = concat(name, ": frame ", number);
    Image source;
    if (frame.image) {
        const auto path = file.assets.find(frame.image);
        weft::Result<Image> loaded = path ? weft::load_image(*path) : path.error();
        if (!loaded) throw Error(concat(place, ": ", loaded.error().what()));
        source = *std::move(loaded);
        if (frame.region.empty()) return whole(std::move(source));
        if (!weft::Rect{{}, to_vec2(source.size())}.encloses(frame.region))
            throw Error(concat(place, " reaches to ", frame.region.right(), ", ", frame.region.bottom(), ", but ",
                               frame.image.path(), " is ", source.size().x, " x ", source.size().y, " pixels"));
    }
    const weft::IVec2 size{-weft::math::floor_to_int(-frame.size().x), -weft::math::floor_to_int(-frame.size().y)};
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > Image::max_side)
        throw Error(
            concat(place, " is ", size.x, " x ", size.y, " pixels, but a side must be from 1 to ", Image::max_side));
    return {frame, std::move(source), size};
}

/// A map or a sheet often has its image's name, so `weft render hero.json hero.png` is an easy slip.
void spare_image(std::string_view out, std::string_view user, const weft::Assets& assets, weft::AssetId image) {
    const weft::AssetId file = image ? weft::detail::source_of(image).file : image;
    if (out == "-" || !file) return;
    std::error_code absent;
    if (const auto path = assets.find(file); path && std::filesystem::equivalent(*path, out, absent))
        throw Error(concat(out, ": is an image that ", user, " uses; give the picture another name"));
}

/// `weft render *.tmx` would put a picture of one map in the place of another.
void spare_other_file(std::string_view out) {
    std::error_code absent;
    if (out == "-" || out.ends_with(".png") || !std::filesystem::is_regular_file(out, absent)) return;
    std::string start(4, '\0');
    std::ifstream stream{std::filesystem::path(out), std::ios::binary};
    stream.read(start.data(), std::ssize(start));
    if (stream.gcount() > 0 && start != "\x89PNG")
        throw Error(concat(out, ": exists and is not a PNG; give the picture another name"));
}

Subject subject_of(std::string_view name, std::span<const std::byte> bytes, std::size_t number, std::string_view out) {
    if (name.ends_with(".json") || weft::looks_like_sheet(bytes)) {
        const SheetFile file(name, bytes);
        for (const weft::SheetFrame& frame : file.sheet.frames) spare_image(out, name, file.assets, frame.image);
        return frame_of(file, name, number);
    }
    Image image = weft::decode_image(bytes, name).value();
    if (number > 0) throw Error(concat(name, ": there is no frame ", number, "; an image has only frame 0"));
    return whole(std::move(image));
}

Image draw(const Subject& subject, weft::Renderer& renderer) {
    weft::Canvas canvas(subject.size);
    canvas.set_clear_color({0, 0, 0, 0});
    if (!subject.source.pixels().empty()) {
        const weft::AssetId id = "source";
        renderer.set_image(id, subject.source);
        weft::SpriteOptions options{.region = subject.frame.region, .pivot = {0, 0}};
        options.turned = subject.frame.turned;
        options.trim = subject.frame.trim;
        canvas.sprite(id, {0, 0}, options);
    }
    return renderer.capture(canvas).value();
}

/// The renderer multiplies colours by their alpha, which in 8 bits loses most of a faint pixel's colour. So the colours
/// come from a second picture, of the same image made opaque.
Image draw_exactly(Subject subject, weft::Renderer& renderer) {
    Image picture = draw(subject, renderer);
    if (std::ranges::all_of(picture.pixels(), [](weft::Color pixel) { return pixel.a == 0 || pixel.a == 255; }))
        return picture;
    for (weft::Color& pixel : subject.source.pixels()) pixel.a = pixel.a > 0 ? 255 : 0;
    Image colored = draw(subject, renderer);
    for (std::size_t index = 0; index < colored.pixels().size(); ++index)
        colored.pixels()[index].a = picture.pixels()[index].a;
    return colored;
}

/// Call it once the input has been read, so that a bad file's error does not depend on having OpenGL.
Image with_renderer(weft::FunctionRef<Image(weft::Renderer& renderer)> work) {
    const weft::Window window = weft::Window::open({.size = {64, 64}, .hidden = true}).value();
    weft::Renderer renderer = weft::Renderer::create(window).value();
    return work(renderer);
}

Image picture_of(const Arguments& arguments) {
    const std::string_view name = arguments.operands[0];
    const std::string_view out = arguments.operands[1];
    const std::size_t frame = frame_number(arguments.option("--frame", "0"));
    const std::vector<std::byte> bytes = read_input(name);
    if (is_level(name, bytes)) {
        if (frame > 0) throw Error(concat(name, ": there is no frame ", frame, "; a level has only frame 0"));
        const OpenLevels levels(name);
        for (const weft::Level& each : levels.file.levels)
            for (const weft::LevelLayer& layer : each.layers)
                for (const weft::AssetId image : images_of(layer)) spare_image(out, name, levels.assets, image);
        LevelPicture level(levels, arguments.option("--level"), !arguments.options.contains("--no-objects"));
        return with_renderer([&](weft::Renderer& renderer) { return std::move(level).draw(renderer); });
    }
    Subject subject = subject_of(name, bytes, frame, out);
    for (const std::string_view flag : {"--level", "--no-objects"})
        if (arguments.options.contains(flag)) throw Error(concat(name, ": is not a level, which ", flag, " is for"));
    return with_renderer([&](weft::Renderer& renderer) { return draw_exactly(std::move(subject), renderer); });
}

} // namespace

int render(const Arguments& arguments) {
    const std::string_view out = arguments.operands[1];
    spare_other_file(out);
    const std::vector<std::byte> png = weft::encode_png(picture_of(arguments)).value();
    if (out == "-")
        print({reinterpret_cast<const char*>(png.data()), png.size()});
    else
        weft::write_file(out, png).value();
    return 0;
}

} // namespace tool

// An image, a sound, a font or a model, by how it begins. What follows a .gltf file is any file that it names.
// The libraries under these readers are the system's, so the sanitizers and the coverage see only Weft's part.

#include "audio/sound.hpp"
#include "common/target.hpp"
#include "draw/font_face.hpp"
#include "tilemap/reading.hpp"

#include <weft/draw3d/model.hpp>

#include <algorithm>
#include <cmath>

// libsndfile 1.2 does not free a Vorbis decoder whose headers it refuses.
extern "C" const char* __lsan_default_suppressions() { // NOLINT(*-reserved-identifier, *-identifier-naming, cert-dcl*)
    return "leak:libvorbis";
}

namespace fuzz {
namespace {

constexpr std::string_view media_name = "art/thing";

Verdict try_as_image(std::string_view file) {
    const std::optional<weft::IVec2> size = weft::detail::tilemap::image_size(bytes_of(file));
    // Runs and arithmetic coding can fill the largest image from a few bytes.
    if (size && std::max(size->x, size->y) <= weft::Image::max_side && size->x * size->y > 1 << 20)
        return Verdict::Skipped;
    const weft::Result<weft::Image> image = weft::decode_image(bytes_of(file), media_name);
    if (!image) return refused(image.error(), {media_name});
    // Levels measure an image, and do not decode it.
    require(!size || *size == image->size(), "an image has the size that a level takes it for");
    return Verdict::Taken;
}

Verdict try_as_sound(std::string_view file) {
    const weft::Result<weft::detail::Sound> sound = weft::detail::decode_sound(bytes_of(file), media_name);
    if (!sound) return refused(sound.error(), {media_name});
    require(sound->loop.start < sound->loop.end && sound->loop.end <= sound->format.frames, "a loop is in its sound");
    require(!sound->encoded.empty() || sound->samples.size() == sound->format.frames * sound->format.channels,
            "a sound has all its samples");
    require(std::ranges::all_of(sound->samples, [](float sample) { return std::isfinite(sample); }),
            "samples are finite");
    return Verdict::Taken;
}

Verdict try_as_font(std::string_view file) {
    weft::Result<weft::detail::FontFile> font = weft::detail::decode_font(bytes_of(file), media_name);
    if (!font) return refused(font.error(), {media_name});
    weft::detail::FontFace face(std::make_shared<weft::detail::FontFile>(*std::move(font)), 1);
    require(std::isfinite(face.extent().above + face.extent().below + face.bounds(1, true).size.x),
            "a font's measures are finite");
    return Verdict::Taken;
}

Verdict try_as_model(std::string_view input) {
    const std::string_view file = take_file(input);
    const auto read_beside = [&](std::string_view path) -> weft::Result<std::vector<std::byte>> {
        require(!path.starts_with('/'), "a model names no file by an absolute path", path);
        return std::vector(bytes_of(input).begin(), bytes_of(input).end());
    };
    const weft::Result<weft::Model> model = weft::decode_model(bytes_of(file), media_name, read_beside);
    if (!model) return refused(model.error(), {media_name});
    for (const weft::ModelPart& part : model->parts) {
        if (part.vertices.size() > 10'000) return Verdict::Skipped;
        require(part.indices.size() % 3 == 0, "a part is of whole triangles");
        for (const std::uint32_t index : part.indices) require(index < part.vertices.size(), "an index has its vertex");
        for (const weft::Vertex3& vertex : part.vertices)
            require(std::isfinite(vertex.position.x) && std::isfinite(vertex.position.y) &&
                        std::isfinite(vertex.position.z),
                    "positions are finite");
        for (const auto& texture : {part.color_texture, part.glow_texture, part.finish_texture, part.normal_texture})
            require(!texture || texture->image < model->images.size(), "a texture has its image");
    }
    return Verdict::Taken;
}

} // namespace

Verdict try_input(std::string_view input) {
    const auto begins = [&](std::initializer_list<std::string_view> marks) {
        return std::ranges::any_of(marks, [&](std::string_view mark) { return input.starts_with(mark); });
    };
    if (begins({"{", "glTF"})) return try_as_model(input);
    if (begins({"RIFF", "OggS", "ID3", "\xff\xfb", "\xff\xf3", "\xff\xe3"})) return try_as_sound(input);
    if (begins({{"\0\1", 2}, "OTTO", "ttcf", "wOF"})) return try_as_font(input);
    return try_as_image(input);
}

} // namespace fuzz

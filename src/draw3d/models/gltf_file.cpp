#include "gltf_file.hpp"

#include "gltf_rules.hpp"

#include <weft/core/bytes.hpp>

#include <algorithm>
#include <charconv>
#include <cstring>

namespace weft::detail::draw3d {
namespace {

struct GlbChunks {
    std::span<const std::byte> json;
    std::span<const std::byte> binary;
};

bool begins_with(std::span<const std::byte> bytes, std::string_view text) {
    return bytes.size() >= text.size() && std::memcmp(bytes.data(), text.data(), text.size()) == 0;
}

std::size_t word_at(std::span<const std::byte> bytes, std::size_t offset) {
    if (offset + 4 > bytes.size()) detail::fail_at(0, concat("the file is cut short at byte ", bytes.size()));
    return ByteReader(bytes.subspan(offset)).read<std::uint32_t>();
}

GlbChunks split_glb(std::span<const std::byte> bytes) {
    if (const std::size_t version = word_at(bytes, 4); version != 2)
        detail::fail_at(0, concat("it is glTF ", version, ", and only glTF 2 is read"));
    const std::size_t length = word_at(bytes, 8);
    if (length > bytes.size())
        detail::fail_at(0, concat("the file is cut short: it has ", bytes.size(), " of its ", length, " bytes"));
    bytes = bytes.first(length);
    GlbChunks chunks;
    for (std::size_t offset = 12; offset + 8 <= length; offset += 8 + word_at(bytes, offset)) {
        const std::size_t size = word_at(bytes, offset);
        if (size > length - offset - 8) detail::fail_at(0, concat("the chunk at byte ", offset, " runs past the end"));
        const auto type = bytes.subspan(offset + 4);
        if (offset == 12 && begins_with(type, "JSON")) chunks.json = type.subspan(4, size);
        if (chunks.binary.empty() && begins_with(type, {"BIN\0", 4})) chunks.binary = type.subspan(4, size);
    }
    // Some exporters pad the text with zeros.
    while (!chunks.json.empty() && chunks.json.back() == std::byte{})
        chunks.json = chunks.json.first(chunks.json.size() - 1);
    if (chunks.json.empty()) detail::fail_at(0, "the chunk at byte 12 is not JSON");
    return chunks;
}

/// Without animations and the like, whose faults should not stop a static model, and without the lists that name
/// files, since tinygltf reads those eagerly and takes a + in a name for a space.
std::string scene_text(detail::JsonNode root) {
    std::string text = R"({"asset":{"version":"2.0"})";
    for (const std::string_view key :
         {"scene", "scenes", "nodes", "meshes", "accessors", "bufferViews", "materials", "textures", "samplers"}) {
        const std::optional<detail::JsonNode> part = root.find(key);
        if (!part) continue;
        text += concat(",\"", key, "\":");
        detail::append_json(text, *part);
    }
    return text + '}';
}

std::string path_of_uri(std::string_view uri) {
    std::string path;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        const char* const digits = uri.data() + at + 1;
        std::uint8_t code = 0;
        const bool escaped =
            uri[at] == '%' && at + 2 < uri.size() && std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        path += escaped ? static_cast<char>(code) : uri[at];
        if (escaped) at += 2;
    }
    std::ranges::replace(path, '\\', '/');
    // Exporters leave paths of the artist's own machine.
    if (path.starts_with('/') || path.find(":/") != std::string::npos) path.erase(0, path.rfind('/') + 1);
    return path;
}

} // namespace

GltfFile::GltfFile(std::span<const std::byte> bytes, ReadBeside read)
    : read_(read), binary_(begins_with(bytes, "glTF")) {
    const GlbChunks chunks = binary_ ? split_glb(bytes) : GlbChunks{bytes, {}};
    json_ = detail::parse_json(chunks.json);
    check_gltf(json_.root());

    const std::string text = scene_text(json_.root());
    std::string errors;
    std::string warnings;
    const bool loaded = tinygltf::TinyGLTF().LoadASCIIFromString(&model_, &errors, &warnings, text.data(),
                                                                 static_cast<unsigned>(text.size()), "");
    // It can succeed having left out what it complained of.
    if (!loaded || !errors.empty()) detail::fail_at(0, errors.substr(0, errors.find('\n')));
    read_buffers(chunks.binary);
}

void GltfFile::read_buffers(std::span<const std::byte> binary_chunk) {
    const std::optional<detail::JsonNode> list = json_.root().find("buffers");
    if (!list) return;
    std::size_t total = 0;
    for (const detail::JsonNode buffer : *list) {
        const GltfPlace place{"buffers", static_cast<int>(buffers_.size())};
        const std::optional<detail::JsonNode> uri = buffer.find("uri");
        if (!uri && (!binary_ || place.index > 0)) fail(place, "has no uri");
        buffers_.push_back(uri ? read_uri(uri->text(), place) : std::vector(binary_chunk.begin(), binary_chunk.end()));
        total += buffers_.back().size();
        if (total > std::size_t{1} << 31U) fail(place, "brings the buffers to more than 2 GiB");
    }
}

std::vector<std::byte> GltfFile::read_uri(std::string_view uri, GltfPlace user) const {
    if (!uri.starts_with("data:")) {
        Result<std::vector<std::byte>> file = read_(path_of_uri(uri));
        if (!file) fail(user, concat("cannot be read: ", file.error().what()));
        return *std::move(file);
    }
    const std::size_t start = uri.find(";base64,");
    std::vector<unsigned char> data;
    std::string type;
    // tinygltf knows only a few media types, and none of them matters here.
    if (start == std::string_view::npos ||
        !tinygltf::DecodeDataURI(&data, type, concat("data:application/octet-stream", uri.substr(start)), 0, false))
        fail(user, "has a data URI that is not base64");
    const auto bytes = std::as_bytes(std::span(data));
    return {bytes.begin(), bytes.end()};
}

std::optional<detail::JsonNode> GltfFile::node_of(GltfPlace place) const {
    if (const std::optional<detail::JsonNode> list = json_.root().find(place.list)) {
        if (!list->has_parts()) return list;
        int index = 0;
        for (const detail::JsonNode each : *list)
            if (index++ == place.index) return each;
    }
    return std::nullopt;
}

void GltfFile::fail(GltfPlace place, std::string_view cause) const {
    const std::optional<detail::JsonNode> node = node_of(place);
    const std::string index = place.index < 0 ? "" : concat('[', place.index, ']');
    detail::fail_at(node && !binary_ ? node->line() : 0, concat(place.list, index, ' ', cause));
}

void GltfFile::require_index(std::size_t count, GltfPlace wanted, GltfPlace user) const {
    if (wanted.index < 0 || static_cast<std::size_t>(wanted.index) >= count)
        fail(user, concat("refers to ", wanted.list, '[', wanted.index, "], but the file has ", count));
}

std::span<const std::byte> GltfFile::view(int index, GltfPlace user) const {
    const GltfPlace place{"bufferViews", index};
    const tinygltf::BufferView& part = entry(model_.bufferViews, place, user);
    const std::span<const std::byte> buffer = entry(buffers_, {"buffers", part.buffer}, place);
    if (part.byteOffset > buffer.size() || part.byteLength > buffer.size() - part.byteOffset)
        fail(place, concat("takes ", part.byteLength, " bytes from byte ", part.byteOffset, ", but buffers[",
                           part.buffer, "] has only ", buffer.size()));
    return buffer.subspan(part.byteOffset, part.byteLength);
}

Image GltfFile::image(int index, GltfPlace user) const {
    const GltfPlace place{"images", index};
    const std::optional<detail::JsonNode> list = json_.root().find("images");
    require_index(list ? list->count() : 0, place, user);
    const detail::JsonNode node = *node_of(place);
    const std::optional<detail::JsonNode> uri = node.find("uri");
    const std::optional<detail::JsonNode> in_view = node.find("bufferView");
    if (!uri && !in_view) fail(place, "has neither a uri nor a bufferView");

    const std::vector<std::byte> file = uri ? read_uri(uri->text(), place) : std::vector<std::byte>();
    const bool named = uri && !uri->text().starts_with("data:");
    Result<Image> decoded = decode_image(uri ? std::span(file) : view(std::stoi(std::string(in_view->text())), place),
                                         named ? uri->text() : "its data");
    if (!decoded) fail(place, concat("cannot be read: ", decoded.error().what()));
    return *std::move(decoded);
}

} // namespace weft::detail::draw3d

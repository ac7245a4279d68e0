#include "gltf_rules.hpp"

#include <weft/core/text.hpp>

#include <algorithm>
#include <array>
#include <charconv>

namespace weft::detail::draw3d {
namespace {

using detail::JsonKind;
using detail::JsonNode;

bool is_among(std::string_view key, std::initializer_list<std::string_view> keys) {
    return std::ranges::find(keys, key) != keys.end();
}

bool is_index(JsonNode node) {
    const std::string_view text = node.text();
    int number = -1;
    return node.is(JsonKind::Number) && std::from_chars(text.begin(), text.end(), number).ptr == text.end() &&
           number >= 0;
}

bool is_number(JsonNode node) {
    return node.is(JsonKind::Number);
}

bool is_object(JsonNode node) {
    return node.is(JsonKind::Object);
}

bool holds_only(JsonNode node, JsonKind kind, bool (*fits)(JsonNode)) {
    if (!node.is(kind)) return false;
    for (const JsonNode part : node)
        if (!fits(part)) return false;
    return true;
}

std::size_t numbers_in(std::string_view key, bool in_node) {
    if (in_node && is_among(key, {"translation", "scale"})) return 3;
    if (in_node && key == "rotation") return 4;
    if (in_node && key == "matrix") return 16;
    if (key == "emissiveFactor") return 3;
    return key == "baseColorFactor" ? 4 : 0;
}

/// What a field should have been, or nothing if it is.
std::string unmet_rule(JsonNode field, std::string_view owner) {
    const std::string_view key = field.key();
    const auto unless = [](bool met, std::string_view rule) { return std::string(met ? "" : rule); };
    if (const std::size_t count = numbers_in(key, owner == "nodes"); count > 0)
        return unless(holds_only(field, JsonKind::Array, is_number) && field.count() == count,
                      concat("a list of ", count, " numbers"));
    if (key == "children" || (key == "nodes" && owner == "scenes"))
        return unless(holds_only(field, JsonKind::Array, is_index), "a list of indices");
    if (key == "attributes") return unless(holds_only(field, JsonKind::Object, is_index), "an object of indices");
    if (is_among(key, {"scenes", "nodes", "meshes", "primitives", "accessors", "bufferViews", "buffers", "materials",
                       "textures", "samplers", "images"}))
        return unless(holds_only(field, JsonKind::Array, is_object), "a list of objects");
    if (key.ends_with("Texture") || is_among(key, {"pbrMetallicRoughness", "sparse", "values"}) ||
        (key == "indices" && owner == "sparse"))
        return unless(is_object(field), "an object");
    if (is_among(key, {"scene",    "mesh",       "skin",       "indices",    "material",      "mode",  "bufferView",
                       "buffer",   "byteOffset", "byteLength", "byteStride", "componentType", "count", "index",
                       "texCoord", "source",     "sampler",    "magFilter",  "wrapS",         "wrapT"}))
        return unless(is_index(field), "a whole number from 0 to 2147483647");
    if (is_among(key, {"metallicFactor", "roughnessFactor", "alphaCutoff"}))
        return unless(is_number(field), "a number");
    if (is_among(key, {"doubleSided", "normalized"})) return unless(field.is(JsonKind::Bool), "true or false");
    if (key == "alphaMode") return unless(is_among(field.text(), {"OPAQUE", "MASK", "BLEND"}), "OPAQUE, MASK or BLEND");
    return unless(key != "uri" || field.is(JsonKind::Text), "text");
}

void check_fields(JsonNode object, std::string_view owner) {
    for (const JsonNode field : object) {
        if (is_among(field.key(), {"extras", "extensions", "asset", "animations", "skins", "cameras"})) continue;
        if (const std::string rule = unmet_rule(field, owner); !rule.empty())
            detail::fail_at(field.line(), concat('"', field.key(), "\" must be ", rule, ", not ", excerpt(field)));
        if (is_object(field)) check_fields(field, field.key());
        if (!field.is(JsonKind::Array)) continue;
        for (const JsonNode entry : field)
            if (is_object(entry)) check_fields(entry, field.key());
    }
}

} // namespace

void check_gltf(JsonNode root) {
    const std::optional<JsonNode> asset = is_object(root) ? root.find("asset") : std::nullopt;
    const std::optional<JsonNode> version = asset ? asset->find("version") : std::nullopt;
    if (!version) detail::fail_at(root.line(), "it is not glTF: it has no \"asset\" with a \"version\"");
    if (version->text() != "2" && !version->text().starts_with("2."))
        detail::fail_at(version->line(), concat("it is glTF ", version->text(), ", and only glTF 2 is read"));

    if (const std::optional<JsonNode> required = root.find("extensionsRequired")) {
        for (const JsonNode extension : *required) {
            // Without these a model is plainer, but whole.
            const std::string_view name = extension.text();
            if (!name.starts_with("KHR_materials_") &&
                !is_among(name, {"KHR_mesh_quantization", "KHR_texture_transform", "KHR_lights_punctual"}))
                detail::fail_at(extension.line(),
                                concat("it needs the extension ", name, ", which is not read; export it without"));
        }
    }
    check_fields(root, {});
}

} // namespace weft::detail::draw3d

// The one file that sees pugixml. It rewrites TMX in the shape of Tiled's JSON, and gives no value a meaning.

#include "tiled_node.hpp"

#include <weft/assets/detail/text_file.hpp>

#include <iconv.h>
#include <pugixml.hpp>

#include <algorithm>
#include <array>
#include <cerrno>

namespace weft::detail::tilemap::tiled {
namespace {

using namespace std::string_view_literals;

constexpr int max_xml_depth = 256;

class LineStarts {
public:
    explicit LineStarts(std::string_view text) {
        for (std::size_t at = 0; at < text.size(); ++at)
            if (text[at] == '\n') starts_.push_back(static_cast<std::ptrdiff_t>(at) + 1);
    }

    [[nodiscard]] std::size_t count() const { return starts_.size(); }
    [[nodiscard]] std::size_t line_at(std::ptrdiff_t offset) const {
        return static_cast<std::size_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin());
    }

private:
    std::vector<std::ptrdiff_t> starts_{0};
};

/// Empty for Unicode.
std::string declared_encoding(std::string_view file) {
    if (!file.starts_with("<?xml")) return {};
    const std::string_view declaration = file.substr(0, file.find('>'));
    const std::size_t quote = declaration.find_first_of("\"'", declaration.find("encoding"));
    if (quote == std::string_view::npos) return {};
    const std::string_view rest = declaration.substr(quote + 1);
    const std::string_view name = rest.substr(0, rest.find_first_of("\"'/"));
    // A declaration that could be read a byte at a time is not in UTF-16, whatever it says.
    return name.starts_with("UTF") || name.starts_with("utf") ? std::string() : std::string(name);
}

/// pugixml knows few encodings, and its offsets would be into a text that it keeps to itself.
std::string recoded(std::string file, const std::string& encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1)
        fail_at(1, concat("is in the unknown encoding ", in_quotes(encoding), "; save it as UTF-8"));
    std::string text;
    char* from = file.data();
    std::size_t unread = file.size();
    for (bool more = true; more;) {
        std::array<char, 4096> block{};
        char* to = block.data();
        std::size_t room = block.size();
        more = iconv(converter, &from, &unread, &to, &room) == static_cast<std::size_t>(-1) && errno == E2BIG;
        text.append(block.data(), to);
    }
    iconv_close(converter);
    if (unread > 0) fail_at(LineStarts(text).count(), concat("has text that is not ", encoding, "; save it as UTF-8"));
    return text;
}

class Rewriter {
public:
    Rewriter(JsonTree& tree, const LineStarts& lines) : tree_(tree), lines_(lines) {}

    void root(pugi::xml_node element) { typed_object(element); }

private:
    using Element = pugi::xml_node;

    [[nodiscard]] std::size_t line_of(Element element) const { return lines_.line_at(element.offset_debug()); }

    void add_text(std::string_view key, std::string_view text, Element element) {
        if (!is_utf8(text)) fail_at(line_of(element), "has text that is not UTF-8; save the file as UTF-8");
        tree_.add(JsonKind::Text, key, text, line_of(element));
    }

    template <class Fill>
    void nest(JsonKind kind, std::string_view key, Element element, const Fill& fill) {
        if (++depth_ > max_xml_depth) fail_at(line_of(element), "nests its elements too deeply");
        const std::uint32_t index = tree_.add(kind, key, {}, line_of(element));
        fill();
        tree_.close(index);
        --depth_;
    }

    /// Comments and CDATA cut an element's text into pieces.
    static std::string text_in(Element element) {
        std::string text;
        for (const Element piece : element.children())
            if (piece.type() == pugi::node_pcdata || piece.type() == pugi::node_cdata) text += piece.value();
        return text;
    }

    void add_attributes(Element element) {
        for (const pugi::xml_attribute attribute : element.attributes())
            add_text(attribute.name(), attribute.value(), element);
    }

    void add_object(std::string_view key, Element element) {
        if (!element.empty()) nest(JsonKind::Object, key, element, [&] { add_members(element); });
    }

    void add_list(std::string_view key, Element parent, const char* name) {
        if (parent.child(name).empty()) return;
        nest(JsonKind::Array, key, parent, [&] {
            for (const Element child : parent.children(name)) add_object({}, child);
        });
    }

    void typed_object(Element element) {
        nest(JsonKind::Object, {}, element, [&] {
            add_text("type", element.name() == "layer"sv ? "tilelayer" : element.name(), element);
            add_members(element);
        });
    }

    void add_members(Element element) {
        const std::string_view name = element.name();
        add_attributes(element);
        if (name == "property" || name == "item") {
            add_value(element);
            return;
        }
        add_properties("properties", element);
        if (name == "map") add_list("tilesets", element, "tileset");
        if (name == "map" || name == "group") add_layers(element);
        if (name == "tileset" || name == "tile" || name == "imagelayer") add_image(element.child("image"));
        if (name == "objectgroup") add_list("objects", element, "object");
        if (name == "object") add_shape(element);
        if (name == "text") add_text("text", text_in(element), element);
        if (name == "chunk") add_tiles(element);
        if (name == "layer") add_data(element.child("data"));
        if (name == "template")
            for (const char* part : {"tileset", "object"}) add_object(part, element.child(part));
        if (name == "tileset") {
            for (const char* part : {"tileoffset", "grid"}) add_object(part, element.child(part));
            add_list("tiles", element, "tile");
        }
        if (name == "tile") {
            add_object("objectgroup", element.child("objectgroup"));
            add_list("animation", element.child("animation"), "frame");
        }
    }

    void add_layers(Element parent) {
        nest(JsonKind::Array, "layers", parent, [&] {
            for (const Element child : parent.children()) {
                const std::string_view name = child.name();
                if (name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group")
                    typed_object(child);
            }
        });
    }

    void add_properties(std::string_view key, Element owner) {
        if (owner.child("properties").empty()) return;
        nest(JsonKind::Array, key, owner, [&] {
            for (const Element properties : owner.children("properties"))
                for (const Element property : properties.children("property")) add_object({}, property);
        });
    }

    /// Unlike JSON's, a class's members have types here, so they stay a list of properties.
    void add_value(Element property) {
        const std::string_view type = property.attribute("type").value();
        if (type == "class")
            add_properties("value", property);
        else if (type == "list")
            add_list("value", property, "item");
        else if (property.attribute("value").empty())
            add_text("value", text_in(property), property);
    }

    void add_image(Element image) {
        constexpr std::array<std::pair<const char*, std::string_view>, 4> keys{
            {{"source", "image"}, {"width", "imagewidth"}, {"height", "imageheight"}, {"trans", "transparentcolor"}}};
        for (const auto& [name, key] : keys)
            if (const pugi::xml_attribute attribute = image.attribute(name)) add_text(key, attribute.value(), image);
        if (const Element data = image.child("data")) add_text("imagedata", text_in(data), data);
    }

    void add_shape(Element object) {
        for (const char* name : {"ellipse", "capsule", "point"})
            if (const Element mark = object.child(name)) add_text(name, "true", mark);
        for (const char* name : {"polygon", "polyline"})
            if (const Element path = object.child(name))
                nest(JsonKind::Array, name, path, [&] { add_points(path.attribute("points").value(), path); });
        add_object("text", object.child("text"));
    }

    void add_points(std::string_view points, Element path) {
        for (std::size_t start = points.find_first_not_of(' '); start != std::string_view::npos;) {
            const std::string_view pair = points.substr(start, points.find(' ', start) - start);
            const std::size_t comma = pair.find(',');
            nest(JsonKind::Object, {}, path, [&] {
                add_text("x", pair.substr(0, comma), path);
                if (comma != std::string_view::npos) add_text("y", pair.substr(comma + 1), path);
            });
            start = points.find_first_not_of(' ', start + pair.size());
        }
    }

    void add_data(Element data) {
        if (data.empty()) return;
        add_attributes(data);
        if (data.child("chunk").empty())
            add_tiles(data);
        else
            add_list("chunks", data, "chunk");
    }

    void add_tiles(Element holder) {
        if (holder.child("tile").empty()) {
            add_text("data", text_in(holder), holder);
            return;
        }
        nest(JsonKind::Array, "data", holder, [&] {
            for (const Element tile : holder.children("tile")) add_text({}, tile.attribute("gid").as_string("0"), tile);
        });
    }

    JsonTree& tree_;
    const LineStarts& lines_;
    int depth_ = 0;
};

} // namespace

JsonTree parse_xml(std::span<const std::byte> file) {
    TextFile decoded = decode_text(file);
    if (!decoded.fault.empty()) fail_at(decoded.line, decoded.fault);
    std::string& text = decoded.text;
    // From the bytes, since an editor that saves in UTF-16 or adds a byte order mark leaves the declaration as it was.
    const std::string encoding = declared_encoding({reinterpret_cast<const char*>(file.data()), file.size()});
    if (!encoding.empty()) text = recoded(std::move(text), encoding);
    const LineStarts lines(text);
    const std::size_t last_tag = text.rfind('>');

    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer_inplace(
        text.data(), text.size(), pugi::parse_default | pugi::parse_ws_pcdata_single, pugi::encoding_utf8);
    if (result.status != pugi::status_ok) {
        const bool at_end = last_tag == std::string::npos || static_cast<std::size_t>(result.offset) >= last_tag;
        fail_at(lines.line_at(result.offset), at_end ? "is truncated: it ends before all that it opens is closed"
                                                     : concat("is not valid XML: ", result.description()));
    }
    JsonTree tree;
    Rewriter(tree, lines).root(document.document_element());
    return tree;
}

} // namespace weft::detail::tilemap::tiled

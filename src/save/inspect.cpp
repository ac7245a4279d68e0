#include <weft/save/inspect.hpp>

#include "json_save.hpp"
#include "save_body.hpp"
#include "scalars.hpp"
#include <weft/save/detail/guarded.hpp>

#include <weft/core/text.hpp>

#include <bit>
#include <unordered_map>

namespace weft {
namespace {

using detail::JsonKind, detail::JsonNode, detail::JsonTree;

/// Gives each part of the outer `levels` of objects a line of its own.
void append_spread(std::string& text, JsonNode node, std::size_t indent, std::size_t levels) {
    if (levels == 0 || !node.is(JsonKind::Object) || node.begin() == node.end()) {
        append_json(text, node);
        return;
    }
    text += '{';
    for (const JsonNode part : node) {
        text += part.index() == node.index() + 1 ? "\n" : ",\n";
        text.append(indent + 2, ' ');
        append_json_text(text, part.key());
        text += ": ";
        const bool is_section = indent == 0;
        append_spread(text, part, indent + 2, is_section && part.key() != "entities" ? 1 : levels - 1);
    }
    text += concat("\n", std::string(indent, ' '), "}");
}

Result<std::vector<std::byte>> binary_as_json(const NamedBytes& save) {
    const Result<Unpacked> unpacked = unpack_file(detail::save_format, save.bytes, save.name);
    if (!unpacked) return unpacked.error();
    return detail::guarded(save.name, [&] { return detail::body_to_json(unpacked->body); });
}

Result<JsonTree> tree_of(const NamedBytes& save) {
    const auto parse = [&](std::span<const std::byte> text) {
        return detail::guarded(save.name, [&] { return detail::parse_json_save(text); });
    };
    if (!looks_packed(save.bytes)) return parse(save.bytes);
    const Result<std::vector<std::byte>> text = binary_as_json(save);
    if (!text) return text.error();
    return parse(*text);
}

/// `1`, `1.0` and `1e0` are one number, as other programs rewrite them. `0.0` and `-0.0` are two.
bool same_number(JsonNode left, JsonNode right) {
    double first = 0;
    double second = 0;
    return read_float(left, value_of(first)) == detail::Fit::Exact &&
           read_float(right, value_of(second)) == detail::Fit::Exact &&
           std::bit_cast<std::uint64_t>(first) == std::bit_cast<std::uint64_t>(second);
}

class SaveComparison {
public:
    using Side = std::optional<JsonNode>;

    std::vector<SaveDifference> run(JsonNode left, JsonNode right) && {
        const auto section = [&](std::string_view key, const auto& visit) {
            pair_members(left.find(key), right.find(key), visit);
        };
        section("versions", [&](std::string_view type, Side first, Side second) {
            if (first && second) compare(concat("version of ", type), first, second);
        });
        section("resources", [&](std::string_view type, Side first, Side second) {
            compare(concat("resource ", type), first, second);
        });
        section("entities", [&](std::string_view entity, Side first, Side second) {
            compare(concat("entity ", entity), first, second, ' ');
        });
        section("events", [&](std::string_view type, Side first, Side second) {
            compare(concat("events ", type), first, second);
        });
        // One spawn shifts these lists from end to end, so each counts as one difference.
        for (const std::string_view key : {"indices", "free", "order", "sparse_order"})
            if (text_of(left.find(key)) != text_of(right.find(key)))
                differences_.push_back({std::string(key), excerpt_of(left.find(key)), excerpt_of(right.find(key))});
        return std::move(differences_);
    }

private:
    static bool is_blank(const Side& side) { return !side || (side->has_parts() && side->begin() == side->end()); }
    static std::string excerpt_of(const Side& side) { return is_blank(side) ? "" : excerpt(*side); }
    static std::string text_of(const Side& side) {
        std::string text;
        if (!is_blank(side)) append_json(text, *side);
        return text;
    }

    template <class Visit>
    static void pair_members(Side left, Side right, const Visit& visit) {
        std::vector<Side> others;
        if (right)
            for (const JsonNode part : *right) others.emplace_back(part);
        std::unordered_map<std::string_view, std::size_t> places; // Filled only once the two go out of step.
        const auto take = [&](std::string_view key, std::size_t likely) -> Side {
            if (likely < others.size() && others[likely] && others[likely]->key() == key)
                return std::exchange(others[likely], std::nullopt);
            if (places.empty() && right)
                for (std::size_t place = 0; const JsonNode part : *right) places.try_emplace(part.key(), place++);
            const auto found = places.find(key);
            return found == places.end() ? std::nullopt : std::exchange(others[found->second], std::nullopt);
        };
        if (left)
            for (std::size_t place = 0; const JsonNode part : *left) visit(part.key(), part, take(part.key(), place++));
        for (const Side& other : others)
            if (other) visit(other->key(), std::nullopt, other);
    }

    void compare(const std::string& place, Side left, Side right, char separator = '.') {
        const bool alike = left && right && left->kind() == right->kind();
        if (alike && left->is(JsonKind::Object)) {
            pair_members(left, right, [&](std::string_view key, Side first, Side second) {
                compare(concat(place, separator, key), first, second);
            });
        } else if (alike && left->is(JsonKind::Array)) {
            compare_elements(place, *left, *right);
        } else if (!alike ||
                   (left->text() != right->text() && !(left->is(JsonKind::Number) && same_number(*left, *right)))) {
            SaveDifference& difference = differences_.emplace_back(SaveDifference{.place = place});
            if (left) append_json(difference.left, *left);
            if (right) append_json(difference.right, *right);
        }
    }

    void compare_elements(const std::string& place, JsonNode left, JsonNode right) {
        const auto next = [](JsonNode::Iterator& at, JsonNode list) -> Side {
            if (at == list.end()) return {};
            const JsonNode element = *at;
            ++at;
            return element;
        };
        JsonNode::Iterator first = left.begin();
        JsonNode::Iterator second = right.begin();
        for (std::size_t index = 0; first != left.end() || second != right.end(); ++index)
            compare(concat(place, '[', index, ']'), next(first, left), next(second, right));
    }

    std::vector<SaveDifference> differences_;
};

} // namespace

Result<std::string> save_to_json(const NamedBytes& save) {
    if (!looks_packed(save.bytes)) {
        return detail::guarded(save.name, [&] {
            const JsonTree tree = detail::parse_json_save(save.bytes);
            std::string text;
            append_spread(text, tree.root(), 0, 3);
            return text + '\n';
        });
    }
    const Result<std::vector<std::byte>> text = binary_as_json(save);
    if (!text) return text.error();
    return std::string(reinterpret_cast<const char*>(text->data()), text->size());
}

Result<std::vector<SaveDifference>> diff_saves(const NamedBytes& left, const NamedBytes& right) {
    const Result<JsonTree> first = tree_of(left);
    if (!first) return first.error();
    const Result<JsonTree> second = tree_of(right);
    if (!second) return second.error();
    return SaveComparison().run(first->root(), second->root());
}

} // namespace weft

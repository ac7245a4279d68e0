#include "compiled_tree.hpp"

#include <weft/core/text.hpp>
#include <weft/save/detail/authoring.hpp>
#include <weft/save/detail/guarded.hpp>
#include <weft/save/detail/stored_formats.hpp>
#include <weft/save/detail/suggestion.hpp>

namespace weft::detail {
namespace {

/// Runs `work`, and puts `place` between the line and the cause of what it throws.
template <class Work>
void at_tree_place(std::string_view place, JsonNode json, const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        const std::string_view message = error.what();
        if (!message.starts_with("line ")) fail_at(json.line(), concat(place, ": ", message));
        const std::size_t cause = message.find(": ") + 2;
        throw Error(concat(message.substr(0, cause), place, ": ", message.substr(cause)));
    }
}

std::optional<TreeNodeKind> kind_called(std::string_view key) {
    const auto* found = std::ranges::find(tree_kind_names, key);
    if (found == tree_kind_names.end()) return std::nullopt;
    return static_cast<TreeNodeKind>(found - tree_kind_names.begin());
}

/// The member whose key is the node's kind.
JsonNode find_kind_member(JsonNode json) {
    require_kind(json, JsonKind::Object, "a node");
    std::optional<JsonNode> found;
    for (const JsonNode member : json) {
        if (!kind_called(member.key())) continue;
        if (found && found->key() != member.key())
            fail_at(member.line(), concat("a node cannot be both '", found->key(), "' and '", member.key(), "'"));
        found = member;
    }
    if (found) return *found;

    constexpr std::array<std::string_view, 7> settings{"weft", "format",    "name",    "child",
                                                       "with", "successes", "failures"};
    std::string kinds;
    for (const std::string_view kind : tree_kind_names) kinds += concat(kinds.empty() ? "" : ", ", kind);
    for (const JsonNode member : json) {
        if (std::ranges::find(settings, member.key()) != settings.end()) continue;
        const std::string nearest = suggestion(member.key(), tree_kind_names);
        fail_at(member.line(), concat("unknown kind of node '", member.key(), "'",
                                      nearest.empty() ? "; the kinds are " + kinds : nearest));
    }
    fail_at(json.line(), "a node needs one of these keys: " + kinds);
}

void place_in_tree(JsonNode json, Value target) {
    place_authored(json, target, [](std::string_view) -> Entity { throw Error("a tree cannot name an entity"); });
}

template <class Number>
Number number_in(JsonNode member, std::string_view wanted) {
    try {
        Number number{};
        if (member.is(JsonKind::Number)) {
            place_in_tree(member, value_of(number));
            return number;
        }
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the message below says what is wanted.
    }
    fail_at(member.line(), concat("'", member.key(), "' must be ", wanted, ", not ", excerpt(member)));
}

std::string_view name_in(JsonNode member) {
    if (!member.is(JsonKind::Text))
        fail_at(member.line(), concat("'", member.key(), "' must be a name in quotes, not ", excerpt(member)));
    return member.text();
}

/// The root is a node too, and may also say what the file is.
template <class... Keys>
void require_node_keys(JsonNode json, JsonNode body, Keys... settings) {
    if (json.index() == 0)
        require_keys(json, {body.key(), "name", "weft", "format", settings...});
    else
        require_keys(json, {body.key(), "name", settings...});
}

class TreeReader {
public:
    explicit TreeReader(const std::vector<TreeNodeSpec>& leaves) : leaves_(leaves) {}

    TreeNodeSpec read(JsonNode json, std::string_view parents_place) {
        TreeNodeSpec spec{.line = json.line()};
        std::optional<JsonNode> body;
        at_tree_place(parents_place.empty() ? "the root" : concat("in ", parents_place), json, [&] {
            if (++count_ > max_tree_nodes) throw Error(concat("the tree has more than ", max_tree_nodes, " nodes"));
            body = find_kind_member(json);
            spec.kind = *kind_called(body->key());
            if (spec.kind > TreeNodeKind::Wait) spec = leaf_named(*body, spec.kind);
            if (const std::optional<JsonNode> name = json.find("name")) spec.name = name_in(*name);
        });

        const std::string place = place_of_node(parents_place, spec);
        std::vector<JsonNode> children;
        at_tree_place(place, json, [&] { children = read_settings(json, *body, spec); });
        spec.children.reserve(std::min(children.size(), max_tree_nodes));
        for (const JsonNode child : children) spec.children.push_back(read(child, place));
        return spec;
    }

private:
    /// Returns the node's children.
    static std::vector<JsonNode> read_settings(JsonNode json, JsonNode body, TreeNodeSpec& spec) {
        switch (spec.kind) {
        case TreeNodeKind::Parallel:
            require_node_keys(json, body, "successes", "failures");
            if (const auto rule = json.find("successes")) spec.successes = number_in<int>(*rule, "a whole number");
            if (const auto rule = json.find("failures")) spec.failures = number_in<int>(*rule, "a whole number");
            return list_in(body);
        case TreeNodeKind::Inverter: require_node_keys(json, body); return {body};
        case TreeNodeKind::Repeat:
            if (!body.is(JsonKind::Text) || body.text() != "forever")
                spec.times = number_in<int>(body, "a whole number or \"forever\"");
            return {child_in(json, body)};
        case TreeNodeKind::Cooldown:
            spec.seconds = number_in<float>(body, "a number of seconds");
            return {child_in(json, body)};
        case TreeNodeKind::Wait:
            require_node_keys(json, body);
            spec.seconds = number_in<float>(body, "a number of seconds");
            return {};
        case TreeNodeKind::Condition:
        case TreeNodeKind::Action:
            require_node_keys(json, body, "with");
            if (const std::optional<JsonNode> with = json.find("with")) set_parameters(*with, spec.leaf);
            return {};
        default: require_node_keys(json, body); return list_in(body);
        }
    }

    static std::vector<JsonNode> list_in(JsonNode body) {
        require_kind(body, JsonKind::Array, concat("'", body.key(), "'"));
        std::vector<JsonNode> children;
        children.reserve(body.count());
        for (const JsonNode child : body) children.push_back(child);
        return children;
    }

    static JsonNode child_in(JsonNode json, JsonNode body) {
        require_node_keys(json, body, "child");
        const std::optional<JsonNode> child = json.find("child");
        if (!child) throw Error("it needs a 'child'");
        return *child;
    }

    static void set_parameters(JsonNode with, TreeLeaf& leaf) {
        require_kind(with, JsonKind::Object, "'with'");
        if (with.count() == 0) return;
        if (leaf.parameters == nullptr)
            fail_at(with.line(), "it has no parameters; only a leaf that is a struct with fields has");
        const TypeInfo& type = leaf.parameters();
        if (!type.reflected) fail_at(with.line(), concat("a file cannot set it, because ", type.why_not_reflected));
        const std::shared_ptr<void> object = leaf.copy(leaf.object.get());
        place_in_tree(with, Value(type, static_cast<std::byte*>(object.get())));
        leaf.object = object;
    }

    [[nodiscard]] TreeNodeSpec leaf_named(JsonNode body, TreeNodeKind kind) const {
        const std::string_view name = name_in(body);
        const auto found = std::ranges::find(leaves_, name, &TreeNodeSpec::name);
        if (found == leaves_.end()) {
            std::vector<std::string_view> known;
            for (const TreeNodeSpec& leaf : leaves_)
                if (leaf.kind == kind) known.emplace_back(leaf.name);
            fail_at(body.line(), concat("the game has no ", body.key(), " '", name, "'", suggestion(name, known)));
        }
        if (found->kind != kind)
            fail_at(body.line(), concat("'", name, "' is no ", body.key(), "; write \"", name_of(found->kind), "\""));
        TreeNodeSpec spec = *found;
        spec.line = body.line();
        return spec;
    }

    const std::vector<TreeNodeSpec>& leaves_;
    std::size_t count_ = 0;
};

} // namespace

Result<TreeCore> TreeCore::parse(std::span<const std::byte> bytes, std::string_view name, const LeafSet& leaves) {
    return guarded(name, [&] {
        const JsonTree json = parse_json(bytes);
        require_format(json.root(), tree_format);
        return TreeCore(std::make_shared<const CompiledTree>(name, TreeReader(*leaves).read(json.root(), "")));
    });
}

} // namespace weft::detail

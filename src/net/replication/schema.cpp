#include "schema.hpp"

#include "parts.hpp"

#include <weft/core/text.hpp>
#include <weft/ecs/dynamic.hpp>
#include <weft/net/players.hpp>
#include <weft/save/detail/suggestion.hpp>
#include <weft/scene/scene_stack.hpp>
#include <weft/scene/transform.hpp>
#include <weft/sim/simulation.hpp>

namespace weft::net::detail::replica {
namespace {

/// A longer array travels as a blob.
constexpr std::size_t longest_split_array = 32;
constexpr std::string_view state_prefix = "weft::State<";

struct NamedLeaf {
    Leaf leaf;
    std::string path;
};

Leaf::Kind leaf_kind(const TypeInfo& type) {
    switch (type.kind) {
    case TypeKind::Bool: return Leaf::Kind::Bool;
    case TypeKind::Int:
    case TypeKind::UInt:
    case TypeKind::Enum: return Leaf::Kind::Integer;
    case TypeKind::Float: return Leaf::Kind::Float;
    case TypeKind::Entity: return Leaf::Kind::Handle;
    default: return Leaf::Kind::Blob;
    }
}

/// Each path ends with a dot.
void split_into_leaves(const TypeInfo& type, std::size_t offset, const std::string& path, std::vector<NamedLeaf>& all) {
    if (type.kind == TypeKind::Struct) {
        for (const Field& field : type.fields)
            split_into_leaves(*field.type, offset + field.offset, concat(path, field.name, '.'), all);
    } else if (type.kind == TypeKind::Array && type.length <= longest_split_array) {
        for (std::size_t index = 0; index < type.length; ++index)
            split_into_leaves(*type.elements[0], offset + index * type.elements[0]->size, path, all);
    } else {
        all.push_back({{&type, offset, leaf_kind(type)}, path});
    }
}

bool lies_within(const NamedLeaf& named, std::string_view path) {
    return path.empty() || named.path.starts_with(concat(path, '.'));
}

/// Of what decides its bytes. `open` keeps a type that holds itself from going on for ever.
Hash shape_hash(const TypeInfo& type, std::vector<const TypeInfo*>& open) {
    Hash hash = hash_combine(static_cast<Hash>(type.kind), type.length);
    if (leaf_kind(type) != Leaf::Kind::Blob) return hash_combine(hash, type.size);
    if (std::ranges::count(open, &type) > 0) return hash;
    open.push_back(&type);
    for (const Field& field : type.fields)
        hash = hash_combine(hash_text(field.name, hash), shape_hash(*field.type, open));
    for (const TypeInfo* element : type.elements) hash = hash_combine(hash, shape_hash(*element, open));
    open.pop_back();
    return hash;
}

} // namespace

bool is_state(const TypeInfo& type) {
    return type.name.starts_with(state_prefix);
}

std::vector<const TypeInfo*> Schema::listed(Rules rules, Use use, std::vector<const TypeInfo*> types) {
    for (const Replication::Rule& rule : rules)
        if (rule.use == use) types.push_back(rule.type);
    std::ranges::sort(types, {}, &TypeInfo::name);
    types.erase(std::ranges::unique(types).begin(), types.end());
    return types;
}

Schema::Schema(const Replication& replication, Simulation& simulation)
    : messages(listed(replication.rules_, Use::Message)), everywhere(listed(replication.rules_, Use::Everywhere)),
      directions(replication.directions_), reach(replication.reach_) {
    add_players(simulation);
    const Rules rules = replication.rules_;
    add_layout(rules, type_of<Kinship>());
    add_layout(rules, type_of<Disabled>());
    const std::vector<const TypeInfo*> secret = listed(rules, Use::OwnerComponent);
    std::vector<const TypeInfo*> components = secret;
    components.push_back(&type_of<Owner>());
    for (const TypeInfo* type : listed(rules, Use::Component, components)) {
        // These follow from what is always sent.
        if (type == &type_of<Disabled>() || type == &type_of<Parent>() || type == &type_of<Children>() ||
            type == &type_of<WorldTransform>() || type == &type_of<Remote>())
            continue;
        add_layout(rules, *type);
        layouts.back().owner_only = type != &type_of<Owner>() && std::ranges::count(secret, type) > 0;
    }

    first_resource = static_cast<Slot>(layouts.size());
    std::vector<const TypeInfo*> always = resource_types(simulation.world());
    std::erase_if(always, [](const TypeInfo* type) { return !is_state(*type); });
    always.insert(always.end(), {&type_of<Players>(), &type_of<Scenes>()});
    for (const TypeInfo* type : listed(rules, Use::Resource, always)) add_layout(rules, *type);
    for (const TypeInfo* type : listed(rules, Use::Event, {&type_of<PlayerJoined>(), &type_of<PlayerLeft>()}))
        add_event(rules, *type);
    check(rules, simulation);
    list_authority_systems(replication, simulation);
}

void Schema::add_layout(Rules rules, const TypeInfo& type) {
    std::vector<NamedLeaf> all;
    split_into_leaves(type, 0, "", all);
    Layout layout{&type};
    layout.interpolated = &type == &type_of<Transform>();
    for (const Replication::Rule& rule : rules) {
        if (rule.type != &type || (rule.use != Use::Quantize && rule.use != Use::Interpolate)) continue;
        bool any = false;
        for (NamedLeaf& named : all) {
            if (named.leaf.kind != Leaf::Kind::Float || !lies_within(named, rule.path)) continue;
            any = true;
            if (rule.use == Use::Quantize) named.leaf.step = rule.step;
            if (rule.use == Use::Interpolate) named.leaf.interpolated = true;
        }
        if (!any)
            throw Error(concat("cannot ", rule.use == Use::Quantize ? "quantize " : "interpolate ", type.name, '.',
                               rule.path, ", since it has no float outside a container"));
    }
    for (const Replication::Rule& rule : rules)
        if (rule.type == &type && rule.use == Use::LeaveOut)
            std::erase_if(all, [&](const NamedLeaf& named) { return lies_within(named, rule.path); });

    std::size_t blobs = 0;
    layout.leaves.reserve(all.size());
    for (NamedLeaf& named : all) {
        if (named.leaf.kind == Leaf::Kind::Blob) named.leaf.blob = blobs++;
        layout.paths = hash_text(named.path, layout.paths);
        layout.interpolated |= named.leaf.interpolated;
        layout.leaves.push_back(named.leaf);
    }
    const OwnedValue initial(type);
    layout.rounded_default = capture(layout, initial.get(), Precision::Rounded, nullptr);
    layout.exact_default = capture(layout, initial.get(), Precision::Exact, nullptr);
    layouts.push_back(std::move(layout));
}

void Schema::add_event(Rules rules, const TypeInfo& type) {
    SharedEvent event{&type};
    for (const Replication::Rule& rule : rules) {
        if (rule.type != &type || rule.use != Use::Place) continue;
        event = {&type, &type};
        for (std::string_view rest = rule.path; !rest.empty();) {
            const Field& field = *event.place->find_field(rest.substr(0, rest.find('.')));
            event.place = field.type;
            event.place_offset += field.offset;
            rest.remove_prefix(std::min(rest.size(), field.name.size() + 1));
        }
    }
    events.push_back(event);
}

void Schema::check(Rules rules, Simulation& simulation) const {
    for (const Replication::Rule& rule : rules)
        if (rule.use >= Use::Quantize && std::ranges::count(layouts, rule.type, &Layout::type) == 0)
            throw Error(concat("there is a rule for ", rule.type->name, '.', rule.path,
                               ", but the type is not among the replicated components or resources"));
    const std::vector<const TypeInfo*> read = simulation.message_types();
    for (const TypeInfo* message : messages)
        if (std::ranges::count(read, message) == 0)
            throw Error(concat("clients may send ", message->name, ", but no tick system has a MessageReader of it"));
}

void Schema::list_authority_systems(const Replication& replication, Simulation& simulation) {
    std::vector<std::string_view> names;
    for (const SystemTiming& system : simulation.schedule().timings())
        if (system.phase != Phase::Controls && system.phase < Phase::Frame) names.push_back(system.name);
    const auto require = [&](std::string_view rule, std::span<const std::string> systems) {
        for (const std::string& name : systems)
            if (std::ranges::count(names, name) == 0)
                throw Error(concat(rule, " names '", name, "', but no tick system has that name",
                                   weft::detail::suggestion(name, names)));
    };
    const std::vector<std::string>& predicted = replication.predicted_systems_;
    require("authority_only", replication.authority_systems_);
    require("predict_only", predicted);

    authority_systems = replication.authority_systems_;
    authority_systems.insert(authority_systems.end(), {Players::type_name, "weft::scenes", "weft::reload_levels"});
    for (const std::string_view name : names) {
        const bool unlisted = !predicted.empty() && std::ranges::count(predicted, name) == 0;
        if (name.starts_with(state_prefix) || (unlisted && !name.starts_with("weft::")))
            authority_systems.emplace_back(name);
    }
}

std::vector<const TypeInfo*> Schema::component_types() const {
    std::vector<const TypeInfo*> types{&type_of<Parent>()};
    types.reserve(first_resource);
    for (Slot slot = kinship_slot + 1; slot < first_resource; ++slot) types.push_back(layouts[slot].type);
    return types;
}

void Schema::shorten_directions(std::span<ActionValue> actions) const {
    for (ActionValue& value : actions) {
        if (value.action >= max_actions || (directions >> value.action & 1U) == 0) continue;
        const Vec2 direction = to_vec2(value.steps) / axis_steps;
        if (length(direction) > 1) value.steps = quantize(clamp_length(direction, 1));
    }
}

std::string Schema::model() const {
    std::vector<const TypeInfo*> open;
    Hash hash = first_resource;
    const auto add = [&](const TypeInfo& type) {
        hash = hash_combine(hash_text(type.name, hash), shape_hash(type, open));
    };
    for (const Layout& layout : layouts) {
        add(*layout.type);
        // A spawn travels as its difference from the defaults.
        for (const std::uint64_t word : layout.exact_default->words) hash = hash_combine(hash, word);
        for (const Leaf& leaf : layout.leaves) hash = hash_combine(hash, std::bit_cast<std::uint64_t>(leaf.step));
        hash = hash_combine(hash, layout.paths + (layout.owner_only ? 1 : 0));
    }
    for (const SharedEvent& event : events) add(*event.type);
    for (const TypeInfo* message : messages) add(*message);
    return concat("server authority with replication rules ", hash % 1'000'000'000'000);
}

} // namespace weft::net::detail::replica

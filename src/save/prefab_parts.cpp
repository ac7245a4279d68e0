#include "prefab_parts.hpp"

#include "names.hpp"

#include <weft/core/detail/type_record.hpp>
#include <weft/core/text.hpp>
#include <weft/ecs/dynamic.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

std::optional<std::uint32_t> part_stood_for(std::uint64_t bits) {
    if (bits == 0 || bits > PrefabParts::max_parts) return {};
    return static_cast<std::uint32_t>(bits - 1);
}

/// Whether it is that base and nothing more, as `struct Speed : Vec2 {};` is.
bool wraps(const TypeInfo& type, const TypeInfo& base) {
    const TypeDescriptor* described = record_of(type).descriptor;
    if (described == nullptr || described->base == nullptr || !described->only_a_base) return false;
    const TypeInfo& inner = type_info(described->base());
    return &inner != &type && (&inner == &base || wraps(inner, base));
}

void require_storable(const TypeInfo& type) {
    if (&type == &type_of<Parent>() || &type == &type_of<Children>())
        throw Error(concat("a prefab cannot hold ", type.name, "; give it children instead"));
}

} // namespace

Result<std::uint32_t> PrefabParts::find(std::string_view path) const {
    std::uint32_t part = 0;
    while (!path.empty()) {
        const std::string_view name = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(name.size() + 1, path.size()));
        if (name == ".") continue;
        Result<std::uint32_t> found = find_child(part, name);
        if (!found) return found;
        part = *found;
    }
    return part;
}

Result<std::uint32_t> PrefabParts::find_child(std::uint32_t parent, std::string_view name) const {
    if (const auto found = children.find({parent, std::string(name)}); found != children.end()) return found->second;
    std::vector<std::string_view> names;
    for (auto other = children.lower_bound({parent, {}}); other != children.lower_bound({parent + 1, {}}); ++other)
        names.push_back(other->first.second);
    return Error(concat("the prefab has no part '", name, "'", suggestion(name, names)));
}

void PrefabParts::make_room(std::size_t more) const {
    if (parts.size() + more > max_parts) throw Error(concat("a prefab has at most ", max_parts, " parts"));
}

std::uint32_t PrefabParts::child(std::uint32_t parent, std::string_view name) {
    if (name.empty() || name == "." || name.find('/') != std::string_view::npos)
        throw Error(concat("'", name, "' cannot name a part: it is empty or a dot, or has a slash"));
    if (const auto found = children.find({parent, std::string(name)}); found != children.end()) return found->second;
    make_room(1);
    parts.push_back({.parent = parent});
    return children[{parent, std::string(name)}] = static_cast<std::uint32_t>(parts.size() - 1);
}

void PrefabParts::remove_child(std::uint32_t parent, std::string_view name) {
    parts[find_child(parent, name).value()].removed = true;
    children.erase({parent, std::string(name)});
}

void PrefabParts::graft(std::uint32_t part, const PrefabParts& other) {
    make_room(other.parts.size() - 1);
    const auto first = children.lower_bound({part, {}});
    const auto last = children.lower_bound({part + 1, {}});
    for (auto old = first; old != last; ++old) parts[old->second].removed = true;
    children.erase(first, last);

    const auto offset = static_cast<std::uint32_t>(parts.size() - 1);
    const auto moved = [&](std::uint32_t place) { return place == 0 ? part : place + offset; };
    const auto remap = [&](std::uint64_t bits) {
        const std::optional<std::uint32_t> place = part_stood_for(bits);
        return place ? stand_in(moved(*place)).bits() : bits;
    };
    for (std::uint32_t place = 0; place < other.parts.size(); ++place) {
        const Part& original = other.parts[place];
        if (place > 0) parts.push_back({.parent = moved(original.parent), .removed = original.removed});
        for (OwnedValue& value : parts[moved(place)].components = original.components)
            remap_entities(value.get(), remap);
    }
    for (const auto& [key, place] : other.children) children[{moved(key.first), key.second}] = moved(place);
}

Value PrefabParts::component(std::uint32_t part, const TypeInfo& type) {
    require_storable(type);
    std::vector<OwnedValue>& components = parts[part].components;
    auto found =
        std::ranges::lower_bound(components, type.name, {}, [](const OwnedValue& value) { return value.type().name; });
    if (found == components.end() || &found->type() != &type) found = components.emplace(found, type);
    return found->get();
}

bool PrefabParts::remove_component(std::uint32_t part, const TypeInfo& type) {
    return std::erase_if(parts[part].components, [&](const OwnedValue& value) { return &value.type() == &type; }) > 0;
}

void PrefabParts::write(const Override& change, Value component) {
    if (!change.value_.type().tag)
        Value(change.value_.type(), component.data() + change.offset_).assign(change.value_.get());
}

PrefabParts::Target PrefabParts::target_of(const Override& change, std::span<const Target> earlier) const {
    require_storable(*change.component_);
    const Target named{find(change.part_).value(), change.component_};
    if (&change.value_.type() == named.component) return named;

    // The type of `&Derived::field` names the base that declares it, so the part's components tell which is meant.
    bool has_named = false;
    const TypeInfo* derived = nullptr;
    const TypeInfo* rival = nullptr;
    const auto consider = [&](const TypeInfo& type) {
        has_named |= &type == named.component;
        if (&type != derived && wraps(type, *named.component)) rival = std::exchange(derived, &type);
    };
    for (const OwnedValue& value : parts[named.part].components) consider(value.type());
    for (const Target& other : earlier)
        if (other.part == named.part) consider(*other.component);
    if (derived == nullptr) return named;
    if (has_named) rival = named.component;
    if (rival == nullptr) return {named.part, derived};
    throw Error(concat("an override of a field of ", named.component->name, " could be for ", rival->name, " or ",
                       derived->name, "; give the whole component"));
}

void PrefabParts::apply(const Override& change) {
    const Target target = target_of(change, {});
    write(change, component(target.part, *target.component));
}

std::vector<PrefabParts::Target> PrefabParts::targets_of(std::span<const Override> changes) const {
    std::vector<Target> targets;
    targets.reserve(changes.size());
    for (const Override& change : changes) targets.push_back(target_of(change, targets));
    return targets;
}

Entity PrefabParts::instantiate(World& world, Entity root, std::span<const Override> changes,
                                std::span<const Target> targets) const {
    std::vector<Entity> handles(parts.size());
    std::vector<ConstValue> values;
    std::vector<OwnedValue> defaults;
    std::vector<std::pair<Entity, const TypeInfo*>> referring;
    values.reserve(parts[0].components.size() + changes.size());

    const auto gather = [&](std::uint32_t part) {
        values.clear();
        for (const OwnedValue& value : parts[part].components) values.push_back(value.get());
        for (std::size_t index = 0; index < changes.size(); ++index) {
            const TypeInfo& type = *targets[index].component;
            const auto is_it = [&](const ConstValue& value) { return &value.type() == &type; };
            if (targets[index].part != part || std::ranges::any_of(values, is_it)) continue;
            const OwnedValue& given = changes[index].value_;
            values.push_back(&given.type() == &type ? given.get() : defaults.emplace_back(type).get());
        }
    };
    const auto remap = [&](std::uint64_t bits) {
        const std::optional<std::uint32_t> part = part_stood_for(bits);
        return !part ? bits : *part < handles.size() ? handles[*part].bits() : 0;
    };
    world.as_one([&] {
        for (std::uint32_t part = 0; part < parts.size(); ++part) {
            const Entity parent = handles[parts[part].parent];
            if (part > 0 && (parts[part].removed || !parent)) continue;
            gather(part);
            if (part == 0 && root)
                add_values(world, handles[0] = root, values);
            else
                handles[part] = spawn_values(world, values);
            if (part > 0) world.set_parent(handles[part], parent);
            for (const ConstValue& value : values)
                if (value.type().has_entities) referring.emplace_back(handles[part], &value.type());
        }
        for (std::size_t index = 0; index < changes.size(); ++index)
            write(changes[index], *write_component(world, handles[targets[index].part], *targets[index].component));
        for (const auto& [entity, type] : referring) remap_entities(*write_component(world, entity, *type), remap);
    });
    return handles[0];
}

} // namespace weft::detail

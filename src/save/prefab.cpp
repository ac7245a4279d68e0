#include <weft/save/prefab.hpp>

#include "prefab_parts.hpp"

#include <weft/ecs/commands.hpp>
#include <weft/ecs/world.hpp>

namespace weft {
namespace {

using detail::PrefabParts;

/// The path of the parent, and the name under it.
std::pair<std::string_view, std::string_view> split_path(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    if (slash == std::string_view::npos) return {{}, path};
    return {path.substr(0, slash), path.substr(slash + 1)};
}

} // namespace

Prefab::Prefab() : parts_(std::make_shared<PrefabParts>()) {}

PrefabParts& Prefab::own_parts() {
    if (parts_.use_count() > 1) parts_ = std::make_shared<PrefabParts>(*parts_);
    return *parts_;
}

Prefab& Prefab::set_each(std::span<const Override> changes) {
    for (const Override& change : changes) own_parts().apply(change);
    return *this;
}

Prefab& Prefab::remove(const TypeInfo& component, std::string_view part) {
    own_parts().remove_component(parts_->find(part).value(), component);
    return *this;
}

Prefab& Prefab::set_child(std::string_view path, const Prefab& child) {
    // Held first, since it may be this very prefab.
    const std::shared_ptr<const PrefabParts> original = child.parts_;
    PrefabParts& parts = own_parts();
    const auto [parent, name] = split_path(path);
    parts.graft(parts.child(parts.find(parent).value(), name), *original);
    return *this;
}

Prefab& Prefab::remove_child(std::string_view path) {
    PrefabParts& parts = own_parts();
    const auto [parent, name] = split_path(path);
    parts.remove_child(parts.find(parent).value(), name);
    return *this;
}

Entity Prefab::part(std::string_view path) const {
    return PrefabParts::stand_in(parts_->find(path).value());
}

const std::byte* Prefab::find(const TypeInfo& component, std::string_view part) const {
    const std::uint32_t place = parts_->find(part).value();
    for (const OwnedValue& value : parts_->parts[place].components)
        if (&value.type() == &component) return value.get().data();
    return nullptr;
}

Entity Prefab::spawn_with(World& world, std::span<const Override> changes) const {
    return parts_->instantiate(world, {}, changes, parts_->targets_of(changes));
}

Entity Prefab::spawn_with(const Commands& commands, std::span<const Override> changes) const {
    std::vector<PrefabParts::Target> targets = parts_->targets_of(changes);
    const Entity root = commands.spawn();
    commands.call([parts = parts_, root, kept = std::vector(changes.begin(), changes.end()),
                   targets = std::move(targets)](World& world) {
        if (world.alive(root)) parts->instantiate(world, root, kept, targets);
    });
    return root;
}

} // namespace weft

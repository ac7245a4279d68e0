// Children form a doubly linked list of plain components, so any link changes in O(1) and snapshots copy bytes.

#include "changes.hpp"

#include <weft/core/text.hpp>

namespace weft {
namespace detail {
namespace {

class Links {
public:
    explicit Links(WorldData& world)
        : world_(&world), parent_(&world.component(type_of<Parent>())),
          children_(&world.component(type_of<Children>())) {}

    [[nodiscard]] Entity parent_of(Entity child) const {
        const auto* link = read<Parent>(*parent_, child);
        return link != nullptr ? link->entity : Entity{};
    }

    [[nodiscard]] Entity first_child(Entity parent) const {
        const auto* link = read<Children>(*children_, parent);
        return link != nullptr ? link->first : Entity{};
    }

    /// Tells observers of the links that taking `child` from its parent would remove.
    bool announce_leaving(RemovalScope& removals, Entity child, Entity new_parent) const {
        const auto* link = read<Parent>(*parent_, child);
        if (link == nullptr || link->entity == new_parent) return false;
        if (!link->previous_sibling && !link->next_sibling && removals.announce(link->entity, *children_)) return true;
        return !new_parent && removals.announce(child, *parent_);
    }

    /// Leaves the child's own `Parent` stale.
    void unlink(Entity child, Entity new_parent = {}) const {
        const auto* found = read<Parent>(*parent_, child);
        if (found == nullptr) return;
        const Parent link = *found;
        link_after(link.entity, link.previous_sibling) = link.next_sibling;
        link_before(link.entity, link.next_sibling) = link.previous_sibling;
        if (!first_child(link.entity) && link.entity != new_parent) remove_quietly(*world_, link.entity, *children_);
    }

    void move(Entity child, Entity parent, Entity before) const {
        unlink(child, parent);
        if (!parent) {
            remove_quietly(*world_, child, *parent_);
            return;
        }
        if (read<Children>(*children_, parent) == nullptr) ::new (place_added(*world_, parent, *children_)) Children;
        const Entity previous = std::exchange(link_before(parent, before), child);
        link_after(parent, previous) = child;
        ::new (place_added(*world_, child, *parent_)) Parent{parent, previous, before};
    }

    void check_move(Entity child, Entity parent, Entity before) const {
        world_->require_alive(child, "set the parent of");
        if (parent) world_->require_alive(parent, "give a child to");
        if (before && (!parent || before == child || parent_of(before) != parent))
            throw Error(
                concat("cannot put entity ", child, " before ", before, ", which is not another child of ", parent));
        // Only an entity with children can be an ancestor of another.
        const bool may_be_ancestor = static_cast<bool>(first_child(child));
        for (Entity above = parent; above; above = may_be_ancestor ? parent_of(above) : Entity{})
            if (above == child)
                throw Error(concat("cannot make entity ", child, " a child of ", parent, ": that would make a cycle"));
    }

private:
    template <class Link>
    [[nodiscard]] const Link* read(const Component& component, Entity entity) const {
        return reinterpret_cast<const Link*>(locate(*world_, entity, component).value);
    }

    template <class Link>
    [[nodiscard]] Link& write(const Component& component, Entity entity) const {
        return object_at<Link>(grant(*world_, locate(*world_, entity, component), Access::Write));
    }

    [[nodiscard]] Entity& link_after(Entity parent, Entity sibling) const {
        return sibling ? write<Parent>(*parent_, sibling).next_sibling : write<Children>(*children_, parent).first;
    }

    [[nodiscard]] Entity& link_before(Entity parent, Entity sibling) const {
        return sibling ? write<Parent>(*parent_, sibling).previous_sibling : write<Children>(*children_, parent).last;
    }

    WorldData* world_;
    Component* parent_;
    Component* children_;
};

bool is_alive(const WorldData& world, Entity entity) {
    return world.slot_of(entity) != Slot{};
}

} // namespace

void destroy_with_descendants(WorldData& world, Entity root) {
    const Links links(world);
    // Observers may move or destroy anything, so each step looks again at where it is. No recursion: chains are deep.
    for (Entity current = root; is_alive(world, root);) {
        if (!is_alive(world, current)) current = root;
        while (const Entity child = links.first_child(current)) current = child;

        const Entity parent = links.parent_of(current);
        const std::uint32_t parents_set = world.parents_set;
        RemovalScope removals(world);
        while (removals.announce_all(current) || links.announce_leaving(removals, current, {})) {
        }
        // Children that observers gave it go first, and its own removals stay announced meanwhile.
        while (const Entity child = links.first_child(current)) destroy_with_descendants(world, child);
        if (is_alive(world, current)) {
            links.unlink(current);
            destroy_quietly(world, current);
        }
        current = world.parents_set == parents_set ? parent : root;
    }
}

} // namespace detail

void World::set_parent(Entity child, Entity parent, Entity before) {
    detail::WorldData& world = detail::data_of(*this);
    world.require_unfrozen("set a parent");
    const detail::Links links(world);
    {
        detail::RemovalScope removals(world);
        links.check_move(child, parent, before);
        while (links.announce_leaving(removals, child, parent)) {
            if (!alive(child)) return;
            links.check_move(child, parent, before);
        }
    }
    ++world.parents_set;
    links.move(child, parent, before);
    detail::finish_change(world);
}

Entity World::parent(Entity child) const {
    const auto* link = try_get<Parent>(child);
    return link != nullptr ? link->entity : Entity{};
}

std::vector<Entity> World::children(Entity parent) const {
    std::vector<Entity> found;
    if (const auto* links = try_get<Children>(parent))
        for (Entity child = links->first; child; child = get<Parent>(child).next_sibling) found.push_back(child);
    return found;
}

} // namespace weft

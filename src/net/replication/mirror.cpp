#include "mirror.hpp"

#include "parts.hpp"

#include <weft/core/codec.hpp>
#include <weft/ecs/detail/mirroring.hpp>

namespace weft::net::detail::replica {
namespace {

constexpr std::uint64_t every_slot = ~std::uint64_t{0};
/// Children that came before their parents take a pass for each level. Any deeper wait for the next call.
constexpr int most_passes = 16;

std::uint64_t slot_bit(std::size_t slot) {
    return std::uint64_t{1} << slot % 64;
}

std::vector<const TypeInfo*> mirrored_types(const Schema& schema) {
    std::vector<const TypeInfo*> types = schema.component_types();
    types.push_back(&type_of<Remote>());
    return types;
}

template <class Visit>
void each_order(std::span<const std::byte> orders, const Visit& visit) {
    for (ByteReader reader(orders); reader.remaining() > 0;) {
        const auto order = static_cast<Order>(reader.read<std::uint8_t>());
        const Entity entity = Entity::from_bits(reader.read<std::uint64_t>());
        const auto slot = reader.read<Slot>();
        visit(order, entity, slot, reader);
    }
}

/// News of two entities may come apart, and then say for a while that each is the other's child.
bool can_hang(const World& world, Entity child, Entity parent) {
    if (parent && !world.alive(parent)) return false;
    if (world.parent(child) == parent) return true;
    for (Entity above = parent; above; above = world.parent(above))
        if (above.index() == child.index()) return false;
    return true;
}

} // namespace

Entity Mirror::Truth::parent() const {
    const auto found = std::ranges::find(values, kinship_slot, &Held::slot);
    return found != values.end() ? found->value.get().as<Kinship>().parent : Entity{};
}

Mirror::Mirror(const Schema& schema)
    : schema_(&schema), feed_(mirrored_types(schema)), resources_(schema.resource_count()) {}

Mirror::Held Mirror::read_value(Slot slot, ByteReader& reader) const {
    OwnedValue value(*schema_->layouts[slot].type);
    decode(value.get(), reader);
    return {slot, std::move(value)};
}

void Mirror::note(std::span<const std::byte> orders) {
    each_order(orders, [&](Order order, Entity entity, Slot slot, ByteReader& reader) {
        if (order == Order::Reset) {
            for (Truth& truth : truths_) forget(truth);
            std::ranges::fill(resources_, ResourceTruth{true, std::nullopt});
        } else if (entity) {
            note_order(order, entity, slot, reader);
        } else {
            ResourceTruth& resource = resources_[slot - schema_->first_resource];
            resource = {true, std::nullopt};
            if (order == Order::Set) resource.value = read_value(slot, reader).value;
        }
    });
}

void Mirror::note_order(Order order, Entity entity, Slot slot, ByteReader& reader) {
    const std::uint32_t index = entity.index();
    if (order == Order::Reserve) {
        reserved_.resize(index + std::size_t{1});
        reserved_[index] = true;
        truths_.resize(reserved_.size());
        return;
    }
    Truth& truth = truths_[index];
    if (order == Order::Show || order == Order::Destroy) forget(truth);
    if (order == Order::Show) truth.entity = entity;
    std::erase_if(truth.values, [&](const Held& held) { return held.slot == slot; });
    if (order == Order::Set) truth.values.push_back(read_value(slot, reader));
    doubt(index, order == Order::Set ? slot_bit(slot) : every_slot);
}

void Mirror::forget(Truth& truth) {
    if (truth.entity) strays_.push_back(std::exchange(truth.entity, {}));
    truth.values.clear();
}

void Mirror::doubt(std::uint32_t index, std::uint64_t slots) {
    if (index >= truths_.size() || !truths_[index].entity) return;
    if (truths_[index].doubts == 0) doubted_.push_back(index);
    truths_[index].doubts |= slots;
}

void Mirror::impose(World& world) {
    weft::detail::set_indices_aside(world, reserved_);
    impose_resources(world);
    find_differences(world);
    for (int pass = 0; pass < most_passes; ++pass) {
        const auto mended = std::erase_if(doubted_, [&](std::uint32_t index) {
            if (truths_[index].entity && !mend(world, truths_[index])) return false;
            truths_[index].doubts = 0;
            return true;
        });
        if (mended == 0) break;
    }
    order_children(world);
    weft::detail::set_indices_aside(world, reserved_);
    // These changes are our own, but for what observers have destroyed.
    feed_.poll(world, [&](Entity entity, std::size_t type) {
        if (type == weft::detail::ChangeFeed::any_type && !world.alive(entity)) doubt(entity.index(), every_slot);
    });
}

void Mirror::find_differences(World& world) {
    const auto is_true = [&](Entity entity) {
        return entity.index() < truths_.size() && truths_[entity.index()].entity == entity;
    };
    // A stray takes its descendants with it, and those may have to come back.
    for (int round = 0; round < 2; ++round) {
        feed_.poll(world, [&](Entity entity, std::size_t type) {
            const bool any = type == weft::detail::ChangeFeed::any_type;
            doubt(entity.index(), any ? every_slot : slot_bit(type));
            if (any && !is_true(entity) && world.has<Remote>(entity)) strays_.push_back(entity);
        });
        if (strays_.empty()) return;
        for (const Entity stray : std::exchange(strays_, {}))
            if (!is_true(stray) && world.has<Remote>(stray)) world.destroy(stray);
    }
}

bool Mirror::mend(World& world, const Truth& truth) {
    if (!can_hang(world, truth.entity, truth.parent())) return false;
    const bool is_new = !world.alive(truth.entity);
    if (is_new) weft::detail::spawn_as(world, truth.entity);
    const std::uint64_t slots = is_new ? every_slot : truth.doubts;
    if ((slots & slot_bit(kinship_slot)) != 0 && !attach(world, truth)) return false;
    write_values(world, truth, slots, true);
    return true;
}

bool Mirror::attach(World& world, const Truth& truth) {
    const Entity parent = truth.parent();
    if (!world.alive(truth.entity) || !can_hang(world, truth.entity, parent)) return false;
    if (world.parent(truth.entity) != parent) world.set_parent(truth.entity, parent);
    if (!parent) return true;
    const Held& kinship = *std::ranges::find(truth.values, kinship_slot, &Held::slot);
    truths_[truth.entity.index()].rank = kinship.value.get().as<Kinship>().rank;
    disordered_.push_back(parent);
    return true;
}

void Mirror::write_values(World& world, const Truth& truth, std::uint64_t slots, bool remote) {
    static constexpr Remote mark;
    const Entity entity = truth.entity;
    const bool was_remote = world.has<Remote>(entity);
    for (Slot slot = kinship_slot + 1; slots == every_slot && slot < schema_->first_resource; ++slot) {
        // The engine may give a remote entity what only an owner is sent, as physics gives a `Velocity`.
        const Layout& layout = schema_->layouts[slot];
        if (std::ranges::count(truth.values, slot, &Held::slot) == 0 && !(layout.owner_only && remote && was_remote))
            remove_component(world, entity, *layout.type);
    }
    std::vector<ConstValue> missing;
    if (remote && !was_remote) missing.push_back(value_of(mark));
    if (!remote) world.remove<Remote>(entity);
    for (const auto& [slot, value] : truth.values) {
        if (slot == kinship_slot || (slots & slot_bit(slot)) == 0) continue;
        if (const std::optional<Value> present = write_component(world, entity, value.type()))
            copy_leaves(schema_->layouts[slot], *present, value.get());
        else
            missing.push_back(value.get());
    }
    if (!missing.empty() && world.alive(entity)) add_values(world, entity, missing);
}

void Mirror::order_children(World& world) {
    std::ranges::sort(disordered_);
    disordered_.erase(std::ranges::unique(disordered_).begin(), disordered_.end());
    const auto place = [&](Entity child) {
        const bool sent = child.index() < reserved_.size() && reserved_[child.index()];
        return std::pair(sent ? truths_[child.index()].rank : ~std::uint64_t{0}, child);
    };
    for (const Entity parent : std::exchange(disordered_, {})) {
        std::vector<Entity> children = world.children(parent);
        if (std::ranges::is_sorted(children, {}, place)) continue;
        std::ranges::sort(children, {}, place);
        for (const Entity child : children)
            if (world.parent(child) == parent) world.set_parent(child, parent);
    }
}

void Mirror::impose_resources(World& world) const {
    for (std::size_t index = 0; index < resources_.size(); ++index) {
        const Layout& layout = schema_->layouts[schema_->first_resource + index];
        const auto& [known, value] = resources_[index];
        if (!known) continue;
        if (!value)
            world.remove_resource(*layout.type);
        else if (const std::optional<Value> present = write_resource(world, *layout.type))
            copy_leaves(layout, *present, value->get());
        else
            insert_resource(world, value->get());
    }
}

void Mirror::correct(World& world, std::span<const std::byte> orders) {
    std::vector<Truth> owned;
    std::vector<Entity> kept;
    each_order(orders, [&](Order order, Entity entity, Slot slot, ByteReader& reader) {
        if (order == Order::Set) {
            owned.back().values.push_back(read_value(slot, reader));
            return;
        }
        owned.push_back({entity});
        kept.push_back(entity);
        forget(truths_[entity.index()]);
    });
    std::ranges::sort(kept);

    // What the client has spawned was a guess, which the server has by now made or not made.
    std::vector<Entity> guesses;
    world.query<Maybe<const Disabled>, Without<Remote>>().each([&](Entity entity, const Disabled* /*disabled*/) {
        const bool turning_remote = entity.index() < truths_.size() && truths_[entity.index()].entity == entity;
        if (!turning_remote && !std::ranges::binary_search(kept, entity)) guesses.push_back(entity);
    });
    for (const Entity guess : guesses) world.destroy(guess);
    for (const Truth& truth : owned) weft::detail::spawn_as(world, truth.entity);
    for (const Truth& truth : owned) {
        // Until its parent is shown it is a root, and each update corrects it again.
        if (!attach(world, truth) && world.alive(truth.entity)) world.set_parent(truth.entity, {});
        write_values(world, truth, every_slot, false);
    }
}

} // namespace weft::net::detail::replica

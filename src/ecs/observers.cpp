#include "changes.hpp"

namespace weft {
namespace detail {
namespace {

bool is_disabled(const WorldData& world, Entity entity, const Component& observed) {
    const Component* disabled = world.find(type_of<Disabled>());
    return disabled != nullptr && disabled != &observed && locate(world, entity, *disabled).value != nullptr;
}

void run_observers(WorldData& world, const Notice& notice) {
    const auto observers = notice.component->observers[static_cast<std::size_t>(notice.change)];
    const Place place = locate(world, notice.entity, *notice.component);
    if (observers == nullptr || place.value == nullptr) return;
    const bool disabled = is_disabled(world, notice.entity, *notice.component);
    // As in a loop, whatever they do leaves the value where it is.
    const LoopScope scope(world);
    for (const ObserverEntry& entry : *observers) {
        if (disabled && !entry.options.include_disabled) continue;
        entry.observer->notify(*world.owner, notice.entity, grant(world, place, Access::Write));
        // The rest must not hear that a component has come after they heard it go.
        if (notice.change != Change::Remove && locate(world, notice.entity, *notice.component).value != place.value)
            break;
    }
}

/// A component that goes before its arrival was announced comes and goes unheard, so that observers stay in pairs.
bool withdraw_arrival(WorldData& world, Entity entity, const Component& component) {
    bool unheard = false;
    for (Notice& notice : std::span(world.notices).subspan(world.notices_done))
        if (notice.entity == entity && notice.component == &component && !std::exchange(notice.delivered, true))
            unheard |= notice.change == Change::Add;
    return unheard;
}

void set_observers(WorldData& world, Component& component, Change change, std::vector<ObserverEntry> entries) {
    component.observers[static_cast<std::size_t>(change)] =
        entries.empty() ? nullptr : std::make_shared<const std::vector<ObserverEntry>>(std::move(entries));
    component.observed = std::ranges::any_of(component.observers, [](const auto& list) { return list != nullptr; });
    world.publish(component);
    std::ranges::fill(world.quick_spawns, QuickSpawn{});
    if (!component.observes(Change::Remove)) return;
    world.careful_sets |= component.set != nullptr;
    for (Table* table : world.tables)
        if (table != nullptr) table->careful |= component.column_in(table->id) != nullptr;
}

std::vector<ObserverEntry> observers_of(const Component& component, Change change) {
    return component.observes(change) ? *component.observers[static_cast<std::size_t>(change)]
                                      : std::vector<ObserverEntry>();
}

} // namespace

void post_notice(WorldData& world, Entity entity, Component& component, Change change) {
    if (!component.observes(change)) return;
    world.notices.push_back({entity, &component, change});
    world.has_notices = world.notice_holds == 0;
}

void deliver_notices(WorldState& state) {
    WorldData& world = data_of(state);
    const std::size_t first = std::exchange(world.notices_taken, world.notices.size());
    const std::size_t end = world.notices_taken;
    world.has_notices = false;
    const Finally drop([&] {
        world.notices.resize(first);
        world.notices_taken = first;
        if (first == 0) world.notices_done = 0;
    });
    for (std::size_t index = first; index < end; ++index) {
        if (first == 0) world.notices_done = index;
        if (!std::exchange(world.notices[index].delivered, true)) run_observers(world, Notice(world.notices[index]));
    }
}

bool RemovalScope::announce(Entity entity, Component& component) {
    WorldData& world = *world_;
    const auto same = [&](const Notice& told) { return told.entity == entity && told.component == &component; };
    if (!component.observed || locate(world, entity, component).value == nullptr ||
        std::ranges::any_of(world.removals, same))
        return false;
    const Notice notice{entity, &component, Change::Remove};
    world.removals.push_back(notice);
    if (withdraw_arrival(world, entity, component) || !component.observes(Change::Remove)) return false;
    run_observers(world, notice);
    return true;
}

bool RemovalScope::announce_all(Entity entity) {
    if (world_->observers_made == 0) return false;
    bool ran = false;
    for (Component* component : components_of(*world_, entity)) ran |= announce(entity, *component);
    return ran;
}

ObserverId add_observer(WorldState& state, Change change, const TypeInfo& type, const ObserverOptions& options,
                        Observer* observer) {
    std::shared_ptr<const Observer> owned(observer);
    WorldData& world = data_of(state);
    world.require_unfrozen("add an observer");
    Component& component = world.component(type);
    std::vector<ObserverEntry> entries = observers_of(component, change);
    const ObserverId id{++world.observers_made};
    entries.push_back({id, options, std::move(owned)});
    set_observers(world, component, change, std::move(entries));
    return id;
}

} // namespace detail

void World::forget(ObserverId observer) {
    detail::WorldData& world = detail::data_of(*this);
    world.require_unfrozen("forget an observer");
    for (const auto& component : world.components) {
        if (component == nullptr || !component->observed) continue;
        for (const Change change : {Change::Add, Change::Replace, Change::Remove}) {
            std::vector<detail::ObserverEntry> entries = detail::observers_of(*component, change);
            if (std::erase_if(entries, [&](const detail::ObserverEntry& entry) { return entry.id == observer; }) > 0)
                detail::set_observers(world, *component, change, std::move(entries));
        }
    }
}

void World::as_one(FunctionRef<void()> changes) {
    detail::WorldData& world = detail::data_of(*this);
    world.require_unfrozen("change the world");
    const auto release = [&] {
        if (--world.notice_holds == 0 && world.notices.size() > world.notices_taken) detail::deliver_notices(world);
    };
    ++world.notice_holds;
    try {
        changes();
    } catch (...) {
        // What was done before the throw stays done, so its observers still hear of it.
        release();
        throw;
    }
    release();
}

} // namespace weft

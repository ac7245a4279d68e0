#pragma once

#include <weft/ecs/world.hpp>

#include <memory>

namespace weft::detail {

/// Tells which entities may have changed in some types of component. It reads only the blocks that were stamped, and
/// keeps a copy of each plain column so as not to report a row's neighbours. Use it with one world.
class ChangeFeed {
public:
    /// Reported for an entity that may have been spawned or destroyed, or have gained or lost a component.
    static constexpr std::size_t any_type = ~std::size_t{0};

    explicit ChangeFeed(std::vector<const TypeInfo*> types);
    ChangeFeed(const ChangeFeed&) = delete;
    ChangeFeed& operator=(const ChangeFeed&) = delete;
    ~ChangeFeed();

    /// Reports what has happened since the last call, with the place of each type in the list. An entity may be
    /// reported more than once, or be dead. `report` must not change the world. Throws inside a loop.
    void poll(const World& world, FunctionRef<void(Entity entity, std::size_t type)> report);

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

} // namespace weft::detail

#include "command_buffer.hpp"

#include "changes.hpp"

namespace weft {
namespace detail {
namespace {

/// Calls `visit(type, value)` for each value in a payload.
template <class Visit>
void each_value(const Command& command, const Visit& visit) {
    std::size_t at = 0;
    for (const TypeDescriptor* type : std::span(command.shape->types, command.shape->count)) {
        at = next_offset(at, type->alignment);
        visit(*type, command.payload + at);
        at += type->tag ? 0 : type->size;
    }
}

void destroy_payload(const Command& command) {
    if (command.payload == nullptr) return;
    if (command.verb == Verb::Call) {
        command.consume(command.payload, nullptr);
        return;
    }
    if (command.verb == Verb::SendValue) {
        destroy_values(*command.event, command.payload);
        return;
    }
    each_value(command, [](const TypeDescriptor& type, std::byte* value) {
        if (!type.trivial) type.destroy(value);
    });
}

void move_payload(Command& command, std::byte* const* places) {
    each_value(command, [&](const TypeDescriptor& type, std::byte* value) {
        if (!type.trivial)
            type.relocate(*places, value);
        else if (!type.tag)
            copy_bytes(*places, value, type.size);
        ++places;
    });
    command.payload = nullptr;
}

void apply_set_parent(World& world, Entity child, Entity parent) {
    if (!world.alive(child)) return;
    if (parent && !world.alive(parent))
        world.destroy(child);
    else
        world.set_parent(child, parent);
}

} // namespace

CommandBuffer::CommandBuffer(WorldData* owner) : world(owner) {
    state = owner;
    actor = owner != nullptr ? &owner->user : &nobody;
    if (world == nullptr) return;
    world->require_unfrozen("make new Commands");
    world->command_buffers.push_back(this);
}

CommandBuffer::~CommandBuffer() {
    discard(true);
    if (world != nullptr) std::erase(world->command_buffers, this);
}

void CommandBuffer::refuse_use() const {
    if (detached) throw Error("these Commands belong to a world that has been destroyed");
    throw Error("Commands and EventWriter cannot be used inside par_each; call par_each(commands, function), and have "
                "the function take ParallelCommands& first");
}

void make_room(CommandQueue& queue, std::size_t size, std::size_t alignment) {
    constexpr std::size_t payload_chunk = 4096;
    CommandBuffer& buffer = buffer_of(queue);
    buffer.require_usable();
    if (buffer.next == buffer.end) {
        const std::size_t used = buffer.size();
        buffer.commands.resize(std::max<std::size_t>(16, 2 * used));
        buffer.next = buffer.commands.data() + used;
        buffer.end = buffer.commands.data() + buffer.commands.size();
    }
    const std::size_t padding = -reinterpret_cast<std::uintptr_t>(buffer.payload_next) % alignment;
    if (padding + size <= static_cast<std::size_t>(buffer.payload_end - buffer.payload_next)) {
        buffer.payload_next += padding;
        return;
    }
    const std::span<std::byte> chunk = buffer.payloads.allocate(std::max(size, payload_chunk), alignment);
    buffer.payload_next = chunk.data();
    buffer.payload_end = chunk.data() + chunk.size();
}

Entity reserve_handle(WorldState& world) {
    return data_of(world).reserve_handle();
}

std::byte* record_with_room(CommandQueue& queue, Command command, std::size_t size, std::size_t alignment) {
    size = next_offset(size, CommandQueue::payload_alignment);
    make_room(queue, size, std::max(alignment, CommandQueue::payload_alignment));
    command.payload = std::exchange(queue.payload_next, queue.payload_next + size);
    *queue.next++ = command;
    return command.payload;
}

[[gnu::always_inline]] inline bool CommandBuffer::spawn_quickly(const Command& command) const {
    WorldData& data = *world;
    const auto shape = static_cast<std::uint32_t>(*command.shape->index);
    if (shape >= data.spawn_count || data.loops > 0 || command.entity.index() >= data.slot_count) return false;
    auto* table = static_cast<Table*>(data.spawns[shape].table);
    if (table == nullptr || !table->trivial) return false;
    const std::size_t row = open_row(data, *table, command.entity);
    const std::byte* const payload = command.payload;
    for (const auto [column, offset, size] : data.bundles[shape]->fills)
        copy_bytes(column->data + row * size, payload + offset, size);
    return true;
}

void CommandBuffer::apply_one(Command command) {
    const Finally tidy([&] { destroy_payload(command); });
    switch (command.verb) {
    case Verb::SetParent: apply_set_parent(*world->owner, command.entity, object_at<Entity>(command.payload)); return;
    case Verb::Call: command.consume(std::exchange(command.payload, nullptr), world->owner); return;
    case Verb::SendValue:
        relocate(*command.event, begin_send(*world, *command.event), command.payload);
        command.payload = nullptr;
        return;
    default: break;
    }

    BundlePlan& plan = world->bundle(*command.shape);
    if (places.size() <= plan.components.size()) places.resize(plan.components.size() + 1);
    if (command.verb == Verb::Spawn) {
        place_new(*world, command.entity, plan.components, &plan, places.data());
        allow_quick_spawn(*world, *command.shape->index, plan);
    } else if (command.verb == Verb::Send) {
        places[0] = begin_send(*world, *plan.components[0]->type);
    } else if (command.verb == Verb::Remove) {
        for (Component* component : plan.components) remove(*world, command.entity, *component);
        return;
    } else {
        if (world->slot_of(command.entity) == Slot{}) return;
        place_added(*world, command.entity, plan.components, places.data());
    }
    move_payload(command, places.data());
    finish_change(*world);
}

void CommandBuffer::apply() {
    require_usable();
    if (applying || size() == 0) return;
    world->require_unfrozen("apply commands");
    applying = true;
    const Finally done([&] { applying = false; });
    // By index, since observers may add more.
    while (applied < size()) {
        const Command& command = commands[applied++];
        if (command.verb == Verb::Destroy)
            destroy_entity(*world, command.entity);
        else if (command.verb != Verb::Spawn || !spawn_quickly(command))
            apply_one(command);
    }
    discard(false);
}

void CommandBuffer::drop_waiting(bool release_handles) {
    for (const Command& command : std::span(commands.data() + applied, next)) {
        destroy_payload(command);
        if (release_handles && command.verb == Verb::Spawn && world != nullptr) world->release_handle(command.entity);
    }
    next = commands.data();
    applied = 0;
}

void CommandBuffer::discard(bool release_handles) {
    drop_waiting(release_handles);
    payloads.reset();
    payload_next = payload_end = nullptr;
    for (const auto& part : parts) part->discard(false);
}

void CommandBuffer::detach() {
    state = world = nullptr;
    actor = &nobody;
    detached = true;
    end = next;
}

void CommandBuffer::make_parts(std::size_t count) {
    while (parts.size() < count) parts.push_back(std::make_unique<CommandBuffer>(nullptr));
}

void CommandBuffer::merge_parts() {
    // The payloads stay in their parts' arenas until this buffer is emptied.
    const Finally rest([&] { discard_parts(); });
    for (const auto& part : parts) {
        for (; part->applied < part->size(); ++part->applied) {
            Command command = part->commands[part->applied];
            if (next == end) make_room(*this, 0, 1);
            if (command.verb == Verb::Spawn) command.entity = world->reserve_handle();
            *next++ = command;
        }
    }
}

void CommandBuffer::discard_parts() {
    for (const auto& part : parts) part->drop_waiting(false);
}

} // namespace detail

Commands::Commands(World& world) : Commands(*new detail::CommandBuffer(&detail::data_of(world))) {}

Commands::Commands(detail::CommandQueue& buffer) : CommandRecorder(buffer) {
    ++buffer_of(buffer).holders;
}

Commands::~Commands() {
    if (--buffer_of(*buffer_).holders == 0) delete &buffer_of(*buffer_);
}

void Commands::apply() const {
    if (buffer_of(*buffer_).scheduled)
        throw Error("a system's Commands are applied as it returns; take World& to change things at once");
    // What is applied may destroy this very object.
    const Commands held(*this);
    buffer_of(held).apply();
}

} // namespace weft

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

CommandBuffer::CommandBuffer(WorldData* owner) : world(owner), actor(owner != nullptr ? &owner->user : nullptr) {
    if (world == nullptr) return;
    world->require_unfrozen("make new Commands");
    world->command_buffers.push_back(this);
}

CommandBuffer::~CommandBuffer() {
    discard(true);
    if (world != nullptr) std::erase(world->command_buffers, this);
}

void CommandBuffer::refuse_use() const {
    if (world == nullptr) throw Error("these Commands belong to a world that has been destroyed");
    throw Error("Commands and EventWriter cannot be used inside par_each; call par_each(commands, function), and have "
                "the function take ParallelCommands& first");
}

Recorded record_command(CommandBuffer& buffer, Verb verb, Entity entity, const BundleShape& shape, std::size_t size,
                        std::size_t alignment) {
    buffer.require_usable();
    std::byte* payload = buffer.payloads.allocate(std::max<std::size_t>(size, 1), alignment).data();
    if (verb == Verb::Spawn && buffer.world != nullptr) entity = buffer.world->reserve_handle();
    buffer.commands.push_back({verb, entity, payload, {&shape}});
    return {entity, payload};
}

void record_command(CommandBuffer& buffer, Verb verb, Entity entity, const BundleShape* shape) {
    buffer.require_usable();
    buffer.commands.push_back({verb, entity, nullptr, {shape}});
}

std::byte* record_call(CommandBuffer& buffer, ConsumeCall consume, std::size_t size, std::size_t alignment) {
    buffer.require_usable();
    std::byte* payload = buffer.payloads.allocate(size, alignment).data();
    buffer.commands.push_back({.verb = Verb::Call, .payload = payload, .consume = consume});
    return payload;
}

std::byte* CommandBuffer::record_event(const TypeInfo& type) {
    std::byte* payload = payloads.allocate(type.size, type.alignment).data();
    commands.push_back({.verb = Verb::SendValue, .payload = payload, .event = &type});
    return payload;
}

void CommandBuffer::apply_one(Command command) {
    const Finally tidy([&] { destroy_payload(command); });
    switch (command.verb) {
    case Verb::Destroy: destroy_entity(*world, command.entity); return;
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
    if (applying || commands.empty()) return;
    world->require_unfrozen("apply commands");
    applying = true;
    const Finally done([&] { applying = false; });
    // By index, since observers may add more.
    while (next < commands.size()) apply_one(commands[next++]);
    discard(false);
}

void CommandBuffer::drop_waiting(bool release_handles) {
    for (const Command& command : std::span(commands).subspan(next)) {
        destroy_payload(command);
        if (release_handles && command.verb == Verb::Spawn && world != nullptr) world->release_handle(command.entity);
    }
    commands.clear();
    next = 0;
}

void CommandBuffer::discard(bool release_handles) {
    drop_waiting(release_handles);
    payloads.reset();
    for (const auto& part : parts) part->discard(false);
}

void CommandBuffer::detach() {
    discard(false);
    world = nullptr;
}

void CommandBuffer::make_parts(std::size_t count) {
    while (parts.size() < count) parts.push_back(std::make_unique<CommandBuffer>(nullptr));
}

void CommandBuffer::merge_parts() {
    // The payloads stay in their parts' arenas until this buffer is emptied.
    const Finally rest([&] { discard_parts(); });
    for (const auto& part : parts) {
        for (; part->next < part->commands.size(); ++part->next) {
            Command command = part->commands[part->next];
            if (command.verb == Verb::Spawn) command.entity = world->reserve_handle();
            commands.push_back(command);
        }
    }
}

void CommandBuffer::discard_parts() {
    for (const auto& part : parts) part->drop_waiting(false);
}

} // namespace detail

Commands::Commands(World& world) : Commands(*new detail::CommandBuffer(&detail::data_of(world))) {}

Commands::Commands(detail::CommandBuffer& buffer) : CommandRecorder(buffer) {
    ++buffer.holders;
}

Commands::~Commands() {
    if (--buffer_->holders == 0) delete buffer_;
}

void Commands::apply() const {
    if (buffer_->scheduled)
        throw Error("a system's Commands are applied as it returns; take World& to change things at once");
    buffer_->apply();
}

} // namespace weft

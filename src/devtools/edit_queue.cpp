#include "edit_queue.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/detail/quiet_log.hpp>
#include <weft/scene/interpolation.hpp>
#include <weft/sim/messages.hpp>
#include <weft/sim/simulation.hpp>

namespace weft::detail {

void EditQueue::push(Edit edit) {
    const bool again = !waiting_.empty() && edit.kind == EditKind::Set && waiting_.back().kind == EditKind::Set &&
                       waiting_.back().field == edit.field;
    if (again) waiting_.pop_back();
    waiting_.push_back(std::move(edit));
}

void EditQueue::send() {
    for (const Edit& edit : waiting_) simulation_->view().resource<Messages>().send(edit);
    waiting_.clear();
}

std::optional<OwnedValue> EditQueue::amended(Entity entity, ConstValue whole) const {
    std::optional<OwnedValue> copy;
    if (!whole.type().reflected && !whole.type().trivial) return copy;
    for (const Edit& edit : waiting_) {
        if (edit.kind != EditKind::Set || edit.field.entity != entity || edit.field.type != whole.type().name) continue;
        if (!copy) copy.emplace(whole);
        const std::optional<Value> part = find_part(copy->get(), edit.field.path);
        if (!part || part->type().name != edit.value_type) continue;
        try {
            ByteReader reader(edit.value);
            decode(*part, reader);
        } catch (const Error&) {
            // The type has changed with the code, and the tick will say so.
            return std::nullopt;
        }
    }
    return copy;
}

void EditQueue::begin_preview() {
    if (waiting_.empty()) return;
    World& world = simulation_->world();
    try {
        unedited_ = world.snapshot();
    } catch (const Error&) {
        // It holds a type that is not reflected. The inspector still shows the values, through `amended`.
        return;
    }
    jumps_ = simulation_->jumps();
    // This happens in every frame, and may yet be discarded. What fails, logs or throws will do so in its tick.
    try {
        const QuietLog quiet;
        for (const Edit& edit : waiting_) static_cast<void>(apply_edit(world, edit));
        update_world_transforms(world);
    } catch (...) {
        end_preview();
    }
    if (auto* interpolation = simulation_->view().try_resource<Interpolation>()) interpolation->forget();
}

void EditQueue::end_preview() {
    if (unedited_ && jumps_ == simulation_->jumps()) simulation_->world().restore(*unedited_);
    unedited_.reset();
}

} // namespace weft::detail

#include "presenter.hpp"

#include <weft/ecs/dynamic.hpp>
#include <weft/scene/scene_stack.hpp>

namespace weft::net::detail::replica {
namespace {

/// An entity that has fallen behind by so many ticks is shown at twice its speed.
constexpr double ticks_behind_at_double_speed = 20;

bool is_same_part(const PartPointer& one, const PartPointer& other) {
    return one == other || (one && other && one->words == other->words && one->blobs == other->blobs);
}

/// Whether it is the same entity in the same frame of reference, so that there is a way between the two.
bool continues(const PicturePointer& from, const PicturePointer& to) {
    if (from == nullptr || to == nullptr || from->generation != to->generation || is_owned(to)) return false;
    const auto parent = [](const Picture& picture) {
        const PartPointer& kinship = picture.find(kinship_slot);
        return kinship != nullptr ? kinship->words[0] : 0;
    };
    return parent(*from) == parent(*to);
}

/// One that the budget lets through seldom stays that much further behind, or it would run and wait by turns.
double due_lag(const Track& track) {
    if (track.samples.size() < 2) return 0;
    const Sample& last = track.samples.back();
    const Tick gap = last.tick - std::max(track.samples[track.samples.size() - 2].tick, last.rested);
    return std::max(static_cast<double>(gap) - 2, 0.0);
}

/// What follows from a change of scene or of state is the authority's to do.
void keep_from_starting_anything(Value resource) {
    if (&resource.type() == &type_of<Scenes>()) resource.as<Scenes>().requests.clear();
    if (!is_state(resource.type())) return;
    resource.field("next").resize(0);
    resource.field("age").set_int(std::max<std::int64_t>(resource.field("age").as_int(), 1));
}

Hash digest_of_part(Entity entity, Slot slot, Hash part) {
    return hash_combine(hash_combine(entity.bits(), slot), part);
}

} // namespace

Bytes Presenter::take_orders() {
    Bytes taken(orders_.bytes().begin(), orders_.bytes().end());
    orders_.clear();
    return taken;
}

Entity Presenter::handle_of(RecordId id, const Picture& picture) {
    if (id < schema_->resource_count()) return {};
    return handles_.local(Entity::from_parts(id - schema_->resource_count(), picture.generation));
}

OwnedValue Presenter::local_value(Slot slot, const Part& part, Precision precision) {
    OwnedValue value = value_from(schema_->layouts[slot], part, precision);
    handles_.make_local(value.get());
    if (slot >= schema_->first_resource) keep_from_starting_anything(value.get());
    return value;
}

void Presenter::show(Archive& archive, double tick, double step) {
    archive.each_moving([&](RecordId id, Track& track) {
        if (track.predicted) return false;
        advance_clock(track, tick, std::max(step, 1.0));
        const auto next = track.after(track.clock);
        if (next == track.samples.begin()) return true;
        const Sample& from = *(next - 1);
        if (is_owned(from.picture)) return false;

        const bool more = next != track.samples.end();
        double part = 0;
        if (more && continues(from.picture, next->picture) && next->rested < next->tick) {
            const auto start = static_cast<double>(std::max(from.tick, next->rested));
            part = (track.clock - start) / (static_cast<double>(next->tick) - start);
        }
        show_track(id, track, from.picture, part > 0 ? next->picture.get() : nullptr, part);
        return more;
    });
}

void Presenter::advance_clock(Track& track, double tick, double step) const {
    const auto next = track.after(track.clock);
    if (next == track.samples.end()) return;
    // Time in which nothing moved need not be played.
    const double before = tick - step;
    const bool flows = next != track.samples.begin() && continues((next - 1)->picture, next->picture);
    const double still_until = flows ? std::min(static_cast<double>(next->rested), before) : before;
    const double clock = std::max({track.clock, still_until, before - tick_rate_});
    const double speed = 1 + std::max(before - clock - due_lag(track), 0.0) / ticks_behind_at_double_speed;
    const auto last = static_cast<double>(track.samples.back().tick);
    track.clock = std::max(track.clock, std::min({clock + step * speed, tick, last}));
}

void Presenter::stop_showing(RecordId id, Track& track) {
    const PicturePointer shown = std::exchange(track.shown, nullptr);
    if (shown == nullptr) return;
    const Entity entity = handle_of(id, *shown);
    write_order(orders_, entity ? Order::Destroy : Order::Remove, entity, entity ? 0 : schema_->first_resource + id);
}

void Presenter::show_track(RecordId id, Track& track, const PicturePointer& picture, const Picture* next, double part) {
    if (picture == nullptr || (track.shown && track.shown->generation != picture->generation)) stop_showing(id, track);
    const bool was_between = std::exchange(track.between, next != nullptr);
    if (picture == nullptr || (picture == track.shown && !was_between && next == nullptr)) return;

    const Entity entity = handle_of(id, *picture);
    const PicturePointer before = std::exchange(track.shown, picture);
    if (before == nullptr && entity) write_order(orders_, Order::Show, entity);
    for (const auto& [slot, own] : picture->pieces) {
        const Layout& layout = schema_->layouts[slot];
        const bool blends = layout.interpolated && next != nullptr && next->find(slot) != nullptr &&
                            !is_same_part(own, next->find(slot));
        const bool stays = before != nullptr && is_same_part(own, before->find(slot));
        if (stays && !blends && !(was_between && layout.interpolated)) continue;
        OwnedValue value = local_value(slot, *own, Precision::Rounded);
        if (blends)
            interpolate(layout, value.get(), value_from(layout, *next->find(slot), Precision::Rounded).get(), part);
        write_order(orders_, entity, slot, value.get());
    }
    if (before == nullptr) return;
    for (const Picture::Piece& piece : before->pieces)
        if (picture->find(piece.slot) == nullptr) write_order(orders_, Order::Remove, entity, piece.slot);
}

Presenter::Correction Presenter::owned_at(Archive& archive, Tick tick) {
    ByteWriter orders;
    Hash digest = 0;
    Hash ranks = 0;
    archive.each_owned([&](RecordId id, Track& track) {
        const auto next = track.after(static_cast<double>(tick));
        const bool owned_later =
            std::any_of(next, track.samples.cend(), [](const Sample& later) { return is_owned(later.picture); });
        if (next == track.samples.begin()) return true;
        const Sample& sample = *(next - 1);
        const bool owned = is_owned(sample.picture);
        if (owned || track.predicted || !owned_later)
            track.clock = std::max(track.clock, static_cast<double>(sample.tick));
        track.predicted = owned;
        if (!owned) return owned_later;

        // The correction takes over an entity that was remote, as it is.
        if (track.shown != nullptr && track.shown->generation != sample.picture->generation) stop_showing(id, track);
        track.shown = nullptr;
        const Entity entity = handle_of(id, *sample.picture);
        write_order(orders, Order::Show, entity);
        Entity parent;
        for (const auto& [slot, part] : sample.picture->pieces) {
            const OwnedValue value = local_value(slot, *part, Precision::Exact);
            write_order(orders, entity, slot, value.get());
            if (slot == kinship_slot) parent = value.get().as<Kinship>().parent;
            (slot == kinship_slot ? ranks : digest) +=
                digest_of_part(entity, slot, hash_leaves(schema_->layouts[slot], value.get()));
        }
        digest += digest_of_part(entity, kinship_slot, parent.bits());
        return true;
    });
    return {std::move(orders).take(), digest, ranks};
}

Hash digest_of_predicted(const Schema& schema, const World& world) {
    Hash digest = 0;
    world.query<Maybe<const Disabled>, Without<Remote>>().each([&](Entity entity, const Disabled* /*disabled*/) {
        digest += digest_of_part(entity, kinship_slot, world.parent(entity).bits());
        for (Slot slot = kinship_slot + 1; slot < schema.first_resource; ++slot)
            if (const std::optional<ConstValue> value = read_component(world, entity, *schema.layouts[slot].type))
                digest += digest_of_part(entity, slot, hash_leaves(schema.layouts[slot], *value));
    });
    return digest;
}

} // namespace weft::net::detail::replica

#include "catalogue.hpp"

#include "prefetch.hpp"

#include <weft/ecs/dynamic.hpp>
#include <weft/scene/transform.hpp>

#include <cmath>
#include <tuple>

namespace weft::net::detail::replica {
namespace {

constexpr std::size_t most_encodings = 16;
constexpr std::uint64_t all_stale = ~std::uint64_t{0};

std::uint64_t stale_bit(std::size_t type) {
    return std::uint64_t{1} << type % 64;
}

std::vector<const TypeInfo*> watched_types(const Schema& schema) {
    std::vector<const TypeInfo*> types = schema.component_types();
    types.insert(types.end(),
                 {&type_of<Children>(), &type_of<Interest>(), &type_of<Transform>(), &type_of<WorldTransform>()});
    types.insert(types.end(), schema.everywhere.begin(), schema.everywhere.end());
    return types;
}

std::uint64_t cell_key(IVec2 cell) {
    return std::uint64_t{static_cast<std::uint32_t>(cell.x)} << 32U | static_cast<std::uint32_t>(cell.y);
}

std::optional<IVec2> listed_cell(const Record::Standing& standing) {
    return standing.audience == Audience::Nearby ? standing.cell : std::nullopt;
}

} // namespace

Catalogue::Catalogue(const Schema& schema) : schema_(&schema), feed_(watched_types(schema)), owned_(max_players) {
    for (RecordId id = 0; id < schema.resource_count(); ++id) records_.add(id);
}

void Catalogue::refresh(const World& world, Tick now) {
    before_ = std::exchange(now_, now);
    changes_.clear();
    for (RecordId id = 0; id < schema_->resource_count(); ++id) refresh_resource(world, id);
    feed_.poll(world, [&](Entity entity, std::size_t type) {
        const bool any = type == weft::detail::ChangeFeed::any_type;
        mark_stale(id_of(entity), any ? all_stale : stale_bit(type));
        if (any && world.alive(entity)) records_[id_of(entity)].newcomer = entity;
    });
    // In a loop of its own, so that the world's scattered slots are read side by side.
    for (const RecordId id : stale_)
        if (!world.alive(records_[id].newcomer)) records_[id].newcomer = {};
    rank_children(world);
    // The list grows on the way.
    for (std::size_t done = 0; done < stale_.size(); ++done) {
        if (done % prefetch_batch == 0)
            records_.expect_pictures(std::span(stale_).subspan(done, std::min(prefetch_batch, stale_.size() - done)));
        refresh_entity(world, stale_[done]);
    }
    move_between_cells();
    stale_.clear();
}

void Catalogue::forget_ticks() {
    for (Record& record : records_.all()) record.changed = record.rested = 0;
    now_ = 0;
}

void Catalogue::mark_stale(RecordId id, std::uint64_t types) {
    Record& record = records_.add(id);
    if (record.stale == 0) stale_.push_back(id);
    record.stale |= types;
}

void Catalogue::rank_children(const World& world) {
    std::vector<Entity> parents;
    for (const RecordId id : stale_)
        if ((records_[id].stale & stale_bit(kinship_slot)) != 0)
            if (const Entity parent = world.parent(records_[id].newcomer)) parents.push_back(parent);
    std::ranges::sort(parents);
    parents.erase(std::ranges::unique(parents).begin(), parents.end());
    for (const Entity parent : parents) {
        std::uint64_t last = 0;
        for (Entity child = world.get<Children>(parent).first; child; child = world.get<Parent>(child).next_sibling) {
            if (records_[id_of(child)].rank <= last) {
                records_[id_of(child)].rank = last + 1;
                mark_stale(id_of(child), stale_bit(kinship_slot));
            }
            last = records_[id_of(child)].rank;
        }
    }
}

void Catalogue::refresh_resource(const World& world, RecordId id) {
    const Slot slot = schema_->first_resource + id;
    const Layout& layout = schema_->layouts[slot];
    PicturePointer picture;
    if (const std::optional<ConstValue> value = read_resource(world, *layout.type)) {
        picture = records_[id].for_all;
        const PartPointer before = picture != nullptr ? picture->find(slot) : nullptr;
        PartPointer part = capture(layout, *value, Precision::Rounded, before);
        if (part != before) picture = std::make_shared<Picture>(Picture{1, Precision::Rounded, {{slot, part}}});
    }
    records_[id].priority = 100;
    const Audience audience = picture != nullptr ? Audience::Everyone : Audience::Nobody;
    publish(id, std::move(picture), nullptr, {.audience = audience});
}

void Catalogue::refresh_entity(const World& world, RecordId id) {
    Record& record = records_[id];
    const Entity entity = record.newcomer;
    PicturePointer for_all;
    PicturePointer for_owner;
    Record::Standing standing;
    if (entity) {
        for_all = picture_of(world, record, entity, Precision::Rounded);
        standing = standing_of(world, entity, *for_all);
        if (!standing.entity) for_all = nullptr;
        if (standing.owner >= 0) for_owner = picture_of(world, record, entity, Precision::Exact);
        const auto* interest = world.try_get<Interest>(entity);
        record.priority = interest != nullptr && !std::isnan(interest->priority) ? interest->priority : 1;
        record.priority = std::clamp(record.priority, 0.01F, 100.0F);
    }
    record.stale = 0;
    const bool appears = standing.entity != record.standing.entity;
    const bool moved = standing.cell != record.standing.cell;
    publish(id, std::move(for_all), std::move(for_owner), standing);
    // Most never change, and would otherwise be read from cold memory as each area first reaches them.
    if (appears && listed_cell(standing)) std::ignore = encoding(id, nullptr, *record.for_all);
    if (moved) mark_carried_stale(world, entity);
}

/// A child with no `Transform` is where its parent is, and nothing in itself says that it has moved.
void Catalogue::mark_carried_stale(const World& world, Entity parent) {
    const auto* children = world.try_get<Children>(parent);
    if (children == nullptr) return;
    for (Entity child = children->first; child; child = world.get<Parent>(child).next_sibling)
        if (!world.has<Transform>(child)) mark_stale(id_of(child), stale_bit(kinship_slot));
}

PicturePointer Catalogue::picture_of(const World& world, const Record& record, Entity entity, Precision precision) {
    const PicturePointer& last = precision == Precision::Exact ? record.for_owner : record.for_all;
    const bool same_entity = last != nullptr && last->generation == entity.generation();
    const auto add = [&](Slot slot, const PartPointer& before, bool stale) {
        const Layout& layout = schema_->layouts[slot];
        if (!stale) {
            pieces_.push_back({slot, before});
        } else if (slot == kinship_slot) {
            const Kinship kinship{world.parent(entity), record.rank};
            if (kinship.parent) pieces_.push_back({slot, capture(layout, value_of(kinship), precision, before)});
        } else if (const std::optional<ConstValue> value = read_component(world, entity, *layout.type)) {
            pieces_.push_back({slot, capture(layout, *value, precision, before)});
        }
    };
    pieces_.clear();
    if (same_entity && record.stale != all_stale) {
        for (const auto& [slot, part] : last->pieces) add(slot, part, (record.stale & stale_bit(slot)) != 0);
    } else {
        for (Slot slot = 0; slot < schema_->first_resource; ++slot)
            if (precision == Precision::Exact || !schema_->layouts[slot].owner_only)
                add(slot, same_entity ? last->find(slot) : nullptr, true);
    }
    if (same_entity && pieces_ == last->pieces) return last;
    return std::make_shared<Picture>(Picture{entity.generation(), precision, pieces_});
}

Record::Standing Catalogue::standing_of(const World& world, Entity entity, const Picture& picture) const {
    // One with nothing to show is sent only to hold a child.
    const bool shows = !picture.pieces.empty() && picture.pieces.back().slot > disabled_slot;
    if (!shows && !world.has<Children>(entity)) return {};

    Record::Standing standing{entity};
    if (const Entity parent = world.parent(entity)) standing.parent = id_of(parent);
    if (const auto* owner = world.try_get<Owner>(entity); owner != nullptr && owner->player < max_players)
        standing.owner = std::max(owner->player, -1);
    for (Entity carrier = entity; has_areas() && carrier && !standing.cell; carrier = world.parent(carrier)) {
        const auto* own = world.try_get<Transform>(carrier);
        if (own == nullptr) continue;
        const auto* placed = world.try_get<WorldTransform>(carrier);
        standing.cell = cell_at(placed != nullptr ? placed->position : own->position);
    }
    if (!shows) return standing;

    const auto has = [&](const TypeInfo* type) { return read_component(world, entity, *type).has_value(); };
    if (const auto* interest = world.try_get<Interest>(entity))
        standing.audience = interest->audience;
    else
        standing.audience = std::ranges::any_of(schema_->everywhere, has) ? Audience::Everyone : Audience::Nearby;
    if (standing.audience == Audience::Nearby && !standing.cell) standing.audience = Audience::Everyone;
    return standing;
}

void Catalogue::publish(RecordId id, PicturePointer for_all, PicturePointer for_owner,
                        const Record::Standing& standing) {
    Record& record = records_[id];
    const bool regrouped = standing != record.standing;
    if (!regrouped && for_all == record.for_all && for_owner == record.for_owner) return;
    if (regrouped) regroup(id, standing);
    if (for_all != record.for_all && std::exchange(record.changed, now_) != before_) record.rested = before_;
    record.for_all = std::move(for_all);
    record.for_owner = std::move(for_owner);
    record.encodings.clear();
    changes_.push_back({id, regrouped});
}

void Catalogue::regroup(RecordId id, const Record::Standing& standing) {
    Record& record = records_[id];
    const Record::Standing before = std::exchange(record.standing, standing);
    if (before.owner != standing.owner) {
        if (before.owner >= 0) std::erase(owned_[static_cast<std::size_t>(before.owner)], id);
        if (standing.owner >= 0) owned_[static_cast<std::size_t>(standing.owner)].push_back(id);
    }
    if (listed_cell(before) != listed_cell(standing))
        moves_.push_back({id, listed_cell(before), listed_cell(standing)});
}

void Catalogue::move_between_cells() {
    std::vector<IVec2> cells;
    cells.reserve(2 * moves_.size());
    for (const Move& move : moves_)
        for (const std::optional<IVec2>& cell : {move.from, move.to})
            if (cell) cells.push_back(*cell);
    expect_cells(cells);
    for (const auto& [id, from, to] : moves_) {
        Record& record = records_[id];
        if (from) {
            std::vector<RecordId>& ids = cells_[cell_key(*from)];
            ids[record.place_in_cell] = ids.back();
            records_[ids.back()].place_in_cell = record.place_in_cell;
            ids.pop_back();
            if (ids.empty()) cells_.erase(cell_key(*from));
        }
        if (to) {
            std::vector<RecordId>& ids = cells_[cell_key(*to)];
            record.place_in_cell = ids.size();
            ids.push_back(id);
        }
    }
    moves_.clear();
}

IVec2 Catalogue::cell_at(Vec2 position) const {
    const auto along = [&](float coordinate) {
        const double cell =
            std::floor(static_cast<double>(coordinate) * inner_cells / static_cast<double>(schema_->reach));
        return std::isnan(cell) ? 0 : static_cast<int>(std::clamp(cell, -1e9, 1e9));
    };
    return {along(position.x), along(position.y)};
}

void Catalogue::expect_cells(std::span<const IVec2> cells) const {
    for (const IVec2 cell : cells) cells_.expect(cell_key(cell));
    for (const IVec2 cell : cells) prefetch(cells_.find(cell_key(cell)));
    for (const IVec2 cell : cells)
        if (const auto* residents = cells_.find(cell_key(cell))) prefetch(residents->data());
}

void Catalogue::append_residents(std::span<const IVec2> cells, std::vector<RecordId>& ids) const {
    expect_cells(cells);
    for (const IVec2 cell : cells)
        if (const auto* residents = cells_.find(cell_key(cell)))
            ids.insert(ids.end(), residents->begin(), residents->end());
}

std::span<const RecordId> Catalogue::owned_by(int player) const {
    return owned_[static_cast<std::size_t>(player)];
}

const BitWriter& Catalogue::encoding(RecordId id, const PicturePointer& base, const Picture& picture) {
    std::vector<Record::Encoding>& encodings = records_[id].encodings;
    for (const Record::Encoding& known : encodings)
        if (known.base == base && known.precision == picture.precision) return known.bits;
    if (encodings.size() == most_encodings) encodings.pop_back();
    encodings.push_back({base, picture.precision, {}});
    write_picture(encodings.back().bits, *schema_, base.get(), picture);
    return encodings.back().bits;
}

} // namespace weft::net::detail::replica

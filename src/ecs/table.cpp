#include "table.hpp"

#include "query_cache.hpp"

#include <weft/core/text.hpp>

#include <cstdlib>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace weft::detail {
namespace {

constexpr std::size_t cache_line = 64;
constexpr std::size_t page = 4096;
constexpr std::size_t rows_between_advice = 65536;
constexpr std::size_t huge_page = std::size_t{2} << 20U;

/// What a reference to a tag refers to.
alignas(page) std::byte tag_place{};

} // namespace

Allocation::~Allocation() {
    std::free(base_);
}

void Allocation::grow(std::size_t size, std::size_t kept, std::size_t alignment, std::size_t lane) {
    alignment = std::max(alignment, cache_line);
    // Columns that start at one place in a page compete for the same cache sets, and their loads wait for stores.
    const bool staggered = size >= 16 * page && alignment < page;
    const std::size_t period = staggered ? page : alignment;
    const std::size_t wanted = staggered ? lane * 17 * alignment % page : 0;

    auto* grown = static_cast<std::byte*>(std::realloc(base_, size + period));
    if (grown == nullptr) throw std::bad_alloc();
    base_ = grown;
    const std::size_t old_offset = std::exchange(offset_, (wanted - reinterpret_cast<std::uintptr_t>(base_)) % period);
    advised_ = 0;
    if (kept > 0 && offset_ != old_offset) std::memmove(data(), base_ + old_offset, kept);
}

void Allocation::expect_filled([[maybe_unused]] std::size_t size) {
#if defined(MADV_HUGEPAGE)
    // Huge pages spare most page faults and TLB misses. A half-empty one would waste a megabyte, so they are asked for
    // only where they will be full: a bulk spawn gets them at once, and the kernel merges the rest in the background.
    const auto start = reinterpret_cast<std::uintptr_t>(data());
    const std::size_t lead = -start % huge_page;
    const std::size_t whole = size > lead ? (size - lead) / huge_page * huge_page : 0;
    if (whole > advised_) ::madvise(data() + lead, whole, MADV_HUGEPAGE);
    advised_ = std::max(advised_, whole);
#endif
}

Table::Table(TableKind table_kind, Hash table_key, std::vector<Component*> components)
    : kind(table_kind), key(table_key) {
    const auto add_column = [&](const TypeInfo& type, Component* component) {
        Column& column = columns.emplace_back();
        column.type = &type;
        column.component = component;
        column.stride = type.tag && has_entities() ? 0 : type.size;
        column.data = &tag_place;
        trivial &= type.trivial;
    };
    // By name, not by when this process met them: the order of columns is part of the hash.
    std::ranges::sort(components, {}, [](const Component* part) { return std::pair(part->type->tag, part->type->id); });
    columns.reserve(components.size() + 1);
    if (kind != TableKind::Resource) add_column(has_entities() ? type_of<Entity>() : type_of<EventTurn>(), nullptr);
    for (Component* component : components) add_column(*component->type, component);
    parts = std::span(columns).last(components.size());
    values = {parts.begin(), std::ranges::find(parts, 0U, &Column::stride)};
}

Table::~Table() {
    clear();
}

void Table::clear() {
    for (const Column& column : values) destroy_values(*column.type, column.data, count);
    count = 0;
}

void Table::grow(std::size_t rows) {
    if (rows > max_entities)
        throw Error(concat("a world holds at most ", max_entities, " entities, or events of a type"));
    // Spare room in a large column costs no memory until it is touched, so those grow in longer strides and copy less.
    if (rows > room_) reallocate(std::min<std::size_t>(std::max(rows, room_ * (room_ < 1024 ? 2 : 4)), max_entities));
    for (Column& column : columns) column.memory.expect_filled(rows * column.stride);
    capacity = static_cast<std::uint32_t>(std::min(room_, rows + rows_between_advice));
}

void Table::reallocate(std::size_t wanted) {
    // Queries must follow the columns that have moved even if a later one finds no memory.
    const auto follow = [&] {
        entities = has_entities() ? reinterpret_cast<Entity*>(columns[0].data) : nullptr;
        stamps = columns[0].stamps;
        for (QueryCache* query : queries) query->refresh(*this);
        if (!parts.empty()) parts[0].component->world->publish(*this);
    };
    try {
        std::size_t lane = 0;
        for (Column& column : columns) {
            const TypeInfo& type = *column.type;
            column.stamp_list.resize(blocks_in(static_cast<std::uint32_t>(wanted)));
            column.stamps = column.stamp_list.data();
            if (column.stride == 0) continue;
            if (type.trivial) {
                column.memory.grow(wanted * type.size, count * type.size, type.alignment, ++lane);
            } else {
                Allocation larger;
                larger.grow(wanted * type.size, 0, type.alignment, ++lane);
                relocate_values(type, larger.data(), column.data, count);
                column.memory = std::move(larger);
            }
            column.data = column.memory.data();
        }
    } catch (...) {
        follow();
        throw;
    }
    room_ = wanted;
    follow();
}

} // namespace weft::detail

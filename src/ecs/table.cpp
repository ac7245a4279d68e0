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
constexpr std::size_t huge_page = std::size_t{2} << 20U;

/// What a reference to a tag refers to.
alignas(page) std::byte tag_place{};

/// Huge pages spare most of the page faults of a large column, and most of its TLB misses.
void prefer_huge_pages([[maybe_unused]] std::byte* memory, [[maybe_unused]] std::size_t size) {
#if defined(MADV_HUGEPAGE)
    if (size < 2 * huge_page) return;
    // Covering whole pages keeps the mapping in one piece, which realloc needs in order to move it without copying.
    const std::size_t lead = reinterpret_cast<std::uintptr_t>(memory) % page;
    ::madvise(memory - lead, size + lead, MADV_HUGEPAGE);
#endif
}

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
    prefer_huge_pages(base_, size + period);
    if (kept > 0 && offset_ != old_offset) std::memmove(data(), base_ + old_offset, kept);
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
    const std::size_t stepped = std::size_t{capacity} * (capacity < 1024 ? 2 : 4);
    const std::size_t wanted = std::min<std::size_t>(std::max(rows, stepped), max_entities);

    // Queries must follow the columns that have moved even if a later one finds no memory.
    const auto follow = [&] {
        entities = has_entities() ? reinterpret_cast<Entity*>(columns[0].data) : nullptr;
        stamps = columns[0].stamps;
        for (QueryCache* query : queries) query->refresh(*this);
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
    capacity = static_cast<std::uint32_t>(wanted);
    follow();
}

} // namespace weft::detail

#pragma once

// Everything a world holds is a table of columns, so that snapshots, hashes and saves have one case to handle.

#include <weft/core/detail/type_record.hpp>
#include <weft/ecs/detail/tables.hpp>

#include <algorithm>
#include <memory>

namespace weft::detail {

struct Component;
struct QueryCache;
struct TableImage;

/// Memory for an array that grows.
class Allocation {
public:
    Allocation() = default;
    Allocation(Allocation&& other) noexcept { *this = std::move(other); }
    Allocation& operator=(Allocation&& other) noexcept {
        std::swap(base_, other.base_);
        std::swap(offset_, other.offset_);
        std::swap(advised_, other.advised_);
        return *this;
    }
    ~Allocation();

    /// Keeps the first `kept` bytes. Large arrays with different `lane`s start at different places in a page.
    void grow(std::size_t size, std::size_t kept, std::size_t alignment, std::size_t lane);
    /// Says that the first `size` bytes are in use, or are about to be.
    void expect_filled(std::size_t size);
    [[nodiscard]] std::byte* data() const { return base_ + offset_; }

private:
    std::byte* base_ = nullptr;
    std::size_t offset_ = 0;
    std::size_t advised_ = 0;
};

/// An array by entity index whose new elements are zero. Only what is asked for is touched.
template <class T>
class ZeroedArray {
public:
    [[nodiscard]] T* data() const { return reinterpret_cast<T*>(memory_.data()); }
    [[nodiscard]] std::uint32_t size() const { return size_; }

    /// New elements below `zeroed_from` are the caller's to write.
    void cover(std::uint32_t count, std::uint32_t zeroed_from = 0) {
        if (count <= size_) return;
        constexpr std::uint32_t step = 256;
        const std::uint32_t size = (count + step - 1) / step * step;
        if (size > capacity_) {
            const std::uint32_t capacity = std::max(size, std::min(capacity_ * 4, max_entities));
            memory_.grow(capacity * sizeof(T), size_ * sizeof(T), alignof(T), 0);
            capacity_ = capacity;
        }
        memory_.expect_filled(size * sizeof(T));
        std::fill(data() + std::max(size_, zeroed_from), data() + size, T{});
        size_ = size;
    }

private:
    Allocation memory_;
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = 0;
};

struct Column : ColumnState {
    std::size_t stride = 0; ///< 0 for a tag.
    const TypeInfo* type = nullptr;
    Component* component = nullptr; ///< Null for the column of entities or turns.
    Version all_stamped{};
    Allocation memory;
    std::vector<Version> stamp_list;
    std::vector<Hash> block_hashes;
    Hash hash = 0;

    [[nodiscard]] std::byte* at(std::size_t row) const { return data + row * stride; }
};

/// Copies a value whose size is not known when compiling. It makes no call, so its callers need save no registers.
[[gnu::always_inline]] inline void copy_bytes(std::byte* to, const std::byte* from, std::size_t size) {
    const auto both_ends = [&](std::size_t part) __attribute__((always_inline)) {
        std::memcpy(to, from, part);
        std::memcpy(to + size - part, from + size - part, part);
    };
    if (size - 8 <= 8) [[likely]] {
        both_ends(8);
    } else if (size > 16) {
        for (std::size_t at = 0; at + 16 < size; at += 16) std::memcpy(to + at, from + at, 16);
        std::memcpy(to + size - 16, from + size - 16, 16);
    } else if (size >= 4) {
        both_ends(4);
    } else if (size >= 2) {
        both_ends(2);
    } else if (size == 1) {
        *to = *from;
    }
}

inline void relocate(const TypeInfo& type, std::byte* to, std::byte* from) {
    if (!type.trivial)
        relocate_values(type, to, from);
    else if (!type.tag)
        copy_bytes(to, from, type.size);
}

inline std::uint32_t blocks_in(std::uint32_t rows) {
    return (rows + block_rows - 1) >> block_shift;
}

inline std::uint32_t rows_in_block(std::uint32_t block, std::uint32_t rows) {
    return std::min(block_rows, rows - std::min(rows, block << block_shift));
}

struct Table : SetState {
    /// `components` are in any order.
    Table(TableKind table_kind, Hash table_key, std::vector<Component*> components);
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    ~Table();

    bool trivial = true;
    bool careful = false; ///< Destroying a row runs observers or follows the hierarchy.
    TableKind kind;
    std::uint32_t hidden_end = 0; ///< No row from here on has been changed by the loops that are open.
    std::span<Column> values;     ///< The components that take space.
    std::span<Column> parts;      ///< Those, and then the tags.
    std::vector<Column> columns;  ///< The entities or turns if it has them, and then the parts.
    Hash key;
    std::vector<QueryCache*> queries;

    std::shared_ptr<const TableImage> image; ///< What the table held at version `imaged`.
    Version imaged{};
    Version hashed{};
    std::uint32_t hashed_rows = 0;

    [[nodiscard]] bool has_entities() const { return kind != TableKind::Events && kind != TableKind::Resource; }

    /// Makes room for `more` rows.
    void reserve(std::size_t more) {
        if (count + more > capacity) [[unlikely]]
            grow(count + more);
    }

    void stamp_rows(std::uint32_t first, std::uint32_t end, Version now) const {
        if (first < end) std::fill(stamps + (first >> block_shift), stamps + blocks_in(end), now);
    }

    /// Whether a block may have been written or had a row put in. Rows lost from the end do not count.
    [[nodiscard]] bool touched(const Column& column, std::uint32_t block, Version since) const {
        return std::max({column.all_stamped, column.stamps[block], stamps[block]}) > since || !has_entities();
    }

    /// Fills a row whose values are gone with the last one, and returns the entity that was last.
    template <bool KnownTrivial = false>
    [[gnu::always_inline]] Entity close_gap(std::size_t row, Version now) {
        const std::size_t last = --count;
        const Entity moved = entities[last];
        if (row == last) return moved;
        // Stores wait for memory one after another; prefetches wait side by side.
        __builtin_prefetch(entities + row, 1);
        entities[row] = moved;
        stamps[row >> block_shift] = now;
        if (KnownTrivial || trivial) [[likely]] {
            for (const Column& column : values) {
                std::byte* const data = column.data;
                const std::size_t size = column.stride;
                __builtin_prefetch(data + row * size, 1);
                copy_bytes(data + row * size, data + last * size, size);
            }
        } else {
            for (const Column& column : values) relocate(*column.type, column.at(row), column.at(last));
        }
        return moved;
    }

    void destroy_row(std::uint32_t row) const {
        if (!trivial) [[unlikely]]
            for (const Column& column : values) destroy_values(*column.type, column.at(row));
    }

    void clear();

private:
    void grow(std::size_t rows);
    void reallocate(std::size_t wanted);

    std::size_t room_ = 0; ///< The rows that there is memory for. `capacity` follows it in steps.
};

/// Sets of types add up to their table's key, so a neighbour's key needs no sorting.
inline Hash key_of(TableKind kind) {
    return hash_combine(0, static_cast<Hash>(kind));
}
inline Hash key_of(const TypeInfo& type) {
    return static_cast<Hash>(type.id);
}

} // namespace weft::detail

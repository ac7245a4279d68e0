// Taking a snapshot, and restoring one. Each table remembers its last image, and skips the blocks that still equal it.

#include "image.hpp"
#include "world_data.hpp"

#include <weft/core/text.hpp>
#include <weft/ecs/detail/restores.hpp>

#include <unordered_set>

namespace weft {
namespace detail {
namespace {

/// Whether a block of the table is still what the table's image holds.
bool equals_image(const Table& table, std::size_t column_index, std::uint32_t block) {
    const Column& column = table.columns[column_index];
    // The stamps first, since the copy is seldom in the cache.
    if (table.has_entities() && block < blocks_in(table.count) && table.touched(column, block, table.imaged))
        return false;
    const Block* copy = table.image != nullptr ? table.image->columns[column_index]->block(block) : nullptr;
    if (copy == nullptr || copy->rows != rows_in_block(block, table.count)) return false;
    if (table.has_entities()) return true;
    // Resources and events have no stamps, so only their bytes can tell.
    return column.type->trivial &&
           std::memcmp(copy->data, column.at(block << block_shift), copy->rows * column.stride) == 0;
}

bool equals_image(const Table& table, std::size_t column_index) {
    if (table.image == nullptr) return false;
    if (table.columns[column_index].stride == 0) return true;
    if (table.image->rows != table.count) return false;
    for (std::uint32_t block = 0; block < blocks_in(table.count); ++block)
        if (!equals_image(table, column_index, block)) return false;
    return true;
}

void update_image(Table& table) {
    std::shared_ptr<TableImage> image;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        if (equals_image(table, index)) continue;
        if (image == nullptr) {
            image = std::make_shared<TableImage>(TableImage{table.kind, table.key, table.count, {}});
            if (table.image != nullptr) image->columns = table.image->columns;
            image->columns.resize(table.columns.size());
        }
        image->columns[index] =
            std::make_shared<const ColumnImage>(table.columns[index], table.count, image->columns[index].get(),
                                                [&](std::uint32_t block) { return equals_image(table, index, block); });
    }
    if (image != nullptr) table.image = std::move(image);
}

/// Makes the table and its room. This is all of a restore that can fail, and it changes nothing of the value.
Table& table_for(WorldData& world, const TableImage& image) {
    const auto same_type = [](const Column& column, const auto& copy) { return column.type == &copy->type(); };
    const auto found = world.tables_by_key.find(image.key);
    Table* table = found != world.tables_by_key.end() ? found->second : nullptr;
    if (table == nullptr || !std::ranges::equal(table->columns, image.columns, same_type)) {
        std::vector<Component*> parts;
        for (const auto& column : std::span(image.columns).subspan(image.kind == TableKind::Resource ? 0 : 1))
            parts.push_back(&world.component(column->type()));
        table = &world.table(image.kind, parts);
    }
    if (image.rows > table->count) table->reserve(image.rows - table->count);
    return *table;
}

/// One table's way to its part of a snapshot. `image` is null if the table is to be empty.
struct Restoration {
    Table* table;
    const std::shared_ptr<const TableImage>* image;

    [[nodiscard]] std::uint32_t rows() const { return image != nullptr ? (*image)->rows : 0; }

    [[nodiscard]] const Block* wanted(std::size_t column, std::uint32_t block) const {
        return image != nullptr ? (*image)->columns[column]->block(block) : nullptr;
    }

    [[nodiscard]] bool keeps(std::size_t column, std::uint32_t block) const {
        return equals_image(*table, column, block) &&
               table->image->columns[column]->block(block) == wanted(column, block);
    }

    [[nodiscard]] std::span<const Entity> entities_in(std::uint32_t block, std::uint32_t count) const {
        return {table->entities + (block << block_shift), rows_in_block(block, count)};
    }

    /// Must be done for every table before any is filled, since entities move between them.
    void unlist_entities(const WorldData& world) const {
        if (table->kind != TableKind::Entities && table->kind != TableKind::Sparse) return;
        SetRow* set_rows = table->kind == TableKind::Sparse ? table->parts[0].component->set_rows.data() : nullptr;
        for (std::uint32_t block = 0; block < blocks_in(table->count); ++block) {
            if (keeps(0, block)) continue;
            for (const Entity entity : entities_in(block, table->count)) {
                if (set_rows != nullptr)
                    set_rows[entity.index()] = {};
                else
                    world.slots[entity.index()] = {};
            }
        }
    }

    void list_entities(WorldData& world, std::uint32_t block) const {
        std::uint32_t row = block << block_shift;
        if (table->kind == TableKind::Entities) {
            for (const Entity entity : entities_in(block, rows()))
                world.slots[entity.index()] = make_slot(entity, table->id, row++);
        } else if (table->kind == TableKind::Sparse) {
            Component& component = *table->parts[0].component;
            for (const Entity entity : entities_in(block, rows())) {
                world.cover_set(component, entity);
                component.set_rows.data()[entity.index()] = SetRow{++row};
            }
        }
    }

    /// A failure here would leave half of one world and half of another, so it ends the program.
    void fill(WorldData& world) const noexcept {
        // The entities go last, since their stamps count for every column.
        for (std::size_t index = table->columns.size(); index-- > 0;) {
            const Column& column = table->columns[index];
            if (column.stride == 0) continue;
            for (std::uint32_t block = 0; block < blocks_in(std::max(table->count, rows())); ++block) {
                if (keeps(index, block)) continue;
                std::byte* values = column.at(block << block_shift);
                destroy_values(*column.type, values, rows_in_block(block, table->count));
                const Block* copy = wanted(index, block);
                if (copy == nullptr) continue;
                copy_values(*column.type, values, copy->data, copy->rows);
                column.stamps[block] = world.version;
                if (index == 0) list_entities(world, block);
            }
        }
        table->count = rows();
        table->image = image != nullptr ? *image : nullptr;
        table->imaged = world.version;
        if (table->kind == TableKind::Resource) world.publish(*table->parts[0].component);
    }
};

/// Tells `Shared` data that has been counted, or that another image holds too.
class SharedData {
public:
    explicit SharedData(const WorldImage* other) : unsearched_(other) {}

    /// For data that `column` holds. `twin` is the same column of the other image, or null.
    bool is_new(const std::byte* data, const ColumnImage& column, const ColumnImage* twin) {
        // Data that was not written is still where it was, and is found without a search through all that it holds.
        if (unsearched_ != nullptr && twin != nullptr && std::exchange(skimmed_, twin) != twin) {
            twin->bytes_apart_from(&column, [&](const std::byte* held) {
                outermost_.insert(held);
                return false;
            });
        }
        return !outermost_.contains(data) && is_new(data);
    }

private:
    bool is_new(const std::byte* data) {
        // Only now, since most changes touch none.
        if (const WorldImage* other = std::exchange(unsearched_, nullptr)) {
            for (const auto& table : other->tables)
                for (const auto& column : table->columns)
                    column->bytes_apart_from(nullptr, [&](const std::byte* held) { return is_new(held); });
        }
        return seen_.insert(data).second;
    }

    const WorldImage* unsearched_;
    const ColumnImage* skimmed_ = nullptr;
    std::unordered_set<const std::byte*> outermost_;
    std::unordered_set<const std::byte*> seen_;
};

} // namespace

void require_value(const WorldData& world, std::string_view action, bool must_be_reflected) {
    world.require_no_loop(action);
    if (world.role() == Role::View)
        throw Error(concat("cannot ", action, ": it is a view, and only a simulation is a value"));
    if (!must_be_reflected) return;
    for (const auto& table : world.ordered_tables)
        if (table->count > 0)
            for (const Column& column : table->parts) require_reflected(*column.type, action);
}

} // namespace detail

Snapshot::Snapshot(const Snapshot& other) : image_(other.image_) {
    if (image_ != nullptr) ++image_->holders;
}

Snapshot::~Snapshot() {
    if (image_ != nullptr && --image_->holders == 0) delete image_;
}

std::size_t Snapshot::bytes_apart_from(const Snapshot& other) const {
    if (image_ == nullptr || image_ == other.image_) return 0;
    const auto order = [](const auto& table) { return std::pair(table->kind, table->key); };
    detail::SharedData shared(other.image_);
    std::size_t bytes = sizeof(*image_) + image_->tables.size() * sizeof(image_->tables[0]);
    for (const auto& table : image_->tables) {
        const detail::TableImage* twin = nullptr;
        if (other.image_ != nullptr) {
            const auto found = std::ranges::equal_range(other.image_->tables, order(table), {}, order);
            if (!found.empty() && found[0]->columns.size() == table->columns.size()) twin = found[0].get();
        }
        if (twin == table.get()) continue;
        bytes += sizeof(*table) + table->columns.size() * sizeof(table->columns[0]);
        for (std::size_t index = 0; index < table->columns.size(); ++index) {
            const detail::ColumnImage& column = *table->columns[index];
            const detail::ColumnImage* same = twin != nullptr ? twin->columns[index].get() : nullptr;
            bytes +=
                column.bytes_apart_from(same, [&](const std::byte* data) { return shared.is_new(data, column, same); });
        }
    }
    return bytes;
}

std::uint64_t detail::restores_of(const World& world) {
    return data_of(world).restores;
}

Snapshot World::snapshot() const {
    detail::WorldData& world = detail::data_of(*this);
    detail::require_value(world, "snapshot the world", true);
    const detail::Version now = detail::advance_version(world);
    Snapshot taken(new detail::WorldImage{.next_index = world.next_index, .last_tick_order = world.last_tick_order});
    for (const auto& table : world.ordered_tables) {
        if (table->count == 0) continue;
        detail::update_image(*table);
        table->imaged = now;
        taken.image_->tables.push_back(table->image);
    }
    return taken;
}

void World::restore(const Snapshot& snapshot) {
    detail::WorldData& world = detail::data_of(*this);
    detail::require_value(world, "restore the world", false);
    const detail::WorldImage nothing;
    const detail::WorldImage& image = snapshot.image_ != nullptr ? *snapshot.image_ : nothing;
    for (const auto& table : image.tables) detail::table_for(world, *table);

    std::vector<detail::Restoration> restorations;
    auto wanted = image.tables.begin();
    for (const auto& table : world.ordered_tables) {
        if (wanted != image.tables.end() && (*wanted)->key == table->key)
            restorations.push_back({table.get(), &*wanted++});
        else if (table->count > 0)
            restorations.push_back({table.get(), nullptr});
    }
    world.cover_slots(image.next_index);

    world.drop_commands(false);
    world.notices.resize(world.notices_taken);
    world.next_index = image.next_index;
    world.turn = 0;
    world.last_tick_order = image.last_tick_order;
    ++world.restores;
    detail::advance_version(world);
    for (const detail::Restoration& restoration : restorations) restoration.unlist_entities(world);
    for (const detail::Restoration& restoration : restorations) restoration.fill(world);
    detail::advance_version(world);
}

} // namespace weft

#include "entity_list.hpp"

#include "words.hpp"

#include <weft/core/text.hpp>
#include <weft/ui/ui.hpp>

#include <algorithm>

namespace weft::detail {

void EntityList::show(Ui& ui, const World& world, std::string_view search, Entity& selected, float height) {
    search_.ask(world.role(), search);
    const bool renewed = search_.advance(world);
    ListOptions options{.height = height};
    if (renewed || std::exchange(reshaped_, false) || !search_.answered()) flatten(world);
    if (to_reveal_ && search_.answered()) {
        const auto row = std::ranges::find(rows_, std::exchange(to_reveal_, {}), &Row::entity);
        if (row != rows_.end()) options.scroll_to = static_cast<std::size_t>(row - rows_.begin());
    }
    ui.list("entities", rows_.size(), [&](std::size_t index) { show_row(ui, world, rows_[index], selected); }, options);
    ui.label(summary(world), {.color = ui.theme().text_muted, .overflow = Overflow::Cut});
}

void EntityList::reveal(const World& world, Entity entity) {
    if (!world.alive(entity)) return;
    for (Entity above = world.parent(entity); above; above = world.parent(above)) expanded_.insert(above);
    to_reveal_ = entity;
    reshaped_ = true;
}

void EntityList::flatten(const World& world) {
    rows_.clear();
    std::vector<Row> ahead;
    for (const Entity root : search_.found()) {
        if (search_.has_words() || !expanded_.contains(root)) {
            rows_.push_back({root});
            continue;
        }
        // With a stack of its own, since a chain of children can be any length.
        for (ahead.push_back({root}); !ahead.empty();) {
            const Row row = rows_.emplace_back(ahead.back());
            ahead.pop_back();
            const auto* children = expanded_.contains(row.entity) ? world.try_get<Children>(row.entity) : nullptr;
            if (children == nullptr) continue;
            for (Entity child = children->last; child; child = world.get<Parent>(child).previous_sibling)
                ahead.push_back({child, row.depth + 1});
        }
    }
}

void EntityList::show_row(Ui& ui, const World& world, Row row, Entity& selected) {
    constexpr int deepest_indent = 10;
    const Entity entity = row.entity;
    const bool alive = world.alive(entity);
    const bool was_open = expanded_.contains(entity);
    const std::string id = to_string(entity);
    bool open = was_open;
    TreeOptions options{.id = id,
                        .open = &open,
                        .leaf = search_.has_words() || !world.has<Children>(entity),
                        .selected = entity == selected,
                        .depth = std::min(row.depth, deepest_indent),
                        .detail = id};
    if (!alive || world.has<Disabled>(entity)) options.color = ui.theme().text_disabled;
    static_cast<void>(ui.tree(alive ? entity_title(world, entity) : "(destroyed)", options));
    if (ui.last().clicked) selected = entity;
    if (open == was_open) return;
    if (expanded_.erase(entity) == 0) expanded_.insert(entity);
    reshaped_ = true;
}

std::string EntityList::summary(const World& world) const {
    const std::string all = concat(world.size(), world.size() == 1 ? " entity" : " entities");
    if (!search_.answered()) return concat("Looking through ", all);
    return search_.has_words() ? concat(rows_.size(), " of ", all) : all;
}

} // namespace weft::detail

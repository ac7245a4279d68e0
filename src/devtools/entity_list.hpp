#pragma once

#include "entity_search.hpp"

#include <set>

namespace weft {
class Ui;
}

namespace weft::detail {

/// A world's entities as a tree, or as a flat list of those that match a search.
class EntityList {
public:
    void show(Ui& ui, const World& world, std::string_view search, Entity& selected, float height);
    /// Opens its ancestors, and scrolls to it once it is listed.
    void reveal(const World& world, Entity entity);

private:
    struct Row {
        Entity entity;
        int depth = 0;
    };

    void flatten(const World& world);
    void show_row(Ui& ui, const World& world, Row row, Entity& selected);
    [[nodiscard]] std::string summary(const World& world) const;

    EntitySearch search_;
    std::set<Entity> expanded_;
    std::vector<Row> rows_;
    Entity to_reveal_;
    bool reshaped_ = false;
};

} // namespace weft::detail

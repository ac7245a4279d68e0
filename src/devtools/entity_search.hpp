#pragma once

#include <weft/ecs/detail/tables.hpp>

#include <string>

namespace weft::detail {

/// Keeps a list of the entities that match a search, or with no search, of those that have no parent. It goes round the
/// world a slice at a time, so a frame costs the same however large that is.
class EntitySearch {
public:
    static constexpr std::size_t rows_per_slice = 32'768;

    /// Each word must be an entity's index or handle, or a part of its name or of a component's.
    void ask(Role world, std::string_view search);
    /// Looks at the next slice. True if that ended a round, and so renewed `found`.
    bool advance(const World& world);

    /// In order of index. In a large world it is a little out of date.
    [[nodiscard]] std::span<const Entity> found() const { return found_; }
    /// Whether a round has ended since the question changed.
    [[nodiscard]] bool answered() const { return answered_; }
    [[nodiscard]] bool has_words() const { return !words_.empty(); }

private:
    void scan(const World& world, std::span<const TableView> tables, const TableView& table, std::size_t rows);
    void keep(Entity entity);
    void end_round();

    Role role_ = Role::Simulation;
    std::vector<std::string> words_;
    std::size_t table_ = 0;
    std::size_t row_ = 0;
    std::vector<Entity> by_index_; ///< This round's matches. One that moves to a later table is still listed once.
    std::vector<Entity> found_;
    bool answered_ = false;
};

} // namespace weft::detail

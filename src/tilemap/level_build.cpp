// Makes the world match a plan. A spawn is a reload that finds nothing there.

#include "level_build.hpp"

#include "three_way.hpp"

#include <weft/core/codec.hpp>
#include <weft/ecs/dynamic.hpp>
#include <weft/scene/scene_stack.hpp>

namespace weft::detail::tilemap {
namespace {

enum class Fate : std::uint8_t {
    Fill,  ///< Its entity is empty.
    Merge, ///< Its entity is in play.
    Leave, ///< The game has destroyed its entity, or taken it from the level.
};

void resolve_references(Plan& plan, const std::map<PieceKey, Entity>& entities) {
    const auto resolve = [&](std::uint64_t bits) {
        const std::optional<PieceKey> key = plan.stood_for(Entity::from_bits(bits));
        if (!key) return bits;
        const auto found = entities.find(*key);
        return (found != entities.end() ? found->second : Entity{}).bits();
    };
    for (LevelPlan& level : plan.levels)
        for (Piece& piece : level.pieces)
            for (OwnedValue& value : piece.components.values) remap_entities(value.get(), resolve);
}

class Builder {
public:
    Builder(World& world, Build build) : world_(world), build_(std::move(build)) {
        for (const LevelPlan& level : build_.before.levels)
            for (const Piece& piece : level.pieces) old_pieces_.emplace(piece.key, &piece);
    }

    std::vector<Entity> run(std::span<const Entity> roots) && {
        for (std::size_t index = 0; index < build_.plan.levels.size(); ++index) {
            const std::vector<Piece>& pieces = build_.plan.levels[index].pieces;
            if (index < roots.size())
                settle(pieces[0], world_.alive(roots[index]) ? Fate::Fill : Fate::Leave, roots[index]);
            for (const Piece& piece : pieces)
                if (!fates_.contains(piece.key)) decide(piece, pieces[0].key);
        }
        // Each side's references are to its own entities, so one to an object that came back differs, and is merged.
        resolve_references(build_.before, build_.entities);
        resolve_references(build_.plan, entities_);

        std::vector<Entity> levels;
        levels.reserve(build_.plan.levels.size());
        for (LevelPlan& level : build_.plan.levels) {
            const Entity root = levels.emplace_back(entities_.at(level.pieces[0].key));
            if (!build_.common.batch) build_.common.batch = root;
            for (const Piece& piece : level.pieces) write(piece);
            if (!world_.alive(root)) continue;
            order_layers(level, root);
            world_.add(root, LevelRecord{provenance_of(std::move(level))});
            share_scene(world_, root);
        }
        destroy_what_was_removed();
        return levels;
    }

private:
    void settle(const Piece& piece, Fate fate, Entity entity) {
        fates_.emplace(piece.key, fate);
        entities_.emplace(piece.key, entity);
    }

    void decide(const Piece& piece, PieceKey level) {
        const auto known = build_.entities.find(piece.key);
        const Entity entity = known != build_.entities.end() ? known->second : Entity{};
        const Fate above = piece.key == level ? Fate::Merge : fates_.at(piece.parent.value_or(level));
        const Piece* old = old_piece(piece.key);

        if (above == Fate::Leave) return settle(piece, Fate::Leave, entity);
        const bool is_new = known == build_.entities.end() || old == nullptr || (piece.parent && above == Fate::Fill);
        // Whoever edits an object that has gone wants to see it again.
        if (is_new || (!world_.alive(entity) && piece.content != old->content))
            return settle(piece, Fate::Fill, world_.spawn());
        if (!is_still_the_levels(entity, piece.role)) return settle(piece, Fate::Leave, entity);
        if (piece.type == old->type) return settle(piece, Fate::Merge, entity);
        empty_out(entity);
        settle(piece, Fate::Fill, entity);
    }

    [[nodiscard]] const Piece* old_piece(PieceKey key) const {
        const auto found = old_pieces_.find(key);
        return found != old_pieces_.end() ? found->second : nullptr;
    }

    [[nodiscard]] bool is_still_the_levels(Entity entity, Piece::Role role) const {
        return role == Piece::Role::Object ? world_.has<FromLevel>(entity) : world_.alive(entity);
    }

    /// An object of a new class starts afresh, but under its old handle, so every reference to it holds.
    void empty_out(Entity entity) {
        for (const Entity child : world_.children(entity)) world_.destroy(child);
        if (world_.parent(entity)) world_.set_parent(entity, {});
        for (const TypeInfo* type : component_types(world_, entity))
            if (type != &type_of<InScene>()) remove_component(world_, entity, *type);
    }

    void write(const Piece& piece) {
        const Entity entity = entities_.at(piece.key);
        // An observer of something that was removed may have destroyed anything.
        if (!world_.alive(entity)) return;
        if (fates_.at(piece.key) == Fate::Merge) {
            merge_components(world_, entity, old_piece(piece.key)->components, piece.components);
        } else if (fates_.at(piece.key) == Fate::Fill) {
            std::vector<ConstValue> values;
            values.reserve(piece.components.values.size());
            for (const OwnedValue& value : piece.components.values) values.push_back(value.get());
            add_values(world_, entity, values);
            if (!piece.parent) return;
            if (const Entity parent = entities_.at(*piece.parent); world_.alive(parent))
                world_.set_parent(entity, parent);
            else
                world_.destroy(entity);
        }
    }

    /// A level's children are in the editor's order, after a reload too.
    void order_layers(const LevelPlan& level, Entity root) {
        for (const Piece& piece : level.pieces) {
            const Entity layer = entities_.at(piece.key);
            if (piece.role == Piece::Role::Layer && world_.alive(layer) && world_.parent(layer) == root)
                world_.set_parent(layer, root);
        }
    }

    [[nodiscard]] Provenance provenance_of(LevelPlan plan) const {
        Provenance provenance = build_.common;
        provenance.level = std::move(plan.level);
        for (LevelLayer& layer : provenance.level.layers) {
            for (TilePlane& plane : layer.planes) {
                provenance.tilesets.push_back(hash_value(value_of(plane.look.tileset)));
                plane.look.tileset = {};
            }
        }
        for (const Piece::Role role :
             {Piece::Role::Level, Piece::Role::Layer, Piece::Role::Object, Piece::Role::Part}) {
            for (const Piece& piece : plan.pieces) {
                if (piece.role != role) continue;
                provenance.keys.push_back(piece.key);
                provenance.entities.push_back(entities_.at(piece.key));
            }
        }
        return provenance;
    }

    void destroy_what_was_removed() {
        std::set<PieceKey> spared;
        for (const LevelPlan& level : build_.before.levels) {
            for (const Piece& piece : level.pieces) {
                const auto known = build_.entities.find(piece.key);
                if (known == build_.entities.end()) continue;
                if (!is_still_the_levels(known->second, piece.role) || (piece.parent && spared.contains(*piece.parent)))
                    spared.insert(piece.key);
                else if (!entities_.contains(piece.key))
                    world_.destroy(known->second);
            }
        }
    }

    World& world_;
    Build build_;
    std::map<PieceKey, const Piece*> old_pieces_;
    std::map<PieceKey, Fate> fates_;
    std::map<PieceKey, Entity> entities_;
};

} // namespace

std::vector<Entity> carry_out(World& world, Build build, std::span<const Entity> roots) {
    std::vector<Entity> levels;
    world.as_one([&] { levels = Builder(world, std::move(build)).run(roots); });
    return levels;
}

} // namespace weft::detail::tilemap

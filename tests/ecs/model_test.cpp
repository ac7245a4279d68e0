// Does seeded random things to a world and to a plain model of one, and checks that they never disagree.

#include "model_calls.hpp"

#include <weft/core/job_pool.hpp>
#include <weft/core/random.hpp>

#include <mutex>
#include <set>

namespace model {
namespace {

/// Thrown through a loop to leave it.
struct Leave {};

class Trial {
public:
    explicit Trial(std::uint64_t seed) : random_(weft::Random::seeded(seed)), observed_(seed % 3 == 0) {
        for (const QueryCalls& query : query_calls) model_.filters.push_back(query.filter);
        move_into(World());
    }

    void run(int steps, std::size_t crowd) {
        for (std::size_t bundle = 0; bundle < 4; ++bundle) spawn_many(bundle_calls[bundle], crowd >> bundle);
        for (int step = 0; step < steps && !testing::Test::HasFailure(); ++step) {
            SCOPED_TRACE(step);
            if (random_.chance(0.15F))
                use_as_value();
            else
                act();
        }
        check_everything();
    }

private:
    using Watch = weft::Query<const Health, weft::Changed<Health>, weft::Maybe<const weft::Disabled>>;

    struct Saved {
        weft::Snapshot snapshot;
        Model model;
        weft::Hash hash;
    };

    int number() { return random_.range(0, 100'000); }

    /// Mostly one that is alive.
    Entity some_entity() {
        if (handles_.empty()) return {};
        Entity entity = random_.pick(handles_);
        for (int tries = 0; tries < 3 && !model_.alive(entity); ++tries) entity = random_.pick(handles_);
        return in_hand_ && random_.chance(0.3F) ? in_hand_ : entity;
    }

    void born(Entity entity, const BundleCalls& bundle, int first_number) {
        ASSERT_TRUE(model_.records.try_emplace(entity).second) << "a handle was issued twice";
        bundle.add_to_model(model_, entity, first_number);
        handles_.push_back(entity);
    }

    void forget(Entity entity, const BundleCalls& bundle) {
        for (std::size_t kind = 0; kind < free_kinds; ++kind)
            if ((bundle.kinds >> kind & 1U) != 0) model_.set(entity, kind, {});
    }

    void spawn_many(const BundleCalls& bundle, std::size_t count) {
        int next = number();
        for (const Entity entity : bundle.spawn_many(world_, count, next)) born(entity, bundle, next++);
    }

    void write(Entity entity, const Cell& cell) {
        if (cell.address != nullptr && cell.write != nullptr)
            model_.set(entity, cell.kind, cell.write(cell.address, number()));
    }

    void act() {
        const Entity entity = some_entity();
        const BundleCalls& bundle = random_.pick(bundle_calls);
        const int value = number();
        const int choice = random_.range(0, 100);
        if (choice < 10) {
            born(bundle.spawn(world_, value), bundle, value);
        } else if (choice < 12) {
            spawn_many(bundle, random_.below(12));
        } else if (choice < 32) {
            if (!model_.alive(entity)) {
                EXPECT_THROW(bundle.add(world_, entity, value), weft::Error);
                return;
            }
            bundle.add(world_, entity, value);
            bundle.add_to_model(model_, entity, value);
        } else if (choice < 46) {
            bundle.remove(world_, entity);
            forget(entity, bundle);
        } else if (choice < 58) {
            world_.destroy(entity);
            model_.destroy(entity);
        } else if (choice < 66) {
            write_by_handle(entity);
        } else if (choice < 76) {
            set_parent(entity);
        } else if (choice < 88) {
            record_command(entity, bundle, value);
        } else if (choice < 91) {
            commands_->apply();
            for (const auto& command : std::exchange(waiting_, {})) command();
        } else if (choice < 93) {
            check_changes();
        } else if (depth_ < 3) {
            loop(random_.below(query_calls.size()), static_cast<Loop>(random_.below(4)));
        }
        check(entity);
    }

    void write_by_handle(Entity entity) {
        const std::size_t kind = random_.below(free_kinds);
        if (model_.alive(entity) && model_.records.at(entity).numbers[kind]) {
            write(entity, component_calls[kind].write(world_, entity));
            return;
        }
        EXPECT_THROW(component_calls[kind].write(world_, entity), weft::Error);
        write(entity, cell_of(world_.query<Health, const Armour>().try_get<Health>(entity)));
    }

    void set_parent(Entity child) {
        const Entity parent = random_.chance(0.8F) ? some_entity() : Entity{};
        if (!model_.alive(child) || (parent && (!model_.alive(parent) || model_.is_within(parent, child)))) {
            EXPECT_THROW(world_.set_parent(child, parent), weft::Error);
            return;
        }
        Entity before;
        if (parent && !model_.records.at(parent).children.empty())
            before = random_.pick(model_.records.at(parent).children);
        if (before == child || random_.chance(0.5F)) before = {};
        world_.set_parent(child, parent, before);
        model_.set_parent(child, parent, before);
        check(parent);
    }

    void record_command(Entity entity, const BundleCalls& bundle, int value) {
        const int choice = random_.range(0, 5);
        if (choice == 0) {
            bundle.add_later(*commands_, entity, value);
            waiting_.emplace_back([=, this] { bundle.add_to_model(model_, entity, value); });
        } else if (choice == 1) {
            bundle.remove_later(*commands_, entity);
            waiting_.emplace_back([=, this] { forget(entity, bundle); });
        } else if (choice == 2) {
            commands_->destroy(entity);
            waiting_.emplace_back([=, this] { model_.destroy(entity); });
        } else {
            const Entity later = bundle.spawn_later(*commands_, value);
            handles_.push_back(later);
            waiting_.emplace_back([=, this] { born(later, bundle, value); });
            if (choice == 3 || !entity || entity == later) return;
            commands_->set_parent(later, entity);
            waiting_.emplace_back(
                [=, this] { model_.alive(entity) ? model_.set_parent(later, entity) : model_.destroy(later); });
        }
    }

    [[nodiscard]] bool is_steady(Entity entity, std::size_t query) const {
        return model_.alive(entity) && (model_.records.at(entity).steady >> query & 1U) != 0;
    }

    void loop(std::size_t query, Loop kind) {
        if (depth_++ == 0) model_.end_outermost_loop();
        const Entity outer = in_hand_;
        const std::size_t count = query_calls[query].count(world_);
        EXPECT_EQ(count, std::ranges::count_if(model_.records, [&](const auto& entry) {
                      return (entry.second.steady >> query & 1U) != 0;
                  }));
        // A loop that changes nothing takes other paths than one that does.
        const float busy = kind == Loop::Parallel || random_.chance(0.3F) ? 0 : 12.0F / depth_ / (count + 8);
        const bool writes = random_.chance(0.6F);
        std::set<Entity> seen;
        bool left = false;
        std::mutex one_at_a_time;
        const auto visit = [&](std::span<const Row> rows) {
            const std::scoped_lock lock(one_at_a_time);
            for (const Row& row : rows) {
                EXPECT_TRUE(is_steady(row.entity, query)) << "query " << query;
                EXPECT_TRUE(seen.insert(row.entity).second) << "query " << query;
                for (const Cell& cell : row.cells) check(row.entity, cell);
                // Threads come in any order, so they draw no random number.
                if (const Cell& cell = row.cells[1]; writes && cell.address != nullptr && cell.write != nullptr)
                    model_.set(row.entity, cell.kind, cell.write(cell.address, cell.read(cell.address) + 1));
            }
            if (busy == 0 || !random_.chance(busy * rows.size())) return true;
            const Row& row = random_.pick(rows);
            in_hand_ = row.entity;
            for (int acts = random_.range(1, 5); acts > 0; --acts) act();
            if (writes && is_steady(row.entity, query) && query_calls[query].filter.needed != 0)
                write(row.entity, row.cells[0]);
            left = random_.chance(0.05F);
            if (left && kind != Loop::RangeFor) throw Leave{};
            return !left;
        };
        try {
            query_calls[query].loop(world_, kind, visit);
        } catch (const Leave&) {
            left = true;
        }
        for (const auto& [entity, record] : model_.records)
            if (!left && (record.steady >> query & 1U) != 0) EXPECT_TRUE(seen.contains(entity)) << "query " << query;
        in_hand_ = outer;
        --depth_;
    }

    void check_changes() {
        if (depth_ == 0) model_.end_outermost_loop();
        worlds::Entities changed;
        for (auto& [entity, record] : model_.records) {
            // What the loop has added is not matched yet, and stays due.
            if (!record.numbers[kind_of<Health>()] || !record.changed) continue;
            if (depth_ > 0 && !world_.query<const Health, weft::Maybe<const weft::Disabled>>().contains(entity))
                continue;
            changed.push_back(entity);
            record.changed = false;
        }
        if (random_.chance(0.5F))
            for (const Entity entity : changed) ASSERT_TRUE(watch_->contains(entity));
        worlds::Entities reported = worlds::visited(*watch_);
        std::ranges::sort(reported);
        EXPECT_TRUE(std::ranges::includes(reported, changed));
    }

    void use_as_value() {
        const int choice = random_.range(0, 10);
        if (choice < 3) {
            saved_.push_back({world_.snapshot(), model_, worlds::rebuilt(world_).hash()});
            if (saved_.size() > 5) saved_.erase(saved_.begin() + random_.range(0, 5));
        } else if (choice < 5) {
            EXPECT_EQ(world_.hash(), worlds::rebuilt(world_).hash());
        } else if (choice < 6) {
            check_everything();
        } else if (choice < 7) {
            propagate();
        } else if (!saved_.empty()) {
            restore(random_.pick(saved_), choice == 9);
        }
    }

    void restore(const Saved& saved, bool afresh) {
        if (afresh) move_into(World());
        world_.restore(saved.snapshot);
        waiting_.clear();
        const Model before = std::exchange(model_, saved.model);
        named_.clear();
        for (auto& [entity, record] : model_.records) {
            const auto was = before.records.find(entity);
            record.changed = was == before.records.end() || was->second.changed ||
                             was->second.numbers[kind_of<Health>()] != record.numbers[kind_of<Health>()];
            if (record.numbers[kind_of<Name>()]) named_.insert(entity);
        }
        if (random_.chance(0.5F)) EXPECT_EQ(world_.hash(), saved.hash);
        EXPECT_EQ(worlds::rebuilt(world_).hash(), saved.hash);
    }

    void move_into(World fresh) {
        world_ = std::move(fresh);
        world_.use_jobs(&jobs_);
        commands_.emplace(world_);
        watch_.emplace(world_.query<const Health, weft::Changed<Health>, weft::Maybe<const weft::Disabled>>());
        if (!observed_) return;
        const weft::ObserverOptions all{.include_disabled = true};
        world_.observe<Name>(
            weft::Change::Add, [this](World&, Entity entity, Name&) { EXPECT_TRUE(named_.insert(entity).second); },
            all);
        world_.observe<Name>(
            weft::Change::Remove, [this](World&, Entity entity, Name&) { EXPECT_EQ(named_.erase(entity), 1U); }, all);
        world_.observe<Poison>(weft::Change::Remove, [](World& world, Entity entity, Poison& poison) {
            EXPECT_EQ(world.try_get<Poison>(entity), &poison);
        });
    }

    /// Sums `Health` down the hierarchy into `Armour`.
    void propagate() {
        world_.propagate<Health, Armour>([](const Health& local, const Armour* parent, Armour& global) {
            global.value = local.value + (parent != nullptr ? parent->value : 0);
        });
        const Filter both{mask_of<Health, Armour>};
        for (auto& [entity, record] : model_.records) {
            if (!record.matches(both)) continue;
            int sum = 0;
            for (Entity above = entity; above; above = model_.records.at(above).parent)
                if (model_.records.at(above).matches(both)) sum += *model_.records.at(above).numbers[kind_of<Health>()];
            record.numbers[kind_of<Armour>()] = sum;
            ASSERT_EQ(world_.get<const Armour>(entity).value, sum);
        }
    }

    void check(Entity entity, const Cell& cell) const {
        const auto found = model_.records.find(entity);
        const std::optional<int> held = cell.address != nullptr ? std::optional(cell.read(cell.address)) : std::nullopt;
        if (held == (found != model_.records.end() ? found->second.numbers[cell.kind] : std::nullopt) && cell.aligned)
            return;
        ADD_FAILURE() << "component " << cell.kind << " of " << to_string(entity) << " is wrong";
    }

    void check(Entity entity) {
        ASSERT_EQ(world_.alive(entity), model_.alive(entity));
        for (const ComponentCalls& component : component_calls) check(entity, component.read(world_, entity));
        if (!model_.alive(entity)) return;
        const Record& record = model_.records.at(entity);
        EXPECT_EQ(world_.parent(entity), record.parent);
        EXPECT_EQ(world_.children(entity), record.children);
        unsigned matched = 0;
        for (std::size_t query = 0; query < query_calls.size(); ++query)
            matched |= query_calls[query].contains(world_, entity) ? 1U << query : 0;
        EXPECT_EQ(matched, depth_ > 0 ? record.steady : model_.matched_by(record));
        if (observed_) EXPECT_EQ(named_.contains(entity), record.numbers[kind_of<Name>()].has_value());
        EXPECT_EQ(world_.size(), model_.records.size());
    }

    static worlds::Entities order_of(World& world, const QueryCalls& query) {
        worlds::Entities order;
        query.loop(world, Loop::Each, [&](std::span<const Row> rows) {
            order.push_back(rows[0].entity);
            return true;
        });
        return order;
    }

    void check_everything() {
        for (const auto& [entity, record] : model_.records) check(entity);
        World twin = worlds::restored(world_.snapshot());
        EXPECT_EQ(twin.hash(), world_.hash());
        const QueryCalls& query = random_.pick(query_calls);
        EXPECT_EQ(order_of(twin, query), order_of(world_, query));
    }

    weft::Random random_;
    bool observed_;
    weft::JobPool jobs_{2};
    World world_;
    std::optional<Commands> commands_;
    std::optional<Watch> watch_;

    Model model_;
    std::vector<std::function<void()>> waiting_;
    std::vector<Saved> saved_;
    worlds::Entities handles_; ///< Every one that was ever issued.
    std::set<Entity> named_;   ///< As observers have heard it.
    Entity in_hand_;
    int depth_ = 0;
};

TEST(Model, SmallWorldsAgreeWithAPlainModel) {
    for (std::uint64_t seed = 0; seed < 40 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Trial(seed).run(500, 8);
    }
}

TEST(Model, TablesOfSeveralBlocksAgreeWithAPlainModel) {
    for (std::uint64_t seed = 100; seed < 106 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Trial(seed).run(250, seed == 100 ? 1100 : 520);
    }
}

} // namespace
} // namespace model

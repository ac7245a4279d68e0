// One step of physics, from start to end.

#include "dynamics.hpp"
#include "enrolment.hpp"
#include "triggers.hpp"

#include <weft/core/text.hpp>
#include <weft/physics.hpp>
#include <weft/scene/systems.hpp>
#include <weft/sim/simulation.hpp>

namespace weft {
namespace detail::physics {
namespace {

/// With fewer colliders, other threads cost more than they give.
constexpr std::size_t colliders_worth_threads = 500;

struct PhysicsAdded {
    static constexpr bool view = true;
};

void check(const PhysicsSettings& settings) {
    if (!(length(settings.gravity) <= max_coordinate)) throw Error("PhysicsSettings::gravity is NaN or above 1e9");
    if (!(settings.length_scale >= 1e-3F && settings.length_scale <= 1e5F))
        throw Error(concat("PhysicsSettings::length_scale must be from 0.001 to 100,000, not ", settings.length_scale));
    if (settings.substeps < 1 || settings.substeps > PhysicsSettings::max_substeps)
        throw Error(concat("PhysicsSettings::substeps must be from 1 to ", PhysicsSettings::max_substeps, ", not ",
                           settings.substeps));
}

template <class Component>
void report_unplaced(const Step& step) {
    step.world.query<With<Component>, Without<Transform>>().each([&](Entity entity) {
        step.faults.report(entity, "it has a collider or a body, but no Transform to place it");
    });
}

/// All that outlasts a step here is spare memory, or a cache on which no result depends.
class Stepper {
public:
    explicit Stepper(JobPool& jobs) : jobs_(&jobs) {}

    void run(World& world) {
        const PhysicsSettings& settings = world.resource<const PhysicsSettings>();
        check(settings);
        const Step step{world, settings, {settings.length_scale}, world.resource<const Time>().dt, faults_};
        PhysicsMemory& memory = memory_of(world.resource<Contacts>());
        if (jobs_->threads() > 1 && world.query<With<Collider>>().count() >= colliders_worth_threads)
            team_.hold(*jobs_, [&] { run_stages(step, memory); });
        else
            run_stages(step, memory);
    }

private:
    using Records = Shared<std::vector<PairRecord>>;

    void run_stages(const Step& step, PhysicsMemory& memory) {
        faults_.clear();
        travels_.clear();
        report_unplaced<Collider>(step);
        report_unplaced<Compound>(step);
        report_unplaced<Body>(step);
        layout_.read(step.world, faults_, team_);
        moved_ = false;

        if (!memory.bodies->empty() ||
            has<Body, DistanceJoint, RevoluteJoint, PrismaticJoint, WeldJoint, WheelJoint, DragJoint>(step)) {
            moved_ = dynamics_.advance(step, layout_, *memory.bodies, spare_.bodies.write(), team_);
            std::swap(memory.bodies, spare_.bodies);
            if (layout_.has_triggers()) dynamics_.list_travels(travels_);
        }
        replace(step, memory.characters, spare_.characters, has<Character>(step), false, [&](auto& records) {
            move_characters(step, searchable_layout(step), records, travels_);
            relay(*memory.bodies, records);
            moved_ = true;
        });
        if (has<Verlet>(step)) move_particles(step, searchable_layout(step));
        replace(step, memory.triggers, spare_.triggers, layout_.has_triggers(), true, [&](auto& records) {
            triggers_.find(step, present_layout(step), travels_, *memory.triggers, records, team_);
        });
        faults_.publish(step.world, memory.faults);
    }

    template <class... Components>
    static bool has(const Step& step) {
        return (... || !step.world.query<With<Components>>().empty());
    }

    /// Puts the records that `find` gives in place of the last, and sends the events that tell them apart.
    template <class Find>
    void replace(const Step& step, Records& kept, Records& spare, bool any, bool trigger, const Find& find) {
        if (!any && kept->empty()) return;
        std::vector<PairRecord>& records = spare.write();
        records.clear();
        if (any) find(records);
        events_.find(*kept, records, trigger);
        events_.send(step.world);
        std::swap(kept, spare);
    }

    const Layout& present_layout(const Step& step) {
        if (std::exchange(moved_, false)) layout_.follow(step.world, faults_, team_);
        return layout_;
    }

    const Layout& searchable_layout(const Step& step) {
        present_layout(step);
        layout_.prepare_searches();
        return layout_;
    }

    JobPool* jobs_;
    Team team_;
    Layout layout_;
    bool moved_ = false; ///< Since the layout was read.
    Dynamics dynamics_;
    Triggers triggers_;
    Faults faults_;
    ContactEvents events_;
    PhysicsMemory spare_;
    std::vector<Travel> travels_;
};

} // namespace
} // namespace detail::physics

void add_physics(Simulation& simulation, const PhysicsSettings& settings) {
    using namespace detail::physics;
    check(settings);
    if (simulation.view().try_resource<PhysicsAdded>() != nullptr) throw Error("add_physics was called twice");
    simulation.view().insert_resource(PhysicsAdded{});
    simulation.world().insert_resource(settings);
    simulation.world().insert_resource(Contacts{});
    add_scene_systems(simulation);
    simulation.add_system<enrol>(Phase::Physics, {.priority = -2, .name = "weft::enrol_bodies"});
    simulation.add_system(
        Phase::Physics, [stepper = std::make_shared<Stepper>(simulation.jobs())](World& world) { stepper->run(world); },
        {.priority = -1, .name = "weft::physics"});
}

} // namespace weft

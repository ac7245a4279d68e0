#include "changes.hpp"
#include "system.hpp"

#include <weft/core/detail/type_spelling.hpp>
#include <weft/core/job_pool.hpp>
#include <weft/core/log.hpp>

#include <tuple>

namespace weft {

using detail::Hook, detail::System;

namespace {

/// Handing systems to other threads costs about this much, between the dispatch and their cold caches.
constexpr double overlap_cost_seconds = 10e-6;

bool gains_by_overlap(std::span<System* const> wave) {
    double sum = 0;
    double longest = 0;
    for (const System* system : wave) {
        sum += system->usual_seconds;
        longest = std::max(longest, system->usual_seconds);
    }
    return sum - longest > overlap_cost_seconds;
}

bool reads_events(const System& system, const TypeInfo& type) {
    return std::ranges::any_of(system.reach.uses, [&](const detail::Reach::Use& use) {
        return use.kind == detail::Reach::Kind::Events && use.access == detail::Access::Read && use.type == &type;
    });
}

/// The earliest wave in which a system gives the result of running after all those before it.
std::size_t wave_after(const System& system, std::span<System* const> earlier) {
    std::size_t wave = 0;
    for (const System* other : earlier) {
        if (other->reach.commands || other->reach.conflicts_with(system.reach)) wave = std::max(wave, other->wave + 1);
        // Its commands are applied when its wave ends, and no earlier system may see them.
        else if (system.reach.commands)
            wave = std::max(wave, other->wave);
    }
    return wave;
}

} // namespace

struct Schedule::Parts {
    World* simulation;
    World* view;
    std::vector<std::unique_ptr<System>> systems; ///< In running order, once prepared.
    std::vector<System*> starts;
    std::vector<System*> controls;
    std::vector<System*> ticks;
    std::vector<System*> frames;
    std::vector<std::vector<System*>> waves;
    std::vector<const TypeInfo*> shown_events;
    detail::TickOrder order;
    std::size_t checked = 0; ///< How many systems there were at the last plan.
    bool prepared = true;
    bool running = false;
    bool measuring = false;

    void plan() {
        std::ranges::sort(
            systems, {}, [](const auto& system) { return std::tuple(system->phase, system->priority, system->added); });
        for (const auto& system : systems) system->bind();
        starts = controls = ticks = frames = {};
        waves.clear();
        shown_events.clear();
        for (const auto& system : systems) {
            if (system->phase == Phase::Start)
                starts.push_back(system.get());
            else if (system->home() == Role::Simulation)
                plan_tick_system(*system);
            else
                plan_frame_system(*system);
        }
        order = detail::order_of(ticks);
        for (const auto& system : systems)
            if (system->added >= checked && system->home() == Role::View) warn_of_stranded_events(*system);
        checked = systems.size();
    }

    /// Sending the simulation an event is an easy mistake, which would otherwise do nothing at all.
    void warn_of_stranded_events(const System& sender) const {
        for (const detail::Reach::Use& sent : sender.reach.uses) {
            if (sent.kind != detail::Reach::Kind::Events || sent.access != detail::Access::Write) continue;
            if (std::ranges::find(shown_events, sent.type) != shown_events.end()) continue;
            const auto reader =
                std::ranges::find_if(ticks, [&](const System* system) { return reads_events(*system, *sent.type); });
            if (reader == ticks.end()) continue;
            log::warning("system '", sender.name, "' sends the event ", sent.type->name,
                         " from the view, so the tick system '", (*reader)->name,
                         "' never hears it; send a message instead");
        }
    }

    void plan_tick_system(System& system) {
        system.wave = wave_after(system, ticks);
        waves.resize(std::max(waves.size(), system.wave + 1));
        waves[system.wave].push_back(&system);
        ticks.push_back(&system);
        system.last_turn = system.turn = static_cast<std::uint32_t>(ticks.size());
    }

    void plan_frame_system(System& system) {
        (system.phase == Phase::Controls ? controls : frames).push_back(&system);
        system.last_turn = system.turn = static_cast<std::uint32_t>(controls.size() + frames.size());
        for (const detail::Reach::Use& use : system.reach.uses)
            if (use.kind == detail::Reach::Kind::Events && use.access == detail::Access::Read)
                shown_events.push_back(use.type);
    }

    /// For a world whose last tick ran under another schedule.
    void recall_turns(const detail::WorldData& world) const {
        if (world.last_tick_order == nullptr || order == nullptr) return;
        const std::vector<std::uint32_t> turns = detail::former_turns(*order, *world.last_tick_order);
        for (std::size_t index = 0; index < ticks.size(); ++index) ticks[index]->last_turn = turns[index];
    }

    void end_tick(detail::WorldData& world) const {
        detail::age_events(world);
        if (world.last_tick_order == order) return;
        world.last_tick_order = order;
        for (System* system : ticks) system->last_turn = system->turn;
    }

    static void finish_overlapped(System& system, detail::WorldData& world) {
        using Clock = std::chrono::steady_clock;
        std::vector<detail::SystemSpan>* const spans = system.span ? detail::SystemWatch::spans() : nullptr;
        system.report_span(false);
        const Clock::time_point start = spans != nullptr ? Clock::now() : Clock::time_point();
        world.turn = system.turn;
        system.unfinished = true;
        system.finish();
        system.unfinished = false;
        if (spans != nullptr && system.reach.commands)
            spans->push_back({system.name, system.phase, true, std::this_thread::get_id(), start, Clock::now()});
    }

    void run_wave(std::span<System* const> wave, detail::WorldData& world) const {
        if (wave.size() == 1 || !gains_by_overlap(wave)) {
            for (System* system : wave) system->run_alone(Hook::Update, measuring || wave.size() > 1);
            return;
        }
        try {
            {
                const detail::FreezeScope freeze(world);
                world.jobs->parallel_for(wave.size(), [&](std::size_t index) { wave[index]->update(true); });
            }
            for (System* system : wave) finish_overlapped(*system, world);
        } catch (...) {
            for (System* system : wave) system->abandon();
            throw;
        }
    }

    void pass_events(const detail::WorldData& world, TickListener& listener) const {
        for (const auto& events : world.tables_of_kind(detail::TableKind::Events)) {
            const detail::Column& column = events->parts[0];
            const bool shown = std::ranges::count(shown_events, column.type) > 0;
            for (std::uint32_t row = 0; row < events->count; ++row) {
                if (detail::object_at<detail::EventTurn>(events->columns[0].at(row)).last_tick) continue;
                const ConstValue event(*column.type, column.at(row));
                if (listener.pass_to_view(event) && shown) send_event(*view, event);
            }
        }
    }

    void start_frame_systems() const {
        for (const std::vector<System*>* list : {&controls, &frames})
            for (System* system : *list)
                if (!std::exchange(system->started, true)) system->run_alone(Hook::Start);
    }

    void run_each(std::span<System* const> list) const {
        for (System* system : list) system->run_alone(Hook::Update, measuring);
    }

    [[nodiscard]] auto enter() {
        if (running) throw Error("a system cannot run the schedule that is running it");
        if (!prepared) plan();
        prepared = true;
        running = true;
        return detail::Finally([this] { running = false; });
    }
};

bool TickListener::pass_to_view(ConstValue /*event*/) {
    return true;
}

Schedule::Schedule(World& simulation, World* view) {
    if (simulation.role() != Role::Simulation || (view != nullptr && view->role() != Role::View))
        throw Error("a schedule takes a simulation world, and then one made with Role::View");
    parts_ = new Parts{&simulation, view};
}

Schedule::~Schedule() {
    delete parts_;
}

void Schedule::add(Phase phase, const SystemOptions& options, const char* spelling, detail::SystemBody* body) {
    std::unique_ptr<detail::SystemBody> owned(body);
    System& system = *parts_->systems.emplace_back(std::make_unique<System>());
    system.name = options.name.empty() ? detail::spelled_callable_name(spelling) : options.name;
    system.phase = phase;
    system.priority = options.priority;
    system.added = parts_->systems.size();
    system.condition = options.when;
    system.worlds = {parts_->simulation, parts_->view};
    system.body = std::move(owned);
    parts_->prepared = false;
}

void Schedule::prepare() {
    const auto running = parts_->enter();
}

void Schedule::run_start() {
    const auto running = parts_->enter();
    for (const std::vector<System*>* list : {&parts_->starts, &parts_->ticks}) {
        for (System* system : *list) {
            system->run_alone(Hook::Start);
            if (system->phase == Phase::Start) system->run_alone(Hook::Update, parts_->measuring);
        }
    }
}

void Schedule::run_controls() {
    const auto running = parts_->enter();
    parts_->start_frame_systems();
    parts_->run_each(parts_->controls);
}

void Schedule::run_tick() {
    TickListener silent;
    run_tick(silent);
}

void Schedule::run_tick(TickListener& listener) {
    const auto running = parts_->enter();
    detail::WorldData& world = detail::data_of(*parts_->simulation);
    world.require_no_loop("run a tick");
    if (world.last_tick_order != parts_->order) parts_->recall_turns(world);
    // Even after a throw, so that no event is seen twice.
    const detail::Finally end([&] { parts_->end_tick(world); });
    if (listener.follows_systems()) {
        for (System* system : parts_->ticks) {
            system->run_alone(Hook::Update, parts_->measuring);
            listener.system_finished(system->name);
        }
    } else if (world.jobs == nullptr || world.jobs->threads() == 1) {
        parts_->run_each(parts_->ticks);
    } else {
        for (const std::vector<System*>& wave : parts_->waves) parts_->run_wave(wave, world);
    }
    parts_->pass_events(world, listener);
}

void Schedule::run_frame() {
    const auto running = parts_->enter();
    if (parts_->view == nullptr) return;
    const detail::Finally age([&] { detail::age_events(detail::data_of(*parts_->view)); });
    parts_->start_frame_systems();
    parts_->run_each(parts_->frames);
}

void Schedule::stop() {
    const auto running = parts_->enter();
    for (std::size_t index = parts_->systems.size(); index-- > 0;) {
        System& system = *parts_->systems[index];
        const bool never_started = system.home() == Role::View && !system.started;
        if (!never_started && !std::exchange(system.stopped, true)) system.run_alone(Hook::Destroy);
    }
}

std::vector<SystemTiming> Schedule::timings() const {
    std::vector<SystemTiming> timings;
    timings.reserve(parts_->systems.size());
    for (const auto& system : parts_->systems)
        timings.push_back({system->name, system->phase, system->runs, parts_->measuring ? system->seconds : 0});
    return timings;
}

std::string_view Schedule::failed_system() const {
    for (const auto& system : parts_->systems)
        if (system->unfinished) return system->name;
    return {};
}

void Schedule::measure(bool on) {
    parts_->measuring = on;
}

} // namespace weft

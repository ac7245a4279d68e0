// One system: what it may reach, and how it is run.

#include "system.hpp"

#include "changes.hpp"
#include "command_buffer.hpp"
#include "query_cache.hpp"

#include <weft/core/text.hpp>
#include <weft/ecs/detail/mirroring.hpp>

#include <chrono>

namespace weft {
namespace detail {
namespace {

constexpr std::array<std::string_view, 8> phase_names{"Start",   "Controls", "Input", "Update",
                                                      "Physics", "Late",     "Frame", "Draw"};

bool excludes(const QueryCache& query, const QueryCache& other) {
    return std::ranges::any_of(query.terms, [&](const QueryTerm& banned) {
        return banned.kind == TermKind::Without && std::ranges::any_of(other.terms, [&](const QueryTerm& term) {
                   return term.needed() && term.component == banned.component;
               });
    });
}

bool conflict(const Reach::Use& left, const Reach::Use& right) {
    if (left.kind != right.kind || left.type != right.type) return false;
    if (left.access == Access::Read && right.access == Access::Read) return false;
    return left.query == nullptr || !(excludes(*left.query, *right.query) || excludes(*right.query, *left.query));
}

Role role_of_resource(const TypeInfo& type) {
    return type.view ? Role::View : Role::Simulation;
}

/// Applies the two rules: tick systems cannot see the view, and frame systems cannot write the simulation.
World& checked_world(const System& system, Role role, Access access, std::string_view what, std::string_view cure) {
    if (role == Role::View && system.home() == Role::Simulation)
        system.refuse(concat("takes ", what, ", which belongs to the view; send an event to a frame system instead"));
    if (role == Role::Simulation && system.home() == Role::View && access == Access::Write)
        system.refuse(concat("writes ", what, ", which belongs to the simulation; ", cure, ", or send a message"));
    return system.world(role);
}

CommandBuffer& buffer_for(System& system, std::optional<Commands>& commands) {
    if (!commands) commands.emplace(system.world(system.home()));
    CommandBuffer& buffer = buffer_of(*commands);
    buffer.scheduled = true;
    buffer.actor = &system.actor;
    return buffer;
}

bool is_skipped(const System& system) {
    const World* view = system.worlds[static_cast<std::size_t>(Role::View)];
    if (view == nullptr || system.home() == Role::View) return false;
    const auto* skipped = view->try_resource<SkippedSystems>();
    return skipped != nullptr && std::ranges::find(skipped->names, system.name) != skipped->names.end();
}

} // namespace

bool Reach::conflicts_with(const Reach& other) const {
    return everything || other.everything || std::ranges::any_of(uses, [&](const Use& use) {
               return std::ranges::any_of(other.uses, [&](const Use& theirs) { return conflict(use, theirs); });
           });
}

System::~System() {
    // A copy of its commands may outlive it.
    for (const std::optional<Commands>* held : {&outbox, &commands})
        if (*held) buffer_of(**held).actor = &nobody;
}

World& System::world(Role role) const {
    World* found = worlds[static_cast<std::size_t>(role)];
    if (found == nullptr) refuse("the schedule has no view world");
    return *found;
}

void System::refuse(std::string_view problem) const {
    throw Error(
        concat("system '", name, "' runs in Phase::", phase_names[static_cast<std::size_t>(phase)], " but ", problem));
}

void System::bind() {
    auto& update_call = calls[static_cast<std::size_t>(Hook::Update)];
    if (update_call != nullptr) return;
    SystemSetup setup(*this);
    buffer_for(*this, outbox);
    // These two always run alone, so what they reach does not hold the update back.
    for (const Hook hook : {Hook::Start, Hook::Destroy})
        calls[static_cast<std::size_t>(hook)].reset(body->bind(hook, setup));
    reach = {};
    if (condition.ticks_only_ && (phase == Phase::Start || home() == Role::View))
        refuse(
            "its condition holds in single ticks, as on_enter and on_exit do; give that to a system of Phase::Input, "
            "which can send an event, or use in_state");
    if (const TypeInfo* type = condition.resource_) {
        const World& holder = setup.use_resource(*type, Access::Read);
        if (condition.if_missing_ != nullptr && !read_resource(holder, *type))
            setup.refuse(concat("its condition tests ", type->name, ", and there is none; ", condition.if_missing_));
    }
    update_call.reset(body->bind(Hook::Update, setup));
}

void System::update(bool timed) {
    span.reset();
    if (is_skipped(*this)) return;
    if (const TypeInfo* type = condition.resource_) {
        const std::optional<ConstValue> resource = read_resource(world(role_of_resource(*type)), *type);
        if (!resource || !condition.test_(condition.captures_, resource->data())) return;
    }
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = timed ? Clock::now() : Clock::time_point();
    unfinished = true;
    calls[static_cast<std::size_t>(Hook::Update)]->run();
    unfinished = false;
    if (SystemWatch::leaves_no_trace()) return;
    ++runs;
    if (!timed) return;
    span = SystemSpan{name, phase, false, std::this_thread::get_id(), start, Clock::now()};
    const double elapsed = std::chrono::duration<double>(span->end - start).count();
    seconds += elapsed;
    usual_seconds += (elapsed - usual_seconds) / 4;
}

void System::report_span(bool with_commands) const {
    std::vector<SystemSpan>* const spans = SystemWatch::spans();
    if (spans == nullptr || !span) return;
    spans->push_back(*span);
    if (with_commands) spans->back().end = std::chrono::steady_clock::now();
}

void System::finish() {
    if (outbox) buffer_of(*outbox).apply();
    if (commands) buffer_of(*commands).apply();
}

void System::abandon() {
    if (outbox) buffer_of(*outbox).discard(true);
    if (commands) buffer_of(*commands).discard(true);
}

void System::run_alone(Hook hook, bool timed) {
    BoundCall* call = calls[static_cast<std::size_t>(hook)].get();
    if (call == nullptr) return;
    WorldData& data = data_of(world(home()));
    if (hook == Hook::Update) data.turn = turn;
    timed = timed || SystemWatch::spans() != nullptr;
    try {
        if (hook == Hook::Update && home() == Role::Simulation && !reach.everything) {
            // As it would be beside others, so that a system behaves alike on any number of threads.
            const FreezeScope freeze(data);
            update(timed);
        } else {
            CommandBuffer* const outer = std::exchange(data.outbox, outbox ? &buffer_of(*outbox) : nullptr);
            const auto set_running = [&](Actor* running) {
                for (const World* each : worlds)
                    if (each != nullptr) data_of(*each).running = running;
            };
            set_running(&actor);
            const Finally close([&] {
                data.outbox = outer;
                set_running(nullptr);
            });
            if (hook == Hook::Update)
                update(timed);
            else
                call->run();
        }
        finish();
        if (hook == Hook::Update) report_span(true);
    } catch (...) {
        // Its commands, and the observers that they run, are its doing too.
        if (hook == Hook::Update) unfinished = !SystemWatch::leaves_no_trace();
        abandon();
        throw;
    }
}

} // namespace detail

using detail::buffer_for, detail::checked_world, detail::Reach;

Role SystemSetup::home() const {
    return system_->home();
}

World& SystemSetup::world(Role role) const {
    return system_->world(role);
}

World& SystemSetup::use_everything(Role role, Access access) {
    system_->reach.everything = true;
    return checked_world(*system_, role, access, role == Role::View ? "ViewWorld" : "World", "take it as const World&");
}

World& SystemSetup::use_resource(const TypeInfo& type, Access access) {
    system_->reach.uses.push_back({Reach::Kind::Resource, &type, access});
    return checked_world(*system_, detail::role_of_resource(type), access, type.name,
                         concat("take it as const ", type.name, "&"));
}

World& SystemSetup::use_events(const TypeInfo& type, Access access) {
    system_->reach.uses.push_back({Reach::Kind::Events, &type, access});
    return world(home());
}

World& SystemSetup::use_query(Role role, const detail::QueryShape& shape) {
    const std::string_view first = shape.count > 0 ? detail::type_info(*shape.terms[0].type).name : "";
    World& queried = checked_world(*system_, role, Access::Read, concat("a ViewQuery of ", first), "");
    const detail::QueryCache& query = cache_of(find_query(detail::state_of(queried), shape));
    for (const detail::QueryTerm& term : query.terms) {
        const TypeInfo& type = *term.component->type;
        checked_world(*system_, role, term.access, type.name, concat("query it as const ", type.name));
        if (term.kind == detail::TermKind::Changed && home() == Role::Simulation)
            refuse(concat("uses Changed<", type.name, ">, which depends on history; only frame systems may"));
        if (term.handed()) system_->reach.uses.push_back({Reach::Kind::Component, &type, term.access, &query});
    }
    return queried;
}

detail::CommandQueue& SystemSetup::use_commands(Role role) {
    checked_world(*system_, role, Access::Write, role == Role::View ? "ViewCommands" : "through Commands to a world",
                  "take ViewCommands");
    system_->reach.commands = true;
    return buffer_for(*system_, system_->commands);
}

detail::CommandQueue& SystemSetup::outbox() const {
    return buffer_for(*system_, system_->outbox);
}

detail::Actor& SystemSetup::actor() const {
    return system_->actor;
}

void SystemSetup::refuse(std::string_view problem) const {
    system_->refuse(problem);
}

void SystemSetup::refuse_missing(const TypeInfo& resource) const {
    const char* const cure =
        resource.name.starts_with("weft::") ? "call the add_ function of its feature" : "insert one";
    refuse(concat("there is no resource ", resource.name, "; ", cure,
                  " first, or take it as a pointer; a component is reached through a Query"));
}

detail::EventSpan SystemSetup::events_due(const TypeInfo& type) const {
    return detail::events_due(detail::data_of(world(home())), type, system_->last_turn);
}

} // namespace weft

#pragma once

// An authoritative server, and clients that each hold the part of its world that is near their player.

#include <weft/core/detail/type_spelling.hpp>
#include <weft/net/session.hpp>
#include <weft/sim/tick_input.hpp>

#include <memory>

namespace weft {
class Simulation;
}

namespace weft::net {

/// That player's client always holds the entity, gets its exact state and predicts it, and has its area around it.
struct Owner {
    static constexpr const char* type_name = "weft::net::Owner";

    int player = 0;
};

enum class Audience : std::uint8_t {
    Nearby,   ///< Those whose area it is in. Everyone, if neither it nor an ancestor has a `Transform`.
    Everyone, ///< Wherever they are.
    Nobody,   ///< But its owner, and those who hold a child of it.
};

/// Who is told of an entity, and how soon. An entity without one has these defaults.
struct Interest {
    static constexpr const char* type_name = "weft::net::Interest";

    Audience audience = Audience::Nearby;
    float priority = 1; ///< When bandwidth is short, twice as high is sent twice as often. From 0.01 to 100.
};

/// On a client, marks each entity that it does not predict. What a system does to the replicated components of one is
/// undone as the tick ends. No entity has it offline or on the server.
struct Remote {
    static constexpr const char* type_name = "weft::net::Remote";
};

namespace detail::replica {
struct Schema;
}

/// What a game shares with its clients. Both ends must say the same. A call throws for a type that cannot be sent or a
/// field that is not there. A field's path is like "position" or "state.ground", and takes in all that lies within it.
///
///     weft::net::Replication shared;
///     shared.appearance().components<Health, weft::Collider>().owner_components<weft::Character, weft::Velocity>();
///     shared.resources<Score>().events<Sound>().messages<Buy>().authority_only<think, hurt>().area(600);
///     shared.direction(Action::Move);
///
/// `Owner`, `Disabled`, the hierarchy, `Players` and its events, `Scenes` and every `State` are always shared.
class Replication {
public:
    /// An entity with any of these is sent.
    template <class... Ts>
    Replication& components() {
        return add(Use::Component, {&type_of<Ts>()...});
    }
    /// Sent to the entity's `Owner` alone: its secrets, and the rest of what predicting it takes. This wins over
    /// `components` and `appearance`.
    template <class... Ts>
    Replication& owner_components() {
        return add(Use::OwnerComponent, {&type_of<Ts>()...});
    }
    /// `Transform`, to an eighth of a pixel, and the components that draw an entity. Tiles and backdrops go everywhere.
    Replication& appearance();

    template <class... Ts>
    Replication& resources() {
        return add(Use::Resource, {&type_of<Ts>()...});
    }
    /// These reach every client's frame systems once, even if it has predicted them.
    template <class... Ts>
    Replication& events() {
        return add(Use::Event, {&type_of<Ts>()...});
    }
    /// The same for those clients alone whose area holds the `Vec2` or the `Entity` in that field.
    template <class T>
    Replication& event_at(std::string_view path) {
        return add(Use::Event, {&type_of<T>()}).add(Use::Place, type_of<T>(), path);
    }
    /// The only messages that a client may send.
    template <class... Ts>
    Replication& messages() {
        return add(Use::Message, {&type_of<Ts>()...});
    }

    /// The action is a direction or an axis, which the server cuts to a length of 1. Any other may be a pointer, so a
    /// client that cheats can give it any value.
    Replication& direction(ActionId action);

    /// Rounds a field's floats to multiples of `step`, for all but the owner.
    template <class T>
    Replication& quantize(std::string_view path, double step) {
        return add(Use::Quantize, type_of<T>(), path, step);
    }
    /// A client moves a field's floats smoothly from one update to the next, as it does a `Transform`.
    template <class T>
    Replication& interpolate(std::string_view path) {
        return add(Use::Interpolate, type_of<T>(), path);
    }
    /// The field is not sent, and a client may keep its own value there.
    template <class T>
    Replication& leave_out(std::string_view path) {
        return add(Use::LeaveOut, type_of<T>(), path);
    }

    /// These tick systems run offline and on the server, and never on a client.
    template <auto... Functions>
    Replication& authority_only() {
        (authority_only(weft::detail::spelled_callable_name(weft::detail::spell_values<Functions>())), ...);
        return *this;
    }
    /// The same by name, for an object or a system that was given one.
    Replication& authority_only(std::string_view system);
    /// The other way about: of the game's own tick systems, a client runs these alone.
    template <auto... Functions>
    Replication& predict_only() {
        (predict_only(weft::detail::spelled_callable_name(weft::detail::spell_values<Functions>())), ...);
        return *this;
    }
    Replication& predict_only(std::string_view system);

    /// A client holds what lies within `reach` of an entity that it owns, along x and along y, and has let it go by 1.4
    /// times as far. With no area it holds everything.
    Replication& area(float reach);
    /// An entity with any of these components is held by every client, unless it has an `Interest`.
    template <class... Ts>
    Replication& everywhere() {
        return add(Use::Everywhere, {&type_of<Ts>()...});
    }

private:
    friend detail::replica::Schema;

    enum class Use : std::uint8_t {
        Component,
        OwnerComponent,
        Resource,
        Event,
        Message,
        Everywhere,
        Place,
        Quantize,
        Interpolate,
        LeaveOut,
    };
    struct Rule {
        Use use = Use::Component;
        const TypeInfo* type = nullptr;
        std::string path;
        double step = 0;
    };

    Replication& add(Use use, std::initializer_list<const TypeInfo*> types);
    Replication& add(Use use, const TypeInfo& type, std::string_view path, double step = 0);

    std::vector<Rule> rules_;
    std::vector<std::string> authority_systems_;
    std::vector<std::string> predicted_systems_;
    std::uint64_t directions_ = 0;
    float reach_ = 0;
};

/// A client needs only `session`.
struct ReplicationOptions {
    SessionOptions session;
    int max_players = 64;          ///< Its own included.
    bool local_player = false;     ///< This machine plays too, as player 0.
    float reconnect_for = 60;      ///< For so many seconds, a client that was lost can come back as the same player.
    int bytes_per_second = 96'000; ///< To each client, headers included. At least 4,000.
    bool record = false;           ///< Keeps every tick's input and hash, for `Session::replay`.
    int updates_per_second = 30;   ///< At most one a tick.
};

/// Runs the game, which may be new or loaded, for clients that come and go. Throws for an option out of range, or a
/// rule that names a system or a message which the game does not have.
[[nodiscard]] std::unique_ptr<Session> host_replication(Simulation& simulation, const Replication& replication,
                                                        std::unique_ptr<Link> link,
                                                        const ReplicationOptions& options = {});

/// Joins one. The simulation is set up as the server's is, and never runs `Phase::Start`: its entities are the ones
/// that it is sent. Make it with `confirm_ticks = false` if frame systems read `Confirmed` events. Throws as
/// `host_replication` does.
[[nodiscard]] std::unique_ptr<Session> join_replication(Simulation& simulation, const Replication& replication,
                                                        std::unique_ptr<Link> link,
                                                        const ReplicationOptions& options = {});

} // namespace weft::net

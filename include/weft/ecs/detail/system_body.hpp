#pragma once

// Wraps a function or an object so that the compiled schedule can run it.

#include <weft/ecs/system_param.hpp>

namespace weft::detail {

enum class Hook : std::uint8_t { Start, Update, Destroy };

/// One function of a system, with its parameters set up.
class BoundCall {
public:
    BoundCall() = default;
    BoundCall(const BoundCall&) = delete;
    BoundCall& operator=(const BoundCall&) = delete;
    virtual ~BoundCall() = default;

    virtual void run() = 0;
};

class SystemBody {
public:
    SystemBody() = default;
    SystemBody(const SystemBody&) = delete;
    SystemBody& operator=(const SystemBody&) = delete;
    virtual ~SystemBody() = default;

    /// The caller owns the result, which is null for a hook that the system lacks.
    [[nodiscard]] virtual BoundCall* bind(Hook hook, SystemSetup& setup) = 0;
};

template <std::size_t Index, class Parameter>
struct ParamHolder {
    ParamFor<Parameter> param;
};

template <class Call, class Indices, class... Parameters>
class TypedCall;
template <class Call, std::size_t... Index, class... Parameters>
class TypedCall<Call, std::index_sequence<Index...>, Parameters...> final : public BoundCall,
                                                                            ParamHolder<Index, Parameters>... {
public:
    TypedCall(Call call, [[maybe_unused]] SystemSetup& setup)
        : ParamHolder<Index, Parameters>{ParamFor<Parameters>(setup)}..., call_(call) {}

    void run() override { call_(ParamHolder<Index, Parameters>::param.get()...); }

private:
    Call call_;
};

template <class Returned, class Call, class... Parameters>
BoundCall* bind_call(TypeList<Parameters...> /*parameters*/, Call call, SystemSetup& setup) {
    static_assert(std::is_void_v<Returned>, "a system returns void; to stop on a failed Result, call its value()");
    if constexpr (std::is_void_v<Returned> && !(std::is_void_v<ParamFor<Parameters>> || ...))
        return new TypedCall<Call, std::index_sequence_for<Parameters...>, Parameters...>(call, setup);
    else
        return nullptr;
}

template <auto Function>
class FunctionBody final : public SystemBody {
public:
    BoundCall* bind(Hook hook, SystemSetup& setup) override {
        if constexpr (requires { typename SignatureOf<decltype(+Function)>::List; }) {
            using Signature = SignatureOf<decltype(+Function)>;
            const auto call = [](auto&&... arguments) { Function(arguments...); };
            if (hook == Hook::Update)
                return bind_call<typename Signature::Returned>(typename Signature::List{}, call, setup);
        } else {
            static_assert(never<decltype(Function)>,
                          "add_system<f> takes a plain function; pass an object or a lambda after the phase");
        }
        return nullptr;
    }
};

template <class Object>
class ObjectBody final : public SystemBody {
public:
    explicit ObjectBody(Object object) : object_(std::move(object)) {}

    BoundCall* bind(Hook hook, SystemSetup& setup) override {
        if constexpr (requires { requires !std::is_member_object_pointer_v<decltype(&Object::start)>; })
            if (hook == Hook::Start) return bind_member(&Object::start, setup);
        if constexpr (requires { &Object::on_destroy; })
            if (hook == Hook::Destroy) return bind_member(&Object::on_destroy, setup);
        if (hook != Hook::Update) return nullptr;
        if constexpr (std::is_pointer_v<Object>)
            return bind_update(object_, setup);
        else if constexpr (requires { &Object::update; })
            return bind_update(&Object::update, setup);
        else if constexpr (requires { &Object::operator(); })
            return bind_update(&Object::operator(), setup);
        else
            static_assert(never<Object>, "a system is a function or a lambda whose parameters are not auto, or an "
                                         "object with one public update");
        return nullptr;
    }

private:
    template <class Member>
    BoundCall* bind_update(Member member, SystemSetup& setup) {
        if (SignatureOf<Member>::keeps_state && setup.home() == Role::Simulation)
            setup.refuse(
                "its update is not const, and state kept there would escape saves and rollback; keep it in a resource");
        return bind_member(member, setup);
    }

    template <class Member>
    BoundCall* bind_member(Member member, SystemSetup& setup) {
        const auto call = [&, member](auto&&... arguments) {
            if constexpr (std::is_pointer_v<Member>)
                member(arguments...);
            else
                (object_.*member)(arguments...);
        };
        return bind_call<typename SignatureOf<Member>::Returned>(typename SignatureOf<Member>::List{}, call, setup);
    }

    Object object_;
};

} // namespace weft::detail

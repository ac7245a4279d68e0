#pragma once

// Reads the parameters of a function or a lambda.

namespace weft::detail {

template <class... Ts>
struct TypeList {};

template <class... Left, class... Right>
TypeList<Left..., Right...> operator+(TypeList<Left...>, TypeList<Right...>);

template <class Signature>
struct SignatureOf {};
template <class Return, class... Parameters, bool Noexcept>
struct SignatureOf<Return (*)(Parameters...) noexcept(Noexcept)> {
    using Returned = Return;
    using List = TypeList<Parameters...>;
    static constexpr bool keeps_state = false;
};
template <class Return, class Class, class... Parameters, bool Noexcept>
struct SignatureOf<Return (Class::*)(Parameters...) const noexcept(Noexcept)> : SignatureOf<Return (*)(Parameters...)> {
};
template <class Return, class Class, class... Parameters, bool Noexcept>
struct SignatureOf<Return (Class::*)(Parameters...) noexcept(Noexcept)> : SignatureOf<Return (*)(Parameters...)> {
    static constexpr bool keeps_state = true;
};

/// Empty for what has no one signature, as a lambda with `auto` parameters has not.
template <class Function>
auto parameters_of() {
    if constexpr (requires { typename SignatureOf<Function>::List; })
        return typename SignatureOf<Function>::List{};
    else if constexpr (requires { typename SignatureOf<decltype(&Function::operator())>::List; })
        return typename SignatureOf<decltype(&Function::operator())>::List{};
    else
        return TypeList<>{};
}

} // namespace weft::detail

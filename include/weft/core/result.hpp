#pragma once

#include <weft/core/error.hpp>

#include <optional>
#include <utility>

namespace weft {

template <class T = void>
class Result;

/// Success, or the reason for failure. `return {};` succeeds and `return Error("...");` fails.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_; }

    /// Throws the error, if there is one.
    void value() const {
        if (error_) throw Error(*error_);
    }

    [[nodiscard]] const Error& error() const {
        if (!error_) throw Error("Result::error() was called on a success; test the result first");
        return *error_;
    }

private:
    std::optional<Error> error_;
};

/// A value, or the reason there is none. Reaching for the value of a failure throws its error.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : status_(std::move(error)) {}

    explicit operator bool() const { return value_.has_value(); }

    [[nodiscard]] T& value() & { return checked(*this); }
    [[nodiscard]] const T& value() const& { return checked(*this); }
    [[nodiscard]] T value() && { return std::move(checked(*this)); }
    T& operator*() & { return value(); }
    const T& operator*() const& { return value(); }
    T operator*() && { return std::move(value()); }
    T* operator->() { return &value(); }
    const T* operator->() const { return &value(); }

    [[nodiscard]] const Error& error() const { return status_.error(); }

private:
    template <class Self>
    static auto& checked(Self& self) {
        if (!self.value_) throw Error(self.error());
        return *self.value_;
    }

    std::optional<T> value_;
    Result<> status_;
};

} // namespace weft

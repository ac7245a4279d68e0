#pragma once

#include <weft/core/detail/describe_type.hpp>

namespace weft {

/// What is known of `T`. Aggregates of up to 64 fields need nothing written; for the rest, see `Describe`.
/// Throws if the type's `describe` hook is wrong.
template <class T>
[[nodiscard]] const TypeInfo& type_of();

/// Handed to a type's hook, which is `static void describe(weft::Describe<T>& type)` in the type or a free function
/// of that shape beside it. An aggregate's fields are there already, unless it says
/// `static constexpr bool reflect = false`; any other class lists its own.
template <class T>
class Describe {
public:
    explicit Describe(detail::TypeBuilder& builder) : builder_(&builder) {}

    template <class Member, class Owner>
        requires std::is_base_of_v<Owner, T>
    Describe& field(std::string_view name, Member Owner::* member);

    /// Leaves a field out of hashes and saves, for a cache or a pointer. Nothing that decides the game may depend on
    /// it.
    Describe& skip(std::string_view field) {
        detail::describe_skip(*builder_, field);
        return *this;
    }

    /// Skips every field. That an entity has the component is still hashed and saved.
    Describe& opt_out() {
        detail::describe_opt_out(*builder_);
        return *this;
    }

    /// Old saves call the field `present` by the name `former`.
    Describe& renamed(std::string_view former, std::string_view present) {
        detail::describe_rename(*builder_, former, present);
        return *this;
    }

    /// Old saves call this type by another name.
    Describe& formerly(std::string_view former) {
        detail::describe_former_name(*builder_, former);
        return *this;
    }

    /// Raises the type's version, which starts at 1. A value saved under an earlier one is first loaded field by field,
    /// and then given to `upgrade` along with what was stored.
    Describe& migrate(std::uint32_t version, void (*upgrade)(T& value, const StoredValue& stored)) {
        detail::describe_migration(*builder_, {version, reinterpret_cast<Migration::Erased>(upgrade), call_upgrade});
        return *this;
    }

private:
    static void call_upgrade(Migration::Erased upgrade, std::byte* value, const StoredValue& stored) {
        reinterpret_cast<void (*)(T&, const StoredValue&)>(upgrade)(detail::object_at<T>(value), stored);
    }

    detail::TypeBuilder* builder_;
};

template <class T>
const TypeInfo& type_of() {
    static const TypeInfo& info = detail::type_info(*detail::descriptor_of<T>);
    static_cast<void>(&detail::type_index<std::remove_cv_t<T>>);
    return info;
}

template <class T>
template <class Member, class Owner>
    requires std::is_base_of_v<Owner, T>
Describe<T>& Describe<T>::field(std::string_view name, Member Owner::* member) {
    const T& object = detail::probe<T>.probed;
    detail::describe_field(*builder_, name, *detail::descriptor_of<Member>, &detail::probe<T>, &(object.*member));
    return *this;
}

} // namespace weft

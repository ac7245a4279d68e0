#pragma once

#include <weft/core/reflect.hpp>

#include <vector>

namespace weft {

/// A borrowed value whose type is known only at run time. Asking it for what its kind lacks throws.
class ConstValue {
public:
    ConstValue(const TypeInfo& type, const std::byte* data) : type_(&type), data_(data) {}

    [[nodiscard]] const TypeInfo& type() const { return *type_; }
    [[nodiscard]] const std::byte* data() const { return data_; }

    /// Throws unless the value is a `T`.
    template <class T>
    [[nodiscard]] const T& as() const {
        require_type(type_of<T>());
        return detail::object_at<T>(data_);
    }

    [[nodiscard]] bool as_bool() const;
    /// For `Int`, `UInt`, `Enum` and `Entity`. A value that does not fit wraps.
    [[nodiscard]] std::int64_t as_int() const;
    [[nodiscard]] std::uint64_t as_uint() const { return static_cast<std::uint64_t>(as_int()); }
    [[nodiscard]] double as_float() const;
    [[nodiscard]] std::string as_text() const;

    [[nodiscard]] ConstValue field(const Field& field) const { return {*field.type, data_ + field.offset}; }
    [[nodiscard]] ConstValue field(std::string_view name) const;

    /// How many elements or entries a container holds. A variant holds one.
    [[nodiscard]] std::size_t count() const;
    [[nodiscard]] ConstValue element(std::size_t index) const;
    [[nodiscard]] std::size_t alternative() const;
    /// Visits a map in its own order.
    void each_entry(FunctionRef<void(ConstValue key, ConstValue value)> visit) const;

protected:
    void require_type(const TypeInfo& wanted) const;

private:
    const TypeInfo* type_;
    const std::byte* data_;
};

/// A `ConstValue` that can be written.
class Value : public ConstValue {
public:
    Value(const TypeInfo& type, std::byte* data) : ConstValue(type, data) {}

    [[nodiscard]] std::byte* data() const { return const_cast<std::byte*>(ConstValue::data()); }

    template <class T>
    [[nodiscard]] T& as() const {
        require_type(type_of<T>());
        return detail::object_at<T>(data());
    }

    void set_bool(bool value) const;
    /// Keeps the low bits that fit.
    void set_int(std::int64_t value) const;
    void set_uint(std::uint64_t value) const { set_int(static_cast<std::int64_t>(value)); }
    void set_float(double value) const;
    void set_text(std::string_view text) const;
    /// Copies a value of the same type, which must be reflected or trivial.
    void assign(ConstValue from) const;

    [[nodiscard]] Value field(const Field& field) const { return {*field.type, data() + field.offset}; }
    [[nodiscard]] Value field(std::string_view name) const;

    /// The element of a `Shared` is copied first if another holds it too.
    [[nodiscard]] Value element(std::size_t index) const;
    /// For a list or an optional. A map can be resized to 0.
    void resize(std::size_t count) const;
    /// Gives a variant the default value of another alternative, and returns that.
    Value set_alternative(std::size_t index) const; // NOLINT(modernize-use-nodiscard)
    /// A map's value for `key`, made if need be. The key is moved from.
    Value insert(Value key) const; // NOLINT(modernize-use-nodiscard)
};

template <class T>
[[nodiscard]] Value value_of(T& object) {
    return {type_of<T>(), detail::bytes_of(object)};
}
template <class T>
[[nodiscard]] ConstValue value_of(const T& object) {
    return {type_of<T>(), detail::bytes_of(object)};
}

/// A value of a run-time type, on the heap. One that was moved from can only be assigned or destroyed.
class OwnedValue {
public:
    /// The type's default value. Throws if it has none.
    explicit OwnedValue(const TypeInfo& type);
    explicit OwnedValue(ConstValue original);
    OwnedValue(const OwnedValue& other) : OwnedValue(other.get()) {}
    OwnedValue(OwnedValue&& other) noexcept : type_(other.type_), data_(std::exchange(other.data_, nullptr)) {}
    OwnedValue& operator=(OwnedValue other) noexcept {
        std::swap(type_, other.type_);
        std::swap(data_, other.data_);
        return *this;
    }
    ~OwnedValue();

    [[nodiscard]] const TypeInfo& type() const { return *type_; }
    [[nodiscard]] Value get() { return {*type_, data_}; }
    [[nodiscard]] ConstValue get() const { return {*type_, data_}; }

private:
    const TypeInfo* type_;
    std::byte* data_;
};

/// Replaces each `Entity` in `value`, map keys included, by what `remap` returns for its bits.
void remap_entities(Value value, FunctionRef<std::uint64_t(std::uint64_t bits)> remap);

/// An estimate of what `count` values side by side keep on the heap, apart from what is `Shared`.
[[nodiscard]] std::size_t heap_bytes(ConstValue first, std::size_t count = 1);
/// The same, with the `Shared` data for whose address `counts` returns true.
std::size_t heap_bytes(ConstValue first, std::size_t count, FunctionRef<bool(const std::byte* shared)> counts);

/// For people: `{x: 1, items: [2, 3]}`. Long containers are cut short.
[[nodiscard]] std::string to_string(ConstValue value);

/// Reports each innermost part in which two values of one type differ, with a path such as `items[2].count`, and
/// stops when `report` returns false. Returns whether they are equal. As for a hash, all NaNs are alike.
bool compare_values(ConstValue left, ConstValue right,
                    FunctionRef<bool(std::string_view path, ConstValue left, ConstValue right)> report);

/// Every type that the program uses as a component, resource, event or with `type_of`, in no particular order.
[[nodiscard]] std::vector<const TypeInfo*> known_types();

} // namespace weft

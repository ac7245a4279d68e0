// Values for people to read: as text, and by where two of them differ.

#include <weft/core/codec.hpp>
#include <weft/core/detail/type_record.hpp>
#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>

namespace weft {
namespace {

constexpr std::size_t max_elements_shown = 16;

std::string number_text(ConstValue value) {
    return value.type().is_signed ? concat(value.as_int()) : concat(value.as_uint());
}

std::string enum_text(ConstValue value) {
    const auto found = std::ranges::find(value.type().enumerators, value.as_int(), &Enumerator::value);
    return found == value.type().enumerators.end() ? number_text(value) : std::string(found->name);
}

/// Joins items with commas, and counts those past the limit instead of making their text.
class Listing {
public:
    template <class MakeText>
    void add(const MakeText& make_text, std::size_t limit = max_elements_shown) {
        if (count_++ < limit)
            text_ += concat(text_.empty() ? "" : ", ", make_text());
        else
            ++left_out_;
    }

    [[nodiscard]] std::string between(char open, char close) const {
        return concat(open, text_, left_out_ > 0 ? concat(", and ", left_out_, " more") : "", close);
    }

private:
    std::string text_;
    std::size_t count_ = 0;
    std::size_t left_out_ = 0;
};

using Report = FunctionRef<bool(std::string_view, ConstValue, ConstValue)>;

struct Comparison {
    Report report;
    bool equal = true;
    bool stopped = false;

    void differ(const std::string& path, ConstValue left, ConstValue right) {
        equal = false;
        stopped = !report(path, left, right);
    }

    void compare_maps(const std::string& path, ConstValue left, ConstValue right) {
        using Entry = std::pair<ConstValue, ConstValue>;
        std::vector<Entry> lefts;
        std::vector<Entry> rights;
        left.each_entry([&](ConstValue key, ConstValue value) { lefts.emplace_back(key, value); });
        right.each_entry([&](ConstValue key, ConstValue value) { rights.emplace_back(key, value); });
        const auto key_hash = [](const Entry& entry) { return hash_value(entry.first); };
        if (!std::ranges::equal(lefts, rights, {}, key_hash, key_hash)) {
            differ(path, left, right);
            return;
        }
        for (std::size_t index = 0; index < lefts.size(); ++index)
            compare(concat(path, '[', to_string(lefts[index].first), ']'), lefts[index].second, rights[index].second);
    }

    void compare(const std::string& path, ConstValue left, ConstValue right) {
        if (stopped || hash_value(left) == hash_value(right)) return;
        const TypeKind kind = left.type().kind;
        if (kind == TypeKind::Struct) {
            for (const Field& field : left.type().fields)
                compare(concat(path, path.empty() ? "" : ".", field.name), left.field(field), right.field(field));
        } else if (left.type().elements.empty() || left.count() != right.count() ||
                   (kind == TypeKind::Variant && left.alternative() != right.alternative())) {
            differ(path, left, right);
        } else if (kind == TypeKind::Map) {
            compare_maps(path, left, right);
        } else {
            const bool indexed = kind == TypeKind::Array || kind == TypeKind::List;
            for (std::size_t index = 0; index < left.count(); ++index)
                compare(indexed ? concat(path, '[', index, ']') : path, left.element(index), right.element(index));
        }
    }
};

} // namespace

std::string to_string(ConstValue value) {
    const TypeInfo& type = value.type();
    Listing items;
    switch (type.kind) {
    case TypeKind::Opaque: return concat('<', type.name, '>');
    case TypeKind::Bool: return concat(value.as_bool());
    case TypeKind::Int:
    case TypeKind::UInt: return number_text(value);
    case TypeKind::Float:
        return type.size == sizeof(float) ? concat(static_cast<float>(value.as_float())) : concat(value.as_float());
    case TypeKind::Enum: return enum_text(value);
    case TypeKind::Text: return concat('"', value.as_text(), '"');
    case TypeKind::Entity: return detail::record_of(type).accessors.to_text(value.data());
    case TypeKind::Optional: return value.count() == 0 ? "none" : to_string(value.element(0));
    case TypeKind::Variant:
    case TypeKind::Shared: return to_string(value.element(0));
    case TypeKind::Struct:
        for (const Field& field : type.fields)
            items.add([&] { return concat(field.name, ": ", to_string(value.field(field))); }, type.fields.size());
        return items.between('{', '}');
    case TypeKind::Map:
        value.each_entry([&](ConstValue key, ConstValue mapped) {
            items.add([&] { return concat(to_string(key), mapped.type().tag ? "" : ": " + to_string(mapped)); });
        });
        return items.between('{', '}');
    case TypeKind::Array:
    case TypeKind::List: break;
    }
    for (std::size_t index = 0; index < value.count(); ++index)
        items.add([&] { return to_string(value.element(index)); });
    return items.between('[', ']');
}

bool compare_values(ConstValue left, ConstValue right, Report report) {
    if (&left.type() != &right.type())
        throw Error(concat("cannot compare a value of type ", left.type().name, " with one of ", right.type().name));
    Comparison comparison{report};
    comparison.compare("", left, right);
    return comparison.equal;
}

} // namespace weft

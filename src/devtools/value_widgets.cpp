// The widgets for values that fit in one row.

#include "icon_button.hpp"
#include "value_editor.hpp"
#include "words.hpp"

#include <weft/core/quat.hpp>
#include <weft/core/text.hpp>
#include <weft/ui/ui.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace weft::detail {
namespace {

bool is_number(const TypeInfo& type) {
    return type.kind == TypeKind::Int || type.kind == TypeKind::UInt || type.kind == TypeKind::Float;
}

/// Such as a `Vec2`, whose fields need no labels.
bool is_short_vector(const TypeInfo& type) {
    const auto is_axis = [](const Field& field) { return field.name.size() == 1 && is_number(*field.type); };
    return (type.fields.size() == 2 || type.fields.size() == 3) && std::ranges::all_of(type.fields, is_axis);
}

/// The yaw, pitch and roll that `Quat::from_euler` takes. Looking straight up or down, there is no roll.
Vec3 angles_of(Quat rotation) {
    const Vec3 right = rotate({1, 0, 0}, rotation);
    const Vec3 back = rotate({0, 0, 1}, rotation);
    const float level = std::hypot(back.x, back.z);
    const float pitch = std::atan2(-back.y, level);
    if (level < 1e-4F) return {std::atan2(-right.z, right.x), pitch, 0};
    return {std::atan2(back.x, back.z), pitch, std::atan2(right.y, rotate({0, 1, 0}, rotation).y)};
}

} // namespace

bool ValueEditor::fits_a_row(const TypeInfo& type) {
    if (type.kind == TypeKind::Struct)
        return type.fields.empty() || &type == &type_of<Color>() || &type == &type_of<Quat>() || is_short_vector(type);
    return type.kind < TypeKind::Struct && !is_flags(type);
}

bool ValueEditor::is_flags(const TypeInfo& type) {
    // 1 and 2 alone are as likely to be a count.
    int bits = 0;
    std::int64_t named = 0;
    for (const Enumerator& each : type.enumerators) {
        if (!std::has_single_bit(static_cast<std::uint64_t>(each.value))) continue;
        ++bits;
        named |= each.value;
    }
    // A name for several bits, such as All, is allowed. Names for 0, 1, 2, 3 and so on are a plain enumeration.
    const auto mixed = std::ranges::count_if(type.enumerators, [&](const Enumerator& each) {
        return each.value != 0 && !std::has_single_bit(static_cast<std::uint64_t>(each.value)) && each.value != named;
    });
    return type.kind == TypeKind::Enum && bits >= 3 && mixed == 0;
}

void ValueEditor::widgets(ConstValue value, std::string_view id) {
    const TypeInfo& type = value.type();
    if (type.kind == TypeKind::Entity) {
        link(value);
        return;
    }
    if (type.kind == TypeKind::Opaque) {
        ui_->label("not reflected", {.color = ui_->theme().text_disabled, .overflow = Overflow::Cut});
        ui_->tooltip(concat(type.name, ": ", type.why_not_reflected));
        return;
    }
    const auto frozen = ui_->disabled(options_.read_only);
    if (type.kind == TypeKind::Bool) {
        bool on = value.as_bool();
        if (ui_->checkbox("", on, {.id = id})) change(value, [&](Value copy) { copy.set_bool(on); });
    } else if (is_number(type)) {
        number(value, id);
    } else if (type.kind == TypeKind::Enum) {
        enumeration(value);
    } else if (type.kind == TypeKind::Text) {
        text(value);
    } else if (&type == &type_of<Color>()) {
        Color color = value.as<Color>();
        if (ui_->color_picker("", color, {.id = id, .width = grow()}))
            change(value, [&](Value copy) { copy.as<Color>() = color; });
    } else if (&type == &type_of<Quat>()) {
        rotation(value);
    } else {
        // Each axis is an edit of its own, so that the others go on moving.
        for (const Field& axis : type.fields) {
            at_.path.emplace_back(axis.name);
            number(value.field(axis), axis.name);
            at_.path.pop_back();
        }
    }
}

void ValueEditor::number(ConstValue value, std::string_view id) {
    const TypeInfo& type = value.type();
    const std::size_t unused_bits = 64 - 8 * type.size;
    if (type.kind == TypeKind::Float && type.size == sizeof(float)) {
        auto number = static_cast<float>(value.as_float());
        if (ui_->drag("", number, {.id = id, .width = grow()}))
            change(value, [&](Value copy) { copy.set_float(static_cast<double>(number)); });
    } else if (type.kind == TypeKind::Float) {
        double number = value.as_float();
        if (ui_->drag("", number, {.id = id, .width = grow()}))
            change(value, [&](Value copy) { copy.set_float(number); });
    } else if (type.is_signed) {
        std::int64_t number = value.as_int();
        const std::int64_t most = std::numeric_limits<std::int64_t>::max() >> unused_bits;
        if (ui_->drag("", number, {.id = id, .min = -most - 1, .max = most, .width = grow()}))
            change(value, [&](Value copy) { copy.set_int(number); });
    } else {
        std::uint64_t number = value.as_uint();
        const std::uint64_t most = std::numeric_limits<std::uint64_t>::max() >> unused_bits;
        if (ui_->drag("", number, {.id = id, .max = most, .width = grow()}))
            change(value, [&](Value copy) { copy.set_uint(number); });
    }
}

void ValueEditor::rotation(ConstValue value) {
    const auto turn_of = [](Vec3 angles) { return Quat::from_euler(angles.x, angles.y, angles.z); };
    const Quat present = value.as<Quat>();
    // Adding zero turns -0 into 0.
    Vec3 angles = present == turn_of(memory_->angles) ? memory_->angles : angles_of(normalize(present)) + Vec3{};
    bool changed = false;
    for (const auto& [name, angle] : {std::pair("yaw", &angles.x), {"pitch", &angles.y}, {"roll", &angles.z}}) {
        changed |= ui_->drag("", *angle, {.id = name, .speed = 0.01, .width = grow()});
        ui_->tooltip(concat(name, ", in radians"));
    }
    if (!changed) return;
    memory_->angles = angles;
    change(value, [&](Value copy) { copy.as<Quat>() = turn_of(angles); });
}

void ValueEditor::enumeration(ConstValue value) {
    const std::span<const Enumerator> known = value.type().enumerators;
    std::vector<std::string_view> names;
    for (const Enumerator& each : known) names.push_back(each.name);
    auto chosen =
        static_cast<std::size_t>(std::ranges::find(known, value.as_int(), &Enumerator::value) - known.begin());
    const bool named = chosen < known.size();
    if (!known.empty() && ui_->drop_down("", chosen, names, {.id = "value", .width = grow()}))
        change(value, [&](Value copy) { copy.set_int(known[chosen].value); });
    if (!named) number(value, "number");
}

void ValueEditor::flags(ConstValue value) {
    const auto frozen = ui_->disabled(options_.read_only);
    for (const Enumerator& flag : value.type().enumerators) {
        const auto bit = static_cast<std::uint64_t>(flag.value);
        bool on = (value.as_uint() & bit) != 0;
        if (std::has_single_bit(bit) && ui_->checkbox(flag.name, on))
            change(value, [&](Value copy) { copy.set_uint(value.as_uint() ^ bit); });
    }
    // Only the lowest seven can have names.
    const auto row = ui_->row();
    ui_->label("all bits", {.color = ui_->theme().text_muted});
    number(value, "number");
}

void ValueEditor::text(ConstValue value) {
    if (const std::optional<std::string> typed = typed_text(value.as_text()))
        change(value, [&](Value copy) { copy.set_text(*typed); });
}

void ValueEditor::link(ConstValue value) {
    const Entity entity = Entity::from_bits(value.as_uint());
    {
        const auto frozen = ui_->disabled(options_.read_only);
        if (const std::optional<std::string> typed = typed_text(to_string(entity))) {
            change(value, [&](Value copy) {
                const std::optional<Entity> parsed = typed_entity(*typed);
                if (!parsed) throw Error(concat("'", *typed, "' is not an entity; write one such as 12v3, or none"));
                copy.set_uint(parsed->bits());
            });
        }
    }
    if (entity && icon_button(*ui_, Icon::Arrow, "follow", "Go to this entity")) requests_->follow = entity;
}

std::optional<std::string> ValueEditor::typed_text(std::string present) {
    // Half a path or half a handle must not reach the game, so what is typed waits here.
    const bool mine = memory_->typed_in == at_;
    std::string shown = mine ? memory_->typed : std::move(present);
    const TextInputResult result = ui_->text_input("", shown, {.id = "value", .width = grow()});
    const bool accepted = !result.canceled && (result.submitted || ui_->last().finished);
    if (result.changed && result.editing && !accepted) {
        memory_->typed_in = at_;
        memory_->typed = shown;
    } else if (mine && (accepted || !result.editing)) {
        memory_->typed_in.reset();
    }
    return accepted && (mine || result.changed) ? std::optional(std::move(shown)) : std::nullopt;
}

} // namespace weft::detail

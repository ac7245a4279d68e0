// Placing structs: their fields, former names, checks and migrations.

#include "placer.hpp"

#include "names.hpp"

#include <weft/core/color.hpp>
#include <weft/core/insets.hpp>
#include <weft/core/mat.hpp>
#include <weft/core/quat.hpp>
#include <weft/core/rect.hpp>
#include <weft/core/text.hpp>
#include <weft/save/stored_value.hpp>

#include <algorithm>
#include <array>

namespace weft::detail {
namespace {

constexpr std::array<std::string_view, 3> angle_names{"yaw", "pitch", "roll"};

/// Nobody can write a quaternion by hand, so this one struct has a second spelling.
bool is_rotation_in_angles(JsonNode node, const TypeInfo& type) {
    return type.name == Quat::type_name &&
           std::ranges::any_of(angle_names, [&](std::string_view key) { return node.find(key).has_value(); });
}

/// A list may stop short, so that it outlasts a new field. The types of maths gain none, so there that is a mistake.
bool lists_fields(JsonNode node, const TypeInfo& type) {
    constexpr std::array<std::string_view, 12> complete{
        Vec2::type_name, Vec3::type_name,  Vec4::type_name, DVec3::type_name,  IVec2::type_name,   IVec3::type_name,
        Quat::type_name, Color::type_name, Rect::type_name, Insets::type_name, Affine2::type_name, Mat4::type_name};
    if (!node.is(JsonKind::Array)) return false;
    const std::size_t count = node.count();
    if (count == type.fields.size()) return true;
    return count > 0 && count < type.fields.size() && std::ranges::find(complete, type.name) == complete.end();
}

} // namespace

void Placer::set_version(std::string_view type, std::uint32_t version) {
    versions_[std::string(type)] = version;
    any_raised_version_ |= version > 1;
}

void Placer::place_for_migration(JsonNode node, Value target) {
    // The losses of the value that is migrating are the last, since nodes are visited in order.
    auto first = pending_.end();
    while (first != pending_.begin() && std::prev(first)->node.index() >= migrating_.back().first) --first;
    const auto is_read = [&](const Loss& loss) { return node.holds(loss.node) || loss.node.holds(node); };
    pending_.erase(std::remove_if(first, pending_.end(), is_read), pending_.end());
    put_part(node.key().empty() ? any_element : node.key(), node, target);
}

bool Placer::put_struct(JsonNode node, Value target) {
    const TypeInfo& type = target.type();
    const std::uint32_t version = stored_version(type);
    if (version > type.version) {
        fail_at(node.line(), concat("is newer than this program: it has version ", version, " of ", type.name,
                                    ", and the newest known is ", type.version));
    }
    if (is_rotation_in_angles(node, type)) return put_angles(node, target);
    bool placed = true;
    if (node.is(JsonKind::Object)) {
        put_fields(node, target);
    } else if (lists_fields(node, type)) {
        auto field = type.fields.begin();
        for (const JsonNode part : node) {
            put_part(field->name, part, target.field(*field));
            ++field;
        }
    } else {
        placed = settle(Fit::WrongKind, node, type);
    }
    if (version == type.version) return placed;
    migrate(node, target, version);
    return true;
}

bool Placer::put_checked(JsonNode node, Value target) {
    const std::size_t earlier_losses = pending_.size();
    const bool was_in_checked = std::exchange(in_checked_, true);
    put_struct(node, target);
    in_checked_ = was_in_checked;
    if (pending_.size() > earlier_losses) {
        const Unplaced& lost = pending_[earlier_losses].unplaced;
        fail_at(lost.line, concat(lost.place, " is damaged: ", lost.cause));
    }
    try {
        record_of(target.type()).check(target.data());
    } catch (const Error& error) {
        fail_at(node.line(), concat(path(), " is damaged: ", error.what()));
    }
    return true;
}

bool Placer::put_angles(JsonNode object, Value rotation) {
    std::array<float, angle_names.size()> angles{};
    for (const JsonNode part : object) {
        const auto index = static_cast<std::size_t>(std::ranges::find(angle_names, part.key()) - angle_names.begin());
        path_.push_back(part.key());
        if (index < angles.size())
            put(part, value_of(angles[index]));
        else
            lose(part, "a rotation has either yaw, pitch and roll, or x, y, z and w");
        path_.pop_back();
    }
    rotation.as<Quat>() = Quat::from_euler(angles[0], angles[1], angles[2]);
    return true;
}

void Placer::put_fields(JsonNode object, Value target) {
    const TypeInfo& type = target.type();
    std::uint64_t given = 0;
    for (const JsonNode part : object) {
        const Field* field = field_for(object, part.key(), type);
        const auto index = field == nullptr ? SIZE_MAX : static_cast<std::size_t>(field - type.fields.data());
        const std::uint64_t bit = index < 64 ? std::uint64_t{1} << index : 0;
        path_.push_back(part.key());
        if (field == nullptr)
            lose(part, concat("there is no such field", suggestion_among(part.key(), type.fields)));
        else if ((given & bit) != 0)
            lose(part, "it is given twice");
        else
            put(part, target.field(*field));
        path_.pop_back();
        given |= bit;
    }
}

const Field* Placer::field_for(JsonNode object, std::string_view name, const TypeInfo& type) const {
    const Field* namesake = type.find_field(name);
    if (namesake != nullptr && options_.authored) return namesake;
    // A new field may have taken the name that another gave up. The file is older than that if it lacks the other.
    for (const Field& field : type.fields)
        if (has_name(field.former_names, name) && !object.find(field.name)) return &field;
    return namesake;
}

std::uint32_t Placer::stored_version(const TypeInfo& type) const {
    if (type.version == 1 && !any_raised_version_) return 1;
    if (const auto found = versions_.find(type.name); found != versions_.end()) return found->second;
    for (const std::string_view former : type.former_names)
        if (const auto found = versions_.find(former); found != versions_.end()) return found->second;
    return type.version;
}

void Placer::migrate(JsonNode node, Value target, std::uint32_t from) {
    // A migration may read the stored value as its own type.
    const std::pair current(node.index(), &target.type());
    if (std::ranges::find(migrating_, current) != migrating_.end()) return;
    migrating_.push_back(current);
    const std::size_t depth = path_.size();
    for (const Migration& step : target.type().migrations) {
        try {
            if (step.version > from) step.call(step.function, target.data(), {*this, node.tree(), node.index()});
        } catch (const std::exception& error) {
            path_.resize(depth);
            fail_at(node.line(),
                    concat(path(), ": the migration to version ", step.version, " failed: ", error.what()));
        }
    }
    migrating_.pop_back();
}

} // namespace weft::detail

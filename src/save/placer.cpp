#include "placer.hpp"

#include "names.hpp"

#include <weft/core/quat.hpp>
#include <weft/core/text.hpp>
#include <weft/save/stored_value.hpp>

#include <algorithm>
#include <array>

namespace weft::detail {
namespace {

constexpr std::string_view any_element = "[]";
constexpr std::array<std::string_view, 3> angle_names{"yaw", "pitch", "roll"};

template <class Named>
std::string suggestion_among(std::string_view name, std::span<const Named> known) {
    std::vector<std::string_view> names;
    for (const Named& named : known) names.push_back(named.name);
    std::string text = suggestion(name, names);
    constexpr std::size_t most_listed = 12;
    if (text.empty() && names.size() <= most_listed)
        for (const std::string_view other : names) text += concat(text.empty() ? "; there is " : ", ", other);
    return text;
}

bool has_name(std::span<const std::string_view> names, std::string_view name) {
    return std::ranges::find(names, name) != names.end();
}

bool may_be_null(const TypeInfo& type) {
    return type.kind == TypeKind::Optional || (type.kind == TypeKind::Shared && may_be_null(*type.elements[0]));
}

std::string wanted_for(const TypeInfo& type) {
    switch (type.kind) {
    case TypeKind::Bool: return "true or false";
    case TypeKind::Int:
    case TypeKind::UInt:
    case TypeKind::Float: return "a number";
    case TypeKind::Enum: return "an enum's name";
    case TypeKind::Text: return "text";
    case TypeKind::Entity: return "an entity";
    case TypeKind::Struct: return "an object of fields";
    case TypeKind::Variant: return "an object with one alternative";
    case TypeKind::Map: return "a map";
    default: return "a list";
    }
}

} // namespace

void Losses::add(Unplaced unplaced, std::string_view sort) {
    constexpr std::size_t most_entries = 1'000;
    std::string key = concat(unplaced.place, '\n', sort);
    if (entries_.size() >= most_entries && !places_.contains(key)) {
        key.clear();
        unplaced.place = "elsewhere";
        unplaced.cause = "more could not be placed";
    }
    const auto [found, is_new] = places_.try_emplace(std::move(key), entries_.size());
    if (is_new)
        entries_.push_back(std::move(unplaced));
    else
        entries_[found->second].count += unplaced.count;
}

void Placer::set_version(std::string_view type, std::uint32_t version) {
    versions_[std::string(type)] = version;
    any_raised_version_ |= version > 1;
}

void Placer::place(JsonNode node, Value target) {
    path_.assign(1, target.type().name);
    pending_.clear();
    migrating_.clear();
    in_checked_ = false;
    put(node, target);
    for (const Loss& loss : pending_) losses_.add(loss.unplaced, loss.by_cause ? loss.unplaced.cause : "");
}

void Placer::place_for_migration(JsonNode node, Value target) {
    // The losses of the value that is migrating are the last, since nodes are visited in order.
    auto first = pending_.end();
    while (first != pending_.begin() && std::prev(first)->node.index() >= migrating_.back().first) --first;
    const auto is_read = [&](const Loss& loss) { return node.holds(loss.node) || loss.node.holds(node); };
    pending_.erase(std::remove_if(first, pending_.end(), is_read), pending_.end());
    put_part(node.key().empty() ? any_element : node.key(), node, target);
}

bool Placer::put(JsonNode node, Value target) {
    const TypeInfo& type = target.type();
    switch (type.kind) {
    case TypeKind::Bool: return settle(read_bool(node, target), node, type);
    case TypeKind::Int:
    case TypeKind::UInt: return settle(read_integer(node, target), node, type);
    case TypeKind::Float: return settle(read_float(node, target), node, type);
    case TypeKind::Text: try { return settle(read_text(node, target), node, type);
        } catch (const std::exception& error) {
            return lose(node, concat(excerpt(node), " is not a ", type.name, ": ", error.what()));
        }
    case TypeKind::Enum: return put_enum(node, target);
    case TypeKind::Entity: return put_entity(node, target);
    case TypeKind::Struct:
        return record_of(type).check != nullptr ? put_checked(node, target) : put_struct(node, target);
    case TypeKind::Optional: return put_optional(node, target);
    case TypeKind::Variant: return put_variant(node, target);
    case TypeKind::Map: return put_map(node, target);
    case TypeKind::Shared: allow(node, 1, type.elements[0]->size); return put(node, target.element(0));
    default: return put_list(node, target);
    }
}

bool Placer::put_part(std::string_view step, JsonNode node, Value target) {
    path_.push_back(step);
    const bool placed = put(node, target);
    path_.pop_back();
    return placed;
}

bool Placer::settle(Fit fit, JsonNode node, const TypeInfo& type) {
    if (fit == Fit::WrongKind) return lose(node, concat("expected ", wanted_for(type), ", not ", excerpt(node)));
    if (fit == Fit::OutOfRange) return lose(node, concat(excerpt(node), " does not fit in ", type.name));
    if (fit == Fit::Rounded && !options_.authored) lose(node, concat(excerpt(node), " was rounded to ", type.name));
    return true;
}

bool Placer::put_enum(JsonNode node, Value target) {
    const TypeInfo& type = target.type();
    if (!node.is(JsonKind::Text)) return settle(read_integer(node, target), node, type);
    const auto found = std::ranges::find(type.enumerators, node.text(), &Enumerator::name);
    if (found == type.enumerators.end()) {
        return lose(node,
                    concat(type.name, " has no value ", excerpt(node), suggestion_among(node.text(), type.enumerators)),
                    true);
    }
    target.set_int(found->value);
    return true;
}

bool Placer::put_entity(JsonNode node, Value target) {
    if (node.is(JsonKind::Null)) {
        target.set_uint(0);
        return true;
    }
    if (!node.is(JsonKind::Text)) return settle(Fit::WrongKind, node, target.type());
    if (options_.find_entity) {
        const Result<Entity> found = options_.find_entity(node.text());
        if (!found) return lose(node, found.error().what());
        target.set_uint(found->bits());
        return true;
    }
    const std::optional<Entity> handle = parse_entity(node.text());
    if (!handle) return settle(Fit::WrongKind, node, target.type());
    target.set_uint(handle->bits());
    return true;
}

bool Placer::put_struct(JsonNode node, Value target) {
    const TypeInfo& type = target.type();
    const std::uint32_t version = stored_version(type);
    if (version > type.version) {
        fail_at(node.line(), concat("is newer than this program: it has version ", version, " of ", type.name,
                                    ", and the newest known is ", type.version));
    }
    const auto gives = [&](std::string_view key) { return node.find(key).has_value(); };
    if (type.name == Quat::type_name && node.is(JsonKind::Object) && std::ranges::any_of(angle_names, gives))
        return put_angles(node, target);
    bool placed = true;
    if (node.is(JsonKind::Object)) {
        put_fields(node, target);
    } else if (node.is(JsonKind::Array) && node.count() == type.fields.size()) {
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

void Placer::allow(JsonNode node, std::size_t count, std::size_t size) {
    if (size > 0 && count > (options_.allowance - allowed_) / size) {
        fail_at(node.line(), concat(path(), ": is too large: ", count, " elements of ", size,
                                    " bytes pass the limit of ", options_.allowance, " for this file's containers"));
    }
    allowed_ += count * size;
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

bool Placer::put_list(JsonNode node, Value target) {
    if (!node.is(JsonKind::Array)) return settle(Fit::WrongKind, node, target.type());
    if (target.type().kind == TypeKind::List) {
        const std::size_t count = node.count();
        allow(node, count, target.type().elements[0]->size);
        target.resize(0);
        target.resize(count);
    }
    const std::size_t room = target.count();
    std::size_t index = 0;
    for (const JsonNode part : node) {
        if (index == room) {
            lose(part, concat("there is room for ", room, " of its ", node.count(), " elements"));
            break;
        }
        put_part(any_element, part, target.element(index++));
    }
    return true;
}

bool Placer::put_optional(JsonNode node, Value target) {
    if (node.is(JsonKind::Null)) {
        target.resize(0);
        return true;
    }
    const bool wrapped = may_be_null(*target.type().elements[0]) && node.is(JsonKind::Array) && node.count() == 1;
    const std::size_t before = target.count();
    target.resize(1);
    if (put(wrapped ? *node.begin() : node, target.element(0))) return true;
    target.resize(before);
    return false;
}

bool Placer::put_variant(JsonNode node, Value target) {
    const TypeInfo& type = target.type();
    if (!node.is(JsonKind::Object) || node.count() != 1) return settle(Fit::WrongKind, node, type);
    const JsonNode held = *node.begin();
    std::vector<std::string> names;
    names.reserve(type.elements.size());
    for (std::size_t index = 0; index < type.elements.size(); ++index) names.push_back(alternative_name(type, index));
    auto index = static_cast<std::size_t>(std::ranges::find(names, held.key()) - names.begin());
    for (std::size_t other = 0; other < names.size() && index == names.size(); ++other) {
        const bool unqualified = options_.authored && names[other].ends_with(concat("::", held.key()));
        if (unqualified || has_name(type.elements[other]->former_names, held.key())) index = other;
    }
    if (index == names.size()) {
        const std::vector<std::string_view> known(names.begin(), names.end());
        return lose(held, concat("there is no alternative '", held.key(), "'", suggestion(held.key(), known)), true);
    }
    put_part(held.key(), held, target.alternative() == index ? target.element(0) : target.set_alternative(index));
    return true;
}

bool Placer::put_map(JsonNode node, Value target) {
    const TypeInfo& key_type = *target.type().elements[0];
    const bool is_set = target.type().elements[1]->name == Nothing::type_name;
    const bool by_text = node.is(JsonKind::Object) && key_type.kind == TypeKind::Text && !is_set;
    if (!by_text && !node.is(JsonKind::Array)) return settle(Fit::WrongKind, node, target.type());
    allow(node, node.count(), key_type.size + target.type().elements[1]->size);
    target.resize(0);
    for (const JsonNode entry : node) {
        OwnedValue key(key_type);
        JsonNode mapped = entry;
        if (by_text) {
            key.get().set_text(entry.key());
        } else if (is_set) {
            if (!put_part(any_element, entry, key.get())) continue;
        } else if (entry.is(JsonKind::Array) && entry.count() == 2) {
            if (!put_part(any_element, *entry.begin(), key.get())) continue;
            mapped = *++entry.begin();
        } else {
            lose(entry, concat("expected a key and a value in [ ], not ", excerpt(entry)));
            continue;
        }
        const std::size_t before = target.count();
        const Value value = target.insert(key.get());
        if (target.count() == before)
            lose(entry, "a key is given twice");
        else if (!is_set && !put_part(any_element, mapped, value) && in_checked_ && !by_text)
            pending_.back().unplaced.cause.insert(0, concat("at the key ", excerpt(*entry.begin()), ", "));
    }
    return true;
}

bool Placer::lose(JsonNode node, std::string cause, bool by_cause) {
    pending_.push_back({node, {.place = path(), .cause = std::move(cause), .line = node.line()}, by_cause});
    return false;
}

std::string Placer::path() const {
    std::string text;
    for (const std::string_view step : path_) text += concat(text.empty() || step == any_element ? "" : ".", step);
    return text;
}

} // namespace weft::detail

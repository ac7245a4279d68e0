#include "field_watcher.hpp"

#include <weft/core/codec.hpp>
#include <weft/core/text.hpp>

namespace weft {
namespace detail {
namespace {

constexpr std::size_t max_numbers = 4;

void gather_numbers(ConstValue value, std::vector<double>& numbers) {
    if (numbers.size() == max_numbers) return;
    switch (value.type().kind) {
    case TypeKind::Bool: numbers.push_back(value.as_bool() ? 1 : 0); break;
    case TypeKind::Int:
    case TypeKind::Enum: numbers.push_back(static_cast<double>(value.as_int())); break;
    case TypeKind::UInt: numbers.push_back(static_cast<double>(value.as_uint())); break;
    case TypeKind::Float: numbers.push_back(value.as_float()); break;
    case TypeKind::List:
    case TypeKind::Map:
    case TypeKind::Optional: numbers.push_back(static_cast<double>(value.count())); break;
    case TypeKind::Struct:
        for (const Field& field : value.type().fields) gather_numbers(value.field(field), numbers);
        break;
    case TypeKind::Array:
        for (std::size_t index = 0; index < std::min(value.count(), max_numbers); ++index)
            gather_numbers(value.element(index), numbers);
        break;
    default: break;
    }
}

std::string parts_that_differ(ConstValue before, ConstValue after) {
    constexpr int most_named = 3;
    std::string text;
    if (&before.type() != &after.type()) return text;
    int found = 0;
    compare_values(before, after, [&](std::string_view path, ConstValue left, ConstValue right) {
        if (path.empty()) return false;
        text += found > 0 ? ", " : "";
        text += found < most_named ? concat(path, ": ", to_string(left), " -> ", to_string(right)) : "and more";
        return ++found <= most_named;
    });
    return text;
}

} // namespace

FieldWatcher::FieldWatcher(const World& world, const FieldRef& field)
    : world_(&world), field_(&field), whole_{field.entity, field.type, {}}, seen_(glimpse()), before_tick_(seen_) {
    keep_value();
}

FieldWatcher::Glimpse FieldWatcher::glimpse() const {
    if (const std::optional<ConstValue> value = read_field(*world_, *field_)) return {true, true, hash_value(*value)};
    return {!field_->entity || world_->alive(field_->entity), read_field(*world_, whole_).has_value(), {}};
}

void FieldWatcher::keep_value() {
    value_ = {};
    copy_.reset();
    const std::optional<ConstValue> value = read_field(*world_, *field_);
    if (!value) return;
    value_.text = to_string(*value);
    value_.present = true;
    gather_numbers(*value, value_.numbers);
    copy_.emplace(*value);
}

void FieldWatcher::system_finished(std::string_view name) {
    const Glimpse now = glimpse();
    if (now == seen_) return;
    using Kind = FieldChange::Kind;
    FieldChange& change = this_tick_.emplace_back();
    change.system = name;
    if (now.alive != seen_.alive)
        change.kind = now.alive ? Kind::Spawned : Kind::Destroyed;
    else if (now.has_whole != seen_.has_whole)
        change.kind = now.has_whole ? Kind::Added : Kind::Removed;
    else if (now.hash && copy_)
        change.part = parts_that_differ(std::as_const(*copy_).get(), *read_field(*world_, *field_));
    change.before = std::move(value_);
    keep_value();
    change.after = value_;
    seen_ = now;
}

void FieldWatcher::end_tick(Tick tick, std::deque<FieldChange>& changes) {
    for (FieldChange& change : this_tick_) {
        change.tick = tick;
        change.undone = seen_ == before_tick_;
        changes.push_back(std::move(change));
    }
    this_tick_.clear();
    before_tick_ = seen_;
}

} // namespace detail

std::string to_string(const FieldChange& change) {
    const auto deed = [&] {
        switch (change.kind) {
        case FieldChange::Kind::Spawned: return concat("spawned the entity, with ", change.after.text);
        case FieldChange::Kind::Destroyed: return concat("destroyed the entity, at ", change.before.text);
        case FieldChange::Kind::Added: return concat("added it, as ", change.after.text);
        case FieldChange::Kind::Removed: return concat("removed it, at ", change.before.text);
        case FieldChange::Kind::Written: break;
        }
        if (!change.part.empty()) return concat("changed ", change.part);
        return concat("changed it from ", change.before.text, " to ", change.after.text);
    };
    return concat("tick ", change.tick, ": ", change.system, ' ', deed(),
                  change.undone ? " (undone in that tick)" : "");
}

} // namespace weft

// The process's one table of types.

#include "type_builder.hpp"
#include <weft/core/define_type.hpp>
#include <weft/core/detail/type_generation.hpp>
#include <weft/core/detail/type_spelling.hpp>

#include <weft/core/codec.hpp>
#include <weft/core/error.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>

namespace weft {
namespace detail {
namespace {

struct Entry {
    const TypeDescriptor* descriptor = nullptr;
    std::unique_ptr<TypeRecord> record; ///< Null until it is asked for, since a describe hook may throw.
    bool listed = false;                ///< False for a type met only as part of another.
    TypeGeneration generation = TypeGeneration::Program;
};

class TypeTable {
public:
    TypeIndex enrol(const TypeDescriptor& descriptor) {
        const std::scoped_lock lock(mutex_);
        const std::size_t place = place_of(descriptor);
        entries_[place].listed = true;
        return index_at(place);
    }

    const TypeRecord& record(const TypeDescriptor& descriptor) {
        const std::scoped_lock lock(mutex_);
        return built(place_of(descriptor));
    }

    std::vector<const TypeInfo*> listed() {
        const std::scoped_lock lock(mutex_);
        std::vector<const TypeInfo*> types;
        // NOLINTNEXTLINE(modernize-loop-convert): building a type adds entries.
        for (std::size_t place = 0; place < entries_.size(); ++place) {
            try {
                if (entries_[place].listed && belongs(place, selected_)) types.push_back(&built(place));
            } catch (const Error&) { // NOLINT(bugprone-empty-catch): a wrong hook is reported where its type is used.
            }
        }
        return types;
    }

    const TypeRecord& define(std::unique_ptr<TypeRecord> type, Hash definition) {
        const std::scoped_lock lock(mutex_);
        const auto [found, is_new] = defined_.try_emplace({selected_, definition}, entries_.size());
        if (is_new) {
            type->index = index_at(found->second);
            entries_.push_back({nullptr, std::move(type), true, selected_});
        }
        return *entries_[found->second].record;
    }

    TypeGeneration begin_generation(std::function<bool(const void*)> holds) {
        // So that the parts of the program's types are the program's too, and not the first library's to meet them.
        select(TypeGeneration::Program);
        static_cast<void>(listed());
        const std::scoped_lock lock(mutex_);
        newest_holds_ = std::move(holds);
        return selected_ = newest_ = TypeGeneration{static_cast<std::uint32_t>(newest_) + 1};
    }

    void select(TypeGeneration generation) {
        const std::scoped_lock lock(mutex_);
        selected_ = generation;
    }

    void forget(TypeGeneration generation) {
        const std::scoped_lock lock(mutex_);
        // The next library may be given the same addresses.
        std::erase_if(places_, [&](const auto& known) { return known.second.generation == generation; });
        std::erase_if(binaries_, [&](const auto& known) { return known.second == generation; });
        if (newest_ == generation) newest_holds_ = nullptr;
        for (auto& [spelling, namesakes] : by_spelling_) {
            std::erase_if(namesakes, [&](std::size_t place) {
                if (entries_[place].generation != generation) return false;
                entries_[place] = {};
                return true;
            });
        }
    }

private:
    struct Placed {
        std::size_t place = 0;
        TypeGeneration generation = TypeGeneration::Program; ///< Of the descriptor, whose type may be the program's.
    };

    [[nodiscard]] bool belongs(std::size_t place, TypeGeneration generation) const {
        return entries_[place].generation == TypeGeneration::Program || entries_[place].generation == generation;
    }

    TypeGeneration generation_of(const TypeDescriptor& descriptor) {
        const auto [known, is_new] = binaries_.try_emplace(descriptor.binary, TypeGeneration::Program);
        if (is_new && newest_holds_ && newest_holds_(descriptor.binary)) known->second = newest_;
        return known->second;
    }

    static TypeIndex index_at(std::size_t place) { return static_cast<TypeIndex>(place + 1); }

    /// A library built with hidden visibility has its own descriptor for a type that it shares with the program.
    static bool same_type(const TypeDescriptor& left, const TypeDescriptor& right) {
        return left.binary != right.binary && left.size == right.size && left.alignment == right.alignment &&
               left.storage == right.storage && left.pinned_name == right.pinned_name &&
               !spelled_as_anonymous(left.spelling());
    }

    std::size_t place_of(const TypeDescriptor& descriptor) {
        if (const auto known = places_.find(&descriptor); known != places_.end()) return known->second.place;
        const TypeGeneration generation = generation_of(descriptor);
        std::vector<std::size_t>& namesakes = by_spelling_[descriptor.spelling()];
        const auto twin = std::ranges::find_if(namesakes, [&](std::size_t place) {
            return belongs(place, generation) && same_type(*entries_[place].descriptor, descriptor);
        });
        const std::size_t place = twin == namesakes.end() ? entries_.size() : *twin;
        if (place == entries_.size()) {
            namesakes.push_back(place);
            entries_.push_back({&descriptor, nullptr, false, generation});
        }
        places_[&descriptor] = {place, generation};
        return place;
    }

    const TypeRecord& built(std::size_t place) {
        Entry& entry = entries_[place];
        if (entry.record) return *entry.record;
        const bool outermost = unfinished_.empty();
        unfinished_.push_back(place);
        entry.record = std::make_unique<TypeRecord>();
        entry.record->index = index_at(place);
        entry.record->descriptor = entry.descriptor;
        try {
            build_type(*entry.record);
        } catch (...) {
            if (outermost)
                for (const std::size_t failed : std::exchange(unfinished_, {})) entries_[failed].record.reset();
            throw;
        }
        if (outermost)
            for (const std::size_t done : std::exchange(unfinished_, {})) finish_type(*entries_[done].record);
        return *entry.record;
    }

    std::recursive_mutex mutex_;
    std::deque<Entry> entries_;
    std::unordered_map<const TypeDescriptor*, Placed> places_;
    std::map<std::string, std::vector<std::size_t>> by_spelling_;
    std::map<std::pair<TypeGeneration, Hash>, std::size_t> defined_;
    std::vector<std::size_t> unfinished_;

    std::map<const char*, TypeGeneration> binaries_;
    std::function<bool(const void*)> newest_holds_;
    TypeGeneration newest_ = TypeGeneration::Program;
    TypeGeneration selected_ = TypeGeneration::Program;
};

TypeTable& type_table() {
    // Never destroyed: a static World may outlive any other static.
    static TypeTable& table = *new TypeTable;
    return table;
}

std::size_t round_up(std::size_t size, std::size_t alignment) {
    return (size + alignment - 1) / alignment * alignment;
}

} // namespace

TypeIndex enrol_type(const TypeDescriptor& descriptor) {
    return type_table().enrol(descriptor);
}

const TypeInfo& type_info(const TypeDescriptor& descriptor) {
    return type_table().record(descriptor);
}

TypeGeneration begin_type_generation(std::function<bool(const void*)> holds) {
    return type_table().begin_generation(std::move(holds));
}

void select_type_generation(TypeGeneration generation) {
    type_table().select(generation);
}

void forget_type_generation(TypeGeneration generation) {
    type_table().forget(generation);
}

void require_reflected(const TypeInfo& type, std::string_view action) {
    if (type.reflected) return;
    throw Error(concat("cannot ", action, ": ", type.name, " is not reflected, because ", type.why_not_reflected,
                       "; give it a describe hook that lists or skips its fields"));
}

} // namespace detail

std::vector<const TypeInfo*> known_types() {
    return detail::type_table().listed();
}

const TypeInfo& define_type(std::string_view name, const std::vector<FieldDefinition>& fields,
                            const TypeOptions& options) {
    if (name.empty()) throw Error("define_type needs a name for the type");
    auto type = std::make_unique<detail::TypeRecord>();
    detail::set_name(*type, name);
    type->kind = TypeKind::Struct;
    type->storage = options.storage;
    type->tag = fields.empty();
    type->trivial = true;
    Hash definition = hash_text(name, static_cast<Hash>(options.storage));
    for (const FieldDefinition& field : fields) {
        const TypeInfo& field_type = field.initial.type();
        detail::require_reflected(field_type, concat("define ", name, ".", field.name));
        const std::size_t offset = detail::round_up(type->size, field_type.alignment);
        detail::add_field(*type, field.name, field_type, offset);
        type->initial_values.push_back(field.initial);
        type->size = offset + field_type.size;
        type->alignment = std::max(type->alignment, field_type.alignment);
        type->trivial &= field_type.trivial;
        definition = hash_combine(hash_text(field.name, definition), hash_value(field.initial.get()));
        definition = hash_combine(definition, static_cast<Hash>(detail::record_of(field_type).index));
    }
    type->size = std::max<std::size_t>(detail::round_up(type->size, type->alignment), 1);
    detail::finish_type(*type);
    return detail::type_table().define(std::move(type), definition);
}

} // namespace weft

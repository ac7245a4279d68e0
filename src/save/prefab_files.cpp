#include <weft/save/prefab.hpp>

#include "names.hpp"
#include "placer.hpp"
#include "prefab_parts.hpp"
#include "stored_formats.hpp"
#include <weft/save/detail/guarded.hpp>

#include <weft/assets/assets.hpp>
#include <weft/core/text.hpp>

#include <algorithm>
#include <mutex>
#include <set>

namespace weft {
namespace {

using detail::fail_at, detail::JsonKind, detail::JsonNode, detail::PrefabParts;

constexpr std::size_t max_base_depth = 64;

/// Runs `work`, and gives the line of `node` to what it throws.
template <class Work>
auto at_line_of(JsonNode node, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        fail_at(node.line(), error.what());
    }
}

class PrefabReader {
public:
    explicit PrefabReader(FunctionRef<Result<Prefab>(AssetId)> get_base) : get_base_(get_base) {}

    /// All parts are made before any component is read, so that a field can refer to a later one.
    Prefab read(std::span<const std::byte> file) && {
        const detail::JsonTree tree = detail::parse_json(file);
        require_format(tree.root(), detail::prefab_format);
        read_part(tree.root(), 0);
        while (!unread_.empty()) read_next_child();

        const auto find_part = [&](std::string_view path) -> Result<Entity> {
            const Result<std::uint32_t> part = parts_.find(path);
            if (part) return PrefabParts::stand_in(*part);
            if (path == to_string(Entity{})) return Entity{};
            return part.error();
        };
        detail::Placer placer(
            losses_,
            {.authored = true, .find_entity = find_part, .allowance = detail::allowance_for_text(file.size())});
        for (const auto& [part, components] : components_) read_components(components, part, placer);
        return std::move(prefab_);
    }

private:
    void read_next_child() {
        const std::uint32_t parent = unread_.back().first;
        const JsonNode child = unread_.back().second;
        unread_.pop_back();
        if (child.is(JsonKind::Null))
            at_line_of(child, [&] { parts_.remove_child(parent, child.key()); });
        else
            read_part(child, at_line_of(child, [&] { return parts_.child(parent, child.key()); }));
    }

    void read_part(JsonNode node, std::uint32_t part) {
        require_kind(node, JsonKind::Object, "a prefab");
        if (node.index() == 0)
            require_keys(node, {"weft", "format", "base", "components", "children"});
        else
            require_keys(node, {"base", "components", "children"});
        if (const std::optional<JsonNode> base = node.find("base")) {
            if (!base->is(JsonKind::Text) || base->text().empty())
                fail_at(base->line(), concat("'base' must be the path of a prefab, not ", excerpt(*base)));
            at_line_of(*base, [&] { parts_.graft(part, PrefabParts::of(get_base_(base->text()).value())); });
        }
        if (const std::optional<JsonNode> components = node.find("components")) {
            require_kind(*components, JsonKind::Object, "'components'");
            components_.emplace_back(part, *components);
        }
        const std::optional<JsonNode> children = node.find("children");
        if (!children) return;
        require_kind(*children, JsonKind::Object, "'children'");
        std::set<std::string_view> given;
        for (const JsonNode child : *children) {
            if (!given.insert(child.key()).second) fail_at(child.line(), concat("'", child.key(), "' is given twice"));
            unread_.emplace_back(part, child);
        }
        std::reverse(unread_.end() - std::ssize(given), unread_.end());
    }

    void read_components(JsonNode components, std::uint32_t part, detail::Placer& placer) {
        std::vector<const TypeInfo*> given;
        for (const JsonNode node : components) {
            const auto fail = [&](std::string_view cause) { fail_at(node.line(), concat(node.key(), ": ", cause)); };
            const Result<const TypeInfo*> type = finder_.find_unqualified(node.key());
            if (!type) fail(type.error().what());
            if (std::ranges::find(given, *type) != given.end()) fail("it is given twice");
            given.push_back(*type);
            if (!node.is(JsonKind::Null))
                placer.place(node, at_line_of(node, [&] { return parts_.component(part, **type); }));
            else if (!parts_.remove_component(part, **type))
                fail("null removes a component of the base, and there is none; write {} for its defaults");
            if (!losses_.entries().empty()) throw Error(to_string(losses_.entries().front()));
        }
    }

    FunctionRef<Result<Prefab>(AssetId)> get_base_;
    Prefab prefab_;
    PrefabParts& parts_ = PrefabParts::edit(prefab_);
    std::vector<std::pair<std::uint32_t, JsonNode>> components_;
    /// Children with their parents, next last. Recursion would overflow the stack for deep files based on deep files.
    std::vector<std::pair<std::uint32_t, JsonNode>> unread_;
    detail::TypeFinder finder_{nullptr};
    detail::Losses losses_;
};

/// Adds the paths from `root` of JSON files under one of its folders. A root can be a whole disk, so it gives up early.
void list_json_files(const std::filesystem::path& root, const std::filesystem::path& folder,
                     std::vector<std::string>& paths) {
    constexpr int most_visited = 2'000;
    namespace fs = std::filesystem;
    std::error_code failure;
    fs::recursive_directory_iterator entry(root / folder, fs::directory_options::skip_permission_denied, failure);
    for (int visited = 0; entry != fs::recursive_directory_iterator() && visited < most_visited; ++visited) {
        if (entry->path().extension() == ".json")
            paths.push_back(entry->path().lexically_relative(root).generic_string());
        entry.increment(failure);
    }
}

} // namespace

struct Prefabs::State {
    explicit State(Assets source) : assets(std::move(source)) {}

    Assets assets;
    std::mutex mutex;
    std::map<AssetId, Prefab> known;
    /// What to suggest for a name in each folder. Kept, since a level asks after every class of its objects.
    std::map<std::filesystem::path, std::vector<std::string>> listings;

    /// `chain` is the files that are waiting for this one.
    Result<Prefab> get(AssetId file, std::vector<AssetId> chain) {
        if (const auto found = known.find(file); found != known.end()) return found->second;
        if (std::ranges::find(chain, file) != chain.end()) {
            std::string cycle;
            for (const AssetId link : chain) cycle += concat(link.path(), " -> ");
            return Error(concat("a prefab cannot contain itself: ", cycle, file.path()));
        }
        if (chain.size() == max_base_depth)
            return Error(concat("prefab files nest more than ", max_base_depth, " deep"));
        const Result<Asset> asset = assets.read(file);
        if (!asset) return Error(concat(asset.error().what(), nearest_to(file)));

        chain.push_back(file);
        const auto get_base = [&](AssetId base) { return get(base, chain); };
        Result<Prefab> prefab = detail::guarded(file.path(), [&] { return PrefabReader(get_base).read(asset->bytes); });
        if (prefab) known.emplace(file, *prefab);
        return prefab;
    }

    [[nodiscard]] std::string nearest_to(AssetId file) {
        if (assets.find(file)) return {};
        const std::filesystem::path folder = std::filesystem::path(file.path()).parent_path();
        const auto [listing, is_new] = listings.try_emplace(folder);
        if (is_new) {
            for (const std::filesystem::path& root : assets.roots()) {
                if (!folder.empty() && folder.is_relative()) list_json_files(root, folder, listing->second);
                list_json_files(root, {}, listing->second);
            }
        }
        std::vector<std::string_view> paths(listing->second.begin(), listing->second.end());
        for (const auto& entry : known) paths.push_back(entry.first.path());
        return detail::suggestion(file.path(), paths);
    }
};

Prefabs::Prefabs(const Assets& assets) : state_(std::make_shared<State>(assets)) {}

Result<Prefab> Prefabs::get(AssetId file) const {
    const std::scoped_lock lock(state_->mutex);
    return state_->get(file, {});
}

void Prefabs::add(AssetId name, const Prefab& prefab) {
    const std::scoped_lock lock(state_->mutex);
    if (!state_->known.emplace(name, prefab).second)
        throw Error(concat("there is a prefab '", name.path(), "' already"));
}

} // namespace weft
